"""Adding tables and columns in the way that the models make them."""

from sqlite3 import Connection

NUMBER = '"{}" INTEGER NOT NULL DEFAULT 0'.format
CAUSED = ('"entry_id" INTEGER -> entry', NUMBER("audience"))
ALWAYS_CAUSED = ('"entry_id" INTEGER NOT NULL -> entry', NUMBER("audience"))


def add_table(file: Connection, table: str, *columns: str) -> None:
    """A column is its SQL. One that ends `-> person` refers to that table, and one that ends `-> ` is only indexed."""
    defined = ", ".join(['"id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT', *map(_defined, columns)])
    file.execute(f'CREATE TABLE "{table}" ({defined}) STRICT')
    _index(file, table, columns)


def add_columns(file: Connection, table: str, *columns: str) -> None:
    for column in columns:
        file.execute(f'ALTER TABLE "{table}" ADD COLUMN {_defined(column)}')
    _index(file, table, columns)


def _defined(column: str) -> str:
    own, _, other = column.partition(" -> ")
    return f'{own} REFERENCES "{other}" ("id") DEFERRABLE INITIALLY DEFERRED' if other else own


def _index(file: Connection, table: str, columns: tuple[str, ...]) -> None:
    for name in (column.split('"')[1] for column in columns if " -> " in column):
        file.execute(f'CREATE INDEX "{table}record_{name}" ON "{table}" ("{name}")')
