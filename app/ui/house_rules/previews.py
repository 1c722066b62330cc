"""What stays in sight under a page: the odds that a table gives, or what a calendar calls today."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.ui.house_rules.page import SettingsPage
from app.ui.theme import em
from app.ui.widgets.layout import boxed, card, column, row
from app.ui.widgets.odds import OddsBars
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import ElidedLabel, Label
from app.views.house_rules import OddsTable, hiring_table_odds, promotion_table_odds, shipped_calendars
from rules.calendar import Calendar
from rules.calendar_edits import keeping_today
from rules.settings import Place
from rules.words import capital, counted

ODDS: dict[Place, Callable[[Any], OddsTable]] = {("hiring",): hiring_table_odds, ("promotion",): promotion_table_odds}
SIDE_BY_SIDE = 3


class OddsPreview(QWidget):
    def __init__(self, page: SettingsPage) -> None:
        super().__init__()
        self.page, self.caption, self.grid = page, ElidedLabel("", "muted"), QGridLayout()
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setHorizontalSpacing(22)
        self.cases: list[tuple[QWidget, Label, OddsBars]] = []
        self.shown, odds = QCheckBox("Odds"), boxed(self.grid)
        self.shown.setChecked(True)
        self.shown.setToolTip("Untick it to give the settings the room.")
        self.shown.toggled.connect(odds.setVisible)
        self.setLayout(column(card(row(self.shown, (self.caption, 1)), odds, gap=4)))
        page.changed.connect(self.refresh)
        page.replaced.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = ODDS[self.page.place](self.page.value)
        self.caption.say("As they were before the problem marked above." if self.page.problem else table.caption)
        for index in range(len(self.cases), len(table.cases)):
            title, bars = Label(), OddsBars(columns=2)
            bars.setMinimumWidth(em(8))  # With large text they give way, so that Save stays on the screen.
            self.cases.append((box := boxed(column(title, bars, gap=2)), title, bars))
            self.grid.addWidget(box, *divmod(index, SIDE_BY_SIDE))
        for index, (box, _, _) in enumerate(self.cases):
            box.setVisible(index < len(table.cases))
        for (_, title, bars), (name, odds) in zip(self.cases, table.cases.items(), strict=False):
            title.setText(name)
            bars.show_odds([(capital(result), odds.get(result, Fraction())) for result in table.results])


class CalendarPreview(QWidget):
    def __init__(self, page: SettingsPage, saved: Calendar, today: int) -> None:
        super().__init__()
        self.page, self.saved, self.today, self.date = page, saved, today, ElidedLabel()
        self.picker = Picker("Calendar to use", letters=18)
        self.picker.currentIndexChanged.connect(lambda: page.set_value(self.picker.value))
        self.setLayout(column(card(row(Label("Use the calendar", "strong"), self.picker, 8, (self.date, 1)))))
        self._own: Calendar | None = None
        page.changed.connect(self.refresh)
        page.replaced.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        calendar: Calendar = self.page.value
        if calendar not in shipped_calendars():
            self._own = calendar
        own = [(self._own, f"Your own: {self._own.name}")] if self._own else []
        self.picker.offer([*((shipped, shipped.name) for shipped in shipped_calendars()), *own])
        self.picker.pick(calendar)
        calendar = keeping_today(calendar, self.saved, self.today)
        year = counted(len(calendar.days_of_year(calendar.date(self.today).year)), "day")
        self.date.say(f"Today is {calendar.format_long(self.today)}. This year has {year}.")


def add_preview(page: SettingsPage, saved: Calendar, today: int) -> None:
    if page.place in ODDS:
        page.box.addWidget(OddsPreview(page))
    elif isinstance(page.value, Calendar):
        page.box.insertWidget(0, CalendarPreview(page, saved, today))
