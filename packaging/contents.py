"""What goes into the frozen app, and what stays out."""

import re
from pathlib import Path, PureWindowsPath

from product import ROOT

Entry = tuple[str, str, str]  # As PyInstaller lists things: the name in the bundle, the source, and the kind.

OWN_PACKAGES = ("app", "rules", "resources")

# msgspec's compiled half imports these, where no analysis can see it.
UNSEEN_MODULES = ["msgspec._utils", "dataclasses", "datetime", "decimal", "uuid"]

# Named by some import in Python or a library, and never run by Basetown. With the first row goes OpenSSL.
UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork", "http", "ftplib", "urllib.request", "xmlrpc"),
    *("asyncio", "multiprocessing", "bz2", "_bz2", "lzma", "_lzma", "tarfile", "readline", "curses", "tkinter"),
    *("doctest", "pdb", "pydoc", "unittest", "setuptools", "pkg_resources", "pygments"),
    *("attr", "attrs", "typing_extensions", "yaml"),
]

_EVERYWHERE = ["iconengines/qsvgicon", "imageformats/qsvg", "imageformats/qjpeg", "platforms/qoffscreen"]
QT_PLUGINS = {
    "linux": [
        *_EVERYWHERE,
        "platforms/qxcb",
        "platforms/qwayland-generic",
        "wayland-shell-integration/xdg-shell",
        "wayland-graphics-integration-client/qt-plugin-wayland-egl",  # Qt draws no title bar without it.
        "wayland-decoration-client/adwaita",
        "wayland-decoration-client/bradient",
        "platforminputcontexts/composeplatforminputcontextplugin",  # Dead keys, for accents.
        "platforminputcontexts/ibusplatforminputcontextplugin",
        "platformthemes/qxdgdesktopportal",
        "printsupport/cupsprintersupport",
    ],
    "windows": [*_EVERYWHERE, "platforms/qwindows", "styles/qmodernwindowsstyle"],
    "macos": [*_EVERYWHERE, "platforms/qcocoa", "styles/qmacstyle"],
}

# Linux has the rest, and must supply it: graphics and font libraries have to match the machine that they run on.
# These travel with the app because a distribution may lack them or have too old a one.
_CARRIED_ON_LINUX = re.compile(r"libpython|libsqlite3|libmpdec|libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
# Qt's own translations, its software OpenGL, and the C runtime that is part of Windows 10 and later.
_UNUSED_FILES = re.compile(r".*\.qm|opengl32sw\.dll|ucrtbase\.dll|api-ms-win-.*\.dll", re.IGNORECASE)


def own_modules() -> list[Entry]:
    """All of them, since the app imports many by name and only when they are first needed."""
    return [
        (".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"), str(file), "PYMODULE")
        for package in OWN_PACKAGES
        for file in _files(ROOT / package)
        if file.suffix == ".py" and file.name != "__main__.py"
    ]


def own_data() -> list[Entry]:
    places = {package: package for package in OWN_PACKAGES} | {"docs": "resources/manual"}
    return [
        (str(target / file.relative_to(ROOT / source)), str(file), "DATA")
        for source, target in places.items()
        for file in _files(ROOT / source)
        if file.suffix != ".py"
    ]


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def plugin_name(path: str) -> str:
    """A Qt plugin as QT_PLUGINS spells it, from its path on any system."""
    file = PureWindowsPath(path)  # Reads both kinds of slash.
    return f"{file.parent.name}/{file.stem.removeprefix('lib')}"


def is_linux_library(destination: str, source: str) -> bool:
    """Whether a file is one of the build machine's own shared libraries."""
    return re.fullmatch(r"lib[^/]*\.so[.\d]*", destination) is not None and source.startswith(("/lib", "/usr/lib"))


def is_wanted(destination: str, source: str) -> bool:
    if is_linux_library(destination, source):
        return _CARRIED_ON_LINUX.match(destination) is not None
    return _UNUSED_FILES.fullmatch(PureWindowsPath(destination).name) is None
