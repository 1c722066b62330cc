import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from app.actions import files
from app.actions.files import back_up, create_campaign, faults, free_path, open_campaign, save_a_copy
from app.actions.play import undo
from app.folders import campaigns_folder, data_folder
from app.models import backups, storage
from app.views.base import state
from rules.refusal import BadInput
from tests.gm import dump
from tests.spoiling import SPOILERS, fill_the_disk, note, notes, saved_notes


@pytest.fixture
def path(campaign):
    """A closed campaign with some play in it."""
    note(campaign, *(f"Note {number} " + "word " * 100 for number in range(30)))
    campaign.close()
    return campaign.path


def test_a_new_campaign_is_one_file_with_the_safe_settings(tmp_path):
    with closing(create_campaign(tmp_path / "Ω #1%.basetown", "Ω")) as campaign:
        note(campaign, "first")
        settings = [
            campaign.database.pragma(name) for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
        assert (state(campaign).name, settings) == ("Ω", ["delete", 3, 1, 1])
    assert [file.name for file in tmp_path.iterdir() if file.is_file()] == ["Ω #1%.basetown"]


def test_creation_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(faults.Exists):
        create_campaign(path, "Again")
    assert path.read_bytes() == before


def test_creation_that_fails_leaves_no_file(tmp_path):
    def fail(campaign):
        note(campaign, "half way")
        raise BadInput("No.")

    with pytest.raises(BadInput, match=r"No\."):
        create_campaign(tmp_path / "A.basetown", "A", fail)
    with pytest.raises(BadInput, match="at most 120"):
        create_campaign(tmp_path / "A.basetown", "A" * 121)
    with pytest.raises(faults.NoFolder):
        create_campaign(tmp_path / "nowhere" / "A.basetown", "A")
    with pytest.raises(faults.FileFault):
        create_campaign(tmp_path / ("A" * 300 + ".basetown"), "A")
    assert [file for file in tmp_path.iterdir() if file.name != "home"] == []


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Muntburg", "Muntburg"), ("../a/b: <c>?", "a b c"), ("???", "Campaign"), ("nul", "nul campaign")],
)
def test_any_name_gives_a_file_name(name, stem):
    assert free_path(name) == campaigns_folder() / f"{stem}.basetown"


def test_a_free_name_avoids_files_and_the_backups_of_deleted_ones():
    create_campaign(free_path("Keep"), "Keep").close()
    with closing(create_campaign(free_path("Keep"), "Keep")) as second:
        back_up(second, "Test")
    second.path.unlink()
    assert free_path("Keep").name == "Keep 3.basetown"


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_file_is_named_for_what_it_is_and_left_alone(path, how):
    spoil, fault = SPOILERS[how]
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.glob("Test*")}
    with pytest.raises(faults.FileFault) as raised:
        open_campaign(path)
    assert type(raised.value) is fault
    assert {file: file.read_bytes() for file in path.parent.glob("Test*")} == before


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(faults.Missing):
        open_campaign(tmp_path / "A.basetown")
    with pytest.raises(faults.NotACampaign):
        open_campaign(tmp_path)
    assert not (tmp_path / "A.basetown").exists()


def test_damage_that_launch_does_not_read_is_found_before_the_first_write(path):
    SPOILERS["a page of zeros"][0](path)
    before = path.read_bytes()
    with closing(open_campaign(path, check_later=True)) as campaign, pytest.raises(faults.Damaged):
        note(campaign, "more")
    assert path.read_bytes() == before
    assert backups.listed(backups.folder_of(path)) == []


def test_a_read_only_campaign_can_be_read_but_not_written(path):
    path.chmod(0o444)
    before = path.read_bytes()
    with closing(open_campaign(path)) as campaign:
        assert len(notes(campaign)) == 30
        with pytest.raises(faults.ReadOnly):
            note(campaign, "more")
        assert path.read_bytes() == before
        path.chmod(0o644)
        note(campaign, "more")
    assert saved_notes(path)[-1] == "more"


