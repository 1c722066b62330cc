"""What the app remembers about this computer rather than about a campaign."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from PySide6.QtCore import QSettings

from app.folders import data_path

T = TypeVar("T")
MOST_RECENT = 8
USUAL_FILE = "preferences"
HANDED_ROUND = "players/handed_round"  # The main window was last seen in the players' view.


@cache
def _settings(folder: Path, file: str) -> QSettings:
    return QSettings(str(folder / f"{file}.ini"), QSettings.Format.IniFormat)


def recall(key: str, kind: type[T], default: T, file: str = USUAL_FILE) -> T:
    """A damaged preference is not worth stopping for, so it reads as the default."""
    try:
        return msgspec.json.decode(str(_settings(data_path(), file).value(key, "")), type=kind)
    except msgspec.DecodeError:
        return default


def remember(key: str, value: object, file: str = USUAL_FILE) -> None:
    settings, text = _settings(data_path(), file), msgspec.json.encode(value).decode()
    if settings.value(key) != text:  # Qt would write the file again regardless.
        settings.setValue(key, text)


def recent_campaigns() -> list[Path]:
    return [Path(path) for path in recall("recent", list[str], [])]


def remember_recent(path: Path) -> None:
    others = [known for known in recent_campaigns() if known != path]
    remember("recent", [str(known) for known in (path, *others)][:MOST_RECENT])
