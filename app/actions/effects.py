"""The one place where effects are carried out, whichever rule returned them."""

from collections.abc import Iterable

from msgspec import Struct, structs

from app.actions.breaks import break_off
from app.actions.congregation import set_recruiting
from app.actions.experience import gain_xp
from app.actions.items import add_item
from app.actions.play import Cause, Play
from app.actions.standing import hold
from app.actions.succession import Death, record_death
from app.models.downtime import CongregationRecord, MilitiaRecord, SpellRecord
from app.views.downtime.standing import spells
from rules import effects
from rules.effects import Effect
from rules.money import money
from rules.people import Status


class Target(Struct, frozen=True):
    """Whom effects fall on."""

    subject_id: int
    reason: str  # for the ledger


def apply(play: Play, target: Target, found: Iterable[Effect]) -> None:
    """Log what brought them first: that entry is their cause."""
    cause = play.latest
    for effect in found:
        with play.caused_by(cause):
            play.latest = cause
            _apply(play, target, effect)


def _apply(play: Play, target: Target, effect: Effect) -> None:
    who = play.person(target.subject_id)
    match effect:
        case effects.Gain(amount):
            play.pay(who.id, amount, target.reason)
        case effects.Experience(amount) if amount:
            gain_xp(play, who.id, amount)
        case effects.Give(item):
            add_item(play, who.id, item)
        case effects.Teach(pupil_id, xp):
            text = f"{play.person(pupil_id).name} gains {xp:,} XP under {who.name}."
            play.log(text, about=pupil_id, topic="downtime", public_text="")
            gain_xp(play, pupil_id, xp)
        case effects.Wager(amount) if amount:
            play.pay(who.id, amount, "Bet on a bout")
            text = f"{who.name} {'wins' if amount > 0 else 'loses'} {money(abs(amount))} on a bet."
            play.log(text, about=who.id, topic="downtime", audience=play.audience_of(who.id))
        case effects.LearnSpell(name):
            if all(name.casefold() != spell.name.casefold() for spell in spells(play.campaign, who.id)):
                play.campaign.add(SpellRecord, person_id=who.id, **structs.asdict(effect))
        case effects.RaiseMilitia():
            play.campaign.add(MilitiaRecord, trainer_id=who.id, day=play.today, **structs.asdict(effect))
        case effects.Recruit():
            set_recruiting(play, who.id, effect)
        case effects.Minister():
            play.campaign.change(CongregationRecord, who.id, ministered=True)
        case effects.Charge(charge) if who.status is Status.ACTIVE:
            break_off(play, who.id, "arrested")
            hold(play, who.id, charge)
        case effects.Perish(cause) if who.status is Status.ACTIVE:
            death = Death("" if play.in_secret else cause)  # A death is public, and how it came about may not be.
            with play.caused_by(Cause()):
                record_death(play, who.id, death)
