"""What happens below, besides finding things: turns, lights, and followers who lose heart."""

from contextlib import AbstractContextManager

from app.actions.items import take_item
from app.actions.people import take_out_of_play
from app.actions.play import Cause, Play
from app.models.delves import DelveRecord, LightRecord
from app.views.chronicle import entry
from app.views.delve import morale_below
from app.views.delvers import Delve, below, members, party_below
from app.views.haul import Light, fuel_for, lights
from rules.dice import total_of
from rules.fields import Modifier, describe
from rules.light import LightSource
from rules.morale import stays
from rules.people import Person, Rank, Status
from rules.refusal import BadInput
from rules.words import signed

MOST_LIGHTS = 100


def _on(play: Play, delve: Delve | None) -> AbstractContextManager[None]:
    """What happens below comes of the departure, and is as secret as that is."""
    left = entry(play.campaign, delve.entry_id) if delve and delve.entry_id else None
    return play.caused_by(play.unless_in_secret(Cause(left.id, left.audience)) if left else play.cause)


def next_turn(play: Play, delve_id: int) -> None:
    """The chronicle hears only of a light that goes out."""
    delve = party_below(play.campaign, delve_id)
    play.name_step(f"End turn {delve.turns + 1:,}")
    play.campaign.change(DelveRecord, delve.id, turns=delve.turns + 1)
    for light in lights(play.campaign, delve.id):
        if light.burning and light.turns_left > 1:
            play.campaign.change(LightRecord, light.id, turns_left=light.turns_left - 1)
        elif light.burning:
            play.campaign.remove(LightRecord, light.id)
            _tell(play, delve_id, light, "burns out")


def kindle(play: Play, delve_id: int, source: LightSource, bearer_id: int | None = None) -> None:
    """The fuel comes from the bearer's pack, or else from the first that has any."""
    party = members(play.campaign, party_below(play.campaign, delve_id).id)
    if not party:
        raise BadInput("Nobody is left to carry a light.")
    if len(lights(play.campaign, delve_id)) >= MOST_LIGHTS:
        raise BadInput(f"A party can have at most {MOST_LIGHTS} lights.")
    name, bearer = source.name.lower(), next((who for who in party if who.id == bearer_id), party[0])
    play.name_step(f"Light a {name}")
    fuel = sorted(fuel_for(play.campaign, delve_id, source), key=lambda item: item.owner_id != bearer.id)
    play.require(None if fuel else f"Nobody in the party has any {source.fuel} among their items.")
    play.campaign.add(LightRecord, delve_id=delve_id, person_id=bearer.id, name=source.name, turns_left=source.turns)
    with _on(play, party_below(play.campaign, delve_id)):
        giver = play.person(take_item(play, fuel[0].id, 1).owner_id or bearer.id) if fuel else bearer
        whose = "" if giver.id == bearer.id else f", from {giver.name}'s pack"
        play.log(f"{bearer.name} lights a {name}{whose}.", about=bearer.id, topic="routine")


def _light(play: Play, delve_id: int, light_id: int) -> Light:
    for light in lights(play.campaign, delve_id):
        if light.id == light_id:
            return light
    raise BadInput("That light is gone.")


def _tell(play: Play, delve_id: int, light: Light, what: str) -> None:
    text = f"{play.person(light.person_id).name}'s {light.name.lower()} {what}."
    with _on(play, party_below(play.campaign, delve_id)):
        play.log(text, about=light.person_id, topic="routine")


def set_burning(play: Play, delve_id: int, light_id: int, burning: bool) -> None:
    """One that is put out keeps the turns that it has left."""
    light = _light(play, delve_id, light_id)
    play.name_step(f"{'Relight' if burning else 'Put out'} a {light.name.lower()}")
    if burning != light.burning:
        play.campaign.change(LightRecord, light.id, burning=burning)
        _tell(play, delve_id, light, "is lit again" if burning else "is put out")


def lose_light(play: Play, delve_id: int, light_id: int) -> None:
    light = _light(play, delve_id, light_id)
    play.name_step(f"Lose a {light.name.lower()}")
    play.campaign.remove(LightRecord, light.id)
    _tell(play, delve_id, light, "is lost")


def _follower(play: Play, follower_id: int) -> Person:
    who = play.living(follower_id)
    if who.rank is Rank.CHARACTER:
        raise BadInput(f"{who.name} is a character, and only followers have morale.")
    return who


def check_morale(play: Play, follower_id: int, modifier: int = 0) -> bool:
    """It changes nothing by itself."""
    describe("modifier", Modifier).check(modifier)
    who = _follower(play, follower_id)
    play.name_step(f"Check {who.name}'s morale")
    holds = stays(who.name, total_of(morale_below(play.campaign, who)) + modifier, play.rules.morale, play.dice)
    verdict = f"{who.name} {'stands firm' if holds else 'loses heart'}"
    text = f"{verdict}, at {signed(modifier)}." if modifier else f"{verdict}."
    with _on(play, below(play.campaign).get(who.id)):
        play.log(text, about=who.id, betrays="morale", topic="routine", public_text=f"{verdict}." if modifier else None)
    return holds


def desert(play: Play, follower_id: int) -> None:
    who = _follower(play, follower_id)
    if not (delve := below(play.campaign).get(who.id)):
        raise BadInput(f"{who.name} is not on a delve.")
    play.name_step(f"{who.name} deserts")
    take_out_of_play(play, who.id, Status.LEFT, "Deserted on a delve")
    with _on(play, delve):
        play.log(f"{who.name} deserts.", about=who.id)
