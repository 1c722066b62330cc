"""Orders, past runs and congregations gain their cause, and the report becomes a stretch of the chronicle."""

import json
import re
from sqlite3 import Connection

from app.models.format_2.ruleset import add_settings
from app.models.format_2.tables import CAUSED, add_columns, add_table

NUMBER = '"{}" INTEGER NOT NULL DEFAULT 0'.format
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
_PROGRESS = (" in the arena", " is matched with ", "'s bout is ", " has no success with ", " is ready to strike ")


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
    add_table(file, "busy", CAUSED[0].replace("INTEGER", "INTEGER NOT NULL"), CAUSED[1], *busy)
    _orders(file)
    _report(file)
    _causes(file)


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


def _causes(file: Connection) -> None:
    """Format 1 did not note which entries were an order's, so they are found by their words."""
    file.execute(
        """UPDATE entry SET topic = 'order' WHERE topic = 'downtime' AND person_id IS NOT NULL
        AND (text LIKE '% starts %ing%' OR text LIKE '% goes on %ing%')"""
    )
    file.execute("UPDATE entry SET public_text = '' WHERE topic = 'routine' AND text LIKE '% to start %ing%'")
    hidings = "SELECT id, person_id, text FROM entry WHERE topic = 'routine' AND text LIKE 'The GM %''s order: %'"
    hidden: dict[tuple[int, str], list[int]] = {}
    for entry_id, person_id, text in file.execute(hidings).fetchall():
        if told := re.fullmatch(r"The GM (hides|reveals) .*?'s order: (.*)\.", text):
            if told[1] == "hides":
                hidden.setdefault((person_id, told[2]), []).append(entry_id)
            elif hidden.get((person_id, told[2])):
                hidden[person_id, told[2]].pop()
    for (person_id, doing), notes in hidden.items():
        for note in notes:
            for entry_id in _entries_of_order(file, person_id, doing, note):
                _give(file, entry_id, -1)
    running = """SELECT "order".id, "order".audience, entry.id, entry.person_id, entry.text FROM "order" JOIN entry
        ON entry.id = (SELECT max(id) FROM entry WHERE person_id = "order".person_id
            AND text LIKE '% starts %' AND topic = 'order')
        WHERE state NOT IN ('queued', 'paused')"""
    for order_id, audience, start, person_id, text in file.execute(running).fetchall():
        doing = re.sub(r", for [\d,]+ [gsc]p.*|\.$", "", text.partition(" starts ")[2])
        root, *rest = _entries_of_order(file, person_id, doing, None) or [start]
        file.execute("UPDATE entry SET topic = 'order' WHERE id = ?", [root])
        file.execute('UPDATE "order" SET entry_id = ? WHERE id = ?', [root, order_id])
        for entry_id in rest:
            file.execute(
                "UPDATE entry SET cause_id = ?, own_audience = audience != ? WHERE id = ?", [root, audience, entry_id]
            )


def _entries_of_order(file: Connection, person_id: int, doing: str, before: int | None) -> list[int]:
    """Back from an entry to the order's first: where it was queued, or a start that follows on no other run of it."""
    runs = "SELECT text, ended FROM pastrun WHERE person_id = ? AND doing = ?"
    results = file.execute(runs, [person_id, doing]).fetchall()
    query = """SELECT id, day, topic, text FROM entry WHERE person_id = ? AND id < coalesce(?, id + 1)
        AND topic IN ('order', 'downtime', 'routine', 'level') ORDER BY id DESC"""
    found: list[int] = []
    since: list[int] = []  # the order's, if the start that comes before them is
    level: list[int] = []  # the order's, if the entry just before it is a result
    for entry_id, day, topic, text in file.execute(query, [person_id, before]).fetchall():
        named = any(f" {verb} {doing}" in text for verb in ("starts", "goes on", "to start", "repeat"))
        if named:
            found += [entry_id, *since * (topic == "order")]
            since = []
            if " to start " in text or (" starts " in text and all(day != ended for _, ended in results)):
                break
        elif topic == "order":
            break
        elif (text, day) in results or any(words in text for words in _PROGRESS):
            since += [*level, entry_id]
        level = [entry_id] * (topic == "level")
    return sorted(found)


def _give(file: Connection, entry_id: int, audience: int) -> None:
    file.execute("UPDATE entry SET audience = ?, own_audience = 1 WHERE id = ?", [audience, entry_id])
    for table in ("ledger", "level"):
        file.execute(f"UPDATE {table} SET audience = ? WHERE entry_id = ?", [audience, entry_id])
    file.execute(
        """UPDATE pastrun SET audience = ?, entry_id = entry.id FROM entry
        WHERE entry.id = ? AND pastrun.text = entry.text AND pastrun.ended = entry.day""",
        [audience, entry_id],
    )
