"""Puts a bulletin together."""

from app.views.base import Campaign, format_day, ruleset, state, town_name, view
from app.views.delvers import parties
from app.views.downtime.public import public_bout
from app.views.public.bulletin import Bulletin, Disclosure, Part, Phase, TownVisit, Turn
from app.views.public.events import chapters, downtime_is_the_news, last_roll, latest_events, public_event
from app.views.public.known import as_known, known_doing, known_purse
from app.views.public.orders import public_downtime
from app.views.public.prices import shelves
from app.views.public.rosters import public_retinues
from app.views.session import place_after, places, session, sold_out

HEADING_ONLY = Part(0)
NO_SESSIONS = range(0)
MOST_LATEST = 4


@view
def bulletin(
    campaign: Campaign, disclosure: Disclosure, parts: Part = HEADING_ONLY, sessions: range = NO_SESSIONS
) -> Bulletin:
    now, rosters = state(campaign), Part.ROSTERS in parts
    return Bulletin(
        campaign=now.name,
        town_name=town_name(campaign),
        date=format_day(campaign, now.today),
        session=now.session,
        in_session=not session(campaign).ended,
        phase=phase(campaign),
        fund=known_purse(campaign, None) if rosters and disclosure.purses else None,
        town=_town(campaign, disclosure) if Part.TOWN in parts else None,
        retinues=public_retinues(campaign, disclosure, Part.GEAR in parts) if rosters else (),
        shelves=shelves(campaign) if Part.PRICES in parts else (),
        downtime=public_downtime(campaign, disclosure) if Part.DOWNTIME in parts else None,
        bout=public_bout(campaign) if Part.ARENA in parts else None,
        chapters=chapters(campaign, sessions, lambda entry: public_event(campaign, entry, disclosure)),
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
    return Phase.DELVE if parties(campaign) else Phase.DOWNTIME


def _town(campaign: Campaign, disclosure: Disclosure) -> TownVisit | None:
    now = session(campaign)
    if now.ended:
        return None
    order = tuple(
        Turn(
            number,
            place.player.name,
            place.character.name,
            tuple(role.name for role in place.roles),
            place.character.id == now.turn_id,
            "" if place.can_act else known_doing(campaign, place.character) or place.character.status.value,
            as_known(campaign, place.character).locked_out,
            known_purse(campaign, place.character) if disclosure.purses else None,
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
