"""XP and levels, from a delve or from downtime."""

from app.actions.play import Play
from app.models.town import LevelRecord
from rules.classes import award_xp, hp_for_level
from rules.people import Person


def gain_xp(play: Play, person_id: int, amount: int, *, level_anyway: bool = False, secret: bool = False) -> bool:
    """Whether it brought a level. Log what earned it first: a new level has its own entry."""
    person = play.person(person_id)
    award = award_xp(person, play.rules.class_named(person.class_name), amount, level_anyway)
    play.change(person_id, xp=award.xp)
    if award.levels_up:
        _level_up(play, person, secret)
    if (forfeit := person.xp + amount - award.xp) > 0:
        text = f"{person.name} forgoes {forfeit:,} XP: one award stops short of a second level."
        play.log(text, about=person_id, secret=secret, topic="routine")
    return award.levels_up


def _level_up(play: Play, person: Person, secret: bool) -> None:
    calling = play.rules.class_named(person.class_name)
    assert calling is not None
    level = person.level + 1
    gained = hp_for_level(person.name, calling, level, play.dice)
    play.change(person.id, level=level, locked_out=False, hp=None if person.hp is None else person.hp + gained)
    entry = play.log(f"{person.name} reaches level {level} and gains {gained} hp.", about=person.id, secret=secret)
    play.campaign.add(LevelRecord, entry_id=entry, person_id=person.id, level=level, hp=gained)
