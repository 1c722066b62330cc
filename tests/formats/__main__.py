"""Saves a campaign of the current format and its whole content: python -m tests.formats

Run it when a migration is added. The file of a format that has been released must never be made again.
"""

import json
from contextlib import closing

from app.actions import delve
from app.actions.downtime import edits, law, orders
from app.actions.files import create_campaign
from app.actions.play import undo
from app.actions.session import set_sold_out
from app.models.migrations import format_version
from app.views.base import ruleset
from app.views.delve import usual_party
from app.views.people import roster
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.thieving import Verdict
from tests.benchmarks.campaign import Club
from tests.formats.saved import content, saved


def fill(campaign, seed):
    """A little of everything, ending in mid-delve with a step to redo."""
    club = Club(campaign, seed)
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
    club.do(delve.leave_on_delve, usual_party(campaign))
    club.give_orders()
    undo(campaign)


def main():
    path, expected = saved(format_version())
    for seed in range(100):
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
