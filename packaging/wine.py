"""A Windows on Linux: Wine, a Windows Python and the pinned wheels, fetched once into the user's cache folder."""

import hashlib
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from platformdirs import user_cache_path
from product import HERE, PROJECT, ROOT
from tools import emptied, fail_unless, need, run, step, virtual_screen

CACHE = user_cache_path("basetown-packaging")
# Debian 12's Wine 8 cannot start Qt 6.8, and its qemu 7 cannot run Wine 10.
DEBIAN = "trixie"
WINE_PACKAGES = "wine,wine64,dash,coreutils,libc-bin,base-files,fonts-dejavu-core"
PYTHON = "3.12"
# pip weighs environment markers for the system that it runs on, so what is needed only on Windows is named here.
WINDOWS_ONLY = ["pefile==2024.8.26", "pywin32-ctypes==0.2.3", "colorama==0.4.6"]
LINTERS = ("ruff", "mypy", "import-linter")
# Wine has stand-ins for these and Windows has none: a bundle that lacks one has to fail here too.
VISUAL_C_RUNTIME = "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1"
FOR_TESTS = {
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    # Wine passes on a variable of Qt's only under this prefix.
    "WINEQT_QPA_PLATFORM": "offscreen",
    "WINEQT_QPA_FONTDIR": r"Z:\usr\share\fonts\truetype\dejavu",
}


def cached(name: str, recipe: str, make: Callable[[Path], None]) -> Path:
    """A folder in the cache, made again if its recipe has changed or its making was cut short."""
    folder, stamp = CACHE / name, CACHE / f"{name}.made"
    digest = hashlib.sha256(recipe.encode()).hexdigest()
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        with step(f"Preparing {folder}"):
            make(emptied(folder))
        stamp.write_text(digest)
    return folder


def unpack_debian(folder: Path, *options: str) -> None:
    need("mmdebstrap", "debian-archive-keyring")
    archive = folder.with_suffix(".tar")  # By way of an archive, the files come to belong to whoever runs this.
    run("mmdebstrap", "--quiet", "--variant=extract", *options, DEBIAN, archive)
    run("tar", "--extract", "--no-same-owner", "--exclude=./dev/*", "--file", archive, "--directory", folder)
    archive.unlink()


def make_wine(root: Path) -> None:
    unpack_debian(root, "--architectures=amd64", f"--include={WINE_PACKAGES}")
    # The package's install script, which unpacking skips, gives Wine this library and marks it as built in.
    zlib = bytearray((root / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    zlib[64:96] = b"Wine builtin DLL".ljust(32, b"\0")
    (root / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll").write_bytes(zlib)


def make_python(folder: Path, requirements: list[str]) -> None:
    fail_unless(shutil.which("micromamba"), "The Windows Python comes from conda-forge: install micromamba first.")
    folder.rmdir()
    conda = ["--override-channels", "--channel=conda-forge", "--platform=win-64", f"python={PYTHON}"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", folder, *conda, env={"CONDA_OVERRIDE_WIN": "10"})
    for stray in ("lib", "bin"):  # Laid out for Linux; Wine would confuse the first with Lib.
        shutil.rmtree(folder / stray)
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:", "--no-compile"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--constraint", str(ROOT / "constraints.txt")]
    run(*pip, *wheels, "--target", folder / "Lib" / "site-packages", *requirements)


def windows_python() -> Path:
    tools = [pin for pin in PROJECT["optional-dependencies"]["dev"] if not pin.startswith(LINTERS)]
    requirements = [*PROJECT["dependencies"], *tools, *WINDOWS_ONLY]
    recipe = " ".join([PYTHON, *requirements, (ROOT / "constraints.txt").read_text()])
    return cached("python", recipe, lambda folder: make_python(folder, requirements))


def emulator() -> Path | None:
    if platform.machine() == "x86_64":
        return None
    return cached("qemu", DEBIAN, lambda folder: unpack_debian(folder, "--include=qemu-user"))


def enter(root: Path, prefix: Path, *command: str, env: Mapping[str, str]) -> None:
    namespaces = ["--user", "--map-root-user", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    folders = [root, emulator() or "", prefix, windows_python(), CACHE / "analysis", ROOT]
    environment = {
        "PATH": "/usr/lib/wine:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME": "/tmp",
        "USER": "gm",
        "LANG": "C.UTF-8",
        "BASETOWN_ANALYSIS_CACHE": r"Z:\analysis",
        "WINEPREFIX": "/prefix",
        "WINEDEBUG": "-all",
        "WINEPATH": r"Z:\python;Z:\python\Library\bin",
        "WINEDLLOVERRIDES": f"mscoree,mshtml,winemenubuilder.exe=;{VISUAL_C_RUNTIME}=n",
    }
    with (
        virtual_screen() as screen,
        # Through a pipe: Python cannot start under Wine when its output is a file or a terminal of the host's.
        subprocess.Popen(
            ["unshare", *namespaces, "sh", HERE / "windows" / "enter-wine.sh", *folders, *command],
            env={**environment, **env, "DISPLAY": screen["DISPLAY"]},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        for line in process.stdout or ():
            print(line, end="", flush=True)
    fail_unless(process.returncode == 0, f"Under Wine, {' '.join(command)} failed with exit code {process.returncode}.")


def run_python(*arguments: str, env: Mapping[str, str]) -> None:
    """Runs the Windows Python from the top of the project, on a Windows as new."""
    root = cached("wine", DEBIAN + WINE_PACKAGES, make_wine)
    prefix = cached("prefix", DEBIAN + WINE_PACKAGES, lambda folder: enter(root, folder, "wineboot", "--init", env={}))
    enter(root, prefix, r"Z:\python\python.exe", *arguments, env=env)


if __name__ == "__main__":  # ./dev test --windows
    run_python("-m", "pytest", *sys.argv[1:], env=FOR_TESTS)
