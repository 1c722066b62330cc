"""What every table shares."""

from typing import Any

from peewee import SQL, AutoField, IntegerField, Model, SqliteDatabase

# Never connected: it only gives queries their dialect. A `Store` runs them.
DIALECT = SqliteDatabase(None)


def refers_to(table: str, *, null: bool = False) -> Any:
    """A foreign key that is checked at commit. Undo relies on there being no cascades."""
    reference = SQL(f'REFERENCES "{table}" ("id") DEFERRABLE INITIALLY DEFERRED')
    return IntegerField(null=null, index=True, constraints=[reference])  # type: ignore[call-overload]


def _table_name(model: type[Model]) -> str:
    return model.__name__.removesuffix("Record").lower()


class Record(Model):
    id = AutoField(constraints=[SQL("AUTOINCREMENT")])

    class Meta:
        database = DIALECT
        strict_tables = True
        table_function = _table_name


class MovingDay(IntegerField):
    """A day that moves when the GM sets today's date, so that the time until it stays the same."""


class Caused(Record):
    """Something that came of a chronicle entry. It keeps that entry's audience, also when that changes."""

    entry_id = refers_to("entry")
    audience = IntegerField(default=0)
