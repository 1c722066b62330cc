"""Redraws docs/pictures from the self-test's screenshots: ./dev pictures

A page asks for one by linking it. `pictures/NAME.png` is the light screenshot, and `pictures/NAME-dark.png` the dark.
"""

import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from app.cli import main

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"

if __name__ == "__main__":
    pages = [page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    with TemporaryDirectory() as shots:
        if main(["--self-test", shots]):
            sys.exit(Path(shots, "report.txt").read_text(encoding="utf-8"))
        shutil.rmtree(PICTURES, ignore_errors=True)
        PICTURES.mkdir()
        for name in {name for page in pages for name in re.findall(r"\((?:docs/)?pictures/([\w-]+)\.png\)", page)}:
            shot = name if name.endswith("-dark") else f"{name}-light"
            shutil.copyfile(Path(shots, f"{shot}.png"), PICTURES / f"{name}.png")
