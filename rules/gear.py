"""What arms and armour do. An item's detail gives its figure: `AC 5`, or `d8`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from rules.abilities import AbilityRules
from rules.dice import read_formula
from rules.people import Person
from rules.refusal import BadInput
from rules.sheets import ItemSheet

BONUS = re.compile(r"^[+−-]\d+ |,? [+−-]\d+$")  # of a sword +1
MOST_PLUS = 10
Gear = Sequence[ItemSheet]


def plus_of(name: str) -> int:
    """By the name that the players know, so that no figure gives a curse away."""
    found = BONUS.search(name)
    return max(-MOST_PLUS, min(int(found[0].strip(", ").replace("−", "-")[:4]), MOST_PLUS)) if found else 0


def armour_class(item: ItemSheet) -> int | None:
    found = None if item.shield else re.search(r"\bAC:? ?([-−]?\d{1,2})\b", item.detail, re.IGNORECASE)
    return int(found[1].replace("−", "-")) if found else None


def own_kit(who: Person, hired_ac: int | None, rules: AbilityRules) -> list[ItemSheet]:
    """What a follower came in, unless their AC says that they lack it. Suits go in twos, so an odd step is a shield."""
    if hired_ac is None or who.ac is None or who.ac > hired_ac - rules.modifier(who.dexterity):
        return []
    shields = (rules.unarmoured - hired_ac) % 2
    return [ItemSheet("Armour", detail=f"AC {hired_ac + shields}"), *[ItemSheet("Shield", shield=True)] * shields]


def _ac_in(who: Person, gear: Iterable[ItemSheet], rules: AbilityRules) -> int:
    """Secret things do not count, since the players see AC."""
    worn = [item for item in gear if not item.secret]
    suits = [ac - plus_of(item.name) for item in worn if (ac := armour_class(item)) is not None]
    shield = max((1 + plus_of(item.name) for item in worn if item.shield), default=0)
    return min([rules.unarmoured, *suits]) - shield - rules.modifier(who.dexterity)


def better_ac(who: Person, carried: Iterable[ItemSheet], got: Iterable[ItemSheet], rules: AbilityRules) -> int | None:
    """Their AC with what they are getting, if that is armour or a shield and betters the one recorded."""
    new = [item for item in got if not item.secret and (item.shield or armour_class(item) is not None)]
    if not new or who.ac is None:
        return None
    ac = _ac_in(who, [*new, *carried], rules)
    return ac if ac < who.ac else None


def worn_kit(who: Person, gear: Gear, kit: Gear, rules: AbilityRules) -> Gear | None:
    """The kit or nothing, whichever explains their AC together with the gear. None if it is from the paper sheet."""
    return next((own for own in (kit, ()) if who.ac == _ac_in(who, [*gear, *own], rules)), None)


def changed_ac(who: Person, before: Gear, after: Gear, kit: Gear, rules: AbilityRules) -> int | None:
    """Their AC with other gear, unless it is from the paper sheet."""
    own = worn_kit(who, before, kit, rules)
    return None if own is None else _ac_in(who, [*after, *own], rules)


def damage_in(text: str) -> str | None:
    """The first dice in `spear 1d8+1 or bow d6`."""
    if found := re.search(r"(?<![a-z\d])\d*d\d+p?(?: ?[-+] ?\d+(?![\dd]))?", text.lower().replace("−", "-")):
        with suppress(BadInput):
            read_formula(found[0])
            return found[0].replace(" ", "")
    return None


def _is_weapon(item: ItemSheet) -> bool:
    """Not a potion that `heals 2d6`, nor a wand."""
    remedy = re.search(r"(?i)\b(potions?|scrolls?|heals?|healing|cures?)\b", f"{item.name} {item.detail}")
    return item.edged or not (remedy or (item.charges is not None and not BONUS.search(item.name)))


def with_plus(name: str, die: str) -> str:
    """Dice that have a plus of their own are taken to include the weapon's."""
    formula = read_formula(die)
    return str(structs.replace(formula, plus=plus)) if (plus := plus_of(name)) and not formula.plus else die


def weapon_of(recorded: str, carried: Iterable[ItemSheet]) -> tuple[str, str] | None:
    """Its name and damage: the one recorded, which may name one that they carry, or else the best that they carry."""
    if damage := damage_in(recorded):
        return recorded, damage
    with_dice = [(item, with_plus(item.name, die)) for item in carried if (die := damage_in(item.detail))]
    arms = {item.name.casefold(): (item.name, die) for item, die in with_dice}
    weapons = ((item.name, die) for item, die in with_dice if _is_weapon(item))
    best = max(weapons, key=lambda weapon: sum(read_formula(weapon[1]).span), default=None)
    return arms.get(recorded.casefold()) or best


class Might(Struct, frozen=True):
    """What someone brings to a fight, besides their level, hit points and AC."""

    strength: int = 0  # added to attack and damage
    per_hit_die: int = 0
    weapon: tuple[str, str] | None = None


def might_of(who: Person, carried: Iterable[ItemSheet], rules: AbilityRules) -> Might:
    """A secret weapon stays sheathed, since the players watch."""
    weapon = weapon_of(who.weapon, (item for item in carried if not item.secret))
    return Might(rules.arena_bonus(who.strength), rules.hit_die_term(who.constitution).amount, weapon)
