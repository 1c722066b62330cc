"""One month of the campaign's calendar, with activities, delves and dated notes."""

from collections import Counter
from functools import partial
from itertools import groupby

from msgspec import Struct, structs
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.actions.downtime import notes
from app.actions.downtime.notes import NoteSheet
from app.ui.action_runner import ActionRunner
from app.ui.downtime.colours import colour_of
from app.ui.downtime.drawing import CENTRE, RIGHT, describe, sized, tone, write
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.compound import Compound
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from app.ui.widgets.speech import announce
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, Label, button, clipped, on_one_line
from app.views.base import ruleset, today
from app.views.downtime.notes import DatedNote, notes_between
from app.views.downtime.timeline import Bar, BarState, delves, lanes
from rules.calendar import Calendar
from rules.calendar_spans import MonthSpan
from rules.words import capital

FITS_A_ROW, MOST_SPELT_OUT = 30, 320  # letters of a note


class Happening(Struct, frozen=True):
    text: str
    tip: str
    note: DatedNote | None = None
    bar: Bar | None = None


def lay_out(calendar: Calendar, month: MonthSpan) -> dict[int, tuple[int, int | None]]:
    """Each day's row and weekday. A day outside the week has a row to itself."""
    places: dict[int, tuple[int, int | None]] = {}
    line, last = -1, None
    for day in month.days:
        weekday = calendar.date(day).weekday
        line += weekday is None or last is None or weekday <= last
        places[day], last = (line, weekday), weekday
    return places


