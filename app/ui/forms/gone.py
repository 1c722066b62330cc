"""Those who are out of play: the graveyard, the retired and former followers."""

from PySide6.QtCore import QTimer

from app.actions.people import bring_back
from app.actions.revival import revive
from app.actions.succession import hand_on_estate
from app.ui.action_runner import ActionRunner
from app.ui.forms.people import open_sheet
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.entries import EntryList
from app.ui.widgets.layout import row
from app.ui.widgets.table import MOST_SHOWN, Column, Table, Tone
from app.ui.widgets.text import search_box
from app.views.base import format_day
from app.views.chronicle import entries
from app.views.debts import lender
from app.views.estates import estate_of, is_unsettled, last_receiver, left_behind
from app.views.people import gone, person, players
from rules.people import Person, Rank, Status

HISTORY = 40
FIRST_SCREEN, THE_REST_MS = 20, 100  # A long list is painted before it is whole.
DEAD = "Graveyard", (Status.DEAD,), "Nobody has died. Yet."
RETIRED = "Retired characters", (Status.RETIRED,), "Nobody has retired."
FORMER = "Former followers", (Status.LEFT, Status.DISMISSED), "No follower has left."


class GoneDialog(Dialog):
    manual_page = "party.md#the-dead"

    def __init__(self, runner: ActionRunner, title: str, statuses: tuple[Status, ...], empty: str) -> None:
        super().__init__(runner.window, title, 92, 38)
        self.campaign, self._statuses = runner.campaign, statuses
        columns = (
            Column[Person]("Name", lambda who: who.name, 10),
            Column[Person]("Was", lambda who: who.calling, 8.5),
            Column[Person]("Of", self._whose, 9.5),
            Column[Person]("Date", lambda who: format_day(self.campaign, who.ended_day or 0), 11.5),
            Column[Person]("Fate", lambda who: who.fate),
            Column[Person]("Estate", self._estate, 10, tone=self._estate_tone),
        )
        self.table = Table(title, columns, lambda who: who.id, empty)
        self.search = search_box("Find by name")
        self.history = EntryList(self.campaign, "History", "", lambda entry: format_day(self.campaign, entry.day))
        self.history.setFixedWidth(em(21))
        back = revive if Status.DEAD in statuses else bring_back
        commands = [
            Command[Person]("Edit…", lambda who: open_sheet(runner, who)),
            Command[Person]("Bring back", lambda who: runner.run(lambda play: back(play, who.id))),
            Command[Person](
                "Hand on the estate…",
                lambda who: runner.run(lambda play: hand_on_estate(play, who.id)),
                lambda who: is_unsettled(self.campaign, who),
            ),
        ]
        footer = self.close_row(CommandBar(self.table, commands))
        self.fill(self.search, (row((self.table, 1), self.history), 1), footer=footer)
        self.table.picked.connect(self._show_history)
        self.search.textChanged.connect(self.refresh)
        self.keep_fresh(runner, self.refresh)
        self._list(FIRST_SCREEN)
        QTimer.singleShot(THE_REST_MS, self, lambda: self.refresh() if self.isVisible() else None)
        self.table.setFocus()

    def _whose(self, who: Person) -> str:
        if who.rank is Rank.CHARACTER:
            return players(self.campaign)[who.player_id].name if who.player_id else ""
        return person(self.campaign, who.master_id).name if who.master_id else ""

    def _estate(self, who: Person) -> str:
        if estate_of(self.campaign, who):
            return "waits"
        if left_behind(self.campaign, who):
            return "followers wait"
        bequest = last_receiver(self.campaign, who.id)
        return f"to {lender(self.campaign, bequest.receiver_id).name}" if bequest else ""

    def _estate_tone(self, who: Person) -> Tone:
        return "brass" if is_unsettled(self.campaign, who) else "muted"

    def refresh(self) -> None:
        self._list(MOST_SHOWN)

    def _list(self, most: int) -> None:
        self.table.show_rows(gone(self.campaign, self._statuses, self.search.text().strip(), most))

    def _show_history(self) -> None:
        who = self.table.current
        self.history.show_entries(entries(self.campaign, about=who.id, limit=HISTORY) if who else [])


def open_gone(runner: ActionRunner, who: Person) -> None:
    """Whichever list has them, at their name."""
    dialog = GoneDialog(runner, *next(each for each in (DEAD, RETIRED, FORMER) if who.status in each[1]))
    dialog.refresh()
    if not dialog.table.pick(who.id):
        dialog.search.setText(who.name)
        dialog.table.pick(who.id)
    dialog.open()


def open_graveyard(runner: ActionRunner) -> None:
    GoneDialog(runner, *DEAD).open()


def open_retired(runner: ActionRunner) -> None:
    GoneDialog(runner, *RETIRED).open()


def open_former_followers(runner: ActionRunner) -> None:
    GoneDialog(runner, *FORMER).open()
