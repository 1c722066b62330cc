"""One writer to a campaign."""

import sqlite3
from pathlib import Path

from app.folders import data_folder
from app.models import faults, storage


class Lock:
    """An open transaction on an empty database in the data folder, where no sync tool copies it.

    The system lets go of it when the process ends, however it ends, so no lock is ever left behind.
    """

    def __init__(self, path: Path) -> None:
        self._holder: sqlite3.Connection | None = None
        try:
            folder = data_folder() / "locks"
            folder.mkdir(exist_ok=True)
            self._holder = sqlite3.connect(folder / storage.path_key(path), timeout=0, check_same_thread=False)
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # With the data folder out of order, play goes on: a second writer still shows up as a changed file.
            self.release()
            if isinstance(faults.fault_behind(error, path), faults.Busy):
                raise faults.AlreadyOpen(path) from None

    def release(self) -> None:
        if self._holder:
            self._holder.close()
        self._holder = None
