"""Builds Basetown's installers into dist/. Run it as ./dev package."""

import argparse
import hashlib
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from freeze import freeze
from product import DIST, SYSTEM, screenshots
from tools import fail_unless, step

LARGEST_INSTALLER = 40_000_000


class Packager(Protocol):
    """What linux_package, windows_package and macos_package each offer."""

    def installers(self) -> list[Path]: ...
    def prepare(self) -> None: ...
    def wrap(self) -> None: ...
    def verify(self, earlier: Path | None) -> None: ...


def check_size(installer: Path) -> None:
    size = installer.stat().st_size
    print(f"   {installer}: {size / 1e6:.1f} MB")
    fail_unless(size <= LARGEST_INSTALLER, f"{installer.name} is over {LARGEST_INSTALLER / 1e6:.0f} MB.")


def write_checksum(installer: Path) -> None:
    """One file for each installer, since a release gathers them from several machines."""
    line = f"{hashlib.sha256(installer.read_bytes()).hexdigest()}  {installer.name}\n"
    installer.with_name(f"{installer.name}.sha256").write_text(line, encoding="utf-8", newline="\n")


def build(system: str, packager: Packager, self_test: bool) -> None:
    DIST.mkdir(exist_ok=True)
    for installer in packager.installers():  # A build that fails must not leave the last one looking like its result.
        for stale in DIST.glob(f"{installer.name}*"):
            stale.unlink()
    packager.prepare()
    freeze(system, self_test)
    with step("Wrapping"):
        packager.wrap()
    for installer in packager.installers():
        check_size(installer)
        write_checksum(installer)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description="Builds this system's installer into dist/.")
    parser.add_argument("--windows", action="store_true", help="on Linux, build the Windows installer under Wine")
    parser.add_argument("--verify", action="store_true", help="then install, self-test, upgrade and uninstall it")
    parser.add_argument(
        "--upgrade-from",
        type=Path,
        metavar="FOLDER",
        help="with --verify, upgrade the installers in FOLDER",
    )
    parser.add_argument("--start-time", action="store_true", help="on Linux, time its start against the source's")
    parser.add_argument("--no-build", action="store_true", help="check the installer that is already in dist/")
    options = parser.parse_args()
    system = "windows" if options.windows else SYSTEM
    if options.windows and SYSTEM == "macos":
        parser.error("the Windows installer is built on Windows or Linux")
    if options.start_time and system != "linux":
        parser.error("--start-time measures the Linux build")
    if options.no_build and not (options.verify or options.start_time):
        parser.error("--no-build goes with --verify or --start-time")
    earlier = options.upgrade_from.resolve() if options.upgrade_from else None
    if earlier and not options.verify:
        parser.error("--upgrade-from goes with --verify")
    if earlier and (earlier == DIST or not earlier.is_dir()):
        parser.error("--upgrade-from takes a folder, other than dist/, that holds an earlier release's installers")

    packager = cast(Packager, import_module(f"{system}_package"))
    if not options.no_build:
        build(system, packager, self_test=not options.verify)  # Verifying plays it in the installed app.
    for installer in packager.installers():
        fail_unless(installer.exists(), f"{installer} has not been built.")
    if options.verify:
        with step("Verifying the installer"):
            packager.verify(earlier)
        if not earlier:
            print("No earlier release was upgraded: --upgrade-from names one.")
    if options.start_time:
        with step("Timing the start"):
            import_module("start_time").compare()
    print(f"The reports and screenshots are in {screenshots(system)}")


if __name__ == "__main__":
    main()
