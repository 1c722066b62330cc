"""Abilities, wounds, what items do and hide, bequests, the arena's opponents and projects set aside."""

import json
import re
from sqlite3 import Connection

from app.models.format_2.ruleset import add_settings
from app.models.format_2.tables import add_columns, add_table

PRIMES = {"Fighter": "Strength", "Cleric": "Wisdom", "Thief": "Dexterity", "Magic-user": "Intelligence"}
PRIMES |= {"Dwarf": "Strength", "Elf": "Intelligence and Strength", "Halfling": "Strength or Dexterity"}
ARENA_NAMES = (
    "Gorse the Unbowed, Red Maud, Ulfric Ironjaw, The Miller's Widow, Cask, Sella Twice-Hanged, Old Thunder, "
    "Brother Ruin, Tansy the Quick, The Bailiff, Hask of the Fens, Long Joan, "
    "Dunstan No-Ears, The Gilded Boar, Mother Midnight, Little Oswin"
)
SETTINGS = {
    "abilities.recovery_days": 14,
    "classes.prime": lambda calling: PRIMES.get(calling["name"], ""),
    "market.goods.shield": lambda goods: "shield" in goods["name"].casefold().replace(",", " ").split(),
    "downtime.arena.names": ARENA_NAMES.split(", "),
    "downtime.arena.kits": [],  # Opponents go on matching the fighter's AC.
}


def upgrade(file: Connection) -> None:
    add_settings(file, SETTINGS)
    add_columns(file, "person", *(f'"{name}" INTEGER NOT NULL DEFAULT 0' for name in ("wounds", "charisma_unknown")))
    texts = (f"\"{name}\" TEXT NOT NULL DEFAULT ''" for name in ("detail", "true_name", "notes"))
    add_columns(file, "item", *texts, '"shield" INTEGER NOT NULL DEFAULT 0', '"charges" INTEGER')
    _describe_items(file)
    _group_blows(file)
    caused = ('"entry_id" INTEGER NOT NULL -> entry', '"audience" INTEGER NOT NULL')
    add_table(file, "shelved", *caused, '"person_id" INTEGER NOT NULL -> person', '"plan" TEXT NOT NULL')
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


def _group_blows(file: Connection) -> None:
    """A bout under way held its headings and blows as one list of sentences."""
    for order_id, text in file.execute("""SELECT id, ruling FROM "order" WHERE activity = 'arena'""").fetchall():
        if text and (bout := json.loads(text)).get("blows"):
            bout["rounds"] = []
            for line in bout.pop("blows"):
                if re.match(r"Round \d+: ", line):
                    bout["rounds"].append({"heading": line, "blows": []})
                elif bout["rounds"]:
                    bout["rounds"][-1]["blows"].append(line)
            file.execute('UPDATE "order" SET ruling = ? WHERE id = ?', [json.dumps(bout), order_id])
