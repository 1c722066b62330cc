"""Reads what follows the activity in an order: `uncommon, 2 times`. Whatever it cannot place is refused."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from rules.downtime.activity import Activity, Doer
from rules.fields import Kind
from rules.money import COINS
from rules.order_lines.slots import BLANKS, PlanSlot, folded, slots_of
from rules.refusal import BadInput
from rules.spells import is_more_than_a_spell, spell_meant, usual_level
from rules.words import listed

QUOTED = r'"[^"]*"|“[^”]*”'
PIECE = re.compile(rf"(?:{QUOTED}|(?<=\d),(?=\d{{3}}(?!\d))|[^,;()])+")
NUMBER = r"[-+−]?\d[\d,.]*"
SUM_OF_COINS = rf"(?:{NUMBER} ?(?:{'|'.join(COINS)})\b ?)+"
FILLER = re.compile(r"(?:for|with|of|at|on|to|in|and) +", re.IGNORECASE)
COUNTS = dict(zip(["one", "two", "three", "four", "five", "six", "seven", "eight"], range(1, 9), strict=True))
COUNTS |= {"once": 1, "twice": 2, "thrice": 3}
TIMING = re.compile(
    rf"""(?:^|\s)(?:
        (?P<times>(?:\d+|{"|".join(COUNTS)})\ times? | \d+\ ?[x×] | [x×]\ ?\d+ | once | twice | thrice)
      | (?P<until_stopped>(?:repeat\ )?until\ (?:stopped|further\ notice|i\ say\ (?:stop|so|otherwise)))
      | (?P<wait>(?:start(?:ing)?\ )?(?:in|after)\ \d+\ days?)
      | (?P<secret>^secret | secretly | in\ secret | ^public | openly)
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
COURTESY = re.compile(r"(?:(?:^|[ ,]+)(?:please|pls|thanks|thank you))?[^\w\"”?']*$", re.IGNORECASE)
# Talk, or a detail that lacks its comma.
NO_NAME = re.compile(rf"^(?:is|was|seems|looks|sounds) |[a-z]{{3}}[.!] [A-Z]|\s(?:secret|{SUM_OF_COINS})$")
MOST_CHOICES_NAMED = 8
LONGEST_BARE_NAME = 4  # words, unless it has a capital
NUMBERS = (Kind.WHOLE, Kind.MONEY)


def read_details(activity: Activity[Any], doer: Doer, text: str) -> tuple[Any, dict[str, Any]]:
    """The plan, with the form's usual answer for whatever is not said, and the fields of its timing."""
    reader = _DetailReader(activity.title, slots_of(activity, doer), doer.common.week)
    blanks = {*BLANKS.values(), *(slot.label for slot in reader.slots)}

    def filled_in(found: re.Match[str]) -> str:
        if found[1] and (found[1] in blanks or " or " in found[1]):
            raise BadInput(f"{found[0]} is still to be filled in.")
        return found[1] or found[0]

    for piece in PIECE.findall(COURTESY.sub("", re.sub(rf"{QUOTED}|<([^<>]+)>", filled_in, text))):
        for part in re.split(rf"\s[-–—]\s(?=(?:[^\"“”]|{QUOTED})*$)", piece):
            reader.take(part.strip(" .!"))
    for slot in reader.slots:
        if slot.field.kind is Kind.GROUP and slot.field.name not in reader.values:
            raise BadInput(f"Say which {slot.label}.")
    approval = {"approved": True} if "approved" in activity.Plan.__struct_fields__ else {}  # The GM gives the order.
    values = activity.implied(reader.values) | reader.spell_level(doer) | reader.values
    plan = structs.replace(activity.first_plan(doer), **values, **approval)
    return structs.replace(plan, **activity.usual_figures(plan, doer) | values), reader.timing


class _DetailReader:
    def __init__(self, title: str, slots: list[PlanSlot], week: int) -> None:
        self.title, self.slots, self.week = title, slots, week
        self.values: dict[str, Any] = {}
        self.timing: dict[str, Any] = {}

    def take(self, piece: str) -> None:
        """Timings and labelled numbers need no comma before them, so they are taken off the end first."""
        while piece and not self._choice(piece) and (rest := self._off_the_end(piece)) != piece:
            piece = rest.strip()
        if piece and not (self._choice(piece) and self._set(*self._choice(piece)[0])):
            self._place(piece)

    def spell_level(self, doer: Doer) -> dict[str, int]:
        """That of the B/X spell which it names, for a plan that asks."""
        spell = next((self.values.get(slot.field.name) for slot in self.slots if slot.is_spell), None)
        level = usual_level(spell, doer.person.class_name) if isinstance(spell, str) else None
        return {slot.field.name: level for slot in self.slots if level and slot.is_spell_level}

    def _set(self, slot: PlanSlot, value: Any) -> bool:
        name = slot.field.name
        if slot.field.kind is Kind.LIST:
            value = tuple(sorted({*self.values.get(name, ()), *value}))
        elif self.values.get(name, value) != value:
            raise BadInput(f"It gives the {slot.label} twice.")
        self.values[name] = value
        return True

    def _off_the_end(self, piece: str) -> str:
        if found := TIMING.search(piece):
            name, words = found.lastgroup or "", found[0].casefold().split()
            digits = re.search(r"\d+", found[0])
            value = int(digits[0][:12]) if digits else COUNTS.get(words[0], words[0] not in ("public", "openly"))
            if self.timing.setdefault(name, value) != value:
                raise BadInput(f"“{found[0].strip()}” goes against what it says elsewhere.")
            return piece[: found.start()]
        for slot in (slot for slot in self.slots if slot.field.kind in NUMBERS and slot.choices is None):
            label = "|".join(label.replace(" ", r"\W+") for label in slot.labels) or "(?!)"
            amount = f"{SUM_OF_COINS}|{NUMBER}" if slot.field.kind is Kind.MONEY else NUMBER
            forms = rf"(?:{label})\b[:=?\s]*({amount})", rf"({amount})(?:st|nd|rd|th)?[\s-]*(?:{label})"
            for form in forms:
                if found := re.search(rf"(?:^|\s)(?:(?:for|with|of|at) )?{form}$", piece, re.IGNORECASE):
                    self._set(slot, slot.field.read(found[1]))
                    return piece[: found.start()]
        return piece

    def _choice(self, piece: str) -> list[tuple[PlanSlot, Any]]:
        """The choices whose whole name this is, with or without their label."""
        said = {folded(piece), folded(_without_filler(piece))}
        return [
            (slot, value)
            for slot in self.slots
            if slot.field.kind is not Kind.LIST and slot.field.name not in self.values
            for value, name in slot.choices or ()
            if not said.isdisjoint(_ways_to_say(slot, name))
        ]

    def _place(self, piece: str) -> None:
        for slot in self.slots:
            for label in slot.labels:
                if slot.field.kind is Kind.SWITCH and folded(piece) in (label, f"not {label}", f"no {label}"):
                    self._set(slot, folded(piece) == label)
                    return
                # A capital starts a name, such as "Spell Turning", unless a colon follows the label.
                gap = r"\s*[:=]\s*" if slot.leads and piece[0].isupper() else r"(?:\s*[:=?]\s*|\s+)"
                if found := re.match(label.replace(" ", r"\W+") + gap, piece, re.IGNORECASE):
                    self._set(slot, _value(slot, piece[found.end() :]))
                    return
        self._place_bare(piece)

    def _place_bare(self, piece: str) -> None:
        bare = _without_filler(piece)
        if (weeks := re.fullmatch(r"(\d{1,4}) weeks?", bare)) and any(slot.label == "days" for slot in self.slots):
            return self.take(f"days {int(weeks[1]) * self.week}")
        free = [slot for slot in self.slots if slot.field.name not in self.values or slot.field.kind is Kind.LIST]
        if re.fullmatch(rf"{NUMBER}|{SUM_OF_COINS}", bare, re.IGNORECASE):
            kinds = NUMBERS if re.fullmatch(NUMBER, bare) else (Kind.MONEY,)
            fitting, piece = [slot for slot in free if slot.field.kind in kinds and slot.choices is None], bare
        else:
            fitting = [slot for slot in free if slot.leads] or [slot for slot in free if slot.choices is not None]
        if not fitting:
            takes = listed([*map(_with_choices, self.slots), "“2 times”", "“in 3 days”"], "or")
            raise BadInput(f"“{piece[:40]}” is not understood. {self.title} takes {takes}.")
        slot = fitting[0]
        piece = piece.removeprefix("of ") if slot.is_spell else piece
        rambles = piece.islower() and piece[0].isalpha() and piece.split()[LONGEST_BARE_NAME:]
        runs_on = slot.is_spell and (is_more_than_a_spell(piece) or piece.startswith("to "))
        if slot.is_spell and (meant := spell_meant(piece)):
            raise BadInput(f"Did you mean {meant}? If the spell is “{piece[:40]}”, put it in quotes.")
        if slot.leads and slot.field.least and (rambles or runs_on or NO_NAME.search(piece)):
            raise BadInput(f"If “{piece[:40]}” is the {slot.label}, put it in quotes.")
        self._set(slot, _value(slot, piece if slot.leads else bare))
        return None


def _without_filler(piece: str) -> str:
    return piece[found.end() :] if (found := FILLER.match(piece)) else piece


def _ways_to_say(slot: PlanSlot, name: str) -> Iterator[str]:
    first, space, rest = folded(name).partition(" ")
    bare, in_figures = rest * (first in ("a", "an", "the")), f"{COUNTS.get(first, first)}{space}{rest}"
    for said in {folded(name), bare, in_figures} - {""}:
        yield from (said, f"the {said}")
        yield from (way for label in slot.labels for way in (f"{label} {said}", f"{said} {label}"))


def _value(slot: PlanSlot, text: str) -> Any:
    if slot.field.kind is Kind.LIST:
        whole = [value for value, name in slot.choices or () if folded(name) == folded(text)]
        names = re.split(rf"\s(?:and|&|\+)\s(?=(?:[^\"“”]|{QUOTED})*$)", text)
        return whole if len(whole) == 1 else [_chosen(slot, name) for name in names]
    if slot.choices is not None:
        return _chosen(slot, text)
    return slot.field.read(text[1:-1] if re.fullmatch(QUOTED, text) else text)


def _chosen(slot: PlanSlot, text: str) -> Any:
    """By its whole name, or by words that only one choice has."""
    choices, said = slot.choices or (), folded(text)
    found = [value for value, name in choices if folded(name) == said]
    found = found or [value for value, name in choices if said and f" {said} " in f" {folded(name)} "]
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"“{text[:40]}” fits more than one {slot.label.removesuffix('s')}.")
    named = f": {few}" if (few := _few_choices(slot)) else ""
    raise BadInput(f"“{text[:40]}” is not among the choices for {slot.label}{named}.")


def _with_choices(slot: PlanSlot) -> str:
    return f"{slot.label} ({few})" if (few := _few_choices(slot)) else slot.label


def _few_choices(slot: PlanSlot) -> str:
    """Empty if there are too many to name."""
    names = [name for _, name in slot.choices or ()]
    return listed(names, "or") if 0 < len(names) <= MOST_CHOICES_NAMED else ""
