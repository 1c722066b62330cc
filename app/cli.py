"""The `basetown` command."""

import sys
from collections.abc import Sequence
from pathlib import Path

from app.ui.launch import launch


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (len(words) == 1 and words[0].endswith(".basetown")):  # A double click need not wait for a parser.
        return launch(Path(words[0]) if words else None)
    from app.commands import run

    return run(words)
