"""Naming a file of a kind that is not read, with what to do about it."""

import re
from collections.abc import Collection

COPY = "Copy its table, and use Edit > Paste cells."
UNPACK = "Unpack it, and import the file that is in it."
FOUNDRY_PACK = "part of a Foundry database. In Foundry, right-click an actor, item or table and pick Export Data."
BY_OPENING = (
    (rb"SQLite format 3", "a campaign, or another database. Open a campaign with File > Open."),
    (rb"\xd0\xcf\x11\xe0", "an old Excel or Word file, or has a password. Save it as xlsx, without a password."),
    (rb"%PDF-", f"a PDF. {COPY}"),
    (rb"\{\\rtf", f"a rich-text document. {COPY}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftyp(hei|avif)",
        "a picture. Import the sheet itself, or type its rows in a spreadsheet.",
    ),
    (rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF.{4}(WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3", "a sound or a film."),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]", f"an archive. {UNPACK}"),
    (rb"MZ.\0|\x7fELF|\xcf\xfa\xed\xfe", "a program."),
    (rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(?i:<!doctype html|<html|<table)", f"a web page. {COPY}"),
    (rb"(\xef\xbb\xbf)?\s*<\?xml", "an XML file. Open it in a spreadsheet, and save it as xlsx or ods."),
    (rb"(\xef\xbb\xbf)?BEGIN:VCALENDAR", "an iCalendar file, which holds real dates and not a game's calendar."),
)
LEVELDB_END = b"\x57\xfb\x80\x8b\x24\x75\x47\xdb"
BY_PART = {
    "word/document.xml": f"a Word document. {COPY}",
    "ppt/presentation.xml": f"a slide show. {COPY}",
    "xl/workbook.bin": "a binary Excel workbook. Save it as xlsx.",
    "Index/Document.iwa": "a Numbers or Pages file. Export it from there as xlsx or CSV.",
    "META-INF/container.xml": f"an e-book. {COPY}",
}


def other_kind(data: bytes) -> str | None:
    if data.endswith(LEVELDB_END):
        return f"It is {FOUNDRY_PACK}"
    return next((f"It is {kind}" for opening, kind in BY_OPENING if re.match(opening, data[:2000], re.DOTALL)), None)


def other_archive(parts: Collection[str], mimetype: bytes) -> str | None:
    """None for a workbook."""
    if "xl/workbook.xml" in parts or b"opendocument.spreadsheet" in mimetype:
        return None
    if b"opendocument" in mimetype:
        return f"It is an OpenDocument text, drawing or slide show. {COPY}"
    return "It is " + next((kind for part, kind in BY_PART.items() if part in parts), f"a zip archive. {UNPACK}")
