"""The tables of the party, the town and the chronicle."""

from peewee import BooleanField, IntegerField, TextField

from app.models.base import Record, refers_to

ONLY_ROW = 1


class CampaignRecord(Record):
    name = TextField()
    today = IntegerField(default=0)
    fund = IntegerField(default=0)
    session = IntegerField(default=0)  # the number of the latest


class RulesetRecord(Record):
    text = TextField()


class PlayerRecord(Record):
    name = TextField(index=True, collation="NOCASE")
    last_called = IntegerField(null=True)


class PersonRecord(Record):
    """A character, retainer or henchman. Promotion and succession keep the row, and so its items and history."""

    name = TextField()
    rank = TextField()
    status = TextField(default="active")
    player_id = refers_to("player", null=True)
    master_id = refers_to("person", null=True)
    kin = TextField(default="human")
    kind = TextField(default="")
    class_name = TextField(default="")
    level = IntegerField(default=0)
    xp = IntegerField(default=0)
    xp_bonus = IntegerField(default=0)
    alignment = TextField()
    strength = IntegerField(null=True)
    intelligence = IntegerField(null=True)
    wisdom = IntegerField(null=True)
    dexterity = IntegerField(null=True)
    constitution = IntegerField(null=True)
    charisma = IntegerField(default=9)
    hp = IntegerField(null=True)
    ac = IntegerField(null=True)
    weapon = TextField(default="")
    notes = TextField(default="")
    purse = IntegerField(default=0)  # always the sum of their ledger rows
    locked_out = BooleanField(default=False)
    fee = IntegerField(default=0)
    morale = IntegerField(default=7)
    morale_change = IntegerField(default=0)
    delves = IntegerField(default=0)
    passed_check = BooleanField(default=True)
    hesitation = IntegerField(default=0)
    barred = BooleanField(default=False)
    ended_day = IntegerField(null=True)
    fate = TextField(default="")

    class Meta:
        indexes = ((("status", "ended_day"), False),)


class ItemRecord(Record):
    owner_id = refers_to("person")
    name = TextField()
    quantity = IntegerField(default=1)
    price = IntegerField(default=0)
    pack = IntegerField(default=1)
    notches = IntegerField(default=0)
    edged = BooleanField(default=False)
    silvered = BooleanField(default=False)
    loot = BooleanField(default=False)
    secret = BooleanField(default=False)


class SessionRecord(Record):
    number = IntegerField(unique=True)
    day = IntegerField()
    ended = BooleanField(default=False)
    attempts = IntegerField(default=0)
    silverings = IntegerField(default=0)
    silver_left = BooleanField(default=True)
    visits = IntegerField(default=0)
    turn_id = refers_to("person", null=True)  # empty between town visits
    passes = IntegerField(default=0)


class SeatRecord(Record):
    """A player at the session under way."""

    player_id = refers_to("player")
    character_id = refers_to("person")
    position = IntegerField()


class ShortageRecord(Record):
    """A category that is sold out for this session."""

    category = TextField(unique=True)


class DelveRecord(Record):
    left_day = IntegerField(index=True)
    returned_day = IntegerField(null=True, index=True)


class DelverRecord(Record):
    """Someone who is below now."""

    delve_id = refers_to("delve")
    person_id = refers_to("person")


class EntryRecord(Record):
    session = IntegerField(index=True)
    day = IntegerField()
    kind = TextField(default="")  # empty for an action; else the kind of free note
    person_id = refers_to("person", null=True)
    text = TextField()
    sums = TextField(default="")
    secret = BooleanField(default=False)
    betrays = TextField(default="")  # what the sums would give away: "morale" or "alignment"
    topic = TextField(default="")  # where a recap puts it: "trade", "downtime", or "routine" for nowhere


class LedgerRecord(Record):
    entry_id = refers_to("entry")
    person_id = refers_to("person", null=True)  # empty for the party fund
    amount = IntegerField()
    balance = IntegerField()
    reason = TextField()
    secret = BooleanField(default=False)  # its entry's, copied so that one index sums what a purse hides

    class Meta:
        indexes = ((("secret", "person_id", "amount"), False),)


class LevelRecord(Record):
    """A level gained in play. The players do not see one whose entry is secret."""

    entry_id = refers_to("entry")
    person_id = refers_to("person")
    level = IntegerField()
    hp = IntegerField()
