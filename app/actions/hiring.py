"""A hiring attempt."""

from functools import partial

from app.actions.people import add_person
from app.actions.play import Play
from app.actions.turns import change_session, end_turn
from app.views.defaults import name_lists
from app.views.followers import slots_used
from app.views.hiring import check_attempt, terms_for
from app.views.people import roster
from app.views.public.known import as_known
from app.views.session import session
from rules.hiring import (
    LOCKED_OUT,
    NOBODY,
    Drinks,
    Hireling,
    Offer,
    delve_fee,
    hiring_result,
    roll_alignment,
    roll_hp,
    take_offer,
)
from rules.money import money
from rules.people import Kin, Person, Rank

LARGEST_BAND = 100


def hire(play: Play, master_id: int, drinks: Drinks, wanted: str = "") -> list[int]:
    """The ids of those hired. `wanted` is a kind to take without asking, if the roll reaches it."""
    play.require(check_attempt(play.campaign, master_id, drinks))
    master, rules = play.person(master_id), play.rules.hiring
    play.name_step(f"{master.name}'s hiring attempt")
    result = hiring_result(drinks, terms_for(play.campaign, master_id), rules, play.dice)
    used, slots = slots_used(play.campaign, master)
    # With no slot free the GM has overruled the limit, and it no longer cuts a band short.
    room = slots - used if slots > used else LARGEST_BAND
    known = as_known(play.campaign, master)  # Fees are read aloud.
    offer = take_offer(result, known, room, wanted, rules, play.dice, partial(_shortfall, play, master, drinks))
    change_session(play, attempts=session(play.campaign).attempts + 1)
    play.pay(master_id, -drinks.price, "Drinks for hiring")
    if result == LOCKED_OUT:
        play.change(master_id, locked_out=True)
        outcome = "gives such offence that they are locked out of hiring"
    elif offer:
        outcome = f"hires {offer.hireling.several(offer.number)}"
    else:
        outcome = "finds nobody" if result == NOBODY else "takes none of those who come"
    effort = f"stands {money(drinks.price)} of drinks" if drinks.price else "asks around"
    play.log(f"{master.name} {effort} and {outcome}.", about=master_id, topic="routine" if offer else "")
    hired = [_enlist(play, master, offer.hireling) for _ in range(offer.number)] if offer else []
    end_turn(play, master_id)
    return hired


def _shortfall(play: Play, master: Person, drinks: Drinks, offer: Offer) -> str:
    """Of the next delve's fees, with those of the henchmen that they have."""
    fees = sum(who.fee for who in roster(play.campaign).followers_of(master.id) if who.rank is Rank.HENCHMAN)
    lacking = delve_fee(fees + offer.hireling.fee * offer.number, master) + drinks.price - master.purse
    return f"{money(lacking)} short of the fees" if lacking > 0 else ""


def _enlist(play: Play, master: Person, hireling: Hireling) -> int:
    name = _fresh_name(play, hireling.kin)
    hp = roll_hp(name, hireling, play.dice)
    henchman_id = add_person(
        play,
        name=name,
        rank=Rank.HENCHMAN,
        master_id=master.id,
        kin=hireling.kin,
        kind_id=hireling.id,
        alignment=roll_alignment(name, hireling, play.rules.hiring, play.dice),
        hp=hp,
        ac=hireling.ac,
        weapon=hireling.attack,
        fee=hireling.fee,
        morale=hireling.morale,
    )
    stats = f"{hp} hp, AC {hireling.ac}, {hireling.attack}"
    play.log(f"{name} ({hireling.name}) joins {master.name}: {stats}.", about=henchman_id, betrays="alignment")
    return henchman_id


def _fresh_name(play: Play, kin: Kin) -> str:
    taken = {word for who in roster(play.campaign).people.values() for word in who.name.split()}
    names = name_lists()[kin]
    if free := [name for name in names.names.split() if name not in taken]:
        return play.dice.pick("name", free)
    return f"{play.dice.pick('name', names.names.split())} {play.dice.pick('name', names.bynames)}"
