"""A procedure's odds: each result's chance, and what it does to the purse and to XP."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtWidgets import QWidget

from app.ui.widgets.background import BackgroundWork, Breathe
from app.ui.widgets.layout import column
from app.ui.widgets.odds import OddsBars
from app.ui.widgets.text import Label
from rules.money import signed_money
from rules.procedures.odds import GM_DECIDES, Extent, ProcedureOdds, odds_of
from rules.procedures.program import Program
from rules.procedures.running import DONE
from rules.procedures.situation import NO_ONE, Situation
from rules.procedures.vocabulary import with_name
from rules.refusal import Refused
from rules.words import counted, signed

ROUNDED_FROM = 10_000  # An average of 100 gp or more is given to the gp.


def _xp(amount: int) -> str:
    return signed(amount) if amount else "0"


def format_extent(what: str, extent: Extent | None, written: Callable[[int], str], exact: bool) -> str:
    if not extent or not (extent.least or extent.most):
        return ""
    if extent.least == extent.most:
        return f"{what}: {written(extent.least)}"
    mean = round(extent.mean, -2) if abs(extent.mean) >= ROUNDED_FROM else extent.mean
    average = f"{'' if exact else 'about '}{written(round(mean))} on average"
    return f"{what}: {average}, from {'' if exact else 'about '}{written(extent.least)} to {written(extent.most)}"


class ProcedureOddsView(QWidget):
    def __init__(self, most_bars: int = 8, pause_ms: int = 0) -> None:
        super().__init__()
        self.odds: ProcedureOdds | None = None
        self._most_bars, self._name = most_bars, NO_ONE.name
        self.work: BackgroundWork[ProcedureOdds | str] = BackgroundWork(self, self._show, pause_ms)
        self.bars, self.figures, self.problem = OddsBars(), Label(wrap=True), Label("", "bad", wrap=True)
        self.setLayout(column(self.figures, self.problem, self.bars, gap=6))
        self.clear()

    def count(self, program: Program, situation: Situation) -> None:
        """What is showing stays until the new odds are ready."""

        def job(breathe: Breathe) -> ProcedureOdds | str:
            try:
                return odds_of(program, situation, breathe)
            except Refused as refused:
                return str(refused)

        self._name = (situation.subject or NO_ONE).name
        self.work.start(job)

    def clear(self) -> None:
        self.work.give_up()
        self._show("")

    def _show(self, found: ProcedureOdds | str) -> None:
        odds = self.odds = None if isinstance(found, str) else found
        chances = list(odds.results.items()) if odds and list(odds.results) != [DONE] else []
        if len(chances) > self._most_bars:
            others = chances[self._most_bars - 1 :]
            together = counted(len(others), "other result"), sum((chance for _, chance in others), Fraction())
            chances[self._most_bars - 1 :] = [together]
        self.bars.about = bool(odds and not odds.exact)
        self.bars.show_odds([(with_name(result, self._name), chance) for result, chance in chances])
        self.bars.setVisible(bool(chances))
        for label, text in ((self.figures, _figures(odds)), (self.problem, odds.problem if odds else str(found))):
            label.setText(text)
            label.setVisible(bool(text))


def _figures(odds: ProcedureOdds | None) -> str:
    if not odds:
        return ""
    lines = [
        format_extent("Purse", odds.purse, signed_money, odds.exact),
        format_extent("XP", odds.xp, _xp, odds.exact),
    ]
    if any(lines) and GM_DECIDES in odds.results:
        lines.append("That leaves out what the GM decides.")
    return "\n".join(filter(None, lines))
