"""The tables of downtime."""

from peewee import BooleanField, IntegerField, TextField

from app.models.base import Record, refers_to


class TermsRecord(Record):
    """The downtime rules as they stood when something started."""

    text = TextField()


class OrderRecord(Record):
    """One place in a queue. It goes when its last run ends, so the table stays small."""

    person_id = refers_to("person")
    position = IntegerField()
    activity = TextField()
    plan = TextField()
    times = IntegerField(null=True)  # with the run under way; empty for "until stopped"
    not_before = IntegerField(null=True)
    secret = BooleanField(default=False)
    overruled = TextField(default="")  # the objection that the GM has already waved through
    state = TextField(default="queued")
    reason = TextField(default="")  # why it is paused, or what it waits for
    # The rest describes the run under way.
    begun_plan = TextField(default="")  # the plan, less any pupil who has left
    terms_id = refers_to("terms", null=True)
    began = IntegerField(default=0)
    due = IntegerField(default=0)
    step = IntegerField(default=1)
    level = IntegerField(default=0)
    in_a_row = IntegerField(default=0)
    ruling = TextField(default="")  # the bout, or whatever else the GM has to complete


class StintRecord(Record):
    """A finished run of an order, or a time in jail."""

    person_id = refers_to("person")
    activity = TextField()
    doing = TextField()
    began = IntegerField()
    ended = IntegerField()
    result = TextField()
    text = TextField()
    secret = BooleanField(default=False)

    class Meta:
        indexes = ((("person_id", "ended"), False),)


class StandingRecord(Record):
    """What downtime knows about a person. It has the person's id, and is made when first needed."""

    library = IntegerField(default=0)
    skill_die = TextField(null=True)
    skill_modifier = IntegerField(default=0)
    charge = TextField(default="")  # while they are held
    held_since = IntegerField(default=0)
    jailed_until = IntegerField(null=True, index=True)
    last_activity = TextField(default="")
    last_ended = IntegerField(default=0)
    in_a_row = IntegerField(default=0)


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


class CongregationRecord(Record):
    """Has its leader's id."""

    faith = TextField()
    spending = IntegerField()
    congregants = IntegerField(default=0)
    tended = IntegerField(default=0)
    energy = IntegerField(default=0)  # what is left of this month's
    terms_id = refers_to("terms")
    month_began = IntegerField()
    month_ends = IntegerField()
    spent = IntegerField(null=True)  # empty until this month's recruiting has fallen due
    unpaid = BooleanField(default=False)
    ministered = BooleanField(default=False)


class TallyRecord(Record):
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
    """One line of the report on the latest advance."""

    person_id = refers_to("person")
    day = IntegerField()
    text = TextField()
    coin = IntegerField()
    xp = IntegerField()
    secret = BooleanField()


class NoteRecord(Record):
    day = IntegerField(index=True)
    text = TextField()
    secret = BooleanField(default=True)
    repeats = TextField(default="never", index=True)
