"""Turns the source into a folder that runs without Python, and makes it prove that it works."""

import shutil
import sys

import icons
from product import NOTICES, ROOT, SYSTEM, WINDOWS_COMMAND, bundle, work
from tools import emptied, run, step

ENVIRONMENT = {
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    # Modules stored as they are load faster, and the installer then packs them tighter.
    "PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0",
}


def run_python(system: str, *arguments: str) -> None:
    """Runs Python on that system from the top of the project: this very Python, or the one under Wine."""
    if system == SYSTEM:
        run(sys.executable, *arguments, cwd=ROOT, env=ENVIRONMENT)
    else:
        import wine

        wine.run_python(*arguments, env=ENVIRONMENT)


def freeze(system: str, self_test: bool) -> None:
    folder, app = emptied(work(system)), bundle(system)
    (folder / "basetown.ico").write_bytes(icons.ico())
    (folder / "basetown.icns").write_bytes(icons.icns())
    with step("Freezing"):
        analysis, frozen = (path.relative_to(ROOT).as_posix() for path in (folder / "analysis", app.parent))
        options = ["--log-level=WARN", f"--workpath={analysis}", f"--distpath={frozen}"]
        run_python(system, "-m", "PyInstaller", *options, "packaging/basetown.spec")
    if system == "linux":
        # Python's own files only: Qt's come stripped, and stripping a patched library again can break it.
        run("strip", "--strip-unneeded", *app.glob("_internal/libpython*"), *app.glob("_internal/*/lib-dynload/*.so"))
    if system == "windows":
        (app / f"{WINDOWS_COMMAND}.exe").rename(app / WINDOWS_COMMAND)
    if system != "macos":  # An addition would break the Mac bundle's signature, so its copy goes in the disk image.
        shutil.copy(folder / NOTICES, app)
    with step("Trying the frozen app"):
        run_python(system, "packaging/checks.py", *(["--self-test"] if self_test else []))
