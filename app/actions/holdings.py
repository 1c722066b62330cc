"""Opening holdings, paying into them, drawing on them and closing them. An owner of None is the party."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Struct

from app.actions.people import give_coins, move_coins
from app.actions.play import FUND, Cause, Play
from app.actions.storing import encoded
from app.models.estates import BequestRecord
from app.models.procedures import HoldingRecord
from app.views.chronicle import entry
from app.views.debts import THE_FUND, Creditor, creditor_called, lender, line_of_heirs, payee_of
from app.views.estates import coin_bequests
from app.views.holdings import (
    ANSWERED,
    BANK,
    DEBT,
    GROWN,
    Holding,
    answers_of,
    bank_definition,
    creditor_name,
    holding,
    holding_definitions,
    holding_title,
    holdings_of,
    payment_title,
    read_names,
)
from app.views.procedures import definition_of, holding_quote, is_spent
from app.views.public.known import open_debts, untold_balance
from rules.audience import GM_ONLY, PUBLIC
from rules.fields import Balance, Copper, Name, about, validate
from rules.money import MOST_COPPER, cannot_pay, money
from rules.procedures.definitions import HoldingDefinition
from rules.procedures.situation import Names, shown
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.words import capital

MOST_HOLDINGS = 200


class Opening(Struct, frozen=True):
    balance: Annotated[Balance, about("Balance", "Negative for what is owed.")] = 0
    through_purse: Annotated[bool, about("Move the balance through the purse", "A debt is paid into it.")] = False
    secret: Annotated[bool, about("Secret from the other players")] = False


class DebtSheet(Struct, frozen=True):
    creditor: Annotated[Name, about("Owed to", "Anyone. What is repaid to one of the party goes to their purse.")] = ""
    amount: Annotated[Copper, about("Amount")] = 0


def add_holding(play: Play, owner_id: int | None, definition_id: str, name: str, balance: int, names: Names) -> int:
    """It comes of the latest entry."""
    if len(holdings_of(play.campaign, owner_id)) >= MOST_HOLDINGS:
        raise BadInput(f"{play.purse(owner_id)[0]} can have at most {MOST_HOLDINGS} holdings.")
    values = {"definition_id": definition_id, "name": name, "names": encoded(names), "last_ran": play.today}
    return play.record(HoldingRecord, owner_id=owner_id, balance=_within_limit(balance), **values)


def open_holding(play: Play, owner_id: int | None, definition: HoldingDefinition, balance: int, names: Names) -> None:
    holds = f", with a balance of {money(balance)}" if balance else ""
    text = f"{play.purse(owner_id)[0]} has a new holding: {definition.name}{holds}."
    own = play.audience_of(owner_id) if definition.secret and not play.in_secret else None
    play.log(text, about=owner_id, topic="trade", audience=own)
    add_holding(play, owner_id, definition.id, definition.name, balance, names)


def join_deposits_to_the_bank(play: Play) -> None:
    """Those that were imported before the house rules had one."""
    if (bank := bank_definition(play.campaign)) and bank.id != BANK and BANK not in holding_definitions(play.campaign):
        play.campaign.change_where(HoldingRecord, {"definition_id": BANK}, definition_id=bank.id)


def _within_limit(balance: int) -> int:
    if abs(balance) > MOST_COPPER:
        raise BadInput(f"A holding cannot hold or owe more than {money(MOST_COPPER)}.", "balance")
    return balance


def grow(play: Play, held: Holding, amount: int) -> None:
    """The latest entry notes it, so that hiding that hides this. A debt that is paid off goes."""
    grown = Counter[str](entry(play.campaign, play.latest.entry_id or 0).data.get(GROWN, {}))
    grown[str(held.id)] += amount
    play.add_figure(GROWN, dict(grown))
    _add_to_balance(play, held, amount)


def changed_answers(play: Play, was: Holding) -> dict[str, str]:
    """As they were."""
    now, before = play.campaign.row(HoldingRecord, Holding, was.id), answers_of(play.campaign, was)
    answers = answers_of(play.campaign, now) if now else {}
    return {name: before.get(name, "") for name, answer in answers.items() if answer != before.get(name)}


def note_answers(play: Play, held: Holding, were: Mapping[str, str | None]) -> None:
    """On the latest entry, so that hiding that hides the change."""
    play.add_figure(ANSWERED, {str(held.id): were})


def _add_to_balance(play: Play, held: Holding, amount: int) -> None:
    if held.is_debt and not held.balance + amount:
        play.campaign.remove(HoldingRecord, held.id)
    else:
        play.campaign.change(HoldingRecord, held.id, balance=_within_limit(held.balance + amount))


def hand_over(play: Play, held: Holding, owner_id: int | None) -> None:
    """One that only its owner's player knew of is known from now on to the new owner's alone."""
    play.campaign.change(HoldingRecord, held.id, owner_id=owner_id)
    if held.audience not in (PUBLIC, GM_ONLY) and play.audience_of(owner_id) not in (held.audience, GM_ONLY):
        tell_anew(play, held, owner_id)


def tell_anew(play: Play, held: Holding, owner_id: int | None) -> None:
    """It comes of a new entry, for that owner's player alone. What was hidden of its balance stays so."""
    title, audience = holding_title(play.campaign, held), play.audience_of(owner_id)
    untold = untold_balance(play.campaign, held)
    with play.caused_by(Cause(None, audience)):
        entry_id = play.log(f"{play.purse(owner_id)[0]} now has {title}.", about=owner_id, topic="trade")
        if untold:
            text = f"{title}: {money(untold)} of its balance is hidden from its owner."
            play.log(text, about=owner_id, topic="routine", figures={GROWN: {str(held.id): untold}}, secret=True)
    play.campaign.change(HoldingRecord, held.id, entry_id=entry_id, audience=audience)


