"""What holds of the source as a whole."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in (path for package in ("app", "rules", "resources") for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef) and node.name != "Meta":  # peewee's name for a table's options
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert homes["MainWindow"] == ["app/ui/window.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
