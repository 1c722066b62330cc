"""Projects that have been set aside."""

import msgspec
from msgspec import Struct

from app.models.projects import ShelvedRecord
from app.views.base import Campaign, today, view
from app.views.downtime.orders import Run, Stage
from app.views.downtime.standing import busy_spells
from rules.downtime.project import Project, ProjectPlan
from rules.refusal import BadInput


class Shelved(Struct, frozen=True):
    id: int
    person_id: int
    entry_id: int
    audience: int
    plan: str

    @property
    def rest(self) -> ProjectPlan:
        return msgspec.json.decode(self.plan, type=ProjectPlan)


@view
def shelved_by(campaign: Campaign, person_id: int) -> list[Shelved]:
    return campaign.rows(ShelvedRecord, Shelved, person_id=person_id)


def shelved(campaign: Campaign, shelved_id: int) -> Shelved:
    if found := campaign.row(ShelvedRecord, Shelved, shelved_id):
        return found
    raise BadInput("That project is no longer set aside.")


def rest_of(campaign: Campaign, run: Run) -> ProjectPlan | None:
    """What is left of a project under way. Nothing else keeps its days."""
    if isinstance(run.activity, Project) and run.order.state is Stage.RUNNING:
        spells = () if run.order.beside else busy_spells(campaign, run.order.person_id)  # They have put it back.
        return run.activity.rest(run.plan, run.order.due - max([today(campaign), *(spell.until for spell in spells)]))
    return None
