"""The Party tab: characters, their purses and their things."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabBar

from app.actions.play import FUND
from app.ui.action_runner import ActionRunner
from app.ui.forms.openers import (
    open_award_xp,
    open_coins,
    open_death,
    open_gift,
    open_give_coins,
    open_graveyard,
    open_new_character,
    open_player,
    open_retired,
    open_sheet,
    open_wound,
)
from app.ui.panels.belongings import Belongings, open_belongings, open_holdings
from app.ui.panels.panel import Panel
from app.ui.panels.person_facts import abilities, fighting, hit_points, in_gold, xp_explained, xp_progress
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, boxed, card, column, row
from app.ui.widgets.multi_table import MultiTable
from app.ui.widgets.table import Column
from app.ui.widgets.text import ElidedLabel, Label, button, clipped
from app.views.base import ruleset, state
from app.views.debts import holdings_in_force, owed_to
from app.views.followers import next_level_xp, slots_used
from app.views.holdings import holdings_in_use, marks_of
from app.views.levels import secret_levels
from app.views.people import roster
from app.views.session import whereabouts
from app.views.stash import stash
from rules.money import money
from rules.people import Person, charisma_modifier
from rules.words import counted, signed

if TYPE_CHECKING:
    from app.ui.procedures.holdings import HoldingsList

NOTES_SHOWN = 260
MARKS_SHOWN = 90
UNKNOWN_CHARISMA = "It counts as 9 until you edit the character and fill it in."


class PartyPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        empty = "No characters yet. Add one, or drop your party's spreadsheet on this window."
        self.table = MultiTable("Characters", self._columns(), lambda who: who.id, empty)
        self.belongings = Belongings(runner)
        self.name, self.facts, self.notes = ElidedLabel("", "heading"), Label(wrap=True), Label("", "muted", wrap=True)
        self.fund = button("", self._draw_on_fund, tip="Move coins into or out of the fund")
        self.fund.setAccessibleName("Party fund")
        self.stash = button("", lambda: open_belongings(runner, None), tip="What belongs to the whole party")
        self.stash.setAccessibleName("Party stash")
        self.party_holdings = button(
            "Holdings", lambda: open_holdings(runner, None), tip="The party's, and the town's marks"
        )
        self.party_holdings.setAccessibleName("Party holdings")
        self.lists, self._lists = QTabBar(), QStackedWidget()
        self.lists.setAccessibleName("Items or holdings")
        self.lists.setDrawBase(False)
        self.lists.setUsesScrollButtons(False)
        for title in ("Items", "Holdings"):
            self.lists.addTab(title)
        self._lists.addWidget(self.belongings)
        self.marks = Label(wrap=True)
        sheet = card(self.name, self.facts, self.marks, self.notes, STRETCH, self.lists)
        sheet.setFixedWidth(em(22))
        add = button("Add a character…", lambda: open_new_character(runner), primary=True)
        gone = [
            button("Retired", lambda: open_retired(runner)),
            button("Graveyard", lambda: open_graveyard(runner)),
        ]
        top = row(
            Label("Characters", "heading"), STRETCH, self.fund, self.stash, self.party_holdings, *gone, add, gap=6
        )
        commands = CommandBar(self.table, self._commands())
        self._details = boxed(row(sheet, (self._lists, 1)))
        self.setLayout(column(top, (self.table, 6), row(commands, STRETCH), 4, (self._details, 5), gap=6))
        commands.take_keys_in(self)
        self.belongings.commands.take_keys_in(self)
        self.home = self.table
        self.table.picked.connect(self._show_character)
        self.lists.currentChanged.connect(self._show_character)

    @cached_property
    def holdings(self) -> "HoldingsList":
        """Made late, since a campaign with no procedures never needs it."""
        from app.ui.procedures.holdings import HoldingsList

        self._lists.addWidget(held := HoldingsList(self.runner))
        return held

    def _columns(self) -> list[Column[Person]]:
        campaign = self.campaign

        def charisma(who: Person) -> str:
            if who.charisma_unknown:
                return "fill in"
            return f"{who.charisma} ({signed(charisma_modifier(who, ruleset(campaign).charisma))})"

        return [
            Column("Character", lambda who: who.name, 10),
            Column(
                "Player",
                lambda who: roster(campaign).player_name(who) or "none yet",
                5,
                tone=lambda who: "" if who.player_id else "brass",
            ),
            Column("Class", lambda who: who.calling, 8),
            Column("HP", hit_points, 3.9, True, tone=lambda who: "bad" if who.wounds else "", optional=True),
            Column("AC", lambda who: who.ac, 2.2, True, optional=True),
            Column("Alignment", lambda who: who.alignment, 5.4),
            Column(
                "Charisma",
                charisma,
                5.1,
                True,
                lambda who: UNKNOWN_CHARISMA if who.charisma_unknown else "With its modifier to hiring and promotion.",
                lambda who: "brass" if who.charisma_unknown else "",
            ),
            Column(
                "XP",
                lambda who: xp_progress(who, next_level_xp(campaign, who)),
                10,
                True,
                lambda who: xp_explained(who, next_level_xp(campaign, who)),
                lambda who: "good" if self._level_due(who) else "",
            ),
            Column(
                "Purse, gp",
                lambda who: in_gold(who.purse),
                6.6,
                True,
                lambda who: money(who.purse),
                lambda who: "bad" if who.purse < 0 else "",
            ),
            Column(
                "Followers",
                lambda who: "{} of {}".format(*slots_used(campaign, who)),
                5.2,
                True,
                lambda who: f"Charisma {who.charisma} allows {slots_used(campaign, who)[1]}.",
            ),
            Column("Now", lambda who: whereabouts(campaign, who), tone=lambda _: "muted"),
        ]

    def _commands(self) -> list[Command[Person]]:
        runner, table = self.runner, self.table

        def form(show: Callable[[ActionRunner, Person], object]) -> Callable[[Person], object]:
            return lambda who: show(runner, who)

        def player(who: Person) -> None:
            open_player(runner, roster(self.campaign).players[who.player_id or 0])

        return [
            Command("Edit…", form(open_sheet), key="F2"),
            Command("Give coins…", lambda _: open_gift(runner, table.selected), key="G"),
            Command("Gain…", lambda _: open_coins(runner, table.selected, 1), key="+"),
            Command("Spend…", lambda _: open_coins(runner, table.selected, -1), key="-"),
            Command("Award XP…", lambda _: open_award_xp(runner, table.selected), key="X"),
            Command("Ledger", lambda who: runner.tab_wanted.emit("Chronicle", who.id)),
            Command("Wound or heal…", form(open_wound), key="W", tucked=True),
            Command("Holdings, debts and marks…", form(open_holdings), tucked=True),
            Command("Gain the level", self._gain_level, self._level_due, tucked=True),
            Command("Edit the player…", player, lambda who: who.player_id is not None, tucked=True),
            Command("Retire", self._retire, tucked=True),
            Command("Record death…", form(open_death), tucked=True),
        ]

    def _level_due(self, who: Person) -> bool:
        return who.level_due(next_level_xp(self.campaign, who))

    def _gain_level(self, who: Person) -> None:
        from app.actions.awards import gain_level

        self.do(gain_level, who.id)

    def _retire(self, who: Person) -> None:
        from app.actions.party import retire

        self.do(retire, who.id)

    def _draw_on_fund(self) -> None:
        who = self.table.current
        open_give_coins(self.runner, FUND, who.id if who else FUND)

    def refresh(self) -> None:
        self.fund.setText(f"Party fund: {money(state(self.campaign).fund)}")
        stashed = sum(item.quantity for item in stash(self.campaign))
        self.stash.setText(f"Stash: {counted(stashed, 'thing')}")
        self.stash.setVisible(bool(stashed))
        for control in (self.lists, self.party_holdings):
            control.setVisible(holdings_in_use(self.campaign))
        self.table.show_rows(roster(self.campaign).characters)

    def _show_character(self) -> None:
        who = self.table.current
        self.belongings.show_owner(who)
        self._details.setVisible(who is not None)
        if who:
            self._show_holdings(who)
            self.name.say(who.name)
            owed = (debts := owed_to(self.campaign, who.id)) and clipped(f"Is owed {debts}.", NOTES_SHOWN)
            untold = f"Level {who.level} is a secret." * bool(secret_levels(self.campaign, who))
            self.facts.say("\n".join(filter(None, (fighting(who), abilities(who), untold, owed))))
            notes = clipped(" ".join(who.notes.split()), NOTES_SHOWN)
            self.notes.say(f"GM notes: {notes}" if notes else "No GM notes. Edit the character to add some.", who.notes)

    def _show_holdings(self, who: Person) -> None:
        held, marks = holdings_in_force(self.campaign, who.id), marks_of(self.campaign, who.id).values()
        wanted = self.lists.currentIndex() and holdings_in_use(self.campaign)
        if wanted:
            self.holdings.show_owner(who.id)
        self._lists.setCurrentWidget(self.holdings if wanted else self.belongings)
        self.lists.setTabText(1, f"Holdings ({len(held):,})" if held else "Holdings")
        self.marks.say(
            "Marks: " + clipped(", ".join(m.name + f" {m.amount:,}" * (m.amount != 1) for m in marks), MARKS_SHOWN)
        )
        self.marks.setVisible(bool(marks))

    def begin(self, intent: object) -> None:
        if isinstance(intent, int):
            self.table.pick(intent)
        self.setFocus()
