"""Data shipped with the app: the default ruleset, names, icons and templates."""

from pathlib import Path

FOLDER = Path(__file__).parent


def read_text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def manual_folder() -> Path:
    """A wheel or an installer carries docs/ as manual/; a checkout has it at the top."""
    return FOLDER.parent / "docs" if (FOLDER.parent / "pyproject.toml").exists() else FOLDER / "manual"
