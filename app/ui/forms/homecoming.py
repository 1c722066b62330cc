"""Back from the delve: one form that previews everything, and a summary afterwards."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from app.actions.delve import Homecoming, return_from_delve
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.forms.delver_line import DelverLine, titles
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.dialog import ActionDialog, Dialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, boxed, card, column, row, scrolling
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import Label
from app.views.base import ruleset
from app.views.delve import DelveReport, Haul, delvers, settlement
from app.views.people import items_of
from rules.dice import format_terms
from rules.market import Item
from rules.money import money
from rules.morale import delve_terms
from rules.people import Person
from rules.refusal import Refusal
from rules.words import listed

HAUL = {"": ["treasure"], " ": ["xp"], "  ": ["days"], "   ": ["lost"], "    ": ["levelled"]}


class ReturnDialog(ActionDialog):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, "Back from the delve", "Settle up", 96, 52)
        self.campaign, rules = runner.campaign, ruleset(runner.campaign)
        self.form = StructForm(Haul(rules.delve.usual_days), sections=HAUL)
        self.notches: dict[int, int] = {}
        self.lines = [DelverLine(who, rules.morale) for who in delvers(self.campaign)]
        lines = scrolling(boxed(column(*self.lines, STRETCH, gap=0)))
        lines.setObjectName("clear")
        self.fund = Label("", "muted", wrap=True)
        for line in self.lines:
            line.changed.connect(self._preview)
        self.form.changed.connect(self._preview)
        middle = row((column((card(titles(), lines, gap=4), 1), self.fund), 1), self._gear())
        self.fill(self.form, (middle, 1), footer=self.guard)
        # Down each column in turn, as the GM reads them out.
        chain = [each for line in self.lines for each in (line.died, line.cause)]
        chain += [line.level for line in self.lines] + [line.rolled for line in self.lines]
        for before, after in pairwise(each for each in chain if self.isAncestorOf(each)):
            self.setTabOrder(before, after)
        self._preview()
        self.form.setFocus(Qt.FocusReason.TabFocusReason)

    def _gear(self) -> QWidget:
        columns = (
            Column[Item]("Gear", lambda item: item.title),
            Column[Item]("Notches", self._notches, 5, right=True, tone=lambda _: "bad"),
        )
        self.gear = Table("Gear", columns, lambda item: item.id, "Nobody has gear entered that could be notched.")
        self._gear_rows: list[Item | Heading] = []
        for line in self.lines:
            if found := [item for item in items_of(self.campaign, line.who.id) if item.notchable]:
                # Arms and armour are the dearest things, and the likeliest to be notched.
                self._gear_rows += [Heading(line.who.name), *sorted(found, key=lambda item: -item.price)]
        commands = [
            Command[Item]("Add a notch", lambda item: self._notch(item, 1), key="+"),
            Command[Item]("Take back", lambda item: self._notch(item, -1), lambda item: item.id in self.notches, "-"),
        ]
        self.gear.show_rows(self._gear_rows)
        side = boxed(column(self.gear, row(CommandBar(self.gear, commands), STRETCH), gap=6))
        side.setFixedWidth(em(17))
        return side

    def _notches(self, item: Item) -> str:
        return f"{item.notches or ''} +{self.notches[item.id]}" if item.id in self.notches else str(item.notches or "")

    def _notch(self, item: Item, by: int) -> None:
        self.notches[item.id] = self.notches.get(item.id, 0) + by
        if not self.notches[item.id]:
            del self.notches[item.id]
        self.gear.show_rows(self._gear_rows)
        self._preview()

    def _report(self, haul: Haul) -> DelveReport:
        return DelveReport(
            haul,
            {line.who.id: line.cause.text().strip() for line in self.lines if line.died.isChecked()},
            frozenset(line.who.id for line in self.lines if line.level_anyway),
            dict(self.notches),
            {line.who.id: natural for line in self.lines if not line.problem() and (natural := line.natural())},
        )

    def _preview(self) -> None:
        self.guard.show_refusal(None)
        settled = settlement(self.campaign, self._report(self.form.peek(mark=True) or Haul(0)))
        outcomes = {outcome.person.id: outcome for outcome in settled.survivors}
        for line in self.lines:
            line.show_outcome(outcomes.get(line.who.id))
        for name, figure in (("xp", settled.xp), ("lost", settled.lost), ("levelled", settled.levelled)):
            control = self.form.editors[name].control
            assert isinstance(control, QLineEdit)
            control.setPlaceholderText(f"{figure:,}")
        left_over = f"{money(settled.to_fund)} is left over for the party fund. " if settled.to_fund else ""
        sway = format_terms(delve_terms(settled.lost, settled.levelled, ruleset(self.campaign).morale))
        morale = f"Morale has{sway}. " if sway and any(each.morale_terms for each in settled.survivors) else ""
        self.fund.say(f"{left_over}{morale}Nothing changes until you settle up.")

    def action(self) -> Action[Homecoming] | None:
        if (haul := self.form.value()) is None:
            return None
        if wrong := next((line for line in self.lines if line.problem()), None):
            wrong.rolled.setFocus()
            self.guard.show_refusal(Refusal(f"{wrong.who.name}: {wrong.problem()}", final=True))
            return None
        report = self._report(haul)
        return lambda play: return_from_delve(play, report)

    def finish(self, result: Homecoming) -> None:
        super().finish(result)
        SummaryDialog(self.runner, result).open()


class SummaryDialog(Dialog):
    def __init__(self, runner: ActionRunner, home: Homecoming) -> None:
        settled = home.settled
        super().__init__(runner.window, "Home again" if settled.survivors else "Nobody came back", 50)
        groups: dict[str, Sequence[Person]] = {
            "Died": settled.dead,
            "New characters": home.heirs,
            "Levelled up": [outcome.person for outcome in settled.survivors if outcome.levels_up],
            "Stayed on": home.stayed,
            "Left": home.left,
            "May now be promoted": home.promotable,
        }
        self.said = {title: listed(who.name for who in people) for title, people in groups.items() if people}
        coins = sum(outcome.coins for outcome in settled.survivors) + settled.to_fund
        takers: dict[str, list[str]] = {}
        for outcome in settled.survivors:
            if outcome.coins or outcome.xp_share:
                takers.setdefault(f"{money(outcome.coins)} and {outcome.xp_share:,} XP", []).append(outcome.person.name)
        shares = "\n".join(f"{share} for {listed(names)}" for share, names in takers.items())
        totals = {"Shared out": f"{money(coins)} and {settled.xp:,} XP"} | ({"Each gets": shares} if shares else {})
        self.said = totals | self.said
        lines = QFormLayout()
        lines.setHorizontalSpacing(em(1.2))
        for title, names in self.said.items():
            lines.addRow(Label(title, "strong"), Label(names, wrap=True))
        self.fill(lines, footer=self.close_row())
