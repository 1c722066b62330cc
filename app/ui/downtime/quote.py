"""What an order will cost, when it ends and what may come of it."""

from PySide6.QtWidgets import QFrame

from app.ui.downtime.chart import Chart, Point
from app.ui.downtime.drawing import span_of
from app.ui.theme import em
from app.ui.widgets.layout import column
from app.ui.widgets.odds import OddsBars
from app.ui.widgets.procedure_odds import ProcedureOddsView
from app.ui.widgets.text import Label
from app.views.downtime.offers import Estimate, Timing
from rules.calendar import Calendar
from rules.downtime.activity import Prospect, Quote
from rules.downtime.own import OwnActivity
from rules.money import GP, money
from rules.words import capital, counted, percent

MOST_ODDS = 12
MOST_OWN_ODDS = 6
GM_ONLY = "It would show a level that only you know of, so their own player will not be told of it either."


class QuoteCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.when, self.cost = Label("", "strong", wrap=True), Label(wrap=True)
        self.gain, self.warning = Label(wrap=True), Label("", "bad", wrap=True)
        self.odds, self.own_odds = OddsBars(), ProcedureOddsView(MOST_OWN_ODDS)
        self.chart = Chart("Chance of success by week", "research", ("Done by", "week", "gp spent"))
        self.chart.setMinimumHeight(em(10))
        self.setLayout(
            column(
                self.when, self.cost, self.gain, self.odds, self.own_odds, self.chart, self.warning, margin=10, gap=5
            )
        )

    def show_estimate(self, estimate: Estimate, timing: Timing, calendar: Calendar) -> None:
        quote = estimate.quote or Quote("")
        self.when.setText(_when(estimate, timing, calendar))
        self.cost.setText(_cost(estimate, timing))
        again = (timing.until_stopped or timing.times > 1) and bool(quote.odds or quote.trial)
        self.gain.setText(f"{quote.gain} {'The odds are for the first time.' * again}".strip())
        self.warning.setText(
            " ".join(
                filter(None, (quote.warning, estimate.clash, _looming(estimate, timing), GM_ONLY * estimate.gm_only))
            )
        )
        # Over many weeks the exact fractions run to dozens of digits, and the chart says it better.
        odds = (
            []
            if quote.prospects
            else [(capital(quote.meanings.get(name, name)), chance) for name, chance in quote.odds.items()]
        )
        self.odds.show_odds(odds[:MOST_ODDS])
        self.chart.show_points([_point(week) for week in quote.prospects])
        parts = (self.gain, self.gain.text()), (self.warning, self.warning.text()), (self.odds, odds)
        self.own_odds.count(*quote.trial) if quote.trial else self.own_odds.clear()
        for part, content in (*parts, (self.chart, quote.prospects), (self.own_odds, quote.trial)):
            part.setVisible(bool(content))


def _when(estimate: Estimate, timing: Timing, calendar: Calendar) -> str:
    start, days, open_ended = estimate.start, estimate.days, estimate.activity.open_ended
    length = ("at least " if open_ended else "") + counted(days, "day")
    if start is None:
        return f"{capital(length)}, once the order ahead of it is stopped"
    if estimate.activity.recurs:
        return f"Each month from {calendar.format_short(start)}, beside their other orders"
    if not days:
        return f"On {calendar.format_short(start)} · it takes no time"
    if timing.until_stopped:
        return f"From {calendar.format_short(start)} until stopped · {length} each time"
    span = span_of(calendar, start, start + days * timing.times, open_ended or estimate.unsure)
    beside = "" if estimate.activity.occupies(estimate.plan) else ", beside their other orders"
    return f"{span} · {length}" + (f", {timing.times:,} times" if timing.times > 1 else "") + beside


def _cost(estimate: Estimate, timing: Timing) -> str:
    cost, doer = estimate.cost, estimate.doer
    if not cost.total:
        return "Nothing is paid at the start." if isinstance(estimate.activity, OwnActivity) else "Costs nothing."
    each = " each time" if timing.until_stopped or timing.times > 1 else ""
    text = f"Costs {money(cost.total)}{' a week' if estimate.activity.open_ended else each}"
    text += f"; spiritual energy pays {money(energy)}" if (energy := cost.from_energy(doer.energy)) else ""
    text += f"; the library keeps {money(cost.library)}" if cost.library else ""
    return f"{text}. {doer.name} has {money(doer.person.purse)}."


def _looming(estimate: Estimate, timing: Timing) -> str:
    """An empty purse refuses an order only when it comes to start."""
    cost, doer = estimate.cost, estimate.doer
    short = cost.from_purse(doer.energy) + cost.total * (timing.times - 1) > max(0, doer.person.purse)
    warn = short and not estimate.refusal and not estimate.activity.open_ended
    return "Today's purse does not cover it all. Time will stop if it is short when a cost falls due." if warn else ""


def _point(week: Prospect) -> Point:
    tip = f"By the end of week {week.week}: {week.chance} ({percent(week.chance)}), for {money(week.spent)}"
    tip += "" if week.affordable else ", which is more than the purse holds"
    under = str(week.week), f"{week.spent // GP:,}"
    return Point(float(week.chance), percent(week.chance) if week.chance else "–", under, tip, not week.affordable)
