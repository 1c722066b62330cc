"""The Role order tab: who came, in which order, and with which duties."""

from msgspec import Struct
from PySide6.QtWidgets import QPushButton

from app.actions import session as actions
from app.actions.turns import give_turn
from app.ui import turn_commands as steps
from app.ui.action_runner import ActionRunner
from app.ui.panels.panel import Panel
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.guard import Guard
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import ElidedLabel, Label, button
from app.views.base import ruleset
from app.views.people import roster
from app.views.session import (
    Place,
    acting,
    caller,
    check_attendance,
    hindrance,
    places,
    planned_places,
    second_places,
    session,
    sold_out,
    whereabouts,
    yet_to_call,
)
from rules.people import Person
from rules.roles import Role
from rules.turns import takes_roles
from rules.words import capital, counted, listed


class Duty(Struct, frozen=True):
    role: Role
    player: str


DUTIES = (
    Column[Duty]("Role", lambda duty: duty.role.name, 9),
    Column[Duty]("Player", lambda duty: duty.player, 9),
    Column[Duty]("Duty", lambda duty: capital(duty.role.duty), tone=lambda _: "muted"),
)


class RoleOrderPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        campaign = self.campaign
        self._absent: set[int] = set()  # players whom the GM has unticked
        self._played: dict[int | None, int] = {}  # each player's character
        came = (
            Column[Person]("Player", lambda who: roster(campaign).player_name(who) or "none yet", 8),
            Column[Person]("Character", lambda who: who.name),
        )
        self.came = Table("Who came", came, lambda who: who.id, "Add characters on the Party tab.", tickable=True)
        self.order = Table("Role order", self._columns(), lambda place: place.character.id, "Tick who came.")
        self.duties = Table("Duties", DUTIES, lambda duty: duty.role.name)
        self.duties.only_to_read()
        self.start = Guard("Start the session", self._start, stacked=True)
        self.hint, self.heading = Label("", "muted", wrap=True), Label("", "heading")
        self.callers, self.tallies = ElidedLabel("", "muted"), Label(wrap=True)
        self.commands = CommandBar(self.order, self._commands())
        self._steps: dict[steps.TurnCommand, QPushButton] = {
            step: button(step.label, lambda step=step: step.run(runner))  # type: ignore[misc]
            for step in (steps.START_VISIT, steps.END_VISIT, steps.END_SESSION)
        }
        self._running = boxed(column(self.tallies, row(button("Correct…", self._correct), STRETCH)))
        left = boxed(column(Label("Who came", "heading"), self.hint, (self.came, 1), self.start, self._running, gap=6))
        left.setFixedWidth(em(21))
        controls = row(self.commands, STRETCH, *self._steps.values(), gap=6)
        top = row(self.heading, STRETCH, self.callers)
        self.setLayout(row(left, 6, (column(top, (self.order, 4), controls, 4, (self.duties, 3), gap=6), 1)))
        self.came.ticked.connect(self._tick)
        self.came.opened.connect(lambda: self.start.button.click() if self.start.isVisible() else None)
        self.home = self.came

    def _columns(self) -> list[Column[Place]]:
        def on_turn(place: Place) -> bool:
            return place.character.id == session(self.campaign).turn_id

        return [
            Column("", lambda place: "▶" if on_turn(place) else "", 2, tone=lambda _: "accent"),
            Column("Player", lambda place: place.player.name, 6),
            Column("Character", lambda place: place.character.name, 10),
            Column("Cha", lambda place: place.character.charisma, 2.8, right=True),
            Column("Roles", lambda place: ", ".join(role.name for role in place.roles) or "none"),
            Column(
                "Now",
                lambda place: whereabouts(self.campaign, place.character),
                15,
                tone=lambda _: "muted",
                optional=True,
            ),
        ]

    def _commands(self) -> list[Command[Place]]:
        def may_take_turn(place: Place) -> bool:
            return place.can_act and session(self.campaign).turn_id != place.character.id

        def move(by: int) -> Command[Place]:
            return Command(
                "Up" if by < 0 else "Down",
                lambda place: self.do(actions.move_seat, place.player.id, by),
                lambda place: place in places(self.campaign)[(by < 0) : None if by < 0 else -1],
                "Ctrl+Up" if by < 0 else "Ctrl+Down",
            )

        turn = Command[Place]("Give the turn", lambda place: self.do(give_turn, place.character.id), may_take_turn)
        return [turn, move(-1), move(1)]

    def refresh(self) -> None:
        campaign, now = self.campaign, session(self.campaign)
        characters = roster(campaign).characters
        if now.ended:
            kept = {pc.player_id: pc.id for pc in characters if self._played.get(pc.player_id) == pc.id}
            free_first = sorted(characters, key=lambda pc: not takes_roles(hindrance(campaign, pc.id)))
            self._played = {pc.player_id: pc.id for pc in reversed(free_first) if pc.player_id} | kept
            self.came.ticks = {pc for player, pc in self._played.items() if player not in self._absent}
            order = planned_places(campaign, list(self.came.ticks))
            self.start.guard(check_attendance(campaign, list(self.came.ticks)))
        else:
            order = places(campaign)
            self._absent.clear()
            self._played |= {place.player.id: place.character.id for place in order}
            self.came.ticks = {place.character.id for place in order}
        self.came.show_rows(characters)
        others = second_places(campaign)
        self.order.show_rows([*order, Heading("Their other characters"), *others] if others else order)
        holders = {role: place.player.name for place in order for role in place.roles}
        roles = ruleset(campaign).role_order.roles
        self.duties.show_rows([Duty(role, holders.get(role, "")) for role in roles])
        calling = [place.player] if (place := caller(order)) else []
        waiting = listed(player.name for player in yet_to_call(campaign) if now.ended or player not in calling)
        everyone = f"Everyone has been {roles[0].name}." if characters else ""
        self.callers.say(f"Yet to be {roles[0].name}: {waiting}" if waiting else everyone)
        self.heading.say(f"Session {now.number + 1} would start like this" if now.ended else f"Session {now.number}")
        self.hint.say("Tick each player's character." if now.ended else "Tick a late arrival. Untick an early leaver.")
        self.tallies.say(self._tallies())
        self.start.setVisible(now.ended)
        self._running.setVisible(not now.ended)
        self.commands.setVisible(not now.ended)
        for step, control in self._steps.items():
            control.setVisible(step.offered(self.runner))

    def _tallies(self) -> str:
        now, short = session(self.campaign), sold_out(self.campaign)
        silver = counted(now.silverings, "silvering") + ("" if now.silver_left else ", and no silver left")
        goods = f"Sold out: {listed(short)}" if short else "Nothing sold out"
        return f"{counted(now.attempts, 'hiring attempt')} so far\n{silver}\n{goods}"

    def _tick(self) -> None:
        who = self.came.current
        if who is None:
            return
        if who.player_id is None:
            from app.ui.forms.people import open_sheet

            self.refresh()
            open_sheet(self.runner, who)
            return
        coming = who.id in self.came.ticks
        if session(self.campaign).ended:
            self._played[who.player_id] = who.id
            (self._absent.discard if coming else self._absent.add)(who.player_id)
            self.refresh()
        elif coming:
            self.do(actions.join_session, who.id)
        else:
            self.do(actions.leave_session, who.player_id)

    def _start(self, _overrule: bool) -> None:
        came = list(self.came.ticks)
        self.order.setFocus()
        self.runner.run(lambda play: actions.start_session(play, came), on_refusal=self.start.show_refusal)

    def _correct(self) -> None:
        from app.ui.widgets.dialog import FormDialog
        from app.ui.widgets.form import StructForm

        form = StructForm(actions.tallies(self.campaign))
        FormDialog(self.runner, "This session's tallies", form, actions.correct_tallies).open()

    def begin_again(self, intent: object) -> None:
        """The GM has seen who is ticked, so a second "Start a session" starts it."""
        if intent == "start":
            self.start.button.click()
        else:
            self.begin(intent)

    def begin(self, intent: object) -> None:
        if session(self.campaign).ended:
            self.came.setFocus()
        else:
            self.order.pick(place.character.id if (place := acting(self.campaign)) else None)
            self.order.setFocus()
