"""What one player knows of their own people: all that is public, their own secrets, and nobody else's."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct, structs

from app.views.base import Campaign, ruleset, today
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry
from app.views.debts import debts_by_payee, holdings_in_force, lender
from app.views.downtime.orders import catalogue, doer_for
from app.views.downtime.projects import shelved_by
from app.views.downtime.public import known_orders
from app.views.downtime.standing import congregation_of
from app.views.estates import latest_dead, left_behind
from app.views.followers import next_level_xp
from app.views.holdings import Holding, holding_periods, holding_title, next_run_day, unanswered_holdings
from app.views.people import player, roster
from app.views.public.attainments import known_militia, known_spells
from app.views.public.bulletin import Disclosure, Event, Member, OrderLine, PriceLine, PublicCard
from app.views.public.digest import condensed, news_of, recent_sessions
from app.views.public.known import as_known, known_answers, known_balance, known_xp, shown_purse
from app.views.public.orders import order_line
from app.views.public.payments import known_payments
from app.views.public.rosters import format_xp, known_gear, member
from app.views.public.town_board import public_cards
from rules.audience import knows
from rules.downtime.activity import Activity, Doer
from rules.downtime.own import CLASS_WORDS
from rules.money import money
from rules.order_lines.writing import line_to_send
from rules.people import Person, Rank, Status
from rules.procedures.mentions import words_of
from rules.refusal import check
from rules.words import counted, listed, marked_secret


class Affairs(Struct, frozen=True):
    """One person's."""

    who: Member
    master: str
    xp: str
    holdings: tuple[PriceLine, ...]
    orders: tuple[OrderLine, ...]
    lines_to_send: tuple[str, ...]
    payments: tuple[PriceLine, ...]


class PlayerStatement(Struct, frozen=True):
    player: str
    since: int  # the session with which its payments begin
    people: tuple[Affairs, ...]  # each character before their followers
    secrets: tuple[Event, ...]
    cards: tuple[PublicCard, ...]  # that only they know of


def player_statement(campaign: Campaign, reader: int) -> PlayerStatement:
    party = roster(campaign)
    own = [each for each in party.characters if each.player_id == reader]
    people = [who for master in own for who in (master, *party.followers_of(master.id))]
    people += _waiting_for_the_temple(campaign, reader)
    told = (entry for number in recent_sessions(campaign) for entry in news_of(campaign, number))
    return PlayerStatement(
        player(campaign, reader).name,
        recent_sessions(campaign).start,
        tuple(_affairs(campaign, who, reader) for who in people),
        tuple(condensed(campaign, [_as_news(entry) for entry in told if entry.audience == reader], reader)),
        tuple(card for card in public_cards(campaign, reader=reader) if card not in public_cards(campaign)),
    )


def _waiting_for_the_temple(campaign: Campaign, reader: int) -> list[Person]:
    """Their latest dead character with the followers, while they know of anything that is yet to be handed on."""
    dead = latest_dead(campaign, reader)
    if dead is None:
        return []
    followers = left_behind(campaign, dead)
    return [dead, *followers] if followers or _has_an_estate(campaign, dead, reader) else []


def _has_an_estate(campaign: Campaign, dead: Person, reader: int) -> bool:
    owns = shown_purse(campaign, dead, reader) > 0 or known_gear(campaign, dead.id, reader)
    return bool(owns) or any(_holdings(campaign, dead, reader))


def _orders(campaign: Campaign, who: Person, reader: int) -> tuple[OrderLine, ...]:
    if who.status is Status.DEAD:
        waits = "the estate waits" if _has_an_estate(campaign, who, reader) else "the followers wait"
        return (OrderLine("Dead", waits, None),)
    return tuple(order_line(campaign, order) for order in known_orders(campaign, who.id, reader))


def _as_news(entry: Entry) -> Entry:
    """Housekeeping is left out, unless this very entry was made private."""
    return structs.replace(entry, topic="") if entry.own_audience and entry.topic in HOUSEKEEPING_TOPICS else entry


