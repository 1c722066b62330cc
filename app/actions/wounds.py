"""Hit points lost and regained. Nobody dies of them unless the GM says so."""

from app.actions.play import Play
from app.views.delvers import below, homebound
from app.views.wounds import wounded
from rules.refusal import BadInput


def add_wounds(play: Play, person_id: int, amount: int, *, leaving: int = 0) -> int:
    """Unlogged. A negative amount heals. Gives the change, which stops at full health or with `leaving` hp left."""
    who = play.person(person_id)
    wounds = max(0, who.wounds + amount)
    if who.hp is not None and amount > 0:
        wounds = min(wounds, max(who.wounds, who.hp - leaving))
    if wounds == who.wounds:  # Lodgings heal everyone every week.
        return 0
    play.change(person_id, wounds=wounds)
    return play.person(person_id).wounds - who.wounds


def wound(play: Play, person_id: int, amount: int) -> None:
    who = play.living(person_id)
    if not amount:
        raise BadInput("Type how many hit points.", "lost")
    play.name_step(f"{'Wound' if amount > 0 else 'Heal'} {who.name}")
    if not (change := add_wounds(play, person_id, amount)):
        raise BadInput(f"{who.name} {'has no hit points left' if amount > 0 else 'is not wounded'}.")
    told = f"{who.name} {'loses' if change > 0 else 'regains'} {abs(change):,} hp"
    left = "" if who.hp is None else f", and has {play.person(person_id).hp_left:,} of {who.hp:,}"
    play.log(f"{told}{left}.", about=person_id, topic="routine", public_text=f"{told}.")  # A level may be secret.


def heal_in_town(play: Play, days: int) -> None:
    """For days that are about to pass. It leaves no entry."""
    campaign, now = play.campaign, play.today
    for who in wounded(campaign):
        at_home = now + days - max(now, homebound(campaign).get(who.id, now))
        if at_home > 0 and who.id not in below(campaign):
            rest(play, who.id, who.wounds, at_home)


def rest(play: Play, person_id: int, wounds: int, days: int) -> None:
    play.change(person_id, wounds=max(0, wounds - days * play.rules.abilities.daily_healing))
