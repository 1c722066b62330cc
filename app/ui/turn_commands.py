"""The steps of a session. The turn bar, the Campaign menu and the Role order tab all offer these."""

from collections.abc import Callable

from msgspec import Struct

from app.actions import turns
from app.ui.action_runner import ActionRunner
from app.views.delvers import away, parties
from app.views.people import roster
from app.views.session import acting, place_after, session


class TurnCommand(Struct, frozen=True):
    label: str
    run: Callable[[ActionRunner], object]
    applies: Callable[[ActionRunner], object] | None = None
    key: str = ""

    def offered(self, runner: ActionRunner) -> bool:
        return self.applies is None or bool(self.applies(runner))


def _go_to(tab: str, intent: object = None) -> Callable[[ActionRunner], object]:
    return lambda runner: runner.tab_wanted.emit(tab, intent)


def _on_turn(runner: ActionRunner) -> object:
    return acting(runner.campaign)


def _in_session(runner: ActionRunner) -> bool:
    return not session(runner.campaign).ended


def _end_session(runner: ActionRunner) -> None:
    from app.actions.session import end_session

    runner.run(end_session, on_done=lambda _: runner.session_ended.emit())


def _leave(runner: ActionRunner) -> None:
    from app.ui.forms.departure import DepartureDialog

    DepartureDialog(runner).open()


def _may_leave(runner: ActionRunner) -> bool:
    out = away(runner.campaign)
    return not parties(runner.campaign) or any(pc.id not in out for pc in roster(runner.campaign).characters)


def _may_visit(runner: ActionRunner) -> bool:
    nobody_in_town = parties(runner.campaign) and not place_after(runner.campaign, None)
    return _in_session(runner) and not _on_turn(runner) and not nobody_in_town


BUY = TurnCommand("Buy", _go_to("Market", "buy"), key="B")
HIRE = TurnCommand("Hire", _go_to("Henchmen", "hire"), key="H")
PROMOTE = TurnCommand("Promote", _go_to("Henchmen", "promote"), key="R")
SERVICE = TurnCommand("Service", _go_to("Services", "service"), key="S")
PASS = TurnCommand("Pass", lambda runner: runner.run(turns.pass_turn), _on_turn, "P")
START_SESSION = TurnCommand("Start a session", _go_to("Role order", "start"), lambda d: not _in_session(d), "Ctrl+B")
END_SESSION = TurnCommand("End the session", _end_session, _in_session, "Ctrl+E")
START_VISIT = TurnCommand("Visit town again", lambda runner: runner.run(turns.start_visit), _may_visit, "V")
END_VISIT = TurnCommand("End the visit", lambda runner: runner.run(turns.end_visit), _on_turn)
LEAVE = TurnCommand("Leave on a delve", _leave, _may_leave, "L")
COME_BACK = TurnCommand("Back from the delve", _go_to("Delve", "return"), lambda runner: parties(runner.campaign), "K")
CLOCK_COMMANDS = (
    TurnCommand("Give an order…", _go_to("Downtime", "order"), lambda runner: roster(runner.campaign).characters),
    TurnCommand("Advance to the next day", _go_to("Downtime", "day")),
    TurnCommand("Advance a week", _go_to("Downtime", "week")),
    TurnCommand("Advance to a date…", _go_to("Downtime", "advance")),
    TurnCommand("Set today's date…", _go_to("Downtime", "set")),
)
ACTIONS = (BUY, HIRE, PROMOTE, SERVICE, PASS)
TURN_COMMANDS = (*ACTIONS, START_VISIT, END_VISIT, LEAVE, COME_BACK, START_SESSION, END_SESSION)
