"""The Mac's build and checks, from the recipe to the upgrade, against stand-ins for its tools."""

import inspect
import plistlib
import runpy
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import contents
import freeze
import libraries
import macos_package
import product
import pytest
from product import HERE, VERSION


def as_pyinstaller(kind, act=None):
    """PyInstaller passes over an option that it does not know. This refuses one."""

    def stand_in(*parts, **options):
        source = inspect.getsource(kind.__init__).replace('"', "'")
        assert [name for name in options if f"kwargs.get('{name}'" not in source] == []
        return act(*parts, **options) if act else SimpleNamespace(parts=parts, **options)

    return stand_in


@pytest.fixture
def mac(stand_ins, qapp, tmp_path, monkeypatch):
    from PyInstaller.__main__ import generate_parser
    from PyInstaller.building import api, osx

    def bundle(folder, name, icon, bundle_identifier, info_plist):
        executable, files = folder.parts
        app = mac.frozen / name
        stand_ins.write(app / "Contents/MacOS" / executable.name, "app", mac.version)
        (app / "Contents/Info.plist").write_bytes(
            plistlib.dumps(info_plist | {"CFBundleIdentifier": bundle_identifier})
        )
        shutil.copy(icon, app / "Contents")
        subprocess.run(["seal", app], check=True)
        mac.executable, mac.files = executable, [Path(name).as_posix() for name, _, _ in files]

    def run_python(system, *arguments):
        if arguments[0] == "-m":
            given = generate_parser().parse_args(arguments[2:])
            mac.frozen = tmp_path / given.distpath
            recipe = {name: as_pyinstaller(getattr(api, name)) for name in ("PYZ", "EXE", "COLLECT")}
            recipe |= {"BUNDLE": as_pyinstaller(osx.BUNDLE, bundle), "SPECPATH": str(HERE)}
            runpy.run_path(str(HERE.parent / given.filenames[0]), recipe)

    def build(version=VERSION):
        mac.version = version
        macos_package.prepare()
        freeze.freeze("macos", self_test=False)
        macos_package.wrap()

    plugins = [(f"plugins/{name.replace('/', '/lib')}.dylib", "", "BINARY") for name in contents.QT_PLUGINS["macos"]]
    mac = SimpleNamespace(build=build, plugins=plugins, state=stand_ins.state, image=tmp_path / macos_package.DMG.name)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(libraries, "imported_by", lambda sources: set())
    monkeypatch.setattr(libraries, "analyse", lambda imports: libraries.Libraries([], [], [], plugins))
    monkeypatch.setattr(product, "SYSTEM", "macos")
    monkeypatch.setattr(freeze, "ROOT", tmp_path)
    monkeypatch.setattr(freeze, "run_python", run_python)
    monkeypatch.setattr(macos_package, "DMG", mac.image)
    monkeypatch.setattr(macos_package, "BUSY_PAUSE", 0)
    return mac


@pytest.fixture
def earlier(mac, tmp_path):
    mac.build("0.9.0")
    (tmp_path / "earlier").mkdir()
    mac.image.rename(tmp_path / "earlier" / mac.image.name.replace(VERSION, "0.9.0"))
    return tmp_path / "earlier"


def test_the_image_holds_the_app_its_licences_and_the_way_to_applications(mac):
    (mac.state / "busy").touch()
    mac.build()
    with tarfile.open(mac.image) as image:
        assert image.getmember("./Applications").linkname == "/Applications"
        assert {"./Licences.txt", "./Basetown.app/Contents/MacOS/Basetown"} <= set(image.getnames())
    assert {"Licences.txt", "resources/manual/install.md"} <= set(mac.files)
    assert (mac.executable.console, mac.executable.codesign_identity) == (False, None)
    assert macos_package.installers() == [mac.image]


def test_a_missing_plugin_stops_the_build(mac):
    mac.plugins.pop()
    with pytest.raises(SystemExit, match="not collected: styles/qmacstyle"):
        mac.build()


def test_a_good_image_passes_and_upgrades_the_earlier_release(mac, earlier, capsys):
    mac.build()
    macos_package.verify(earlier)
    said = capsys.readouterr().out
    for passed in ("it keeps nothing inside itself", "Basetown 0.9.0 is installed", "rows of its ledger are as they"):
        assert passed in said


def test_an_upgrade_that_changes_the_campaign_fails(mac, earlier):
    mac.build()
    (mac.state / "spoils campaigns").touch()
    with pytest.raises(SystemExit, match="Not so: the 1 rows of its party"):
        macos_package.verify(earlier)


def test_an_app_that_writes_inside_itself_fails(mac, monkeypatch):
    mac.build()
    monkeypatch.setattr(macos_package, "double_click", lambda app, campaign: (app / "Contents/settings").touch())
    with pytest.raises(SystemExit, match="Not so: it keeps nothing inside itself"):
        macos_package.verify(None)


@pytest.fixture
def account(mac, monkeypatch):
    for name, value in {
        "MACOS_SIGNING_IDENTITY": "A1B2",
        "APPLE_ID": "gm@example.org",
        "APPLE_TEAM_ID": "TEAM",
    }.items():
        monkeypatch.setenv(name, value)


def test_the_image_is_signed_and_then_notarised(mac, account, monkeypatch):
    monkeypatch.setenv("APPLE_APP_PASSWORD", "right")
    mac.build()
    assert mac.executable.codesign_identity == "A1B2"
    assert (mac.state / "ticket").exists()


def test_an_image_that_apple_turns_down_fails_without_showing_the_password(mac, account, monkeypatch):
    monkeypatch.setenv("APPLE_APP_PASSWORD", "wrong")
    with pytest.raises(SystemExit, match=r"^xcrun failed with exit code 1\.$"):
        mac.build()
