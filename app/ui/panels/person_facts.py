"""How the tabs word a person's figures."""

from rules.money import GP
from rules.people import ABILITIES, Person
from rules.words import capital, signed


def in_gold(copper: int) -> str:
    """For a column of sums, where the points must line up."""
    return f"{copper / GP:,.2f}".replace("-", "−")


def xp_progress(who: Person, next_level: int | None) -> str:
    if who.level_due(next_level):
        return f"{who.xp:,}: level due"
    return f"{who.xp:,} / {next_level:,}" if next_level else f"{who.xp:,}"


def xp_explained(who: Person, next_level: int | None) -> str:
    bonus = f" Bonus {signed(who.xp_bonus)}%." if who.xp_bonus else ""
    if who.level_due(next_level):
        return f"Enough for level {who.level + 1}: pick More › Gain the level.{bonus}"
    return (f"{next_level - who.xp:,} XP to level {who.level + 1}." if next_level else "Top level.") + bonus


def hit_points(who: Person) -> str:
    """`5/8` while wounded."""
    if who.hp is None:
        return f"−{who.wounds}" if who.wounds else ""
    return f"{who.hp_left}/{who.hp}" if who.wounds else str(who.hp)


def abilities(who: Person) -> str:
    return "  ".join(f"{capital(name[:3])}\u00a0{score}" for name in ABILITIES if (score := getattr(who, name)))


def fighting(who: Person) -> str:
    parts = (f"{hp} hp" if (hp := hit_points(who)) else "", f"AC {who.ac}" if who.ac is not None else "", who.weapon)
    return "  ·  ".join(part for part in parts if part)
