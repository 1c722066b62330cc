"""The Henchmen tab: hiring, and the roster."""

from app.ui.action_runner import ActionRunner
from app.ui.forms.gone import open_former_followers
from app.ui.forms.people import open_new_follower
from app.ui.forms.promotion import PromotionDialog
from app.ui.panels.belongings import open_belongings
from app.ui.panels.hiring import Hiring
from app.ui.panels.panel import Panel
from app.ui.panels.roster import AC, ALIGNMENT, HP, MORALE, NAME, buy_gear, by_master, follower_commands
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import button
from app.views.followers import Follower
from app.views.people import roster
from app.views.public.business import Enlisting
from app.views.session import acting, whereabouts
from rules.money import money
from rules.people import Rank
from rules.words import signed

NONE_YET = "No henchmen. Roll one of the hiring dice, or enter those that the party already has."
NO_MASTERS = "Add a character on the Party tab, then hire for them here."


def _fee_explained(row: Follower) -> str:
    return f"{money(row.person.fee)} times the master's level, for each delve."


class HenchmenPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.hiring = Hiring(runner, self._show_hired)
        columns = (
            NAME,
            Column[Follower]("Kind", lambda row: row.person.kind, 7.8),
            ALIGNMENT,
            HP,
            AC,
            Column[Follower]("Attack", lambda row: f"+0 {row.person.weapon}", 14),
            MORALE,
            Column[Follower]("Fee", lambda row: None if row.fee is None else money(row.fee), 6, True, _fee_explained),
            Column[Follower]("Delves", lambda row: row.person.delves, 3.9, right=True),
            Column[Follower](
                "Now",
                self._status,
                tip=lambda row: row.ineligible.reason if row.ineligible else "",
                tone=lambda row: "muted" if row.ineligible or whereabouts(self.campaign, row.person) else "good",
            ),
        )
        self.table = Table("Henchmen", columns, lambda row: row.person.id)
        promote = Command[Follower](
            "Promote…",
            lambda row: self._promote(row.person.master_id, row.person.id),
            lambda row: roster(self.campaign).master_of(row.person),
        )
        things = Command[Follower]("Items…", lambda row: open_belongings(runner, row.person), tucked=True)
        commands = CommandBar(self.table, follower_commands(runner, promote, buy_gear(runner, tucked=True), things))
        former = button("Former followers", lambda: open_former_followers(runner))
        enter = button("Enter a henchman…", self._enter, tip="One that the party already has. Nothing is rolled.")
        self.setLayout(column(self.hiring, 2, (self.table, 1), row(commands, STRETCH, former, enter, gap=6), gap=6))
        self.home = self.table

    def _status(self, row: Follower) -> str:
        who = row.person
        prospect = "barred" if who.barred else "" if row.ineligible else "may be promoted"
        hesitation = f" ({signed(who.hesitation)})" if who.hesitation and not row.ineligible else ""
        return whereabouts(self.campaign, who) or prospect + hesitation

    def refresh(self) -> None:
        self.hiring.refresh()
        self.table.empty.setText(NONE_YET if roster(self.campaign).characters else NO_MASTERS)
        self.table.show_rows(by_master(self.campaign, Rank.HENCHMAN))

    def _show_hired(self, hired: list[int]) -> None:
        self.table.setFocus()
        if hired:
            self.table.pick(hired[-1])

    def _enter(self) -> None:
        open_new_follower(self.runner, Rank.HENCHMAN, self.hiring.master.value)

    def _promote(self, master_id: int | None, henchman_id: int | None = None) -> None:
        if master_id:
            PromotionDialog(self.runner, master_id, henchman_id).open()

    def business(self) -> Enlisting | None:
        return self.hiring.business()

    def begin(self, intent: object) -> None:
        self.setFocus()
        if isinstance(intent, int):
            self.table.pick(intent)
        elif intent == "hire":
            self.hiring.begin()
        elif intent == "promote":
            place = acting(self.campaign)
            self._promote(place.character.id if place else self.hiring.master.value)
