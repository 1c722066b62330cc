"""Raising a henchman to a retainer."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.abilities import AbilityRules
from rules.classes import CharacterClass, hp_for_level
from rules.dice import Dice, Preset, Term
from rules.fields import BX, OURS, POSTS, Copper, Count, Die, EndlessDie, Modifier, Name, Rules, about, row_for
from rules.money import cannot_pay
from rules.people import ABILITIES, CharismaTable, Person, Rank, Score, charisma_modifier
from rules.refusal import Objections, check, never
from rules.words import capital, counted, signed


class Reaction(StrEnum):
    LEAVES = "leaves"
    BARRED = "barred"
    HESITATES = "hesitates"
    PROMOTED = "promoted"
    DEVOTED = "devoted"


class ReactionRow(Rules, frozen=True):
    least: Annotated[Modifier, about("From total", "The lowest total in this row.", POSTS)]
    result: Annotated[Reaction, about("Result", "How the henchman answers.", POSTS)]


class PromotionRules(Rules, frozen=True):
    price: Annotated[Copper, about("Price", "Paid whatever the result.", POSTS)]
    least_delves: Annotated[Count, about("Delves needed", "A henchman must have survived this many.", POSTS)]
    die: Annotated[Die, about("Reaction dice", "Rolled for the henchman's answer.", POSTS)]
    per_delve: Annotated[Modifier, about("For each delve", "Added for each delve that they have been on.", POSTS)]
    no_charisma: Annotated[bool, about("Leave out Charisma", "The master's modifier is not added.", OURS)]
    rows: Annotated[
        tuple[ReactionRow, ...],
        Meta(min_length=1, max_length=10),
        about("Reaction table", "The first row also takes every lower total.", POSTS),
    ]
    barred_for_a_session: Annotated[
        bool, about("Barred only for a session", "A barred henchman may be asked again next session.", OURS)
    ]
    hesitation: Annotated[Modifier, about("Hesitation bonus", "Added to later tries each time they hesitate.", POSTS)]
    devotion: Annotated[Modifier, about("Devotion", "A devoted retainer's permanent morale bonus.", POSTS)]
    plain_score: Annotated[Score, about("Ability taken", "The score that may be taken instead of a roll.", POSTS)]
    ability_die: Annotated[EndlessDie, about("Ability dice", "Rolled for an ability that is not taken.", BX)]


class RetainerChoices(Struct, frozen=True):
    """What the master decides before any ability is rolled."""

    class_name: Annotated[Name, about("Class")]
    strength: Annotated[bool, about("Roll Strength")] = False
    intelligence: Annotated[bool, about("Roll Intelligence")] = False
    wisdom: Annotated[bool, about("Roll Wisdom")] = False
    dexterity: Annotated[bool, about("Roll Dexterity")] = False
    constitution: Annotated[bool, about("Roll Constitution")] = False
    charisma: Annotated[bool, about("Roll Charisma")] = False


class NewRetainer(Struct, frozen=True):
    calling: CharacterClass
    abilities: dict[str, int]
    hp: int
    ac: int | None
    xp: int
    xp_bonus: int


@check
def check_eligible(henchman: Person, rules: PromotionRules) -> Objections:
    if henchman.rank is not Rank.HENCHMAN:
        yield never(f"{henchman.name} is not a henchman.")
    if henchman.delves < rules.least_delves:
        yield f"{henchman.name} needs {counted(rules.least_delves, 'delve')} first."
    elif henchman.delves and not henchman.passed_check:
        yield f"{henchman.name} did not pass the last morale check."
    if henchman.barred:
        yield f"{henchman.name} will not be asked again" + (" this session." if rules.barred_for_a_session else ".")


@check
def check_promotion(
    master: Person, henchman: Person, classes: Sequence[CharacterClass], rules: PromotionRules
) -> Objections:
    yield check_eligible(henchman, rules)
    if not any(calling.kin is henchman.kin for calling in classes):
        yield never(f"The house rules have no {henchman.kin} class.")
    if henchman.master_id != master.id:
        yield f"{henchman.name} does not follow {master.name}."
    yield cannot_pay(master.name, master.purse, rules.price)


def meanings(rules: PromotionRules) -> dict[Reaction, str]:
    return {
        Reaction.LEAVES: "Leaves the party",
        Reaction.BARRED: "Barred from further tries" + " this session" * rules.barred_for_a_session,
        Reaction.HESITATES: f"Hesitates: {signed(rules.hesitation)} on later tries",
        Reaction.PROMOTED: "Promoted",
        Reaction.DEVOTED: f"Devoted: promoted, with {signed(rules.devotion)} morale",
    }


def reaction_terms(
    master: Person, henchman: Person, rules: PromotionRules, charisma: CharismaTable
) -> tuple[Term, ...]:
    return (
        Term(henchman.delves * rules.per_delve, "for " + counted(henchman.delves, "delve")),
        Term(henchman.hesitation, "hesitation"),
        Term(0 if rules.no_charisma else charisma_modifier(master, charisma), "Charisma"),
    )


def reaction(terms: Sequence[Term], rules: PromotionRules, dice: Dice) -> Reaction:
    return row_for(rules.rows, dice.roll(rules.die, "reaction", "Reaction", *terms)).result


def new_retainer(
    henchman: Person, classes: Sequence[CharacterClass], rules: PromotionRules, scores: AbilityRules, dice: Dice
) -> NewRetainer:
    open_to = {calling.name: calling for calling in classes if calling.kin is henchman.kin}
    chosen = dice.ask(
        "schooling",
        f"{henchman.name} accepts. Pick a class, and the abilities to roll on {rules.ability_die}; "
        f"the rest are {rules.plain_score}.",
        RetainerChoices(next(iter(open_to))),
        {"class_name": [(name, name) for name in open_to]},
        Preset("Roll all six", "6", dict.fromkeys(ABILITIES, True)),
    )
    abilities = {
        ability: min(18, max(3, dice.roll(rules.ability_die, "ability", capital(ability))))
        if getattr(chosen, ability)
        else rules.plain_score
        for ability in ABILITIES
    }
    calling = open_to[chosen.class_name]
    rolled = hp_for_level(henchman.name, calling, 1, scores.hit_die_term(abilities["constitution"]), dice)
    xp, bonus = (
        calling.short_of_level_after(1, henchman.xp),
        henchman.xp_bonus or scores.xp_bonus(calling.prime, abilities),
    )
    nimbler = scores.modifier(abilities["dexterity"]) - scores.modifier(henchman.dexterity)
    ac = None if henchman.ac is None else henchman.ac - nimbler
    return NewRetainer(calling, abilities, max(henchman.hp or 0, rolled), ac, xp, bonus)
