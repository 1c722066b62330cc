"""The dialogs that settle a result or a verdict."""

from typing import Any

from app.actions.downtime.law import record_verdict
from app.actions.downtime.rulings import give_ruling
from app.ui.desk import Desk
from app.ui.downtime.bout import BoutDialog
from app.ui.widgets.dialog import Dialog, FormDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.text import clipped
from app.views.downtime.agenda import Matter, Need
from app.views.downtime.orders import order, task_of
from app.views.downtime.standing import crimes
from app.views.people import person
from rules.downtime.bout import Bout
from rules.downtime.thieving import Verdict
from rules.money import money
from rules.words import counted


def dialog_for(desk: Desk, matter: Matter, join: int | None = None) -> Dialog:
    campaign, who = desk.campaign, person(desk.campaign, matter.person_id)
    dialog: FormDialog[Any]
    if matter.need is Need.VERDICT:
        record = counted(len(crimes(campaign, who.id)), "earlier charge")
        dialog = FormDialog(
            desk,
            f"The verdict on {clipped(who.name)}",
            StructForm(Verdict),
            lambda play, verdict: record_verdict(play, who.id, verdict),
            verb="Record the verdict",
            note=f"{matter.text} They have {money(who.purse)}, and {record}.",
        )
    else:
        task = task_of(campaign, order(campaign, matter.order_id))
        if isinstance(task.ruling, Bout):
            return BoutDialog(desk, matter.order_id, join)
        dialog = FormDialog(
            desk,
            f"{clipped(who.name)}: {task.activity.title}",
            StructForm(task.ruling),
            lambda play, ruling: give_ruling(play, matter.order_id, ruling),
            verb="Record the result",
            note=matter.text,
        )
    dialog.join = join
    return dialog
