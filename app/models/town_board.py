"""The town board."""

from peewee import BooleanField, IntegerField, TextField

from app.models.base import Caused, MovingDay, refers_to


class CardRecord(Caused):
    entry_id = refers_to("entry", null=True)  # empty once the GM has chosen who sees it
    kind = TextField()
    text = TextField()
    note = TextField(default="")
    day = MovingDay(null=True)
    stops = BooleanField(default=False)
    session = IntegerField()  # in which it was pinned, or the GM revealed it
    done_session = IntegerField(null=True, index=True)
