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
from checks import AWKWARD_NAME, eventually, expect, files_under
from identity import mac_signer
from product import DIST, NAME, NOTICES, VERSION, bundle, program, screenshots, work
from tools import emptied, fail_unless, run

PROCESSOR = "Apple-Silicon" if platform.machine() == "arm64" else "Intel"
DMG = DIST / f"{NAME}-{VERSION}-{PROCESSOR}.dmg"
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
    hdiutil("create", "-volname", NAME, "-srcfolder", folder, "-fs", "HFS+", "-format", "UDZO", "-ov", DMG)
    if signer := mac_signer():
        run("codesign", "--sign", signer, "--timestamp", DMG)
        if all(map(os.environ.get, NOTARY.values())):
            account = [word for option, variable in NOTARY.items() for word in (option, os.environ[variable])]
            run("xcrun", "notarytool", "submit", DMG, *account, "--wait")
            run("xcrun", "stapler", "staple", DMG)  # Fails unless Apple accepted it.


def verify() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        app = install(folder)
        checks.self_test([app / program("macos")], emptied(screenshots("macos") / "installed"))

        campaign = folder / AWKWARD_NAME
        campaign.parent.mkdir()
        checks.new_campaign([app / program("macos")], campaign)
        run("open", "-a", app, campaign)  # As the Finder does it: with an event, not an argument.
        process = eventually(lambda: holder_of(campaign), f"a double-click opens {AWKWARD_NAME}")
        os.kill(process, signal.SIGTERM)
        eventually(lambda: not holder_of(campaign), "it closes")
        check_signature(app)
        expect(files_under(app) == files_under(install(emptied(folder / "again"))), "it keeps nothing inside itself")


def install(folder: Path) -> Path:
    """Drags the app out of the disk image."""
    volume, app = folder / "volume", folder / bundle("macos").name
    hdiutil("attach", DMG, "-readonly", "-nobrowse", "-mountpoint", volume)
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
        time.sleep(5)
    run("hdiutil", *arguments)
