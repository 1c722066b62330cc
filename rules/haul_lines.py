"""Reads a line of a haul as people say it: `300 sp`, `3 rubies 500 each`, `sword (really cursed -1)`."""

import re
from difflib import get_close_matches

from msgspec import structs

from rules.asides import CHARGES, REALLY, Asides, read_asides
from rules.fields import validate
from rules.haul import Find, FindKind
from rules.money import COINS, money, read_money
from rules.numbers import plain, read_whole
from rules.refusal import BadInput
from rules.sums import read_sum

LONGEST_LINE = 300
LONGEST_NAME = 120
MOST_XP = 1_000_000_000
EXAMPLES = "1200 gp, 3 rubies 500 each, sword (really cursed -1), 6 orcs 10 xp each"
ONE_A_LINE = "Put one thing on a line, with its value last, like 3 rubies 500 each."

SMALL = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {"a": 1, "an": 1, "a pair of": 2, "a dozen": 12} | {word: n for n, word in enumerate(SMALL.split(), 1)}
COIN_NAMES = [f"{metal} {noun}" for metal in COINS if len(metal) > 2 for noun in ("pieces", "coins")]

NUMBER = r"(?:\d{1,3}(?: \d{3})+|\d+(?:[,.'’]\d+)*)"
COIN = rf"(?:{'|'.join(sorted(COINS, key=len, reverse=True))})s?\b\.?(?: (?:pieces?|coins?)\b)?"
COINAGE = rf"{NUMBER} ?{COIN}(?:(?:,| and| ?[+&])? ?{NUMBER} ?{COIN})*"
AMOUNT = rf"(?:(?P<xp>{NUMBER}) ?(?:xp|exp|experience)\b|(?P<money>{COINAGE}|{NUMBER}))"
PER = r"(?:,? ?(?:(?P<each>each|ea\.?|apiece|a piece)|(?P<all>in all|in total|total|(?:al|all )?together|the lot)))?"
LINK = r"(?:[,:]? (?:(?:worth|valued at|at|for|@|=|[–—-] ) ?)?|[,:@=])"
SEPARATORS = " ,:;"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


ONLY_AMOUNT = _pattern(rf"{AMOUNT}|xp:? ?(?P<xp_first>{NUMBER})")
AMOUNT_LAST = _pattern(rf".*?[^\W\d_].*?(?:(?<!\d)|(?<=[+−x×*-]\d)|(?<=[x×*]\d\d)){LINK}{AMOUNT}{PER}")
AMOUNT_FIRST = _pattern(rf"(?:an? )?(?:(?P<xp>{NUMBER}) ?xp\b|(?P<money>{COINAGE})),? (?P<name>\D.*)")
COUNT_FIRST = _pattern(
    rf"(?:(?P<digits>{NUMBER})(?: ?[x×*])?|(?P<word>{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})) (.+)"
)
COUNT_LAST = _pattern(r"(.+?)(?: x| ?[×*]) ?(\d+)")
PRICE_ASIDE = _pattern(rf"[(\[] ?((?:worth )?{AMOUNT}{PER}) ?[)\]]")
BARE_ASIDE = _pattern(r"^([^\d(\[]+?) ?[(\[] ?(\d+) ?[)\]](?! ?(?:\d|worth))")
PLURAL = _pattern(r"(?:(?! of ).)*[^s]s(?: of |$)")
LOOSE_SIGN = _pattern(rf"(?<=[^\W\d] )((?-i:x)|[×*+]) (?=\d)(?![\d,.]+ ?(?:{COIN}|xp))")  # `potion x 3`, `sword + 1`
HOLDER = _pattern(
    r"(.+?),?(?<! of) (?:with|holding|containing)|(.*\b(?:bag|sack|purse|pouch|chest|box|coffer|pile)e?s?) of"
)
NUMBERED = _pattern(r"\b(?:level|room|number|no\.?|volume|part|page) \d+$")
SECRET = _pattern(r"^secret(?:ly)?\b:?|(?:[,;] ?| )secret(?:ly)?$")


