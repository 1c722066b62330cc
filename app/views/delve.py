"""What a departure would cost, and what a return would bring. The actions apply exactly these previews."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated

from msgspec import Struct

from app.views.base import Campaign, ruleset
from app.views.delvers import below, delve_under_way
from app.views.downtime.engagements import engagements
from app.views.people import items_of, person, roster
from app.views.session import seats, session
from rules.classes import award_xp
from rules.delve import Days, paid_henchmen, portions, repairs_paid, with_bonus
from rules.dice import Term, total_of
from rules.fields import Copper, Count, Xp, about, validate
from rules.hiring import delve_fee
from rules.morale import MoraleRules, checks_morale, delve_terms, morale_terms, stays
from rules.odds import chance_that
from rules.people import Person, Rank, Status
from rules.refusal import Objections, check, never
from rules.rollers import Tape
from rules.services import repair_price


class Departure(Struct, frozen=True):
    going: list[Person]
    unpaid: list[Person]  # stay in town
    fees: dict[int, int]  # by master


def usual_party(campaign: Campaign) -> set[int]:
    """Those present and their followers, unless they are busy."""
    party, busy = roster(campaign), engagements(campaign)
    present = {seat.character_id for seat in seats(campaign)} or {pc.id for pc in party.characters}
    masters = [pc for pc in party.characters if pc.id in present and pc.id not in busy]
    return {who.id for pc in masters for who in (pc, *party.followers_of(pc.id)) if who.id not in busy}


def departure(campaign: Campaign, ticked: Collection[int], on_credit: bool = False) -> Departure:
    party = roster(campaign)
    unpaid = [who for who in party.followers_of(None) if who.id in ticked and who.rank is Rank.HENCHMAN]
    fees = {}
    for master in party.characters:
        henchmen = [who for who in party.followers_of(master.id) if who.id in ticked and who.rank is Rank.HENCHMAN]
        paid = henchmen if on_credit else paid_henchmen(master, henchmen)
        unpaid += [who for who in henchmen if who not in paid]
        fees[master.id] = sum(delve_fee(who.fee, master) for who in paid)
    return Departure([who for who in party.in_order() if who.id in ticked and who not in unpaid], unpaid, fees)


@check
def check_departure(campaign: Campaign, plan: Departure) -> Objections:
    if delve_under_way(campaign):
        yield never("The party is already below.")
    if not plan.going:
        yield never("Tick who goes.")
    if session(campaign).ended:
        yield "No session is under way."
    busy = engagements(campaign)
    for who in plan.going:
        if engagement := busy.get(who.id):
            yield f"{who.name} is {engagement.doing}. {engagement.warning or 'Going breaks that off.'}"


class Haul(Struct, frozen=True):
    days: Annotated[Days, about("Days passed")]
    treasure: Annotated[Copper, about("Treasure", "12, 12.5 or 3 gp 5 sp")] = 0
    xp: Annotated[Xp | None, about("XP in all", "Left empty, it is the XP for the treasure.")] = None
    lost: Annotated[Count | None, about("Party members lost", "Characters and retainers, for morale.")] = None
    levelled: Annotated[Count | None, about("Levelled up", "Characters and retainers, for morale.")] = None


class DelveReport(Struct, frozen=True):
    """What the GM says happened below."""

    haul: Haul
    deaths: dict[int, str] = {}  # how, by person
    level_anyway: frozenset[int] = frozenset()
    notches: dict[int, int] = {}  # new ones, by item
    morale_rolls: dict[int, int] = {}  # natural totals rolled at the table, by person


class Survivor(Struct, frozen=True):
    person: Person
    xp_share: int  # with their bonus
    xp: int  # gained: held short of a second level, or made up to a ticked one
    coins: int
    levels_up: bool
    morale_terms: tuple[Term, ...]  # empty for one who does not roll
    chance_to_stay: Fraction
    stays: bool | None  # known only if the roll has been typed
    repairs: int
    repairs_paid: int


class Settlement(Struct, frozen=True):
    dead: list[Person]
    survivors: list[Survivor]
    xp: int
    to_fund: int
    lost: int
    levelled: int


def delvers(campaign: Campaign) -> list[Person]:
    return [who for who in roster(campaign).in_order() if who.id in below(campaign)]


@lru_cache(maxsize=64)
def chance_to_stay(score: int, rules: MoraleRules) -> Fraction:
    return chance_that(lambda dice: stays("", score, rules, dice))


def settlement(campaign: Campaign, report: DelveReport) -> Settlement:
    haul, rules = report.haul, ruleset(campaign)
    validate(haul)
    dead = [who for who in delvers(campaign) if who.id in report.deaths]
    living = [who for who in delvers(campaign) if who.id not in report.deaths]
    xp = rules.delve.xp_for(haul.treasure) if haul.xp is None else haul.xp
    coins = portions(haul.treasure, living, rules.delve)
    earned = [with_bonus(part, who) for who, part in zip(living, portions(xp, living, rules.delve), strict=True)]
    awards = [
        award_xp(who, rules.class_named(who.class_name), xp_share, who.id in report.level_anyway)
        for who, xp_share in zip(living, earned, strict=True)
    ]
    lost = (
        sum(who.rank is not Rank.HENCHMAN for who in (*dead, *_died_below(campaign)))
        if haul.lost is None
        else haul.lost
    )
    levelled = sum(award.levels_up for award in awards) if haul.levelled is None else haul.levelled
    outcomes = []
    for who, share, xp_share, award in zip(living, coins, earned, awards, strict=True):
        terms: tuple[Term, ...] = ()
        if checks_morale(who, rules.morale):
            terms = morale_terms(who, _master(campaign, who), rules.morale) + delve_terms(lost, levelled, rules.morale)
        chance = chance_to_stay(total_of(terms), rules.morale) if terms else Fraction(1)
        typed = report.morale_rolls.get(who.id) if terms else None
        verdict = None if typed is None else stays("", total_of(terms), rules.morale, Tape(Random(), True), typed)
        repairs = _repairs(campaign, who, report) if who.rank is Rank.RETAINER else 0
        paid = repairs_paid(repairs, who.purse + share)
        gains = xp_share, award.xp - who.xp, share, award.levels_up
        outcomes.append(Survivor(who, *gains, terms, chance, verdict, repairs, paid))
    return Settlement(dead, outcomes, xp, haul.treasure - sum(coins), lost, levelled)


def _died_below(campaign: Campaign) -> list[Person]:
    """Those whose deaths the GM has recorded already, in mid-delve."""
    recorded = (person(campaign, person_id) for person_id in below(campaign) - roster(campaign).people.keys())
    return [who for who in recorded if who.status is Status.DEAD]


def _master(campaign: Campaign, follower: Person) -> Person | None:
    """One who was lost on this delve still counts."""
    if follower.master_id and follower.master_id in below(campaign):
        return person(campaign, follower.master_id)
    return roster(campaign).master_of(follower)


def _repairs(campaign: Campaign, retainer: Person, report: DelveReport) -> int:
    rules = ruleset(campaign).services
    # New notches fall on one thing of a stack.
    return sum(
        repair_price(item.price, item.notches + report.notches.get(item.id, 0), rules)
        + repair_price(item.price, item.notches, rules) * (item.quantity - 1)
        for item in items_of(campaign, retainer.id)
    )
