"""Colours, type and icons: an old ledger, by daylight or by lamp."""

from functools import cache
from string import Template

from msgspec import Struct, structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources
from app.ui.preferences import recall

ICONS = resources.FOLDER / "icons"
SERIF = ("Iowan Old Style", "Palatino Linotype", "Georgia", "Noto Serif", "DejaVu Serif")
BODY_PIXELS = 13
THEMES = ("System", "Light", "Dark")
TEXT_SIZES = (100, 115, 130, 150, 175, 200)


class Colours(Struct, frozen=True):
    paper: str
    card: str
    stripe: str
    hover: str
    selection: str
    rule: str  # lines that only divide
    edge: str  # the outline of a control
    faint: str  # disabled text
    muted: str
    ink: str
    accent: str
    accent_hover: str
    on_accent: str
    focus: str  # a ring on the accent
    brass: str
    good: str
    bad: str
    tick: str


LIGHT = Colours(
    paper="#f3ecdc",
    card="#fdfaf2",
    stripe="#f7f2e5",
    hover="#f3ead3",
    selection="#ecdcb6",
    rule="#dbcfb4",
    edge="#93856a",
    faint="#998d77",
    muted="#655a48",
    ink="#2b2620",
    accent="#7b2d26",
    accent_hover="#93382f",
    on_accent="#fffaf0",
    focus="#d9a93f",
    brass="#75561a",
    good="#2f6136",
    bad="#a3261b",
    tick="tick-light",
)
DARK = Colours(
    paper="#1d1a16",
    card="#27231e",
    stripe="#2c2822",
    hover="#363028",
    selection="#4a3d27",
    rule="#433c31",
    edge="#80755f",
    faint="#7a7060",
    muted="#bfb39b",
    ink="#efe6d3",
    accent="#dcae5f",
    accent_hover="#e9c17c",
    on_accent="#1d1a16",
    focus="#fff3d6",
    brass="#dcbc7c",
    good="#9ccb93",
    bad="#f7a092",
    tick="tick-dark",
)


@cache
def colours() -> Colours:
    return DARK if QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT


@cache
def em(length: float) -> int:
    """Pixels, in units of the body text's size, so that layouts grow with it."""
    return round(length * max(QApplication.font().pixelSize(), BODY_PIXELS))


def serif(pixels: int, bold: bool = True) -> QFont:
    font = QFont(list(SERIF))
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@cache
def icon(name: str) -> QIcon:
    """The line icons are brass, which shows on both themes."""
    return QIcon(str(ICONS / f"{name}.svg"))


def apply_theme() -> str:
    """Sets the font and palette by the `theme` and `text_size` preferences. Returns the style sheet for the window.

    On the application, a style sheet would restyle each widget every time that it is nested in another.
    """
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    theme = recall("theme", str, "System")
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "Dark" or (theme == "System" and system_is_dark) else LIGHT
    body = round(BODY_PIXELS * min(max(recall("text_size", int, 100), TEXT_SIZES[0]), TEXT_SIZES[-1]) / 100)
    sizes = {"title": 1.45, "heading": 1.2, "small": 0.92, "box": 1.1, "arrow": 1.8}
    font = application.font()
    font.setPixelSize(body)
    application.setFont(font)
    em.cache_clear()
    application.setPalette(_palette(chosen))
    colours.cache_clear()
    return Template(resources.read_text("style.qss")).substitute(
        structs.asdict(chosen) | {name: round(body * size) for name, size in sizes.items()},
        serif=", ".join(f'"{family}"' for family in SERIF),
        ringed=round(body * sizes["box"]) - 2,  # a box inside its focus ring
        icons=ICONS.as_posix(),
    )


def _palette(chosen: Colours) -> QPalette:
    palette, role = QPalette(QColor(chosen.card), QColor(chosen.paper)), QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for colour, roles in (
        (chosen.ink, texts),
        (chosen.card, (role.Base, role.ToolTipBase)),
        (chosen.stripe, (role.AlternateBase,)),
        (chosen.selection, (role.Highlight,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Link, role.LinkVisited, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    return palette
