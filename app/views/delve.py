"""What a departure would cost, and what a return would bring. The actions apply exactly these previews."""

from collections.abc import Collection

from msgspec import Struct

from app.views.base import Campaign, ruleset, today, view
from app.views.delvers import away, below, party_below, went
from app.views.downtime.engagements import engagements
from app.views.downtime.losses import at_stake
from app.views.gear import ac_with
from app.views.haul import haul
from app.views.people import items_of, person, roster
from app.views.public.known import own_reader, with_known_xp
from app.views.session import away_until, seats, session
from rules.delve import MOST_DAYS, paid_henchmen
from rules.dice import Term
from rules.haul import as_item
from rules.hiring import delve_fee
from rules.morale import morale_terms
from rules.people import Person, Rank
from rules.refusal import Objections, check, never
from rules.settlement import DelveReport, Expedition, Settlement, settle
from rules.sheets import ItemSheet
from rules.words import listed


class Departure(Struct, frozen=True):
    going: list[Person]
    unpaid: list[Person]  # stay in town
    fees: dict[int, int]  # by master
    lacking: dict[int, int]  # what each master who is short would need to pay for all who are ticked


def usual_party(campaign: Campaign) -> set[int]:
    """Those present and their followers, unless they are busy or out already."""
    party, busy = roster(campaign), {*engagements(campaign), *away(campaign)}
    present = {seat.character_id for seat in seats(campaign)} or {pc.id for pc in party.characters}
    masters = [pc for pc in party.characters if pc.id in present and pc.id not in busy]
    return {who.id for pc in masters for who in (pc, *party.followers_of(pc.id)) if who.id not in busy}


def departure(campaign: Campaign, ticked: Collection[int], on_credit: bool = False) -> Departure:
    party = roster(campaign)
    unpaid = [who for who in party.followers_of(None) if who.id in ticked and who.rank is Rank.HENCHMAN]
    fees, lacking = {}, {}
    for master in party.characters:
        henchmen = [who for who in party.followers_of(master.id) if who.id in ticked and who.rank is Rank.HENCHMAN]
        paid = henchmen if on_credit else paid_henchmen(master, henchmen)
        unpaid += [who for who in henchmen if who not in paid]
        fees[master.id] = sum(delve_fee(who.fee, master) for who in paid)
        if (due := sum(delve_fee(who.fee, master) for who in henchmen)) > max(0, master.purse):
            lacking[master.id] = due - master.purse
    going = [who for who in party.in_order() if who.id in ticked and who not in unpaid]
    return Departure(going, unpaid, fees, lacking)


@check
def check_departure(campaign: Campaign, plan: Departure) -> Objections:
    if out := [who.name for who in plan.going if who.id in below(campaign)]:
        yield never(f"{listed(out)} {'are' if out[1:] else 'is'} already below.")
    if not plan.going:
        yield never("Tick who goes.")
    if session(campaign).ended:
        yield "No session is under way."
    busy = engagements(campaign)
    for who in plan.going:
        if absence := away_until(campaign, who.id):
            yield f"{who.name} is {absence}."
        if engagement := busy.get(who.id):
            yield f"{who.name} is {engagement.doing}. {at_stake(campaign, who.id) or 'Going breaks that off.'}"


def _master(campaign: Campaign, follower: Person) -> Person | None:
    """One who was lost on this delve still counts."""
    delves, master_id = below(campaign), follower.master_id or 0
    if master := roster(campaign).master_of(follower):
        return master
    return person(campaign, master_id) if master_id in delves and delves[master_id] == delves.get(follower.id) else None


def morale_below(campaign: Campaign, follower: Person) -> tuple[Term, ...]:
    return morale_terms(follower, _master(campaign, follower), ruleset(campaign).morale)


@view
def expedition(campaign: Campaign, delve_id: int) -> Expedition:
    people = went(campaign, delve_id)
    masters = {who.id: master for who in people if (master := _master(campaign, who))}
    gear = {who.id: items_of(campaign, who.id) for who in people if who.rank is Rank.RETAINER}
    rising = (who for who in people if who.rank is not Rank.HENCHMAN)
    known = {who.id: with_known_xp(campaign, who, own_reader(campaign, who.id)) for who in rising}
    return Expedition(people, masters, gear, haul(campaign, delve_id), known)


def settlement(campaign: Campaign, report: DelveReport, delve_id: int | None = None) -> Settlement:
    return settle(expedition(campaign, party_below(campaign, delve_id).id), report, ruleset(campaign))


def bettered_acs(campaign: Campaign, settled: Settlement) -> list[tuple[Person, int]]:
    """Of those who take armour or a shield."""
    got: dict[Person, list[ItemSheet]] = {}
    for lot in settled.lots:
        if lot.taker:
            got.setdefault(lot.taker, []).append(as_item(lot.find, ruleset(campaign).market))
    return [(who, ac) for who, things in got.items() if (ac := ac_with(campaign, who.id, things)) is not None]


def usual_days(campaign: Campaign, delve_id: int) -> int:
    """At least as many as the town has seen go by."""
    passed = today(campaign) - party_below(campaign, delve_id).left_day
    return min(max(ruleset(campaign).delve.usual_days, passed), MOST_DAYS)


def format_return_day(campaign: Campaign, delve_id: int, days: int) -> str:
    rules, now, last = ruleset(campaign), today(campaign), party_below(campaign, delve_id).left_day + days
    date = rules.calendar.format_short(max(last, now))
    if last <= now:
        return f"It is still {date}."
    return f"They are away until {date}." if rules.delve.real_time else f"It will be {date}."
