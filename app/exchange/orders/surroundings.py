"""What the lines round an order say of it: that it is secret, an example, taken back, or from an earlier message."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from app.exchange.orders.chat_line import ChatLine
from rules.order_lines.reading import TIMING
from rules.order_lines.slots import folded

LINES_RECALLED = 3  # between an order and the words that take it back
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


def in_context(
    line: str, number: int, alone: list[ChatLine], around: LineContext, above: list[ChatLine]
) -> list[ChatLine]:
    """What a line means, given what it means `alone` and all that has been read `above` it."""
    meant = _with_its_neighbours(line, number, alone, around, above[-LINES_RECALLED:])
    return list(map(_in_secret, meant)) if around.secret else meant


def _with_its_neighbours(
    line: str, number: int, alone: list[ChatLine], around: LineContext, above: list[ChatLine]
) -> list[ChatLine]:
    if around.older:
        return [ChatLine(why_passed="It is from an earlier message.")]
    if around.not_meant and any(each.wanted for each in alone):
        return [ChatLine(problem=f"It stands under “{around.not_meant}”. If it is meant, delete that line.")]
    if not (order := next((each for each in reversed(above) if each.wanted), None)):
        return alone
    for_another = any(
        each.wanted and order.wanted and each.wanted.person_id != order.wanted.person_id for each in alone
    )
    if TAKES_BACK.search(line[:200]) and not (for_another or line.startswith(">") or line.endswith("?")):
        return [ChatLine(problem=f"It may take back the order in line {order.number}. Leave only what stands.")]
    if order.number == number - 1 and _goes_with_an_order(line, alone):
        return [ChatLine(problem="If it goes with the order above, put it on that line, after a comma.")]
    return alone


def _in_secret(line: ChatLine) -> ChatLine:
    """Unless it says `openly`."""
    if line.wanted is None or line.wanted.timing.secret is not None:
        return line
    timing = structs.replace(line.wanted.timing, secret=True)
    return structs.replace(line, wanted=structs.replace(line.wanted, timing=timing))


def _goes_with_an_order(line: str, meanings: list[ChatLine]) -> bool:
    """`twice` or `(keep it secret)`, sent just after it."""
    is_talk = not any(each.wanted or each.problem or each.why_passed for each in meanings)
    return is_talk and bool(TIMING.fullmatch(line.strip("()")) or asks_for_secrecy(line))
