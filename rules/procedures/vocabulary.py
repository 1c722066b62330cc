"""The words of the language, and its limits."""

import re
from collections.abc import Iterable
from functools import lru_cache

MOST_DEFINITIONS = 2000
MOST_LINES = 200
MOST_ROWS = 1000
MOST_ASKS = 20
MOST_CHOICES = 100
MOST_CHARACTERS = 500_000  # of steps and formulas in all, which bounds the time that a check takes
LONGEST_LINE = 2000
LONGEST_TEXT = 10_000
DEEPEST_TABLES = 10
DEEPEST_BRACKETS = 30
MOST_STEPS = 10_000
LARGEST = 10**12
MOST_DAYS = 36_500

ABILITY_NAMES = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "dex": "Dexterity",
    "con": "Constitution",
    "cha": "Charisma",
}
TEXT_NAMES = {"name": "Their name", "class": "Their class", "kin": "Their kin", "alignment": "Their alignment"}
SUBJECT_NAMES = {
    "level": "Their level",
    "hp": "Their full hit points",
    "wounds": "Hit points that they have lost",
    "followers": "How many followers they have",
    **ABILITY_NAMES,
    **TEXT_NAMES,
    "fights": "Whether their class fights",
    "thieves": "Whether their class thieves",
    "casts": "Whether their class casts spells",
    "in_town": "Whether they are in town",
    "dead": "Whether they are dead",
    "days_dead": "Days since they died",
}
BUILT_IN_NAMES = {
    **SUBJECT_NAMES,
    "gold": "The purse now",
    "short": "What the latest pay could not cover",
    "balance": "This holding's balance",
}
FUNCTIONS = {
    "min": "min(a, b)",
    "max": "max(a, b)",
    "down": "down(a)",
    "up": "up(a)",
    "mod": "mod(con)",
    "mark": 'mark("Renown")',
    "town": 'town("Plague")',
    "balance": 'balance("Loan")',
    "value": "value(thing)",
    "ask": 'ask("Did {name} make the save?")',
}
# Each step as it is written, for messages.
STEPS = {
    "pay": "pay 10 gp",
    "gain": "gain 10 gp",
    "owe": 'owe 10 gp to "The temple"',
    "xp": "xp 100",
    "give": 'give d3 "Gems" worth 50',
    "take": "take thing",
    "identify": "identify thing",
    "heal": "heal d6",
    "hurt": "hurt d6",
    "die": 'die "A duel"',
    "revive": "revive",
    "busy": "busy 3 days",
    "jail": "jail 3 days",
    "charge": 'charge "Brawling"',
    "mark": 'mark "Renown" + 1 for 3 days',
    "unmark": 'unmark "Wanted"',
    "town mark": 'town mark "Plague" + 1 for 3 days',
    "town unmark": 'town unmark "Plague"',
    "sold out": 'sold out "Oil"',
    "open": 'open "Loan" with -500',
    "grow": "grow balance x 10%",
    "close": "close",
    "table": 'table "Mishaps" + 1',
    "say": 'say "The bells ring."',
    "note": 'note "The guild knows."',
    "rumour": 'rumour "The east stair is flooded."',
    "result": 'result "Caught"',
    "stop": "stop",
}
OPENINGS = {"if": "if level > 3: gain 10", "else": "else: gain 10", "after": "after 3 days: gain 10"}
SUBJECT_STEPS = frozenset({"xp", "heal", "hurt", "die", "revive", "busy", "jail", "charge", "mark", "unmark"})
JOINING_WORDS = ("to", "worth", "days", "for", "with", "and", "or", "not", "gp", "sp", "cp")
FIELD_WORDS = (
    "about", "steps", "who", "why_not", "secret", "asks", "cost", "takes_turn", "once_a_session", "for_others",
    "occupies", "when", "every", "dice", "rows", "once",
)  # fmt: skip
RESERVED = frozenset(
    {*BUILT_IN_NAMES, *FUNCTIONS, *" ".join(STEPS).split(), *OPENINGS, *JOINING_WORDS, *FIELD_WORDS, "rumor"}
)

# What a word processor or another keyboard makes, letter for letter, so that columns stay where they are.
PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\t\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff", " ")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
NAMEABLE = str.maketrans('"{}', "'()")


def quoted(name: str) -> str:
    """The name of a table, holding or category, as a step writes it."""
    return '"' + " ".join(name.translate(PLAIN).translate(NAMEABLE).split()) + '"'


@lru_cache(maxsize=8192)
def key(text: str) -> str:
    """What two spellings of one name have in common."""
    return quoted(text)[1:-1].casefold()


def escaped(text: str) -> str:
    """Text whose braces are only braces."""
    return text.replace("{", "{{").replace("}", "}}")


def nearest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    return next((spellings[found] for found in get_close_matches(word.casefold()[:120], spellings, 1)), "")


def with_name(text: str, name: str) -> str:
    """A row's text as it is listed before it is rolled. Other formulas stay as they are written."""
    return re.sub(r"(?i)(?<!\{)\{name\}", lambda _: name, text)
