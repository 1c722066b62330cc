"""Plays real actions with scripted dice."""

from random import Random

import msgspec

from app.actions.play import perform
from app.models.schema import GAME_TABLES
from app.views import people
from app.views.base import ruleset
from rules.dice import Pick, Roll
from rules.people import Alignment
from rules.rollers import RandomDice
from rules.sheets import CharacterSheet, FollowerSheet


class Script(RandomDice):
    """Answers by question name. A roll that it lacks fails, unless its name is among the `scenery`."""

    def __init__(self, answers=None, scenery=()):
        super().__init__(Random(1))
        self.answers = {name: list(values) for name, values in (answers or {}).items()}
        self.scenery = scenery

    def answer(self, question):
        if not isinstance(question, Pick) and self.answers.get(question.name):
            answer = self.answers[question.name].pop(0)
            return question.checked(answer) if isinstance(question, Roll) else answer
        assert not isinstance(question, Roll) or question.name in self.scenery, f"unscripted roll: {question.name}"
        return super().answer(question)

    @property
    def unused(self):
        return {name: values for name, values in self.answers.items() if values}


def dump(campaign):
    """The whole content of a campaign, less its undo history."""
    names = [table._meta.table_name for table in GAME_TABLES]
    return {name: campaign.database.execute_sql(f'SELECT * FROM "{name}" ORDER BY id').fetchall() for name in names}


def replaced(struct, path, value):
    first, _, rest = path.partition(".")
    return msgspec.structs.replace(struct, **{first: replaced(getattr(struct, first), rest, value) if rest else value})


class GM:
    def __init__(self, campaign):
        self.campaign = campaign

    def do(self, action, *args, dice=None, overrule=False, **kwargs):
        """`dice` is a Dice, or natural totals by roll name, all of which must be used."""
        script = Script(dice) if dice is None or isinstance(dice, dict) else dice
        done = perform(self.campaign, lambda play: action(play, *args, **kwargs), script, overrule=overrule)
        assert script is dice or not script.unused
        return done.result

    def character(self, name="Osric", **sheet):
        from app.actions.party import add_character

        usual = {"player": f"{name}'s player", "class_name": "Fighter", "charisma": 10, "alignment": Alignment.LAWFUL}
        return self.do(add_character, CharacterSheet(name=name, **usual | sheet))

    def follower(self, master_id, name="Wat", **sheet):
        from app.actions.followers import add_follower

        return self.do(add_follower, FollowerSheet(name=name, master_id=master_id, **{"kind": "archer"} | sheet))

    def start_session(self, *character_ids):
        from app.actions.session import start_session

        self.do(start_session, character_ids or [pc.id for pc in people.company(self.campaign).characters])

    def house_rule(self, path, value):
        """For instance `house_rule("morale.retainers_roll", True)`."""
        self.do(lambda play: play.set_rules(replaced(ruleset(self.campaign), path, value)))

    def __getitem__(self, person_id):
        return people.person(self.campaign, person_id)
