"""XP and coins for several people at once."""

from collections.abc import Collection

from app.actions.experience import gain_xp
from app.actions.play import FUND, Play
from app.views.followers import next_level_xp
from app.views.people import roster
from rules.awards import Grant, Sharing, XpGrant, check_grant, dues, parts
from rules.fields import validate
from rules.money import cannot_pay, money
from rules.people import Person
from rules.refusal import BadInput
from rules.words import listed

MOST_NAMED = 8


def _people(play: Play, ticked: Collection[int], grant: Grant) -> list[Person]:
    validate(grant)
    ids = {play.living(person_id).id for person_id in ticked}
    people = [who for who in roster(play.campaign).in_order() if who.id in ids]
    play.require(check_grant(grant, people))
    if not grant.amount:
        raise BadInput("Type how much.", "amount")
    return people


def _log(play: Play, people: list[Person], grant: Grant, verb: str, amount: str) -> None:
    names = listed(who.name for who in people) if len(people) <= MOST_NAMED else f"{len(people):,} of the party"
    how = " each" if grant.sharing is Sharing.EACH else " between them"
    deed = f"{verb} {amount}{how}" if people[1:] else f"{verb}s {amount}"
    why = f": {grant.reason.rstrip('.')}" if grant.reason else ""
    play.log(f"{names} {deed}{why}.", about=None if people[1:] else people[0].id, secret=grant.secret)


def award_xp_to(play: Play, ticked: Collection[int], grant: XpGrant) -> None:
    people = _people(play, ticked, grant)
    play.name_step(f"Award {grant.amount:,} XP")
    _log(play, people, grant, "gain", f"{grant.amount:,} XP")
    for who, part in zip(people, parts(grant, people, play.rules.delve), strict=True):
        if part:
            gain_xp(play, who.id, part)


def gain_together(play: Play, ticked: Collection[int], grant: Grant) -> None:
    people = _people(play, ticked, grant)
    play.name_step(f"Gain {money(grant.amount)}")
    gains = parts(grant, people, play.rules.delve)
    for who, part in zip(people, gains, strict=True):
        play.pay(who.id, part, grant.reason or "Gained")
    if grant.sharing is Sharing.SPLIT:
        play.pay(FUND, grant.amount - sum(gains), "Left over from the shares")
    _log(play, people, grant, "gain", money(grant.amount))


def spend_together(play: Play, ticked: Collection[int], grant: Grant) -> None:
    people = _people(play, ticked, grant)
    play.name_step(f"Spend {money(grant.amount)}")
    _collect(play, people, grant, grant.reason or "Spent")
    _log(play, people, grant, "spend", money(grant.amount))


def give_together(play: Play, ticked: Collection[int], grant: Grant, to_id: int | None) -> None:
    """None stands for the party fund. A receiver who is ticked keeps their own part, as when all club together."""
    people, (receiver, _) = _people(play, ticked, grant), play.purse(to_id, "the party fund")
    play.name_step(f"Give {money(grant.amount)}")
    collected = _collect(play, people, grant, grant.reason or f"Given to {receiver}")
    play.pay(to_id, collected, grant.reason or "From a collection")
    _log(play, people, grant, "give", f"{receiver} {money(grant.amount)}")


def _collect(play: Play, people: list[Person], grant: Grant, reason: str) -> int:
    owed = list(zip(people, dues(grant, people, play.rules.delve), strict=True))
    play.require(" ".join(filter(None, (cannot_pay(who.name, who.purse, due) for who, due in owed))) or None)
    for who, due in owed:
        play.pay(who.id, -due, reason)
    return sum(due for _, due in owed)


def gain_level(play: Play, person_id: int) -> None:
    """For XP that was typed in by hand."""
    who = play.living(person_id)
    if not who.level_due(next_level_xp(play.campaign, who)):
        raise BadInput(f"{who.name} has too little XP for another level.")
    play.name_step(f"{who.name} gains a level")
    play.log(f"{who.name} has the XP for another level.", about=person_id, topic="routine", public_text="")
    gain_xp(play, person_id, 0)
