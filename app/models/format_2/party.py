"""Abilities, wounds, what items do and hide, and bequests."""

import json
from sqlite3 import Connection

from app.models.format_2.ruleset import add_settings
from app.models.format_2.tables import add_columns, add_table

PRIMES = {"Fighter": "Strength", "Cleric": "Wisdom", "Thief": "Dexterity", "Magic-user": "Intelligence"}
PRIMES |= {"Dwarf": "Strength", "Elf": "Intelligence and Strength", "Halfling": "Strength or Dexterity"}
SETTINGS = {
    "classes.prime": lambda calling: PRIMES.get(calling["name"], ""),
    "market.goods.shield": lambda goods: "shield" in goods["name"].casefold().replace(",", " ").split(),
}


def upgrade(file: Connection) -> None:
    add_settings(file, SETTINGS)
    add_columns(file, "person", *(f'"{name}" INTEGER NOT NULL DEFAULT 0' for name in ("wounds", "charisma_unknown")))
    texts = (f"\"{name}\" TEXT NOT NULL DEFAULT ''" for name in ("detail", "true_name", "notes"))
    add_columns(file, "item", *texts, '"shield" INTEGER NOT NULL DEFAULT 0', '"charges" INTEGER')
    _describe_items(file)
    people = (
        '"dead_id" INTEGER NOT NULL -> person',
        '"receiver_id" INTEGER -> person',
        '"follower_id" INTEGER -> person',
    )
    add_table(file, "bequest", *people, '"item_id" INTEGER', '"amount" INTEGER NOT NULL')


def _describe_items(file: Connection) -> None:
    """As the market's goods of the same name are."""
    (stored,) = file.execute("SELECT text FROM ruleset").fetchone()
    market = {goods["name"].casefold(): goods for goods in json.loads(stored)["market"]["goods"]}
    for item_id, name in file.execute("SELECT id, name FROM item").fetchall():
        if goods := market.get(name.casefold()):
            file.execute(
                "UPDATE item SET detail = ?, shield = ? WHERE id = ?", [goods["detail"], goods["shield"], item_id]
            )
