"""What the lines round an order say of it: that it is secret, an example, or from an earlier message."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.order_lines.slots import folded

SPOILER = "||"
OLDER_MAIL = re.compile(r"(?i)\s*(-{2,} ?original message ?-{2,}\s*$|_{20,}\s*\nfrom:)", re.MULTILINE)
NOT_MEANT = re.compile(
    r"(?i)(\b(examples?|e\.g\.?|like (this|so)|format|template)"
    r"|(^\W*|[:\]>] )(last (week|month|session|time)(['’]s)?|previous|old(?= orders))( orders)?( were)?):\W*$"
)
NOW_MEANT = re.compile(r"(?i)\b(this|next|new|now|real)\b.{0,30}:\W*$")
TAKES_BACK = re.compile(
    r"(?i)\b(i meant|(scratch|ignore|cancel) (that|this|it|the above|my last)|never ?mind|nvm|changed my mind"
    r"|make that)\b|\bcorrection:|\binstead[.!]?$"
)
SPEAKER_WITH_ASIDE = re.compile(r"\w+ [(\[](.+)[)\]]:?")
SUBJECT = re.compile(r"(?i)\s*subject:")
SECRECY = {"secret", "secretly", "private", "tell"}
_WITH_SECRECY = (
    "keep it this these that one is are a in from the others rest party players anyone gm dm only "
    "don t dont do not please pls order orders"
)
ASKING_WORDS = SECRECY | set(_WITH_SECRECY.split())


class LineContext(Struct, frozen=True):
    secret: bool
    older: bool
    not_meant: str  # the line that says so, as `For example:` does


def asks_for_secrecy(line: str) -> bool:
    """`(keep it secret from the others)`, but not `is the secret door open`."""
    by_a_speaker = SPEAKER_WITH_ASIDE.fullmatch(line[:200].strip())
    said = (set(folded(part).split()) for part in (line[:200], by_a_speaker[1] if by_a_speaker else ""))
    return any(words & SECRECY and words <= ASKING_WORDS for words in said)


def surroundings(lines: Sequence[str]) -> Iterator[LineContext]:
    in_spoiler = older = secret_mail = False
    not_meant, listing = "", False
    for above, line, below in zip(("", *lines), lines, (*lines[1:], ""), strict=False):
        older = older or bool(OLDER_MAIL.match(f"{line[:200]}\n{below[:200]}"))
        secret_mail = "secret" in folded(line[:200]).split() if SUBJECT.match(line) else secret_mail
        yield LineContext(in_spoiler or SPOILER in line or secret_mail or asks_for_secrecy(above), older, not_meant)
        if NOT_MEANT.search(line[-200:]):
            not_meant, listing = " ".join(line.split())[-40:], False
        elif listing and (not line.strip() or NOW_MEANT.search(line[-200:])):
            not_meant = ""
        else:
            listing = listing or bool(line.strip())
        in_spoiler ^= bool(line.count(SPOILER) % 2)
