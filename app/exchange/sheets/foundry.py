"""Actors and items of Foundry's Old-School Essentials system, as the sheets that say the same."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct, field

from app.exchange.files import MOST_ROWS, TOO_LONG, tidy
from app.exchange.formulas import guarded
from app.exchange.html_text import plain_text
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.table import SheetTable, some
from app.views.defaults import default_ruleset
from rules.money import COINS, money
from rules.refusal import BadInput

GOODS = {"weapon": "Weapons", "armor": "Armour", "item": "Gear", "container": "Gear"}
TYPES = ("character", "monster", "npc", "spell", "ability", "equipment", "consumable", "loot", "tool", *GOODS)
SCORES = ("str", "int", "wis", "dex", "con", "cha")
COIN_ITEM = re.compile(r"(?i)([pgesc]p|platinum|gold|electrum|silver|copper)(?: pieces?| coins?)?(?: \((.*)\))?")
UNARMOURED = 9
PARTY = (
    "Name",
    "Rank",
    "Class",
    "Level",
    "XP",
    "XP bonus",
    "Alignment",
    "HP",
    "AC",
    "Gold",
    "Bank",
    "Morale",
    "Notes",
    *SCORES,
)

Number = float | str | None  # A form's empty field is saved as any of these.


class FoundryFigure(Struct):
    value: Number = None
    max: Number = None
    mod: Number = None
    bonus: Number = None


class FoundryDetails(Struct):
    calling: str | None = field(name="class", default="")
    level: Number = None
    alignment: str | None = ""
    xp: FoundryFigure | Number = None
    notes: str | None = ""
    biography: str | None = ""


class FoundryRetainer(Struct):
    enabled: bool = False
    loyalty: Number = None


class FoundryFigures(Struct):
    """Of an actor and an item alike."""

    details: FoundryDetails = field(default_factory=FoundryDetails)
    scores: dict[str, FoundryFigure] = {}
    hp: FoundryFigure = field(default_factory=FoundryFigure)
    ac: FoundryFigure = field(default_factory=FoundryFigure)
    retainer: FoundryRetainer = field(default_factory=FoundryRetainer)
    quantity: FoundryFigure = field(default_factory=FoundryFigure)
    cost: Number = None
    damage: str | None = ""
    lvl: Number = None
    type: str | None = ""
    treasure: bool = False
    equipped: bool = False


class FoundryDocument(Struct):
    name: str
    type: str
    system: FoundryFigures | None = None
    data: FoundryFigures | None = None  # before version 10
    items: "list[FoundryDocument]" = []

    @property
    def figures(self) -> FoundryFigures:
        return self.system or self.data or FoundryFigures()


def _documents(document: Any) -> list[dict[str, Any]]:
    """One, a list, or an adventure's. In a pack a later line replaces or deletes an earlier one."""
    if isinstance(document, dict) and _figures(document) is None:
        document = [
            each for key in ("actors", "items") if isinstance(document.get(key), list) for each in document[key]
        ]
    listed = [each for each in (document if isinstance(document, list) else [document]) if isinstance(each, dict)]
    latest = {str(each.get("_id") or place): each for place, each in enumerate(listed)}
    return [each for each in latest.values() if each.get("type") in TYPES and isinstance(_figures(each), dict)]


def _figures(document: dict[str, Any]) -> Any:
    return document.get("system", document.get("data"))


def looks_like_foundry(document: object) -> bool:
    return bool(_documents(document))


def foundry_tables(document: object) -> tuple[list[SheetTable], list[str]]:
    """With remarks on what is left out."""
    found = _documents(document)
    if len(found) > MOST_ROWS:
        raise BadInput(TOO_LONG)
    own = [each for each in found if ("scores" if each["type"] == "character" else "cost") in _figures(each)]
    if not (own := [each for each in own if each["type"] in ("character", *GOODS)]):
        raise BadInput("It is from Foundry, but holds no character or goods of the Old-School Essentials system.")
    try:
        read = msgspec.convert(own, list[FoundryDocument])
    except msgspec.ValidationError as error:
        raise BadInput(f"The Foundry export cannot be read. {str(error).replace('`', '')[:200]}.") from None
    actors = [each for each in read if each.type == "character"]
    tables = [
        _table("Actors", SheetKind.PARTY, PARTY, map(_actor, actors)),
        _table("Carried", SheetKind.ITEMS, ("Owner", "Item", "Quantity", "Price", "Pack", "Loot"), _carried(actors)),
        _table("Spells", SheetKind.SPELLS, ("Owner", "Spell", "Level"), _spells(actors)),
        *(
            _table(sheet, SheetKind.PRICES, ("Item", "Price", "Pack", "Detail"), _goods(read, sheet))
            for sheet in dict.fromkeys(GOODS.values())
        ),
    ]
    kept = set(map(id, own))
    others = [str(each.get("name"))[:40] for each in found if id(each) not in kept]
    others += dict.fromkeys(item.name[:40] for actor in actors for item in actor.items if item.type == "ability")
    return [table for table in tables if table.rows], [f"Not imported: {some(others, 8)}."] if others else []


