"""How the tabs word a person's figures."""

from rules.money import GP
from rules.people import ABILITIES, Person
from rules.words import capital, signed


def in_gold(copper: int) -> str:
    """For a column of sums, where the points must line up."""
    return f"{copper / GP:,.2f}".replace("-", "−")


def xp_progress(who: Person, next_level: int | None) -> str:
    return f"{who.xp:,} / {next_level:,}" if next_level else f"{who.xp:,}"


def xp_explained(who: Person, next_level: int | None) -> str:
    bonus = f" Bonus {signed(who.xp_bonus)}%." if who.xp_bonus else ""
    return (f"{max(next_level - who.xp, 0):,} XP to level {who.level + 1}." if next_level else "Top level.") + bonus


def abilities(who: Person) -> str:
    return "  ".join(f"{capital(name[:3])}\u00a0{score}" for name in ABILITIES if (score := getattr(who, name)))


def fighting(who: Person) -> str:
    parts = (f"{who.hp} hp" if who.hp is not None else "", f"AC {who.ac}" if who.ac is not None else "", who.weapon)
    return "  ·  ".join(part for part in parts if part)
