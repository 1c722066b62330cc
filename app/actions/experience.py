"""XP and levels, from a delve or from downtime."""

from app.actions.play import Cause, Play
from app.models.town import AwardRecord, EntryRecord, LevelRecord
from app.views.base import state
from app.views.chronicle import entry
from app.views.followers import next_level_xp
from app.views.levels import SINCE, latest_hidden_award, secret_levels
from app.views.public.known import known_xp, own_reader, with_known_xp
from rules.audience import GM_ONLY, PUBLIC, knows
from rules.classes import award_xp, hp_for_level
from rules.people import Person


def gain_xp(play: Play, person_id: int, amount: int, *, level_anyway: bool = False) -> None:
    """Log what earned it first: that entry is the cause of the XP, and of a level."""
    person = play.person(person_id)
    award = award_xp(person, play.rules.class_named(person.class_name), amount, level_anyway)
    earned, gained = play.latest, award.xp - person.xp
    if earned.entry_id:
        told = gained if gained == amount else _as_they_reckon(play, person, amount, level_anyway, gained)
        play.record(AwardRecord, person_id=person_id, xp=told)
    play.change(person_id, xp=award.xp)
    with play.caused_by(earned):
        if award.levels_up:
            unforeseen = amount and not level_anyway and _needs_hidden_xp(play, person_id)
            _level_up(play, person, GM_ONLY if unforeseen else None)
        announce_levels(play, person_id)
        if (forfeit := person.xp + amount - award.xp) > 0:
            text = f"{person.name} forgoes {forfeit:,} XP: one award stops short of a second level."
            play.log(text, about=person_id, topic="routine", public_text="")  # The figure would betray secret XP.
    play.latest = earned  # It may have earned someone else's XP too.


def _as_they_reckon(play: Play, who: Person, amount: int, level_anyway: bool, gained: int) -> int:
    """An award that is cut short or made up would betray hidden XP, so that XP bears the difference."""
    reader = own_reader(play.campaign, who.id)
    if not knows(reader, play.latest.audience) or not (hidden := latest_hidden_award(play.campaign, who.id, reader)):
        return gained
    known = with_known_xp(play.campaign, who, reader)
    told = award_xp(known, play.rules.class_named(who.class_name), amount, level_anyway).xp - known.xp
    play.campaign.change(AwardRecord, hidden.id, xp=hidden.xp + gained - told)
    return told


def _needs_hidden_xp(play: Play, person_id: int) -> bool:
    """Whether their own player knows of this award, and by their own sums is still short of the level."""
    who, reader = play.person(person_id), own_reader(play.campaign, person_id)
    needed = next_level_xp(play.campaign, who) or 0
    return knows(reader, play.cause.audience) and known_xp(play.campaign, who, reader) < needed


def announce_levels(play: Play, person_id: int) -> None:
    """A secret level is told to those by whose own sums it has now been earned, in place of its first entry."""
    who = play.person(person_id)
    calling = play.rules.class_named(who.class_name)
    for reader in (each for each in (PUBLIC, own_reader(play.campaign, person_id)) if knows(each, play.cause.audience)):
        for gain in secret_levels(play.campaign, who, reader):
            if calling and known_xp(play.campaign, who, reader) >= calling.least_xp(gain.level):
                if entry(play.campaign, gain.entry_id).topic == "level":
                    play.campaign.change(EntryRecord, gain.entry_id, public_text="")
                audience = None if reader == play.cause.audience else reader
                told = _log_level(play, who, gain.level, gain.hp, audience, {SINCE: gain.since})
                play.campaign.change(LevelRecord, gain.id, entry_id=told, audience=reader)


def _log_level(play: Play, who: Person, level: int, hp: int, audience: int | None, more: dict[str, int]) -> int:
    text = f"{who.name} reaches level {level} and gains {hp} hp."
    return play.log(text, about=who.id, topic="level", figures={"level": level, "hp": hp} | more, audience=audience)


def _level_up(play: Play, person: Person, audience: int | None) -> None:
    calling = play.rules.class_named(person.class_name)
    assert calling is not None
    level = person.level + 1
    constitution = play.rules.abilities.hit_die_term(person.constitution)
    with play.caused_by(play.cause if audience is None else Cause(None, audience)):  # for the prompt of real dice
        gained = hp_for_level(person.name, calling, level, constitution, play.dice)
    play.change(person.id, level=level, locked_out=False, hp=None if person.hp is None else person.hp + gained)
    _log_level(play, person, level, gained, audience, {})
    unlocked_in = state(play.campaign).session if person.locked_out else None
    play.campaign.remove_where(LevelRecord, person_id=person.id, level=level)  # It was gained before, and lost.
    play.record(LevelRecord, person_id=person.id, level=level, hp=gained, unlocked_in=unlocked_in)
