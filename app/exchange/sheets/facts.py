"""What a sheet says of the campaign as a whole: the session number, the party fund, the date and the house rules."""

import re
from collections.abc import Sequence

from app.actions.downtime.clock import set_date
from app.actions.importing import count_sessions, set_fund
from app.actions.play import Play
from app.exchange.formulas import restored
from app.exchange.house_rules import HEADING, plan_house_rules
from app.exchange.plan import Change, Plan, PlanLine, held_back
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.gm_only import plainly_hides
from app.exchange.sheets.grid import Grid
from app.exchange.sheets.rows import SheetRow
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign, ruleset, state
from app.views.session import session
from rules.money import money, read_money
from rules.refusal import BadInput

_SHARED = r"(?:the )?(?:party|group|common|shared)(?:['’]s)? "
_COINS = r"funds?|treasury|treasure|purse|pool|kitty|gold"
FUND = re.compile(rf"(?i){_SHARED}(?:{_COINS}|loot|stash|gear)\b|(?:the )?(?:treasury|party|stash)$")
FUND_SUM = re.compile(rf"(?i)(?:{_SHARED}(?:{_COINS})|treasury) ?[:=]? ?(-?\d[\w,. ]{{0,40}})")
SESSION = re.compile(r"(?i)(?:(last|latest|current|next) )?sessions?(?: number| no\.?| played)?[ :=#]*(\d{1,5})")
SESSION_IN_TITLE = re.compile(r"(?i)\bsession #?(\d{1,5})\b")
SECRET_FUND = re.compile(r"Of that, secret (-?\d{1,9}(?:\.\d\d?)?)")
DAY = re.compile(r"Day number (-?\d{1,7})(?: .*)?")


def _is_a_fact(text: str) -> bool:
    return bool(SESSION.fullmatch(text) or FUND_SUM.fullmatch(text))


def headerless_table(grid: Grid) -> SheetTable | None:
    """House rules with a line in each row, or labels with their values beside them."""
    texts = [" ".join(filter(None, cells)) for number, cells in grid.rows[:30] if number not in grid.left_out]
    if texts and texts[0].startswith(HEADING.splitlines()[0]):
        return SheetTable(grid.name, SheetKind.RULES, (), (), grid.rows)
    if len(grid.rows) <= len(texts) and sum(map(_is_a_fact, texts)) in (1, 2):
        return SheetTable(grid.name, SheetKind.CAMPAIGN, (), (), grid.rows, grid.decimal_comma)
    return None


def plan_rules_sheet(campaign: Campaign, table: SheetTable, _: ImportQuestions) -> Plan:
    return plan_house_rules(campaign, "\n".join("".join(map(restored, cells)) for _, cells in table.rows))


def plan_campaign_sheet(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    facts, lines = CampaignFacts(campaign, questions), []
    for number, cells in table.rows:
        text = " ".join(filter(None, cells))
        lines += facts.read(text, number) or [PlanLine(Change.SKIP, text[:60], "Nothing to import.", number)]
    return Plan(table.kind, lines, facts.apply)


class CampaignFacts:
    def __init__(self, campaign: Campaign, questions: ImportQuestions) -> None:
        self.campaign, self.questions = campaign, questions
        self.fund: int | None = None
        self.secret_fund = 0
        self.played: int | None = None
        self.day: int | None = None

    def read(self, text: str, row: int | None = None) -> list[PlanLine]:
        """A title or a note, which may say nothing."""
        try:
            if stated := FUND_SUM.fullmatch(text):
                return [self._fund(read_money(stated[1]), row)]
        except BadInput as error:
            return [held_back(BadInput(f"Party fund: {error}"), text, row)]
        if (stated := SECRET_FUND.fullmatch(text)) and not state(self.campaign).fund:
            self.secret_fund = read_money(stated[1])
            return [PlanLine(Change.ADD, "Secret part of the fund", money(self.secret_fund), row)]
        if stated := DAY.fullmatch(text):
            return [self._day(int(stated[1]), row)]
        if stated := SESSION.fullmatch(text):
            return [self._session(int(stated[2]) - ((stated[1] or "").casefold() == "next"), row)]
        if (named := SESSION_IN_TITLE.search(text[:300])) and not state(self.campaign).session:
            number = int(named[1])
            played = self.questions.offer(
                f"“{text[:60]}” names a session. Which is the next?",
                {"Session 1": 0, f"Session {number + 1}": number, f"Session {number}": number - 1},
            )
            return [self._session(played, row)] if played > 0 else []
        return []

    def fund_in_prose(self, page: Sequence[str]) -> list[PlanLine]:
        """One of several sums may be an old one, and one near a GM-only heading a secret."""
        sums = list(filter(FUND_SUM.fullmatch, page))
        if len(sums) == 1 and self.fund is None and not any(map(plainly_hides, page)):
            return self.read(sums[0])
        return [PlanLine(Change.SKIP, text[:60], "It may be old, or GM-only.") for text in sums[:6]]

    def fund_row(self, record: SheetRow) -> list[PlanLine]:
        copper = record.total("purse", [record.money("purse"), *record.other_coins()])
        return [] if copper is None else [self._fund(copper, record.number)]

    def _fund(self, copper: int, row: int | None) -> PlanLine:
        if self.fund not in (None, copper):
            return PlanLine(Change.PROBLEM, "Party fund", "The sheet gives the party fund twice. Keep one sum.", row)
        was, self.fund = state(self.campaign).fund, copper
        if was == copper:
            return PlanLine(Change.SAME, "Party fund", money(copper), row)
        return PlanLine(Change.CHANGE, "Party fund", f"{money(was)} → {money(copper)}", row)

    def _session(self, played: int, row: int | None) -> PlanLine:
        now = session(self.campaign)
        if played == now.number:
            return PlanLine(Change.SAME, "Session", f"{played:,}", row)
        if played < now.number or not now.ended:
            return PlanLine(Change.SKIP, f"Session {played:,}", f"This campaign is at session {now.number:,}.", row)
        self.played = played
        return PlanLine(Change.CHANGE, "Session", f"{played:,} played, so the next is session {played + 1:,}", row)

    def _day(self, day: int, row: int | None) -> PlanLine:
        now, date_of = state(self.campaign), ruleset(self.campaign).calendar.format
        if day == now.today:
            return PlanLine(Change.SAME, "Today", date_of(day), row)
        if now.session:
            return PlanLine(Change.SKIP, date_of(day), "Play has begun here, so today's date stays.", row)
        self.day = day
        return PlanLine(Change.CHANGE, "Today", f"{date_of(now.today)} → {date_of(day)}", row)

    def apply(self, play: Play) -> None:
        if self.day is not None:
            set_date(play, self.day)
        if self.fund is not None:
            set_fund(play, self.fund, self.secret_fund)
        if self.played is not None:
            count_sessions(play, self.played)
