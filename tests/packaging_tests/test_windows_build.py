"""What the build does only on Windows itself, and signing. ./dev package --windows runs the rest for real."""

import pytest
import windows_package
import windows_signing
from product import bundle


@pytest.fixture
def setup(stand_ins, qapp, tmp_path, monkeypatch):
    stand_ins.write(tmp_path / "Program Files" / "makensis", "makensis")
    (stand_ins.state / "does-nothing").write_text("#!/bin/sh\n")
    (stand_ins.state / "does-nothing").chmod(0o755)
    monkeypatch.setenv("PATH", str(stand_ins.state))
    monkeypatch.setattr(windows_package, "NSIS_FOLDER", str(tmp_path / "Program Files"))
    monkeypatch.setattr(windows_package, "SYSTEM", "windows")
    monkeypatch.setattr(windows_package, "SETUP", tmp_path / "My Setup.exe")
    bundle("windows").mkdir(parents=True)
    (bundle("windows") / "Basetown.com").write_text("command")
    (bundle("windows") / "Basetown.exe").write_text("window")
    return windows_package.SETUP


def test_with_no_command_nothing_is_signed(setup):
    windows_package.prepare()
    windows_package.wrap()
    assert setup.read_text() == "command window uninstaller setup"


def test_the_command_signs_both_programs_the_uninstaller_and_setup(setup, monkeypatch):
    monkeypatch.setenv("WINDOWS_SIGN_COMMAND", r'sign {file} "C:\My keys\town #1"')
    windows_package.wrap()
    assert setup.read_text() == "commandsigned windowsigned uninstallersigned setupsigned"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("sign secret", "must have {file}"),
        ('sign "secret {file}', "not closed"),
        ("secret {file}", "not installed"),
        ("sign {file} secret", "sign failed with exit code 1"),
        ("does-nothing {file} secret", "left Basetown.exe as it was"),
    ],
)
def test_a_faulty_command_stops_the_build_and_is_not_shown(setup, monkeypatch, command, complaint):
    monkeypatch.setenv(windows_signing.VARIABLE, command)
    with pytest.raises(SystemExit) as stop:
        windows_package.wrap()
    assert complaint in str(stop.value) and "secret" not in str(stop.value)


def test_without_nsis_the_build_says_how_to_get_it(setup, tmp_path):
    (tmp_path / "Program Files" / "makensis").unlink()
    with pytest.raises(SystemExit, match="winget install"):
        windows_package.prepare()


def test_an_earlier_release_is_what_gets_upgraded(setup, tmp_path, monkeypatch):
    asked, older = [], tmp_path / "older" / "Older-Setup.exe"
    monkeypatch.setattr(windows_package, "OLDER_SETUP", older)
    monkeypatch.setattr(windows_package, "run_python", lambda *words: asked.append((older.read_text(), words[2:])))
    windows_package.verify(None)
    with pytest.raises(SystemExit, match=r"must hold one Basetown-\*-Setup.exe. It holds 0"):
        windows_package.verify(tmp_path)
    (tmp_path / "Basetown-1.0.0-Setup.exe").write_text("released")
    windows_package.verify(tmp_path)
    assert asked == [("0.0.1 uninstaller setup", ()), ("released", ("--released",))]
