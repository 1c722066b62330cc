"""The campaign's id and line of descent, and the undo history in parts."""

from hashlib import blake2b
from sqlite3 import Connection


def upgrade(file: Connection) -> None:
    """Comes first. Both marks are worked out from the content, so that two computers upgrade one file alike."""
    beginning = ("SELECT name FROM campaign", "SELECT day, text, sums FROM entry ORDER BY id LIMIT 5")
    tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1").fetchall()
    whole = [f'SELECT * FROM "{name}"' for (name,) in tables]
    marks = [(_digest(file, *beginning), 0), (f"format 1 {_digest(file, *whole)}", 1)]
    key = '"id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT'
    file.execute(f'CREATE TABLE "sitting" ({key}, "mark" TEXT NOT NULL, "actions" INTEGER NOT NULL) STRICT')
    file.executemany("INSERT INTO sitting (mark, actions) VALUES (?, ?)", marks)
    file.execute("ALTER TABLE step DROP COLUMN changes")
    file.execute(f'CREATE TABLE "patch" ({key}, "step_id" INTEGER NOT NULL, "changes" TEXT NOT NULL) STRICT')
    file.execute('CREATE INDEX "patchrecord_step_id" ON "patch" ("step_id")')


def _digest(file: Connection, *queries: str) -> str:
    digest = blake2b(digest_size=10)
    for query in queries:
        for row in file.execute(query):
            digest.update(ascii(row).encode())
    return digest.hexdigest()
