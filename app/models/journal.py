"""Undo and redo. Triggers note how each row stood before an action, and a step keeps the way back as patches."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from peewee import BooleanField, IntegerField, TextField

from app.models.base import Record
from app.models.patches import Change, Patcher, RemoveRows
from app.models.queries import prepared
from app.models.store import Store

KEPT_STEPS = 2000
PATCH_BYTES = 200_000  # A long step is read and written a patch at a time, so it takes little memory.


class StepRecord(Record):
    label = TextField()
    undone = BooleanField(default=False, index=True)
    first_entry = IntegerField(null=True)  # of the chronicle entries that it wrote


class PatchRecord(Record):
    """Part of a step. Its changes are made from the last to the first, as are the patches."""

    step_id = IntegerField(index=True)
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
def _drop_steps(first: int, last: int) -> object:
    return StepRecord.delete().where(StepRecord.id.between(first, last))


@prepared
def _drop_patches(first: int, last: int) -> object:
    return PatchRecord.delete().where(PatchRecord.step_id.between(first, last))


@prepared
def _patch_ids(step_id: int) -> object:
    return PatchRecord.select(PatchRecord.id).where(PatchRecord.step_id == step_id).order_by(PatchRecord.id.desc())


@prepared
def _changes(patch_id: int) -> object:
    return PatchRecord.select(PatchRecord.changes).where(PatchRecord.id == patch_id)


@prepared
def _is_undone(step_id: int) -> object:
    return StepRecord.select(StepRecord.undone).where(StepRecord.id == step_id)


@prepared
def _last_too_old(kept: int) -> object:
    return StepRecord.select(StepRecord.id).order_by(StepRecord.id.desc()).limit(1).offset(kept)


class Journal:
    def __init__(self, store: Store, tables: Sequence[type[Record]]) -> None:
        self._store = store
        self._patcher = Patcher(store, tables)

    def watch(self) -> None:
        """Call it outside any transaction."""
        self._patcher.watch()

    def close_step(self, label: str, join: int | None = None) -> int | None:
        """Files the writes so far as a step, or as more of step `join` if that is still the latest."""
        changes = self._patcher.take_changes()
        if changes is None:
            return join
        if undone := self.next_redo():
            self._drop(undone.id, 1 << 62)
        latest = self.next_undo()
        step = latest.id if latest and latest.id == join else self._store.add(StepRecord, label=label)
        if written := [each.first for each in changes if isinstance(each, RemoveRows) and each.table == "entry"]:
            self._store.change_where(StepRecord, {"id": step, "first_entry": None}, first_entry=written[0])
        self._file(step, reversed(changes))
        if too_old := self._store.scalar(_last_too_old(KEPT_STEPS)):
            self._drop(0, too_old)
        return step

    def forget(self) -> None:
        """Leaves nothing to undo or redo."""
        self._patcher.take_changes()
        self._drop(0, 1 << 62)

    def undoable(self, limit: int) -> list[Step]:
        return self._store.fetch(Step, _undoable(limit))

    def next_undo(self) -> Step | None:
        return next(iter(self.undoable(1)), None)

    def next_redo(self) -> Step | None:
        return next(iter(self._store.fetch(Step, _first_undone())), None)

    def reverse(self, step: Step) -> None:
        """Undoes a step, or redoes an undone one, and keeps the way back in its place."""
        with self._patcher.unwatched():
            self._file(step.id, (back for change in self._taken_from(step) for back in self._patcher.make(change)))
        self._store.change(StepRecord, step.id, undone=not self._store.scalar(_is_undone(step.id)))

    def _taken_from(self, step: Step) -> Iterator[Change]:
        for (patch_id,) in self._store.execute(_patch_ids(step.id)).fetchall():
            changes = msgspec.json.decode(self._store.scalar(_changes(patch_id)), type=list[Change])
            self._store.remove(PatchRecord, patch_id)
            yield from reversed(changes)

    def _file(self, step_id: int, changes: Iterable[Change]) -> None:
        patch = bytearray()
        for change in changes:
            if len(patch) > PATCH_BYTES:
                self._add_patch(step_id, patch)
            patch += b"," + msgspec.json.encode(change)
        self._add_patch(step_id, patch)

    def _add_patch(self, step_id: int, patch: bytearray) -> None:
        self._store.add(PatchRecord, step_id=step_id, changes=f"[{patch[1:].decode()}]")
        patch.clear()

    def _drop(self, first: int, last: int) -> None:
        self._store.execute(_drop_patches(first, last))
        self._store.execute(_drop_steps(first, last))
