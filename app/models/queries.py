"""peewee's queries, built once and run many times. Building one costs ten times as much as running it."""

from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any, NamedTuple

from peewee import OP, SQL, Expression, Query, Value

from app.models.base import DIALECT, Record


class Statement(NamedTuple):
    sql: str
    values: list[Any]


class _Slot(NamedTuple):
    argument: int


def statement_of(query: Query | Statement) -> Statement:
    return query if isinstance(query, Statement) else Statement(*DIALECT.get_sql_context().parse(query))  # type: ignore[no-untyped-call]


def prepared(build: Callable[..., Any]) -> Callable[..., Statement]:
    """For a function that builds a query from values. It is called once, with stand-ins for them."""

    @cache
    def template(arguments: int) -> Statement:
        return statement_of(build(*(Value(_Slot(n), converter=False, unpack=False) for n in range(arguments))))

    @wraps(build)
    def fill(*arguments: Any) -> Statement:
        sql, values = template(len(arguments))
        return Statement(sql, [arguments[value.argument] if type(value) is _Slot else value for value in values])

    return fill


def _matching(query: Any, table: type[Record], columns: Iterable[str], values: Iterable[Any]) -> Any:
    """With IS, so that None finds an empty column."""
    for column, value in zip(columns, values, strict=True):
        query = query.where(Expression(table._meta.columns[column], OP.IS, value))
    return query


@cache
def selecting(table: type[Record], where: tuple[str, ...]) -> Callable[..., Statement]:
    """Naming each column would take peewee twice as long. The id comes first."""
    return prepared(lambda *values: _matching(table.select(SQL("*")).order_by(table.id), table, where, values))


@cache
def inserting(table: type[Record], columns: tuple[str, ...]) -> Callable[..., Statement]:
    return prepared(lambda *values: table.insert(dict(zip(columns, values, strict=True))))


@cache
def updating(table: type[Record], columns: tuple[str, ...], where: tuple[str, ...]) -> Callable[..., Statement]:
    def build(*values: Any) -> Any:
        return _matching(table.update(dict(zip(columns, values, strict=False))), table, where, values[len(columns) :])

    return prepared(build)


@cache
def deleting(table: type[Record], where: tuple[str, ...]) -> Callable[..., Statement]:
    return prepared(lambda *values: _matching(table.delete(), table, where, values))