def read_find(line: str) -> Find:
    """Refuses whatever could be read in two ways, and says how to put it."""
    if len(line) > LONGEST_LINE:
        raise BadInput(f"A line can be at most {LONGEST_LINE} characters long.")
    text, asides = _without_asides(" ".join(plain(line).split()).rstrip(".!"))
    if not text:
        raise BadInput(f"Type what was found, like {EXAMPLES}.")
    find = _read(LOOSE_SIGN.sub(r"\1", text))
    find = structs.replace(find, **structs.asdict(asides) | {"true_name": asides.true_name_of(find.name)})
    if max(len(find.name), len(find.true_name)) > LONGEST_NAME:
        raise BadInput(f"A name can be at most {LONGEST_NAME} characters long.")
    if find.kind is FindKind.XP and find.worth > MOST_XP:
        raise BadInput(f"A line can bring at most {MOST_XP:,} XP.")
    validate(find)
    return find


def format_line(find: Find) -> str:
    """A line that reads as this find, for the GM to change."""
    each, odd = divmod(find.worth, find.quantity)
    amount = find.amount
    if amount and find.quantity > 1:
        amount = f"{amount} in all" if odd else f"{find.format_worth(each)} each"
    holds = "with" if find.kind is FindKind.COINS and find.name else ""
    charges = "" if find.charges is None else f"{find.charges} charges"
    asides = (find.true_name and f"really {find.true_name}", charges, find.notes, "secret" * find.secret)
    parts = (str(find.quantity) * (find.quantity > 1), find.name, holds, amount, *(f"({a})" for a in asides if a))
    return " ".join(filter(None, parts))


def _without_asides(text: str) -> tuple[str, Asides]:
    """Whatever stands in brackets is for the GM alone, unless it is the value."""
    if (bare := BARE_ASIDE.search(text)) and len(bare[2]) <= (3 if PLURAL.match(bare[1]) else 2):
        name, number = bare[1], bare[2]
        raise BadInput(f"Is {number} how many, or the value? Write {number} {name}, or {name} {number} gp.")
    name, asides = read_asides(PRICE_ASIDE.sub(r" \1 ", text))
    if re.search(r"[()\[\]]", name):
        raise BadInput("A bracket is left open, or stands inside another. Write it like sword (really cursed -1).")
    if unbracketed := re.search(rf"\b{REALLY}.*", name, re.IGNORECASE):
        raise BadInput(f"Put what it really is in brackets, so that the players never see it: ({unbracketed[0]}).")
    if charges := re.search(rf",? (?:with )?{CHARGES}", name, re.IGNORECASE):
        name, asides = name.replace(charges[0], ""), structs.replace(asides, charges=int(charges[1]))
    secret = asides.secret or bool(re.search(r"\bsecret(ly)?\b", name, re.IGNORECASE))
    return SECRET.sub("", name).strip(SEPARATORS), structs.replace(asides, secret=secret)


def _read(text: str) -> Find:
    if re.search(r"(?<!\w)\d*d\d+(?![a-wyz])", text, re.IGNORECASE):
        raise BadInput("Roll the dice first, and type what they came to.")
    if re.match(r"[−-] ?\d", text):
        raise BadInput("A haul only grows. To take something off, change or remove its line.")
    if loose := re.search(r"[^\W\d] [−-] ([1-5])$", text):
        raise BadInput(f"Is {loose[1]} a minus, or the value? End with -{loose[1]}, or with {loose[1]} gp.")
    if only := ONLY_AMOUNT.fullmatch(text):
        xp = only["xp"] or only["xp_first"]
        return Find(FindKind.XP, worth=read_whole(xp)) if xp else Find(FindKind.COINS, worth=read_money(text))
    if re.fullmatch(r"\d[\d\s,.+x×*]*", text):
        return Find(FindKind.COINS, worth=read_sum(text, read_money))
    if (last := AMOUNT_LAST.fullmatch(text)) and not NUMBERED.search(text):
        return _priced(text[: last.start("xp" if last["xp"] else "money")], last)
    if (first := AMOUNT_FIRST.fullmatch(text)) and not _is_a_metal_thing(first):
        return _named_after_its_amount(first)
    quantity, name = _counted(text)
    _refuse_mistyped_coins(quantity, name)
    return Find(FindKind.THING, _checked(name), quantity)


