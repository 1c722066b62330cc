"""What any cell of a row may say of the whole of it: that it is secret, or no longer there."""

import re

from app.exchange.sheets.gm_only import HIDES_ITS_ROW
from app.exchange.sheets.rows import NO, YES, SheetRow

_PLAYERS = r"(the )?(players?|party|pcs|others)"
SEEN_BY_PLAYERS = re.compile(
    rf"(?i)(public|(visible|revealed|known|shown?)( (to|by) {_PLAYERS})?"
    rf"|(do(es)? )?{_PLAYERS} (knows?|aware|sees?)\b.*?)\??"
)
_GONE = r"sold|used( up)?|lost|spent|paid( off| back)?|repaid|settled|consumed|destroyed|given away"
GONE = re.compile(rf"(?i)({_GONE})\??")
GONE_HOW = re.compile(rf"(?i)({_GONE})\b.*")
STATUS = re.compile(r"(?i)status|state|fate")


def _other_cells(record: SheetRow) -> list[tuple[str, str]]:
    """The header and text of its notes, and of the cells that are not imported."""
    cells = zip(record.table.headers, record.table.keys, record.cells, strict=False)
    return [(header, cell) for header, key, cell in cells if cell and key in ("", "notes")]


def marked_secret(record: SheetRow) -> bool:
    return not record.table.literal and any(
        HIDES_ITS_ROW.fullmatch(cell) or (SEEN_BY_PLAYERS.fullmatch(header) and cell.casefold() in NO)
        for header, cell in _other_cells(record)
    )


def marked_gone(record: SheetRow) -> str:
    """The sheet's word for it, if it is."""
    for header, cell in () if record.table.literal else _other_cells(record):
        if GONE.fullmatch(header) and cell.casefold() in YES and not cell.isdecimal():
            return header.rstrip("?")
        if STATUS.fullmatch(header) and GONE_HOW.fullmatch(cell):
            return cell
    return "none left" * (record.raw("quantity") == "0")
