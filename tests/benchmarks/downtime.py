"""Long advances, and what must grow no faster than the company: python -m tests.benchmarks.downtime"""

import os
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from app.actions import followers, party
from app.actions.downtime.clock import pass_days
from app.actions.downtime.orders import give_order
from app.actions.files import create_campaign
from app.actions.packs import add_town_life
from app.exchange.printouts.documents import Document, Request, printout
from app.models.memo import Memo
from app.views.base import ruleset
from app.views.people import roster
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.rollers import RandomDice
from rules.sheets import CharacterSheet, FollowerSheet
from tests.benchmarks.campaign import open_holding
from tests.benchmarks.report import table, verdict
from tests.downtime import DowntimeGM


def _a_year(gm):
    return len(ruleset(gm.campaign).calendar.days_of_year(1))


def _gather(play, characters, followers_each):
    """Gives each character's followers, by id."""
    bands = {}
    for number in range(characters):
        figures = {"class_name": "Fighter", "charisma": 15, "level": 3, "purse": 90_000 * GP}
        hero = party.add_character(play, CharacterSheet(name=f"Hero {number}", player=f"P{number // 5}", **figures))
        sheets = (FollowerSheet(name=f"Bow {hero}-{n}", master_id=hero, kind="archer") for n in range(followers_each))
        bands[hero] = [followers.add_follower(play, sheet) for sheet in sheets]
    return bands


def busy_years(years, gm, dice):
    """With every commit to disk: time stops for each charge, and the verdict is three days in jail."""
    gm.busy_party()
    return partial(gm.play_until, years * _a_year(gm), dice)


def a_year_of_upkeep(gm, dice):
    gm.do(add_town_life)
    heroes = list(gm.do(_gather, 30, 0))
    for name in ("Lodgings", "Bank account"):
        gm.do(open_holding, heroes, name)
    return partial(gm.do, pass_days, _a_year(gm), dice=dice)


def players_roster(people, gm, _dice):
    wall, _ = ProjectPlan("a wall", ProjectKind.BUILDING, 0, 7), gm.do(_gather, people // 6, 5)
    gm.do(lambda play: [give_order(play, who.id, "project", wall) for who in roster(gm.campaign).characters])
    gm.campaign.memo = Memo()
    return lambda: list(printout(gm.campaign, Request(Document.ROSTER)))


def training(orders, gm, dice):
    bands = gm.do(_gather, orders, 5)
    for hero, band in bands.items():
        gm.order(hero, "training", TrainingPlan((band[0],)), wait=1)
    return partial(gm.do, pass_days, 29, dice=dice)


def seconds(folder, rounds, arrange):
    """The median. `arrange` sets up a new campaign, and gives what to time."""
    times = []
    for seed in range(rounds):
        with closing(create_campaign(Path(mkdtemp(dir=folder), "Benchmark.basetown"), "Benchmark")) as campaign:
            timed = arrange(DowntimeGM(campaign), RandomDice(Random(seed)))
            began = time.perf_counter()
            timed()
            times.append(time.perf_counter() - began)
    return median(times)


def main():
    with TemporaryDirectory() as folder:
        os.environ["BASETOWN_HOME"] = folder

        def within_a_second(what, arrange):
            taken = seconds(folder, 5, arrange)
            return what, f"{taken:.2f} s", f"under 1 s: {verdict(taken < 1)}"

        def linear(what, arrange, few, many):
            less, more = (seconds(folder, 3, partial(arrange, size)) for size in (few, many))
            most = 1.2 * many / few
            measured = f"{less:.2f} and {more:.2f} s, or {more / less:.2f} times"
            return what.format(few, many), measured, f"{most:.1f} times: {verdict(more <= most * less)}"

        table(
            ("What", "Measured", "Target"),
            within_a_second("A year, with 10 busy characters", partial(busy_years, 1)),
            within_a_second("A year, with 30 characters, weekly upkeep and 60 holdings", a_year_of_upkeep),
            linear("{} and {} years, with 10 busy characters", busy_years, 1, 10),
            linear("A month, with {} and {} training orders", training, 50, 200),
            linear("The players' roster, for {} and {} people", players_roster, 600, 900),
        )


if __name__ == "__main__":
    main()
