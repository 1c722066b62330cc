"""Launch imports only what it shows."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def late(name: str) -> Callable[..., Any]:
    """A function under app.ui, as "module:function", that is imported when it is first called."""
    return lambda *arguments: resolve_name(f"app.ui.{name}")(*arguments)
