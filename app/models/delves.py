"""The tables of delves: who is out, what is alight, what was found, and what came of it."""

from peewee import BooleanField, IntegerField, TextField

from app.models.base import Caused, Record, refers_to


class DelveRecord(Record):
    left_day = IntegerField(index=True)
    returned_day = IntegerField(null=True, index=True)  # its last day, set when it is settled
    turns = IntegerField(default=0)
    entry_id = refers_to("entry", null=True)  # of the departure, and then of the return
    xp = IntegerField(default=0)  # in all, as the players were told


class DelverRecord(Record):
    """Someone who is out of town now."""

    delve_id = refers_to("delve")
    person_id = refers_to("person")


class LightRecord(Record):
    delve_id = refers_to("delve")
    person_id = refers_to("person")
    name = TextField()
    turns_left = IntegerField()
    burning = BooleanField(default=True)


class FindRecord(Record):
    """A line of a haul."""

    delve_id = refers_to("delve")
    kind = TextField()
    name = TextField(default="")
    quantity = IntegerField(default=1)
    worth = IntegerField(default=0)
    true_name = TextField(default="")
    notes = TextField(default="")
    charges = IntegerField(null=True)
    secret = BooleanField(default=False)
    fate = TextField(null=True)
    taker_id = refers_to("person", null=True)


class ShareRecord(Caused):
    """How a delve ended for one who went. The amounts are those that the players were told."""

    delve_id = refers_to("delve")
    person_id = refers_to("person")
    status = TextField()
    weight = IntegerField(default=0)  # per cent of a character's share; what is stashed is later shared by it
    coins = IntegerField(default=0)
    taken = IntegerField(default=0)
    xp = IntegerField(default=0)
    level = IntegerField(null=True)  # if they reached a new one
