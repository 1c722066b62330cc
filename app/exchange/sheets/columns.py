"""The columns of each kind of sheet, and the names that GMs give them."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache

from rules.fields import Field, describe, fields_of
from rules.market import Goods
from rules.money import COINS
from rules.sheets import CharacterSheet, FollowerSheet

SURE, UNSURE = 2, 1


class SheetKind(StrEnum):
    PARTY = "party sheet"
    PRICES = "price list"


# The likeliest name comes first. One that ends in ? often means something else, and counts for less.
NAMES = {
    SheetKind.PARTY: {
        "name": "character charactername pc pcname charname name hero adventurer char? follower? henchman? "
        "hireling? retainer? npc? who?",
        "player": "player playername playedby plr owner?",
        "class_name": "class characterclass classlevel classlvl classandlevel raceclass cls profession calling race?",
        "level": "level lvl lv lev l?",
        "charisma": "charisma cha chr charismascore chascore ch? char?",
        "alignment": "alignment align al aln algn",
        "xp": "xp exp experience experiencepoints xptotal totalxp currentxp xps",
        "purse": "gold gp purse goldpieces money coins coin wealth cash funds treasure?",
        "silver": "sp silver silverpieces",
        "copper": "cp copper copperpieces",
        "notes": "notes note gmnotes dmnotes comments? comment? remarks? description?",
        "xp_bonus": "xpbonus bonusxp xpmod xpmodifier xpadjustment bonus?",
        "strength": "strength str",
        "intelligence": "intelligence int",
        "wisdom": "wisdom wis",
        "dexterity": "dexterity dex",
        "constitution": "constitution con",
        "hp": "maxhp hpmax hp hitpoints hits",
        "ac": "ac armourclass armorclass",
        "weapon": "weapon? weapons? attack?",
        "locked_out": "lockedout",
        "master": "master employer hiredby follows followerof henchmanof retainerof worksfor boss leader liege",
        "rank": "rank?",
        "kind": "kind? type?",
        "fee": "fee basefee wage wages pay?",
        "morale": "morale basemorale ml mor",
        "morale_change": "moralechange",
        "delves": "delves expeditions",
        "hesitation": "hesitation",
        "passed_check": "passedcheck",
        "barred": "barred",
        "status": "status",
    },
    SheetKind.PRICES: {
        "name": "item itemname goods name good product article equipment gear? items? weapon? weapons? armour? "
        "armor? description?",
        "price": "price cost unitprice unitcost baseprice basecost listprice buy value gp? gold?",
        "silver": "sp silver",
        "copper": "cp copper",
        "coin": "coin? currency denomination",
        "category": "category cat itemtype type? group? section? kind?",
        "pack": "pack packsize packof bundle quantity? qty?",
        "detail": "detail details damage dmg notes? note? description?",
        "edged": "edged",
    },
}


@cache
def fields_for(kind: SheetKind) -> dict[str, Field]:
    """What each column holds. A few are not fields of any form, and are read as text."""
    structs = (Goods,) if kind is SheetKind.PRICES else (FollowerSheet, CharacterSheet)
    known = {field.name: field for struct in structs for field in fields_of(struct)}
    return {key: known.get(key) or describe(key, str) for key in NAMES[kind]}


def squeezed(text: str) -> str:
    """Only the letters and digits, in lower case: `Magic-User` and `magic user` are the same."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=256)
def coin_of(header: str) -> str:
    """The `sp` of `Price (sp)` and `Cost in silver`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\bpieces?\b|\.", "", header.casefold()))
    return words[-1] if words and words[-1] in (*COINS, "pp", "ep", "platinum", "electrum") else ""


@cache
def _meanings(kind: SheetKind) -> dict[str, list[tuple[int, int, str]]]:
    meanings: dict[str, list[tuple[int, int, str]]] = {}
    for key, names in NAMES[kind].items():
        for place, name in enumerate(names.split()):
            meanings.setdefault(name.rstrip("?"), []).append((UNSURE if "?" in name else SURE, place, key))
    return meanings


def match_columns(kind: SheetKind, headers: Sequence[str]) -> tuple[int, tuple[str, ...]]:
    """How well a row serves as this kind's header, and each column's key: empty for one that is not known."""
    claims = []
    for column, header in enumerate(headers):
        header = unicodedata.normalize("NFKC", header[:80]).casefold()
        if re.search(r"\b(mod|modifier|next|needed)\b", header) and squeezed(header) not in _meanings(kind):
            continue
        bare = re.sub(r"[(\[].*", "", header)
        if coin := coin_of(bare):
            bare = re.sub(rf"(\bin\b)?[\s_]*{coin}( pieces)?\W*$", "", bare.replace(".", ""))
        whole = "xpbonus" if "%" in header and squeezed(header) == "xp" else squeezed(header)
        meanings = _meanings(kind).get(whole) or _meanings(kind).get(squeezed(bare), [])
        claims += [(-weight, place, column, key) for weight, place, key in meanings]
    keys, score = [""] * len(headers), 0
    for weight, _, column, key in sorted(claims):
        if not keys[column] and key not in keys:
            keys[column] = key
            score -= weight
    return score, tuple(keys)
