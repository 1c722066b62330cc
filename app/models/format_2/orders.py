"""Orders, past runs and congregations gain their cause, and the report becomes a stretch of the chronicle."""

import json
from sqlite3 import Connection

from app.models.format_2 import order_entries
from app.models.format_2.ruleset import add_settings
from app.models.format_2.tables import ALWAYS_CAUSED, CAUSED, NUMBER, add_columns, add_table

# Format 1 kept an overruled objection as its words.
_CODES = {
    "can do this, and": "class",
    "The town has no arena": "no_arena",
    "Spells go up to level": "top_level",
    " already.": "known",
    "'s purview": "purview",
    "can drill at most": "too_many",
    "need your approval": "approval",
    "cannot carry off": "no_load",
}


def upgrade(file: Connection) -> None:
    add_settings(file, {"downtime.theft.goods.id": lambda row: row["name"]})
    for old, new in (("stint", "pastrun"), ("tally", "congregationmonth")):
        _rename(file, old, new)
    for table in ("order", "pastrun", "congregation"):
        add_columns(file, table, *CAUSED)
    for table in ("order", "pastrun"):
        add_columns(file, table, NUMBER("beside"))
        file.execute(f'UPDATE "{table}" SET audience = -1 WHERE secret')
        file.execute(f'ALTER TABLE "{table}" DROP COLUMN secret')
    add_columns(file, "standing", '"lesson_id" INTEGER -> order')
    busy = ('"person_id" INTEGER NOT NULL -> person', '"doing" TEXT NOT NULL', NUMBER("began"), NUMBER("until"))
    add_table(file, "busy", *ALWAYS_CAUSED, *busy)
    _orders(file)
    _report(file)
    order_entries.find(file)


def _rename(file: Connection, old: str, new: str) -> None:
    file.execute(f"ALTER TABLE {old} RENAME TO {new}")
    for name, sql in file.execute(
        "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ?", [new]
    ).fetchall():
        file.execute(f"DROP INDEX {name}")
        file.execute(sql.replace(f"{old}record_", f"{new}record_"))


def _orders(file: Connection) -> None:
    query = "SELECT id, plan, begun_plan, overruled, state NOT IN ('queued', 'paused') FROM \"order\""
    for order_id, plan, begun, overruled, under_way in file.execute(query).fetchall():
        codes = [code for words, code in _CODES.items() if words in overruled]
        if "would learn nothing" in overruled:
            codes += [f"no_gap:{pupil}" for pupil in json.loads(plan)["pupils"]]
        file.execute('UPDATE "order" SET overruled = ? WHERE id = ?', [" ".join(codes), order_id])
        for pupil in json.loads(begun).get("pupils", ()) if under_way else ():
            file.execute(
                """INSERT OR IGNORE INTO standing (id, library, skill_modifier, charge, held_since, last_activity,
                last_ended, in_a_row) VALUES (?, 0, 0, '', 0, '', 0, 0)""",
                [pupil],
            )
            file.execute("UPDATE standing SET lesson_id = ? WHERE id = ?", [order_id, pupil])


def _report(file: Connection) -> None:
    lines = file.execute("SELECT person_id, day, text FROM report").fetchall()
    file.execute("DROP TABLE report")
    add_table(file, "report", NUMBER("first_entry"), NUMBER("last_entry"))
    found = "SELECT max(id) FROM entry WHERE person_id = ? AND day = ? AND text = ?"
    for (entry_id,) in {file.execute(found, line).fetchone() for line in lines} - {(None,)}:
        file.execute("INSERT INTO report (first_entry, last_entry) VALUES (?, ?)", [entry_id, entry_id])
