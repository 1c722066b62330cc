"""Two computers share one campaign through a careless sync tool. Nothing that either acknowledged is ever lost."""

import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest

from app.actions import files
from app.actions.files import faults
from app.models import backups, storage
from app.views.backups import has_all_that_is_open, last_good_backup, missing_play
from tests.spoiling import another_computer, crash_in_a_write, note, notes, sync
from tests.stress.size import sized

MOVES = {"play": 8, "end_session": 7, "quit": 3, "kill": 2, "crash": 3, "receive": 4, "delete": 1, "jump": 3}


def notes_in(path):
    """Read as any program would, in a plain campaign file."""
    with closing(sqlite3.connect(path)) as file:
        return [text for (text,) in file.execute("SELECT text FROM entry ORDER BY id")]


class Computer:
    def __init__(self, folder, random, numbers, seen):
        folder.mkdir()
        self.home, self.path = folder / "home", folder / "Shared.basetown"
        self.random, self.numbers, self.seen = random, numbers, seen
        self.time = datetime(2030, 1, 1, tzinfo=UTC)
        self.campaign = self.other = None
        self.in_file = []  # what its file should open with, or None when there is none
        self.last_open = []
        self.acknowledged = set()
        self.half_written = False
        self.read = {}

    def is_playing(self):
        if self.campaign and not self.campaign.is_in_place():
            has_all = self.in_file is not None and set(self.last_open) <= set(self.in_file)
            assert has_all_that_is_open(self.campaign) == has_all
            self.quit()
        return self.campaign or self.open()

    def open(self):
        if self.in_file is None:
            with pytest.raises(faults.Missing):
                files.open_campaign(self.path)
            if not (backup := last_good_backup(self.path)):
                return None
            assert notes_in(backup.path) == self.last_open
            files.put_back(backup.path, self.path)
            self.in_file = self.last_open
            self.seen["restored"] += 1
        self.seen["journals"] += storage.journal_of(self.path).exists()
        self.campaign = files.open_campaign(self.path, check_later=True)
        self.campaign.safeguard()
        self.campaign.safekeeping.wait()
        assert notes(self.campaign) == self.in_file
        missing = missing_play(self.campaign)
        assert (missing.lacking if missing else 0) == len(set(self.last_open) - set(self.in_file))
        if missing:
            assert notes_in(missing.copy.path) == self.last_open
            assert missing.gained == len(set(self.in_file) - set(self.last_open))
            self.seen[missing.kinship.name] += 1
        files.set_aside(self.campaign)
        self.last_open, self.half_written = self.in_file, False
        return self.campaign

    def play(self):
        if self.is_playing():
            text = f"Note {next(self.numbers)} " + "word " * self.random.choice((1, 900))
            note(self.campaign, text)
            self.acknowledged.add(text)
            self.in_file = self.last_open = [*self.in_file, text]

    def end_session(self):
        if self.is_playing():
            before = len(self.backups())
            files.back_up_soon(self.campaign, "End of session")
            self.campaign.safekeeping.wait()
            self.seen["thinned"] += before + 1 - len(self.backups())

    def quit(self):
        if self.campaign:
            self.campaign.close()
        self.campaign = None

    def kill(self):
        """Whatever closing would have done is taken back."""
        if self.campaign:
            left = shutil.copytree(backups.root(), self.home / "left")
            self.quit()
            shutil.rmtree(backups.root())
            left.rename(backups.root())

    def crash(self):
        if self.is_playing():
            share = self.random.choice((0, 0.5, 0.9, 1))
            crash_in_a_write(self.campaign, "Never acknowledged " * 400, lambda _: self.random.random() < share)
            self.campaign, self.half_written = None, True

    def receive(self):
        if self.other.in_file is not None and not self.other.half_written:
            self.release_on_windows()
            sync(self.other.path, self.path)
            self.seen["stale journals"] += storage.journal_of(self.path).exists()
            self.in_file, self.half_written = self.other.in_file, False

    def delete(self):
        self.release_on_windows()
        self.path.unlink(missing_ok=True)
        self.in_file = None

    def release_on_windows(self):
        if sys.platform == "win32":  # It will not replace or delete an open file.
            self.kill()

    def jump(self):
        self.time += timedelta(days=self.random.choice((-4000, -30, 1, 7, 400)))

    def backups(self):
        return backups.listed(backups.folder_of(self.path))

    def check(self):
        """The backups folder alone has it all, whatever has become of the GM's file."""
        kept = set()
        for path in backups.root().glob("*/*.basetown"):
            if path not in self.read or path.stem == backups.LATEST:
                self.read[path] = notes_in(path)
            kept.update(self.read[path])
        assert self.acknowledged <= kept


@pytest.mark.parametrize("seed", range(sized(1, 20)))
def test_no_acknowledged_action_is_lost(tmp_path, monkeypatch, seed):
    random, numbers, seen = Random(seed), count(), Counter()
    desk, laptop = (Computer(tmp_path / name, random, numbers, seen) for name in ("desk", "laptop"))
    desk.other, laptop.other = laptop, desk
    files.create_campaign(desk.path, "Shared").close()
    sync(desk.path, laptop.path)
    monkeypatch.setattr(backups, "KEPT_LATEST", 2)
    for move in random.choices(list(MOVES), list(MOVES.values()), k=sized(250, 1000)):
        computer = random.choice((desk, laptop))
        monkeypatch.setattr(backups, "now", lambda time=computer.time: time)
        with another_computer(computer.home):
            getattr(computer, move)()
            computer.check()
    desk.quit()
    laptop.quit()
    assert set(+seen) == {"OLDER", "DIVERGED", "journals", "stale journals", "restored", "thinned"}