def _priced(before: str, found: re.Match[str]) -> Find:
    """`idol 2000`, `6 orcs 10 xp each`, `chest with 300 sp`"""
    quantity, name = _counted(re.sub(rf"{LINK}$", "", before, flags=re.IGNORECASE).strip(SEPARATORS))
    kind = FindKind.XP if found["xp"] else FindKind.VALUABLE
    worth = read_whole(found["xp"]) if found["xp"] else read_money(found["money"])
    _checked(before.strip(SEPARATORS) if re.search(COINAGE, before, re.IGNORECASE) else name)
    if re.search(r"(?<!of)(?<!with) \d+ ", name, re.IGNORECASE):
        raise BadInput(ONE_A_LINE)
    if holder := HOLDER.fullmatch(name):
        kind, name = FindKind.COINS if found["money"] else kind, holder[1] or holder[2]
    amount = f"{worth:,} xp" if found["xp"] else money(worth)
    if quantity > 1 and not (found["each"] or found["all"]):
        raise BadInput(f"Is {amount} for each of the {quantity:,}, or for them all? End with “each” or “in all”.")
    if found["each"] and quantity == 1 and not re.match(r"(1|one|an?)\b", before, re.IGNORECASE):
        raise BadInput(f"How many? Put the number first, like 3 {name} {amount} each.")
    return Find(kind, name, quantity, worth * quantity if found["each"] else worth)


def _is_a_metal_thing(found: re.Match[str]) -> bool:
    """`3 silver rings` are not 3 sp."""
    metal = re.fullmatch(rf"{NUMBER} [a-z]{{4,}}", found["money"] or "", re.IGNORECASE)
    return bool(metal) and not _is_a_place(found["name"])


def _is_a_place(text: str) -> bool:
    return bool(re.match(r"(?:in|inside|from|under|on|behind|at|off|for|as)\b", text, re.IGNORECASE))


def _named_after_its_amount(found: re.Match[str]) -> Find:
    """`500 gp ruby`, `300 sp in a sack`, `250 xp for the rescue`"""
    name = _checked(found["name"])
    if found["xp"]:
        return Find(FindKind.XP, re.sub(r"(?i)^(?:for|from) ", "", name), worth=read_whole(found["xp"]))
    goods = re.fullmatch(r"(?:worth )?of (.+)|in (gems|jewell?e?ry|jewels)", name, re.IGNORECASE)
    if _is_a_place(name) and not goods:
        return Find(FindKind.COINS, f"coins {name}", worth=read_money(found["money"]))
    if re.match(r"\d+ \d", found["money"]):  # 3 500 gp rubies
        raise BadInput(ONE_A_LINE)
    return Find(FindKind.VALUABLE, goods[1] or goods[2] if goods else name, worth=read_money(found["money"]))


def _counted(text: str) -> tuple[int, str]:
    if first := COUNT_FIRST.fullmatch(text):
        return read_whole(first["digits"]) if first["digits"] else NUMBER_WORDS[first["word"].casefold()], first[3]
    if last := COUNT_LAST.fullmatch(text):
        return read_whole(last[2]), last[1]
    return 1, text


def _refuse_mistyped_coins(quantity: int, name: str) -> None:
    typed = name.casefold()
    if typed in ("coins", "pieces"):
        raise BadInput(f"Which coins? Write it like {quantity:,} gp or {quantity:,} sp.")
    coinlike = re.fullmatch(r"[a-z]{1,2}|[pgescx]+", typed) or get_close_matches(typed, [*COINS, *COIN_NAMES], 1, 0.86)
    if quantity > 1 and (coinlike or sorted(typed) in map(sorted, COINS)):
        raise BadInput(f"“{name}” is not a coin. The coins are pp, gp, ep, sp and cp.")


def _checked(name: str) -> str:
    """A name holds no figure that might have been meant as a value."""
    several = r"^(?:and|&|plus)\b|(?:\band|[,&;]) \d"
    if re.search(rf"{several}|{NUMBER} ?(?:[pgesc]p|xp)\b", name, re.IGNORECASE):
        raise BadInput(ONE_A_LINE)
    measure = r"\d+(?:ft|in|lbs?|st|nd|rd|th|h)|\d+-.*"
    for word in name.split():
        if re.match(r"\d+[^\W\d]|[+−-]?\d{3}|[+−-]\d\d|[^\W\d]+\d{3}", word) and not re.fullmatch(measure, word):
            raise BadInput(f"“{word}” is unclear. A value stands last, like idol 2000 or idol 50 sp.")
    if not re.search(r"[^\W\d_]", name) or re.search(r"\b(?:each|xp)$", name, re.IGNORECASE):
        raise BadInput(f"That is unclear. Write it like {EXAMPLES}.")
    return name
