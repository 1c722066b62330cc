"""Back from the delve: one form that previews everything."""

from collections import Counter
from itertools import pairwise

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.actions.delve import Homecoming, return_from_delve
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.delve.fates import FateBox
from app.ui.delve.notches import NotchBox
from app.ui.delve.summary import SummaryDialog
from app.ui.delve.survivors import SurvivorTable
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import boxed, column, row
from app.ui.widgets.text import Label, clipped, no_mnemonic
from app.views.base import ruleset
from app.views.delve import bettered_acs, format_return_day, settlement, usual_days
from app.views.delvers import members, parties, party_name, went
from app.views.people import items_of
from rules.dice import format_terms
from rules.haul import Disposal
from rules.money import money
from rules.morale import delve_terms
from rules.refusal import Refusal
from rules.settlement import DelveReport, ReturnFigures, Settlement, check_takers
from rules.words import listed

FIGURES = {"": ["treasure"], " ": ["xp"], "  ": ["days"], "   ": ["lost"], "    ": ["levelled"]}


class ReturnDraft(msgspec.Struct, frozen=True):
    deaths: dict[int, str]
    level_anyway: list[int]
    rolled: dict[int, str]
    notches: dict[int, int]
    fates: dict[int, int | Disposal]
    line: str


def layout_basis(runner: ActionRunner, delve_id: int) -> object:
    """All that a form is built from. Whatever else changes, its preview follows."""
    campaign, people = runner.campaign, went(runner.campaign, delve_id)
    rows = [(who.id, who.name, who.calling, who.rank, who.status, who.fate) for who in people]
    gear = [item for who in people for item in items_of(campaign, who.id) if item.notchable]
    figures = delve_id, len(parties(campaign)), usual_days(campaign, delve_id)
    return figures, rows, gear, ruleset(campaign).morale, runner.window.size()


