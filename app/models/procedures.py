"""The tables of what the GM's own procedures leave behind: holdings, marks, and steps for later."""

from peewee import IntegerField, TextField

from app.models.base import Caused, MovingDay, Record, refers_to


class ProgramRecord(Record):
    """A procedure and its tables, as they stood when something started."""

    text = TextField()


class HoldingRecord(Caused):
    owner_id = refers_to("person", null=True)  # empty for the party
    definition_id = TextField()  # empty for a debt
    name = TextField()  # a debt's creditor, and else what to call it once its definition is gone
    balance = IntegerField(default=0)
    names = TextField(default="{}")
    last_ran = MovingDay()  # or was opened
    paused = TextField(default="")  # why


class EventRecord(Record):
    """The clock of an event that runs every so many days, or one that is paused."""

    definition_id = TextField(unique=True)
    last_ran = MovingDay()  # or was added
    paused = TextField(default="")


class LaterRecord(Caused):
    """Steps on the calendar."""

    subject_id = refers_to("person", null=True)
    payer_id = refers_to("person", null=True)
    holding_id = IntegerField(null=True)  # It may since have been closed.
    program_id = refers_to("program")
    names = TextField()
    due = MovingDay()
    paused = TextField(default="")


class MarkRecord(Record):
    """A mark is the sum of its rows: one that stays, and any that lapse."""

    person_id = refers_to("person", null=True)  # empty for the town
    name = TextField()
    amount = IntegerField()
    lapses = MovingDay(null=True, index=True)


class UsedRowsRecord(Record):
    """The rows of a `once` table that have come up."""

    table_id = TextField(unique=True)
    used = TextField()


class ServiceUseRecord(Record):
    """The latest session in which someone bought a service."""

    person_id = refers_to("person")
    definition_id = TextField()
    session = IntegerField()