def owe(play: Play, owner_id: int | None, creditor: Creditor, amount: int) -> None:
    """It comes of the latest entry. What is owed in secret stays apart from what is owed in the open."""
    for held in holdings_of(play.campaign, owner_id):
        same = key(held.name) == key(creditor.name) and held.lender_id == creditor.lender
        if held.is_debt and same and held.audience == play.latest.audience:
            return grow(play, held, -amount)
    add_holding(play, owner_id, DEBT, creditor.name, -amount, {**creditor.names})
    return None


def open_holdings(play: Play, owner_ids: Sequence[int | None], definition_id: str, answers: Any, how: Opening) -> None:
    """One each. `answers` is a struct of `rules.procedures.forms.answers_type`."""
    validate(how)
    validate(answers)
    definition = definition_of(play.campaign, HoldingDefinition, definition_id)
    if not owner_ids:
        raise BadInput("Tick who gets it.")
    play.name_step(f"Open {definition.name}")
    for owner_id in dict.fromkeys(owner_ids):
        owner, purse = play.purse(owner_id and play.living(owner_id).id)
        quote = holding_quote(play.campaign, owner_id, definition_id, answers)
        play.require(quote.refusal)
        assert quote.situation
        paid = how.balance * how.through_purse
        play.require(cannot_pay(owner, purse, paid))
        with play.caused_by(play.cause_for(owner_id, how.secret or definition.secret)):
            play.pay(owner_id, -paid, definition.name)
            open_holding(play, owner_id, definition, how.balance, quote.situation.names)


def add_debt(play: Play, owner_id: int | None, sheet: DebtSheet) -> None:
    """No coins move."""
    validate(sheet)
    if not sheet.amount:
        raise BadInput("Type how much.", "amount")
    creditor = creditor_called(play.campaign, sheet.creditor)
    play.name_step(f"Owe {creditor.name}")
    play.log(f"{play.purse(owner_id)[0]} owes {money(sheet.amount)} to {creditor.name}.", about=owner_id)
    owe(play, owner_id, creditor, sheet.amount)


def lend_coins(play: Play, from_id: int | None, to_id: int | None, amount: int) -> None:
    """None stands for the party fund. Each loan is a debt of its own, to be hidden or repaid by itself."""
    play.name_step(f"Lend {money(amount)}")
    move_coins(play, from_id, to_id, amount, lent=True)
    creditor, borrower = lender(play.campaign, from_id), play.purse(to_id, THE_FUND)[0]
    play.log(capital(f"{creditor.name} lends {money(amount)} to {borrower}."), about=to_id or from_id, topic="trade")
    add_holding(play, to_id, DEBT, creditor.name, -amount, {**creditor.names})


def _log(play: Play, held: Holding, deed: str, paid_in: int = 0) -> None:
    """What is paid on a debt to one of the party reaches their purse, and their player knows of that."""
    lender_id, debtor = payee_of(play.campaign, held).lender, play.purse(held.owner_id, THE_FUND)[0]
    text, reason = f"{play.purse(held.owner_id)[0]} {deed}.", f"Debt of {debtor}"
    if lender_id is not None:
        play.require(cannot_pay(*play.purse(lender_id or FUND), -paid_in))
    with play.caused_by(play.unless_in_secret(held)):
        own = play.audience_of(lender_id)
        apart = bool(lender_id and paid_in) and play.cause.audience not in (PUBLIC, GM_ONLY, own)
        if apart:
            play.pay(lender_id, paid_in, reason)
            play.log(text, about=lender_id, topic="trade", audience=own)
        elif lender_id is not None:
            play.pay(lender_id or FUND, paid_in, reason)
        play.pay(held.owner_id, -paid_in, holding_title(play.campaign, held))
        play.log(text, about=held.owner_id, topic="trade")
    if paid_in:
        _note_for_the_dead(play, held, paid_in)


