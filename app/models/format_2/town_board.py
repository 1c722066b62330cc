"""The town board, dated notes that stop the clock, and which entries each undo step wrote."""

from sqlite3 import Connection

from app.models.format_2.tables import CAUSED, add_columns, add_table

STOPS = '"stops" INTEGER NOT NULL DEFAULT 0'


def upgrade(file: Connection) -> None:
    texts = (f'"{name}" TEXT NOT NULL' for name in ("kind", "text", "note"))
    times = ('"day" INTEGER', STOPS, '"session" INTEGER NOT NULL', '"done_session" INTEGER -> ')
    add_table(file, "card", *CAUSED, *texts, *times)
    add_columns(file, "note", STOPS)
    add_columns(file, "step", '"first_entry" INTEGER')
