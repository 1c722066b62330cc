"""Getting a file's bytes and text, within limits."""

import codecs
import unicodedata
from pathlib import Path

from rules.refusal import BadInput

MOST_BYTES = 20 * 1024 * 1024
TOO_BIG = "It is larger than 20 MB, the most that can be imported."
MOST_ROWS = 50_000
TOO_LONG = f"It has more than {MOST_ROWS:,} rows, the most that can be imported."
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
OLD_MAC = "mac-roman"
ALPHABETS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    OLD_MAC: "Western European (old Mac)",
}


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


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and its encoding unless that is Unicode. An encoding that is given is not detected."""
    import chardet

    encoding = encoding or chardet.detect(
        data, include_encodings=[*UNICODE, *ALPHABETS], max_bytes=MOST_BYTES, compat_names=False
    )["encoding"] or ""  # fmt: skip
    if not encoding:
        raise BadInput("It is not text that Basetown can read. Save a spreadsheet as xlsx, ods or CSV UTF-8.")
    try:
        text, name = data.decode(encoding), codecs.lookup(encoding).name
    except LookupError:
        raise BadInput(f"There is no encoding “{encoding[:40]}”. Some are utf-8, cp1250, cp1251 and cp1252.") from None
    except UnicodeError:
        raise BadInput(f"It is not {ALPHABETS.get(encoding, encoding)} text.") from None
    return tidy(text.removeprefix("\ufeff")), "" if name in UNICODE else name


def tidy(text: str) -> str:
    """One kind of line end, and whole letters: macOS stores accents apart, and such a name would match no other."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
