"""Uses the .deb and the .tar.xz as a person would. Runs as root.

Its arguments are the folder of a bare Debian and then, to upgrade from, an earlier release's .deb and tarball.
"""

import contextlib
import os
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import upgrade
from checks import AWKWARD_NAME, eventually, expect, files_under, new_campaign, screenshot, self_test
from linux_package import DEB, TARBALL
from product import MIME_TYPE, NAME, VERSION, screenshots
from tools import output, run, running

HOME = Path("/home/gm")
CAMPAIGN = HOME / AWKWARD_NAME
DEB_APP, TARBALL_APP = Path("/usr/lib/basetown"), HOME / ".local/lib/basetown"
# What any desktop has, to tell a file's type and open it, and to unpack an archive.
DESKTOP = ["shared-mime-info", "desktop-file-utils", "libglib2.0-bin", "xz-utils"]


class Debian:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.new_installs: dict[Path, dict[Path, bytes]] = {}  # What each installer left where there was nothing.
        environment = ["env", "--ignore-environment", "LANG=C.UTF-8", "PATH=/usr/sbin:/usr/bin:/sbin:/bin"]
        self.as_root = ["chroot", str(root), *environment, "DEBIAN_FRONTEND=noninteractive"]
        self.as_user = ["chroot", "--userspec=gm:gm", str(root), *environment]
        self.as_user += [f"HOME={HOME}", f"DISPLAY={os.environ['DISPLAY']}"]

    def __truediv__(self, path: str | Path) -> Path:
        """A path of that system, as this one sees it."""
        return self.root / Path(path).relative_to("/")

    def download(self, installer: Path) -> str:
        Path(shutil.copy(installer, self / "/tmp")).chmod(0o644)
        return f"/tmp/{installer.name}"

    def apt(self, *arguments: str) -> None:
        output(*self.as_root, "apt-get", "-qq", "-y", "--no-install-recommends", "-o", "Dpkg::Use-Pty=0", *arguments)


def holder_of(file: Path) -> int | None:
    """The process that has this file open."""
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # Processes come and go.
            if any(link.readlink() == file for link in (process / "fd").iterdir()):
                return int(process.name)
    return None


def double_click(debian: Debian, picture: str, campaign: Path = CAMPAIGN) -> None:
    kind = output(*debian.as_user, "gio", "info", "--attributes=standard::content-type", campaign)
    expect(MIME_TYPE in kind, "the desktop knows a campaign's type")
    with running(*debian.as_user, "gio", "open", campaign):
        process = eventually(lambda: holder_of(debian / campaign), f"a double-click opens {campaign.name}")
        try:
            wanted = f'"{NAME}")'  # The window's class, which ties it to the menu entry.
            eventually(lambda: wanted in output("xwininfo", "-root", "-tree"), "its window appears")
            screenshot(screenshots("linux") / "desktop" / picture)
        finally:
            os.kill(process, signal.SIGTERM)
        eventually(lambda: not holder_of(debian / campaign), "it closes")


def check_deb(debian: Debian) -> None:
    install_deb(debian, DEB)
    debian.new_installs[DEB] = files_under(debian / DEB_APP)
    expect(not list((debian / "/usr/bin").glob("python*")), "the .deb installs, on a system with no Python")
    libraries = [Path("/", file.relative_to(debian.root)) for file in (debian / DEB_APP).rglob("*.so*")]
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
    install_deb(debian, DEB)
    debian.apt("purge", "basetown")
    expect(not list((debian / "/usr").rglob("*basetown*")), "removing it leaves nothing in /usr")
    expect(files_under(debian / HOME) == before, "reinstalling and removing it change nothing in the home folder")


def install_deb(debian: Debian, deb: Path) -> None:
    debian.apt("install", "--reinstall", debian.download(deb))


def install_tarball(debian: Debian, tarball: Path) -> None:
    run(*debian.as_user, "rm", "-rf", f"/tmp/{NAME}")
    run(*debian.as_user, "tar", "--extract", "--file", debian.download(tarball), "--directory", "/tmp")
    run(*debian.as_user, f"/tmp/{NAME}/install.sh")


def check_upgrade(debian: Debian, install: Callable[[Debian, Path], None], earlier: Path, new: Path, app: Path) -> None:
    kind = new.suffix.lstrip(".")
    command, campaign = [*debian.as_user, str(app / "basetown")], HOME / upgrade.EARLIER_CAMPAIGN.with_stem(kind)
    install(debian, earlier)
    before = upgrade.play_earlier(command, campaign)
    install(debian, new)
    expect(files_under(debian / app) == debian.new_installs[new], f"{new.name} leaves no file of {earlier.name}")
    double_click(debian, f"upgraded-{kind}.png", campaign)
    upgrade.check_whole(command, campaign, before)


def check_tarball(debian: Debian) -> None:
    install_tarball(debian, TARBALL)
    debian.new_installs[TARBALL] = files_under(debian / TARBALL_APP)
    expect(VERSION in output(*debian.as_user, HOME / ".local/bin/basetown", "--version"), "install.sh adds the command")
    double_click(debian, "double-click-tarball.png")

    before = files_under(debian / CAMPAIGN.parent)
    run(*debian.as_user, f"/tmp/{NAME}/install.sh")
    run(*debian.as_user, TARBALL_APP / "uninstall.sh")
    placed = [TARBALL_APP, HOME / ".local/share/applications/basetown.desktop", HOME / ".local/bin/basetown"]
    expect(not any(os.path.lexists(debian / path) for path in placed), "uninstall.sh removes all it placed")
    expect(files_under(debian / CAMPAIGN.parent) == before, "reinstalling and removing it leave the campaign alone")


def main() -> None:
    debian = Debian(Path(sys.argv[1]).resolve())
    run(*debian.as_root, "useradd", "--create-home", "--user-group", "gm")
    check_deb(debian)
    check_tarball(debian)
    if sys.argv[2:]:
        deb, tarball = map(Path, sys.argv[2:])
        check_upgrade(debian, install_deb, deb, DEB, DEB_APP)
        debian.apt("purge", "basetown")
        check_upgrade(debian, install_tarball, tarball, TARBALL, TARBALL_APP)


if __name__ == "__main__":
    main()
