"""Puts a bulletin together."""

from app.views.base import Campaign, format_day, ruleset, state, town_name, view
from app.views.downtime.public import public_bout
from app.views.people import person
from app.views.public.bulletin import Bulletin, Disclosure, Part, Phase, TownVisit, Turn
from app.views.public.business import Business, Enlisting, Promoting
from app.views.public.chances import public_hiring, public_offer
from app.views.public.delves import latest_return, public_graveyard, public_parties, public_stash
from app.views.public.events import chapters, downtime_is_the_news, last_roll, latest_events, public_event
from app.views.public.headlines import headline, lately, latest_results
from app.views.public.known import as_known, known_delve, known_doing, known_parties, shown_purse
from app.views.public.months import public_months
from app.views.public.orders import public_coming, public_downtime
from app.views.public.prices import shelves
from app.views.public.rosters import public_retinues
from app.views.public.town_board import public_cards
from app.views.session import place_after, places, session, sold_out
from rules.people import Person, Status

HEADING_ONLY = Part(0)
NO_SESSIONS = range(0)
MOST_LATEST = 4


@view
def bulletin(
    campaign: Campaign,
    disclosure: Disclosure,
    parts: Part = HEADING_ONLY,
    sessions: range = NO_SESSIONS,
    business: Business | None = None,
) -> Bulletin:
    now, rosters, board, turn_id = (
        state(campaign),
        Part.ROSTERS in parts,
        Part.BOARD in parts,
        session(campaign).turn_id,
    )
    returned = Part.RETURN in parts or (Part.DELVES in parts and not known_parties(campaign))
    return Bulletin(
        campaign=now.name,
        town_name=town_name(campaign),
        date=format_day(campaign, now.today),
        session=now.session,
        in_session=not session(campaign).ended,
        phase=phase(campaign),
        fund=shown_purse(campaign, None) if rosters and disclosure.purses else None,
        town=_town(campaign, disclosure) if Part.TOWN in parts else None,
        retinues=public_retinues(campaign, disclosure, Part.GEAR in parts) if rosters else (),
        shelves=shelves(campaign) if Part.PRICES in parts else (),
        downtime=public_downtime(campaign, disclosure) if Part.DOWNTIME in parts else None,
        bout=public_bout(campaign) if Part.ARENA in parts else None,
        chapters=chapters(campaign, sessions, lambda entry: public_event(campaign, entry, disclosure)),
        stash=public_stash(campaign) if Part.GEAR in parts else (),
        headline=headline(campaign) if Part.HEADLINE in parts else "",
        turn=person(campaign, turn_id).name if turn_id else "",
        board=public_cards(campaign, range(now.session, now.session + 1)) if board else (),
        lately=lately(campaign) if board else (),
        coming=public_coming(campaign) if board else (),
        parties=public_parties(campaign, disclosure) if Part.DELVES in parts else (),
        homecoming=latest_return(campaign) if returned else None,
        results=latest_results(campaign, disclosure) if Part.RESULTS in parts else (),
        months=public_months(campaign) if Part.CALENDAR in parts else (),
        graveyard=public_graveyard(campaign) if Part.GRAVEYARD in parts else (),
        hiring=public_hiring(campaign, disclosure, business) if isinstance(business, Enlisting) else None,
        offer=public_offer(campaign, business) if isinstance(business, Promoting) else None,
    )


def phase(campaign: Campaign) -> Phase:
    now, bout = session(campaign), public_bout(campaign)
    # A bout may be left waiting while play goes on, so until it begins it holds the screen only as the latest news.
    if bout and (bout.round or downtime_is_the_news(campaign)):
        return Phase.BOUT
    if now.ended:
        return Phase.BETWEEN_SESSIONS
    if now.turn_id:
        return Phase.TOWN_VISIT
    return Phase.DELVE if known_parties(campaign) else Phase.DOWNTIME


def _hindrance(campaign: Campaign, who: Person) -> str:
    if who.status is not Status.ACTIVE:
        return who.status.value
    return "on the delve" if known_delve(campaign, who.id) else known_doing(campaign, who)


def _town(campaign: Campaign, disclosure: Disclosure) -> TownVisit | None:
    now = session(campaign)
    if now.ended:
        return None
    acts = now.turn_id and person(campaign, now.turn_id).player_id  # It may be another of their characters.
    order = tuple(
        Turn(
            number,
            place.player.name,
            place.character.name,
            tuple(role.name for role in place.roles),
            place.player.id == acts,
            "" if place.can_act else _hindrance(campaign, place.character),
            as_known(campaign, place.character).locked_out,
            shown_purse(campaign, place.character) if disclosure.purses else None,
        )
        for number, place in enumerate(places(campaign), 1)
    )
    following = place_after(campaign, now.turn_id) if now.turn_id else None
    return TownVisit(
        order,
        following.character.name if following and following.character.id != now.turn_id else "",
        tuple(sold_out(campaign)),
        now.attempts,
        now.attempts * ruleset(campaign).hiring.attempt_penalty,
        now.silver_left,
        last_roll(campaign, disclosure),
        latest_events(campaign, disclosure, MOST_LATEST),
    )
