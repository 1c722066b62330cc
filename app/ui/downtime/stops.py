"""The dialogs that settle a result or a verdict."""

from typing import Any

from app.actions.downtime.law import record_verdict
from app.actions.downtime.rulings import give_ruling
from app.actions.downtime.scheduler import try_again
from app.ui.action_runner import ActionRunner
from app.ui.downtime.bout import BoutDialog
from app.ui.downtime.order_form import OrderDialog
from app.ui.widgets.dialog import Dialog, FormDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.text import clipped
from app.views.downtime.orders import order, run_of
from app.views.downtime.standing import crimes
from app.views.holdings import holding
from app.views.people import person
from rules.downtime.bout import Bout
from rules.downtime.thieving import Verdict
from rules.money import money
from rules.stops import Stop, StopReason
from rules.words import counted


def open_stop(runner: ActionRunner, stop: Stop) -> None:
    """What has no form of its own is shown on the timeline."""
    if stop.reason is StopReason.REFUSED:
        OrderDialog(runner, stop.person_id or 0, order=order(runner.campaign, stop.order_id)).open()
    elif stop.reason in (StopReason.RULING, StopReason.VERDICT):
        dialog_for(runner, stop).open()
    elif stop.holding_id:
        from app.ui.procedures.holding_forms import open_holding_sheet

        open_holding_sheet(runner, holding(runner.campaign, stop.holding_id))
    elif stop.reason is StopReason.FAILED:
        runner.run(try_again)
    else:
        runner.tab_wanted.emit("Downtime", stop.person_id)


def dialog_for(runner: ActionRunner, stop: Stop, join: int | None = None) -> Dialog:
    campaign, who = runner.campaign, person(runner.campaign, stop.person_id or 0)
    dialog: FormDialog[Any]
    if stop.reason is StopReason.VERDICT:
        record = counted(len(crimes(campaign, who.id)), "earlier charge")
        dialog = FormDialog(
            runner,
            f"The verdict on {clipped(who.name)}",
            StructForm(Verdict, sections={"": ["acquitted", "fine", "on_credit", "jail_days", "note"]}),
            lambda play, verdict: record_verdict(play, who.id, verdict),
            verb="Record the verdict",
            note=f"{stop.text} They have {money(who.purse)}, and {record}.",
        )
    else:
        run = run_of(campaign, order(campaign, stop.order_id))
        if isinstance(run.ruling, Bout):
            return BoutDialog(runner, stop.order_id, join)
        dialog = FormDialog(
            runner,
            f"{clipped(who.name)}: {run.activity.title}",
            StructForm(run.ruling, run.activity.choices(run.doer)),
            lambda play, ruling: give_ruling(play, stop.order_id, ruling),
            verb="Record the result",
            note=stop.text,
        )
    dialog.join = join
    return dialog
