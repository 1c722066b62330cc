"""The campaign file as a file: telling what it is, checking it and copying it whole."""

import errno
import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar

from app.models import faults

T = TypeVar("T")
SUFFIX = ".basetown"
PARTIAL = ".partial"
APPLICATION_ID = 0x42544F57  # "BTOW"
PATIENCE = 2  # seconds to wait for another program to finish reading
_MAGIC = b"SQLite format 3\0"
_HEADER = 100
_HELD = (5, 32, 33)  # Windows's errors for a file in use: access denied, sharing violation, lock violation


class Stamp(NamedTuple):
    """Changes when a file is written to or replaced."""

    inode: int
    modified: int
    size: int


def stamp(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp(found.st_ino, found.st_mtime_ns, found.st_size)


def real(path: Path) -> Path:
    """With its links followed, as far as the system will say."""
    with suppress(OSError):
        return Path(os.path.realpath(path))
    return path.absolute()


def path_key(path: Path) -> str:
    """The same for every spelling of one path."""
    return blake2b(os.fsencode(os.path.normcase(real(path))), digest_size=5).hexdigest()


def uri(path: PurePath) -> str:
    """Never creates the file. A write-protected one opens for reading."""
    address = (path if path.is_absolute() else Path(path).absolute()).as_uri()
    if not address.startswith("file:///"):  # SQLite refuses a host, but takes //server/share as a path.
        address = address.replace("file://", "file:////", 1)
    return f"{address}?mode=rw"


def header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER)


def check_header(path: Path) -> None:
    """Comes before SQLite sees the file, since merely opening another program's database can change it."""
    with faults.blaming(path):
        if not path.exists():
            raise faults.Missing(path)
        if not path.is_file():
            raise faults.NotACampaign(path)
        header = header_of(path)
    if not header:
        raise faults.Empty(path)
    if len(header) < _HEADER and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise faults.CutOff(path)
    if int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise faults.NotACampaign(path)


def check_length(path: Path) -> None:
    """SQLite reads the missing end of a file as zeros."""
    header = header_of(path)
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    # After a crash in mid-write the header is ahead of the file, until SQLite rolls back from the journal.
    if path.stat().st_size < page_size * pages and not journal_of(path).exists():
        raise faults.CutOff(path)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    check_header(path)
    with faults.blaming(path), closing(sqlite3.connect(uri(path), uri=True, timeout=PATIENCE)) as connection:
        check_length(path)
        yield connection


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def table_names(connection: sqlite3.Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1")]


@contextmanager
def expecting_sound(path: Path) -> Iterator[None]:
    """For reads that cannot fail on a sound file."""
    try:
        with faults.blaming(path):
            yield
    except faults.FileFault:
        raise
    except (*faults.DATABASE_ERRORS, ValueError) as error:
        raise faults.Damaged(path) from error


def check_whole(connection: sqlite3.Connection, path: Path) -> None:
    """Reads every page, index, reference and text."""
    with expecting_sound(path):
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise faults.Damaged(path)
        if connection.execute("PRAGMA foreign_key_check").fetchall():
            raise faults.Damaged(path)
        for table in table_names(connection):
            texts = connection.execute("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'", [table])
            if columns := ", ".join(f'"{name}"' for (name,) in texts):
                for _ in connection.execute(f'SELECT {columns} FROM "{table}"'):
                    pass  # Fetching a row decodes its text.


def same_rows(one: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    tables = table_names(one)
    return tables == table_names(other) and all(
        mine == theirs
        for query in (f'SELECT * FROM "{table}"' for table in tables)
        for mine, theirs in zip_longest(one.execute(query), other.execute(query))
    )


def is_copy_of(copy: Path, original: Path) -> bool:
    """A copy differs only in the counters of its header."""
    with copy.open("rb") as one, original.open("rb") as other:
        one.seek(_HEADER)
        other.seek(_HEADER)
        while block := one.read(1 << 18):
            if block != other.read(len(block)):
                return False
        return not other.read(1)


def is_writable(path: Path) -> bool:
    """By trying, since `os.access` ignores Windows's access lists. The folder counts too, for SQLite's journal."""
    if is_write_protected(path):
        return False
    probe = _partial_of(real(path))
    try:
        path.open("r+b").close()
        probe.touch()
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)
    with suppress(OSError):
        patiently(probe.unlink)
    return True


def is_write_protected(path: Path) -> bool:
    return not path.stat().st_mode & 0o222


def patiently(attempt: Callable[[], T]) -> T:
    """On Windows, an antivirus or a sync tool holds each new file for a moment, and it cannot be moved meanwhile."""
    for _ in range(PATIENCE * 20):
        try:
            return attempt()
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(0.05)
    return attempt()


def flush(path: Path) -> None:
    """Sees a file on to the disk itself. On a Mac, `fsync` stops at the drive's cache."""
    with patiently(lambda: path.open("r+b")) as file:
        os.fsync(file)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # Shares do not offer it.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, path: Path) -> None:
    def give_up_if_busy(status: int, _left: int, _pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever.
            raise faults.Busy(path)

    source.backup(target, progress=give_up_if_busy)


def write_copy(source: sqlite3.Connection, target: Path, *, overwrite: bool = False, flushed: bool = True) -> None:
    """The target appears whole, or not at all."""
    partial = _partial_of(target)
    with faults.blaming(target):
        if not target.parent.is_dir():
            raise faults.NoFolder(target)
        try:
            partial.write_bytes(b"")
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                copy.execute("PRAGMA synchronous = OFF")
                copy_pages(source, copy, target)
            if flushed:
                flush(partial)
            if not overwrite and os.path.lexists(target):
                raise faults.Exists(target)
            # SQLite would play the journal of an earlier file of this name into the new one.
            patiently(lambda: journal_of(target).unlink(missing_ok=True))
            patiently(lambda: partial.replace(target))
        finally:
            with suppress(OSError):
                partial.unlink()


def _partial_of(target: Path) -> Path:
    return target.with_name(f".{path_key(target)}-{os.getpid()}{PARTIAL}")


def journal_of(path: Path) -> Path:
    return Path(f"{real(path)}-journal")