def _affairs(campaign: Campaign, who: Person, reader: int) -> Affairs:
    master = None if who.rank is Rank.CHARACTER else roster(campaign).master_of(who)
    known, hired = as_known(campaign, who, reader), who.rank is Rank.HENCHMAN
    dead = who.status is Status.DEAD
    return Affairs(
        member(
            campaign,
            known,
            master and as_known(campaign, master, reader),
            Disclosure(purses=True),
            lambda: shown_purse(campaign, who, reader),
            "",
            known_gear(campaign, who.id, reader),
        ),
        master.name if master else "",
        "" if hired else format_xp(known_xp(campaign, who, reader), next_level_xp(campaign, known)),
        (*_works(campaign, who, reader), *_holdings(campaign, who, reader)),
        _orders(campaign, who, reader),
        () if hired or dead else tuple(_lines_to_send(campaign, known, reader)),
        () if hired else tuple(known_payments(campaign, who, reader)),
    )


def _works(campaign: Campaign, who: Person, reader: int) -> Iterator[PriceLine]:
    """Their spells, militia, congregation and unfinished projects, which are no part of an estate."""
    for level, learned in groupby(known_spells(campaign, who.id, reader), lambda spell: spell.level):
        yield PriceLine(f"Spells of level {level}: {', '.join(spell.name for spell in learned)}", "", "")
    if warriors := known_militia(campaign, who.id, reader).items():
        yield PriceLine(f"Militia: {listed(f'{number:,} with the {weapon}' for weapon, number in warriors)}", "", "")
    if (led := congregation_of(campaign, who.id)) and knows(reader, led.audience):
        title = marked_secret(f"Congregation of {led.faith}", bool(led.audience))
        yield PriceLine(f"{title}: {counted(led.congregants, 'congregant')}. Spiritual energy", "", money(led.energy))
        if led.spending:
            yield PriceLine("Recruiting, each month", "", money(led.spending))
    for project in shelved_by(campaign, who.id):
        if knows(reader, project.audience):
            yield PriceLine(f"Set aside: {project.rest.name}, with {counted(project.rest.days, 'day')} to go", "", "")


def _holdings(campaign: Campaign, who: Person, reader: int) -> Iterator[PriceLine]:
    held_by = holdings_in_force(campaign, who.id)
    own = ((holding_title(campaign, held) + known_answers(campaign, held, reader), held) for held in held_by)
    lent = debts_by_payee(campaign).get(who.id, ())
    owed = ((f"Owed by {lender(campaign, held.owner_id).name}", held) for held in lent)
    for title, held in (*own, *owed):
        if knows(reader, held.audience):
            balance = known_balance(campaign, held, reader)
            shown = money(max(0, -balance) if held.is_debt else balance) * bool(balance)
            due = _next_run(campaign, held) if who.status is Status.ACTIVE else ""
            yield PriceLine(marked_secret(title, bool(held.audience)), due, shown)


def _next_run(campaign: Campaign, held: Holding) -> str:
    every = holding_periods(campaign).get(held.definition_id)
    if not every or any(each.id == held.id for each, _ in unanswered_holdings(campaign)):
        return ""
    day = next_run_day(held.last_ran, every, today(campaign))
    return f"next reckoning on {ruleset(campaign).calendar.format_short(day)}"


def _lines_to_send(campaign: Campaign, known: Person, reader: int) -> Iterator[str]:
    rules = ruleset(campaign)
    for key, activity in catalogue(campaign).items():
        if activity.suits(rules.class_named(known.class_name)) and activity.suits_town(rules.town.has_arena):
            doer = _known_doer(campaign, doer_for(campaign, known.id, key), known, reader)
            if not (_is_plain_who_may(activity) and check(activity.who_may)(doer)):
                yield line_to_send(activity, doer)


def _is_plain_who_may(activity: Activity[Any]) -> bool:
    """Any other condition may hang on a mark or a secret, so the activity is listed whatever it comes to."""
    return not activity.program or words_of(activity.program.who) <= {*CLASS_WORDS, "level"}


def _known_doer(campaign: Campaign, doer: Doer, known: Person, reader: int) -> Doer:
    """A line suggests figures by level, and names a faith."""
    led = congregation_of(campaign, known.id)
    if led and not knows(reader, led.audience):
        doer = structs.replace(doer, faith="", spending=None)
    return structs.replace(doer, person=known, level=known.level, items=())
