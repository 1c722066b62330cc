"""Leaving on a delve: who goes, and what it costs."""

from PySide6.QtWidgets import QCheckBox

from app.actions.delve import leave_on_delve
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.forms.find_coins import FindCoins
from app.ui.widgets.actor import indented
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label
from app.views.delve import check_departure, departure, usual_party
from app.views.people import roster
from app.views.session import seats, whereabouts
from rules.hiring import delve_fee
from rules.money import money
from rules.people import Person, Rank


class DepartureDialog(ActionDialog):
    manual_page = "delves.md"
    leads_to = "Delve"

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, "Leave on a delve", "Pay and go", 58, 48)
        self.campaign = runner.campaign
        self._seated = {seat.character_id for seat in seats(self.campaign)}
        columns = (
            Column[Person]("Who goes", indented, 14),
            Column[Person]("", lambda who: who.calling, 8.5, tone=lambda _: "muted"),
            Column[Person]("Fee", self._fee, 6, True, lambda _: "The kind's fee times the master's level."),
            Column[Person]("", self._remark, tone=self._tone),
        )
        self.table = Table("Who goes", columns, lambda who: who.id, "Add characters first.", tickable=True)
        self.table.ticks = usual_party(self.campaign)
        self.on_credit, self.total = QCheckBox("Take the unpaid anyway, on debt"), Label("", "strong", wrap=True)
        self.find_coins = FindCoins(runner, self.table, any_purse=True)
        self.find_coins.found.connect(self._show)
        self.table.ticked.connect(self._tick)
        self.on_credit.toggled.connect(self._show)
        self._show()
        self.table.picked.connect(self._offer_coins)
        self.fill((self.table, 1), self.total, row(self.find_coins, STRETCH, self.on_credit), footer=self.guard)
        self.table.setFocus()

    def _fee(self, who: Person) -> str:
        master = self.party.master_of(who)
        return money(delve_fee(who.fee, master)) if master and who.rank is Rank.HENCHMAN else ""

    def _remark(self, who: Person) -> str:
        if who in self.plan.unpaid:
            return "Cannot be paid: stays in town" if self.party.master_of(who) else "No master to pay: stays in town"
        absent = who.rank is Rank.CHARACTER and self._seated and who.id not in self._seated
        return "; ".join(
            filter(None, ("not at the table" if absent else "", whereabouts(self.campaign, who), self._paying(who)))
        )

    def _paying(self, master: Person) -> str:
        fees, lacking = self.plan.fees.get(master.id, 0), self.plan.lacking.get(master.id)
        if lacking and self.on_credit.isChecked():
            return f"Pays {money(fees)}, and is {money(lacking)} in debt"
        if lacking:
            return f"Has {money(master.purse)}: {money(lacking)} short of the fees"
        return f"Pays {money(fees)} of {money(master.purse)}" if fees else ""

    def _tone(self, who: Person) -> Tone:
        return "bad" if who in self.plan.unpaid else ""

    def _tick(self) -> None:
        """Followers go, or stay, with their master."""
        if who := self.table.current:
            followers = {follower.id for follower in self.party.followers_of(who.id)}
            self.table.ticks = (
                self.table.ticks | followers if who.id in self.table.ticks else self.table.ticks - followers
            )
        self._show()

    def _show(self) -> None:
        self.party = roster(self.campaign)
        self.plan = departure(self.campaign, self.table.ticks, self.on_credit.isChecked())
        self.table.show_rows(self.party.in_order())
        self.total.say(f"Going: {len(self.plan.going)}. Fees come to {money(sum(self.plan.fees.values()))}.")
        unpaid = any(self.party.master_of(who) for who in self.plan.unpaid)
        self.on_credit.setVisible(unpaid or self.on_credit.isChecked())
        self._offer_coins()
        self.guard.guard(check_departure(self.campaign, self.plan))

    def _offer_coins(self) -> None:
        """For the master of the picked row, or else the first who is short."""
        who, lacking = self.table.current, self.plan.lacking
        picked = (who.master_id or who.id) if who else 0
        master = self.party.people.get(picked if picked in lacking else next(iter(lacking), 0))
        self.find_coins.offer(master, master.purse + lacking[master.id] if master else 0)

    def action(self) -> Action[int]:
        ticked, on_credit = set(self.table.ticks), self.on_credit.isChecked()
        return lambda play: leave_on_delve(play, ticked, on_credit)

    def finish(self, result: int) -> None:
        super().finish(result)
        self.runner.tab_wanted.emit(self.leads_to, result)
