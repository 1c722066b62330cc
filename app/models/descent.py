"""Which campaign a file holds, and which actions led to it. Two files are compared by this, never by a clock."""

import os
import sqlite3
from enum import Enum, auto
from typing import NamedTuple

from peewee import IntegerField, TextField

from app.models.base import Record

INHERITED = "format 1 "  # begins the mark that stands for all that was played before actions were counted


class SittingRecord(Record):
    """The actions made between one opening and the next. The first row has none: its mark is the campaign's id."""

    mark = TextField()
    actions = IntegerField(default=0)


class Kinship(Enum):
    SAME = auto()
    NEWER = auto()
    OLDER = auto()
    DIVERGED = auto()
    UNRELATED = auto()


class Descent(NamedTuple):
    campaign_id: str
    sittings: dict[str, int]  # actions by mark, the oldest first

    def contains(self, other: "Descent") -> bool:
        return self.campaign_id == other.campaign_id and not self._short_of(other)

    def kinship(self, other: "Descent") -> Kinship:
        """What this is to the other."""
        if self.campaign_id != other.campaign_id:
            return Kinship.UNRELATED
        if self.contains(other):
            return Kinship.SAME if other.contains(self) else Kinship.NEWER
        return Kinship.OLDER if other.contains(self) else Kinship.DIVERGED

    def lacks(self, other: "Descent") -> int:
        """How many of the other's counted actions."""
        return sum(actions for mark, actions in self._short_of(other).items() if not mark.startswith(INHERITED))

    def lacks_uncounted(self, other: "Descent") -> bool:
        return any(mark.startswith(INHERITED) for mark in self._short_of(other))

    def _short_of(self, other: "Descent") -> dict[str, int]:
        gaps = ((mark, actions - self.sittings.get(mark, 0)) for mark, actions in other.sittings.items())
        return {mark: gap for mark, gap in gaps if gap > 0}


def new_mark() -> str:
    return os.urandom(10).hex()


def descent_of(file: sqlite3.Connection) -> Descent | None:
    """None for a file of format 1."""
    if not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'sitting'").fetchall():
        return None
    (campaign_id, _), *sittings = file.execute("SELECT mark, actions FROM sitting ORDER BY id").fetchall()
    return Descent(campaign_id, dict(sittings))
