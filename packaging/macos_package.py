"""The .app in a .dmg, for the processor of the Mac that builds it."""

import os
import platform
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import checks
import upgrade
from checks import AWKWARD_NAME, eventually, expect, files_under
from identity import mac_signer
from product import DIST, NAME, NOTICES, VERSION, bundle, program, screenshots, work
from tools import emptied, fail_unless, run

PROCESSOR = "Apple-Silicon" if platform.machine() == "arm64" else "Intel"
DMG = DIST / f"{NAME}-{VERSION}-{PROCESSOR}.dmg"
BUSY_PAUSE = 5  # Seconds.
NOTARY = {"--apple-id": "APPLE_ID", "--team-id": "APPLE_TEAM_ID", "--password": "APPLE_APP_PASSWORD"}


def installers() -> list[Path]:
    return [DMG]


def prepare() -> None:
    fail_unless(subprocess.call(["xcode-select", "--print-path"]) == 0, "Run this first: xcode-select --install")


def wrap() -> None:
    app, folder = bundle("macos"), emptied(work("macos") / "image")
    check_signature(app)
    run("ditto", app, folder / app.name)  # Keeps the links and attributes that the signature covers.
    shutil.copy(work("macos") / NOTICES, folder)
    (folder / "Applications").symlink_to("/Applications")
    hdiutil("create", "-volname", NAME, "-srcfolder", folder, "-fs", "HFS+", "-format", "ULMO", "-ov", DMG)
    if signer := mac_signer():
        run("codesign", "--sign", signer, "--timestamp", DMG)
        if all(map(os.environ.get, NOTARY.values())):
            account = [word for option, variable in NOTARY.items() for word in (option, os.environ[variable])]
            run("xcrun", "notarytool", "submit", DMG, *account, "--wait")
            run("xcrun", "stapler", "staple", DMG)  # Fails unless Apple accepted it.


def verify(earlier: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        app = install(DMG, folder)
        command, as_installed = [app / program("macos")], files_under(app)
        checks.self_test(command, emptied(screenshots("macos") / "installed"))

        (folder / AWKWARD_NAME).parent.mkdir()
        checks.new_campaign(command, folder / AWKWARD_NAME)
        double_click(app, folder / AWKWARD_NAME)
        check_signature(app)
        expect(files_under(app) == as_installed, "it keeps nothing inside itself")

        if earlier:
            campaign = folder / upgrade.EARLIER_CAMPAIGN
            install(upgrade.earlier_installer(earlier, f"{NAME}-*-{PROCESSOR}.dmg"), folder)
            before = upgrade.play_earlier(command, campaign)
            double_click(install(DMG, folder), campaign)
            upgrade.check_whole(command, campaign, before)


def double_click(app: Path, campaign: Path) -> None:
    run("open", "-a", app, campaign)  # As the Finder does it: with an event, not an argument.
    process = eventually(lambda: holder_of(campaign), f"a double-click opens {campaign.name}")
    os.kill(process, signal.SIGTERM)
    eventually(lambda: not holder_of(campaign), "it closes")


def install(image: Path, folder: Path) -> Path:
    """Drags the app out of the disk image, and chooses Replace."""
    volume, app = folder / "volume", folder / bundle("macos").name
    if app.exists():
        shutil.rmtree(app)
    hdiutil("attach", image, "-readonly", "-nobrowse", "-mountpoint", volume)
    try:
        expect((volume / "Applications").readlink() == Path("/Applications"), "the image links to Applications")
        run("ditto", volume / app.name, app)
    finally:
        hdiutil("detach", volume)
    return app


def check_signature(app: Path) -> None:
    """With no certificate the signature is ad hoc, and Apple Silicon still refuses an app whose signature is broken."""
    run("codesign", "--verify", "--deep", "--strict", app)


def holder_of(file: Path) -> int | None:
    found = subprocess.run(["lsof", "-t", "-a", "-c", NAME, "--", file], capture_output=True).stdout.split()
    return int(found[0]) if found else None


def hdiutil(*arguments: str | Path) -> None:
    """Tries again, since it fails with "Resource busy" while macOS is scanning a new volume."""
    for _ in range(4):
        if subprocess.call(["hdiutil", *arguments]) == 0:
            return
        time.sleep(BUSY_PAUSE)
    run("hdiutil", *arguments)
