from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from app.actions.files import back_up, faults, open_campaign
from app.models import backups
from app.views.backups import backups_on, last_good_backup, real_date, shelf_of, shelves
from app.views.base import format_day
from tests.spoiling import SPOILERS, note, saved_notes

START = datetime(2030, 1, 1, 12).astimezone(UTC)


@pytest.fixture
def clock(monkeypatch):
    """A list whose one item is the time."""
    time = [START]
    monkeypatch.setattr(backups, "now", lambda: time[0])
    return time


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
    assert last_good_backup(campaign.path).path == good
    for minute in range(10):
        clock[0] = START + timedelta(days=1, minutes=minute)
        back_up(campaign, "Later")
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
    assert [shelf.name for shelf in shelves()] == ["Test"]
    rows = backups_on(shelf_of(campaign.path))
    assert [(real_date(row.taken), row.game_date, row.session, row.reason, row.problem) for row in rows] == [
        ("9 January 2030, 12:00", "", 0, "Spoilt", "Damaged"),
        ("8 January 2030, 12:00", format_day(campaign, 40), 1, "End of session 1", ""),
        ("1 January 2030, 12:00", format_day(campaign, 0), 0, "Before an import", ""),
    ]
