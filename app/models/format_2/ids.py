"""Format 1 knew classes, kinds and categories by name. Those names are now their ids."""

from sqlite3 import Connection


def upgrade(file: Connection) -> None:
    file.execute("ALTER TABLE person RENAME COLUMN class_name TO class_id")
    file.execute("ALTER TABLE person RENAME COLUMN kind TO kind_id")