def test_a_second_opener_reads_but_writes_only_after_the_first_has_closed(campaign):
    note(campaign, "first")
    with closing(open_campaign(campaign.path)) as second:
        assert notes(second) == ["first"]
        with pytest.raises(faults.AlreadyOpen):
            note(second, "second")
        campaign.close()
        note(second, "second")
    assert saved_notes(campaign.path) == ["first", "second"]


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_the_lock_sees_through_a_link(campaign, tmp_path):
    campaign.claim()
    (tmp_path / "Link.basetown").symlink_to(campaign.path)
    with closing(open_campaign(tmp_path / "Link.basetown")) as second, pytest.raises(faults.AlreadyOpen):
        second.claim()


def test_a_lock_left_by_a_crash_clears_by_itself(path):
    script = (
        "import sys, pathlib; from app.actions.files import open_campaign;"
        "held = open_campaign(pathlib.Path(sys.argv[1])); held.claim(); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as child, closing(open_campaign(path)) as ours:
        child.stdout.readline()
        with pytest.raises(faults.AlreadyOpen):
            ours.claim()
        child.kill()
        child.wait()
        note(ours, "after the crash")
    assert saved_notes(path)[-1] == "after the crash"


def test_a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room(campaign):
    note(campaign, "kept")
    before = campaign.path.read_bytes()
    fill_the_disk(campaign)
    with pytest.raises(faults.DiskFull):
        note(campaign, "long " * 2000)
    assert (campaign.path.read_bytes(), notes(campaign)) == (before, ["kept"])
    campaign.database.pragma("max_page_count", 1_000_000)
    note(campaign, "later")
    undo(campaign)
    assert saved_notes(campaign.path) == ["kept"]


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on file size to set.")
def test_a_write_that_the_system_refuses_at_commit_changes_nothing(path):
    script = """
import pathlib, resource, sys
from app.actions.files import FileFault, open_campaign
from tests.spoiling import note
campaign = open_campaign(pathlib.Path(sys.argv[1]))
note(campaign, "short")
before = campaign.path.read_bytes()
resource.setrlimit(resource.RLIMIT_FSIZE, (campaign.path.stat().st_size,) * 2)
try:
    note(campaign, "long " * 2000)
except FileFault as fault:
    print(type(fault).__name__, campaign.path.read_bytes() == before)
"""
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True) == "DiskFailed True\n"


