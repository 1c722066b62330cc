"""A GM with short ways to give orders and pass time."""

import tomllib
from random import Random

from app.actions.downtime import clock, law, rulings
from app.actions.downtime.edits import MeansSheet, edit_means
from app.actions.downtime.orders import give_order
from app.actions.house_rules import change_house_rules
from app.views.base import ruleset, today
from app.views.downtime.agenda import open_stops
from app.views.downtime.offers import Timing
from app.views.downtime.orders import order, orders_of, run_of
from app.views.downtime.timeline import history
from rules.downtime.activity import NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.thieving import Verdict
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.procedures.reading import read_definitions
from rules.rollers import RandomDice
from rules.stops import StopReason
from tests.cases.run import SCENERY
from tests.gm import GM, Script, replaced


class DowntimeGM(GM):
    def order(self, person_id, key, plan=None, overrule=False, **timing):
        return self.do(give_order, person_id, key, plan or NoPlan(), Timing(**timing), overrule=overrule)

    def advance(self, days, overrule=False, **rolls):
        """Until the days are up or time stops. Every roll given must be used."""
        script = Script(rolls, SCENERY)
        progress = self.do(clock.advance, self.today + days, dice=script, overrule=overrule)
        assert not script.unused
        return progress

    def define(self, toml):
        """The GM's own procedures, in place of any there were. Each id is the name."""
        procedures = read_definitions(tomllib.loads(toml))
        self.do(change_house_rules, replaced(ruleset(self.campaign), "procedures", procedures))

    def give_library(self, person_id, worth):
        self.do(edit_means, person_id, MeansSheet(worth, None, 0))

    @property
    def today(self):
        return today(self.campaign)

    def queue(self, person_id):
        return orders_of(self.campaign, person_id)

    def ruling(self, order_id):
        return run_of(self.campaign, order(self.campaign, order_id)).ruling

    def past_runs(self, person_id):
        return [(s.activity, s.began, s.ended, s.result) for s in reversed(history(self.campaign, person_id))]

    def busy_party(self):
        """Ten characters who never run out of work, and never stop the clock for a bout."""
        rich = {"purse": 50_000_000 * GP, "level": 5}
        teacher = self.character("Teacher", **rich)
        self.order(teacher, "training", TrainingPlan((self.follower(teacher),)), until_stopped=True)
        self.order(self.character("Sergeant", **rich), "militia", MilitiaPlan(20, "spear", True), until_stopped=True)
        work = ProjectPlan("a wall", ProjectKind.BUILDING, 100 * GP, 7)
        self.order(self.character("Mason", **rich), "project", work, until_stopped=True)
        crimes = [("theft", TheftPlan()), ("assassination", AssassinationPlan()), ("racketeering", NoPlan())]
        for key, plan in crimes:
            self.order(self.character(key, class_name="Thief", **rich), key, plan, until_stopped=True)
        for name in ("Abbot", "Prior"):
            cleric = self.character(name, class_name="Cleric", **rich)
            self.order(cleric, "congregation", RecruitingPlan("the Sun", 2000 * GP))
            self.order(cleric, "ministering", until_stopped=True)
        for name in ("Sage", "Seer"):
            caster = self.character(name, class_name="Magic-user", **rich)
            for number in range(4):
                self.order(caster, "research", ResearchPlan(f"Spell {number}", level=3, approved=True))
            self.order(caster, "project", work, until_stopped=True)

    def play_until(self, day, dice=None):
        """Fights each bout and gives each thief three days in jail, until the day comes."""
        dice = dice or RandomDice(Random(1))
        self.do(clock.advance, day, dice=dice)
        while True:
            while waiting := [
                m for m in open_stops(self.campaign) if m.reason in (StopReason.RULING, StopReason.VERDICT)
            ]:
                if waiting[0].reason is StopReason.VERDICT:
                    self.do(law.record_verdict, waiting[0].person_id, Verdict(jail_days=3), dice=dice)
                else:
                    self.do(rulings.fight, waiting[0].order_id, dice=dice)
                    self.do(rulings.end_bout, waiting[0].order_id, dice=dice)
            if self.today == day:
                return
            self.do(clock.carry_on, dice=dice)
