"""The saved campaign of each format version, and the record of its content beside it."""

from pathlib import Path

from app.models import storage

SAVED = sorted(int(path.stem.removeprefix("format-")) for path in Path(__file__).parent.glob("format-?.basetown"))


def saved(version):
    stem = Path(__file__).with_name(f"format-{version}")
    return stem.with_suffix(".basetown"), stem.with_suffix(".json")


def content(connection):
    """Every row of every table, by column name."""
    found = {}
    for table in storage.table_names(connection):
        cursor = connection.execute(f'SELECT * FROM "{table}"')
        found[table] = [dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor]
    return found
