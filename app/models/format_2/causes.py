"""Entries gain a cause and an audience, and words of their own for the players where the GM's say too much."""

import re
from sqlite3 import Connection

from app.models.format_2.tables import ALWAYS_CAUSED, NUMBER, add_columns, add_table

# What format 1 told the players and should not have, with what to say instead.
_TOO_MUCH = (
    ("kind = 'Death'", r"^(.* \(.*?) \d+(\) dies.*)$", r"\1\2"),
    ("text LIKE 'The party leaves on a delve:%'", r" Fees come to .*?[gsc]p\.", ""),
    ("text LIKE '% forgoes % XP: one award stops short of a second level.'", r".+", ""),
    ("topic = 'routine' AND text LIKE '% uses up % left).'", r" \([\d,]+ left\)\.$", "."),
)


def upgrade(file: Connection) -> None:
    add_columns(file, "entry", '"cause_id" INTEGER -> entry', NUMBER("audience"), NUMBER("own_audience"))
    add_columns(file, "entry", '"public_text" TEXT', "\"figures\" TEXT NOT NULL DEFAULT ''")
    add_columns(file, "ledger", NUMBER("audience"), NUMBER("per_level"))
    add_columns(file, "level", NUMBER("audience"), '"unlocked_in" INTEGER')
    file.execute("UPDATE entry SET audience = -1, own_audience = 1 WHERE secret")
    for table in ("ledger", "level"):
        file.execute(f"UPDATE {table} SET audience = (SELECT audience FROM entry WHERE entry.id = entry_id)")
    file.execute("DROP INDEX ledgerrecord_secret_person_id_amount")
    file.execute("CREATE INDEX ledger_secrets ON ledger (person_id, audience, amount) WHERE audience != 0")
    for table in ("entry", "ledger"):
        file.execute(f"ALTER TABLE {table} DROP COLUMN secret")
    add_table(file, "lot", *ALWAYS_CAUSED, '"item_id" INTEGER NOT NULL -> ', NUMBER("quantity"), NUMBER("first"))
    add_table(file, "award", *ALWAYS_CAUSED, '"person_id" INTEGER NOT NULL -> person', NUMBER("xp"))
    file.execute("UPDATE entry SET topic = 'level' WHERE id IN (SELECT entry_id FROM level)")
    file.execute("UPDATE entry SET topic = 'death' WHERE kind = 'Death' AND person_id IS NOT NULL")
    for where, pattern, instead in _TOO_MUCH:
        for entry_id, text in file.execute(f"SELECT id, text FROM entry WHERE {where}").fetchall():
            if (told := re.sub(pattern, instead, text)) != text:
                file.execute("UPDATE entry SET public_text = ? WHERE id = ?", [told, entry_id])
    file.execute(
        """UPDATE entry SET public_text = substr(entry.text, 1, length(entry.text) - length(note) - 1) FROM crime
        WHERE note != '' AND crime.person_id = entry.person_id AND entry.text LIKE 'Tried for %'
        AND substr(entry.text, -length(note)) = note"""
    )