def _note_for_the_dead(play: Play, held: Holding, paid_in: int) -> None:
    """If they take their estate back, they bear what was paid on their debts, and get what was repaid to them."""
    bequest = BequestRecord.update(amount=BequestRecord.amount + paid_in)
    play.campaign.execute(bequest.where(BequestRecord.holding_id == held.id))
    for dead_id, heir_id in line_of_heirs(play.campaign, held).items():
        coins = next((each for each in coin_bequests(play.campaign, dead_id) if each.receiver_id == heir_id), None)
        if coins:
            hidden = coins.hidden + paid_in * (play.latest.audience != PUBLIC)
            play.campaign.change(BequestRecord, coins.id, amount=coins.amount + paid_in, hidden=hidden)


def pay_in(play: Play, holding_id: int, amount: int) -> None:
    """A negative amount draws on it."""
    held = holding(play.campaign, holding_id)
    title = holding_title(play.campaign, held)
    if not amount or abs(amount) > MOST_COPPER:
        raise BadInput("Type how much.", "amount")
    if held.is_debt and amount > -held.balance:
        raise BadInput(f"Only {money(-held.balance)} is owed.", "amount")
    play.name_step(payment_title(play.campaign, held, amount))
    play.require(cannot_pay(*play.purse(held.owner_id), amount))
    if amount < 0 and held.balance + amount < 0:
        holds = f"holds {money(held.balance)}, which is less than {money(-amount)}"
        play.require(f"{title} {holds if held.balance >= 0 else f'is {money(-held.balance)} in debt already'}.")
    deed = f"pays {money(amount)} into" if amount > 0 else f"draws {money(-amount)} on"
    repaid = held.is_debt and amount > 0 and f"pays {money(amount)} to {creditor_name(play.campaign, held)}"
    _log(play, held, repaid or f"{deed} {title}", amount)
    grow(play, held, amount)
    if held.balance < 0 and not held.is_debt and is_spent(play.campaign, holding(play.campaign, held.id)):
        close_holding(play, held.id)


def repay(play: Play, from_id: int | None, to_id: int | None, amount: int) -> None:
    """What is more than they owe is a gift. None stands for the party fund."""
    play.name_step(f"Give {money(amount)}")
    left = amount
    for held, owed in open_debts(play.campaign, from_id, to_id):
        if (part := min(left, owed)) > 0:
            pay_in(play, held.id, part)
            left -= part
    if left or not amount:
        give_coins(play, from_id, to_id, left)


def close_holding(play: Play, holding_id: int, settle: bool = True) -> None:
    """With `settle`, its balance goes into the purse or is paid from it. Else the balance is dropped."""
    held = holding(play.campaign, holding_id)
    title, paid = holding_title(play.campaign, held), -held.balance * settle
    play.name_step(f"Close {title}")
    play.require(cannot_pay(*play.purse(held.owner_id), paid))
    how = f", {'paying' if paid > 0 else 'taking'} {money(abs(paid))}" if paid else ""
    _log(play, held, f"closes {title}{how}", paid)
    play.campaign.remove(HoldingRecord, holding_id)


def edit_holding(play: Play, holding_id: int, balance: int, names: Names) -> None:
    """No coins move. `names` are those to change."""
    held = holding(play.campaign, holding_id)
    title, before = holding_title(play.campaign, held), read_names(held.names)
    changes = [f"balance {money(held.balance)} → {money(balance)}"] * (_within_limit(balance) != held.balance)
    changed = {name: value for name, value in names.items() if value != before.get(name, 0)}
    was = {name: f"{shown(value)} → " for name, value in before.items()}
    changes += [f"{name} {was.get(name, 'set to ')}{shown(value)}" for name, value in changed.items()]
    if changes:
        play.name_step(f"Edit {title}")
        unseen = _unseen_part(play, held, balance - held.balance)
        play.campaign.change(HoldingRecord, holding_id, names=encoded(before | changed))
        _add_to_balance(play, held, balance - held.balance)
        text = f"The GM corrects {title}: {', '.join(changes)}."
        figures = {GROWN: {str(held.id): unseen}} if unseen else None
        play.log(text, about=held.owner_id, topic="correction", figures=figures, secret=True)
        if were := changed_answers(play, held):
            note_answers(play, held, were if play.in_secret else dict.fromkeys(were))


def _unseen_part(play: Play, held: Holding, change: int) -> int:
    """A correction first takes back what was hidden, so that a statement does not give that sum away."""
    least, most = sorted((0, -untold_balance(play.campaign, held)))
    return change if play.in_secret else min(max(change, least), most)
