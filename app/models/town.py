"""The tables of the party, the town and the chronicle."""

from peewee import SQL, BooleanField, IntegerField, TextField

from app.models.base import Caused, MovingDay, Record, refers_to

ONLY_ROW = 1


class CampaignRecord(Record):
    name = TextField()
    today = IntegerField(default=0)
    fund = IntegerField(default=0)
    session = IntegerField(default=0)  # the number of the latest
    clock_moved = IntegerField(null=True)  # the real date, as an ordinal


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
    kind_id = TextField(default="")
    class_id = TextField(default="")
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
    charisma_unknown = BooleanField(default=False)  # It counts as 9 until the GM fills it in.
    hp = IntegerField(null=True)
    wounds = IntegerField(default=0)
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
    ended_day = MovingDay(null=True)
    fate = TextField(default="")

    class Meta:
        indexes = ((("status", "ended_day"), False),)


class ItemRecord(Record):
    owner_id = refers_to("person", null=True)  # empty for the stash
    delve_id = refers_to("delve", null=True)  # in the stash: whose finders share its price
    name = TextField()
    quantity = IntegerField(default=1)
    price = IntegerField(default=0)
    pack = IntegerField(default=1)
    notches = IntegerField(default=0)
    edged = BooleanField(default=False)
    silvered = BooleanField(default=False)
    loot = BooleanField(default=False)
    detail = TextField(default="")
    shield = BooleanField(default=False)
    true_name = TextField(default="")  # empty once it is identified
    charges = IntegerField(null=True)
    notes = TextField(default="")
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

    category = TextField(unique=True)  # its id
    coming = BooleanField(default=False)  # It began between sessions, and is for the next.


class EntryRecord(Record):
    session = IntegerField(index=True)
    day = IntegerField()
    topic = TextField(default="")  # a `Topic`
    kind = TextField(default="")  # of a free note, or Death; empty for any other action
    person_id = refers_to("person", null=True)
    text = TextField()
    public_text = TextField(null=True)  # what the players read instead; if empty, they read nothing
    figures = TextField(default="")  # JSON
    sums = TextField(default="")
    betrays = TextField(default="")  # what the sums would give away: "morale", "alignment" or "notes"
    cause_id = refers_to("entry", null=True)
    audience = IntegerField(default=0)
    own_audience = BooleanField(default=False)  # It does not follow its cause's.


class LedgerRecord(Caused):
    person_id = refers_to("person", null=True)  # empty for the party fund
    amount = IntegerField()
    per_level = IntegerField(default=0)  # what each of the owner's levels adds to the amount
    balance = IntegerField()
    reason = TextField()


IS_SECRET = LedgerRecord.audience != SQL("0")  # SQLite uses a partial index only for a literal.
LedgerRecord.add_index(
    LedgerRecord.person_id, LedgerRecord.audience, LedgerRecord.amount, where=IS_SECRET, name="ledger_secrets"
)


class AwardRecord(Caused):
    """XP gained or lost in play."""

    person_id = refers_to("person")
    xp = IntegerField()


class LevelRecord(Caused):
    """A level gained in play."""

    person_id = refers_to("person")
    level = IntegerField()
    hp = IntegerField()
    unlocked_in = IntegerField(null=True)  # the session whose hiring lockout it lifted


class LotRecord(Caused):
    """An entry tells of an item: so many came, or went, or none."""

    item_id = IntegerField(index=True)  # It may have gone since. No id is given out twice.
    quantity = IntegerField()
    first = BooleanField(default=False)  # The item began with these.
