"""Format 1 did not mark what matters most, which the recap and the headline choose by."""

from sqlite3 import Connection


def upgrade(file: Connection) -> None:
    file.execute(
        """UPDATE entry SET topic = 'haul' WHERE topic = '' AND kind = ''
        AND (text LIKE 'The party returns % XP.%' OR text = 'Nobody returns from the delve.')"""
    )
    file.execute(
        """UPDATE entry SET topic = 'result' WHERE topic = 'downtime'
        AND (person_id, text) IN (SELECT person_id, text FROM pastrun)"""
    )
