"""One player's statement."""

from collections.abc import Iterator

from msgspec import structs

from app.views.public.described.parts import Card, Description, Row, Segment, event_rows, lines, list_of
from app.views.public.described.people import member_row, order_rows
from app.views.public.described.town import pinned_row
from app.views.public.statement import Affairs, PlayerStatement
from rules.money import money
from rules.words import dotted

HOW_TO_SEND = "Send the GM a line for each order. Fill in what is in <angle brackets>, and add “2 times” to repeat one."


def _rows(affairs: Affairs) -> Iterator[Row]:
    who = affairs.who
    if who.gear:
        yield Row(f"Gear: {', '.join(who.gear)}")
    yield from (Row(held.name, cells=lines(held.price), notes=lines(held.detail)) for held in affairs.holdings)
    yield from order_rows(affairs.orders)
    if affairs.lines_to_send and not affairs.orders:
        yield Row("No orders", tone="muted")


def _card(affairs: Affairs) -> Card:
    who = affairs.who
    serves = affairs.master and f"{affairs.master}'s {'retainer' if who.retainer else 'henchman'}"
    purse = "" if who.purse is None else f"Purse {money(who.purse)}"
    notes = lines(dotted(purse, affairs.xp), "" if who.fee is None else f"Fee {money(who.fee)} a delve")
    head = structs.replace(member_row(who), detail=dotted(who.calling, serves), notes=notes, small_print=(), boxes=None)
    return Card(head, tuple(_rows(affairs)))


def statement(told: PlayerStatement) -> Description:
    can = tuple(Card(Row(each.who.name), tuple(map(Row, each.lines_to_send))) for each in told.people)
    can = tuple(card for card in can if card.rows)
    paid = tuple(
        Card(Row(each.who.name), tuple(Row(line.price, line.name) for line in each.payments))
        for each in told.people
        if each.payments
    )
    return Description(
        f"Statement for {told.player}",
        (
            Segment("", tuple(map(_card, told.people)), f"{told.player} has no character in play."),
            list_of("Known only to you", (*event_rows(told.secrets), *map(pinned_row, told.cards))),
            Segment(f"Coins since session {told.since} began" if told.since else "Coins so far", paid),
            Segment(
                "What you can do", (Card(None, (Row(HOW_TO_SEND, tone="muted"),)), *can) if can else (), verbatim=True
            ),
        ),
    )
