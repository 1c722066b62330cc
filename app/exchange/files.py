"""Getting a file's bytes and text, within limits."""

import unicodedata
from pathlib import Path

from rules.refusal import BadInput

MOST_BYTES = 20 * 1024 * 1024
TOO_BIG = "It is larger than 20 MB, the most that can be imported."


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadInput("It is not a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"It cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise BadInput(TOO_BIG)
    return data


def decode(data: bytes) -> tuple[str, bool]:
    """The text in any encoding that Excel saves for Western languages, and whether that was Unicode."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False)
    # The library's own ranking goes by language, and takes some made-up names in UTF-8 for Western text.
    found = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if found is None:
        raise BadInput("It is not text that Basetown can read. Save a spreadsheet as xlsx, ods or CSV UTF-8.")
    return tidy(str(found)), found.encoding != "cp1252" or data.isascii()


def tidy(text: str) -> str:
    """One kind of line end, and whole letters: macOS stores accents apart, and such a name would match no other."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
