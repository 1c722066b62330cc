"""Undo and redo. Triggers note how to reverse each write, and a step keeps the notes of one action."""

from collections.abc import Sequence

import msgspec
from peewee import BooleanField, TextField

from app.models.base import Record
from app.models.queries import Statement, prepared
from app.models.store import Store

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


@prepared
def _undoable(limit: int) -> object:
    steps = StepRecord.select(StepRecord.id, StepRecord.label)
    return steps.where(StepRecord.undone == 0).order_by(StepRecord.id.desc()).limit(limit)


@prepared
def _first_undone() -> object:
    return (
        StepRecord.select(StepRecord.id, StepRecord.label)
        .where(StepRecord.undone == 1)
        .order_by(StepRecord.id)
        .limit(1)
    )


@prepared
def _drop_oldest(kept: int) -> object:
    done = StepRecord.select(StepRecord.id).where(StepRecord.undone == 0).order_by(StepRecord.id.desc())
    return StepRecord.delete().where(StepRecord.id <= done.limit(1).offset(kept))


class Journal:
    def __init__(self, store: Store, tables: Sequence[type[Record]]) -> None:
        self._store = store
        self._tables = {table._meta.table_name: table for table in tables}
        self._watching = False

    def watch(self) -> None:
        """Makes the triggers, which last as long as the connection. Call it outside any transaction."""
        if self._watching:
            return
        self._store.connection.execute("CREATE TEMP TABLE IF NOT EXISTS change (change TEXT)")
        for name, table in self._tables.items():
            columns = [field.column_name for field in table._meta.sorted_fields if not field.primary_key]
            whole = ", ".join(f"'{column}', old.\"{column}\"" for column in columns)
            unchanged = ", ".join(f"iif(old.\"{c}\" IS new.\"{c}\", '$.{c}', '$._')" for c in columns)
            for event, row, reverse, values in (
                ("INSERT", "new", REMOVE, "json_object()"),
                ("UPDATE", "old", RESTORE, f"json_remove(json_object({whole}), {unchanged})"),
                ("DELETE", "old", ADD, f"json_object({whole})"),
            ):
                self._store.connection.execute(
                    f'CREATE TEMP TRIGGER IF NOT EXISTS "{name} {event}" AFTER {event} ON main."{name}" BEGIN '
                    f"INSERT INTO change VALUES (json_array('{name}', {row}.id, {reverse}, {values})); END"
                )
        self._watching = True

    def close_step(self, label: str, join: int | None = None) -> int | None:
        """Files the writes so far as a step, or as more of step `join` if that is still the latest."""
        changes = self._take_changes()
        if not changes:
            return join
        self._store.remove_where(StepRecord, undone=True)
        latest = self.next_undo()
        if latest and latest.id == join:
            self._store.execute(
                StepRecord.update(changes=StepRecord.changes.concat(f",{changes}")).where(StepRecord.id == join)
            )
            return join
        step = self._store.add(StepRecord, label=label, changes=changes)
        self._store.execute(_drop_oldest(KEPT_STEPS))
        return step

    def forget(self) -> None:
        """Leaves nothing to undo or redo."""
        self._take_changes()
        self._store.remove_where(StepRecord)

    def undoable(self, limit: int) -> list[Step]:
        return self._store.fetch(Step, _undoable(limit))

    def next_undo(self) -> Step | None:
        return next(iter(self.undoable(1)), None)

    def next_redo(self) -> Step | None:
        return next(iter(self._store.fetch(Step, _first_undone())), None)

    def reverse(self, step: Step) -> None:
        """Undoes a step, or redoes an undone one. The triggers note the way back as it goes."""
        [(changes, undone)] = self._store.execute(
            StepRecord.select(StepRecord.changes, StepRecord.undone).where(StepRecord.id == step.id)
        )
        for name, row_id, reverse, values in reversed(msgspec.json.decode(f"[{changes}]", type=list[Change])):
            table = self._tables[name]
            if not values.keys() <= table._meta.columns.keys():
                raise ValueError(f"The undo history names a column that {name} lacks.")
            if reverse == REMOVE:
                self._store.remove(table, row_id)
            elif reverse == RESTORE:
                self._store.change(table, row_id, **values)
            else:
                self._store.add(table, id=row_id, **values)
        self._store.change(StepRecord, step.id, changes=self._take_changes(), undone=not undone)

    def _take_changes(self) -> str:
        changes = ",".join(
            change for (change,) in self._store.execute(Statement("SELECT change FROM temp.change ORDER BY rowid", []))
        )
        self._store.execute(Statement("DELETE FROM temp.change", []))
        return changes
