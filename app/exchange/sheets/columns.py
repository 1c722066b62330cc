"""Telling what each column holds by its header."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from app.actions.downtime.edits import SpellSheet
from app.exchange.sheets.column_names import (
    FOR_SALE,
    FOREIGN,
    GM_KEYS,
    MANY,
    NAMES,
    NEEDED,
    NUMBERED,
    OF_NUMBERED,
    OTHER_COINS,
    OWNER,
    TELLING,
    SheetKind,
)
from app.exchange.sheets.gm_only import GM_ONLY, HIDDEN
from rules.fields import Balance, Copper, Field, Kind, Line, Name, Prose, Quantity, about, between, describe, fields_of
from rules.market import Goods
from rules.money import COINS
from rules.procedures.definitions import RowDefinition, ServiceDefinition, TableDefinition
from rules.sheets import CharacterSheet, FollowerSheet, Hp, ItemSheet
from rules.words import squeezed

SURE, UNSURE = 2, 1
DIGIT = re.compile(r"\d")
DETECTED = tuple(NAMES)
FORMS: dict[SheetKind, tuple[type[Struct], ...]] = {
    SheetKind.PARTY: (FollowerSheet, CharacterSheet),
    SheetKind.PRICES: (Goods,),
    SheetKind.ITEMS: (ItemSheet,),
    SheetKind.SPELLS: (SpellSheet,),
    SheetKind.SERVICES: (Goods, ServiceDefinition),
    SheetKind.TABLES: (RowDefinition, TableDefinition),
}
# The columns that are no field of a form. Any other is read as text.
OWN_TYPES: dict[str, object] = {
    **dict.fromkeys((*OTHER_COINS, "bank", "debts", "balance", "deposited", "withdrawn", "secret_gold"), Balance),
    **dict.fromkeys(("sells_out", "researched", "charisma_unknown", "secret", "untold"), bool),
    **dict.fromkeys(("secret_fate", "secret_silver"), bool),
    **dict.fromkeys(("fate", "status"), Line),
    "gm_only": Annotated[str, about("GM only: left out")],
    "ended_day": Annotated[int, between(-(10**9), 10**9), about("Day number of their end")],
    "last_called": Annotated[int, between(0, 100_000), about("Session as last Caller")],
    "steps": Annotated[str, Meta(extra={"kind": Kind.PROSE})],
    "last_ran": Annotated[int, between(-(10**9), 10**9), about("Day number of its last run")],
    "secret_xp": Annotated[int, between(-(10**9), 10**9), about("Secret XP")],
    **dict.fromkeys(("secret_levels", "secret_hp"), Hp),
    "hp_now": Annotated[Hp, about("Hit points now")],
    "looks": Annotated[Name, about("Name that the players know")],
    "gear": Annotated[Prose, about("Gear")],
    "gear_quantity": Annotated[Quantity, about("Gear: how many")],
    "total": Annotated[Copper, about("Value of the whole line")],
    "gear_price": Annotated[Copper, about("Gear: price")],
    "gear_magic": Annotated[Line, about("Gear: magic")],
    "gear_notes": Annotated[Prose, about("Gear: GM notes")],
}


@cache
def fields_for(kind: SheetKind) -> dict[str, Field]:
    """What each column holds."""
    known = {field.name: field for form in FORMS.get(kind, ()) for field in fields_of(form)}
    known |= {key: describe(key, own) for key, own in OWN_TYPES.items()}
    return {key: known.get(key) or describe(key, Name if key == "name" else str) for key in NAMES.get(kind, ())}


@lru_cache(maxsize=256)
def coin_of(header: str) -> str:
    """The `sp` of `Price (sp each)` and `Cost in s.p.`"""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\.|(?<=\w)\(s\)", "", header.casefold()))
    return next((word for word in words if word in COINS and (len(word) > 1 or word == words[-1])), "")


@cache
def _meanings(kind: SheetKind) -> dict[str, list[tuple[int, int, str]]]:
    meanings: dict[str, list[tuple[int, int, str]]] = {}
    for key, names in NAMES.get(kind, {}).items():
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
    if kind in FOR_SALE:
        return [(UNSURE, 0, True, "gm_only")]
    return own or ([(UNSURE, 0, True, "notes")] if HIDDEN.fullmatch(header) and "notes" in NAMES[kind] else [])


def _claims_by_name(kind: SheetKind, header: str) -> list[tuple[int, int, bool, str]]:
    meanings = _meanings(kind)
    whole = "xpbonus" if "%" in header and squeezed(header) == "xp" else squeezed(header)
    if whole in meanings:
        return [(weight, place, False, key) for weight, place, key in meanings[whole]]
    if kind is SheetKind.PARTY and (key := _numbered(header)):
        return [(UNSURE, 0, True, key)]
    if re.search(r"\b(mod|modifier|next|needed|asc|ascending)\b", header):
        return []
    bare, coin = re.sub(r"[(\[].*|\.", "", header), coin_of(header)
    without_coin = re.sub(rf"(\bin )?(?<![a-z]){coin}( pieces)?(?![a-z])", "", bare) if coin else bare
    found = meanings.get(squeezed(bare)) or meanings.get(squeezed(without_coin), [])
    if any(key in ("price", "purse") for *_, key in found):  # `Price (sp)` beside `Price (gp)`
        found = [*found, *((UNSURE, 0, key) for key in OTHER_COINS if COINS[key] == COINS.get(coin))]
    return [(weight, place, True, key) for weight, place, key in found]


def _numbered(header: str) -> str:
    """The key of `Item 2`, `Equip 2 quantity` and `2nd level spells`."""
    if re.fullmatch(r"(?=.*spells)(\d+|st|nd|rd|th|level|lvl|spells)+", squeezed(header)) and DIGIT.search(header):
        return "spells"
    if not (parts := re.fullmatch(r"(\D+)\d+(\D*)", squeezed(header))):
        return ""
    key = next((key for key, names in NUMBERED.items() if parts[1] in names.split()), "")
    if parts[2] in ("", "name"):
        return key
    return next((part for part, names in OF_NUMBERED.items() if key == "gear" and parts[2] in names.split()), "")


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
    if priced and "name" not in keys and kind is SheetKind.PRICES and _may_head_goods(headers[0]) and not keys[0]:
        keys[0], score = "name", score + UNSURE  # `Lighting, Cost`
    foreign = kind in FOREIGN and any(squeezed(header[:80]) in FOREIGN[kind] for header in headers)
    return score if TELLING.get(kind, set()) <= set(keys) and not foreign else 0, tuple(keys)


def _may_head_goods(header: str) -> bool:
    return (
        header[:1].isalpha() and not DIGIT.search(header) and squeezed(header) not in (*OWNER.split(), "roll", "date")
    )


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
    return [key for key in NEEDED.get(kind, ()) if key not in keys and not (key == "price" and in_other_coins)]


def is_header(kind: SheetKind, cells: Sequence[str]) -> bool:
    """Beyond doubt, so that it can be told from a row of data."""
    if DIGIT.search("".join(cells)):
        return False
    score, keys = match_columns(kind, cells)
    return "name" in keys and score > SURE and 2 * sum(map(bool, keys)) >= sum(map(bool, cells))
