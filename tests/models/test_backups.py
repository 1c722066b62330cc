import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from app.actions import files
from app.actions.files import create_campaign, faults, open_campaign
from app.models import backups, safekeeping
from app.views.backups import all_series, backups_in, last_good_backup, real_date, series_of
from app.views.base import format_day
from tests.formats.saved import saved
from tests.gm import GM
from tests.spoiling import SPOILERS, note, play_elsewhere, saved_notes, sync

START = datetime(2030, 1, 1, 12).astimezone(UTC)


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is the time."""
    time = [START]
    monkeypatch.setattr(backups, "now", lambda: time[0])
    return time


def back_up(campaign, reason):
    """With its check and its thinning."""
    path = files.back_up(campaign, reason)
    campaign.safekeeping.wait()
    return path


def kept(campaign):
    return backups.listed(backups.folder_of(campaign.path))


def test_opening_backs_up_a_changed_campaign_only_and_before_its_first_write(campaign):
    note(campaign, "one")
    campaign.close()
    for text in (None, "two", "three"):
        with closing(open_campaign(campaign.path, check_later=True)) as opened:
            note(opened, text) if text else opened.safeguard()
    assert [(b.reason, saved_notes(b.path)) for b in kept(campaign)] == [
        ("Opened", ["one", "two"]),
        ("Opened", ["one"]),
    ]


def test_backups_thin_out_with_age(campaign, clock):
    for day in range(200):
        clock[0] = START + timedelta(days=day)
        back_up(campaign, "Daily")
    ages = [(clock[0] - backup.taken).days for backup in kept(campaign)]
    assert ages[:14] == list(range(14))
    assert ages[14:26] == [14, *range(19, 90, 7)]  # each week's last: a Sunday, but for the week that is being filled
    assert [backup.taken.month for backup in kept(campaign)[26:]] == [4, 3, 2, 1]


def test_a_busy_evening_does_not_push_out_earlier_days(campaign, clock):
    back_up(campaign, "Yesterday")
    for minute in range(30):
        clock[0] = START + timedelta(days=1, minutes=minute)
        back_up(campaign, str(minute))
    assert [backup.reason for backup in kept(campaign)] == [*map(str, range(29, 18, -1)), "Yesterday"]


def test_a_clock_set_back_does_not_cost_the_new_backup(campaign, clock):
    for minute in (*range(1, 15), 0):
        clock[0] = START + timedelta(minutes=minute)
        newest = back_up(campaign, str(minute))
    assert newest.exists()


def test_a_damaged_campaign_is_never_backed_up(campaign):
    note(campaign, "good")
    good = back_up(campaign, "Good")
    campaign.close()
    SPOILERS["a page of zeros"][0](campaign.path)
    with closing(open_campaign(campaign.path, check_later=True)) as damaged, pytest.raises(faults.Damaged):
        back_up(damaged, "Bad")
    assert [backup.path for backup in kept(campaign)] == [good]


def test_a_backup_that_has_rotted_neither_displaces_a_good_one_nor_is_offered(campaign, clock):
    note(campaign, "one")
    good = back_up(campaign, "Good")
    clock[0] += timedelta(minutes=1)
    SPOILERS["a page of zeros"][0](back_up(campaign, "Rotten"))
    campaign.close()
    SPOILERS["a page of zeros"][0](backups.latest_path(good.parent))
    assert last_good_backup(campaign.path).path == good
    backups.latest_path(good.parent).unlink()
    campaign = open_campaign(campaign.path)
    for minute in range(10):
        clock[0] = START + timedelta(days=1, minutes=minute)
        back_up(campaign, "Later")
    campaign.close()
    assert [backup.reason for backup in kept(campaign)][10:] == ["Good"]


def test_the_list_gives_real_date_game_date_and_session(gm, campaign, clock):
    gm.character()
    back_up(campaign, "Before an import")
    clock[0] += timedelta(days=7)
    gm.do(lambda play: play.set_today(40))
    gm.start_session()
    back_up(campaign, "End of session 1")
    clock[0] += timedelta(days=1)
    back_up(campaign, "Spoilt").write_bytes(b"")
    assert [series.title for series in all_series()] == ["Test · session 1 · Osric"]
    latest, *rows = backups_in(series_of(campaign.path))
    assert (latest.reason, latest.session) == ("Latest", 1)
    assert [(real_date(row.taken), row.game_date, row.session, row.reason, row.problem) for row in rows] == [
        ("9 January 2030, 12:00", "", 0, "Spoilt", "Damaged"),
        ("8 January 2030, 12:00", format_day(campaign, 40), 1, "End of session 1", ""),
        ("1 January 2030, 12:00", format_day(campaign, 0), 0, "Before an import", ""),
    ]


def test_a_clock_that_was_once_ahead_does_not_make_an_old_backup_the_last_good_one(campaign, clock):
    for week in (1, 54, 3):
        clock[0] = START + timedelta(weeks=week)
        note(campaign, f"week {week}")
        back_up(campaign, f"Week {week}")
    campaign.close()
    backups.latest_path(backups.folder_of(campaign.path)).unlink()
    assert last_good_backup(campaign.path).reason == "Week 3"


def test_thinning_keeps_the_only_copy_of_a_diverged_evening_and_nothing_that_led_to_it(campaign, clock):
    theirs = play_elsewhere(campaign.path, "theirs")
    for text in ("dusk", "midnight"):
        note(campaign, text)
        back_up(campaign, text)
    campaign.close()
    sync(theirs, campaign.path)
    with closing(open_campaign(campaign.path)) as opened:
        for week in range(30):
            note(opened, f"week {week}")
            back_up(opened, "Weekly")
            clock[0] += timedelta(weeks=1)
    evenings = [notes for backup in kept(campaign) if "dusk" in (notes := saved_notes(backup.path))]
    assert evenings == [["dusk", "midnight"]]


def test_backups_by_basetown_1_are_listed_and_never_thinned(campaign, clock):
    note(campaign, "one")
    for hour in (10, 11):
        name = f"20200101T{hour}0000.000000Z End of session {hour}.basetown"
        shutil.copyfile(saved(1)[0], backups.folder_of(campaign.path) / name)
    for _ in range(12):
        back_up(campaign, "Later")
    rows = backups_in(series_of(campaign.path))[-2:]
    assert [(row.reason, row.session, row.problem) for row in rows] == [
        (f"End of session {n}", 4, "") for n in (11, 10)
    ]


def test_two_campaigns_of_one_name_are_told_apart(gm, campaign, tmp_path):
    gm.character("Osric")
    back_up(campaign, "First")
    campaign.close()
    campaign.path.unlink()
    (tmp_path / "club").mkdir()
    for path, name in ((campaign.path, "Nyx"), (tmp_path / "club" / "Test.basetown", "Wren")):
        with closing(create_campaign(path, "Test")) as namesake:
            GM(namesake).character(name)
    found = {series.last.characters: (series.origin, len(backups_in(series))) for series in all_series()}
    assert found == {("Osric",): (campaign.path, 2), ("Nyx",): (campaign.path, 1), ("Wren",): (path, 1)}


def test_play_does_not_wait_for_a_backup_to_be_checked_nor_get_into_it(campaign, monkeypatch):
    note(campaign, "before")
    played = Event()
    monkeypatch.setattr(safekeeping, "check_campaign", lambda *_: played.wait())
    files.back_up_soon(campaign, "End of session 1")
    note(campaign, "after")
    played.set()
    campaign.safekeeping.wait()
    assert [saved_notes(backup.path) for backup in kept(campaign)] == [["before"]]


def test_damage_done_while_open_is_found_by_the_next_backup_which_is_dropped(campaign):
    note(campaign, "one")
    campaign.connection.executescript("PRAGMA foreign_keys = OFF; UPDATE entry SET person_id = 999")
    campaign.safekeeping.back_up_soon("Spoilt")
    campaign.safekeeping.wait()
    assert (kept(campaign), [type(fault) for fault in campaign.safekeeping.faults]) == ([], [faults.Damaged])