def _table(sheet: str, kind: SheetKind, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> SheetTable:
    cells = [(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    return SheetTable(sheet, kind, headers, (), cells).read_as(kind)


def _text(cell: object) -> str:
    if isinstance(cell, float | int):
        return f"{cell:.4f}".removesuffix(".0000")
    return guarded(tidy(str(cell or "")).strip())


def _number(figure: Number) -> float:
    return float(figure or 0) if re.fullmatch(r"-?\d{1,12}(\.\d+)?", str(figure)) else 0


def _actor(actor: FoundryDocument) -> list[object]:
    figures = actor.figures
    details, scores = figures.details, [_number(figures.scores.get(key, FoundryFigure()).value) for key in SCORES]
    xp = details.xp if isinstance(details.xp, FoundryFigure) else FoundryFigure(details.xp)
    most = _number(figures.hp.max)
    prose = plain_text(f"{details.notes or ''}\n{details.biography or ''}")
    return [
        *(actor.name, "retainer" if figures.retainer.enabled else "character", details.calling, details.level),
        *(xp.value, xp.bonus or None, details.alignment),
        f"{min(_number(figures.hp.value), most):.0f}/{most:.0f}" if most else "",
        _armour_class(actor, int(scores[SCORES.index("dex")])),
        *(_sum_of(actor, banked=banked) for banked in (False, True)),
        figures.retainer.loyalty or None,
        prose.strip()[:10_000],
        *(score or None for score in scores),
    ]


def _armour_class(actor: FoundryDocument, dexterity: int) -> float:
    """Foundry works it out from what is worn, and does not save it."""
    worn = [item.figures for item in actor.items if item.type == "armor" and item.figures.equipped]
    armour = min((_number(each.ac.value) for each in worn if each.type != "shield"), default=UNARMOURED)
    shield = max((_number(each.ac.value) for each in worn if each.type == "shield"), default=0)
    return armour - shield - default_ruleset().abilities.modifier(dexterity or None) - _number(actor.figures.ac.mod)


def _sum_of(actor: FoundryDocument, *, banked: bool) -> str:
    sums = [_coins(item) for item in actor.items if ("bank" in item.name.casefold()) == banked]
    return money(sum(filter(None, sums))) if any(each is not None for each in sums) else ""


def _coins(item: FoundryDocument) -> int | None:
    """The system keeps coins as items."""
    if item.type != "item" or not (coin := COIN_ITEM.fullmatch(item.name.strip())):
        return None
    return int(_number(item.figures.quantity.value)) * COINS[coin[1].casefold()]


def _carried(actors: Sequence[FoundryDocument]) -> Iterator[list[object]]:
    for actor in actors:
        for item in actor.items:
            figures = item.figures
            # Weapons and armour are saved with none.
            quantity = _number(figures.quantity.value) or (item.type != "item" or figures.quantity.value is None)
            if item.type in GOODS and _coins(item) is None and quantity:
                pack = _number(figures.quantity.max) if not figures.treasure else 0
                price = figures.cost if figures.treasure or pack > 1 or quantity == 1 else None
                loot = "yes" * figures.treasure
                yield [
                    actor.name,
                    item.name,
                    float(quantity),
                    price or None,
                    pack if price and pack > 1 else None,
                    loot,
                ]


def _spells(actors: Sequence[FoundryDocument]) -> Iterator[list[object]]:
    return ([who.name, item.name, item.figures.lvl] for who in actors for item in who.items if item.type == "spell")


def _goods(documents: Sequence[FoundryDocument], sheet: str) -> Iterator[list[object]]:
    for item in documents:
        if GOODS.get(item.type) == sheet:
            figures = item.figures
            pack = max(_number(figures.quantity.max), _number(figures.quantity.value))
            is_suit = item.type == "armor" and figures.type != "shield" and figures.ac.value is not None
            detail = f"AC {_text(figures.ac.value)}" if is_suit else re.sub(r"^1d", "d", figures.damage or "")
            yield [item.name, figures.cost or 0, pack if pack > 1 else None, detail]