def test_a_reader_that_will_not_let_go_is_a_plain_fault(path, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE", 0)
    with closing(open_campaign(path)) as campaign, closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entry").fetchall()
        with pytest.raises(faults.Busy):
            note(campaign, "blocked")
        reader.rollback()
        note(campaign, "free")
        assert notes(campaign)[30:] == ["free"]


held_by_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows will not move or delete an open file.")
MISHAPS = [
    pytest.param(lambda path, other: path.unlink(), faults.Gone, id="deleted", marks=held_by_windows),
    pytest.param(lambda path, other: path.replace(other), faults.Gone, id="moved", marks=held_by_windows),
    pytest.param(lambda path, other: other.replace(path), faults.Replaced, id="swapped", marks=held_by_windows),
    pytest.param(lambda path, other: shutil.copyfile(other, path), faults.Replaced, id="overwritten"),
    pytest.param(lambda path, other: path.write_bytes(b""), faults.Replaced, id="emptied"),
]


@pytest.mark.parametrize(("mishap", "fault"), MISHAPS)
def test_what_is_open_can_be_saved_whatever_befalls_its_file(campaign, tmp_path, mishap, fault):
    other = tmp_path / "Other.basetown"
    create_campaign(other, "Other", lambda draft: note(draft, "theirs")).close()
    note(campaign, "one", "two", "three")
    undo(campaign)
    content = dump(campaign)
    os.utime(campaign.path, (1, 1))  # so that a coarse clock cannot hide the next write
    campaign.check_in_place()
    mishap(campaign.path, other)
    before = {file: file.read_bytes() for file in tmp_path.glob("*.basetown")}
    with pytest.raises(fault):
        note(campaign, "lost on nobody")
    assert {file: file.read_bytes() for file in tmp_path.glob("*.basetown")} == before
    save_a_copy(campaign, tmp_path / "Saved.basetown")
    with closing(open_campaign(tmp_path / "Saved.basetown")) as saved:
        assert dump(saved) == content
        undo(saved)
        assert notes(saved) == ["one"]


@held_by_windows
def test_a_file_that_is_only_touched_or_put_back_the_same_is_no_fault(campaign, tmp_path):
    note(campaign, "one")
    os.utime(campaign.path, (1, 1))
    note(campaign, "two")
    shutil.copy(campaign.path, tmp_path / "synced").replace(campaign.path)
    note(campaign, "three", "four")
    undo(campaign)
    assert saved_notes(campaign.path) == ["one", "two", "three"]


def test_a_copy_is_whole_and_play_stays_in_the_original(campaign, tmp_path):
    note(campaign, "one")
    save_a_copy(campaign, tmp_path / "Copy.basetown")
    note(campaign, "two")
    assert (saved_notes(tmp_path / "Copy.basetown"), saved_notes(campaign.path)) == (["one"], ["one", "two"])


def test_a_campaign_that_a_copy_replaces_is_backed_up_first(campaign, tmp_path):
    other = tmp_path / "Other.basetown"
    create_campaign(other, "Other", lambda draft: note(draft, "theirs")).close()
    note(campaign, "ours")
    save_a_copy(campaign, other)
    [backup] = backups.listed(backups.folder_of(other))
    assert (saved_notes(other), saved_notes(backup.path)) == (["ours"], ["theirs"])


def test_a_copy_never_replaces_a_campaign_that_is_too_busy_to_back_up(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE", 0)
    other = tmp_path / "Other.basetown"
    create_campaign(other, "Other", lambda draft: note(draft, "theirs")).close()
    with closing(sqlite3.connect(other, isolation_level=None)) as another_program:
        another_program.execute("BEGIN EXCLUSIVE")
        with pytest.raises(faults.Busy):
            save_a_copy(campaign, other)
    assert saved_notes(other) == ["theirs"]


def test_a_copy_never_replaces_an_open_campaign(campaign, tmp_path):
    with closing(create_campaign(tmp_path / "Other.basetown", "Other")) as other:
        note(other, "theirs")
        with pytest.raises(faults.AlreadyOpen):
            save_a_copy(campaign, other.path)
        with pytest.raises(faults.FileFault, match="the open campaign itself"):
            save_a_copy(other, other.path)
        assert saved_notes(other.path) == ["theirs"]


def test_a_backup_is_restored_as_a_copy_and_never_played_in(campaign):
    note(campaign, "one")
    backup = back_up(campaign, "Test")
    note(campaign, "two")
    with closing(open_campaign(backup)) as opened, pytest.raises(faults.IsABackup):
        note(opened, "three")
    restored = files.copy_campaign(backup, "Restored")
    assert restored == campaigns_folder() / "Restored.basetown"
    assert (saved_notes(restored), saved_notes(campaign.path)) == (["one"], ["one", "two"])


def test_play_goes_on_when_the_opening_backup_fails_but_an_asked_one_raises(path):
    shutil.rmtree(data_folder() / "backups")
    (data_folder() / "backups").write_text("in the way")
    with closing(open_campaign(path)) as campaign:
        note(campaign, "more")
        assert [type(fault) for fault in campaign.safekeeping.faults] == [faults.NotBackedUp]
        with pytest.raises(faults.NotBackedUp):
            back_up(campaign, "Before an import")
        (data_folder() / "backups").unlink()
    assert saved_notes(backups.latest_path(backups.folder_of(path)))[-1] == "more"
    assert saved_notes(path)[-1] == "more"


@held_by_windows
def test_the_latest_copy_is_made_anew_if_the_backups_are_deleted_in_mid_play(campaign):
    note(campaign, "one")
    shutil.rmtree(data_folder() / "backups")
    note(campaign, "two", "three")
    assert saved_notes(backups.latest_path(backups.folder_of(campaign.path))) == ["one", "two", "three"]
