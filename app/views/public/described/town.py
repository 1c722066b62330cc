"""What the town has to offer: prices, hirelings, a promotion, and the board."""

from fractions import Fraction

from app.views.public.bulletin import Bulletin, PriceGroup, PublicCard
from app.views.public.described.parts import Card, Description, Row, Segment, Tone, event_rows, lines, list_of
from app.views.public.prices import SERVICES
from app.views.town_board import CardKind
from rules.money import money
from rules.words import capital, percent


def _shelf(shelf: PriceGroup) -> Card:
    tone: Tone = "muted" if shelf.sold_out else ""
    head = Row(shelf.category, notes=lines(shelf.reminder), warning="Sold out" * shelf.sold_out, tone=tone)
    return Card(head, tuple(Row(ware.name, ware.detail, (ware.price,), tone=tone) for ware in shelf.wares))


def prices(news: Bulletin) -> Description:
    return Description("Prices", (Segment("", tuple(map(_shelf, news.shelves)), narrow=True),))


def services(news: Bulletin) -> Description:
    shelf = [shelf for shelf in news.shelves if shelf.category == SERVICES][-1]
    return Description("Services", (Segment("", (Card(None, _shelf(shelf).rows),)),))


def _chance(chance: Fraction) -> str:
    return percent(chance) if chance else "–"


def hiring(news: Bulletin) -> Description:
    assert news.hiring
    told = news.hiring
    slots = f"{told.followers} of {told.slots} followers"
    if told.candidates:
        head = Row("Who comes", slots, ("Fee a delve",), told.rolled)
        rows = tuple(Row(each.name, cells=(each.price,), detail=each.detail) for each in told.candidates)
        return Description(f"{told.master} hires", (Segment("", (Card(head, rows),)),))
    dice = tuple(f"{odds.die}: {money(odds.price) if odds.price else 'free'}" for odds in told.dice)
    head = Row("The odds", slots, dice, (f"The die{told.dice[0].terms or ', with no modifier'}",))
    results = zip(*(odds.chances for odds in told.dice), strict=True)
    rows = tuple(Row(each[0][0], cells=tuple(_chance(chance) for _, chance in each)) for each in results)
    return Description(f"{told.master} hires", (Segment("", (Card(head, rows),)),))


def offer(news: Bulletin) -> Description:
    assert news.offer
    told, odds = news.offer, news.offer.odds
    terms = f"It costs {money(odds.price)}, whatever the answer.", f"Roll {odds.die}{odds.terms}"
    rows = tuple(
        Row(result, cells=(_chance(chance),), tone="" if chance else "muted", gauge=float(chance))
        for result, chance in odds.chances
    )
    card = Card(Row(f"To {told.henchman}", capital(told.kind), notes=terms), rows)
    return Description(f"{told.master}'s offer", (Segment("", (card,)),))


def pinned_row(card: PublicCard) -> Row:
    done = card.done_session is not None
    return Row(card.text, cells=("Done",) * done, notes=lines(card.date), tone="muted" if done else "")


def board(news: Bulletin) -> Description:
    pinned = (Card(Row(f"{kind}s"), tuple(pinned_row(c) for c in news.board if c.kind is kind)) for kind in CardKind)
    return Description(
        "Town board",
        (
            Segment("", tuple(card for card in pinned if card.rows), "Nothing is pinned up."),
            list_of("Lately", event_rows(news.lately), aside=True),
            list_of("Coming up", event_rows(news.coming), aside=True),
        ),
    )
