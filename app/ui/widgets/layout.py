"""Rows, columns and cards with even spacing."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from app.ui.widgets.keys import bindings

GAP = 8
MARGIN = 14
STRETCH = None
# A widget or layout; one with its stretch factor; STRETCH; or a number of extra pixels.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
B = TypeVar("B", bound=QBoxLayout)


def _fill(box: B, parts: tuple[Part, ...], margin: int, gap: int) -> B:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for part in parts:
        thing, stretch = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, int):
            box.addSpacing(thing)
        elif isinstance(thing, QWidget):
            box.addWidget(thing, stretch)
        else:
            box.addLayout(thing, stretch)
    return box


def row(*parts: Part, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, gap)


def column(*parts: Part, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, gap)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*parts: Part, gap: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(column(*parts, margin=10, gap=gap))
    return frame


def scrolling(widget: QWidget | None = None) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if widget:
        area.setWidget(widget)
    return area


def lay_over(view: QAbstractScrollArea, notice: QWidget) -> QWidget:
    """Gives a view a new viewport, with a notice in it. Asking for Qt's own makes PySide load every widget class."""
    viewport = boxed(column(notice, margin=MARGIN))
    view.setViewport(viewport)
    return viewport


def on_key(widget: QWidget, keys: str, handler: Callable[[], object]) -> None:
    """Keys such as "Return; Enter", while the focus is in the widget."""
    shortcut = QShortcut(widget)
    shortcut.setKeys(bindings(keys))
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(handler)
