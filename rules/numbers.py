"""Numbers as people type them."""

import re
import unicodedata
from fractions import Fraction

from rules.refusal import BadInput

LONGEST = 60
SCIENTIFIC = re.compile(r"(\d(?:[.,]\d+)?)[eE]([-+]\d\d?)")  # as a spreadsheet shows a number in a narrow column


def plain(text: str) -> str:
    """Full-width digits and signs as ordinary ones. Only those: ² and ½ must not become 2 and 12."""
    if text.isascii():
        return text.strip()
    return re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text).strip()


def read_number(text: str, decimal_comma: bool = False) -> Fraction:
    """Reads `12`, `12.5`, `12,5`, `9,100` and `1 200`. `1.200` is a thousand only where commas mark decimals."""
    typed = plain(text).replace("−", "-")
    digits = typed.lstrip("+-") if typed[1:2] not in ("+", "-") else ""
    if len(typed) > LONGEST:
        raise BadInput("That is too long for a number.")
    sign = -1 if typed.startswith("-") else 1
    if SCIENTIFIC.fullmatch(digits):
        return sign * Fraction(digits.replace(",", "."))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits) and not decimal_comma:
        raise BadInput(f"“{typed}” can be read two ways. Write {digits.replace('.', '')}, or at most two decimals.")
    grouped = re.fullmatch(r"([1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
    if grouped:
        digits = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    if not re.fullmatch(r"\d+[.,]?|\d*[.,]\d+", digits):
        raise BadInput(f"“{typed}” is not a number." if typed else "Type a number.")
    return sign * Fraction(digits.replace(",", "."))


def read_whole(text: str, decimal_comma: bool = False) -> int:
    if text.isdecimal() and len(text) <= LONGEST:
        return int(text)
    number = read_number(text, decimal_comma)
    if number.denominator != 1:
        raise BadInput(f"“{text.strip()}” is not a whole number.")
    return int(number)
