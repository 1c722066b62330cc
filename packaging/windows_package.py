"""Setup.exe, made with NSIS on Windows or on Linux."""

import os
import shutil
import sys
from pathlib import Path, PureWindowsPath

import icons
import product
from freeze import run_python
from identity import numeric_version
from product import DIST, HERE, NAME, SYSTEM, VERSION, bundle, program, work
from tools import emptied, fail_unless, need, run
from windows_signing import can_sign, sign

SETUP = DIST / f"{NAME}-{VERSION}-Setup.exe"
FILE_TYPE = f"{NAME}.Campaign"
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"

# An earlier release to upgrade from, with a file that this release no longer has.
OLDER_SETUP = work("windows") / "older" / "Older-Setup.exe"
OLDER_VERSION = "0.0.1"
RETIRED_FILE = "_internal/retired/library.dll"


def installers() -> list[Path]:
    return [SETUP]


def prepare() -> None:
    makensis()


def wrap() -> None:
    if can_sign():
        sign(bundle("windows") / program("windows"))
    make_setup(bundle("windows"), VERSION, emptied(work("windows") / "setup"), SETUP)
    if can_sign():
        sign(SETUP)


def verify() -> None:
    folder = emptied(OLDER_SETUP.parent)
    for name in (program("windows"), RETIRED_FILE):
        (folder / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "app" / name).write_text(OLDER_VERSION)
    make_setup(folder / "app", OLDER_VERSION, folder, OLDER_SETUP)
    run_python("windows", "packaging/windows_check.py")


def makensis() -> str:
    if SYSTEM == "linux":
        need("nsis")
    found = shutil.which("makensis") or shutil.which("makensis", path=os.path.expandvars(r"%ProgramFiles(x86)%\NSIS"))
    fail_unless(found, "Install NSIS 3.08 or later first: winget install NSIS.NSIS")
    return str(found)


def removals(app: Path) -> str:
    """The uninstaller's list: everything in the app, with each folder after what it holds."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(app))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def make_setup(app: Path, version: str, folder: Path, target: Path) -> None:
    generated = {"ICON": ("icon.ico", icons.ico()), "PANEL": ("panel.bmp", icons.setup_panel())}
    generated["REMOVALS"] = ("removals.nsh", removals(app).encode())
    facts = ("NAME", "PUBLISHER", "COPYRIGHT", "SUMMARY", "EXTENSION", "DOCUMENT")
    definitions = {fact: getattr(product, fact) for fact in facts} | {
        "VERSION": version,
        "NUMERIC_VERSION": ".".join(map(str, (*numeric_version(version), 0))),
        "PROGRAM": program("windows"),
        "FILE_TYPE": FILE_TYPE,
        "UNINSTALL_KEY": UNINSTALL_KEY,
        "FILES": app / "*",
        "KILOBYTES": sum(file.stat().st_size for file in app.rglob("*")) // 1024,
        "OUTPUT": target,
    }
    for definition, (name, content) in generated.items():
        (folder / name).write_bytes(content)
        definitions[definition] = folder / name
    if can_sign():
        definitions["SIGN"] = f'"{sys.executable}" "{HERE / "windows_signing.py"}"'
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    if SYSTEM == "linux":  # This Wine runs only 64-bit programs, and NSIS for Windows makes only 32-bit ones.
        options.append("-XTarget amd64-unicode")
    run(makensis(), "-V2", "-WX", *options, HERE / "windows" / "installer.nsi")
