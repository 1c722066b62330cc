"""What every installer says about Basetown, and where the build puts things."""

import runpy
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = runpy.run_path(str(ROOT / "app" / "__init__.py"))["__version__"]
NAME = "Basetown"
PUBLISHER = "The Basetown developers"
SUMMARY = "Everything between dungeon trips"
COPYRIGHT = next(
    line for line in (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines() if line.startswith("Copyright")
)

EXTENSION = "basetown"
DOCUMENT = "Basetown campaign"
MIME_TYPE = "application/x-basetown"
NOTICES = "Licences.txt"
# A windowed .exe cannot print to a terminal, so it has a twin that can. Windows tries .com first for `basetown`.
WINDOWS_COMMAND = f"{NAME}.com"

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def work(system: str) -> Path:
    """The folder for one system's half-made things."""
    return ROOT / "build" / system


def bundle(system: str) -> Path:
    """The frozen app, before it is wrapped."""
    return work(system) / "frozen" / {"linux": "basetown", "windows": NAME, "macos": f"{NAME}.app"}[system]


def program(system: str) -> str:
    """The executable, from the top of the bundle."""
    return {"linux": "basetown", "windows": f"{NAME}.exe", "macos": f"Contents/MacOS/{NAME}"}[system]


def screenshots(system: str) -> Path:
    return work(system) / "screenshots"
