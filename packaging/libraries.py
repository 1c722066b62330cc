"""Finds the libraries that Basetown's code imports, and all that they need in turn.

Under Wine, PyInstaller takes many minutes over this, and the answer seldom changes. So Basetown's own files are kept
out of the analysis, and the result is kept for as long as it covers every import.
"""

import ast
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from importlib.machinery import PathFinder
from importlib.metadata import distributions
from pathlib import Path

from contents import OWN_PACKAGES, QT_PLUGINS, UNSEEN_MODULES, UNUSED_MODULES, Entry
from product import HERE, ROOT, SYSTEM

SCRIPTS = ["packaging/import_check.py", "app/__main__.py"]  # The frozen app runs these in turn.


@dataclass(frozen=True)
class Libraries:
    covers: list[str]
    scripts: list[Entry]
    modules: list[Entry]
    files: list[Entry]


def imported_by(sources: Iterable[Path]) -> set[str]:
    """Every module from outside the project that these files import, anywhere in them."""
    names = {name for source in sources for name in _imports(ast.parse(source.read_bytes(), source))}
    return {name for name in names if name.partition(".")[0] not in OWN_PACKAGES}


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            if node.module.partition(".")[0] not in OWN_PACKAGES:
                yield from filter(_is_module, (f"{node.module}.{alias.name}" for alias in node.names))
        elif not isinstance(node, ast.expr):  # An expression holds no imports, and most of a tree is expressions.
            yield from _imports(node)


def _is_module(name: str) -> bool:
    """Tells `from PySide6 import QtSvg` from `from pathlib import Path`, without importing anything."""
    places = None
    for part in name.split("."):
        if not (found := PathFinder.find_spec(part, places)):
            return False
        places = list(found.submodule_search_locations or ())
    return True


def analyse(imports: set[str]) -> Libraries:
    from PyInstaller.building.build_main import Analysis  # type: ignore[import-untyped]

    found = Analysis(
        [str(ROOT / script) for script in SCRIPTS],
        hiddenimports=sorted({*imports, *UNSEEN_MODULES}),
        excludes=[*OWN_PACKAGES, *UNUSED_MODULES],
        hookspath=[str(HERE / "hooks")],
        runtime_hooks=[str(HERE / "linux" / "restore_library_path.py")] if SYSTEM == "linux" else [],
    )
    # Modules that came in as others' needs, built-in ones among them, are covered too.
    reached = [node.identifier for node in found.graph.iter_graph() if "Excluded" not in type(node).__name__]
    return Libraries(sorted({*imports, *reached}), found.scripts, found.pure, found.binaries + found.datas)


def recipe() -> str:
    """All that an analysis depends on, other than the imports."""
    hooks = [file.read_text(encoding="utf-8") for file in sorted((HERE / "hooks").glob("*.py"))]
    packages = sorted(f"{package.name} {package.version}" for package in distributions())
    return repr([sys.version, packages, SCRIPTS, QT_PLUGINS[SYSTEM], UNSEEN_MODULES, UNUSED_MODULES, hooks])


def remembered(imports: set[str], folder: Path) -> Libraries:
    record, wanted = folder / "libraries.json", recipe()
    if record.exists():
        made_with, fields = json.loads(record.read_text(encoding="utf-8"))
        if made_with == wanted and imports <= set(fields["covers"]):
            covers = fields.pop("covers")
            return Libraries(covers, **{name: list(map(tuple, entries)) for name, entries in fields.items()})
        record.unlink()

    print("Analysing the libraries. This is slow, and later builds skip it until a new library is imported.")
    libraries = analyse(imports)
    folder.mkdir(exist_ok=True)
    for index, (name, source, kind) in enumerate(libraries.files):
        if name == "base_library.zip":  # Made by the analysis, in a folder that each build empties.
            libraries.files[index] = (name, str(shutil.copy(source, folder)), kind)
    record.write_text(json.dumps([wanted, asdict(libraries)]), encoding="utf-8")
    return libraries
