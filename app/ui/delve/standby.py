"""Keeps a return form ready while a party is out. Making one takes several times as long as showing it."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.delve.return_form import ReturnDialog, layout_basis
from app.views.delvers import parties

LULL_MS = 300


class ReturnStandby(QObject):
    def __init__(self, runner: ActionRunner, parent: QWidget) -> None:
        super().__init__(parent)
        self.runner = runner
        self._wanted: int | None = None
        self._form: ReturnDialog | None = None
        self._lull = QTimer(self)
        self._lull.setSingleShot(True)
        self._lull.setInterval(LULL_MS)
        self._lull.timeout.connect(self.prepare)
        runner.changed.connect(self._start_lull)

    def _start_lull(self) -> None:
        self._lull.start()

    def expect(self, delve_id: int) -> None:
        self._wanted = delve_id
        self._lull.start()

    def prepare(self) -> None:
        self._lull.stop()
        runner = self.runner
        if runner.signalsBlocked() or not runner.window.isVisible():  # The campaign may be closed.
            return
        out = [delve.id for delve in parties(runner.campaign)]
        if not out:
            self._discard()
        elif QApplication.activeModalWidget():  # It would become the form's parent.
            self._lull.start()
        else:
            form = self._ready(self._wanted if self._wanted in out else out[0])
            form.update_preview()
            form.grab()  # which lays it out

    def open(self, delve_id: int, unfinished: str = "") -> None:
        """With a line of the haul that was typed and never entered."""
        form, self._form = self._ready(delve_id), None
        form.finished.connect(self._start_lull)
        form.begin()
        if unfinished:
            form.haul.line.setText(unfinished)

    def _ready(self, delve_id: int) -> ReturnDialog:
        if self._form is None or self._form.basis != layout_basis(self.runner, delve_id):
            self._discard()
            self._form = ReturnDialog(self.runner, delve_id)
            self.destroyed.connect(self._form.delete_unless_open)
        return self._form

    def _discard(self) -> None:
        if self._form:
            self._form.deleteLater()
            self._form = None
