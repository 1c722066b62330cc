"""Running other programs, and installing the ones that are missing."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

Command = Sequence[str | Path]


def fail_unless(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(complaint)


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> None:
    code = subprocess.call(command, env={**os.environ, **(env or {})}, cwd=cwd, stdin=subprocess.DEVNULL)
    # Only the program is named: the arguments of a signing tool hold a password.
    fail_unless(code == 0, f"{Path(command[0]).name} failed with exit code {code}.")


def output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8", stdin=subprocess.DEVNULL).strip()


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def step(title: str) -> Iterator[None]:
    print(f"== {title}", flush=True)
    start = time.monotonic()
    yield
    print(f"   {title}: {time.monotonic() - start:.0f} s", flush=True)


def as_root() -> list[str]:
    return [] if sys.platform == "win32" or os.geteuid() == 0 else ["sudo", "--preserve-env"]


def need(*packages: str) -> None:
    """Installs whichever of these Debian packages the machine lacks."""
    fail_unless(shutil.which("apt-get"), f"This step runs on Debian or Ubuntu, with: {' '.join(packages)}")
    listing = output("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n")
    rows = [line.replace(",", " ").split() for line in listing.splitlines()]
    present = {name for status, *names in rows if status == "installed" for name in names}
    if missing := [package for package in packages if package not in present]:
        with step(f"Installing {', '.join(missing)}"):
            apt = [*as_root(), "apt-get", "-qq", "-y", "-o", "DPkg::Lock::Timeout=300"]
            run(*apt, "update")
            run(*apt, "install", "--no-install-recommends", *missing, env={"DEBIAN_FRONTEND": "noninteractive"})


@contextmanager
def running(
    *command: str | Path, env: Mapping[str, str] | None = None, quiet: bool = False
) -> Iterator[subprocess.Popen[str]]:
    """A program in the background for the length of a block, with its output to read."""
    environment = {**os.environ, **(env or {})}
    errors = subprocess.DEVNULL if quiet else None
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen() -> Iterator[dict[str, str]]:
    """Starts an X server with no monitor, and gives the environment that sends windows to it."""
    need("xvfb")
    options = ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with running("Xvfb", *options, quiet=True) as server:  # It complains of each display number that is taken.
        number = server.stdout.readline().strip() if server.stdout else ""
        fail_unless(number, "Xvfb did not start.")
        yield {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
