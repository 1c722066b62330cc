"""Bank balances, debts and other holdings, in a party sheet's columns or on a sheet of their own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import structs

from app.actions.holdings import MOST_HOLDINGS
from app.actions.importing import Entrant, HoldingSheet, Possession
from app.exchange.plan import Change, PlanLine
from app.exchange.sheets.gear import entries_in
from app.exchange.sheets.gm_only import without_asides
from app.exchange.sheets.rows import SheetRow
from app.views.base import Campaign, ruleset
from app.views.debts import creditor_called
from app.views.holdings import (
    BANK,
    DEBT,
    Holding,
    answers_among,
    answers_in_words,
    bank_definition,
    holding_definitions,
    holdings_of,
    read_names,
)
from rules.money import money, read_money
from rules.procedures.definitions import AskDefinition, AskKind, HoldingDefinition
from rules.procedures.situation import AskedItem, Chosen, Names, Ratio, answers, shown
from rules.procedures.vocabulary import key
from rules.refusal import BadInput

UNNAMED = "a creditor"
_SUM = r"(?P<sum>-?\d[\d,.]*+(?: ?[gscep]p\b(?: \d+ ?[gscep]p\b)*| gold| silver)?)"
DEBTS = (
    re.compile(rf"(?i)(?:owes )?{_SUM}(?: to (?P<to>.+)| \((?P<at>.+)\))?"),
    re.compile(rf"(?i)(?:owes )?(?P<to>\D+?):? ?\(?{_SUM}\)?"),
)
DEBT_IN_NOTE = re.compile(r"(?i)\bowes ([^\d.;\n]{1,60}) (\d{1,3}(?:,?\d{3}){0,2} ?[gsc]p)\b")
OWED = re.compile(r"(?i)\b(debt|creditor|owe)")

WITH_ANSWERS = re.compile(r"([^(:]+)(?:\((.+)\)|: (.+))")
NAMES_A_DEBT = re.compile(r"(?i)\b(debt|loan from|owed to|mortgage)\b")
BEFORE_THE_CREDITOR = re.compile(r"(?i)^(debt to|loan from|owed to) (?=\S)")


class HoldingsReader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.definitions = {key(each.name): each for each in ruleset(campaign).procedures.holding}
        self.bank = bank_definition(campaign)

    def savings(self, balance: int, secret: bool) -> HoldingSheet:
        return structs.replace(_of(self.bank, BANK, balance), secret=secret)

    def on_party_row(self, record: SheetRow) -> Iterator[HoldingSheet]:
        if (banked := record.money("bank")) is not None:
            yield self.savings(banked, bool(record.asides.get("bank")))
        for column, text in record.each("debts"):
            yield from (_debt(record, column, entry) for entry in entries_in(text))
        noted = None if record.table.literal else DEBT_IN_NOTE.search(record.text("notes"))
        if noted and record.questions.offer(
            f"The notes on {record.raw('name')[:40]} say “{noted[0]}”. What is that?",
            {"Only a note": False, "A debt, which the players see": True},
        ):
            yield HoldingSheet(noted[1], DEBT, -read_money(noted[2]))

    def on_own_row(self, record: SheetRow) -> HoldingSheet:
        name, balance = record.value("name"), record.money("balance") or 0
        if name is None:
            raise record.fault("name", "A name is needed.")
        (definition, answered), table = self._named(name), record.table
        said = record.text("kind") or f"{table.header('name')} {table.header('balance')}"
        plain = not definition and "kind" not in record.given
        if OWED.search(said) or (plain and (balance < 0 or NAMES_A_DEBT.search(name))):
            sheet = HoldingSheet(
                name if table.literal else BEFORE_THE_CREDITOR.sub("", name),
                DEBT,
                balance if table.literal else -abs(balance),
            )
        else:
            sheet = _of(definition, name, balance)
        secret = bool(record.value("secret") or record.asides.get("name"))
        kept = {"names": answered | _kept_names(record), "last_ran": record.value("last_ran")}
        return structs.replace(sheet, secret=secret, untold=bool(record.value("untold")), **kept)

    def _named(self, name: str) -> tuple[HoldingDefinition | None, Names]:
        """`Mercenaries (Archers, 12)` and `Lodgings: A garret` bring their answers, in the order of the asks."""
        found = None if key(name) in self.definitions else WITH_ANSWERS.fullmatch(name)
        if found and (definition := self.definitions.get(key(found[1]))):
            with suppress(BadInput):
                return definition, _answers(definition.asks, found[2] or found[3])
        return self.definitions.get(key(name)), {}

    def compare(
        self, owner: int | Entrant | None, name: str, listed: Sequence[tuple[HoldingSheet, SheetRow]]
    ) -> Iterator[tuple[PlanLine, Possession | None]]:
        held = [] if isinstance(owner, Entrant) or not listed else list(holdings_of(self.campaign, owner))
        room = MOST_HOLDINGS - len(held)
        for sheet, record in listed:
            namesakes = (own for own in held if self._is(own, sheet))
            if old := min(namesakes, key=partial(self._unlikeness, sheet), default=None):
                held.remove(old)
                sheet = structs.replace(sheet, names=self._new_answers(sheet, old))
            hides = bool(old and sheet.secret and not old.audience)
            if old and old.balance == sheet.balance and not (hides or sheet.names):
                yield record.line(Change.SAME, sheet.title, f"{name}'s, {money(old.balance)}"), None
            elif old:
                change = f"{name}'s: {money(old.balance)} → {money(sheet.balance)}" + "; now secret" * hides
                change += "".join(f"; {ask} is now {shown(answer)}" for ask, answer in (sheet.names or {}).items())
                yield record.line(Change.CHANGE, sheet.title, change), Possession(owner, sheet, old.id)
            elif not sheet.balance and (sheet.definition_id == DEBT or "balance" not in record.table.columns):
                continue
            elif (room := room - 1) < 0:
                yield (
                    record.line(Change.PROBLEM, sheet.title, f"{name} can have at most {MOST_HOLDINGS} holdings."),
                    None,
                )
            else:
                known = self.definitions.get(key(sheet.name)) if sheet.definition_id != DEBT else None
                runs = f"; runs every {known.every} days" if known and known.every else ""
                if known and known.every and (lacking := known.unchosen(sheet.names or {})):
                    runs = f"; it waits until you answer {lacking}, on Today"
                holds = f", {money(sheet.balance)}" * bool(sheet.balance or not runs)
                said = answers_in_words(answers_among(known, sheet.names or {}))
                detail = f"{name}'s{said}{holds}{runs}{'; secret' * sheet.secret}"
                yield record.line(Change.ADD, sheet.title, detail), Possession(owner, sheet)

    def _unlikeness(self, sheet: HoldingSheet, own: Holding) -> tuple[int, bool]:
        return len(self._new_answers(sheet, own)), own.balance != sheet.balance

    def _new_answers(self, sheet: HoldingSheet, own: Holding) -> Names:
        """Not what its runs have kept, nor an item, which has another id here."""
        definition, before = holding_definitions(self.campaign).get(own.definition_id), read_names(own.names)
        asked = {ask.name.lower() for ask in definition.asks if ask.kind is not AskKind.ITEM} if definition else ()
        return {name: said for name, said in (sheet.names or {}).items() if name in asked and said != before.get(name)}

    def _is(self, own: Holding, sheet: HoldingSheet) -> bool:
        if own.is_debt or sheet.definition_id == DEBT:
            names = key(sheet.name), key(creditor_called(self.campaign, sheet.name).name)
            return own.definition_id == sheet.definition_id and key(own.name) in names
        return own.definition_id == sheet.definition_id or key(own.name) == key(sheet.name)


def _of(definition: HoldingDefinition | None, name: str, balance: int) -> HoldingSheet:
    """One that the house rules do not define keeps a balance, and no more."""
    if definition is None:
        return HoldingSheet(name, name, balance)
    return HoldingSheet(definition.name, definition.id, balance)


def _answers(asks: tuple[AskDefinition, ...], text: str) -> Names:
    said = [each.strip() for each in text.split(", ", len(asks) - 1)]
    if len(said) != len(asks):
        raise BadInput("They are not its answers.")
    return answers(asks, {ask.name: _answer(ask, each) for ask, each in zip(asks, said, strict=True)})


def _answer(ask: AskDefinition, text: str) -> int | str:
    """A choice may be without its own bracket, or its article."""
    match ask.kind:
        case AskKind.CHOICE:
            alike = [label for label in ask.choices if _bare(label) == _bare(text)]
            return alike[0] if len(alike) == 1 else text
        case AskKind.MONEY:
            return read_money(text)
        case AskKind.NUMBER if re.fullmatch(r"[0-9]{1,9}", text):
            return int(text)
    raise BadInput("It is no answer.")  # Free text in a bracket may be for the GM alone.


def _bare(label: str) -> str:
    return re.sub(r"^(an?|the) ", "", key(label.partition(" (")[0]))


def _debt(record: SheetRow, column: int, entry: str) -> HoldingSheet:
    """`200`, `200 gp to the temple` or `the temple: 200`."""
    text, asides = without_asides(" ".join(entry[:200].split()))
    found = next(filter(None, (form.fullmatch(text) for form in DEBTS)), None)
    if found is None:
        raise record.fault(column, f"“{text[:40]}” is not a debt. Write it like 200 gp to the temple.")
    creditor = found["to"] or found.groupdict().get("at") or UNNAMED
    return HoldingSheet(creditor[:120], DEBT, -abs(record.money_in(column, found["sum"])), secret=bool(asides))


def _kept_names(record: SheetRow) -> Names:
    """An item that was asked for has another id here, if it is here at all."""
    with suppress(msgspec.DecodeError, RecursionError):
        names = read_names(record.text("names") or "{}")
        numbers = (value.number if isinstance(value, Chosen) else value for value in names.values())
        if all(number.denominator > 0 for number in numbers if isinstance(number, Ratio)):
            return {name: structs.replace(v, id=0) if isinstance(v, AskedItem) else v for name, v in names.items()}
    raise record.fault("names", "These are not a holding's names, as an export writes them.")
