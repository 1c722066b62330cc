"""Starting the window."""

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.ui.window import MainWindow


def launch(path: Path | None) -> int:
    gc.disable()  # Imports make nothing but lasting objects, so collecting would only cost time.
    # Before Qt, since PySide reads the source of every module that is imported after it.
    import app.actions.files
    import app.actions.items
    import app.actions.turns
    import app.views.debts
    import app.views.followers
    import app.views.just_now
    import app.views.levels  # noqa: F401
    from app.ui.application import Application
    from app.ui.errors import ErrorHandler
    from app.ui.window import MainWindow

    application = Application()
    window = MainWindow()
    ErrorHandler(window).install()
    application.file_opened.connect(window.campaign_files.open)
    open_at_launch(window, path)
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()


def open_at_launch(window: "MainWindow", path: Path | None) -> None:
    from app.actions.files import present
    from app.ui.preferences import recent_campaigns

    opened = False
    try:
        path = path or next(iter(present(recent_campaigns()[:1])), None)
        opened = path is not None and window.campaign_files.open(path)
    except Exception as error:  # Whatever is wrong with the last campaign, the window opens.
        sys.excepthook(type(error), error, error.__traceback__)
    if not opened:
        window.show_welcome()
