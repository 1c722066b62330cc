"""The Timekeeper's corner of the Delve tab: the turn, and what is alight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from app.actions import underground
from app.ui.action_runner import ActionRunner
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import ElidedLabel, Label, button
from app.views.base import ruleset
from app.views.delvers import Delve
from app.views.haul import Light, fuel_for, lights
from app.views.people import person
from rules.light import format_minutes
from rules.words import counted

MOST_IN_VIEW = 3


def _tone(light: Light) -> Tone:
    return "muted" if not light.burning else "bad" if light.turns_left == 1 else ""


class LightBox(QWidget):
    def __init__(self, runner: ActionRunner, bearer: Callable[[], int | None]) -> None:
        """`bearer` gives whoever is picked, whose pack is tried first."""
        super().__init__()
        self.runner, self.campaign, self._bearer, self._delve_id = runner, runner.campaign, bearer, 0
        columns = (
            Column[Light]("Light", lambda light: light.name + " (put out)" * (not light.burning), 7.5, tone=_tone),
            Column[Light]("Carried by", lambda light: person(self.campaign, light.person_id).name, tone=_tone),
            Column[Light]("Left", lambda light: counted(light.turns_left, "turn"), 5, True, tone=_tone),
        )
        self.table = Table("Lights", columns, lambda light: light.id, "Nothing is alight.")
        self.turn, self.elapsed = Label("", "heading"), ElidedLabel("", "muted")
        self.next: QPushButton = button("End the turn  (E)", self.next_turn, primary=True)
        self.next.setAccessibleName("End the turn")
        self.source = Picker("What to light", letters=9)
        self.source.setToolTip("With how many the party carries")
        light = button("Light  (I)", self.light)
        light.setAccessibleName("Light")
        commands = [
            Command[Light]("Put out or relight", self._tend, tucked=True),
            Command[Light]("Lost", partial(self._run, underground.lose_light), key="Del", tucked=True),
        ]
        top = row(self.turn, (self.elapsed, 1), self.next)
        bottom = row(self.source, light, STRETCH, CommandBar(self.table, commands), gap=6)
        self.setLayout(column(top, self.table, bottom, gap=6))

    def show_delve(self, delve: Delve) -> None:
        self._delve_id, rules = delve.id, ruleset(self.campaign).delve
        self.turn.say(f"Turn {delve.turns + 1:,}")
        self.elapsed.say(f"{format_minutes(delve.turns * rules.turn_minutes)} below" if delve.turns else "")
        self.table.show_rows(lights(self.campaign, delve.id))
        self.table.fit_rows(1, MOST_IN_VIEW)
        carried = [sum(item.quantity for item in fuel_for(self.campaign, delve.id, each)) for each in rules.lights]
        self.source.offer([(each, f"{each.name}: {n:,} left") for each, n in zip(rules.lights, carried, strict=True)])

    def next_turn(self) -> None:
        self.runner.run(partial(underground.next_turn, delve_id=self._delve_id))

    def light(self) -> None:
        delve_id, source, bearer = self._delve_id, self.source.value, self._bearer()
        self.runner.run(lambda play: underground.kindle(play, delve_id, source, bearer))

    def _tend(self, light: Light) -> None:
        self._run(partial(underground.set_burning, burning=not light.burning), light)

    def _run(self, action: Callable[..., object], light: Light) -> None:
        self.runner.run(lambda play: action(play, light.delve_id, light.id))
