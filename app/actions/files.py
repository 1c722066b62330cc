"""Making, opening, copying and backing up campaign files. Every failure is a FileFault, in plain words."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random

from msgspec import Struct

from app.actions.play import Play
from app.folders import campaigns_folder
from app.models import backups, faults, migrations, storage
from app.models.campaign import Campaign
from app.models.faults import FileFault
from app.models.lock import Lock
from app.models.storage import SUFFIX
from app.models.town import ONLY_ROW, CampaignRecord, RulesetRecord
from app.views.base import State, ruleset
from app.views.defaults import default_ruleset
from app.views.session import places
from rules.fields import Name, validate
from rules.rollers import RandomDice

__all__ = [
    "SUFFIX",
    "FileFault",
    "back_up",
    "copy_campaign",
    "create_campaign",
    "diagnose",
    "faults",
    "free_path",
    "is_at",
    "open_campaign",
    "rescue",
    "save_a_copy",
]


class NewCampaign(Struct, frozen=True):
    name: Name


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
    return Campaign(path)


def open_campaign(path: Path, *, only_reading: bool = False, check_later: bool = False) -> Campaign:
    """Takes no lock until the first write, so a read-only or already open campaign can be read.

    `only_reading` leaves a file of an earlier format as it is, and upgrades a draft of it instead.
    `check_later` leaves whatever grows with the campaign to `Campaign.safeguard`.
    """
    path = path.absolute()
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
    campaign.claim()
    campaign.check_whole(again=True)
    return backups.take(campaign.connection, campaign.path, reason)


def rescue(campaign: Campaign) -> Path:
    """Puts what is open among the backups, when its own file can no longer be trusted to hold it."""
    storage.check_whole(campaign.content, campaign.path)
    return backups.take(campaign.content, campaign.path, "Rescued while open")


def save_a_copy(campaign: Campaign, target: Path) -> None:
    """Saves what is open, even if its own file is gone. A campaign that the copy replaces is backed up first."""
    storage.check_whole(campaign.content, campaign.path)
    if backups.is_backup(target):
        raise faults.IsABackup(target)
    if is_at(campaign, target):
        try:
            campaign.check_in_place()
        except FileFault:
            return _overwrite(campaign, target)  # under the lock that it holds already
        raise FileFault(target, "it is the open campaign itself")
    lock = Lock(target)
    try:
        return _overwrite(campaign, target)
    finally:
        lock.release()


def _overwrite(campaign: Campaign, target: Path) -> None:
    with faults.blaming(target):
        if target.exists() and not storage.is_writable(target):
            raise faults.ReadOnly(target)
    if backups.is_sound(target):
        with storage.reading(target) as earlier:
            backups.take(earlier, target, "Before being replaced")
    storage.write_copy(campaign.content, target, overwrite=True)


def copy_campaign(source: Path, name: str) -> Path:
    """Copies a backup, or any campaign that cannot be played where it is, to a new file in the campaigns folder."""
    target = free_path(name)
    with storage.reading(source) as file:
        storage.check_whole(file, source)
        storage.write_copy(file, target)
    return target
