"""Rewrites licences/Qt-third-parties.txt from Qt's own documentation. Run it when Qt's pin changes.

Its argument is a folder that holds the HTML documentation of qtbase, qtsvg and qtwayland, at any depth.
"""

import html
import re
import sys
from pathlib import Path

from product import HERE
from tools import fail_unless

MODULES = ("qtcore", "qtdbus", "qtgui", "qtsvg", "qtwaylandcompositor")  # The last lists the client's protocols too.
NOT_SHIPPED = re.compile(r"android|extra-cmake-modules|kwin|dejayvu")  # For other systems, or only for building Qt.


def notice(page: str) -> str:
    body = page[page.index("<h1") : page.index("<!-- @@@")]
    body = re.sub(r"<p>The sources can be found in .*?</p>", "", body)
    text = html.unescape(re.sub(r"<[^>]*>", "", body))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.splitlines())).strip()


def notices(folder: Path) -> str:
    pages = [page for module in MODULES for page in sorted(folder.rglob(f"{module}-attribution-*.html"))]
    fail_unless(pages, f"{folder} holds none of Qt's attribution pages.")
    shipped = [page.read_text(encoding="utf-8") for page in pages if not NOT_SHIPPED.search(page.name)]
    return f"\n\n{'-' * 79}\n\n".join(map(notice, shipped)) + "\n"


if __name__ == "__main__":
    (HERE / "licences" / "Qt-third-parties.txt").write_text(notices(Path(sys.argv[1])), encoding="utf-8")
