"""Leaving on a delve, and settling up afterwards."""

from collections.abc import Collection

from msgspec import Struct

from app.actions.downtime.clock import break_off, pass_days
from app.actions.experience import gain_xp
from app.actions.items import add_notches
from app.actions.people import take_out_of_play
from app.actions.play import FUND, Play
from app.actions.succession import Death, bury, settle_succession
from app.actions.turns import close_visit, open_visit
from app.models.town import DelveRecord, DelverRecord, ItemRecord
from app.views.delve import DelveReport, Settlement, Survivor, check_departure, departure, settlement
from app.views.delvers import delve_under_way
from app.views.downtime.engagements import engagements
from app.views.people import items_of, roster
from app.views.session import acting, session
from rules.delve import repairs_paid
from rules.dice import total_of
from rules.money import cannot_pay, money
from rules.morale import stays
from rules.people import Person, Rank, Status
from rules.promotion import check_eligible
from rules.refusal import BadInput
from rules.words import counted, listed


class Homecoming(Struct, frozen=True):
    settled: Settlement
    stayed: list[Person]
    left: list[Person]
    promotable: list[Person]
    heirs: list[Person]


def leave_on_delve(play: Play, ticked: Collection[int], on_credit: bool = False) -> None:
    """Henchmen who cannot be paid stay in town, unless the GM lets their masters go into debt."""
    play.name_step("Leave on a delve")
    plan = departure(play.campaign, ticked, on_credit)
    play.require(check_departure(play.campaign, plan))
    for who in plan.going:
        if who.id in engagements(play.campaign):
            break_off(play, who.id, "left on a delve")
    if acting(play.campaign):
        close_visit(play)
    delve_id = play.campaign.add(DelveRecord, left_day=play.today)
    for who in plan.going:
        play.campaign.add(DelverRecord, delve_id=delve_id, person_id=who.id)
    for master_id, fees in plan.fees.items():
        master = play.person(master_id)
        if debt := cannot_pay(master.name, master.purse, fees):
            play.note_overruling(f"The henchmen go on credit. {debt}")
        play.pay(master_id, -fees, "Henchmen's fees", per_level=-fees // master.level)
    paid = f" Fees come to {money(total)}." if (total := sum(plan.fees.values())) else ""
    unpaid = f" Unpaid, and left in town: {listed(who.name for who in plan.unpaid)}." if plan.unpaid else ""
    leaves = f"The party leaves on a delve: {listed(who.name for who in plan.going)}."
    play.log(leaves + paid + unpaid, topic="delve", public_text=leaves + unpaid if paid else None)


def return_from_delve(play: Play, report: DelveReport) -> Homecoming:
    play.name_step("Return from the delve")
    delve = delve_under_way(play.campaign)
    if delve is None:
        raise BadInput("The party is not on a delve.")
    settled, haul = settlement(play.campaign, report), report.haul
    pass_days(play, haul.days)
    play.campaign.change(DelveRecord, delve.id, returned_day=play.today)
    play.campaign.remove_where(DelverRecord)
    play.pay(FUND, settled.to_fund, "Left over from the shares")
    after = f"after {counted(haul.days, 'day')}" if haul.days else "the same day"
    spoils = f"with {money(haul.treasure)} and {settled.xp:,} XP"
    play.log(
        f"The party returns {after}, {spoils}." if settled.survivors else "Nobody returns from the delve.",
        topic="delve",
    )
    for who in settled.dead:
        bury(play, who.id, Death(report.deaths[who.id]))
    for item_id, notches in report.notches.items():
        add_notches(play, item_id, notches)
    for outcome in settled.survivors:
        _take_share(play, outcome, outcome.person.id in report.level_anyway)
    kept = {o.person.id: _check_morale(play, o, report) for o in settled.survivors if o.morale_terms}
    for outcome in settled.survivors:
        if outcome.person.rank is Rank.RETAINER:
            _mend_gear(play, outcome)
    heirs = settle_succession(play, settled.dead)
    if not session(play.campaign).ended and not acting(play.campaign):
        open_visit(play)
    party = roster(play.campaign).people
    stayed = [party[person_id] for person_id in kept if person_id in party]
    left = [play.person(person_id) for person_id, stays_on in kept.items() if not stays_on]
    return Homecoming(settled, stayed, left, [h for h in stayed if not check_eligible(h, play.rules.promotion)], heirs)


def _take_share(play: Play, outcome: Survivor, level_anyway: bool) -> None:
    who = outcome.person
    if who.rank is not Rank.CHARACTER:
        play.change(who.id, delves=who.delves + 1, passed_check=True)
    if outcome.coins or outcome.xp_share:
        play.pay(who.id, outcome.coins, "Share of the treasure")
        share = f"{money(outcome.coins)} and {outcome.xp_share:,} XP"
        play.log(f"{who.name}'s share is {share}.", about=who.id, topic="routine")
    if outcome.xp_share or outcome.levels_up:
        gain_xp(play, who.id, outcome.xp_share, level_anyway=level_anyway)


def _check_morale(play: Play, outcome: Survivor, report: DelveReport) -> bool:
    who = outcome.person
    kept = stays(
        who.name, total_of(outcome.morale_terms), play.rules.morale, play.dice, report.morale_rolls.get(who.id)
    )
    play.log(
        f"{who.name} {'stays on' if kept else 'has had enough, and leaves'}.",
        about=who.id,
        betrays="morale",
        topic="routine" if kept else "",
    )
    if not kept:
        play.change(who.id, passed_check=False)
        take_out_of_play(play, who.id, Status.LEFT, "Lost heart after a delve")
    return kept


def _mend_gear(play: Play, outcome: Survivor) -> None:
    who = outcome.person
    notched = [item for item in items_of(play.campaign, who.id) if item.notches]
    for item in notched:
        play.campaign.change(ItemRecord, item.id, notches=0)
    if notched:
        play.pay(who.id, -repairs_paid(outcome.repairs, play.person(who.id).purse), "Repairs")
        text = f"{who.name} has their gear mended, at {money(outcome.repairs)}."
        play.log(text, about=who.id, secret=any(item.secret for item in notched), topic="routine")
