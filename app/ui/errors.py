"""What happens on an error that nobody foresaw: a log entry and one calm dialog."""

import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from app import __version__
from app.folders import data_folder
from app.ui.frame import WindowFrame

LOG_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "basetown.log"


class ErrorHandler:
    def __init__(self, window: WindowFrame) -> None:
        self.window = window
        self.telling = False
        self._last = ""

    def install(self) -> None:
        sys.excepthook = self.handle

    def handle(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # A fault in painting comes back on every repaint, so it is logged and told once.
        if repr(error) != self._last:
            self._last = repr(error)
            self._log(error)
        if not self.telling and not self.window.campaign_files.explains(error):
            self.telling = True
            QTimer.singleShot(0, self.window, self._tell)

    def _log(self, error: BaseException) -> None:
        from logging import ERROR, Formatter, LogRecord
        from logging.handlers import RotatingFileHandler

        log = RotatingFileHandler(log_path(), maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
        log.setFormatter(Formatter("%(asctime)s %(message)s"))
        details = (type(error), error, error.__traceback__)
        log.emit(LogRecord("basetown", ERROR, "", 0, f"Basetown {__version__} on {sys.platform}", None, details))
        log.close()

    def _tell(self) -> None:
        from app.ui.widgets.dialog import tell

        text = (
            "Basetown could not finish that. Your campaign is safe: an action is saved whole or not at all, "
            f"so you can carry on.\n\nThe details are in {log_path()}"
        )
        tell(self.window, "Something went wrong", text).finished.connect(lambda: setattr(self, "telling", False))
