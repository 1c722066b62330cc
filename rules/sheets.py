"""What the GM types about a person or an item."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.fields import Balance, Copper, Count, Line, Modifier, Name, Prose, Quantity, Xp, about, between, fields_of
from rules.people import USUAL_SCORE, Alignment, Level, Score

Hp = Annotated[int, between(0, 10_000)]


class Sheet(Struct, frozen=True, kw_only=True):
    name: Annotated[Name, about("Name")]
    alignment: Annotated[Alignment, about("Alignment")] = Alignment.NEUTRAL
    purse: Annotated[Balance, about("Gold", "12, 12.5 or 3 gp 5 sp")] = 0
    xp: Annotated[Xp | None, about("XP", "Left empty, it is the least for the level.")] = None
    xp_bonus: Annotated[Modifier | None, about("XP bonus %", "Left empty, it comes from the prime requisite.")] = None
    strength: Annotated[Score | None, about("Strength")] = None
    intelligence: Annotated[Score | None, about("Intelligence")] = None
    wisdom: Annotated[Score | None, about("Wisdom")] = None
    dexterity: Annotated[Score | None, about("Dexterity")] = None
    constitution: Annotated[Score | None, about("Constitution")] = None
    hp: Annotated[Hp | None, about("Hit points")] = None
    wounds: Annotated[Hp, about("Wounds", "Hit points lost. They heal in town.")] = 0
    ac: Annotated[Modifier | None, about("AC")] = None
    weapon: Annotated[Line, about("Weapon")] = ""
    notes: Annotated[Prose, about("GM notes", "Never shown to the players.")] = ""


class CharacterSheet(Sheet, frozen=True, kw_only=True):
    player: Annotated[str, Meta(max_length=120), about("Player", "Left empty, the character waits for one.")] = ""
    class_name: Annotated[Name, about("Class")]
    level: Annotated[Level, about("Level")] = 1
    charisma: Annotated[Score | None, about("Charisma", "Left empty, it counts as 9 until you fill it in.")] = None
    locked_out: Annotated[bool, about("Locked out of hiring")] = False


class FollowerSheet(Sheet, frozen=True, kw_only=True):
    """With a class this is a retainer; without one, a henchman. Empty figures come from the kind's hiring row."""

    master_id: Annotated[int | None, about("Master")] = None
    kind: Annotated[Line, about("Kind", "The row of the hiring table that they came from.")] = ""
    class_name: Annotated[Line, about("Class", "A follower with a class is a retainer.")] = ""
    level: Annotated[Level, about("Level")] = 1
    charisma: Annotated[Score, about("Charisma")] = USUAL_SCORE
    fee: Annotated[Copper | None, about("Fee", "For each delve, before the master's level.")] = None
    morale: Annotated[Count | None, about("Base morale", "The hiring table's figure.")] = None
    morale_change: Annotated[Modifier, about("Permanent morale change")] = 0
    delves: Annotated[Annotated[int, between(0, 100_000)], about("Delves")] = 0
    hesitation: Annotated[Annotated[int, between(-10_000, 10_000)], about("Hesitation bonus")] = 0
    passed_check: Annotated[bool, about("Passed the latest morale check")] = True
    barred: Annotated[bool, about("Barred from promotion")] = False


class ItemSheet(Struct, frozen=True):
    name: Annotated[Name, about("Item")]
    quantity: Annotated[Quantity, about("How many")] = 1
    price: Annotated[Copper, about("Price", "For one pack. Repairs and sales start from it.")] = 0
    pack: Annotated[Quantity, about("Pack", "How many come for that price.")] = 1
    notches: Annotated[Count, about("Notches")] = 0
    edged: Annotated[bool, about("Edged weapon")] = False
    silvered: Annotated[bool, about("Silvered")] = False
    loot: Annotated[bool, about("Loot: sells at its full price")] = False
    secret: Annotated[bool, about("Secret from the players")] = False
    detail: Annotated[Line, about("Detail", "Armour's AC or a weapon's damage: AC 5, or d8+1.")] = ""
    shield: Annotated[bool, about("Shield")] = False
    true_name: Annotated[
        str, Meta(max_length=120), about("True name", "The players see it only once the item is identified.")
    ] = ""
    charges: Annotated[Count | None, about("Charges", "Never shown to the players.")] = None
    notes: Annotated[Prose, about("GM notes", "Never shown to the players.")] = ""


def within_limits(figures: dict[str, Any]) -> dict[str, Any]:
    """Holds what play adds up inside a sheet's limits, so that the sheet can always be saved again."""
    held = dict(figures)
    for field in fields_of(FollowerSheet):
        # Zero is left alone: it is a henchman's level.
        if (figure := held.get(field.name)) and type(figure) is int and field.least is not None and field.most:
            held[field.name] = min(max(figure, field.least), field.most)
    return held
