"""Starting the window."""

import builtins
import gc
import os
from pathlib import Path


def import_qt() -> None:
    """Without two PySide conveniences that Basetown does not use, and that cost a tenth of the launch."""
    os.environ.setdefault("PYSIDE63_OPTION_PYTHON_ENUM", "25")  # no `Qt.AlignLeft` for `Qt.AlignmentFlag.AlignLeft`
    import PySide6.QtCore  # noqa: F401

    # PySide's import hook reads the source of every later module, looking for `from __feature__`.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def launch(path: Path | None) -> int:
    import_qt()
    from app.ui.application import Application
    from app.ui.errors import Mishaps
    from app.ui.preferences import recent_campaigns
    from app.ui.window import MainWindow

    application = Application()
    window = MainWindow()
    Mishaps(window).install()
    application.file_opened.connect(window.keeper.open)
    path = path or next((recent for recent in recent_campaigns()[:1] if recent.exists()), None)
    if not (path and window.keeper.open(path)):
        window.show_welcome()
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()
