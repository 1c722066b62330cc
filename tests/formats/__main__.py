"""Saves a campaign of the current format and its whole content: python -m tests.formats

Run it when a migration is added. The file of a format that has been released must never be made again.
"""

import json
from contextlib import closing

from msgspec import structs

from app.actions import delve, marks, procedures, succession, underground
from app.actions.downtime import edits, law, orders
from app.actions.files import create_campaign
from app.actions.house_rules import change_house_rules
from app.actions.packs import add_town_life
from app.actions.play import undo
from app.actions.session import set_sold_out
from app.models.migrations import format_version
from app.views.base import ruleset
from app.views.delvers import parties
from app.views.people import roster
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectPlan
from rules.downtime.thieving import Verdict
from rules.procedures.definitions import RowDefinition, ServiceDefinition, TableDefinition
from rules.procedures.forms import answers_type, field_of
from rules.procedures.situation import example_answers
from tests.benchmarks.campaign import Club
from tests.formats.saved import content, saved


def buy_for(play, buyer_id, name):
    asks = play.rules.procedures.named(ServiceDefinition, name).asks
    answers = answers_type(asks)(**{field_of(ask): answer for ask, answer in example_answers(asks).items()})
    procedures.buy_service(play, buyer_id, name, answers)


def roll_for_later(play, person_id):
    """A table of the GM's own, which leaves steps on the calendar."""
    row = RowDefinition(1, "A fever.", 'busy 3 days\nafter 9 days: note "It returns."')
    table = TableDefinition(name="Agues", dice="d1", rows=(row,))
    change_house_rules(play, structs.replace(play.rules, procedures=play.rules.procedures.with_one(table)))
    procedures.roll_table(play, "Agues", person_id)


def fill(campaign, seed):
    """A little of everything, ending in mid-delve with a step to redo."""
    club = Club(campaign, seed)
    club.do(add_town_life)
    club.gather()
    priest, sergeant, thief, *_ = (pc.id for pc in roster(campaign).characters)
    club.do(orders.give_order, priest, "congregation", RecruitingPlan("the Lantern", 100_000), overrule=True)
    club.do(orders.give_order, sergeant, "militia", MilitiaPlan(4, "spear", emergency=True), overrule=True)
    club.do(edits.add_spell, priest, edits.SpellSheet("Frost Lance ❄", 2))
    club.do(law.bring_charge, thief, law.Accusation("theft"))
    club.do(law.record_verdict, thief, Verdict(jail_days=3))
    for _ in range(3):
        club.play_session()
    club.gather()
    club.visit_town(6)
    club.give_orders()
    club.do(set_sold_out, ruleset(campaign).market.categories[0].name, True)
    first, second, third, *_ = (pc.id for pc in roster(campaign).characters)
    club.do(buy_for, first, "Rumours at the inn", overrule=True)
    club.do(buy_for, second, "The moneylender", overrule=True)
    club.do(marks.set_mark, first, marks.MarkSheet("Renown", 2, 30))
    club.do(orders.give_order, second, "project", ProjectPlan("a well", days=30), overrule=True)
    club.do(succession.record_death, third, succession.Death("A fever"))
    club.do(delve.leave_on_delve, {first, second}, overrule=True)
    club.do(underground.kindle, parties(campaign)[0].id, ruleset(campaign).delve.lights[0], overrule=True)
    club.do(roll_for_later, roster(campaign).characters[-1].id)
    club.give_orders()
    undo(campaign)


def main():
    path, expected = saved(format_version())
    for seed in range(12):
        path.unlink(missing_ok=True)
        with closing(create_campaign(path, "Saved", lambda draft, seed=seed: fill(draft, seed))) as campaign:
            found = content(campaign.connection)
        if all(found.values()):
            tables = (
                f"{json.dumps(name)}: [\n" + ",\n".join(map(json.dumps, rows)) + "\n]" for name, rows in found.items()
            )
            expected.write_text("{\n" + ",\n".join(tables) + "\n}\n")
            return print(f"Saved {path.name} and {expected.name}.")
    raise SystemExit(f"Nothing fills {[name for name, rows in found.items() if not rows]}: add that to fill().")


main()
