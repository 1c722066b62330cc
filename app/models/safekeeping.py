"""The checks and copies of one open campaign. Whatever grows with the campaign can run on a second thread."""

import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from app.models import backups, faults, spare, storage
from app.models.descent import descent_of
from app.models.store import Write
from app.stored_rules import read_ruleset

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


def check_campaign(file: sqlite3.Connection, path: Path) -> None:
    storage.check_whole(file, path)
    with storage.expecting_sound(path):
        descent_of(file)
        for (text,) in file.execute("SELECT text FROM ruleset").fetchall():
            read_ruleset(text)


class Safekeeping:
    """The caller holds the lock. The second thread has connections of its own, and no write overlaps its reading."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.spare: sqlite3.Connection | None = None
        self.lack: spare.Lack | None = None  # found on opening
        self.faults: deque[faults.FileFault] = deque()  # Play goes on, and the GM is told of these.
        self.opened = False
        self._lasting = False
        self._worker: ThreadPoolExecutor | None = None
        self._reading: Future[object] | None = None  # of the campaign file

    @cached_property
    def folder(self) -> Path:
        with backups.backing_up(self.path):
            return backups.folder_of(self.path)

    @property
    def busy(self) -> bool:
        return self._reading is not None and not self._reading.done()

    def open(self, stamp: storage.Stamp | None, *, checked: bool, back_up: bool) -> None:
        """Checks the file, which must still have that stamp, and gives it a spare."""
        with storage.expecting_sound(self.path), storage.reading(self.path) as file:
            if not checked:
                check_campaign(file, self.path)
            if storage.stamp(self.path) != stamp:
                raise faults.Replaced(self.path)
            new_here = False
            with suppress(faults.NotBackedUp):
                new_here = backups.latest(self.folder) is None
            self._make_spare(file)
            if self._lasting:
                self._take_stock(file, new_here, back_up)
        self.opened = True

    def _take_stock(self, file: sqlite3.Connection, new_here: bool, back_up: bool) -> None:
        try:
            with backups.backing_up(self.path):
                found = descent_of(file)
                self.lack = found and spare.lack_of(found, self.folder, new_here=new_here)
                for left_by_a_crash in self.folder.glob(f".*{storage.PARTIAL}"):
                    left_by_a_crash.unlink()
                last = [backups.descent_at(backup.path) for backup in backups.listed(self.folder)[:1]]
            if back_up and last != [found]:
                self.back_up(file, "Opened", checked=True)
        except faults.NotBackedUp as fault:
            self.faults.append(fault)

    def _make_spare(self, source: sqlite3.Connection) -> None:
        former = self.spare
        try:
            self.spare, self._lasting = spare.open_lasting(source, self.path, self.folder), True
        except faults.NotBackedUp as fault:
            self.spare, self._lasting = spare.open_temporary(source, self.path), False
            self.faults.append(fault)
        if former:
            former.close()

    def follow(self, writes: Sequence[Write], source: sqlite3.Connection) -> None:
        """After a commit. A spare that cannot keep up is made anew, never left behind the times."""
        if self.spare:
            try:
                spare.follow(self.spare, writes)
            except sqlite3.Error:
                self.spare.close()
                self._make_spare(source)

    def make_lasting(self, source: sqlite3.Connection) -> None:
        """Tries the backups folder again, if it was out of order."""
        if self.opened and not self._lasting:
            with suppress(faults.NotBackedUp):
                former, self.spare = self.spare, spare.open_lasting(source, self.path, self.folder)
                self._lasting = True
                if former:
                    former.close()

    def back_up(self, source: sqlite3.Connection, reason: str, *, checked: bool = False) -> Path:
        """Only the copying is waited for. A copy that proves damaged is dropped, and displaces no other."""
        with backups.backing_up(self.path):
            backups.make_folder(self.folder, self.path)
            storage.write_copy(source, target := backups.next_path(self.folder, reason), flushed=False)
        self._submit(lambda: self._finish(target, checked))
        return target

    def _finish(self, backup: Path, checked: bool) -> None:
        with suppress(OSError, faults.FileFault):  # Thinning can wait for the next backup.
            try:
                if not checked:
                    with storage.reading(backup) as file:
                        check_campaign(file, backup)
            except faults.Damaged:
                self.faults.append(faults.Damaged(self.path))
                backup.unlink()
            else:
                storage.flush(backup)
                backups.thin(backup.parent)

    def back_up_soon(self, reason: str) -> None:
        def copy() -> None:
            try:
                with storage.reading(self.path) as file:
                    self.back_up(file, reason)
            except faults.FileFault as fault:
                self.faults.append(fault)

        self.start(copy)

    def start(self, reading: Callable[[], object]) -> None:
        """Work that reads the campaign file. The next write waits for it."""
        self.wait_to_write()
        with suppress(faults.NotBackedUp):
            _ = self.folder
        self._reading = self._submit(reading)

    def _submit(self, work: Callable[[], object]) -> "Future[object]":
        from concurrent.futures import ThreadPoolExecutor

        self._worker = self._worker or ThreadPoolExecutor(1, "safekeeping")
        return self._worker.submit(work)

    def wait_to_write(self) -> None:
        """Raises what the work raised, once."""
        reading, self._reading = self._reading, None
        if reading:
            reading.result()

    def wait_for_reading(self) -> None:
        """Leaves what it found for `wait_to_write` to raise."""
        if self._reading:
            self._reading.exception()

    def wait(self) -> None:
        """For everything, the thinning too."""
        self.wait_for_reading()
        if self._worker:
            self._worker.shutdown()
        self._worker = None

    def close(self) -> None:
        self.wait()
        if self.spare:
            self.make_lasting(self.spare)
            self.spare.close()
        self.spare = None
