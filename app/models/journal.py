"""Undo and redo. Triggers note how to reverse each write, and a step keeps the notes of one action."""

from collections.abc import Callable, Sequence
from sqlite3 import Cursor

import msgspec
from peewee import BooleanField, Database, TextField

from app.models.base import Record

KEPT_STEPS = 2000
REMOVE, RESTORE, ADD = range(3)
# Table, row id, what reverses the write, and the old values. Data rather than SQL, so a file cannot smuggle in a query.
Change = tuple[str, int, int, dict[str, int | str | None]]


class StepRecord(Record):
    label = TextField()
    undone = BooleanField(default=False, index=True)
    changes = TextField()


class Step(msgspec.Struct, frozen=True):
    id: int
    label: str


class Journal:
    def __init__(self, database: Database, tables: Sequence[type[Record]]) -> None:
        self._run: Callable[..., Cursor] = database.execute_sql
        self._tables = {table._meta.table_name: table for table in tables}
        self._watching = False

    def watch(self) -> None:
        """Makes the triggers, which last as long as the connection. Call it outside any transaction."""
        if self._watching:
            return
        self._run("CREATE TEMP TABLE IF NOT EXISTS change (change TEXT)")
        for name, table in self._tables.items():
            columns = [field.column_name for field in table._meta.sorted_fields if not field.primary_key]
            whole = ", ".join(f"'{column}', old.\"{column}\"" for column in columns)
            unchanged = ", ".join(f"iif(old.\"{c}\" IS new.\"{c}\", '$.{c}', '$._')" for c in columns)
            for event, row, reverse, values in (
                ("INSERT", "new", REMOVE, "json_object()"),
                ("UPDATE", "old", RESTORE, f"json_remove(json_object({whole}), {unchanged})"),
                ("DELETE", "old", ADD, f"json_object({whole})"),
            ):
                self._run(
                    f'CREATE TEMP TRIGGER IF NOT EXISTS "{name} {event}" AFTER {event} ON main."{name}" BEGIN '
                    f"INSERT INTO change VALUES (json_array('{name}', {row}.id, {reverse}, {values})); END"
                )
        self._watching = True

    def close_step(self, label: str, join: int | None = None) -> int | None:
        """Files the writes so far as a step, or as more of step `join` if that is still the latest."""
        changes = self._take_changes()
        if not changes:
            return join
        self._run("DELETE FROM step WHERE undone = 1")
        latest = self.next_undo()
        if latest and latest.id == join:
            self._run("UPDATE step SET changes = changes || ',' || ? WHERE id = ?", [changes, join])
            return join
        step = StepRecord.add(label=label, changes=changes)
        self._run(
            "DELETE FROM step WHERE id <= (SELECT id FROM step WHERE undone = 0 ORDER BY id DESC LIMIT 1 OFFSET ?)",
            [KEPT_STEPS],
        )
        return step

    def forget(self) -> None:
        """Leaves nothing to undo or redo."""
        self._take_changes()
        self._run("DELETE FROM step")

    def undoable(self, limit: int) -> list[Step]:
        found = self._run("SELECT id, label FROM step WHERE undone = 0 ORDER BY id DESC LIMIT ?", [limit])
        return [Step(*row) for row in found]

    def next_undo(self) -> Step | None:
        return next(iter(self.undoable(1)), None)

    def next_redo(self) -> Step | None:
        found = self._run("SELECT id, label FROM step WHERE undone = 1 ORDER BY id LIMIT 1").fetchall()
        return Step(*found[0]) if found else None

    def reverse(self, step: Step) -> None:
        """Undoes a step, or redoes an undone one. The triggers note the way back as it goes."""
        [(changes, undone)] = self._run("SELECT changes, undone FROM step WHERE id = ?", [step.id]).fetchall()
        for name, row_id, reverse, values in reversed(msgspec.json.decode(f"[{changes}]", type=list[Change])):
            table = self._tables[name]
            if not values.keys() <= table._meta.columns.keys():
                raise ValueError(f"The undo history names a column that {name} lacks.")
            if reverse == REMOVE:
                table.remove(row_id)
            elif reverse == RESTORE:
                table.change(row_id, **values)
            else:
                table.add(id=row_id, **values)
        StepRecord.change(step.id, changes=self._take_changes(), undone=not undone)

    def _take_changes(self) -> str:
        changes = ",".join(change for (change,) in self._run("SELECT change FROM temp.change ORDER BY rowid"))
        self._run("DELETE FROM temp.change")
        return changes
