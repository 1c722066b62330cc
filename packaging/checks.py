"""What is asked of Basetown on every system. Run as a script, it tries the frozen app before that is wrapped."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from contents import own_modules
from libraries import imported_by
from product import EXTENSION, SYSTEM, bundle, program, screenshots, work
from tools import Command, emptied, fail_unless, output, run, virtual_screen

T = TypeVar("T")

AWKWARD_NAME = Path("Château d’Été", f"my town & co.{EXTENSION}")
PATIENCE = 3600  # Seconds. Under emulation on a busy machine, the self-test takes a quarter of an hour.


def importable() -> set[str]:
    """The app's own modules, and each library module that they name, at the top or inside a function."""
    modules = own_modules()
    named = imported_by(Path(source) for _, source, _ in modules)
    elsewhere = {name for name in named & sys.stdlib_module_names if find_spec(name) is None}  # Windows has no fcntl.
    return {name for name, _, _ in modules} | (named - elsewhere)


def check_imports(command: Command, names: set[str], folder: Path) -> None:
    listing = folder / "modules.txt"
    listing.write_text("\n".join(sorted(names)), encoding="utf-8")
    code = subprocess.call([*command, "--check-imports", listing], timeout=PATIENCE, stdin=subprocess.DEVNULL)
    report = listing.with_suffix(".faults")
    fail_unless(report.exists(), f"The frozen app did not start: exit code {code}.")
    fail_unless(code == 0, f"The frozen app cannot import these:\n{report.read_text(encoding='utf-8')}")
    passed(f"it imports all {len(names)} modules")


def check_old_encoding(command: Command, folder: Path) -> None:
    """chardet loads its models and some compiled parts only when it is used, so importing it proves little."""
    name, sheet, campaign = "Éléonore de Château", folder / "party.csv", folder / f"town.{EXTENSION}"
    sheet.write_text(f"Name,Player,Class,Level,Charisma\n{name},Zoë,Fighter,1,12\n", encoding="cp1252")
    run(*command, "new", campaign)
    output(*command, "import", campaign, sheet)
    expect(name in output(*command, "export", campaign, "party"), "it reads a sheet that is not Unicode")


def self_test(command: Command, folder: Path, named: str | None = None) -> None:
    """`named` is the folder as the app has to be told it, when the app sees another file system."""
    code = subprocess.call([*command, "--self-test", named or folder], timeout=PATIENCE, stdin=subprocess.DEVNULL)
    report = folder / "report.txt"
    text = report.read_text(encoding="utf-8") if report.exists() else "It wrote no report."
    fail_unless(code == 0, f"The self-test failed with exit code {code}.\n{text}")
    # A windowed .exe has no console, so an exit code alone says too little.
    pictures = list(folder.glob("*.png"))
    fail_unless(report.exists() and pictures, f"The self-test left no report or no screenshots in {folder}.")
    passed(f"the self-test, with {len(pictures)} screenshots")


def passed(what: str) -> None:
    print(f"   ok: {what}", flush=True)


def expect(condition: object, what: str) -> None:
    fail_unless(condition, f"Not so: {what}.")
    passed(what)


def eventually(look: Callable[[], T | None], what: str, seconds: float = 300) -> T:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        fail_unless(time.monotonic() < deadline, f"Not so after {seconds:.0f} s: {what}.")
        time.sleep(0.25)
    passed(what)
    return found


def new_campaign(command: Command, file: str | Path) -> None:
    run(*command, "new", file, "--sample")


def files_under(folder: Path) -> dict[Path, bytes]:
    """By their place in the folder, so that two folders can be compared."""
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def screenshot(file: Path, window: int = 0) -> None:
    """Of one window, or else of the whole screen."""
    from PySide6.QtGui import QGuiApplication

    time.sleep(3)  # A window exists before it is painted.
    if QGuiApplication.instance() is None:
        QGuiApplication([])  # PySide keeps it alive.
    fail_unless(QGuiApplication.primaryScreen().grabWindow(window).save(str(file)), f"Could not save {file}.")


def hide_the_build_machine() -> None:
    """Keeps the app from finding, on the build machine's search path, a library that the bundle lacks."""
    if sys.platform == "win32":
        os.environ["PATH"] = str(Path(os.environ["SYSTEMROOT"], "System32"))
    os.environ.pop("LD_LIBRARY_PATH", None)


if __name__ == "__main__":
    with ExitStack() as stack:
        if SYSTEM == "linux":
            os.environ.update(stack.enter_context(virtual_screen()))
        hide_the_build_machine()
        os.environ["BASETOWN_HOME"] = str(emptied(work(SYSTEM) / "home"))
        app = [bundle(SYSTEM) / program(SYSTEM)]
        check_imports(app, importable(), emptied(work(SYSTEM) / "imports"))
        check_old_encoding(app, emptied(work(SYSTEM) / "sheet"))
        if "--self-test" in sys.argv:
            self_test(app, emptied(screenshots(SYSTEM) / "frozen"))