class MonthGrid(QWidget):
    picked = Signal(object)  # a day
    opened = Signal()

    def __init__(self, calendar: Calendar) -> None:
        super().__init__()
        self.calendar, self.today, self.day = calendar, 0, 0
        self.happenings: dict[int, list[Happening]] = {}
        self._places: dict[int, tuple[int, int | None]] = {}
        self._rows = 1
        self.setAccessibleName("Month")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_month(self, calendar: Calendar, now: int, day: int, happenings: dict[int, list[Happening]]) -> None:
        self.calendar, self.today, self.day, self.happenings = calendar, now, day, happenings
        self._places = lay_out(calendar, calendar.month_of(day))
        self._rows = max(line for line, _ in self._places.values()) + 1
        self.setMinimumSize(em(3.5) * len(calendar.weekdays), em(2) + em(3) * self._rows)
        self.setAccessibleDescription(calendar.format(day))
        self.update()

    def cell(self, day: int) -> QRect:
        line, weekday = self._places[day]
        width, height = (self.width() - 1) // len(self.calendar.weekdays), (self.height() - em(2) - 1) // self._rows
        across = width * len(self.calendar.weekdays) if weekday is None else width
        return QRect((weekday or 0) * width, em(2) + line * height, across, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - 1) // len(self.calendar.weekdays)
        with QPainter(self) as painter:
            painter.setFont(sized(self.font(), 0.92, bold=True))
            for index, name in enumerate(self.calendar.weekdays):
                write(painter, QRect(index * width, 0, width, em(2)), name, "muted", CENTRE)
            for _, days in groupby(self._places, key=lambda day: self._places[day][0]):
                week = list(days)
                if self.cell(week[0]).united(self.cell(week[-1])).intersects(event.rect()):
                    self._paint_week(painter, week)

    def _paint_week(self, painter: QPainter, week: list[int]) -> None:
        """Each bar runs across its days, on the first track that is free for all of them."""
        spans: dict[tuple[int, int], tuple[Happening, list[int]]] = {}
        for day in sorted(week, key=lambda day: day == self.day):
            self._paint_day(painter, day)
        for day in week:
            for each in self.happenings.get(day, ()):
                spans.setdefault((id(each), day if each.note else 0), (each, []))[1].append(day)
        line, top = em(1.2), em(1.4) + 3
        room = (self.cell(week[0]).height() - top) // line
        taken: set[tuple[int, int]] = set()
        hidden: Counter[int] = Counter()
        painter.setFont(sized(self.font(), 0.85))
        for each, days in sorted(spans.values(), key=lambda span: not span[0].note):
            track = next((t for t in range(room) if not any((t, day) in taken for day in days)), None)
            if track is None:
                hidden.update(days)
                continue
            taken.update((track, day) for day in days)
            across = self.cell(days[0]).united(self.cell(days[-1]))
            strip = QRect(across.x() + 2, across.y() + top + track * line, across.width() - 3, line - 1)
            if each.bar:
                painter.fillRect(
                    strip, colour_of(each.bar.activity, 0.9 if each.bar.phase is BarState.UNDER_WAY else 0.45)
                )
                if each.bar.phase is BarState.STUCK:
                    painter.setPen(tone("bad"))
                    painter.drawRect(strip.adjusted(0, 0, -1, -1))
            write(
                painter,
                strip.adjusted(4, 0, -2, 0),
                each.text if each.bar else f"◆ {each.text}",
                "ink" if each.bar else "brass",
            )
        for day, number in hidden.items():
            write(painter, self._top(day), f"+{number} ", "on_accent" if day == self.today else "muted", RIGHT)

    def _top(self, day: int) -> QRect:
        cell = self.cell(day)
        return QRect(cell.x() + 1, cell.y() + 1, cell.width() - 1, em(1.4))

    def _paint_day(self, painter: QPainter, day: int) -> None:
        cell, festival, now = self.cell(day), self._places[day][1] is None, day == self.today
        painter.fillRect(cell, tone("hover" if festival else "stripe" if day < self.today else "card"))
        painter.setPen(tone("rule"))
        painter.drawRect(cell)
        if now:
            painter.fillRect(self._top(day), tone("accent"))
        if day == self.day:
            painter.setPen(QPen(tone("accent" if self.hasFocus() else "edge"), 2))
            painter.drawRect(cell.adjusted(1, 1, -1, -1))
        title = self.calendar.format_short(day) if festival else str(self.calendar.date(day).day)
        painter.setFont(sized(self.font(), 0.92, bold=True))
        write(painter, self._top(day).adjusted(5, 0, 0, 0), title + " today" * now, "on_accent" if now else "muted")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for day in self._places:
            if self.cell(day).contains(event.position().toPoint()):
                self.picked.emit(day)
                return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, week, month = Qt.Key, len(self.calendar.weekdays), self.calendar.month_of(self.day)
        days = {key.Key_Left: self.day - 1, key.Key_Right: self.day + 1, key.Key_Home: self.today}
        days |= {key.Key_Up: self.day - week, key.Key_Down: self.day + week}
        days |= {key.Key_PageUp: self.calendar.month_of(month.first - 1).first, key.Key_PageDown: month.days.stop}
        if event.key() in days:
            self.picked.emit(days[key(event.key())])
            happening = "; ".join(each.text for each in self.happenings.get(self.day, ())) or "nothing"
            announce(self, f"{self.calendar.format(self.day)}: {happening}")
        elif event.key() in (key.Key_Return, key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class MonthView(Compound):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner, self.day = runner, 0
        self.title, self.date = ElidedLabel("", "heading"), ElidedLabel("", "heading")
        self.grid = MonthGrid(ruleset(runner.campaign).calendar)
        self.grid.picked.connect(self.pick)
        self.grid.opened.connect(self.add_note)
        columns = [
            Column[Happening](
                "That day", lambda h: h.text, tip=lambda h: h.tip, tone=lambda h: "brass" if h.note else ""
            )
        ]
        self.table = Table("That day", columns, lambda each: each.tip, "Nothing yet. Add a note, or give an order.")
        commands = [
            Command[Happening]("Edit", self._edit_note, lambda each: each.note),
            Command[Happening]("Remove", self._remove_note, lambda each: each.note, "Del"),
        ]
        buttons = row(button("Add a note…", self.add_note), CommandBar(self.table, commands), STRETCH, gap=6)
        self.in_full = Label("", wrap=True)
        self.table.picked.connect(self._spell_out)
        side = boxed(column(self.date, (self.table, 1), self.in_full, buttons))
        self._area = scrolling(self.grid)
        self.setLayout(row((column(self.title, (self._area, 1), gap=2), 5), (side, 2), gap=12))
        self.home = self.grid

    def pick(self, day: int) -> None:
        self.day = day
        self.refresh()
        centre = self.grid.cell(day).center()
        self._area.ensureVisible(centre.x(), centre.y())

    def turn(self, pages: int) -> None:
        """0 goes back to today."""
        month = self.grid.calendar.month_of(self.day)
        before = self.grid.calendar.month_of(month.first - 1).first
        self.pick(month.days.stop if pages > 0 else before if pages else self.grid.today)

    def refresh(self) -> None:
        campaign = self.runner.campaign
        calendar, now = ruleset(campaign).calendar, today(campaign)
        if now != self.grid.today or not self.title.text():
            self.day = now
        month = calendar.month_of(self.day)
        window = campaign, month.first, month.days.stop
        found = {day: [_noted(note) for note in noted] for day, noted in notes_between(*window).items()}
        bars = [("", bar) for bar in delves(*window)]
        bars += [(lane.person.name, bar) for lane in lanes(*window) for bar in lane.bars]
        for who, bar in bars:
            text = f"{who}: {bar.doing}" if who else capital(bar.doing)
            text += " (waits for you)" * (bar.phase is BarState.STUCK)
            happening = Happening(text, f"{who}\n{describe(bar, calendar, now)}".strip(), bar=bar)
            for day in range(max(bar.start, month.first), min(bar.end, month.days.stop)):
                found.setdefault(day, []).append(happening)
        self.grid.show_month(calendar, now, self.day, found)
        self.title.say(calendar.format_month(self.day))
        self.date.say(f"{calendar.weekday_name(self.day)} {calendar.format_short(self.day)}".strip())
        self.table.show_rows(found.get(self.day, []))
        self._spell_out()

    def _spell_out(self) -> None:
        """A row has room only for the start of a note."""
        each = self.table.current
        long = each is not None and each.note is not None and len(each.text) > FITS_A_ROW
        self.in_full.say(clipped(each.text, MOST_SPELT_OUT) if each and long else "")
        self.in_full.setVisible(long)

    def add_note(self) -> None:
        day = self.day
        FormDialog(
            self.runner,
            f"A note for {self.grid.calendar.format(day)}",
            StructForm(NoteSheet),
            lambda play, sheet: notes.add_dated_note(play, day, **structs.asdict(sheet)),
            verb="Add the note",
        ).open()

    def _edit_note(self, happening: Happening) -> None:
        if note := happening.note:
            form = StructForm(NoteSheet(note.text, note.repeats, note.secret, note.stops))
            title = f"The note of {self.grid.calendar.format(note.day)}"
            FormDialog(self.runner, title, form, lambda play, sheet: notes.edit_dated_note(play, note.id, sheet)).open()

    def _remove_note(self, happening: Happening) -> None:
        if happening.note:
            self.runner.run(partial(notes.remove_dated_note, note_id=happening.note.id))


def _noted(note: DatedNote) -> Happening:
    marks = ["GM only" if note.secret else "Known to the players"]
    marks += [] if note.repeats is notes.Repeats.NEVER else [f"repeats {note.repeats}"]
    text = on_one_line(note.text[:300]) + (" (GM only)" if note.secret else "")
    return Happening(text, f"{note.text}\n{', '.join(marks)}", note)
