"""Uses Setup.exe as a person would. Runs on Windows, or under Wine."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # Also tells mypy to check the rest only for Windows.

import _winapi
import ctypes
import os
import shutil
import subprocess
import tempfile
import winreg
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import wintypes
from pathlib import Path

import checks
import upgrade
from checks import AWKWARD_NAME, eventually, expect, files_under
from product import EXTENSION, NAME, VERSION, WINDOWS_COMMAND, program, screenshots
from tools import emptied, fail_unless, output, run
from windows_package import FILE_TYPE, OLDER_SETUP, SETUP, UNINSTALL_KEY

FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", NAME)
APP, COMMAND = FOLDER / program("windows"), FOLDER / WINDOWS_COMMAND
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{NAME}.lnk")
FILE_TYPE_KEYS = (f".{EXTENSION}", FILE_TYPE)
PICTURES = screenshots("windows") / "desktop"

user32 = ctypes.windll.user32
WM_GETTEXT, WM_CLOSE, WM_COMMAND = 0x0D, 0x10, 0x111
DIALOG, MAIN_BUTTON = "#32770", 1
CONSOLE_SUBSYSTEM = 3
DELETE_ACCESS, SHARE_EVERYTHING, SHARING_VIOLATION = 0x10000, 7, 32


def registry(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return None


def installed_version() -> str | None:
    return registry(UNINSTALL_KEY, "DisplayVersion")


def merge_file_types_under_wine() -> None:
    """Windows shows a user's file types among the machine's, which is where the shell looks. Wine does not."""
    if hasattr(ctypes.windll.ntdll, "wine_get_version"):
        for name in FILE_TYPE_KEYS:
            output("reg", "copy", rf"HKCU\Software\Classes\{name}", rf"HKCR\{name}", "/s", "/f")


def is_held_open(file: Path) -> bool:
    """Asks for the right to delete it, and does not use it: SQLite denies that right to others."""
    try:
        handle = _winapi.CreateFile(str(file), DELETE_ACCESS, SHARE_EVERYTHING, 0, _winapi.OPEN_EXISTING, 0, 0)
    except OSError as error:
        return error.winerror == SHARING_VIOLATION
    _winapi.CloseHandle(handle)
    return False


def text_of(window: int) -> str:
    text = ctypes.create_unicode_buffer(512)
    user32.SendMessageW(window, WM_GETTEXT, len(text), text)
    return text.value


def shown_windows(kind: str) -> set[int]:
    """Those whose class begins with `kind` and whose title names Basetown."""
    found, window, name = set(), 0, ctypes.create_unicode_buffer(256)
    while window := user32.FindWindowExW(None, wintypes.HWND(window), None, None):
        user32.GetClassNameW(window, name, len(name))
        if name.value.startswith(kind) and user32.IsWindowVisible(window) and NAME in text_of(window):
            found.add(window)
    return found


def has_quit() -> bool:
    try:
        APP.open("r+b").close()
    except PermissionError:
        return False
    return True


@contextmanager
def started(by: str, picture: str, start: Callable[[], object]) -> Iterator[None]:
    others = shown_windows("Qt")
    start()

    def closes() -> bool:
        """Again and again, since the first window may be an upgrade's progress, which holds up the main one."""
        for window in shown_windows("Qt") - others:
            user32.PostMessageW(window, WM_CLOSE, 0, 0)
        return has_quit()

    eventually(lambda: shown_windows("Qt") - others, f"{by} shows the window")
    try:
        yield
        checks.screenshot(PICTURES / picture)
    finally:
        eventually(closes, "closing the window ends the program")


def click_through_setup() -> None:
    os.startfile(SETUP)
    wizard = eventually(lambda: shown_windows(DIALOG), "a double-click starts Setup").pop()
    checks.screenshot(PICTURES / "setup-welcome.png", wizard)
    user32.PostMessageW(wizard, WM_COMMAND, MAIN_BUTTON, 0)
    eventually(lambda: text_of(user32.GetDlgItem(wizard, MAIN_BUTTON)) == "&Finish", "one click installs it")
    checks.screenshot(PICTURES / "setup-finish.png", wizard)
    with started("Finish", "first-start.png", lambda: user32.PostMessageW(wizard, WM_COMMAND, MAIN_BUTTON, 0)):
        pass


