"""XP and levels, from a delve or from downtime."""

from app.actions.play import Play
from app.models.town import AwardRecord, LevelRecord
from app.views.base import state
from rules.classes import award_xp, hp_for_level
from rules.people import Person


def gain_xp(play: Play, person_id: int, amount: int, *, level_anyway: bool = False) -> bool:
    """Whether it brought a level. Log what earned it first: that entry is the cause of the XP, and of a level."""
    person = play.person(person_id)
    award = award_xp(person, play.rules.class_named(person.class_name), amount, level_anyway)
    play.change(person_id, xp=award.xp)
    earned = play.latest
    if earned.entry_id:
        play.record(AwardRecord, person_id=person_id, xp=award.xp - person.xp)
    with play.caused_by(earned):
        if award.levels_up:
            _level_up(play, person)
        if (forfeit := person.xp + amount - award.xp) > 0:
            text = f"{person.name} forgoes {forfeit:,} XP: one award stops short of a second level."
            play.log(text, about=person_id, topic="routine", public_text="")  # The figure would betray secret XP.
    play.latest = earned  # It may have earned someone else's XP too.
    return award.levels_up


def _level_up(play: Play, person: Person) -> None:
    calling = play.rules.class_named(person.class_name)
    assert calling is not None
    level = person.level + 1
    gained = hp_for_level(
        person.name, calling, level, play.rules.abilities.hit_die_term(person.constitution), play.dice
    )
    play.change(person.id, level=level, locked_out=False, hp=None if person.hp is None else person.hp + gained)
    text = f"{person.name} reaches level {level} and gains {gained} hp."
    play.log(text, about=person.id, topic="level", figures={"level": level, "hp": gained})
    unlocked_in = state(play.campaign).session if person.locked_out else None
    play.record(LevelRecord, person_id=person.id, level=level, hp=gained, unlocked_in=unlocked_in)
