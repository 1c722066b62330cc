"""The stored ruleset."""

from sqlite3 import Connection


def upgrade(file: Connection) -> None:
    file.execute("ALTER TABLE campaign DROP COLUMN ruleset_digest")