class ReturnDialog(ActionDialog):
    manual_page = "delves.md#the-return"
    slow = "Settling up…"  # The town lives through the days of the delve.

    def __init__(self, runner: ActionRunner, delve_id: int) -> None:
        campaign = self.campaign = runner.campaign
        whose = f": {party_name(campaign, delve_id)}" if len(parties(campaign)) > 1 else ""
        super().__init__(runner, f"Back from the delve{whose}", "Settle up", 104, 56)
        self.delve_id, self.basis = delve_id, layout_basis(runner, delve_id)
        self.form = StructForm(ReturnFigures(usual_days(campaign, delve_id)), sections=FIGURES)
        self.people = SurvivorTable(went(campaign, delve_id), ruleset(campaign).morale)
        self.haul, self.gear = FateBox(runner), NotchBox(campaign, members(campaign, delve_id))
        self.remarks = Label("", "muted", wrap=True)
        self.wear = QCheckBox()
        self.wear.setAccessibleName("Change the AC")
        self.wear.setChecked(True)
        side = boxed(column((self.haul, 3), (self.gear, 1), gap=8))
        side.setFixedWidth(em(30.5))
        self.fill(
            self.form, (row((column((self.people, 1), self.wear, self.remarks), 1), side, gap=12), 1), footer=self.guard
        )
        for part in (self.form, self.people, self.haul, self.gear):
            part.changed.connect(self.update_preview)
        for before, after in pairwise(
            [self.form.editors["levelled"].control, *self.people.controls(), self.wear, self.gear.table]
        ):
            self.setTabOrder(before, after)
        self.update_preview()

    def begin(self) -> None:
        """Opens it. Until then it reads nothing by itself."""
        self.runner.changed.connect(self.update_preview)
        self.finished.connect(self._stop_reading)
        self.update_preview()
        self.keep_draft(self.delve_id, [who.id for who in self.people.went], within=self.form)
        self.form.setFocus(Qt.FocusReason.TabFocusReason)
        self.open()

    def delete_unless_open(self) -> None:
        if not self.isVisible():
            self.deleteLater()

    def extra_draft(self) -> ReturnDraft:
        people, haul = self.people, self.haul
        rolled = {who: field.text() for who, field in people.rolled.items() if field.text()}
        typed = people.deaths, sorted(people.level_anyway), rolled, self.gear.notches
        return ReturnDraft(*typed, haul.choices, haul.new_line)

    def restore_extra(self, extra: object) -> None:
        draft = msgspec.convert(extra, ReturnDraft, str_keys=True)
        self.people.restore(draft.deaths, draft.level_anyway, draft.rolled)
        self.gear.restore(draft.notches)
        self.update_preview()
        self.haul.restore(draft.fates, draft.line)
        self.update_preview()

    def _stop_reading(self) -> None:
        self.runner.changed.disconnect(self.update_preview)

    def _report(self, figures: ReturnFigures) -> DelveReport:
        people, notches = self.people, dict(self.gear.notches)
        typed = people.deaths, frozenset(people.level_anyway), notches, people.morale_rolls
        return DelveReport(figures, *typed, self.haul.stashed, self.haul.takers, self.wear.isChecked())

    def update_preview(self) -> None:
        if self.delve_id not in [party.id for party in parties(self.campaign)]:
            return
        living = [who for who in members(self.campaign, self.delve_id) if who.id not in self.people.causes]
        if self.haul.show_fates(self.delve_id, living):
            self._put_haul_before_treasure()
        figures = self.form.peek(mark=True) or ReturnFigures(0)
        settled = settlement(self.campaign, self._report(figures), self.delve_id)
        self.guard.show_refusal(check_takers(settled))
        self.people.show_settlement(settled)
        acs = listed(f"{who.name}'s AC from {who.ac} to {ac}" for who, ac in bettered_acs(self.campaign, settled))
        self.wear.setText(no_mnemonic(clipped(f"Change {acs}", 90)))
        self.wear.setVisible(bool(acs))
        hints = {"xp": f"{settled.whole.xp:,}", "lost": f"{settled.lost:,}", "levelled": f"{settled.levelled:,}"}
        for name, hint in (hints | {"treasure": "besides the haul" if settled.lots else "gp"}).items():
            control = self.form.editors[name].control
            assert isinstance(control, QLineEdit)
            control.setPlaceholderText(hint)
        self.remarks.say(f"{format_return_day(self.campaign, self.delve_id, figures.days)} {self._remarks(settled)}")

    def _put_haul_before_treasure(self) -> None:
        """So that Shift+Tab reaches it at once, and Tab has no further to go for a GM who keeps no haul."""
        haul = self.haul
        chain: list[QWidget] = [
            self.guard.button,
            haul.table,
            *haul.commands.buttons,
            *haul.pickers.values(),
            haul.line,
        ]
        for before, after in pairwise(chain):
            self.setTabOrder(before, after)

    def _remarks(self, settled: Settlement) -> str:
        to_fund = settled.whole.to_fund
        shared = to_fund + sum(portion.coins + portion.taken for portion in settled.whole.portions.values())
        left_over = f", of which {money(to_fund)} is left over for the party fund" if to_fund else ""
        to_share = f"There is {money(shared)} to share{left_over}. " if shared else ""
        sway = format_terms(delve_terms(settled.lost, settled.levelled, ruleset(self.campaign).morale))
        morale = f"Morale:{sway}. " if sway and any(each.morale_terms for each in settled.survivors) else ""
        lost = "With nobody to carry it, the haul is lost. " if self.haul.table.rows and not settled.lots else ""
        hidden = "The secret lines are shared in secret. " if settled.known is not settled.whole else ""
        fates = Counter(lot.fate for lot in settled.lots if lot.fate)  # Some lines may be out of view.
        goes = f"Lines of the haul: {listed(f'{number} {fate}' for fate, number in fates.items())}. " * bool(fates)
        return f"{lost}{goes}{to_share}{hidden}{morale}Nothing is shared out until you settle up."

    def action(self) -> Action[Homecoming] | None:
        if not self.haul.enter():
            self.haul.setFocus()
            return None
        if (figures := self.form.value()) is None:
            return None
        if wrong := next((who for who in self.people.went if self.people.problem(who.id)), None):
            self.people.rolled[wrong.id].setFocus()
            self.guard.show_refusal(Refusal(f"{wrong.name}: {self.people.problem(wrong.id)}", final=True))
            return None
        report = self._report(figures)
        return lambda play: return_from_delve(play, report, self.delve_id)

    def finish(self, result: Homecoming) -> None:
        super().finish(result)
        SummaryDialog(self.runner, result).open()
