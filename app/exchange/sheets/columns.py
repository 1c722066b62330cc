"""The columns of each kind of sheet, and the names that GMs give them."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import Annotated

from app.exchange.sheets.gm_only import GM_ONLY, HIDDEN
from rules.fields import Balance, Field, Line, about, describe, fields_of
from rules.market import Goods
from rules.money import COINS
from rules.sheets import CharacterSheet, FollowerSheet

SURE, UNSURE = 2, 1
OTHER_COINS = {
    "platinum": "pp platinum platinumpieces plat",
    "electrum": "ep electrum electrumpieces",
    "silver": "sp silver silverpieces",
    "copper": "cp copper copperpieces",
}
DIGIT = re.compile(r"\d")


class SheetKind(StrEnum):
    PARTY = "party sheet"
    PRICES = "price list"


DETECTED = tuple(SheetKind)
NEEDED = {SheetKind.PARTY: ("name",), SheetKind.PRICES: ("name", "price")}
MANY = frozenset(("notes", "gm_only"))  # These can have several columns.
GM_KEYS = frozenset(("notes", "gm_only"))  # The players never see these.
# The likeliest name comes first. One that ends in ? often means something else, and counts for less.
NAMES = {
    SheetKind.PARTY: {
        "name": "character charactername pc pcname charname name hero adventurer char? follower? henchman? "
        "hireling? retainer? npc? who?",
        "player": "player playername playedby plr owner? name?",
        "class_name": "class characterclass classlevel classlvl classandlevel raceclass cls profession? calling? race?",
        "level": "level lvl lv lev l?",
        "charisma": "charisma cha chr charismascore chascore ch? char?",
        "alignment": "alignment align al aln algn",
        "xp": "xp exp experience experiencepoints xptotal totalxp currentxp xps",
        "purse": "gold gp purse goldpieces money coins coin wealth cash funds treasure?",
        **OTHER_COINS,
        "notes": "notes note gmnotes dmnotes comments? comment? remarks? description?",
        "xp_bonus": "xpbonus bonusxp xpmod xpmodifier xpadjustment bonus?",
        "strength": "strength str",
        "intelligence": "intelligence int",
        "wisdom": "wisdom wis",
        "dexterity": "dexterity dex",
        "constitution": "constitution con",
        "hp": "maxhp hpmax maximumhp maxhitpoints totalhp hptotal hp hitpoints hits",
        "ac": "ac armourclass armorclass",
        "weapon": "weapon? weapons? attack?",
        "locked_out": "lockedout",
        "master": "master employer hiredby employedby follows followerof henchmanof henchmanto retainerof retainerto "
        "hirelingof worksfor serves boss liege leader?",
        "rank": "rank?",
        "kind": "kind? type? occupation? job?",
        "fee": "fee basefee wage wages pay?",
        "morale": "morale basemorale ml mor",
        "morale_change": "moralechange",
        "delves": "delves expeditions",
        "hesitation": "hesitation",
        "passed_check": "passedcheck",
        "barred": "barred",
        "status": "status fate",
        "fate": "causeofdeath fate?",
        "alive": "alive living",
        "dead": "dead deceased",
        "namesake": "namesake",
    },
    SheetKind.PRICES: {
        "name": "item itemname goods name good product article equipment gear? items? weapon? weapons? armour? "
        "armor? description?",
        "price": "price cost unitprice unitcost baseprice basecost listprice buy buyprice buyingprice "
        "purchaseprice priceeach costeach value gp? gold?",
        **OTHER_COINS,
        "coin": "coin? currency denomination",
        "category": "category cat itemtype type? group? section? kind?",
        "pack": "pack packsize packof bundle",
        "detail": "detail details damage dmg notes? note? description?",
        "edged": "edged",
        "sells_out": "sellsout",
        "gm_only": "",
    },
}


@cache
def fields_for(kind: SheetKind) -> dict[str, Field]:
    """What each column holds. A few are not fields of any form, and are read as text."""
    structs = (Goods,) if kind is SheetKind.PRICES else (FollowerSheet, CharacterSheet)
    known = {field.name: field for struct in structs for field in fields_of(struct)}
    types: dict[str, object] = dict.fromkeys(OTHER_COINS, Balance) | {"sells_out": bool}
    types["fate"] = types["status"] = Line
    types["gm_only"] = Annotated[str, about("GM only: left out")]
    return {key: known.get(key) or describe(key, types.get(key, str)) for key in NAMES[kind]}


@lru_cache(maxsize=1024)
def squeezed(text: str) -> str:
    """Only the letters and digits, in lower case: `Magic-User` and `magic user` are the same."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=256)
