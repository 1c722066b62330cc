"""The town board."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox

from app.actions import town_board
from app.actions.town_board import CardSheet, card_sheet
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.today.links import in_brief
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.compound import Compound
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.paragraphs import Paragraph, ParagraphList
from app.ui.widgets.text import Label, button
from app.views.base import ruleset, state, today
from app.views.town_board import BoardCard, all_cards, card, done_in, open_cards

MOST_SHOWN = 100
HEADING = 2.3  # ems, with or without a button beside it
EMPTY = "Nothing is pinned up. Rumours, jobs and loose threads go here."
MANUAL = "today.md#the-town-board"


def open_card(
    runner: ActionRunner, pinned: BoardCard | None = None, on_pinned: Callable[[int], object] | None = None
) -> None:
    from app.ui.widgets.dialog import FormDialog
    from app.ui.widgets.form import StructForm

    if pinned:
        form = StructForm(card_sheet(pinned, today(runner.campaign)))
        FormDialog(
            runner,
            "Edit the card",
            form,
            lambda play, sheet: town_board.edit_card(play, pinned.id, sheet),
            manual_page=MANUAL,
        ).open()
    else:
        FormDialog(
            runner,
            "Pin a card",
            StructForm(CardSheet),
            town_board.pin_card,
            verb="Pin it up",
            width=34,
            on_done=on_pinned,
            manual_page=MANUAL,
        ).open()


class BoardColumn(Compound):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner, self._sought = runner, 0
        self.cards = ParagraphList[BoardCard]("Town board", EMPTY, lambda each: each.id)
        self.show_done = QCheckBox("Show all done")
        self.show_done.toggled.connect(self.refresh)
        self.pin = button("Pin a card…", lambda: open_card(runner, on_pinned=self.cards.pick))
        self.roll = button("Roll on a table…", self._roll)
        commands = [
            Command[BoardCard]("Edit…", lambda each: open_card(runner, each), key="F2"),
            Command[BoardCard]("Done", self._does(town_board.set_card_done, True), lambda each: not each.done, "D"),
            Command[BoardCard]("Reveal", self._does(town_board.set_card_secret, False), lambda each: each.secret),
            Command[BoardCard]("Hide", self._does(town_board.set_card_secret, True), lambda c: not c.secret, "", True),
            Command[BoardCard]("Reopen", self._does(town_board.set_card_done, False), lambda c: c.done, "", True),
            Command[BoardCard]("Remove", self._does(town_board.remove_card), key="Del", tucked=True),
        ]
        self.commands = CommandBar(self.cards, commands)
        title = Label("Town board", "heading")
        title.setMinimumHeight(em(HEADING))
        below = row(self.commands, STRETCH), row(self.roll, STRETCH, self.show_done)
        self.setLayout(column(row(title, STRETCH, self.pin), (self.cards, 1), *below, gap=6))
        self.home = self.cards

    def _roll(self) -> None:
        from app.ui.procedures.rolling import open_roll

        open_roll(self.runner)

    def _does(self, action: Callable[..., object], *arguments: object) -> Callable[[BoardCard], object]:
        return lambda each: self.runner.run(lambda play: action(play, each.id, *arguments))

    def refresh(self) -> None:
        """What was done in the latest session stays up until the next."""
        campaign = self.runner.campaign
        current = [*open_cards(campaign), *done_in(campaign, state(campaign).session)]
        cards = all_cards(campaign) if self.show_done.isChecked() else current
        shown = [each for place, each in enumerate(cards) if place < MOST_SHOWN or each.id == self._sought]
        paragraphs = [self._paragraphs(each) for each in shown]
        if len(cards) > len(shown):
            paragraphs[-1].append((f"…and {len(cards) - len(shown):,} older ones, which Search finds", "muted"))
        self.cards.show_rows(shown, paragraphs)
        if shown and self.cards.current is None:
            self.cards.pick(shown[0].id)
        self.roll.setVisible(bool(ruleset(campaign).procedures.table))
        self.commands.setVisible(bool(shown))
        self.show_done.setVisible(bool(shown) or bool(all_cards(campaign)))

    def seek(self, card_id: int) -> None:
        self._sought = card_id
        self.refresh()
        if not self.cards.pick(card_id) and card(self.runner.campaign, card_id).done:
            self.show_done.setChecked(True)
            self.cards.pick(card_id)
        self.setFocus()

    def _paragraphs(self, pinned: BoardCard) -> list[Paragraph]:
        date = "" if pinned.day is None else ruleset(self.runner.campaign).calendar.format_short(pinned.day)
        marks = " · ".join(filter(None, (pinned.kind, date, "GM only" * pinned.secret)))
        text = (f"✓ {in_brief(pinned.text)}", "muted") if pinned.done else (in_brief(pinned.text), "ink")
        note = [(f"Your note: {in_brief(pinned.note)}", "muted")] if pinned.note and not pinned.done else []
        return [text, *note, (marks, "accent" if pinned.secret else "muted")]
