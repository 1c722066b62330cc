"""A list of spells as people write it, and the level of each."""

import re
from collections.abc import Iterator

from app.exchange.sheets.columns import squeezed
from app.exchange.sheets.gear import entries_in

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
_LEVEL = r"(?:level |lvl |lv |l)?(\d\d?)(?:st|nd|rd|th)?(?: level)?"
LEVEL_BEFORE = re.compile(rf"(?i){_LEVEL} ?: ?")
LEVEL_AFTER = re.compile(rf"(?i) ?[(\[]{_LEVEL}[)\]]")
TIMES_PREPARED = re.compile(r"(?i) ?\(?[x×] ?\d\)?$|^\d ?[x×] ")


def _levels(lists: tuple[str, ...]) -> dict[str, int]:
    return {squeezed(name): level for level, names in enumerate(lists, 1) for name in names.split(", ")}


LEVELS = {False: _levels(DIVINE) | _levels(ARCANE), True: _levels(ARCANE) | _levels(DIVINE)}


def usual_level(spell: str, *, divine: bool) -> int | None:
    return LEVELS[divine].get(squeezed(spell))


def spells_in(text: str, level: int | None) -> Iterator[tuple[str, int | None]]:
    """`Sleep, Web (2)`, or `1st: Sleep, Shield; 2nd: Web`."""
    for entry in entries_in(text):
        if before := LEVEL_BEFORE.match(entry):
            entry, level = entry[before.end() :], int(before[1])
        after = LEVEL_AFTER.search(entry)
        if name := TIMES_PREPARED.sub("", LEVEL_AFTER.sub("", entry)):
            yield name, int(after[1]) if after else level
