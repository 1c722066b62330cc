"""What happened to each person during the latest advance."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser

from app.ui.action_runner import ActionRunner
from app.ui.paper.copying import copy_recap
from app.ui.theme import colours, em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.text import Label, button, clipped
from app.views.base import Campaign, ruleset, today
from app.views.downtime.agenda import open_stops
from app.views.downtime.dated import dated_today
from app.views.downtime.engagements import engagements
from app.views.downtime.notes import notes_between
from app.views.downtime.report import MOST_LINES, Advance, PersonReport, ReportLine, reports
from app.views.town_board import open_cards
from rules.money import signed_money
from rules.stops import Stop
from rules.words import counted, signed

NOTES_LOOKED_BACK = 400


class ReportDialog(Dialog):
    manual_page = "downtime.md#advancing-the-clock"

    def __init__(
        self, runner: ActionRunner, advance: Advance, carry_on: Callable[[], object], stops: Sequence[Stop]
    ) -> None:
        campaign = runner.campaign
        calendar, now = ruleset(campaign).calendar, today(campaign)
        since = f"{calendar.format_from(advance.began, now)} to " * (advance.began != now)
        super().__init__(runner.window, since + calendar.format(now), 56, 46)
        self.page = QTextBrowser()
        self.page.setAccessibleName("Report")
        self.page.setTabChangesFocus(True)
        self.page.document().setDocumentMargin(10)
        self.page.setHtml(_page(campaign, advance, self.fontMetrics().horizontalAdvance))
        why = {each.text: clipped(f"Today: {each.text}", 200) for each in dated_today(campaign) if each.stops}
        for stop in (*stops, *open_stops(campaign)):
            why.setdefault(stop.text, stop.text)
        waiting = "\n".join(list(why.values())[:4])
        early = f"Time has stopped {counted(advance.until - now, 'day')} early.\n" if now < advance.until else ""
        alert = [Label((early + waiting).strip(), "bad", wrap=True)] if early or waiting else []
        self.carry_on = button(f"Carry on to {calendar.format_from(advance.until, now)}", self.accept)
        self.carry_on.clicked.connect(lambda: carry_on())
        recap = button("Copy recap", lambda: copy_recap(runner), tip="Without the secrets, for a chat")
        footer = self.close_row(recap, *[self.carry_on] * bool(early))
        self.fill(*alert, (self.page, 1), footer=footer)


def _page(campaign: Campaign, advance: Advance, measure: Callable[[str], int]) -> str:
    calendar, now = ruleset(campaign).calendar, today(campaign)
    sections = [(r.totals.name, _summary(campaign, r), r.lines) for r in reports(campaign)]
    passed = notes_between(campaign, max(advance.began, now - NOTES_LOOKED_BACK) + 1, now + 1)
    noted = [ReportLine(day, clipped(note.text, 300), note.secret) for day, notes in passed.items() for note in notes]
    cards = (card for card in open_cards(campaign) if card.day is not None and advance.began < card.day <= now)
    noted += [ReportLine(card.day or 0, clipped(card.text, 300), card.secret) for card in cards]
    noted.sort(key=lambda line: line.day)
    if noted:
        sections.append(("On the calendar", ReportLine(now, "", False), noted[-MOST_LINES:]))
    dates = {day: calendar.format_from(day, now) for day in {line.day for *_, lines in sections for line in lines}}
    width = max(map(measure, dates.values()), default=0) + em(1.2)
    return "".join(_section(*section, dates, width) for section in sections) or "Nothing happened to anyone."


def _summary(campaign: Campaign, report: PersonReport) -> ReportLine:
    """Secret if it counts anything that is."""
    totals, busy = report.totals, engagements(campaign).get(report.totals.person_id or 0)
    parts = [signed_money(totals.coin)] if totals.coin else []
    parts += [f"{signed(totals.xp)} XP"] if totals.xp else []
    parts += [f"now {busy.doing}"] if busy else []
    earlier = totals.lines - len(report.lines)
    parts += [f"{counted(earlier, 'earlier line')} in the chronicle"] if earlier else []
    secret = bool(totals.secret or earlier or (busy and busy.secret)) or any(line.secret for line in report.lines)
    return ReportLine(today(campaign), " · ".join(parts), secret and bool(parts))


def _section(title: str, summary: ReportLine, lines: Sequence[ReportLine], dates: dict[int, str], width: int) -> str:
    tones = colours()
    mark, counts = (f" <i style='color: {tones.accent}'>{words}</i>" for words in ("secret", "(counting secrets)"))
    head = f"<b style='font-size: large'>{escape(title)}</b> &nbsp; "
    head += f"<span style='color: {tones.brass}'>{escape(summary.text)}</span>{counts * summary.secret}"
    rows = [f"<tr><td colspan='2'>{head}</td></tr>"]
    for index, line in enumerate(lines):
        spelt = "" if index and lines[index - 1].day == line.day else dates[line.day]
        date = f"<td width='{width}' style='color: {tones.muted}; white-space: pre'>{escape(spelt)}</td>"
        rows.append(f"<tr>{date}<td>{escape(line.text)}{mark * line.secret}</td></tr>")
    # A table each, since Qt lays a page out bit by bit, but a table all at once.
    return f"<table width='100%' cellpadding='2' style='margin-bottom: 8px'>{''.join(rows)}</table>"
