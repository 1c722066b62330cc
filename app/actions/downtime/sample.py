"""The sample campaign's orders."""

from typing import Any

from app.actions.downtime.notes import add_dated_note
from app.actions.downtime.orders import give_order
from app.actions.play import Play
from app.actions.town_board import CardSheet, pin_card
from app.views.downtime.agenda import doers
from app.views.downtime.notes import Repeats
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.orders import activity_called, doer_for
from app.views.town_board import CardKind
from rules.downtime.activity import NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.learning import LearningPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.money import GP
from rules.people import Rank

# By class. A plan of None is the one that the form offers.
ORDERS: dict[str, list[tuple[str, Any, Timing]]] = {
    "Fighter": [("arena", NoPlan(), Timing(wait=2)), ("training", None, Timing())],
    "Dwarf": [("militia", None, Timing(wait=1))],
    "Halfling": [("project", ProjectPlan("a smokehouse", ProjectKind.BUILDING, 40 * GP, 12), Timing(wait=3))],
    "Thief": [
        ("theft", TheftPlan("common"), Timing(wait=1)),
        ("assassination", AssassinationPlan("the toll-keeper", hit_dice=2), Timing()),
        ("racketeering", NoPlan(), Timing(times=2)),
    ],
    "Magic-user": [("research", ResearchPlan("Frost Lance", approved=True), Timing(wait=1))],
    "Elf": [("learning", LearningPlan("Read Languages"), Timing(wait=4))],
    "Cleric": [
        ("congregation", RecruitingPlan("the Lantern Bearer", 1000 * GP), Timing()),
        ("congregation", RecruitingPlan("the Lantern Bearer"), Timing()),  # for a purse that cannot recruit
        ("ministering", NoPlan(), Timing(times=3, wait=2)),
    ],
}
CARDS = (
    CardSheet("Who pays the toll-keeper to count lanterns?", CardKind.THREAD, "The rival company does."),
    CardSheet("The miller offers 100 gp for news of his son", CardKind.JOB, "He is at the mine.", 20, secret=False),
    CardSheet("The east stair floods at the new moon", note="True, but only knee deep.", secret=False),
)


def give_sample_orders(play: Play) -> None:
    """Every order is set a day or more ahead, so the party is free for the session and its delve."""
    for who in doers(play.campaign):
        for key, plan, timing in ORDERS.get(who.class_name, []) if who.rank is Rank.CHARACTER else []:
            doer = doer_for(play.campaign, who.id, key)
            plan = plan or activity_called(play.campaign, key).first_plan(doer)
            founded = isinstance(plan, RecruitingPlan) and doer.faith
            if not founded and not estimate(play.campaign, who.id, key, plan, timing).refusal:
                give_order(play, who.id, key, plan, timing)
    add_dated_note(play, play.today + 6, "Market day", secret=False, repeats=Repeats.WEEKLY)
    add_dated_note(play, play.today + 12, "A rival company sets out for the dungeon")
    for sheet in CARDS:
        pin_card(play, sheet)
