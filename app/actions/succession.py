"""Death, heirs and the masterless."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from app.actions.causes import secrets_following
from app.actions.estates import LATER, NO_ONE, TEMPLE, bequeath
from app.actions.followers import dismiss
from app.actions.people import take_out_of_play
from app.actions.play import Play
from app.actions.seats import take_seat
from app.models.estates import BequestRecord
from app.views.delvers import below, went
from app.views.estates import bequests, is_unsettled, left_behind
from app.views.followers import slots_used
from app.views.people import roster
from rules.asides import read_asides
from rules.dice import Option, total_of
from rules.fields import Line, about, validate
from rules.morale import morale_terms, under_heir
from rules.people import UNTOLD_FATE, Person, Rank, Status
from rules.refusal import BadInput
from rules.words import listed

RELEASE = "release"


class Death(Struct, frozen=True):
    cause: Annotated[Line, about("How they died", "For the chronicle and the graveyard. Only you see a bracket.")] = ""


def bury(play: Play, person_id: int, death: Death) -> None:
    validate(death)
    who = play.living(person_id)
    take_out_of_play(play, person_id, Status.DEAD, death.cause or UNTOLD_FATE)
    versions = (who.calling, death.cause), (who.class_name or who.kind, read_asides(death.cause)[0])
    text, public = (f"{who.name} ({calling}) dies{how and ': '}{how.rstrip('.')}." for calling, how in versions)
    play.log(text, about=person_id, kind="Death", topic="death", public_text=public)


def record_death(play: Play, person_id: int, death: Death) -> None:
    who = play.person(person_id)
    play.name_step(f"{who.name}'s death")
    bury(play, person_id, death)
    delve = below(play.campaign).get(person_id)
    settle_succession(play, [who], went(play.campaign, delve.id) if delve else ())


def settle_succession(play: Play, dead: Sequence[Person], companions: Sequence[Person] = ()) -> list[Person]:
    """The new characters. Heirs come first, so that they can inherit and take in the masterless."""
    dead = [play.person(who.id) for who in dead]
    answers = {who.id: _choose_heir(play, who) for who in dead}
    heirs = {dead_id: int(answer) for dead_id, answer in answers.items() if answer.isdecimal()}
    for who in dead:
        if answers[who.id] != LATER:
            nearest_id = heirs.get(who.id) or play.person(who.id).master_id
            answers[who.id] = bequeath(play, play.person(who.id), nearest_id, {each.id for each in companions})
    for who in dead:
        if answers[who.id] != LATER:
            _settle_masterless(play, who)
    return [play.person(heir) for heir in heirs.values()]


def _choose_heir(play: Play, dead: Person) -> str:
    """The key of the GM's answer."""
    followers, rules = left_behind(play.campaign, dead), play.rules.morale

    def morale_under(heir: Person) -> str:
        changes = [
            f"{other.name} {total_of(morale_terms(other, dead, rules))} → "
            f"{total_of(morale_terms(under_heir(other, heir, rules), heir, rules))}"
            for other in followers
            if other is not heir
        ]
        return f"Morale: {', '.join(changes)}" if changes else "No other followers"

    retainers = {str(who.id): who for who in followers if who.rank is Rank.RETAINER}
    options = [
        Option(key, f"{who.name}, {who.alignment} {who.calling}", morale_under(who)) for key, who in retainers.items()
    ]
    if not options or dead.status is not Status.DEAD or any(each.is_heir for each in bequests(play.campaign, dead.id)):
        return NO_ONE
    player = roster(play.campaign).player_name(dead) or "their player"
    label = f"{dead.name} is dead. Which retainer does {player} play now?"
    chosen = play.dice.choose("heir", label, [*options, Option(NO_ONE, "No heir"), TEMPLE])
    if (heir := retainers.get(chosen)) is None:
        return chosen
    play.campaign.add(BequestRecord, dead_id=dead.id, receiver_id=heir.id, follower_id=heir.id)
    play.change(heir.id, rank=Rank.CHARACTER, player_id=dead.player_id, master_id=None)
    others = [under_heir(other, heir, rules) for other in followers if other is not heir]
    for other in others:
        _pass_on(play, dead, other, heir.id)
    take_seat(play, dead.id, heir.id)
    following = f", followed by {listed(other.name for other in others)}" if others else ""
    play.log(f"{heir.name} succeeds {dead.name} as {player}'s character{following}.", about=heir.id)
    return chosen


def _pass_on(play: Play, dead: Person, follower: Person, master_id: int) -> None:
    change = follower.morale_change - play.person(follower.id).morale_change
    with secrets_following(play, follower.id):
        play.change(follower.id, master_id=master_id, morale_change=follower.morale_change)
    play.campaign.add(BequestRecord, dead_id=dead.id, receiver_id=master_id, follower_id=follower.id, amount=change)


def hand_on_estate(play: Play, person_id: int) -> None:
    who = play.person(person_id)
    if who.status is Status.ACTIVE or not is_unsettled(play.campaign, who):
        raise BadInput(f"{who.name} has left nothing to hand on.")
    play.name_step(f"Hand on {who.name}'s estate")
    settle_succession(play, [who])


def _settle_masterless(play: Play, dead: Person) -> None:
    if not (followers := left_behind(play.campaign, dead)):
        return
    names = listed(who.name for who in followers)
    options = [
        Option(NO_ONE, "Wait in town", "Move or dismiss each of them later"),
        *(
            Option(str(who.id), f"Follow {who.name}", "{} of {} slots used".format(*slots_used(play.campaign, who)))
            for who in roster(play.campaign).characters
        ),
        Option(RELEASE, "Be released"),
    ]
    chosen = play.dice.choose("masterless", f"{dead.name} leaves {names} without a master. They should…", options)
    for who in followers if chosen != NO_ONE else ():
        if chosen == RELEASE:
            dismiss(play, who.id)
        else:
            _pass_on(play, dead, who, int(chosen))
            play.log(f"{who.name} now follows {play.person(int(chosen)).name}.", about=who.id)
