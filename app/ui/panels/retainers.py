"""The Retainers tab: each retainer's figures, gear and history."""

from app.actions.awards import gain_level
from app.ui.action_runner import ActionRunner
from app.ui.forms.awards import open_award_xp
from app.ui.forms.belongings import open_give_coins
from app.ui.forms.people import open_new_follower
from app.ui.panels.belongings import Belongings
from app.ui.panels.panel import Panel
from app.ui.panels.person_facts import abilities, fighting, in_gold, xp_explained, xp_progress
from app.ui.panels.roster import AC, ALIGNMENT, HP, MORALE, NAME, buy_gear, by_master, follower_commands
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.entries import EntryList
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, Label, button, clipped
from app.views.base import format_day
from app.views.chronicle import entries
from app.views.followers import Follower
from app.views.people import roster
from app.views.session import whereabouts
from rules.dice import format_score
from rules.money import money
from rules.people import Rank

HISTORY = 15


class RetainersPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        columns = (
            NAME,
            Column[Follower]("Class", lambda row: row.person.calling, 8),
            ALIGNMENT,
            Column[Follower](
                "XP",
                lambda row: xp_progress(row.person, row.next_level_xp),
                10,
                True,
                lambda row: xp_explained(row.person, row.next_level_xp),
                lambda row: "good" if row.person.level_due(row.next_level_xp) else "",
            ),
            HP,
            AC,
            MORALE,
            Column[Follower](
                "Purse, gp", lambda row: in_gold(row.person.purse), 6.6, True, lambda r: money(r.person.purse)
            ),
            Column[Follower]("Now", lambda row: whereabouts(self.campaign, row.person), tone=lambda _: "muted"),
        )
        empty = "No retainers yet. A henchman who has come back from a delve can be promoted on the Henchmen tab."
        self.table = Table("Retainers", columns, lambda row: row.person.id, empty)
        self.name, self.facts, self.morale = ElidedLabel("", "heading"), ElidedLabel(), ElidedLabel("", "muted")
        self.belongings = Belongings(runner)
        self.history = EntryList(self.campaign, "History", "", lambda entry: format_day(self.campaign, entry.day))
        self.history.setFixedWidth(em(24))
        coins = Command[Follower]("Give coins…", lambda row: open_give_coins(runner, self._payer(row), row.person.id))
        whole = Command[Follower](
            "Whole history", lambda row: runner.tab_wanted.emit("Chronicle", row.person), tucked=True
        )
        xp = Command[Follower]("Award XP…", lambda row: open_award_xp(runner, [row.person]), key="X", tucked=True)
        level = Command[Follower](
            "Gain the level",
            lambda row: self.do(gain_level, row.person.id),
            lambda row: row.person.level_due(row.next_level_xp),
            tucked=True,
        )
        commands = CommandBar(self.table, follower_commands(runner, buy_gear(runner), coins, xp, level, whole))
        commands.take_keys_in(self)
        self.belongings.commands.take_keys_in(self)
        enter = button("Enter a retainer…", self._enter, tip="One that the party already has. Nothing is rolled.")
        details = column(row(self.name, 4, (self.facts, 1)), self.morale, self.belongings, gap=4)
        self._lower = boxed(row((details, 1), 4, column(Label("History", "heading"), self.history, gap=4)))
        self.setLayout(column((self.table, 4), row(commands, STRETCH, enter), 4, (self._lower, 5), gap=6))
        self.home = self.table
        self.table.picked.connect(self._show_retainer)

    def _payer(self, row: Follower) -> int | None:
        master = roster(self.campaign).master_of(row.person)
        return master.id if master else None

    def _enter(self) -> None:
        first = next((pc.id for pc in roster(self.campaign).characters), None)
        master_id = self._payer(self.table.current) if self.table.current else first
        open_new_follower(self.runner, Rank.RETAINER, master_id)

    def refresh(self) -> None:
        self.table.show_rows(by_master(self.campaign, Rank.RETAINER))

    def begin(self, intent: object) -> None:
        if isinstance(intent, int):
            self.table.pick(intent)
        self.setFocus()

    def _show_retainer(self) -> None:
        shown = self.table.current
        self._lower.setVisible(shown is not None)
        self.belongings.show_owner(shown.person if shown else None)
        if shown:
            who = shown.person
            self.name.say(clipped(who.name), who.name)
            self.facts.say(abilities(who), fighting(who))
            self.morale.say(f"Morale: {format_score(shown.morale_terms)}")
            self.history.show_entries(entries(self.campaign, about=who.id, limit=HISTORY))
