"""Morale scores, and the check after a delve."""

from typing import Annotated

from msgspec import structs

from rules.dice import Dice, Term
from rules.fields import BX, OURS, POSTS, Die, Modifier, Rules, about
from rules.people import Kin, Person, Rank


class Regard(Rules, frozen=True):
    lawful: Annotated[Modifier, about("Lawful master", "Added to morale under a Lawful master.", POSTS)]
    neutral: Annotated[Modifier, about("Neutral master", "Added to morale under a Neutral master.", POSTS)]
    chaotic: Annotated[Modifier, about("Chaotic master", "Added to morale under a Chaotic master.", POSTS)]


class MoraleRules(Rules, frozen=True):
    die: Annotated[Die, about("Morale dice", "A follower stays on a roll at or under their score.", BX)]
    per_loss: Annotated[Modifier, about("For each party member lost", "Added to the score for one check.", POSTS)]
    per_level: Annotated[Modifier, about("For each level gained", "Added to the score for one check.", POSTS)]
    retainers_roll: Annotated[bool, about("Retainers roll too", "Retainers check morale after a delve.", OURS)]
    same_kin: Annotated[
        Modifier, about("Master of the same kind", "For a dwarf, elf or halfling under one of their own.", POSTS)
    ]
    under_heir: Annotated[
        Modifier, about("Following an heir", "The other retainers' permanent change after a succession.", POSTS)
    ]
    lawful: Annotated[Regard, about("Lawful followers", "How they regard each kind of master.", POSTS)]
    neutral: Annotated[Regard, about("Neutral followers", "How they regard each kind of master.", POSTS)]
    chaotic: Annotated[Regard, about("Chaotic followers", "How they regard each kind of master.", POSTS)]


def morale_terms(follower: Person, master: Person | None, rules: MoraleRules) -> tuple[Term, ...]:
    own = (Term(follower.morale, f"as {follower.kind or 'hired'}"), Term(follower.morale_change, "for good"))
    if master is None:
        return own
    regard = getattr(getattr(rules, follower.alignment.lower()), master.alignment.lower())
    kin = rules.same_kin if follower.kin is master.kin and follower.kin is not Kin.HUMAN else 0
    return (
        *own,
        Term(regard, f"{follower.alignment} under a {master.alignment} master"),
        Term(kin, f"for a fellow {master.kin}"),
    )


def under_heir(follower: Person, heir: Person, rules: MoraleRules) -> Person:
    """A retainer takes it ill that one of their fellows now leads."""
    change = rules.under_heir if follower.rank is Rank.RETAINER else 0
    return structs.replace(follower, master_id=heir.id, morale_change=follower.morale_change + change)


def delve_terms(lost: int, levelled: int, rules: MoraleRules) -> tuple[Term, Term]:
    return Term(lost * rules.per_loss, f"for {lost} lost"), Term(levelled * rules.per_level, f"for {levelled} levelled")


def checks_morale(person: Person, rules: MoraleRules) -> bool:
    return person.rank is Rank.HENCHMAN or (person.rank is Rank.RETAINER and rules.retainers_roll)


def stays(name: str, score: int, rules: MoraleRules, dice: Dice, natural: int | None = None) -> bool:
    needs = f"stays on {score} or less"
    return dice.at_most(score, rules.die, "morale", f"{name}'s morale", needs=needs, natural=natural)
