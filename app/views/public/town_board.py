"""The town board as players see it: no GM's notes, and no ids, whose gaps would count the hidden cards."""

from app.views.base import Campaign, ruleset, view
from app.views.public.bulletin import PublicCard
from app.views.town_board import done_in, open_cards
from rules.audience import PUBLIC, knows


@view
def public_cards(campaign: Campaign, done_during: range = range(0), reader: int = PUBLIC) -> tuple[PublicCard, ...]:
    """The open cards, then those done in these sessions, the newest first. A `reader` is a player's id."""
    cards = [*open_cards(campaign), *(each for session in reversed(done_during) for each in done_in(campaign, session))]
    write = ruleset(campaign).calendar.format
    known = [each for each in cards if knows(reader, each.audience)]
    once = {(each.kind, each.text, each.day, each.done): each for each in known}  # A rumour may be heard twice.
    return tuple(
        PublicCard(each.kind, each.text, "" if each.day is None else write(each.day), each.session, each.done_session)
        for each in once.values()
    )
