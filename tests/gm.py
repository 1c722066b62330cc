"""Plays real actions with scripted dice."""

import re
from random import Random

import msgspec
import pytest

from app.actions.followers import add_follower
from app.actions.items import record_item
from app.actions.party import add_character
from app.actions.play import perform
from app.actions.session import start_session
from app.models.schema import GAME_TABLES
from app.views import people
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.session import acting
from rules.dice import Pick, Roll
from rules.ids import with_ids
from rules.people import Alignment
from rules.refusal import Refused
from rules.rollers import RandomDice
from rules.sheets import CharacterSheet, FollowerSheet, ItemSheet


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

    def forgo(self, name):
        """A case may give a roll that cannot matter, but need not."""
        del self.answers.get(name, [])[:1]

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
        usual = {"player": f"{name}'s player", "class_name": "Fighter", "charisma": 10, "alignment": Alignment.LAWFUL}
        return self.do(add_character, CharacterSheet(name=name, **usual | sheet))

    def follower(self, master_id, name="Wat", **sheet):
        return self.do(add_follower, FollowerSheet(name=name, master_id=master_id, **{"kind": "archer"} | sheet))

    def start_session(self, *character_ids):
        self.do(start_session, character_ids or [pc.id for pc in people.roster(self.campaign).characters])

    def house_rule(self, path, value):
        """For instance `house_rule("morale.retainers_roll", True)`."""
        self.do(lambda play: play.set_rules(with_ids(replaced(play.rules, path, value), play.rules)))

    def __getitem__(self, person_id):
        return people.person(self.campaign, person_id)

    def refused(self, reason, action, *args, **kwargs):
        """Asserts that the action is refused for that reason and changes nothing. Gives the refusal."""
        before = dump(self.campaign)
        with pytest.raises(Refused, match=re.escape(reason)) as caught:
            self.do(action, *args, **kwargs)
        assert dump(self.campaign) == before
        return caught.value.refusal

    def item(self, owner_id, name, **sheet):
        """One pack from the market, or else a thing of that name."""
        stocked = (goods.as_item() for goods in ruleset(self.campaign).market.goods if goods.name == name)
        return self.do(record_item, owner_id, msgspec.structs.replace(next(stocked, ItemSheet(name)), **sheet))

    def items(self, owner_id):
        return [(item.title, item.quantity) for item in people.items_of(self.campaign, owner_id)]

    def told(self, count=1):
        """The latest chronicle entries, in order."""
        return [entry.text for entry in reversed(entries(self.campaign, limit=count))]

    @property
    def turn(self):
        place = acting(self.campaign)
        return place and place.character.name
