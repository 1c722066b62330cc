"""Leaving on a delve, and settling up afterwards."""

from collections.abc import Collection

from msgspec import Struct

from app.actions.breaks import break_off
from app.actions.causes import set_audience
from app.actions.downtime.clock import pass_days
from app.actions.haul import write_find
from app.actions.items import add_notches
from app.actions.people import take_out_of_play
from app.actions.play import FUND, Cause, Play
from app.actions.recurring import run_events_when
from app.actions.seats import count_caller
from app.actions.spoils import give_shares, hand_out_finds
from app.actions.succession import Death, bury, settle_succession
from app.actions.turns import change_session, close_visit, open_visit
from app.actions.wounds import rest
from app.models.delves import DelveRecord, DelverRecord, FindRecord, LightRecord, ShareRecord
from app.models.town import ItemRecord
from app.views.chronicle import entry
from app.views.delve import check_departure, departure, settlement
from app.views.delvers import Delve, delve_is_known, parties, party_below, party_name, went
from app.views.downtime.engagements import engagements
from app.views.people import items_of, roster
from app.views.session import acting, caller, places, session
from app.views.stash import shares
from rules.audience import GM_ONLY
from rules.delve import repairs_paid
from rules.dice import total_of
from rules.haul import Find, FindKind
from rules.money import cannot_pay, money
from rules.morale import stays
from rules.people import Person, Rank, Status
from rules.procedures.definitions import Occasion
from rules.promotion import check_eligible
from rules.settlement import DelveReport, ReturnFigures, Settlement, Survivor, check_takers
from rules.words import counted, listed


class Homecoming(Struct, frozen=True):
    settled: Settlement
    stayed: list[Person]
    left: list[Person]  # with those who deserted below
    promotable: list[Person]
    heirs: list[Person]
    risen: list[Person]  # by a level, as far as the players know


