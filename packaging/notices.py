"""The licence notices that ship with the app, read from the very packages that are being frozen."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from product import HERE, NAME, PROJECT, ROOT, SYSTEM, VERSION
from tools import fail_unless, output

QT = ("PySide6_Essentials", "shiboken6")  # Their wheels hold no licence text.
LICENCES = HERE / "licences"
# Where a crate offers a choice. Neither asks for a text of the crate's own.
COMMON_LICENCES = {"Apache-2.0", "Unlicense"}


def text(system_libraries: Iterable[str] = ()) -> str:
    return "\n\n".join(
        f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{body.strip()}\n" for title, body in _sections(system_libraries)
    )


def _sections(system_libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield f"{NAME} {VERSION}", _read(ROOT / "LICENSE")
    yield "Qt and Qt for Python", _qt_notice(distribution(QT[0]).version)
    yield "GNU Lesser General Public License", _read(LICENCES / "LGPL-3.0.txt")
    yield "GNU General Public License", _read(LICENCES / "GPL-3.0.txt")
    yield "Work by others in Qt", _read(LICENCES / "Qt-third-parties.txt")
    if SYSTEM == "linux":  # The other systems have their own.
        yield "ICU, which Qt uses", _read(LICENCES / "ICU.txt")
    yield f"Python {sys.version.split()[0]}", _python_licence()
    yield "Work by others in Python", _read(LICENCES / "Python-third-parties.txt")
    yield "Launcher and runtime", _read(LICENCES / "Runtime.txt")
    for name, package in sorted(_required(PROJECT["dependencies"]).items()):
        if name not in QT:
            yield f"{name} {package.version}", _wheel_licence(package)
            if crates := _crates(package):
                yield f"Rust crates in {name}", "\n\n".join(crates)
    yield "Apache License", _read(LICENCES / "Apache-2.0.txt")
    for name in sorted({_debian_package(library) for library in system_libraries}):
        yield name, _read(Path("/usr/share/doc", name, "copyright"))


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _qt_notice(pyside: str) -> str:
    numbers = pyside.split(".")  # A fourth number counts PySide's own fixes.
    return _read(LICENCES / "Qt.txt").format(pyside=pyside, qt=".".join(numbers[:3]), series=".".join(numbers[:2]))


def _crates(package: Distribution) -> list[str]:
    """A notice for each crate that is compiled into the wheel, by the wheel's own bill of materials."""
    bills = [json.loads(file.read_binary()) for file in package.files or [] if file.match("sboms/*.json")]
    return [
        crate_notice(part["name"], part["version"], part["licenses"][0]["expression"], part.get("author"))
        for bill in bills
        for part in bill.get("components", [])
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded"
    ]


def crate_notice(name: str, version: str, licence: str, author: str | None) -> str:
    heading = f"{name} {version}{f', by {author}' if author else ''}: {licence}"
    if " AND " not in licence and COMMON_LICENCES & {choice.strip() for choice in licence.split(" OR ")}:
        return heading
    file = LICENCES / "crates" / f"{name}.txt"
    fail_unless(file.exists(), f"The crate {name} is under {licence}: add its text as {file}.")
    return f"{heading}\n\n{_read(file).strip()}\n"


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
