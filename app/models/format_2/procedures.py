"""What the GM's own procedures leave behind."""

from sqlite3 import Connection

from app.models.format_2.tables import ALWAYS_CAUSED, NUMBER, add_columns, add_table

TEXT = '"{}" TEXT NOT NULL'.format
PERSON = '"{}" INTEGER -> person'.format


def upgrade(file: Connection) -> None:
    add_table(file, "program", TEXT("text"))
    clock = NUMBER("last_ran"), TEXT("paused")
    kept = TEXT("definition_id"), TEXT("name"), NUMBER("balance"), TEXT("names")
    add_table(file, "holding", *ALWAYS_CAUSED, PERSON("owner_id"), *kept, *clock)
    add_table(file, "event", TEXT("definition_id"), *clock)
    people = PERSON("subject_id"), PERSON("payer_id"), '"holding_id" INTEGER'
    steps = '"program_id" INTEGER NOT NULL -> program', TEXT("names"), NUMBER("due"), TEXT("paused")
    add_table(file, "later", *ALWAYS_CAUSED, *people, *steps)
    add_table(file, "mark", PERSON("person_id"), TEXT("name"), NUMBER("amount"), '"lapses" INTEGER -> ')
    add_table(file, "usedrows", TEXT("table_id"), TEXT("used"))
    add_table(file, "serviceuse", '"person_id" INTEGER NOT NULL -> person', TEXT("definition_id"), NUMBER("session"))
    for table, column in (("event", "definition_id"), ("usedrows", "table_id")):
        file.execute(f'CREATE UNIQUE INDEX "{table}record_{column}" ON "{table}" ("{column}")')
    add_columns(file, "order", '"program_id" INTEGER -> program')
    add_columns(file, "shortage", NUMBER("coming"))
    add_columns(file, "bequest", '"holding_id" INTEGER', NUMBER("hidden"))