def leave_on_delve(play: Play, ticked: Collection[int], on_credit: bool = False) -> int:
    """Henchmen who cannot be paid stay in town, unless the GM lets their masters go into debt."""
    play.name_step("Leave on a delve")
    plan = departure(play.campaign, ticked, on_credit)
    play.require(check_departure(play.campaign, plan))
    for who in plan.going:
        if who.id in engagements(play.campaign):
            _break_off_to_leave(play, who.id)
    if acting(play.campaign):
        close_visit(play)
    delve_id = play.campaign.add(DelveRecord, left_day=play.today)
    for who in plan.going:
        play.campaign.remove_where(DelverRecord, person_id=who.id)  # The GM may call back someone who is away.
        play.campaign.add(DelverRecord, delve_id=delve_id, person_id=who.id)
    for master_id, fees in plan.fees.items():
        master = play.person(master_id)
        if debt := cannot_pay(master.name, master.purse, fees):
            play.note_overruling(f"The henchmen go on credit. {debt}")
        play.pay(master_id, -fees, "Henchmen's fees", per_level=-fees // master.level)
    paid = f" Fees come to {money(total)}." if (total := sum(plan.fees.values())) else ""
    unpaid = f" Unpaid, and left in town: {listed(who.name for who in plan.unpaid)}." if plan.unpaid else ""
    leaves = f"The party leaves on a delve: {listed(who.name for who in plan.going)}."
    entry_id = play.log(leaves + paid + unpaid, topic="delve", public_text=leaves + unpaid if paid else None)
    play.campaign.change(DelveRecord, delve_id, entry_id=entry_id)
    return delve_id


def _break_off_to_leave(play: Play, person_id: int) -> None:
    """With no word of why, since the departure may be hidden later."""
    before = play.latest
    break_off(play, person_id)
    if play.in_secret and play.latest != before and play.latest.entry_id and not play.latest.audience:
        set_audience(play, play.latest.entry_id, GM_ONLY)


def return_from_delve(play: Play, report: DelveReport, delve_id: int | None = None) -> Homecoming:
    """With no id, the only party that is out."""
    play.name_step("Return from the delve")
    campaign, delve = play.campaign, party_below(play.campaign, delve_id)
    settled, party = settlement(campaign, report, delve.id), went(campaign, delve.id)
    play.require(overdrawn := check_takers(settled))
    last_day = delve.left_day + report.figures.days
    if last_day > play.today and not play.rules.delve.real_time:
        pass_days(play, last_day - play.today)
        settled = settlement(campaign, report, delve.id)  # Those days may have killed someone, or drained a purse.
        play.require(None if overdrawn else check_takers(settled))
    calls = caller(places(campaign)) if last_day > play.today else None
    if calls and any(who.id == calls.character.id for who in party):
        count_caller(play)  # They called the delve, and are about to lose their role by being away.
    cause = _cause_of_return(play, delve)
    with play.caused_by(cause):
        _close(play, delve, report.figures, settled)
    returned = play.latest
    for who in settled.dead:
        if who.status is Status.ACTIVE:
            bury(play, who.id, Death(report.deaths[who.id]))
            play.change(who.id, ended_day=last_day)  # whatever day the town has reached
    with play.caused_by(cause):
        for item_id, notches in report.notches.items():
            add_notches(play, item_id, notches)
    with play.caused_by(returned):
        hand_out_finds(play, delve.id, settled)
        play.latest = returned
        give_shares(play, delve.id, settled, report.level_anyway)
    risen = [play.person(share.person_id) for share in shares(campaign, delve.id) if share.level]
    for outcome in settled.survivors:
        if (who := outcome.person).wounds and last_day < play.today:  # They have been home since.
            rest(play, who.id, who.wounds, play.today - last_day)
        if who.rank is not Rank.CHARACTER:
            play.change(who.id, delves=who.delves + 1, passed_check=True)
    with play.caused_by(cause):
        kept = {o.person.id: _check_morale(play, o, report) for o in settled.survivors if o.morale_terms}
        for outcome in settled.survivors:
            if outcome.person.rank is Rank.RETAINER:
                _mend_gear(play, outcome)
    heirs = settle_succession(play, [who for who in settled.dead if who.status is Status.ACTIVE], party)
    play.latest, in_play = returned, roster(campaign).people
    gone = [play.person(who.id) for who in party if who.id not in in_play]
    for who in gone:
        _record_loss(play, delve.id, who)
    if acting(campaign):
        change_session(play, passes=0)
    elif not session(campaign).ended:
        open_visit(play)
    run_events_when(play, Occasion.PARTY_RETURNS)
    in_play = roster(campaign).people
    stayed = [in_play[person_id] for person_id in kept if person_id in in_play]
    promotable = [who for who in stayed if not check_eligible(who, play.rules.promotion)]
    return Homecoming(settled, stayed, [who for who in gone if who.status is Status.LEFT], promotable, heirs, risen)


def _cause_of_return(play: Play, delve: Delve) -> Cause:
    """A party that left in secret returns so."""
    if delve_is_known(play.campaign, delve):
        return play.cause
    return Cause(delve.entry_id, play.cause.audience or entry(play.campaign, delve.entry_id or 0).audience)


def _close(play: Play, delve: Delve, figures: ReturnFigures, settled: Settlement) -> None:
    campaign, last_day, known = play.campaign, delve.left_day + figures.days, settled.known
    name = party_name(campaign, delve.id) if len(parties(campaign)) > 1 else "The party"
    campaign.remove_where(LightRecord, delve_id=delve.id)
    if last_day <= play.today:
        campaign.remove_where(DelverRecord, delve_id=delve.id)
    if not settled.survivors:
        campaign.remove_where(FindRecord, delve_id=delve.id)
    if figures.treasure:
        write_find(play, delve.id, Find(FindKind.COINS, worth=figures.treasure))
    play.pay(FUND, known.to_fund, "Left over from the shares")
    after = f"after {counted(figures.days, 'day')}" if figures.days else "the same day"
    text = f"{name} returns {after}, with {money(known.treasure)} and {known.xp:,} XP."
    if last_day > play.today:
        text += f" They are away until {play.rules.calendar.format_short(last_day)}."
    entry_id = play.log(text if settled.survivors else "Nobody returns from the delve.", topic="haul")
    campaign.change(DelveRecord, delve.id, returned_day=last_day, entry_id=entry_id, xp=known.xp)


def _record_loss(play: Play, delve_id: int, who: Person) -> None:
    """One who leaves after the return has had their share."""
    play.campaign.remove_where(DelverRecord, person_id=who.id)
    if share_id := play.campaign.id_where(ShareRecord, person_id=who.id, delve_id=delve_id):
        play.campaign.change(ShareRecord, share_id, status=who.status)
    else:
        play.record(ShareRecord, delve_id=delve_id, person_id=who.id, status=who.status)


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
