"""A drop-down list of Python values."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox


class Picker(QComboBox):
    """Keeps the values on Python's side: Qt would hand a StrEnum back as a plain string."""

    def __init__(self, name: str, choices: Sequence[tuple[Any, str]] = (), letters: int = 12) -> None:
        super().__init__()
        self.choices: list[tuple[Any, str]] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(choices)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls whatever this is in, and never changes a choice in passing."""
        event.ignore()

    @property
    def value(self) -> Any:
        return self.choices[self.currentIndex()][0] if self.choices else None

    def offer(self, choices: Sequence[tuple[Any, str]]) -> None:
        """Keeps the value picked, if it is still there. Emits nothing."""
        if list(choices) != self.choices:
            had, was, self.choices = bool(self.choices), self.value, list(choices)
            with QSignalBlocker(self):
                self.clear()
                self.addItems([label for _, label in choices])
            if had:  # Or else None, for nothing picked, would pick a choice of None.
                self.pick(was)

    def pick(self, value: Any) -> None:
        """Emits nothing."""
        values = [known for known, _ in self.choices]
        if value in values:
            with QSignalBlocker(self):
                self.setCurrentIndex(values.index(value))
