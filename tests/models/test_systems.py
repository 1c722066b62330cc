"""How Windows, shares and locked drives treat files, acted out by stand-ins."""

import errno
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from threading import Event

import pytest

from app.actions import files
from app.actions.files import create_campaign, faults, open_campaign, save_a_copy
from app.models import storage
from tests.spoiling import note, notes, saved_notes


def in_use():
    error = PermissionError(errno.EACCES, "The file is being used by another process")
    error.winerror = 32
    return error


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\My game.basetown"), "file:////server/share/My%20game.basetown"),
        (PureWindowsPath(r"C:\Games\#1.basetown"), "file:///C:/Games/%231.basetown"),
        (PurePosixPath("/games/why?.basetown"), "file:///games/why%3F.basetown"),
    ],
)
def test_an_address_never_has_a_host(path, address):
    assert storage.uri(path) == f"{address}?mode=rw"


@pytest.mark.skipif(sys.platform == "win32", reason="There it would be a real share.")
def test_sqlite_takes_the_address_of_a_share(campaign):
    as_a_share = PureWindowsPath(f"/{campaign.path}")
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect(as_a_share.as_uri(), uri=True)
    with closing(sqlite3.connect(storage.uri(as_a_share), uri=True)) as file:
        assert file.execute("SELECT name FROM campaign").fetchall() == [("Test",)]


def test_a_new_file_that_an_antivirus_holds_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [in_use(), in_use()], Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    create_campaign(tmp_path / "New.basetown", "New").close()
    assert (refusals, saved_notes(tmp_path / "New.basetown")) == ([], [])


def test_what_is_open_is_let_go_before_its_file_is_replaced(campaign, monkeypatch):
    note(campaign, "ours")
    campaign.path.write_bytes(b"something else")
    replace = Path.replace

    def as_on_windows(path, target):
        if target == campaign.path and not campaign.database.is_closed():
            raise in_use()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    save_a_copy(campaign, campaign.path)
    note(campaign, "on")
    assert saved_notes(campaign.path) == ["ours", "on"]


def test_a_file_that_is_never_let_go_leaves_what_is_open_to_be_saved_elsewhere(campaign, tmp_path, monkeypatch):
    def held(path, target):
        raise in_use()

    note(campaign, "ours")
    campaign.path.write_bytes(b"something else")
    with monkeypatch.context() as patch, pytest.raises(faults.FileFault, match="used by another process"):
        patch.setattr(storage, "PATIENCE", 0)
        patch.setattr(Path, "replace", held)
        save_a_copy(campaign, campaign.path)
    with pytest.raises(faults.Replaced):
        note(campaign, "nowhere to go")
    save_a_copy(campaign, tmp_path / "Saved.basetown")
    assert notes(campaign) == saved_notes(tmp_path / "Saved.basetown") == ["ours"]


def test_a_folder_that_only_its_access_list_denies_is_read_only(campaign, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "touch", denied)
    assert os.access(campaign.path.parent, os.W_OK)
    with closing(open_campaign(campaign.path)) as opened, pytest.raises(faults.ReadOnly):
        opened.claim()


def test_a_drive_that_refuses_or_never_answers_is_not_there(campaign, monkeypatch):
    locked, dead, stat, answered = Path("locked"), Path("dead"), Path.stat, Event()

    def unreliable(path, **options):
        if path == locked:
            raise OSError(errno.EINVAL, "The drive is locked")
        if path == dead:
            answered.wait()
        return stat(path, **options)

    monkeypatch.setattr(Path, "stat", unreliable)
    assert files.present([locked, dead, Path("no\0name"), campaign.path]) == {campaign.path}
    answered.set()
