"""Format 1 did not note which entries were an order's or a congregation's, so they are found by their words."""

import re
from sqlite3 import Connection

GM_ONLY = -1
_PROGRESS = (" in the arena", " is matched with ", "'s bout is ", " has no success with ", " is ready to strike ")
_OF_A_CONGREGATION = (" leads the congregation of ", " on recruiting ", "'s recruiting brings ", "'s congregation ")


def find(file: Connection) -> None:
    file.execute(
        """UPDATE entry SET topic = 'order' WHERE topic = 'downtime' AND person_id IS NOT NULL
        AND (text LIKE '% starts %ing%' OR text LIKE '% goes on %ing%')"""
    )
    file.execute(
        """UPDATE entry SET public_text = '' WHERE topic = 'routine'
        AND (text LIKE '% to start %ing%' OR text LIKE '% will not repeat %' OR text LIKE 'The GM %''s order: %')"""
    )
    _hide_what_was_made_secret(file)
    _hide_how_they_died(file)
    _tie_to_orders(file)
    _tie_to_congregations(file)
    _note_spells(file)


def _hide_what_was_made_secret(file: Connection) -> None:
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
            found = _entries_of_order(file, person_id, doing, note)
            _note_what_was_made(file, found, doing)
            for entry_id in found:
                _hide(file, entry_id)


def _hide_how_they_died(file: Connection) -> None:
    """A death is public, but not the secret bout that it came of."""
    query = """SELECT death.id, death.person_id, coalesce(death.public_text, death.text) FROM entry AS death
        WHERE topic = 'death' AND text LIKE '% dies: Killed %' AND (SELECT audience FROM entry WHERE topic = 'downtime'
            AND person_id = death.person_id AND day = death.day AND id < death.id AND text NOT LIKE '% on a bet.'
            ORDER BY id DESC LIMIT 1)"""
    for entry_id, person_id, text in file.execute(query).fetchall():
        told, _, how = text.partition(" dies: Killed ")
        runs = "SELECT 1 FROM pastrun WHERE person_id = ? AND doing || '.' = ?"
        if file.execute(runs, [person_id, how]).fetchone():
            file.execute("UPDATE entry SET public_text = ? WHERE id = ?", [f"{told} dies.", entry_id])
            file.execute(
                "UPDATE person SET fate = 'Died' WHERE id = ? AND fate || '.' = ?", [person_id, f"Killed {how}"]
            )


def _tie_to_orders(file: Connection) -> None:
    """Those that are under way, or between two runs."""
    begun = """SELECT "order".id, "order".audience, entry.id, entry.person_id, entry.text FROM "order" JOIN entry
        ON entry.id = (SELECT max(id) FROM entry WHERE person_id = "order".person_id
            AND text LIKE '% starts %' AND topic = 'order')
        WHERE begun_plan != '' AND NOT EXISTS (SELECT 1 FROM "order" AS ahead
            WHERE ahead.person_id = "order".person_id AND ahead.position < "order".position)"""
    for order_id, audience, start, person_id, text in file.execute(begun).fetchall():
        doing = re.sub(r", for [\d,]+ [gsc]p.*|\.$", "", text.partition(" starts ")[2])
        found = _entries_of_order(file, person_id, doing, None) or [start]
        _note_what_was_made(file, found, doing)
        _tie(file, "order", order_id, found, audience)


def _tie_to_congregations(file: Connection) -> None:
    query = "SELECT id, text FROM entry WHERE person_id = ? AND topic = 'downtime' ORDER BY id DESC"
    for (person_id,) in file.execute("SELECT id FROM congregation").fetchall():
        found: list[int] = []
        for entry_id, text in file.execute(query, [person_id]).fetchall():
            if " founds a congregation of " in text:
                _tie(file, "congregation", person_id, [entry_id, *found], 0)
                break
            found += [entry_id] * any(words in text for words in _OF_A_CONGREGATION)


def _tie(file: Connection, table: str, row_id: int, entries: list[int], audience: int) -> None:
    """The first becomes the cause of the row, and of the rest."""
    root, *rest = entries
    file.execute("UPDATE entry SET topic = 'order' WHERE id = ?", [root])
    file.execute(f'UPDATE "{table}" SET entry_id = ? WHERE id = ?', [root, row_id])
    for entry_id in rest:
        file.execute(
            "UPDATE entry SET cause_id = ?, own_audience = audience != ? WHERE id = ?", [root, audience, entry_id]
        )


