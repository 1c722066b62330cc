"""Asks for a date of the campaign's calendar."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.guard import Guard
from app.ui.widgets.text import Label
from app.views.base import ruleset, today
from rules.calendar import Year
from rules.fields import about, between
from rules.refusal import BadInput, Refusal
from rules.words import counted


class DateSheet(Struct, frozen=True):
    day: Annotated[int, between(1, 100_000), about("Day")]
    month: Annotated[int, about("Month")]
    year: Annotated[Year, about("Year")]


class DateDialog(Dialog):
    """`check` may refuse a day for good. Any other refusal is for `then` to meet."""

    def __init__(
        self,
        runner: ActionRunner,
        title: str,
        verb: str,
        note: str,
        day: int,
        then: Callable[[int], object],
        check: Callable[[int], Refusal | None] = lambda day: None,
    ) -> None:
        super().__init__(runner.window, title)
        self._calendar, self._today = ruleset(runner.campaign).calendar, today(runner.campaign)
        self._then, self._check = then, check
        date = self._calendar.date(day)
        months = [(index, month.name) for index, month in enumerate(self._calendar.months)]
        self.form = StructForm(DateSheet(date.day, date.month, date.year), {"month": months})
        self.form.changed.connect(self._read)
        self.reading = Label("", "strong", wrap=True)
        self.guard = Guard(verb, self._submit, self.cancel_button(), stacked=True)
        self.guard.button.setDefault(True)
        self._read()
        self.fill(Label(note, "muted", wrap=True), self.form, self.reading, footer=self.guard)
        self.form.setFocus()

    def _read(self) -> int | None:
        sheet = self.form.peek(mark=True)
        self.guard.idle()
        if sheet is None:
            return None
        try:
            day = self._calendar.day_number(sheet.year, sheet.month, sheet.day)
        except BadInput as error:
            self.guard.guard(error.refusal)
            return None
        gap = day - self._today
        distance = f"{counted(abs(gap), 'day')} {'from now' if gap > 0 else 'ago'}" if gap else "today"
        self.reading.setText(f"{self._calendar.weekday_name(day)} {self._calendar.format(day)}: {distance}".strip())
        refusal = self._check(day)
        self.guard.guard(refusal if refusal and refusal.final else None)
        return day

    def _submit(self, _overrule: bool) -> None:
        if (day := self._read()) is not None:
            self.accept()
            self._then(day)
