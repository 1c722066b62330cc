"""Random play over every action, with house rules, imports, undo, redo and reopening mixed in."""

from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from app.actions.files import FileFault, create_campaign, open_campaign
from app.actions.play import perform, redo, undo
from app.exchange.house_rules import house_rules_toml
from app.exchange.importing import import_file
from app.views.base import next_redo, next_undo, ruleset
from rules.dice import Blanks, Choice
from rules.fields import validate
from rules.refusal import Refused
from rules.rollers import Ask, Tape
from rules.settings import RULESET
from tests.benchmarks.campaign import Club
from tests.downtime import DowntimeGM
from tests.gm import dump
from tests.stress import inputs
from tests.stress.invariants import check_everything, check_memo
from tests.stress.moves import PACK, Arguments, NothingToActOn, all_actions
from tests.stress.size import sized
from tests.stress.values import Values

ACTIONS = all_actions()
# The actions that open up the others come up more often.
WEIGHTS = {"orders.give_order": 8, "clock.advance": 5, "house_rules.change_house_rules": 4, "hiring.hire": 3}
WEIGHTS |= {"session.start_session": 3, "party.add_character": 2, "delve.return_from_delve": 3, "market.buy": 2}


class Cancelled(Exception):
    pass


class Walk:
    """Its model is the campaign's whole content after each undo step."""

    def __init__(self, folder, seed):
        self.random, self.folder, self.done = Random(seed), folder, Counter()
        self.values = Values(self.random, wildness=0.3 if seed % 4 == 3 else 0.04)

        def fill(campaign):
            club = Club(campaign, seed)
            for _ in range(seed % 3):
                club.play_session()
            club.gather()
            if seed % 2 == 0:
                DowntimeGM(campaign).define(PACK)

        self.campaign = create_campaign(folder / f"{seed}.basetown", "Walk", fill)
        self.history, self.at = [dump(self.campaign)], 0

    def close(self):
        self.campaign.close()

    def step(self):
        move = self.random.choices((self.act, self.undo, self.redo, self.bring_in, self.reopen), (90, 3, 3, 3, 1))[0]
        content, known_right = self.history[self.at], dict(self.campaign.memo.answers)
        move()
        if self.history[self.at] is content:  # It may have left something behind that was rolled back.
            check_memo(self.campaign, known_right)
        assert dump(self.campaign) == self.history[self.at]
        assert (next_redo(self.campaign) is None) == (self.at == len(self.history) - 1)

    def act(self):
        [name] = self.random.choices(list(ACTIONS), [WEIGHTS.get(name, 1) for name in ACTIONS])
        with suppress(NothingToActOn):
            given = Arguments(self.campaign, self.values, ACTIONS[name]).given
            self.attempt(name, given, lambda: self.run(lambda play: ACTIONS[name](play, **given)))

    def run(self, action):
        """As the window does: on a tape, asking and running again, with Back and Cancel."""
        tape, overrule = Tape(self.random, self.values.chance(0.2)), self.values.chance(0.5)
        for asked in range(1000):
            tape.rewind()
            try:
                return perform(self.campaign, action, tape, overrule=overrule)
            except Ask as ask:
                tape.table_rolls &= asked < 10
                self.answer(tape, ask.question)
        raise AssertionError("The questions never end.")

    def answer(self, tape, question):
        if self.values.chance(0.03):
            raise Cancelled
        if tape.can_go_back and self.values.chance(0.1):
            tape.back()
        elif isinstance(question, Choice):
            tape.give(self.random.choice(question.options).key)
        elif isinstance(question, Blanks):
            validate(filled := self.values.changed(question.start, question.choices))
            tape.give(filled)
        else:
            tape.give(self.random.choice(list(question.standing or question.dice.span)))

    def bring_in(self):
        path = self.folder / "input"
        if self.values.chance(0.3):
            path.write_bytes(house_rules_toml(self.values.one_setting_changed(RULESET, ruleset(self.campaign))))
        else:
            path.write_text(self.random.choice(inputs.MAKERS)(self.values), encoding="utf-8")
        self.attempt("import", path.read_bytes()[:600], lambda: import_file(self.campaign, path))

    def attempt(self, name, given, change):
        before = next_undo(self.campaign)
        try:
            with suppress(Cancelled):
                try:
                    change()
                except Refused as refused:
                    assert str(refused) and not isinstance(refused, FileFault)
            if next_undo(self.campaign) != before:
                self.done[name] += 1
                self.at += 1
                self.history[self.at :] = [dump(self.campaign)]
                self.check()
        except Exception as error:
            error.add_note(f"{name} with {given!r:.1500}")
            raise

    def undo(self):
        for _ in range(min(self.at, self.random.randint(1, 4))):
            assert undo(self.campaign)
            self.at -= 1
        self.check()

    def redo(self):
        while self.values.chance(0.8) and redo(self.campaign):
            self.at += 1
        self.check()

    def check(self):
        check_memo(self.campaign)
        check_everything(self.campaign)

    def reopen(self):
        self.close()
        self.campaign = open_campaign(self.campaign.path, check_later=self.values.chance(0.5))

    def retrace(self):
        """All the way back, and after a restart all the way forward again."""
        for content in reversed(self.history[: self.at]):
            undo(self.campaign)
            assert dump(self.campaign) == content
        self.reopen()
        for content in self.history[1:]:
            redo(self.campaign)
            assert dump(self.campaign) == content
        check_everything(self.campaign)


def walk(folder, seed, steps):
    with closing(Walk(folder, seed)) as walking:
        for _ in range(steps):
            walking.step()
        walking.retrace()
    return walking.done


@pytest.mark.parametrize("seed", range(sized(4, 100)))
def test_random_play_holds_the_invariants_and_undoes_exactly(tmp_path, seed):
    done = walk(tmp_path, seed, sized(250, 500))
    assert len(done) > len(ACTIONS) / 4
