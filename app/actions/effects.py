"""The one place where effects are carried out, whichever rule returned them."""

from collections.abc import Iterable

from msgspec import Struct, structs

from app.actions.breaks import ARRESTED, break_off
from app.actions.congregation import set_recruiting
from app.actions.experience import gain_xp
from app.actions.holdings import grow, open_holding, owe
from app.actions.items import add_item, count_true_plus, reveal_name, take_item, take_off_armour
from app.actions.marks import add_mark, log_mark, remove_mark
from app.actions.play import Cause, Play
from app.actions.revival import revive_for_a_fee
from app.actions.shortages import sell_out
from app.actions.standing import hold, imprison, occupy
from app.actions.storing import encoded, stored_once
from app.actions.succession import Death, record_death
from app.actions.town_board import pin_rumour
from app.actions.wounds import add_wounds
from app.models.downtime import CongregationRecord, MilitiaRecord, SpellRecord
from app.models.procedures import HoldingRecord, LaterRecord, ProgramRecord, UsedRowsRecord
from app.views import people
from app.views.debts import creditor_called
from app.views.downtime.standing import DRILLED, LEARNED, spells
from app.views.holdings import holding, holding_definitions, later_steps
from app.views.reversal import RaisingFee
from rules import effects
from rules.effects import Effect
from rules.market import Item
from rules.money import money
from rules.people import Status
from rules.procedures import effects as own
from rules.procedures.definitions import HoldingDefinition
from rules.refusal import BadInput
from rules.stops import Stop, StopReason
from rules.words import capital, counted

MOST_LATER = 2000


class Target(Struct, frozen=True):
    """Whom effects fall on."""

    subject_id: int | None  # None for the party or the town
    payer_id: int | None  # whose coins and debts they are; None for the party fund
    reason: str  # for the ledger
    holding_id: int | None = None  # the one that is running
    paid: int = 0  # by the payer for this run so far, out of their own purse


def apply(play: Play, target: Target, found: Iterable[Effect]) -> None:
    """Log what brought them first: that entry is their cause."""
    cause = play.latest
    for effect in found:
        with play.caused_by(cause):
            if not (_on_coins_and_things(play, target, effect) or _on_the_world(play, target, effect)):
                _on_the_subject(play, target, effect)
        play.latest = cause
        if isinstance(effect, effects.Gain):
            target = structs.replace(target, paid=target.paid - effect.amount)


def _on_coins_and_things(play: Play, target: Target, effect: Effect) -> bool:
    """Whether it was one of these."""
    match effect:
        case effects.Gain(amount):
            play.pay(target.payer_id, amount, target.reason)
        case own.Owe(creditor, amount):
            owe(play, target.payer_id, creditor_called(play.campaign, creditor), amount)
        case effects.Give(item):
            add_item(play, target.subject_id, item)
        case own.TakeItem(item_id):
            taken = take_item(play, _still_theirs(play, target, item_id).id, 1)
            play.log(f"{target.reason} takes {taken.name}.", about=target.subject_id, topic="downtime")
            take_off_armour(play, taken, 1)
        case own.IdentifyItem(item_id):
            was = _still_theirs(play, target, item_id)
            known, true = was.name, reveal_name(play, item_id)
            told = f"{known} is really {true}." if true != known else f"{known} is just what it seems."
            play.log(capital(told), about=target.subject_id, topic="result")
            count_true_plus(play, was)
        case own.OpenHolding(definition_id, balance, names):
            gone = HoldingDefinition(id=definition_id, name=definition_id)  # An id is the first name that it had.
            definition = holding_definitions(play.campaign).get(definition_id, gone)
            open_holding(play, target.subject_id, definition, balance, names)
        case own.GrowHolding(amount):
            grow(play, holding(play.campaign, target.holding_id or 0), amount)
        case own.CloseHolding():
            play.campaign.remove(HoldingRecord, target.holding_id or 0)
            whose = play.purse(target.subject_id, "the party")[0]
            play.log(f"{target.reason} for {whose} comes to an end.", about=target.subject_id, topic="downtime")
        case _:
            return False
    return True


def _still_theirs(play: Play, target: Target, item_id: int) -> Item:
    """A holding or later steps may name an item long after it was asked for."""
    item = people.item(play.campaign, item_id)
    if item.owner_id not in (target.subject_id, None):
        raise BadInput(f"They no longer have the {item.title}.")
    return item


