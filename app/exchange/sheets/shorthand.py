"""The shorthand on a party sheet: `MU`, `L`, `15 (+1)`, `7/9`, `3rd`."""

import re
from collections.abc import Callable, Sequence

from rules.classes import CharacterClass
from rules.refusal import BadInput
from rules.words import squeezed

CLASS_NICKNAMES = {
    "magicuser": "mu mage wizard wiz magician",
    "fighter": "ftr fgt fm fightingman warrior",
    "cleric": "clr priest",
    "thief": "thf rogue",
    "dwarf": "dwf dwarven",
    "elf": "elven",
    "halfling": "hfl hlf hobbit",
}


class ClassNames:
    def __init__(self, classes: Sequence[CharacterClass]) -> None:
        self._exact = {calling.name: calling.name for calling in classes}
        self._own = {squeezed(name): name for name in self._exact}
        self._nicknames = {
            nickname: name for key, name in self._own.items() for nickname in CLASS_NICKNAMES.get(key, "").split()
        }

    def named(self, text: str) -> str | None:
        """The class by its name, a nickname, or the start of its name and of no other."""
        key = squeezed(text)
        if name := self._exact.get(text) or self._own.get(key) or self._nicknames.get(key):
            return name
        starting = [name for own, name in self._own.items() if key and own.startswith(key)]
        return starting[0] if len(starting) == 1 else None

    def with_level(self, text: str) -> tuple[str | None, int | None]:
        """Also reads `Fighter 3`, `MU2` and `3rd level thief`."""
        if (name := self.named(text)) or len(numbers := re.findall(r"\d+", text[:200])) != 1:
            return name, None
        name = self.named(re.sub(r"(?i)\d+(st|nd|rd|th)?|\b(level|lvl|lv)\b", "", text))
        return name, int(numbers[0]) if name else None


def _alignment(text: str) -> str:
    """On the nine-point scale, only law and chaos count."""
    key = re.sub(r"^true|^t(?=n$)|(?<=^[lnc])[gne]$|(?<=.)(good|evil|neutral)$", "", squeezed(text))
    return {"chaos": "Chaotic", "neutrality": "Neutral"}.get(key, key or text)


def _score(text: str) -> str:
    if text[0] in "+-−":
        raise BadInput(f"“{text[:40]}” is a modifier. The score is needed, from 3 to 18.")
    return re.sub(r"(?<=\d)\s*([(\[][^()]{0,12}[)\]]|[/,]?\s*[-+−–]\s*\d|/\d\d)$", "", text[:60])


def _bonus(text: str) -> str:
    """A workbook stores 5% as 0.05."""
    if fraction := re.fullmatch(r"([-+]?)0[.,](\d\d?)", text):
        return fraction[1] + fraction[2].ljust(2, "0")
    return text.removesuffix("%")


def _without(pattern: str) -> Callable[[str], str]:
    compiled = re.compile(pattern, re.IGNORECASE)
    return lambda text: compiled.sub("", text[:100]) or text


THOUSANDS = re.compile(r"(?i)^(\d{1,6})(?:\.(\d{1,3}))? ?k\b")
_whole_xp = _without(r"([.,](\d\d?|\d{4,}))?\s*(xp)?\s*(/[\d\s,.]+(xp)?)?$")  # so far / needed, less any fraction


def in_full(text: str) -> str:
    """`2.5k`"""
    return THOUSANDS.sub(lambda found: found[1] + (found[2] or "").ljust(3, "0"), text)


TIDY: dict[str, Callable[[str], str]] = {
    "alignment": _alignment,
    "level": _without(r"^(level|lvl|lv|l)\.?|(?<=\d)(st|nd|rd|th)( level)?$"),
    "xp": lambda text: _whole_xp(in_full(text)),
    "xp_bonus": _bonus,
    "hp": _without(r"^-?\d+\s*(/|of)|hp$"),  # now / at most
    "hp_now": lambda text: "0" if re.fullmatch(r"-\d+", text) else text,
    "ac": _without(r"^ac|(?<=\d)\s*[(\[].*[)\]]$"),  # descending [ascending]
    **dict.fromkeys(("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"), _score),
}
