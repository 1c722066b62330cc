"""Where Basetown keeps things. BASETOWN_HOME puts them all under one folder, for tests and portable use."""

import os
from functools import cache
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Settings, backups, locks and the log."""
    return _made(data_path())


def data_path() -> Path:
    """The same, whether or not it is there."""
    return _data_path(os.environ.get("BASETOWN_HOME"))


@cache
def _data_path(home: str | None) -> Path:
    return Path(home, "data") if home else platformdirs.user_data_path("Basetown", appauthor=False)


def campaigns_folder() -> Path:
    home = os.environ.get("BASETOWN_HOME")
    return _made(Path(home, "campaigns") if home else platformdirs.user_documents_path() / "Basetown")


def _made(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder
