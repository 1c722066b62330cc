"""A widget made of several controls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


class Compound(QWidget):
    """Hands the focus to its `home`. Qt's focus proxy would do that too, but makes Tab skip the controls before it."""

    home: QWidget | None = None

    def setFocus(self, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
        if self.home:
            self.home.setFocus(reason)
