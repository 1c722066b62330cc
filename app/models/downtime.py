"""The tables of downtime."""

from peewee import BooleanField, IntegerField, TextField

from app.models.base import Caused, MovingDay, Record, refers_to


class TermsRecord(Record):
    """The downtime rules as they stood when something started."""

    text = TextField()


class OrderRecord(Caused):
    """One place in a queue. It goes when its last run ends, so the table stays small."""

    entry_id = refers_to("entry", null=True)
    person_id = refers_to("person")
    position = IntegerField()
    activity = TextField()
    plan = TextField()
    times = IntegerField(null=True)  # with the run under way; empty for "until stopped"
    not_before = MovingDay(null=True)
    beside = BooleanField(default=False)  # It runs beside the queue.
    overruled = TextField(default="")  # the codes of the objections that the GM has already waved through
    state = TextField(default="queued")
    reason = TextField(default="")  # why it is paused, or what it waits for
    # The rest describes the run under way.
    begun_plan = TextField(default="")  # the plan, less any pupil who has left
    terms_id = refers_to("terms", null=True)
    program_id = refers_to("program", null=True)  # for one of the GM's own activities, from when it is given
    began = MovingDay(default=0)
    due = MovingDay(default=0)
    step = IntegerField(default=1)
    level = IntegerField(default=0)
    in_a_row = IntegerField(default=0)
    ruling = TextField(default="")  # the bout, or whatever else the GM has to complete


class PastRunRecord(Caused):
    """A finished run of an order, or a time in jail."""

    entry_id = refers_to("entry", null=True)
    person_id = refers_to("person")
    activity = TextField()
    doing = TextField()
    began = IntegerField()
    ended = IntegerField()
    result = TextField()
    text = TextField()
    beside = BooleanField(default=False)

    class Meta:
        indexes = ((("person_id", "ended"), False),)


class StandingRecord(Record):
    """What downtime knows about a person. It has the person's id, and is made when first needed."""

    library = IntegerField(default=0)
    skill_die = TextField(null=True)
    skill_modifier = IntegerField(default=0)
    charge = TextField(default="")  # while they are held
    held_since = MovingDay(default=0)
    jailed_until = MovingDay(null=True, index=True)
    last_activity = TextField(default="")
    last_ended = MovingDay(default=0)
    in_a_row = IntegerField(default=0)
    lesson_id = refers_to("order", null=True)  # the order under way in which they are a pupil


class BusyRecord(Caused):
    """Days on which someone can do nothing else."""

    person_id = refers_to("person")
    doing = TextField()
    began = MovingDay()
    until = MovingDay()


class CrimeRecord(Record):
    person_id = refers_to("person")
    day = IntegerField()
    charge = TextField()
    verdict = TextField()
    note = TextField()


class SpellRecord(Record):
    person_id = refers_to("person")
    name = TextField()
    level = IntegerField()
    researched = BooleanField(default=False)


class MilitiaRecord(Record):
    trainer_id = refers_to("person")
    day = IntegerField()
    number = IntegerField()
    weapon = TextField()
    detail = TextField()


class CongregationRecord(Caused):
    """Has its leader's id."""

    entry_id = refers_to("entry", null=True)
    faith = TextField()
    spending = IntegerField()
    congregants = IntegerField(default=0)
    tended = IntegerField(default=0)
    energy = IntegerField(default=0)  # what is left of this month's
    terms_id = refers_to("terms")
    month_began = MovingDay()
    month_ends = MovingDay()
    spent = IntegerField(null=True)  # empty until this month's recruiting has fallen due
    unpaid = BooleanField(default=False)
    ministered = BooleanField(default=False)


class CongregationMonthRecord(Record):
    """A congregation at the end of a month."""

    person_id = refers_to("person")
    day = IntegerField()
    congregants = IntegerField()
    bond = IntegerField()
    energy = IntegerField()


class AdvanceRecord(Record):
    """The latest advance of the clock. There is at most one row."""

    began = IntegerField()
    until = IntegerField()


class ReportRecord(Record):
    """A stretch of the chronicle that belongs to the latest advance."""

    first_entry = IntegerField()
    last_entry = IntegerField()


class NoteRecord(Record):
    day = IntegerField(index=True)
    text = TextField()
    secret = BooleanField(default=True)
    repeats = TextField(default="never", index=True)
    stops = BooleanField(default=False)
