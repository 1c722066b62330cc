"""Making, opening, copying and backing up campaign files. Every failure is a FileFault, in plain words."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from threading import Thread

from msgspec import Struct

from app.actions.play import Play
from app.folders import campaigns_folder
from app.models import backups, faults, migrations, spare, storage
from app.models.campaign import Campaign
from app.models.faults import FileFault
from app.models.lock import Lock
from app.models.recovery import drop_stale_journal
from app.models.storage import SUFFIX
from app.models.store import Interrupted
from app.models.town import ONLY_ROW, CampaignRecord, RulesetRecord
from app.views.base import State, ruleset
from app.views.defaults import default_ruleset
from app.views.session import places
from rules.fields import Name, validate
from rules.rollers import RandomDice

__all__ = [
    "SUFFIX",
    "FileFault",
    "Interrupted",
    "back_up",
    "back_up_soon",
    "copy_campaign",
    "create_campaign",
    "diagnose",
    "faults",
    "free_path",
    "is_at",
    "open_campaign",
    "present",
    "put_back",
    "save_a_copy",
    "set_aside",
    "standing_of",
]
LOOKING_SECONDS = 1.0


class NewCampaign(Struct, frozen=True):
    name: Name


def present(paths: Sequence[Path]) -> set[Path]:
    """Those that are known to be there within a moment. A locked drive raises, and a dead share may never answer."""
    found: set[Path] = set()

    def look_for(path: Path) -> None:
        if storage.stamp(path):
            found.add(path)

    lookers = [Thread(target=look_for, args=[path], daemon=True) for path in paths]
    for looker in lookers:
        looker.start()
    deadline = time.monotonic() + LOOKING_SECONDS
    for looker in lookers:
        looker.join(deadline - time.monotonic())
    return found.copy()


def free_path(name: str) -> Path:
    """A file name in the campaigns folder that neither a file nor the backups of a former one have."""
    stem = backups.file_name(name) or "Campaign"
    if stem.upper().rstrip("123456789") in ("CON", "PRN", "AUX", "NUL", "COM", "LPT"):  # Windows keeps these.
        stem += " campaign"
    with faults.blaming(Path(stem + SUFFIX)):
        folder = campaigns_folder()
        paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path) and not _has_backups(path))


def _has_backups(path: Path) -> bool:
    with suppress(OSError):
        return backups.folder_of(path).exists()
    return False


def create_campaign(path: Path, name: str, fill: Callable[[Campaign], object] | None = None) -> Campaign:
    """Never overwrites. The file appears only once it is whole, with whatever `fill` has played into it."""
    validate(NewCampaign(name))
    if os.path.lexists(path):
        raise faults.Exists(path.absolute())
    with closing(Campaign(path, draft=True)) as draft:
        draft.create_tables()
        with draft.transaction():
            draft.add(CampaignRecord, name=name)
            draft.add(RulesetRecord, text="")
            Play(draft, RandomDice(Random()), overrule=False).set_rules(default_ruleset())
            draft.journal.forget()
        if fill:
            fill(draft)
        storage.write_copy(draft.content, draft.path)
    with suppress(OSError):  # An earlier campaign of this name keeps its latest copy, and is not asked about.
        spare.retire(backups.folder_of(path), spare.OVERTAKEN)
    return Campaign(path)


def open_campaign(path: Path, *, only_reading: bool = False, check_later: bool = False) -> Campaign:
    """Takes no lock until the first write, so a read-only or already open campaign can be read.

    `only_reading` leaves a file of an earlier format as it is, and upgrades a draft of it instead.
    `check_later` leaves whatever grows with the campaign to `Campaign.safeguard`.
    """
    path = path.absolute()
    drop_stale_journal(path)
    with storage.expecting_sound(path), storage.reading(path) as file:
        version = storage.pragma(file, "user_version")
        if version > migrations.format_version():
            raise faults.TooNew(path)
        if version < 1:
            raise faults.Damaged(path)
        outdated = version < migrations.format_version()
        campaign = Campaign(path, draft=outdated and only_reading)
        if campaign.draft:
            storage.copy_pages(file, campaign.content, path)
    with _closing_on_failure(campaign):
        if outdated:
            campaign.migrate()
        campaign.check_columns()
        _check_first_screen(campaign)
        if not check_later:
            campaign.check_whole()
    campaign.backup_due = True
    return campaign


@contextmanager
def _closing_on_failure(campaign: Campaign) -> Iterator[None]:
    try:
        yield
    except BaseException:
        campaign.close()
        raise


def _check_first_screen(campaign: Campaign) -> None:
    with storage.expecting_sound(campaign.path):
        if not campaign.row(CampaignRecord, State, ONLY_ROW) or not campaign.id_where(RulesetRecord):
            raise faults.Damaged(campaign.path)
        ruleset(campaign)
        places(campaign)


def is_at(campaign: Campaign, path: Path) -> bool:
    return storage.path_key(path) == storage.path_key(campaign.path)


def standing_of(campaign: Campaign) -> object:
    """Differs whenever anything has happened to its file."""
    return storage.stamp(campaign.path) or "gone"


def diagnose(campaign: Campaign, error: BaseException) -> FileFault | None:
    """The fault of the file, if there is one behind an error that nobody foresaw."""
    try:
        campaign.check_in_place()
        campaign.check_whole(again=isinstance(error, faults.DATABASE_ERRORS))
    except FileFault as fault:
        return fault
    return error if isinstance(error, FileFault) else faults.fault_behind(error, campaign.path)


def back_up(campaign: Campaign, reason: str) -> Path:
    """`reason` is shown in the list of backups: "Before an import". Call it outside any transaction."""
    campaign.safeguard()
    campaign.safekeeping.make_lasting(campaign.connection)
    return campaign.safekeeping.back_up(campaign.connection, reason)


def back_up_soon(campaign: Campaign, reason: str) -> None:
    """Of the campaign as it is now, without waiting. What goes wrong is left in `Safekeeping.faults`."""
    campaign.safeguard()
    campaign.safekeeping.make_lasting(campaign.connection)
    campaign.safekeeping.back_up_soon(reason)


def set_aside(campaign: Campaign) -> Path | None:
    """The GM has been told what the file lacks, and has chosen. Gives the backup that keeps it."""
    lack, campaign.safekeeping.lack = campaign.safekeeping.lack, None
    return spare.set_aside(lack.copy) if lack else None


def save_a_copy(campaign: Campaign, target: Path) -> None:
    """Saves what is open, even if its own file is gone. A campaign that the copy replaces is backed up first."""
    campaign.safekeeping.wait_for_reading()
    if not campaign.has_spare:
        storage.check_whole(campaign.content, campaign.path)
    if backups.is_backup(target):
        raise faults.IsABackup(target)
    if not is_at(campaign, target):
        return _replace(campaign.content, target)
    if campaign.is_in_place() and backups.is_sound(target):
        raise FileFault(target, "it is the open campaign itself")
    with campaign.letting_go() as content:  # under the lock that it holds already
        return _overwrite(content, target)


def put_back(source: Path, target: Path) -> None:
    """Brings a closed campaign file up to a later copy of itself."""
    with storage.reading(source) as file:
        storage.check_whole(file, source)
        _replace(file, target)
        with suppress(OSError, FileFault):  # Else the version that it replaced would pass for the last one played.
            storage.write_copy(file, backups.latest_path(backups.folder_of(target)))


def _replace(content: sqlite3.Connection, target: Path) -> None:
    lock = Lock(target)
    try:
        _overwrite(content, target)
        with suppress(OSError):
            spare.retire(backups.folder_of(target), spare.OVERTAKEN)
    finally:
        lock.release()


def _overwrite(content: sqlite3.Connection, target: Path) -> None:
    with faults.blaming(target):
        if target.exists() and not storage.is_writable(target):
            raise faults.ReadOnly(target)
    with suppress(faults.Damaged, faults.NotACampaign):
        drop_stale_journal(target)
    with suppress(faults.Missing, faults.Damaged, faults.NotACampaign), storage.reading(target) as earlier:
        storage.check_whole(earlier, target)
        backups.take(earlier, target, spare.REPLACED)
    storage.write_copy(content, target, overwrite=True)


def copy_campaign(source: Path, name: str) -> Path:
    """Copies a backup, or any campaign that cannot be played where it is, to a new file in the campaigns folder."""
    target = free_path(name)
    drop_stale_journal(source)
    with storage.reading(source) as file:
        storage.check_whole(file, source)
        storage.write_copy(file, target)
    return target
