"""What can go wrong with a file, in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peewee import PeeweeException

from rules.refusal import Refused, never

DATABASE_ERRORS = (sqlite3.Error, PeeweeException)


class FileFault(Refused):
    heading = "This file cannot be used"
    wording = "{file} cannot be used: {detail}."

    def __init__(self, path: Path, detail: str = "") -> None:
        super().__init__(never(self.wording.format(file=f"“{path.name}”", folder=path.parent, detail=detail)))
        self.path = path


class Missing(FileFault):
    heading = "Campaign not found"
    wording = "There is no {file} in {folder}."


class NoFolder(FileFault):
    wording = "{file} cannot be saved, because there is no folder {folder}."


class Exists(FileFault):
    wording = "{file} already exists in {folder}."


class NotACampaign(FileFault):
    heading = "Not a campaign"
    wording = "{file} is not a Basetown campaign."


class Damaged(FileFault):
    heading = "The file is damaged"
    wording = "{file} is damaged."


class Empty(Damaged):
    wording = "{file} is empty."


class CutOff(Damaged):
    wording = "{file} is cut off: its end is missing."


class TooNew(FileFault):
    heading = "A newer Basetown is needed"
    wording = "{file} was made by a newer version of Basetown."


class NotUpgraded(FileFault):
    wording = "{file} could not be brought up to this version of Basetown ({detail}). It is unchanged."


class ReadOnly(FileFault):
    heading = "The file cannot be changed"
    wording = "{file} or its folder is read-only."


class IsABackup(ReadOnly):
    wording = "{file} is a backup, and backups are never changed."


class AlreadyOpen(FileFault):
    heading = "Already open"
    wording = "{file} is already open in another Basetown window."


class Busy(FileFault):
    heading = "The file is busy"
    wording = "Another program is using {file}."


class DiskFull(FileFault):
    heading = "The disk is full"
    wording = "The disk is full, so {file} could not be saved."


class DiskFailed(FileFault):
    heading = "Trouble with the disk"
    wording = "{file} could not be read or saved. Its disk may be full or unplugged."


class Gone(FileFault):
    heading = "The file is gone"
    wording = "{file} was deleted or moved while it was open."


class Replaced(FileFault):
    heading = "The file has changed"
    wording = "{file} was changed or replaced by another program while it was open."


class NotBackedUp(FileFault):
    heading = "No backup was made"
    wording = "{file} could not be backed up: {detail}."


_BY_SQLITE_CODE: dict[int, type[FileFault]] = {
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_IOERR: DiskFailed,
    sqlite3.SQLITE_READONLY: ReadOnly,
    sqlite3.SQLITE_PERM: ReadOnly,
    sqlite3.SQLITE_CANTOPEN: DiskFailed,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: Damaged,
    sqlite3.SQLITE_BUSY: Busy,
}
_BY_ERRNO: dict[int | None, type[FileFault]] = {
    errno.ENOSPC: DiskFull,
    errno.EDQUOT: DiskFull,
    errno.EROFS: ReadOnly,
}


def fault_behind(error: BaseException, path: Path) -> FileFault | None:
    """The fault of the file, if that is what a database error comes down to.

    The earliest cause counts: on a full disk, the error that surfaces is about the rollback that followed.
    """
    fault = None
    cause: BaseException | None = error
    while isinstance(cause, DATABASE_ERRORS):
        if kind := _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF):
            fault = kind(path)
        cause = cause.__context__
    return fault


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """For code that touches no other file: turns what the system and SQLite raise into plain faults."""
    try:
        yield
    except OSError as error:
        kind = _BY_ERRNO.get(error.errno, FileFault)
        raise kind(path, (error.strerror or "the system refused").lower()) from error
    except DATABASE_ERRORS as error:
        if fault := fault_behind(error, path):
            raise fault from error
        raise
