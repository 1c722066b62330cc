"""Labels, buttons and tooltips in which a user's text stays text."""

import re
from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from app.ui.theme import em, icon
from app.ui.widgets.keys import with_native_keys
from rules.words import dotted

Role = Literal["", "title", "heading", "strong", "muted", "bad", "good"]
BESIDE_A_UNIT = re.compile(r"(?<=\d) (?=(?:gp|sp|cp|hp|XP)\b)|(?<=\bAC) (?=\d)")


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so always give it HTML."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""


def no_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def clipped(text: str, length: int = 28) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def with_whole_sums(text: str) -> str:
    """For wrapping: no line ends between a figure and its unit."""
    return BESIDE_A_UNIT.sub("\u00a0", text)


def on_one_line(text: str) -> str:
    """A title does not run into what is under it."""
    return dotted(*(" ".join(line.split()) for line in text.splitlines()))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet looks at."""
    if (widget.property(name) or None) != (value or None):
        widget.setProperty(name, value)
        # One that has yet to be shown needs nothing more, and PySide takes 6 ms to wrap its first style.
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: Role = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(em(4))  # else one long word widens the window

    def say(self, text: str, tip: str = "") -> None:
        self.setText(text)
        self.setToolTip(tooltip(tip))


class ElidedLabel(Label):
    """One line that is cut short with an ellipsis rather than widening its window."""

    def say(self, text: str, tip: str = "") -> None:
        super().say(text, tip or text)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(2), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def button(
    text: str, on_click: Callable[[], object], *, primary: bool = False, tip: str = "", symbol: str = ""
) -> QPushButton:
    made = QPushButton(no_mnemonic(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(True)  # so that Enter presses it
    made.setToolTip(tooltip(with_native_keys(tip)))
    if symbol:
        made.setAccessibleName(text)
        made.setText(text and f" {made.text()}")  # The style sheet leaves no gap after an icon.
        made.setIcon(icon(symbol))
        made.setIconSize(QSize(em(1.25), em(1.25)))
    made.clicked.connect(lambda: on_click())
    return made


class EntryLine(QLineEdit):
    """It keeps the focus from one action to the next. Once it has been cleared, Undo and Redo are the campaign's."""

    def clear(self) -> None:
        self.setText("")  # which also forgets what was typed

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            undoes = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if undoes and not (self.text() or self.isUndoAvailable() or self.isRedoAvailable()):
                event.ignore()
                return False
        return super().event(event)


def search_box(prompt: str) -> QLineEdit:
    box = EntryLine()
    box.setPlaceholderText(prompt)
    box.setAccessibleName(prompt)
    box.setMaxLength(200)
    box.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText("Search")
    return box
