"""The licence notices that ship with the app, read from the very packages that are being frozen."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from product import HERE, NAME, PROJECT, ROOT, VERSION
from tools import fail_unless, output

QT = ("PySide6_Essentials", "shiboken6")  # Their wheels hold no licence text.


def text(system_libraries: Iterable[str] = ()) -> str:
    return "\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{body.strip()}\n" for title, body in _sections(system_libraries)
    )


def _sections(system_libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield f"{NAME} {VERSION}", _read(ROOT / "LICENSE")
    yield "Qt and Qt for Python", _read(HERE / "licences" / "Qt.txt").format(version=distribution(QT[0]).version)
    yield "GNU Lesser General Public License", _read(HERE / "licences" / "LGPL-3.0.txt")
    yield "GNU General Public License", _read(HERE / "licences" / "GPL-3.0.txt")
    yield f"Python {sys.version.split()[0]}", _python_licence()
    yield "Launcher and runtime", _read(HERE / "licences" / "Runtime.txt")
    for name, package in sorted(_required(PROJECT["dependencies"]).items()):
        if name not in QT:
            yield f"{name} {package.version}", _wheel_licence(package)
    for name in sorted({_debian_package(library) for library in system_libraries}):
        yield name, _read(Path("/usr/share/doc", name, "copyright"))


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _required(requirements: Iterable[str]) -> dict[str, Distribution]:
    """These packages, and all that they always need."""
    packages: dict[str, Distribution] = {}
    for requirement in requirements:
        if ";" not in requirement:
            package = distribution(re.split(r"[^\w.-]", requirement)[0])
            packages |= {package.name: package, **_required(package.requires or [])}
    return packages


def _wheel_licence(package: Distribution) -> str:
    files = [file for file in package.files or [] if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
    fail_unless(files, f"{package.name} carries no licence text: add one to packaging/licences.")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _python_licence() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    files = [file for folder in folders for file in Path(folder).glob("LICENSE*.txt")]
    fail_unless(files, f"This Python has no LICENSE.txt in {' or '.join(folders)}.")
    return _read(files[0])


def _debian_package(library: str) -> str:
    # By folder and name only: dpkg may know the file under /lib or under /usr/lib.
    return output("dpkg-query", "--search", "*/" + "/".join(Path(library).parts[-2:])).partition(":")[0]