def install_over_an_older_version(campaign: Path, released: bool) -> Path:
    """Gives a file that somebody saved, unwisely, among the program's own."""
    run(OLDER_SETUP, "/S")
    expect(installed_version() and APP.exists(), f"version {installed_version()} is installed")
    before = upgrade.play_earlier([APP], campaign) if released else None
    stray = FOLDER / "_internal" / AWKWARD_NAME.name
    stray.write_text("A campaign")
    click_through_setup()
    expect(installed_version() == VERSION, f"Setup upgrades it to {VERSION}")
    expect(stray.exists(), "a campaign saved among the older version's files is still there")
    merge_file_types_under_wine()
    if before:
        double_click(campaign, "upgraded.png")
        upgrade.check_whole([COMMAND], campaign, before)
    return stray


def double_click(campaign: Path, picture: str) -> None:
    with started("a double-click on a campaign", picture, lambda: os.startfile(campaign)):
        eventually(lambda: is_held_open(campaign), f"it opens {campaign.name}")


def check_the_command(campaign: Path) -> None:
    """As docs/install.md says to reach it."""
    typed = rf"set PATH=%PATH%;%LOCALAPPDATA%\Programs\{NAME}&& basetown --version"
    printed = subprocess.check_output(typed, shell=True, stdin=subprocess.DEVNULL, cwd=campaign.parent, text=True)
    expect(printed.strip() == f"{NAME} {VERSION}", "Command Prompt finds `basetown`")
    program = COMMAND.read_bytes()
    header = int.from_bytes(program[0x3C:0x40], "little")
    expect(program[header + 0x5C] == CONSOLE_SUBSYSTEM, "it is a program that a terminal shows and waits for")
    checks.new_campaign([COMMAND], campaign)


def use(campaign: Path) -> None:
    checks.self_test([APP], emptied(screenshots("windows") / "installed"))
    with started("the Start-menu entry", "start-menu.png", lambda: os.startfile(SHORTCUT)):
        expect(subprocess.call([SETUP, "/S"]) == 2, "Setup stops while the app is open")
    check_the_command(campaign)
    double_click(campaign, "double-click.png")


def uninstall(campaign: Path, stray: Path) -> None:
    kept = [campaign.parent, *(Path(os.environ[place], NAME) for place in ("APPDATA", "LOCALAPPDATA"))]
    before = list(map(files_under, kept))
    run(SETUP, "/S")
    fail_unless(subprocess.call(registry(UNINSTALL_KEY, "QuietUninstallString") or "") == 0, "The uninstaller failed.")
    eventually(lambda: installed_version() is None, "uninstalling takes it off the list of apps")  # Its last step.
    expect(set(FOLDER.rglob("*")) == {stray, stray.parent}, "no file of either version is left, and no other is gone")
    expect(not SHORTCUT.exists(), "it removes the Start-menu entry")
    classes = [registry(rf"Software\Classes\{name}") for name in FILE_TYPE_KEYS]
    expect(classes == [None, None], "it removes the file type")
    expect(list(map(files_under, kept)) == before, "reinstalling and uninstalling leave campaigns and settings alone")


def main() -> None:
    fail_unless(not installed_version() and not FOLDER.exists(), f"This check would replace the {NAME} in {FOLDER}.")
    emptied(PICTURES)
    checks.hide_the_build_machine()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as documents:
        Path(documents, AWKWARD_NAME).parent.mkdir()
        stray = install_over_an_older_version(Path(documents, upgrade.EARLIER_CAMPAIGN), "--released" in sys.argv)
        use(Path(documents, AWKWARD_NAME))
        uninstall(Path(documents, AWKWARD_NAME), stray)
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
