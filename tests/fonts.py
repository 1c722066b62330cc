"""Tests measure text in DejaVu, a wide font, so that what fits does not depend on the fonts that a system has."""

import os
from pathlib import Path

from PySide6.QtGui import QFontDatabase

from app.ui import theme

SANS, SERIF = "DejaVu Sans", "DejaVu Serif"


def use_dejavu(application):
    if folder := os.environ.get("QT_QPA_FONTDIR"):  # ./dev sets it. Qt itself heeds it only on Windows.
        for file in sorted(Path(folder).glob("DejaVu*.ttf")):
            QFontDatabase.addApplicationFont(str(file))
    assert QFontDatabase.hasFamily(SANS) and QFontDatabase.hasFamily(SERIF), "Install DejaVu, or use ./dev test."
    font = application.font()
    font.setFamilies([SANS])
    application.setFont(font)
    theme.SERIF = (SERIF,)