def coin_of(header: str) -> str:
    """The `sp` of `Price (sp each)` and `Cost in s.p.`"""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\.|(?<=\w)\(s\)", "", header.casefold()))
    return next((word for word in words if word in COINS and (len(word) > 1 or word == words[-1])), "")


@cache
def _meanings(kind: SheetKind) -> dict[str, list[tuple[int, int, str]]]:
    meanings: dict[str, list[tuple[int, int, str]]] = {}
    for key, names in NAMES[kind].items():
        for place, name in enumerate(names.split()):
            meanings.setdefault(name.rstrip("?"), []).append((UNSURE if "?" in name else SURE, place, key))
    return meanings


@lru_cache(maxsize=4096)
def _claims(kind: SheetKind, header: str) -> list[tuple[int, int, bool, str]]:
    """What a header may mean: its weight, its place among the key's names, whether words were dropped, and the key."""
    claims = _claims_by_name(kind, unicodedata.normalize("NFKC", header).casefold())
    if not GM_ONLY.search(header):
        return claims
    own = [claim for claim in claims if claim[-1] in GM_KEYS]
    if kind is SheetKind.PRICES:
        return [(UNSURE, 0, True, "gm_only")]
    return own or ([(UNSURE, 0, True, "notes")] if HIDDEN.fullmatch(header) else [])


def _claims_by_name(kind: SheetKind, header: str) -> list[tuple[int, int, bool, str]]:
    meanings = _meanings(kind)
    whole = "xpbonus" if "%" in header and squeezed(header) == "xp" else squeezed(header)
    if whole in meanings:
        return [(weight, place, False, key) for weight, place, key in meanings[whole]]
    if re.search(r"\b(mod|modifier|next|needed|asc|ascending)\b", header):
        return []
    bare, coin = re.sub(r"[(\[].*|\.", "", header), coin_of(header)
    without_coin = re.sub(rf"(\bin )?(?<![a-z]){coin}( pieces)?(?![a-z])", "", bare) if coin else bare
    found = meanings.get(squeezed(bare)) or meanings.get(squeezed(without_coin), [])
    if any(key in ("price", "purse") for *_, key in found):  # `Price (sp)` beside `Price (gp)`
        found = [*found, *((UNSURE, 0, key) for key in OTHER_COINS if COINS[key] == COINS.get(coin))]
    return [(weight, place, True, key) for weight, place, key in found]


def match_columns(kind: SheetKind, headers: Sequence[str]) -> tuple[int, tuple[str, ...]]:
    """How well a row serves as this kind's header, and each column's key: empty for one that is not known."""
    claims = [
        (-weight, place, loose, column, key)
        for column, header in enumerate(headers)
        for weight, place, loose, key in _claims(kind, header[:80])
    ]
    keys, score = [""] * len(headers), 0
    for weight, *_, column, key in sorted(claims):
        if not keys[column] and (key in MANY or key not in keys):
            score -= weight if key not in keys else 0
            keys[column] = key
    priced = any(key == "price" and weight == -SURE for weight, *_, key in claims)
    if priced and "name" not in keys and kind is SheetKind.PRICES and headers[0][:1].isalpha() and not keys[0]:
        keys[0], score = "name", score + UNSURE  # `Lighting, Cost`
    return score, tuple(keys)


def rival_columns(kind: SheetKind, headers: Sequence[str], keys: Sequence[str]) -> dict[str, list[int]]:
    """For each thing that more than one header plainly names, their columns."""
    claimants: dict[str, list[int]] = {}
    for column, header in enumerate(headers):
        for weight, *_, key in _claims(kind, header[:80]):
            if weight == SURE and key in keys and key not in MANY and keys[column] in ("", key):
                claimants.setdefault(key, []).append(column)
    return {key: columns for key, columns in claimants.items() if columns[1:] and keys.index(key) in columns}


def lacking(kind: SheetKind, keys: Sequence[str]) -> list[str]:
    in_other_coins = not OTHER_COINS.keys().isdisjoint(keys)
    return [key for key in NEEDED[kind] if key not in keys and not (key == "price" and in_other_coins)]


def is_header(kind: SheetKind, cells: Sequence[str]) -> bool:
    """Beyond doubt, so that it can be told from a row of data."""
    if DIGIT.search("".join(cells)):
        return False
    score, keys = match_columns(kind, cells)
    return "name" in keys and score > SURE and 2 * sum(map(bool, keys)) >= sum(map(bool, cells))
