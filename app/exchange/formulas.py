"""Keeping text from being taken for a formula, an error or an empty cell, and getting the same text back."""

import re

DASHES = ("-", "–", "—", "--")
CELL_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)")
MISTAKEN = re.compile(rf"'*(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|([–—]|{CELL_ERROR.pattern})$)")


def disarmed(text: str) -> str:
    return f"'{text}" if MISTAKEN.match(text) else text


def guarded(text: str) -> str:
    """For a cell that is stored as text, and so is never run: only an import could mistake it."""
    return disarmed(text) if text.startswith("'") or text in DASHES or CELL_ERROR.fullmatch(text) else text


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and MISTAKEN.match(cell) else cell
