"""What every table shares."""

from typing import Any, TypeVar

import msgspec
from peewee import SQL, AutoField, DatabaseProxy, IntegerField, Model, Query

S = TypeVar("S", bound=msgspec.Struct)

# Points at the campaign being read or written: `@view` and `perform` see to that.
database = DatabaseProxy()


def refers_to(table: str, *, null: bool = False) -> Any:
    """A foreign key that is checked at commit. Undo relies on there being no cascades."""
    reference = SQL(f'REFERENCES "{table}" ("id") DEFERRABLE INITIALLY DEFERRED')
    return IntegerField(null=null, index=True, constraints=[reference])  # type: ignore[call-overload]


def fetch(row_type: type[S], query: Query) -> list[S]:
    sql, values = query.sql()
    return select(row_type, sql, *values)


def select(row_type: type[S], sql: str, *values: Any) -> list[S]:
    """Runs SQL into frozen rows, matching columns to fields by name. Hot paths call it to skip the query builder."""
    cursor = database.execute_sql(sql, values)
    names = [column[0] for column in cursor.description]
    rows = [dict(zip(names, row, strict=True)) for row in cursor]
    return msgspec.convert(rows, list[row_type], strict=False)  # type: ignore[valid-type]


def _table_name(model: type[Model]) -> str:
    return model.__name__.removesuffix("Record").lower()


class Record(Model):
    """Single-row writes skip the query builder, which costs ten times the write. SQLite rejects a misspelt column."""

    id = AutoField(constraints=[SQL("AUTOINCREMENT")])

    class Meta:
        database = database
        strict_tables = True
        table_function = _table_name

    @classmethod
    def add(cls, **values: Any) -> int:
        values = cls._meta.get_default_dict() | values  # type: ignore[no-untyped-call]
        columns, marks = '", "'.join(values), ", ".join("?" * len(values))
        sql = f'INSERT INTO "{cls._meta.table_name}" ("{columns}") VALUES ({marks})'
        return int(database.execute_sql(sql, list(values.values())).lastrowid)

    @classmethod
    def change(cls, row_id: int, /, **values: Any) -> None:
        if values:
            columns = ", ".join(f'"{column}" = ?' for column in values)
            sql = f'UPDATE "{cls._meta.table_name}" SET {columns} WHERE id = ?'
            database.execute_sql(sql, [*values.values(), row_id])

    @classmethod
    def remove(cls, row_id: int) -> None:
        database.execute_sql(f'DELETE FROM "{cls._meta.table_name}" WHERE id = ?', [row_id])

    @classmethod
    def id_where(cls, column: str, value: Any) -> int | None:
        sql = f'SELECT min(id) FROM "{cls._meta.table_name}" WHERE "{column}" = ?'
        found: int | None = database.execute_sql(sql, [value]).fetchall()[0][0]
        return found

    @classmethod
    def row(cls, row_type: type[S], row_id: int) -> S | None:
        found = select(row_type, f'SELECT * FROM "{cls._meta.table_name}" WHERE id = ?', row_id)
        return found[0] if found else None

    @classmethod
    def rows(cls, row_type: type[S], *where: Any, order: Any = None, limit: int | None = None) -> list[S]:
        query = cls.select(SQL("*")).order_by(cls.id if order is None else order).limit(limit)
        return fetch(row_type, query.where(*where) if where else query)
