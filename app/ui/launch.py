"""Starting the window."""

import builtins
import gc
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

SIGNATURE_TOOLS = "shibokensupport.signature.lib"
STUB_WRITERS = ("pyi_generator", "enum_sig")


def import_qt() -> None:
    """Without two parts of PySide that no running program needs, and that cost a tenth of the launch.

    One is the writer of its own .pyi files, which it compiles from source at every start. The other is its import
    hook, which reads the source of every later module in search of `from __feature__`.
    """
    usual = builtins.__import__

    def with_blank_stub_writers(name: str, *arguments: Any, **options: Any) -> Any:
        if name == SIGNATURE_TOOLS:
            for writer in (f"{name}.{each}" for each in STUB_WRITERS):
                sys.modules.setdefault(writer, module_from_spec(ModuleSpec(writer, None)))
        return usual(name, *arguments, **options)

    builtins.__import__ = with_blank_stub_writers
    try:
        import PySide6.QtCore  # noqa: F401
    finally:
        builtins.__import__ = usual


def launch(path: Path | None) -> int:
    gc.disable()  # Imports make nothing but lasting objects, so collecting would only cost time.
    import_qt()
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
