"""A sheet of deposits and withdrawals, which comes in as each person's bank balance."""

from msgspec import Struct

from app.actions.importing import enter_belongings
from app.exchange.plan import Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.belongings import BelongingsReader
from app.exchange.sheets.gm_only import HiddenHeadings
from app.exchange.sheets.owners import OwnerFinder
from app.exchange.sheets.row_marks import marked_secret
from app.exchange.sheets.rows import SheetRow, coin_remarks, data_rows
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign
from rules.refusal import BadInput
from rules.words import capital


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

    def balance(self, table: SheetTable, questions: ImportQuestions) -> int:
        """The column may have interest in it, or be the whole bank's."""
        if self.stated is None or self.stated == self.total:
            return self.total
        column = capital(table.format_column(table.columns["balance"]))
        return questions.ask(
            f"{column} is not each person's deposits less their withdrawals. Which stands?",
            {"Their last figure in that column": self.stated, "Their deposits less their withdrawals": self.total},
            "Remove the column, or import the balances in a party sheet.",
        )


def _sums_up(last: SheetRow, above: list[SheetRow]) -> bool:
    """A row with no name may instead be one more of those under a name."""
    paid_in = [record.money("deposited") or 0 for record in above if "deposited" in record.given]
    return "name" not in last.given and len(paid_in) > 1 and last.money("deposited") == sum(paid_in)


def plan_bank_book(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    """One secret row makes its whole account secret, since the balance would betray it."""
    lines: list[PlanLine] = []
    reader, owners, hiding = BelongingsReader(campaign, questions), OwnerFinder(campaign, questions), HiddenHeadings()
    records, heading = data_rows(table, questions, lines), ""
    accounts: dict[tuple[int | None, str], Account] = {}
    for record in records:
        try:
            record.check_width()
            if not record.given.keys() & {"deposited", "withdrawn", "balance"}:
                if record.alone:
                    hiding.pass_by(heading := record.alone)
                lines.append(record.skipped("It has no sum."))
                continue
            if record is records[-1] and _sums_up(record, records[:-1]):
                lines.append(record.skipped("A row of totals."))
                continue
            account = accounts.setdefault(owners.called(record.text("name"), heading), Account(record))
            account.enter(record)
            account.secret |= bool(hiding.over(table.all_titles))
        except BadInput as error:
            lines.append(record.held_back(error))
    for owner, account in accounts.items():
        savings = reader.holdings.savings(account.balance(table, questions), account.secret)
        reader.give(*owner, [savings], account.first_row)
    lines += reader.lines()
    return Plan(table.kind, lines, lambda play: enter_belongings(play, reader.possessions, {}), coin_remarks(records))
