"""Keeping text from being run as a spreadsheet formula, and getting the same text back."""

import re

FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def disarmed(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
