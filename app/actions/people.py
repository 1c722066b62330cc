"""What can happen to anyone: being entered, corrected, paid, and going out of play."""

from typing import Any

from msgspec import structs

from app.actions.breaks import drop_orders
from app.actions.corrections import log_corrections
from app.actions.play import Play
from app.actions.turns import end_turn, restart_passes
from app.models.estates import BequestRecord
from app.models.procedures import HoldingRecord
from app.models.town import PersonRecord
from app.views.debts import THE_FUND
from app.views.holdings import all_holdings
from app.views.people import roster
from rules.classes import CharacterClass
from rules.ids import by_id
from rules.money import MOST_COPPER, cannot_pay, money
from rules.people import Person, Status
from rules.refusal import BadInput
from rules.sheets import Sheet
from rules.words import listed

MOST_PEOPLE = 10_000


def add_person(play: Play, /, **values: Any) -> int:
    person_id = play.campaign.add(PersonRecord, **values)
    # There are never more people than ids, so most campaigns never count.
    if person_id > MOST_PEOPLE and len(roster(play.campaign).people) > MOST_PEOPLE:
        raise BadInput(f"A campaign can have at most {MOST_PEOPLE:,} people in play.")
    return person_id


def class_of(play: Play, name: str) -> CharacterClass:
    if calling := play.rules.class_named(name):
        return calling
    raise BadInput(f"Class is {listed((known.name for known in play.rules.classes), 'or')}.", "class_name")


def columns_of(play: Play, sheet: Sheet, calling: CharacterClass | None, level: int) -> dict[str, Any]:
    """A sheet's figures as they are stored, less the purse."""
    columns = structs.asdict(sheet)
    del columns["purse"], columns["class_name"]
    columns["class_id"] = calling.id if calling else ""
    columns["wounds"] = sheet.wounds if sheet.hp is None else min(sheet.wounds, sheet.hp)
    if sheet.xp_bonus is None:
        columns["xp_bonus"] = play.rules.abilities.xp_bonus(calling.prime, columns) if calling else 0
    if calling is None:
        return columns | {"level": 0, "xp": sheet.xp or 0}
    return columns | {"kin": calling.kin, "xp": calling.least_xp(level) if sheet.xp is None else sheet.xp}


def correct(play: Play, who: Person, columns: dict[str, Any], before: Sheet, after: Sheet) -> None:
    if before == after:
        return
    play.name_step(f"Edit {who.name}")
    calling = by_id(play.rules.classes).get(columns["class_id"])
    if calling and columns["level"] > who.level:
        columns = columns | {"locked_out": False, "xp": max(columns["xp"], calling.least_xp(columns["level"]))}
    elif calling and columns["level"] < who.level and after.xp == before.xp:  # or the next award would restore it
        columns = columns | {"xp": calling.halfway_through(columns["level"])}
    for held in all_holdings(play.campaign) if after.name != before.name else ():
        if held.lender_id == who.id:
            play.campaign.change(HoldingRecord, held.id, name=after.name)
    play.change(who.id, **{name: value for name, value in columns.items() if value != getattr(who, name)})
    if after.purse != who.purse:  # In the open, or the purse that the players see would stay wrong.
        play.pay(who.id, after.purse - who.purse, "Corrected by the GM")
        play.log(f"The GM corrects {who.name}'s purse.", about=who.id, topic="routine")
    log_corrections(play, who.name, before, after, who.id)


def take_out_of_play(play: Play, person_id: int, status: Status, fate: str) -> None:
    """Unlogged. Their followers become masterless, and are theirs again if they come back."""
    drop_orders(play, person_id)
    play.change(person_id, status=status, ended_day=play.today, fate=fate)
    end_turn(play, person_id)


def bring_back(play: Play, person_id: int) -> None:
    who = play.person(person_id)
    if who.status is Status.ACTIVE:
        raise BadInput(f"{who.name} is in play already.")
    if who.class_id and who.class_id not in by_id(play.rules.classes):
        raise BadInput(f"{who.name}'s class, {who.class_name}, is no longer in the house rules. Add it there first.")
    play.name_step(f"Bring back {who.name}")
    play.change(person_id, status=Status.ACTIVE, ended_day=None, fate="")
    play.campaign.remove_where(BequestRecord, dead_id=person_id)
    restart_passes(play, person_id)
    if who.status is Status.DEAD:  # It weighs as much as the death, so that no summary tells one without the other.
        play.log(f"{who.name} returns from the dead.", about=person_id, topic="death")
    else:
        play.log(f"{who.name} is back.", about=person_id)


def move_coins(play: Play, from_id: int | None, to_id: int | None, amount: int, lent: bool = False) -> None:
    """Log it next. None stands for the party fund."""
    (giver, purse), (receiver, _) = play.purse(from_id, THE_FUND), play.purse(to_id, THE_FUND)
    if not 0 < amount <= MOST_COPPER:
        raise BadInput("Type how much to give.", "amount")
    if from_id == to_id:
        raise BadInput("Pick someone else to give it to.", "to_id")
    play.require(cannot_pay(giver, purse, amount))
    play.pay(from_id, -amount, f"{'Lent' if lent else 'Given'} to {receiver}")
    play.pay(to_id, amount, f"{'Borrowed from' if lent else 'From'} {giver}")


def give_coins(play: Play, from_id: int | None, to_id: int | None, amount: int) -> None:
    play.name_step(f"Give {money(amount)}")
    move_coins(play, from_id, to_id, amount)
    giver, receiver = (play.purse(each, THE_FUND)[0] for each in (from_id, to_id))
    play.log(f"{money(amount)} goes from {giver} to {receiver}.", about=to_id or from_id, topic="routine")


def gain_or_spend(play: Play, owner_id: int | None, amount: int, reason: str, secret: bool = False) -> None:
    """Coins that come from, or go to, the world outside the party."""
    owner, purse = play.purse(owner_id, THE_FUND)
    if not amount:
        raise BadInput("Type how much.", "amount")
    deed = f"{'gains' if amount > 0 else 'spends'} {money(abs(amount))}"
    play.name_step(f"{owner} {deed}")
    play.require(cannot_pay(owner, purse, -amount))
    play.pay(owner_id, amount, reason or ("Gained" if amount > 0 else "Spent"))
    subject = owner if owner_id else "The party fund"
    play.log(f"{subject} {deed}{f': {reason}' if reason else ''}.", about=owner_id, secret=secret)