def _on_the_world(play: Play, target: Target, effect: Effect) -> bool:
    """Whether it was one of these."""
    match effect:
        case own.Say(text):
            play.log(text, about=target.subject_id, topic="result")
        case own.Confide(text):
            play.log(text, about=target.subject_id, topic="result", secret=True)
        case own.Rumour(text, note):
            pin_rumour(play, text, note)
        case own.AddMark(name, amount, days, town):
            add_mark(play, None if town else target.subject_id, name, amount, days)
            log_mark(play, None if town else target.subject_id, name, days)
        case own.RemoveMark(name, town):
            remove_mark(play, None if town else target.subject_id, name)
            log_mark(play, None if town else target.subject_id, name)
        case own.SellOut(category_id):
            sell_out(play, category_id)
        case own.UseRows(table_id, used):
            play.campaign.remove_where(UsedRowsRecord, table_id=table_id)
            play.campaign.add(UsedRowsRecord, table_id=table_id, used=encoded(used))
        case own.RunLater(days, program, names):
            whose = {"subject_id": target.subject_id, "payer_id": target.payer_id, "holding_id": target.holding_id}
            steps = {"program_id": stored_once(play, ProgramRecord, program), "names": encoded(names)}
            if len(later_steps(play.campaign)) >= MOST_LATER:
                raise BadInput(f"At most {MOST_LATER:,} steps can wait on the calendar.")
            play.record(LaterRecord, due=play.today + days, **whose, **steps)
        case _:
            return False
    return True


def _on_the_subject(play: Play, target: Target, effect: Effect) -> None:
    who = play.person(target.subject_id or 0)
    alive = who.status is Status.ACTIVE
    match effect:
        case effects.Experience(amount) if amount:
            gain_xp(play, who.id, amount)
        case effects.Teach(pupil_id, xp):
            text = f"{play.person(pupil_id).name} gains {xp:,} XP under {who.name}."
            play.log(text, about=pupil_id, topic="downtime", public_text="")
            gain_xp(play, pupil_id, xp)
        case effects.Wager(amount) if amount:
            play.pay(who.id, amount, "Bet on a bout")
            text = f"{who.name} {'wins' if amount > 0 else 'loses'} {money(abs(amount))} on a bet."
            play.log(text, about=who.id, topic="downtime", audience=play.audience_of(who.id))
        case effects.LearnSpell(name):
            same = (spell.id for spell in spells(play.campaign, who.id) if name.casefold() == spell.name.casefold())
            spell_id = next(same, 0) or play.campaign.add(SpellRecord, person_id=who.id, **structs.asdict(effect))
            play.add_figure(LEARNED, spell_id)
        case effects.RaiseMilitia():
            company_id = play.campaign.add(MilitiaRecord, trainer_id=who.id, day=play.today, **structs.asdict(effect))
            play.add_figure(DRILLED, company_id)
        case effects.Recruit():
            set_recruiting(play, who.id, effect)
        case effects.Minister():
            play.campaign.change(CongregationRecord, who.id, ministered=True)
        case own.Wound(amount):
            add_wounds(play, who.id, amount, leaving=1)
        case own.Occupy(days) if alive:
            occupy(play, who.id, days)
        case own.Imprison(days) if alive:
            break_off(play, who.id, ARRESTED)
            imprison(play, who.id, days)
            with play.caused_by(Cause()):
                play.log(f"{who.name} is jailed for {counted(days, 'day')}.", about=who.id, topic="law")
        case effects.Charge(charge) if alive:
            break_off(play, who.id, ARRESTED)
            hold(play, who.id, charge)
        case effects.Perish(cause) if alive:
            if play.in_secret and cause:  # A death is public, and its cause may not be.
                play.log(f"The cause of {who.name}'s death: {cause.rstrip('.')}.", about=who.id, topic="routine")
            death = Death("" if play.in_secret else cause[:300])
            with play.caused_by(Cause()):
                record_death(play, who.id, death)
            if play.advancing:  # The temple may have only so many days.
                play.stops.append(Stop(StopReason.WARNING, who.id, f"{who.name} has died."))
        case own.Revive():
            fee = RaisingFee(target.payer_id, max(0, target.paid), play.cause.entry_id, play.cause.audience)
            with play.caused_by(Cause()):
                revive_for_a_fee(play, who.id, fee)
