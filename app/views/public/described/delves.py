"""A party below, and its return."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from app.views.public.bulletin import Bulletin, PublicDeath, PublicFind, PublicParty, PublicReturn, PublicShare
from app.views.public.described.parts import Card, Description, Row, Segment, lines
from app.views.public.described.people import member_row
from rules.light import format_minutes
from rules.money import money
from rules.words import capital, counted, dotted

GUTTERING = 2  # turns


def death_row(death: PublicDeath) -> Row:
    return Row(death.name, death.calling, notes=lines(death.how))


def _dead(deaths: Iterable[PublicDeath]) -> Card:
    return Card(Row("The dead", tone="bad"), tuple(map(death_row, deaths)))


def _find(find: PublicFind) -> Row:
    return Row(capital(find.title), f"taken by {find.taker}" if find.taker else find.fate or "", (find.amount,))


def _with_rows(*cards: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card.rows)


def _below(party: PublicParty, named: bool) -> Iterator[Segment]:
    time = f"{format_minutes(party.minutes_below)} below" if party.minutes_below else f"left {party.left}"
    members = tuple(structs.replace(member_row(who), notes=(), tone="") for who in party.members)
    lights = tuple(
        Row(
            capital(light.name),
            dotted(light.bearer, "out" * (not light.burning)),
            (counted(light.turns_left, "turn"),),
            tone="muted" if not light.burning else "bad" if light.turns_left <= GUTTERING else "",
        )
        for light in party.lights
    )
    yield Segment("", _with_rows(Card(Row(party.name, time, (f"Turn {party.turn:,}",)), members), _dead(party.deaths)))
    whose = party.name * named
    haul = Card(Row("Haul", whose, cells=(money(party.treasure),)), tuple(map(_find, reversed(party.haul))))
    yield Segment("", _with_rows(Card(Row("Light", whose), lights), haul), aside=True)


def delve(news: Bulletin) -> Description:
    """Or the latest return, if nobody is below."""
    if not news.parties:
        return homecoming(news)
    return Description(
        "Delve", tuple(segment for party in news.parties for segment in _below(party, bool(news.parties[1:])))
    )


def _share(share: PublicShare) -> Row:
    notes = lines(f"Took {money(share.taken)} in kind" * bool(share.taken))
    level = f"reaches level {share.level}" if share.level else ""
    return Row(share.name, level, (money(share.coins), f"{share.xp:,} XP"), notes, tone="good" if level else "")


def _settled(back: PublicReturn) -> tuple[Card, ...]:
    haul = Card(Row("Haul", f"{back.xp:,} XP", (money(back.treasure),)), tuple(map(_find, back.haul)))
    shares = Card(Row("Shares"), tuple(map(_share, back.shares)))
    quitters = Card(Row("Left the party"), tuple(map(Row, back.quitters)))
    return *_with_rows(_dead(back.deaths)), haul, *_with_rows(shares, quitters)


def homecoming(news: Bulletin) -> Description:
    if news.homecoming is None:
        return Description("Delve", (Segment("", (), "Nobody has gone below yet."),))
    return Description("The return", (Segment("", _settled(news.homecoming)),))
