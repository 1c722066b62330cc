import sys
from pathlib import Path

import contents
import libraries
import notices
import pytest
from product import PROJECT, ROOT, SYSTEM
from PySide6.QtCore import QLibraryInfo, qVersion


def test_every_module_is_bundled_under_its_import_name():
    sources = {name: Path(source) for name, source, _ in contents.own_modules()}
    assert sources["app"] == ROOT / "app/__init__.py"
    assert sources["app.ui.application"] == ROOT / "app/ui/application.py"
    assert {"rules", "resources"} <= sources.keys()
    assert "app.__main__" not in sources


def test_the_data_and_the_manual_land_where_the_app_reads_them():
    places = {Path(name).as_posix(): Path(source) for name, source, _ in contents.own_data()}
    assert places["resources/icons/basetown.svg"] == ROOT / "resources/icons/basetown.svg"
    assert places["resources/manual/install.md"] == ROOT / "docs/install.md"
    assert not [name for name in places if name.endswith((".py", ".pyc"))]


def test_the_app_imports_nothing_that_is_left_out():
    imports = libraries.imported_by(Path(source) for _, source, _ in contents.own_modules())
    left_out = tuple(f"{name}." for name in contents.UNUSED_MODULES)
    assert "PySide6.QtWidgets" in imports
    assert [name for name in imports if f"{name}.".startswith(left_out)] == []


def test_imports_are_found_wherever_they_hide(tmp_path):
    source = tmp_path / "module.py"
    source.write_text(
        "import os.path, rules.dice\n"
        "from . import neighbour\n"
        "from app.ui import application\n"
        "from pathlib import Path\n"
        "class Page:\n"
        "    def print(self):\n"
        "        try:\n"
        "            from PySide6 import QtSvg\n"
        "        except ImportError:\n"
        "            import csv\n"
    )
    assert libraries.imported_by([source]) == {"os.path", "pathlib", "PySide6", "PySide6.QtSvg", "csv"}


def test_an_analysis_is_reused_only_while_it_covers_the_imports(tmp_path, monkeypatch):
    asked = []

    def analyse(imports):
        asked.append(imports)
        made = tmp_path / "base_library.zip"
        made.write_text("made")
        return libraries.Libraries([*imports, "re"], [], [("csv", "csv.py", "PYMODULE")], [(made.name, made, "DATA")])

    monkeypatch.setattr(libraries, "analyse", analyse)
    first = libraries.remembered({"csv"}, tmp_path / "cache")
    (tmp_path / "base_library.zip").unlink()
    assert libraries.remembered({"csv", "re"}, tmp_path / "cache") == first
    assert Path(first.files[0][1]).read_text() == "made"
    libraries.remembered({"csv", "json"}, tmp_path / "cache")
    monkeypatch.setattr(libraries, "UNUSED_MODULES", ["re"])
    libraries.remembered({"json"}, tmp_path / "cache")
    assert asked == [{"csv"}, {"csv", "json"}, {"json"}]


def test_this_systems_qt_has_each_plugin_that_is_asked_for():
    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    assert set(contents.QT_PLUGINS[SYSTEM]) <= {contents.plugin_name(str(file)) for file in folder.glob("*/*")}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", "platforms/qxcb"),
        ("PySide6/Qt/plugins/styles/libqmacstyle.dylib", "styles/qmacstyle"),
        (r"PySide6\plugins\platforms\qwindows.dll", "platforms/qwindows"),
    ],
)
def test_a_plugin_has_one_name_on_every_system(path, name):
    assert contents.plugin_name(path) == name


@pytest.mark.parametrize(
    ("destination", "source", "wanted"),
    [
        ("libGL.so.1", "/lib/x86_64-linux-gnu/libGL.so.1", False),
        ("libstdc++.so.6", "/usr/lib/x86_64-linux-gnu/libstdc++.so.6", False),
        ("libxcb.so.1", "/lib/x86_64-linux-gnu/libxcb.so.1", False),
        ("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu/libxcb-cursor.so.0", True),
        ("libpython3.11.so.1.0", "/usr/lib/x86_64-linux-gnu/libpython3.11.so.1.0", True),
        ("libQt6Gui.so.6", "PySide6/Qt/lib/libQt6Gui.so.6", True),
        ("PySide6/Qt/translations/qtbase_de.qm", "qtbase_de.qm", False),
        (r"PySide6\opengl32sw.dll", "opengl32sw.dll", False),
        ("VCRUNTIME140.dll", "vcruntime140.dll", True),
    ],
)
def test_which_files_travel_with_the_app(destination, source, wanted):
    assert contents.is_wanted(destination, source) is wanted


def test_the_notices_cover_qt_python_and_each_library():
    text = notices.text()
    assert PROJECT["dependencies"][0].partition("==")[2] in text  # Qt's version.
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert f"Python {sys.version.split()[0]}" in text
    titles = text.lower().replace("_", "-")
    for pin in PROJECT["dependencies"][1:]:
        assert pin.lower().replace("==", " ") in titles
    assert "\nMarkupSafe " in text  # Needed by Jinja2, not by Basetown.


def test_the_notices_hold_the_texts_that_qts_and_calamines_parts_ask_for():
    text = notices.text()
    assert f"/{qVersion()}/single/qt-everywhere-src-{qVersion()}.tar.xz" in text
    for words in ("The FreeType Project LICENSE", "HarfBuzz", "PCRE2", "libffi", "2016 Johann Tuffe", "WHATWG"):
        assert words in text
    assert "\nchrono " in text  # A crate under the Apache License, whose text comes once.
    assert "\nautocfg " not in text  # Only builds the others.


@pytest.mark.parametrize("licence", ["MIT", "(MIT OR Apache-2.0) AND BSD-3-Clause", "Apache-2.0 WITH LLVM-exception"])
def test_a_new_crate_that_needs_a_text_of_its_own_stops_the_build(licence):
    assert notices.crate_notice("abacus", "1.0", "MIT OR Apache-2.0", None) == "abacus 1.0: MIT OR Apache-2.0"
    with pytest.raises(SystemExit, match="The crate abacus is under"):
        notices.crate_notice("abacus", "1.0", licence, None)
