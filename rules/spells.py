"""The levels of the B/X spells."""

import re
from difflib import get_close_matches

from rules.words import capital, squeezed

# B/X, from level 1.
ARCANE = (
    "charm person, detect magic, floating disc, floating disk, hold portal, light, darkness, magic missile, "
    "protection from evil, read languages, read magic, shield, sleep, ventriloquism",
    "continual light, continual darkness, detect evil, detect invisible, esp, invisibility, knock, levitate, "
    "locate object, mirror image, phantasmal force, web, wizard lock",
    "clairvoyance, dispel magic, fire ball, fly, haste, hold person, infravision, invisibility 10' radius, "
    "lightning bolt, protection from evil 10' radius, protection from normal missiles, water breathing",
    "charm monster, confusion, dimension door, growth of plants, hallucinatory terrain, massmorph, polymorph others, "
    "polymorph self, remove curse, curse, wall of fire, wall of ice, wizard eye",
    "animate dead, cloudkill, conjure elemental, contact higher plane, feeblemind, hold monster, magic jar, "
    "pass-wall, telekinesis, teleport, transmute rock to mud, wall of stone",
    "anti-magic shell, control weather, death spell, disintegrate, geas, invisible stalker, lower water, move earth, "
    "part water, projected image, reincarnation, stone to flesh",
)
DIVINE = (
    "cure light wounds, cause light wounds, detect evil, detect magic, light, darkness, protection from evil, "
    "purify food and water, remove fear, cause fear, resist cold",
    "bless, blight, find traps, hold person, know alignment, resist fire, silence, silence 15' radius, snake charm, "
    "speak with animals",
    "continual light, continual darkness, cure disease, cause disease, growth of animal, locate object, remove curse, "
    "curse, striking",
    "create water, cure serious wounds, cause serious wounds, neutralize poison, neutralise poison, "
    "protection from evil 10' radius, speak with plants, sticks to snakes",
    "commune, create food, dispel evil, insect plague, quest, raise dead, finger of death",
)

GOES_ON = re.compile(r"[.!] | (?!of )(?=[a-z&])")
_NAMES = ", ".join((*ARCANE, *DIVINE)).split(", ")


def _levels(lists: tuple[str, ...]) -> dict[str, int]:
    return {squeezed(name): level for level, names in enumerate(lists, 1) for name in names.split(", ")}


LEVELS = {False: _levels(DIVINE) | _levels(ARCANE), True: _levels(ARCANE) | _levels(DIVINE)}


def usual_level(spell: str, class_name: str = "") -> int | None:
    return LEVELS["cleric" in class_name.casefold()].get(squeezed(spell))


def is_more_than_a_spell(text: str) -> bool:
    """`Web and Knock`, or `Web this week`."""
    return not usual_level(text) and any(usual_level(text[: gap.start()]) for gap in GOES_ON.finditer(text[:80]))


def spell_meant(text: str) -> str:
    """The one of which this is a misspelling, if any."""
    close = () if usual_level(text) else get_close_matches(text.casefold(), _NAMES, 1, 0.9)
    return capital(next(iter(close), ""))
