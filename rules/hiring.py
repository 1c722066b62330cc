"""Finding henchmen."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Dice, Option, Term
from rules.fields import (
    OURS,
    POSTS,
    Copper,
    Count,
    Die,
    EndlessDie,
    Faults,
    Identified,
    Line,
    Modifier,
    Name,
    Rules,
    about,
    row_for,
    uncovered,
)
from rules.money import cannot_pay, money
from rules.people import Alignment, CharismaTable, Kin, Person, charisma_modifier, no_free_slot
from rules.refusal import Objections, check
from rules.words import capital, counted

LOCKED_OUT, NOBODY, SPECIAL = "locked out", "nobody", "special"


class Drinks(Rules, frozen=True):
    price: Annotated[Copper, about("Drinks", "Paid before the roll, for one attempt.", POSTS)]
    die: Annotated[Die, about("Hiring die", "Rolled for this attempt.", POSTS)]


class Hireling(Identified, frozen=True):
    least: Annotated[Modifier, about("From total", "The lowest total that finds them.", POSTS)]
    name: Annotated[Name, about("Kind", "What they are called.", POSTS)]
    fee: Annotated[Copper, about("Fee", "For each delve, times the master's level.", POSTS)]
    hit_die: Annotated[EndlessDie, about("Hit die", "Rolled for their hit points.", POSTS)]
    ac: Annotated[Modifier, about("AC", "Their armour class.", POSTS)]
    attack: Annotated[Line, about("Attack", "Their weapon and its damage.", POSTS)]
    morale: Annotated[Count, about("Morale", "Before any modifiers.", POSTS)]
    kin: Annotated[Kin, about("People", "Decides their names, and their class if promoted.", POSTS)] = Kin.HUMAN
    alignment: Annotated[Alignment | None, about("Alignment", "Leave empty to roll it.", POSTS)] = None
    band: Annotated[EndlessDie | None, about("Band", "How many come. Leave empty for one.", POSTS)] = None
    plural: Annotated[Line, about("Plural", "What several are called.", POSTS)] = ""

    def several(self, number: int) -> str:
        return f"one {self.name}" if number == 1 else counted(number, self.name, self.plural)


class AlignmentRow(Rules, frozen=True):
    least: Annotated[Modifier, about("From roll", "The lowest roll in this row.", POSTS)]
    alignment: Annotated[Alignment, about("Alignment", "The henchman's alignment.", POSTS)]


Table = Annotated[tuple[Hireling, ...], Meta(min_length=1, max_length=30)]


class HiringRules(Rules, frozen=True):
    drinks: Annotated[
        tuple[Drinks, ...],
        Meta(min_length=1, max_length=6),
        about("Drinks", "What a player may spend, and the die that it buys.", POSTS),
    ]
    attempt_penalty: Annotated[
        Count, about("Penalty for each attempt", "Taken off for each earlier attempt by anyone this session.", POSTS)
    ]
    locked_out_on: Annotated[
        Modifier, about("Locked out on", "This total or lower bars hiring until the next session or level.", POSTS)
    ]
    rows: Annotated[Table, about("Hiring table", "Totals below the first row find nobody.", POSTS)]
    special_on: Annotated[Modifier, about("Special on", "This total or higher rolls on the special table.", POSTS)]
    special_die: Annotated[Die, about("Special die", "Picks a row of the special table.", POSTS)]
    specials: Annotated[Table, about("Special table", "The elf's and halflings' fees are our ruling.", OURS)]
    alignment_die: Annotated[Die, about("Alignment die", "Rolled for a henchman with no set alignment.", POSTS)]
    alignments: Annotated[
        tuple[AlignmentRow, ...],
        Meta(min_length=1, max_length=10),
        about("Alignments", "What the alignment die gives.", POSTS),
    ]

    @property
    def results(self) -> list[str]:
        """Of a hiring roll, the worst first."""
        return [LOCKED_OUT, NOBODY, *(row.name for row in self.rows), SPECIAL]

    @property
    def hirelings(self) -> tuple[Hireling, ...]:
        return (*self.rows, *self.specials)

    def hireling(self, kind: str) -> Hireling | None:
        return next((row for row in self.hirelings if row.name.casefold() == kind.casefold()), None)

    def faults(self) -> Faults:
        if self.locked_out_on >= self.rows[0].least:
            yield ("locked_out_on",), f"This overlaps the hiring table, which starts at {self.rows[0].least}."
        if self.special_on <= self.rows[-1].least:
            yield ("special_on",), f"This overlaps the hiring table, whose last row starts at {self.rows[-1].least}."
        yield from uncovered("specials", self.specials, self.special_die)
        yield from uncovered("alignments", self.alignments, self.alignment_die)
        taken = {LOCKED_OUT, NOBODY, SPECIAL}
        for table in ("rows", "specials"):
            for row, hireling in enumerate(getattr(self, table)):
                if hireling.name.casefold() in taken:
                    yield (table, row, "name"), f"“{hireling.name}” is another result of hiring already."
                taken.add(hireling.name.casefold())
        prices = [drinks.price for drinks in self.drinks]
        for row, price in enumerate(prices):
            if price in prices[:row]:
                yield ("drinks", row, "price"), "Another row has this price already."


class Offer(Struct, frozen=True):
    hireling: Hireling
    number: int

    @property
    def key(self) -> str:
        return f"{self.number} {self.hireling.name}"


@check
def check_hiring(master: Person, followers: int, drinks: Drinks, charisma: CharismaTable) -> Objections:
    if master.locked_out:
        yield f"{master.name} is locked out of hiring until the next session or their next level."
    yield no_free_slot(master, followers, charisma)
    yield cannot_pay(master.name, master.purse, drinks.price)


def hiring_terms(master: Person, attempts: int, rules: HiringRules, charisma: CharismaTable) -> tuple[Term, Term]:
    return (
        Term(charisma_modifier(master, charisma), "Charisma"),
        Term(-attempts * rules.attempt_penalty, "for an earlier attempt" if attempts == 1 else "for earlier attempts"),
    )


def hiring_result(drinks: Drinks, terms: tuple[Term, ...], rules: HiringRules, dice: Dice) -> str:
    """The kind of hireling found, or LOCKED_OUT, NOBODY or SPECIAL."""
    total = dice.roll(drinks.die, "hire", "Hiring", *terms)
    if total <= rules.locked_out_on:
        return LOCKED_OUT
    if total >= rules.special_on:
        return SPECIAL
    return row_for(rules.rows, total).name if total >= rules.rows[0].least else NOBODY


def take_offer(
    result: str,
    master: Person,
    slots: int,
    wanted: str,
    rules: HiringRules,
    dice: Dice,
    drawback: Callable[[Offer], str] = lambda _: "",
) -> Offer | None:
    """The player takes the row rolled, a lower one, or nobody. Naming a `wanted` kind beforehand skips the choice."""
    kinds = [row.name for row in rules.rows]
    rows = rules.rows if result == SPECIAL else rules.rows[: kinds.index(result) + 1] if result in kinds else ()
    if settled := [row for row in rows if row.name == wanted]:
        return Offer(settled[0], min(slots, _band(settled[0], dice)))
    if result == SPECIAL:
        table = ", ".join(f"{row.least} {row.name}" for row in rules.specials)
        rows = (*rows, row_for(rules.specials, dice.roll(rules.special_die, "special", "Special", needs=table)))
    offers = [Offer(row, number) for row in reversed(rows) for number in range(min(slots, _band(row, dice)), 0, -1)]
    options = [
        Option(offer.key, capital(offer.hireling.several(offer.number)), _terms(offer, master), drawback(offer))
        for offer in offers
    ]
    taken = dice.choose("take", f"Whom does {master.name} hire?", [*options, Option(NOBODY, "Nobody")])
    return next((offer for offer in offers if offer.key == taken), None)


def _band(hireling: Hireling, dice: Dice) -> int:
    return max(1, dice.roll(hireling.band, "band", "How many")) if hireling.band else 1


def _terms(offer: Offer, master: Person) -> str:
    row = offer.hireling
    fee = money(delve_fee(row.fee, master)) + (" each" if offer.number > 1 else "")
    return f"{fee} a delve · HD {row.hit_die} · AC {row.ac} · {row.attack} · base morale {row.morale}"


def delve_fee(fee: int, master: Person) -> int:
    return fee * master.level


def roll_hp(name: str, hireling: Hireling, dice: Dice) -> int:
    return max(1, dice.roll(hireling.hit_die, "hp", f"{name}'s hp"))


def roll_alignment(name: str, hireling: Hireling, rules: HiringRules, dice: Dice) -> Alignment:
    if hireling.alignment:
        return hireling.alignment
    return row_for(rules.alignments, dice.roll(rules.alignment_die, "alignment", f"{name}'s alignment")).alignment
