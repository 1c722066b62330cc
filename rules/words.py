"""Small pieces of English that every layer needs."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(parts: Iterable[str], last: str = "and") -> str:
    *most, final = list(parts) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def marked_secret(text: str, secret: bool) -> str:
    return f"{text} (secret)" if secret else text


def signed(number: int) -> str:
    return f"−{-number:,}" if number < 0 else f"+{number:,}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    """Only the letters and digits, in lower case: `Magic-User` and `magic user` are the same."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())
