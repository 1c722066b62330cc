"""Hauls, lights, shares and the stash."""

from sqlite3 import Connection

from app.models.format_2.ruleset import add_settings
from app.models.format_2.tables import add_columns, add_table

SETTINGS = {
    "delve.real_time": False,
    "delve.turn_minutes": 10,
    "delve.lights": [{"name": "Torch", "fuel": "torch", "turns": 6}, {"name": "Lamp", "fuel": "oil", "turns": 24}],
}
DELVE, PERSON = '"delve_id" INTEGER NOT NULL -> delve', '"person_id" INTEGER NOT NULL -> person'


def _whole(*names: str) -> list[str]:
    return [f'"{name}" INTEGER NOT NULL DEFAULT 0' for name in names]


def _text(*names: str) -> list[str]:
    return [f'"{name}" TEXT NOT NULL' for name in names]


def upgrade(file: Connection) -> None:
    add_settings(file, SETTINGS)
    add_table(file, "light", DELVE, PERSON, *_text("name"), *_whole("turns_left", "burning"))
    found = *_text("kind", "name", "true_name", "notes"), *_whole("quantity", "worth", "secret"), '"charges" INTEGER'
    add_table(file, "find", DELVE, *found, '"fate" TEXT', '"taker_id" INTEGER -> person')
    share = *_text("status"), *_whole("weight", "coins", "taken", "xp"), '"level" INTEGER'
    add_table(file, "share", '"entry_id" INTEGER NOT NULL -> entry', *_whole("audience"), DELVE, PERSON, *share)
    add_columns(file, "campaign", '"clock_moved" INTEGER')
    add_columns(file, "delve", *_whole("turns", "xp"), '"entry_id" INTEGER -> entry')
    # Format 1 let the date be set back past the departure of a party that was below.
    file.execute("UPDATE delve SET left_day = min(left_day, (SELECT today FROM campaign)) WHERE returned_day IS NULL")
    # What is in the stash has no owner, and SQLite cannot lift NOT NULL from a column.
    file.execute("DROP INDEX itemrecord_owner_id")
    file.execute("ALTER TABLE item RENAME COLUMN owner_id TO former_owner_id")
    add_columns(file, "item", '"owner_id" INTEGER -> person', '"delve_id" INTEGER -> delve')
    file.execute("UPDATE item SET owner_id = former_owner_id")
    file.execute("ALTER TABLE item DROP COLUMN former_owner_id")
