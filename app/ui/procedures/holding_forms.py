"""Forms for holdings, debts and marks. An owner of None is the party, or the town."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Struct, defstruct

from app.actions import holdings
from app.actions.holdings import DebtSheet, Opening
from app.actions.marks import MarkSheet, remove_mark, set_mark
from app.actions.play import Action, Play
from app.actions.recurring import resume_holding
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog, Dialog, FormDialog
from app.ui.widgets.form import StructForm, align_titles
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, clipped
from app.views.base import ruleset, today
from app.views.debts import payee_of
from app.views.downtime.agenda import doers
from app.views.holdings import Holding, MarkTotal, holding_definitions, holding_title, payment_title, read_names
from app.views.situations import askable_items, program
from rules.fields import Balance, Copper, Line, about
from rules.money import money
from rules.numbers import plain
from rules.procedures.definitions import AskKind, HoldingDefinition
from rules.procedures.forms import ask_choices, field_of, first_answers, names_of
from rules.procedures.linking import linked
from rules.procedures.situation import Kept, Ratio, kept_number, shown
from rules.refusal import BadInput, Refusal
from rules.words import capital, counted

Owner = tuple[int | None, str]
LONGEST_NUMBER = 20
MANUAL = "holdings.md#holdings-debts-and-marks"


class OpeningDialog(ActionDialog):
    """Gives a holding to as many as are ticked."""

    manual_page = "holdings.md#holdings-debts-and-marks"

    def __init__(self, runner: ActionRunner, owner_ids: Sequence[int | None]) -> None:
        super().__init__(runner, "A new holding", "Open it", 50, 32)
        offered = ruleset(runner.campaign).procedures.offered(HoldingDefinition)
        self.kind = Picker("Holding", [(definition, clipped(definition.name, 50)) for definition in offered])
        self.about, self._slot = Label("", "muted", wrap=True), column()
        self.answers: StructForm[Any] | None = None
        self.how = StructForm(Opening)
        self.owners = Table(
            "For", [Column[Owner]("For", lambda owner: owner[1])], lambda owner: owner[0], tickable=True
        )
        self.owners.ticks = set(owner_ids)
        self.owners.show_rows([(None, "The party"), *((who.id, who.name) for who in doers(runner.campaign))])
        self.owners.setFixedWidth(em(15))
        self._first = owner_ids[0]
        left = boxed(column(self.kind, self.about, self._slot, self.how, STRETCH))
        self.fill((row((left, 1), self.owners, gap=em(1.3)), 1), footer=self.guard)
        self.kind.currentIndexChanged.connect(self._ask)
        self._ask()
        self.kind.setFocus()

    def _ask(self) -> None:
        definition: HoldingDefinition = self.kind.value
        if self.answers:
            self.answers.hide()
            self.answers.deleteLater()
        items = askable_items(self.runner.campaign, self._first)
        self.answers = StructForm(first_answers(definition.asks, items), ask_choices(definition.asks, items))
        self._slot.addWidget(self.answers)
        align_titles(self.answers, self.how)
        self.answers.setVisible(bool(definition.asks))
        chain = [self.kind, *(e.control for form in (self.answers, self.how) for e in form.editors.values())]
        for before, after in zip(chain, [*chain[1:], self.owners], strict=True):
            self.setTabOrder(before, after)
        runs = f" It runs every {counted(definition.every, 'day')}." if definition.every else ""
        self.about.say((definition.about + runs).strip())
        self.guard.show_refusal(None)

    def action(self) -> Action[Any] | None:
        answers, how, kind = self.answers and self.answers.value(), self.how.value(), self.kind.value.id
        owners = [owner[0] for owner in self.owners.rows if isinstance(owner, tuple) and owner[0] in self.owners.ticks]
        if answers is None or how is None:
            return None
        return lambda play: holdings.open_holdings(play, owners, kind, answers, how)

    def refuse(self, refusal: Refusal) -> None:
        if not (self.answers and self.answers.show_refusal(refusal)):
            super().refuse(refusal)


class Payment(Struct, frozen=True):
    amount: Annotated[Copper, about("Amount")] = 0


class Closing(Struct, frozen=True):
    settle: Annotated[bool, about("Settle the balance", "Through the purse. Untick it to drop the balance.")] = True


def _balance(runner: ActionRunner, held: Holding) -> str:
    payee = payee_of(runner.campaign, held)
    goes = "" if payee.lender is None else f" What is paid goes to {payee.name}."
    return f"{money(-held.balance)} is owed.{goes}" if held.balance < 0 else f"It holds {money(held.balance)}."


def open_payment(runner: ActionRunner, held: Holding, sign: int, amount: int = 0) -> Dialog:
    dialog = FormDialog(
        runner,
        clipped(payment_title(runner.campaign, held, sign)),
        StructForm(Payment(amount or max(0, -sign * held.balance))),
        lambda play, typed: holdings.pay_in(play, held.id, sign * typed.amount),
        verb="Pay" if sign > 0 else "Draw",
        note=_balance(runner, held),
        manual_page=MANUAL,
    )
    dialog.open()
    return dialog


def open_closing(runner: ActionRunner, held: Holding) -> None:
    if not held.balance:
        return runner.run(lambda play: holdings.close_holding(play, held.id))
    return FormDialog(
        runner,
        f"Close {clipped(holding_title(runner.campaign, held))}",
        StructForm(Closing),
        lambda play, typed: holdings.close_holding(play, held.id, typed.settle),
        verb="Close it",
        note=_balance(runner, held),
        manual_page=MANUAL,
    ).open()


def open_holding_sheet(runner: ActionRunner, held: Holding) -> None:
    """Its balance, its choices, and each other name that it keeps from run to run."""
    names = {} if held.is_debt else read_names(held.names)
    definition = holding_definitions(runner.campaign).get(held.definition_id)
    asks = tuple(ask for ask in definition.asks if ask.kind is AskKind.CHOICE) if definition else ()
    chosen = {field_of(ask.name): shown(names.pop(ask.name.lower(), "")) for ask in asks}
    if definition:
        kept = (name for name in linked(program(runner.campaign, definition)).places if field_of(name) not in chosen)
        names = dict.fromkeys(kept, 0) | names
    typeable = {f"name_{n}": kept for n, kept in enumerate(names.items()) if isinstance(kept[1], int | str | Ratio)}
    fields: list[Any] = [("balance", Annotated[Balance, about("Balance", "No coins move.")])]
    labels = {ask.name.lower(): ask.label for ask in definition.asks} if definition else {}
    fields += [
        (field, Annotated[Line, about(labels.get(name) or capital(name))]) for field, (name, _) in typeable.items()
    ]
    fields += [(field_of(ask.name), Annotated[str, about(ask.label or capital(ask.name))]) for ask in asks]
    figures = (shown(value) for _, value in typeable.values())
    start = defstruct("HoldingSheet", fields, frozen=True)(held.balance, *figures, *chosen.values())
    # One that is unanswered, or that the steps or the house rules have changed, is offered as it stands.
    choices = {
        field: [*[(chosen[field], chosen[field] or "No answer")] * ((chosen[field],) * 2 not in offered), *offered]
        for field, offered in ask_choices(asks, ()).items()
    }

    def save(play: Play, sheet: Any) -> None:
        changed = {field: typed for field in typeable if (typed := getattr(sheet, field)) != getattr(start, field)}
        values = {typeable[field][0]: _read(typed, typeable[field][1], field) for field, typed in changed.items()}
        anew = tuple(ask for ask in asks if getattr(sheet, field_of(ask.name)) != chosen[field_of(ask.name)])
        holdings.edit_holding(play, held.id, sheet.balance, values | names_of(anew, sheet))
        if held.paused and (values or anew):
            resume_holding(play, held)

    asked = [field for field, (name, _) in typeable.items() if name in labels]
    sections = {"": ["balance", *chosen, *asked]}
    if others := [field for field in typeable if field not in asked]:
        sections = {"Its terms": sections[""], "Kept by its steps": others}
    form, title = StructForm(start, choices, sections), clipped(holding_title(runner.campaign, held))
    note = "It is paused. If you change more than its balance, it runs at once." * bool(held.paused)
    FormDialog(
        runner, title, form, save, note=note, width=22 * len(sections) + 8, subject=held.id, manual_page=MANUAL
    ).open()
    if unanswered := [field for field, answer in chosen.items() if not answer]:
        form.editors[unanswered[0]].control.setFocus()


def _read(typed: str, was: Kept, field: str) -> Kept:
    if isinstance(was, str):
        return typed
    number = plain(typed).replace("−", "-").replace(",", "")
    if len(number) > LONGEST_NUMBER or not number.removeprefix("-").replace(".", "", 1).isdecimal():
        raise BadInput("Type a number, like 12 or 0.5.", field)
    return kept_number(Fraction(number))


def open_debt(runner: ActionRunner, owner_id: int | None) -> None:
    def add(play: Play, sheet: DebtSheet) -> None:
        holdings.add_debt(play, owner_id, sheet)

    FormDialog(
        runner, "A debt", StructForm(DebtSheet), add, verb="Add", note="No coins move.", manual_page=MANUAL
    ).open()


def open_mark(runner: ActionRunner, person_id: int | None, mark: MarkTotal | None = None) -> None:
    def save(play: Play, sheet: MarkSheet) -> None:
        if mark:  # Its name may have been corrected.
            remove_mark(play, person_id, mark.name)
        set_mark(play, person_id, sheet)

    days = mark.lapses - today(runner.campaign) if mark and mark.lapses else None
    FormDialog(
        runner,
        "A mark" if person_id else "A mark on the town",
        StructForm(MarkSheet(mark.name, mark.amount, days or None) if mark else MarkSheet()),
        save,
        note="A named number that your procedures can read. Only you see it.",
        manual_page=MANUAL,
    ).open()
