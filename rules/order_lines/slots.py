"""What an activity's plan asks, as a line of text names it."""

import re
import unicodedata
from typing import Any

from msgspec import Struct

from rules.downtime.activity import Activity, Doer
from rules.fields import Field, Kind, fields_of

GMS_OWN = ("approved", "played_out")  # No player decides these.
SHORT_NAMES = {
    "hit_dice": ("hd",),
    "level": ("level", "lvl", "lv"),
    "in_purview": ("purview",),
    "spending": ("a month", "each month", "per month"),
}
BLANKS = {Kind.WHOLE: "number", Kind.MONEY: "gp"}  # in a line to send
# Besides its title and its key.
VERBS = {
    "arena": ("fight in the arena", "arena fight", "the arena", "gladiator", "bout"),
    "training": ("train", "train followers", "teach"),
    "militia": ("drill militia", "drill the militia", "drill", "drilling", "train militia", "training militia"),
    "assassination": ("assassinate", "assassinating"),
    "theft": ("steal", "stealing", "thieving"),
    "racketeering": ("racket", "racketeer"),
    "learning": ("learn", "learn a spell", "learn the spell"),
    "research": ("researching", "research a spell"),
    "congregation": ("recruiting", "found a congregation"),
    "ministering": ("minister",),
}


def folded(text: str) -> str:
    """Without case, accents or punctuation."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


class PlanSlot(Struct, frozen=True):
    field: Field
    choices: tuple[tuple[Any, str], ...] | None  # each with its name, less any price or calling after it
    leads: bool  # Bare text goes here, with no label.

    @property
    def label(self) -> str:
        return self.field.name.removeprefix("ask_").replace("_", " ")

    @property
    def is_spell(self) -> bool:
        return folded(self.field.title) == "spell"

    @property
    def is_spell_level(self) -> bool:
        return folded(self.field.title) == "spell level" and self.field.kind is Kind.WHOLE

    @property
    def labels(self) -> list[str]:
        """Folded, the longest first."""
        short = SHORT_NAMES.get("level" if self.is_spell_level else self.field.name, ())
        names = {folded(name) for name in (self.label, self.field.title, *short)}
        return sorted(filter(None, names | {name.removesuffix("s") for name in names}), key=lambda n: (-len(n), n))


def slots_of(activity: Activity[Any], doer: Doer) -> list[PlanSlot]:
    offered, slots = activity.choices(doer), list[PlanSlot]()
    plan: type[Struct] = activity.Plan
    for field in fields_of(plan):
        if field.name in (*activity.unasked(), *GMS_OWN):
            continue
        own, listed = field.name.startswith("ask_"), offered.get(field.name)
        if listed is None and field.kind is Kind.CHOICE:
            listed = [(member, member.value) for member in field.type]
        named = listed and [(value, name if own else _bare(name)) for value, name in listed]
        leads = field.kind is Kind.TEXT and listed is None and bool(own or field.least or not slots)
        slots.append(PlanSlot(field, None if named is None else tuple(named), leads))
    return slots


def _bare(name: str) -> str:
    return re.sub(r"(, (?:(?!, ).)*| \([-+−]\d+\))$", "", name)


def names_of_activity(activity: Activity[Any]) -> set[str]:
    """Folded. `Carousing` is also `carouse`, and `Shopping` `shop`."""
    title = folded(activity.title)
    if activity.key.isalpha():
        return {title, activity.key, *VERBS.get(activity.key, ())}
    first, space, rest = title.partition(" ")
    stem = first.removesuffix("ing")
    verbs = (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)) if stem != first and len(stem) > 2 else ()
    return {title, *(verb + space + rest for verb in verbs)} - {""}
