"""Setting a project aside, and taking it up again."""

from app.actions.breaks import break_off_run
from app.actions.downtime.orders import give_order
from app.actions.downtime.scheduler import start_what_is_ready
from app.actions.play import Play
from app.models.downtime import OrderRecord
from app.models.projects import ShelvedRecord
from app.views.downtime import orders
from app.views.downtime.offers import Timing
from app.views.downtime.projects import rest_of, shelved
from rules.downtime.project import Project
from rules.refusal import BadInput
from rules.words import counted


def set_aside(play: Play, order_id: int) -> None:
    """Its days and its payment are kept. Any repeats are dropped."""
    run = orders.run_of(play.campaign, orders.order(play.campaign, order_id))
    if not rest_of(play.campaign, run):
        raise BadInput("Only a project under way can be set aside.")
    play.name_step(f"Set aside {run.plan.name}")
    break_off_run(play, run)
    play.campaign.remove(OrderRecord, order_id)
    start_what_is_ready(play)


def take_up(play: Play, shelved_id: int) -> None:
    found = shelved(play.campaign, shelved_id)
    play.name_step(f"Take up {found.rest.name}")
    play.campaign.remove(ShelvedRecord, shelved_id)
    with play.caused_by(play.unless_in_secret(found)):
        give_order(play, found.person_id, Project.key, found.rest, Timing(secret=play.in_secret))


def abandon(play: Play, shelved_id: int) -> None:
    found = shelved(play.campaign, shelved_id)
    play.name_step(f"Abandon {found.rest.name}")
    play.campaign.remove(ShelvedRecord, shelved_id)
    with play.caused_by(play.unless_in_secret(found)):
        deed = f"abandons {found.rest.name}, {counted(found.rest.days, 'day')} short of finished"
        play.log(f"{play.person(found.person_id).name} {deed}.", about=found.person_id, topic="downtime")