def _entries_of_order(file: Connection, person_id: int, doing: str, before: int | None) -> list[int]:
    """Back from an entry to the order's first: where it was queued, or a start that follows on no other run of it."""
    runs = "SELECT text, ended FROM pastrun WHERE person_id = ? AND doing = ?"
    results = set(file.execute(runs, [person_id, doing]).fetchall())
    query = """SELECT id, day, topic, text FROM entry WHERE person_id = ? AND id < coalesce(?, id + 1)
        AND topic IN ('order', 'downtime', 'routine') ORDER BY id DESC"""
    found: list[int] = []
    since: list[int] = []  # the order's, if the start that comes before them is
    began = None  # the day of the start just passed, unless the order had to wait for it
    for entry_id, day, topic, text in file.execute(query, [person_id, before]):
        if f" is to start {doing}." in text:
            return sorted([entry_id, *found])
        if f" cannot start {doing}." in text:
            began = None
        elif f" is now to start {doing}." in text:
            found, began = [entry_id, *found], None
        elif f" will not repeat {doing}." in text:
            found.append(entry_id)
        elif (text, day) in results:
            if began not in (None, day) and f" breaks off {doing}" not in text:
                break
            since += [entry_id, *_levels_after(file, entry_id)]
        elif topic == "order":
            if not re.search(f" (starts|goes on) {re.escape(doing)}[,.]", text):
                break
            found += [entry_id, *since]
            since, began = [], day if " starts " in text else None
        elif any(words in text for words in _PROGRESS):
            since.append(entry_id)
    return sorted(found)


def _levels_after(file: Connection, result_id: int) -> list[int]:
    """Those that it brought, to a pupil too. Only a bet or forgone XP can stand between."""
    found = []
    for entry_id, topic, text in file.execute(
        "SELECT id, topic, text FROM entry WHERE id > ? ORDER BY id", [result_id]
    ):
        if topic == "level":
            found.append(entry_id)
        elif not text.endswith((" on a bet.", " stops short of a second level.")):
            break
    return found


def _note_what_was_made(file: Connection, entries: list[int], doing: str) -> None:
    """A project's item, if its maker still has it, comes of the entry in which it was finished."""
    for entry_id in entries if doing.startswith("working on ") else ():
        file.execute(
            """INSERT INTO lot (entry_id, audience, item_id, quantity, first)
            SELECT entry.id, audience, item.id, 1, 0 FROM entry JOIN item
                ON owner_id = person_id AND name = :name AND item.secret = (audience != 0)
            WHERE entry.id = :id AND instr(text, ' finishes ' || :name) AND entry.id NOT IN (SELECT entry_id FROM lot)
            LIMIT 1""",
            {"id": entry_id, "name": doing.removeprefix("working on ")},
        )


def _note_spells(file: Connection) -> None:
    """Each comes of the latest entry in which it was learned or written down."""
    told = """SELECT max(id) FROM entry WHERE person_id = :who AND kind = ''
        AND (instr(text, ' learns ' || :name || ', a spell ') OR instr(text, ' knows ' || :name || ', a spell ')
            OR instr(text, ' discovers ' || :name || ' after '))"""
    for spell_id, person_id, name in file.execute("SELECT id, person_id, name FROM spell").fetchall():
        file.execute(
            f"UPDATE entry SET figures = json_object('spell_id', :id) WHERE id = ({told}) AND figures = ''",
            {"id": spell_id, "who": person_id, "name": name},
        )


def _hide(file: Connection, entry_id: int) -> None:
    file.execute("UPDATE entry SET audience = ?, own_audience = 1 WHERE id = ?", [GM_ONLY, entry_id])
    for table in ("ledger", "level", "lot"):
        file.execute(f"UPDATE {table} SET audience = ? WHERE entry_id = ?", [GM_ONLY, entry_id])
    file.execute("UPDATE item SET secret = 1 WHERE id IN (SELECT item_id FROM lot WHERE entry_id = ?)", [entry_id])
    file.execute(
        """UPDATE pastrun SET audience = ?, entry_id = entry.id FROM entry
        WHERE entry.id = ? AND pastrun.text = entry.text AND pastrun.ended = entry.day""",
        [GM_ONLY, entry_id],
    )
