"""XP and levels, from a delve or from downtime."""

from app.actions.play import Cause, Play
from app.models.town import AwardRecord, LevelRecord
from app.views.base import state
from app.views.followers import next_level_xp
from app.views.levels import latest_hidden_award, secret_levels
from app.views.public.known import known_xp
from rules.audience import GM_ONLY, PUBLIC, knows
from rules.classes import award_xp, hp_for_level
from rules.people import Person


def gain_xp(play: Play, person_id: int, amount: int, *, level_anyway: bool = False) -> None:
    """Log what earned it first: that entry is the cause of the XP, and of a level."""
    person = play.person(person_id)
    award = award_xp(person, play.rules.class_named(person.class_name), amount, level_anyway)
    play.change(person_id, xp=award.xp)
    earned = play.latest
    if earned.entry_id:
        play.record(AwardRecord, person_id=person_id, xp=award.xp - person.xp)
    if award.levels_up:
        with play.caused_by(earned if level_anyway or not amount else _cause_of_level(play, person_id, earned)):
            _level_up(play, person)
    with play.caused_by(earned):
        _announce_levels(play, person_id)
        if (forfeit := person.xp + amount - award.xp) > 0:
            text = f"{person.name} forgoes {forfeit:,} XP: one award stops short of a second level."
            play.log(text, about=person_id, topic="routine", public_text="")  # The figure would betray secret XP.
    play.latest = earned  # It may have earned someone else's XP too.


def _cause_of_level(play: Play, person_id: int, earned: Cause) -> Cause:
    """A level that their player's own sums do not reach comes of the XP that is hidden from that player."""
    who, reader = play.person(person_id), _reader(play, person_id)
    needed = next_level_xp(play.campaign, who) or 0
    if not knows(reader, earned.audience) or known_xp(play.campaign, who, reader) >= needed:
        return earned
    hidden = latest_hidden_award(play.campaign, person_id, reader)
    return Cause(*hidden) if hidden else earned


def _reader(play: Play, person_id: int) -> int:
    own = play.audience_of(person_id)
    return PUBLIC if own == GM_ONLY else own


def _announce_levels(play: Play, person_id: int) -> None:
    """A secret level is told to those by whose own sums it has now been earned."""
    who = play.person(person_id)
    for reader in dict.fromkeys((PUBLIC, _reader(play, person_id))):
        hidden = secret_levels(play.campaign, who, reader) if knows(reader, play.cause.audience) else ()
        calling = play.rules.class_named(who.class_name)
        if hidden and calling and known_xp(play.campaign, who, reader) >= calling.least_xp(hidden[0].level):
            own = None if reader == play.cause.audience else reader
            told = _log_level(play, who, hidden[0].level, hidden[0].hp, own)
            play.campaign.change(LevelRecord, hidden[0].id, entry_id=told, audience=reader)


def _log_level(play: Play, who: Person, level: int, hp: int, audience: int | None = None) -> int:
    text = f"{who.name} reaches level {level} and gains {hp} hp."
    return play.log(text, about=who.id, topic="level", figures={"level": level, "hp": hp}, audience=audience)


def _level_up(play: Play, person: Person) -> None:
    calling = play.rules.class_named(person.class_name)
    assert calling is not None
    level = person.level + 1
    gained = hp_for_level(
        person.name, calling, level, play.rules.abilities.hit_die_term(person.constitution), play.dice
    )
    play.change(person.id, level=level, locked_out=False, hp=None if person.hp is None else person.hp + gained)
    _log_level(play, person, level, gained)
    unlocked_in = state(play.campaign).session if person.locked_out else None
    play.record(LevelRecord, person_id=person.id, level=level, hp=gained, unlocked_in=unlocked_in)
