"""Uses the .deb and the .tar.gz as a person would, in the bare Debian whose folder is the argument. Runs as root."""

import contextlib
import os
import shutil
import signal
import sys
from pathlib import Path

from checks import AWKWARD_NAME, eventually, expect, files_under, new_campaign, screenshot, self_test
from linux_package import DEB, TARBALL
from product import MIME_TYPE, NAME, screenshots
from tools import output, run, running

HOME = Path("/home/gm")
CAMPAIGN = HOME / AWKWARD_NAME
# What any desktop has, to tell a file's type and open it.
DESKTOP = ["shared-mime-info", "desktop-file-utils", "libglib2.0-bin"]


class Debian:
    def __init__(self, root: Path) -> None:
        self.root = root
        environment = ["env", "--ignore-environment", "LANG=C.UTF-8", "PATH=/usr/sbin:/usr/bin:/sbin:/bin"]
        self.as_root = ["chroot", str(root), *environment, "DEBIAN_FRONTEND=noninteractive"]
        self.as_user = ["chroot", "--userspec=gm:gm", str(root), *environment]
        self.as_user += [f"HOME={HOME}", f"DISPLAY={os.environ['DISPLAY']}"]

    def __truediv__(self, path: str | Path) -> Path:
        """A path of that system, as this one sees it."""
        return self.root / Path(path).relative_to("/")

    def apt(self, *arguments: str) -> None:
        output(*self.as_root, "apt-get", "-qq", "-y", "--no-install-recommends", "-o", "Dpkg::Use-Pty=0", *arguments)


def holder_of(file: Path) -> int | None:
    """The process that has this file open."""
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # Processes come and go.
            if any(link.readlink() == file for link in (process / "fd").iterdir()):
                return int(process.name)
    return None


def double_click(debian: Debian, picture: str) -> None:
    kind = output(*debian.as_user, "gio", "info", "--attributes=standard::content-type", CAMPAIGN)
    expect(MIME_TYPE in kind, "the desktop knows a campaign's type")
    with running(*debian.as_user, "gio", "open", CAMPAIGN):
        process = eventually(lambda: holder_of(debian / CAMPAIGN), f"a double-click opens {AWKWARD_NAME}")
        try:
            wanted = f'"{NAME}")'  # The window's class, which ties it to the menu entry.
            eventually(lambda: wanted in output("xwininfo", "-root", "-tree"), "its window appears")
            screenshot(screenshots("linux") / "desktop" / picture)
        finally:
            os.kill(process, signal.SIGTERM)
        eventually(lambda: not holder_of(debian / CAMPAIGN), "it closes")


def check_deb(debian: Debian) -> None:
    debian.apt("install", f"/tmp/{DEB.name}")
    expect(not list((debian / "/usr/bin").glob("python*")), "the .deb installs, on a system with no Python")
    libraries = [Path("/", file.relative_to(debian.root)) for file in (debian / "/usr/lib/basetown").rglob("*.so*")]
    links = output(*debian.as_user, "LD_LIBRARY_PATH=/usr/lib/basetown/_internal", "ldd", *libraries)
    lacking = sorted({line.strip() for line in links.splitlines() if "not found" in line})
    expect(not lacking, " ".join(["Depends supplies every library of every plugin", *lacking]))
    try:
        self_test([*debian.as_user, "basetown"], debian / HOME / "self-test", named=f"{HOME}/self-test")
    finally:
        for file in (debian / HOME / "self-test").glob("*.*"):
            if file.is_file():
                shutil.copyfile(file, screenshots("linux") / "installed" / file.name)

    debian.apt("install", *DESKTOP)  # Only now, so that they cannot make up for a gap in Depends.
    run(*debian.as_user, "mkdir", CAMPAIGN.parent)
    new_campaign([*debian.as_user, "basetown"], CAMPAIGN)
    double_click(debian, "double-click-deb.png")

    before = files_under(debian / HOME)
    debian.apt("install", "--reinstall", f"/tmp/{DEB.name}")
    debian.apt("purge", "basetown")
    expect(not list((debian / "/usr").rglob("*basetown*")), "removing it leaves nothing in /usr")
    expect(files_under(debian / HOME) == before, "reinstalling and removing it change nothing in the home folder")


def check_tarball(debian: Debian) -> None:
    app = HOME / ".local/lib/basetown"
    run(*debian.as_user, "tar", "--extract", "--file", f"/tmp/{TARBALL.name}", "--directory", "/tmp")
    run(*debian.as_user, f"/tmp/{NAME}/install.sh")
    double_click(debian, "double-click-tarball.png")

    before = files_under(debian / CAMPAIGN.parent)
    run(*debian.as_user, f"/tmp/{NAME}/install.sh")
    run(*debian.as_user, app / "uninstall.sh")
    entry = debian / HOME / ".local/share/applications/basetown.desktop"
    expect(not (debian / app).exists() and not entry.exists(), "uninstall.sh removes the app and its menu entry")
    expect(files_under(debian / CAMPAIGN.parent) == before, "reinstalling and removing it leave the campaign alone")


def main() -> None:
    debian = Debian(Path(sys.argv[1]).resolve())
    run(*debian.as_root, "useradd", "--create-home", "--user-group", "gm")
    for installer in (DEB, TARBALL):
        Path(shutil.copy(installer, debian / "/tmp")).chmod(0o644)
    check_deb(debian)
    check_tarball(debian)


if __name__ == "__main__":
    main()
