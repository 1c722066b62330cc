"""A sheet of deposits and withdrawals, which comes in as each person's bank balance."""

from msgspec import Struct

from app.actions.importing import enter_belongings
from app.exchange.plan import Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.belongings import BelongingsReader
from app.exchange.sheets.gm_only import HIDDEN, HiddenHeadings
from app.exchange.sheets.owners import OwnerFinder
from app.exchange.sheets.row_marks import marked_secret
from app.exchange.sheets.rows import SheetRow, coin_remarks, data_rows
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign
from rules.refusal import BadInput
from rules.words import capital

SUMS = {"deposited", "withdrawn", "balance"}


class Account(Struct):
    first_row: SheetRow
    total: int = 0
    stated: int | None = None  # the latest figure under Balance, with the rows since
    secret: bool = False

    def enter(self, record: SheetRow) -> None:
        change, stated = (record.money("deposited") or 0) - abs(record.money("withdrawn") or 0), record.money("balance")
        self.total += change
        self.stated = stated if stated is not None or self.stated is None else self.stated + change
        self.secret |= bool(record.value("secret") or any(record.asides.values())) or marked_secret(record)

    def balance(self) -> int:
        """The column may have interest in it, or be the whole bank's."""
        if self.stated is None or self.stated == self.total:
            return self.total
        return self.first_row.questions.ask(
            "The Balance column is not each person's deposits less their withdrawals. Which stands?",
            {"Their last figure in that column": self.stated, "Their deposits less their withdrawals": self.total},
            "Remove the column, or import the balances in a party sheet.",
        )


def _is_totals(last: SheetRow, above: list[SheetRow], under_a_name: bool) -> bool:
    """A last row with no name, whose deposit is the sum of the others."""
    paid_in = [record.money("deposited") or 0 for record in above if "deposited" in record.given]
    if "name" in last.given or len(paid_in) < 2 or last.money("deposited") != sum(paid_in):
        return False
    return not under_a_name or last.questions.ask(
        f"{capital(last.table.format_row(last.number))} has the sum of the deposits above it. What is it?",
        {"A row of totals": True, "Another deposit": False},
        "Write Total, or a name, beside it.",
    )


def plan_bank_book(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    """One secret row makes its whole account secret, since the balance would betray it."""
    lines: list[PlanLine] = []
    reader, owners, hiding = BelongingsReader(campaign, questions), OwnerFinder(campaign, questions), HiddenHeadings()
    records, name_above, section = data_rows(table, questions, lines), "", ""
    with_sums = [record for record in records if record.given.keys() & SUMS]
    accounts: dict[tuple[int | None, str], Account] = {}
    for record in records:
        try:
            record.check_width()
            if not record.given.keys() & SUMS:
                if record.alone:
                    hiding.pass_by(record.alone)
                    name_above, section = (record.alone, section) if owners.knows(record.alone) else ("", record.alone)
                lines.append(record.skipped("It has no sum."))
            elif record is with_sums[-1] and _is_totals(record, with_sums[:-1], bool(name_above)):
                lines.append(record.skipped("A row of totals."))
            else:
                account = accounts.setdefault(owners.called(record.text("name"), name_above), Account(record))
                account.enter(record)
                titled = any(HIDDEN.search(title[:200]) for title in (section, *table.all_titles))
                account.secret |= bool(hiding.over(table.all_titles)) or titled
        except BadInput as error:
            lines.append(record.held_back(error))
    for owner, account in accounts.items():
        reader.give(*owner, [reader.holdings.savings(account.balance(), account.secret)], account.first_row)
    lines += reader.lines()
    return Plan(table.kind, lines, lambda play: enter_belongings(play, reader.possessions, {}), coin_remarks(records))
