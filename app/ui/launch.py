"""Starting the window."""

import gc
from pathlib import Path


def launch(path: Path | None) -> int:
    gc.disable()  # Imports make nothing but lasting objects, so collecting would only cost time.
    from app.ui.application import Application
    from app.ui.errors import ErrorHandler
    from app.ui.preferences import recent_campaigns
    from app.ui.window import MainWindow

    application = Application()
    window = MainWindow()
    ErrorHandler(window).install()
    application.file_opened.connect(window.campaign_files.open)
    path = path or next((recent for recent in recent_campaigns()[:1] if recent.exists()), None)
    if not (path and window.campaign_files.open(path)):
        window.show_welcome()
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()
