"""Setup.exe, made with NSIS on Windows or on Linux."""

import os
import shutil
import sys
from pathlib import Path, PureWindowsPath

import icons
import product
import windows_signing
from freeze import run_python
from identity import numeric_version
from product import DIST, HERE, NAME, SYSTEM, VERSION, WINDOWS_COMMAND, bundle, program, work
from tools import emptied, fail_unless, need, run
from upgrade import earlier_installer
from windows_signing import sign

SETUP = DIST / f"{NAME}-{VERSION}-Setup.exe"
NSIS_FOLDER = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")  # Its installer puts it on no PATH.
FILE_TYPE = f"{NAME}.Campaign"
UNINSTALL_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"

# What to upgrade from: an earlier release, or else a made-up one with a file that this release no longer has.
OLDER_SETUP = work("windows") / "older" / "Older-Setup.exe"
OLDER_VERSION = "0.0.1"
RETIRED_FILE = "_internal/retired/library.dll"


def installers() -> list[Path]:
    return [SETUP]


def prepare() -> None:
    makensis()
    windows_signing.command()  # A faulty one is refused before the long part.


def wrap() -> None:
    for name in (program("windows"), WINDOWS_COMMAND):
        sign(bundle("windows") / name)
    make_setup(bundle("windows"), VERSION, emptied(work("windows") / "setup"), SETUP)
    sign(SETUP)


def verify(earlier: Path | None) -> None:
    folder = emptied(OLDER_SETUP.parent)
    if earlier:
        shutil.copy(earlier_installer(earlier, f"{NAME}-*-Setup.exe"), OLDER_SETUP)
    else:
        make_up_an_older_setup(folder)
    run_python("windows", "packaging/windows_check.py", *(["--released"] if earlier else []))


def make_up_an_older_setup(folder: Path) -> None:
    for name in (program("windows"), RETIRED_FILE):
        (folder / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "app" / name).write_text(OLDER_VERSION)
    make_setup(folder / "app", OLDER_VERSION, folder, OLDER_SETUP)


def makensis() -> str:
    if SYSTEM == "linux":
        need("nsis")
    found = shutil.which("makensis") or shutil.which("makensis", path=NSIS_FOLDER)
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
        "COMMAND": WINDOWS_COMMAND,
        "FILE_TYPE": FILE_TYPE,
        "UNINSTALL_KEY": UNINSTALL_KEY,
        "FILES": app / "*",
        "KILOBYTES": sum(file.stat().st_size for file in app.rglob("*")) // 1024,
        "OUTPUT": target,
    }
    for definition, (name, content) in generated.items():
        (folder / name).write_bytes(content)
        definitions[definition] = folder / name
    if windows_signing.command():
        definitions["SIGN"] = f'"{sys.executable}" "{HERE / "windows_signing.py"}"'
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    if SYSTEM == "linux":  # This Wine runs only 64-bit programs, and NSIS for Windows makes only 32-bit ones.
        options.append("-XTarget amd64-unicode")
    run(makensis(), "-V2", "-WX", *options, HERE / "windows" / "installer.nsi")
