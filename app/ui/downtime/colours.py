"""Each activity's colour."""

from zlib import crc32

from PySide6.QtGui import QColor

from app.ui.theme import DARK, colours

# Fighters are warm, thieves violet, casters blue and the faithful green.
HUES = {
    "arena": 6,
    "training": 26,
    "militia": 44,
    "assassination": 330,
    "theft": 290,
    "racketeering": 262,
    "learning": 196,
    "research": 220,
    "congregation": 140,
    "ministering": 140,
    "project": 82,
}
GREY = ("jail", "busy", "delve")


def colour_of(key: str, strength: float = 1) -> QColor:
    """Ink reads on it in either theme. A lower `strength` fades it toward the card."""
    dark = colours() is DARK
    hue = 35 if key in GREY else HUES.get(key, crc32(key.encode()) % 360)
    full = QColor.fromHslF(hue / 360, 0.08 if key in GREY else 0.38 if dark else 0.5, 0.33 if dark else 0.72)
    card = QColor(colours().card)
    parts = zip((full.red(), full.green(), full.blue()), (card.red(), card.green(), card.blue()), strict=True)
    return QColor(*(round(ours * strength + under * (1 - strength)) for ours, under in parts))


def edge_of(key: str) -> QColor:
    return colour_of(key).lighter(165) if colours() is DARK else colour_of(key).darker(150)
