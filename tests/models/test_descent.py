"""What a file is to the play on this computer, and what becomes of the journal that a crash leaves."""

import shutil
from contextlib import closing

import pytest

from app.actions import files
from app.actions.files import create_campaign, faults, open_campaign
from app.actions.play import undo
from app.cli import main
from app.models import backups, storage
from app.models.descent import Descent, Kinship
from app.views.backups import missing_play
from rules.refusal import BadInput
from tests.spoiling import SPOILERS, crash_in_a_write, note, note_nothing, play_elsewhere, saved_notes, sync


def missing_on_opening(path, *, choose=False):
    with closing(open_campaign(path, check_later=True)) as campaign:
        campaign.safeguard()
        missing = missing_play(campaign)
        if choose:
            files.set_aside(campaign)
        return missing


@pytest.fixture
def earlier(campaign, tmp_path):
    """A copy from before an evening of twenty actions, after which the campaign is closed."""
    note(campaign, "shared")
    copy = shutil.copyfile(campaign.path, tmp_path / "earlier")
    note(campaign, *(f"evening {number}" for number in range(20)))
    campaign.close()
    return copy


@pytest.mark.parametrize(
    ("found", "kinship", "lacking"),
    [
        (Descent("id", {"a": 3, "b": 2, "idle": 0}), Kinship.SAME, 0),
        (Descent("id", {"a": 3, "b": 2, "c": 1}), Kinship.NEWER, 0),
        (Descent("id", {"a": 1}), Kinship.OLDER, 4),
        (Descent("id", {"a": 3, "b": 1, "c": 9}), Kinship.DIVERGED, 1),
        (Descent("other", {"z": 1}), Kinship.UNRELATED, 5),
    ],
)
def test_kinship(found, kinship, lacking):
    played = Descent("id", {"a": 3, "b": 2})
    assert (found.kinship(played), found.lacks(played)) == (kinship, lacking)


def test_an_undo_counts_but_a_refusal_or_an_idle_action_does_not(gm, campaign):
    def refuse(play):
        play.log("half way")
        raise BadInput("No.")

    before = backups.descent_at(campaign.path)
    note(campaign, "one")
    undo(campaign)
    note_nothing(campaign)
    gm.refused("No.", refuse)
    assert before.lacks(backups.descent_at(campaign.path)) == 2
    assert storage.is_copy_of(backups.latest_path(backups.folder_of(campaign.path)), campaign.path)


def test_the_same_or_a_newer_file_opens_without_a_word(campaign, earlier):
    assert missing_on_opening(campaign.path) is None
    sync(play_elsewhere(campaign.path, "later"), campaign.path)
    assert missing_on_opening(campaign.path) is None


@pytest.mark.parametrize(("theirs", "kinship"), [((), Kinship.OLDER), (("a", "b"), Kinship.DIVERGED)])
def test_a_file_that_lacks_an_evening_is_told_of_until_the_gm_has_chosen(campaign, earlier, theirs, kinship):
    sync(play_elsewhere(earlier, *theirs), campaign.path)
    for choose in (False, True):
        missing = missing_on_opening(campaign.path, choose=choose)
        assert (missing.kinship, missing.gained) == (kinship, len(theirs))
        assert missing.summary == "“Test.basetown” lacks 20 actions played on this computer."
    assert missing_on_opening(campaign.path) is None
    kept = {backup.reason: backup.path for backup in backups.listed(backups.folder_of(campaign.path))}
    assert len(saved_notes(kept["Played here, and set aside"])) == 21


def test_another_campaign_in_its_place_is_told_apart(campaign, earlier, tmp_path):
    create_campaign(tmp_path / "Other.basetown", "Test").close()
    sync(tmp_path / "Other.basetown", campaign.path)
    assert missing_on_opening(campaign.path).kinship is Kinship.UNRELATED


def test_an_old_copy_under_another_name_is_told_of_until_it_is_played_in(campaign, earlier):
    missing = missing_on_opening(earlier)
    assert (missing.lacking, missing.played_in) == (20, campaign.path)
    with closing(open_campaign(earlier)) as copy:
        note(copy, "its own way")
    assert (missing_on_opening(earlier), missing_on_opening(campaign.path)) == (None, None)


def test_the_command_line_keeps_its_actions_and_says_what_a_file_lacks(tmp_path, capsys):
    path, sheet = tmp_path / "Told.basetown", tmp_path / "party.csv"
    sheet.write_text("Name,Player,Class,Charisma\nOsric,Ann,Fighter,12\n")
    assert main(["new", str(path)]) == 0
    empty = shutil.copyfile(path, tmp_path / "empty")
    assert main(["import", str(path), str(sheet)]) == 0
    played = saved_notes(path)
    assert capsys.readouterr().err == ""
    sync(empty, path)
    assert main(["export", str(path), "party"]) == 0
    assert "lacks 1 action played on this computer" in capsys.readouterr().err
    assert saved_notes(missing_on_opening(path).copy.path) == played


@pytest.mark.parametrize(
    "written", [lambda _: False, lambda _: True, lambda page: page % 2, lambda page: page < 20], ids=range(4)
)
def test_its_own_journal_takes_back_a_half_made_action(campaign, written):
    note(campaign, "kept")
    crash_in_a_write(campaign, "half made " * 900, written)
    assert saved_notes(campaign.path) == ["kept"]
    assert not storage.journal_of(campaign.path).exists()


@pytest.mark.parametrize("actions", [0, 1, 60])
@pytest.mark.parametrize("forked_early", [False, True])
def test_a_stale_journal_is_not_rolled_into_a_synced_file(campaign, tmp_path, actions, forked_early):
    early = shutil.copyfile(campaign.path, tmp_path / "early")
    note(campaign, "ours")
    texts = [f"theirs {number}" for number in range(actions)]
    theirs = play_elsewhere(early if forked_early else campaign.path, *texts)
    crash_in_a_write(campaign, "half made")
    sync(theirs, campaign.path)
    assert saved_notes(campaign.path) == ["ours"] * (not forked_early) + texts
    assert campaign.path.read_bytes() == theirs.read_bytes()


def test_a_damaged_file_with_a_journal_is_left_as_it_is(campaign):
    note(campaign, "kept")
    crash_in_a_write(campaign, "half made")
    SPOILERS["noise after the header"][0](campaign.path)
    before = {file: file.read_bytes() for file in campaign.path.parent.glob("Test*")}
    with pytest.raises(faults.Damaged):
        open_campaign(campaign.path)
    assert {file: file.read_bytes() for file in campaign.path.parent.glob("Test*")} == before
