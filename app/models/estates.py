"""What went where when someone died, so that it can go back if they return."""

from peewee import IntegerField

from app.models.base import Record, refers_to


class BequestRecord(Record):
    """Coins, or else the item, holding or follower that it names. A follower who passed to themselves is the heir."""

    dead_id = refers_to("person")
    receiver_id = refers_to("person", null=True)  # empty for the party fund
    follower_id = refers_to("person", null=True)
    item_id = IntegerField(null=True)  # It may since have been used up.
    holding_id = IntegerField(null=True)  # It may since have been closed.
    # Copper, with what has since been repaid to the dead; the item's number; the change in morale; or copper paid in.
    amount = IntegerField(default=0)
    hidden = IntegerField(default=0)  # see `Bequest`
