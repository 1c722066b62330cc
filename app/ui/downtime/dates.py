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
from rules.calendar import Calendar
from rules.calendar_rows import Era, Year
from rules.fields import about, between
from rules.refusal import BadInput, Refusal
from rules.words import counted


class DateSheet(Struct, frozen=True):
    day: Annotated[int, between(0, 100_000), about("Day")]
    month: Annotated[int, about("Month")]
    year: Annotated[Year, about("Year")]
    era: Annotated[int, about("Era")]


def _months(calendar: Calendar) -> list[tuple[int, str]]:
    """Each month, and after it the festivals that its days are numbered round, which no number of it reaches."""
    unnumbered = [leap for leap in calendar.leap_days if leap.festival and not leap.numbered]
    return [
        (index, festival)
        for index, month in enumerate(calendar.months)
        for festival in dict.fromkeys(["", *(leap.festival for leap in unnumbered if leap.month == month.name)])
    ]


class DateDialog(Dialog):
    """`check` may refuse a day for good. Any other refusal is for `then` to meet."""

    manual_page = "downtime.md#advancing-the-clock"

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
        self._months = _months(self._calendar)
        eras = sorted(self._calendar.eras, key=lambda era: era.start)
        self._eras: list[Era | None] = [*eras] if eras and eras[0].year is None else [None, *eras]
        self.form = self._form(day)
        self.form.changed.connect(self._reread)
        self.reading = Label("", "strong", wrap=True)
        self.guard = Guard(verb, self._submit, self.cancel_button(), stacked=True)
        self.guard.button.setDefault(True)
        self._read()
        self.fill(Label(note, "muted", wrap=True), self.form, self.reading, footer=self.guard)
        self.form.setFocus()

    def _form(self, day: int) -> StructForm[DateSheet]:
        """It asks for the era only where a year's number depends on it."""
        calendar = self._calendar
        date, era = calendar.date(day), calendar.era_of(day)
        month, year = self._months.index((date.month, date.festival)), calendar.year_in_era(date.year, era)
        choices = {"month": list(enumerate(festival or calendar.months[at].name for at, festival in self._months))}
        if any(era.renumbers for era in calendar.eras):
            choices["era"] = list(enumerate(era.name if era else "Before these eras" for era in self._eras))
        asked = ["day", "month", "year", *["era"] * ("era" in choices)]
        return StructForm(DateSheet(date.day, month, year, self._eras.index(era)), choices, {"": asked})

    def _reread(self) -> None:
        self._read()
        self.fit()  # The reading may have taken a second line.

    def _read(self) -> int | None:
        sheet = self.form.peek(mark=True)
        self.guard.idle()
        self.reading.setText(" ")
        if sheet is None:
            return None
        (month, festival), year = (
            self._months[sheet.month],
            self._calendar.year_from_era(sheet.year, self._eras[sheet.era]),
        )
        try:
            day = self._calendar.day_number(year, month, sheet.day, festival)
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
