"""One action = one transaction = one undo step = its chronicle entries."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec

from app.models.town import ONLY_ROW, CampaignRecord, EntryRecord, LedgerRecord, PersonRecord, RulesetRecord
from app.views import people
from app.views.base import Campaign, Step, next_redo, next_undo, ruleset, state
from rules.dice import Dice
from rules.money import MOST_COPPER, money
from rules.people import Person, Status
from rules.refusal import BadInput, Refusal, Refused
from rules.ruleset import Ruleset
from rules.sheets import within_limits

T = TypeVar("T")
FUND = None  # stands for the party fund wherever a purse is named by its owner's id


class Play:
    """What an action has to work with."""

    def __init__(self, campaign: Campaign, dice: Dice, overrule: bool) -> None:
        self.campaign = campaign
        self.dice = dice
        self.overrule = overrule
        self.step = ""
        dice.told = len(dice.rolled)
        self._payments: list[dict[str, Any]] = []

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.campaign)

    @property
    def today(self) -> int:
        return state(self.campaign).today

    def name_step(self, label: str) -> None:
        """What Undo calls this step. The first name stands, so that actions can call each other."""
        self.step = self.step or label

    def person(self, person_id: int) -> Person:
        return people.person(self.campaign, person_id)

    def living(self, person_id: int) -> Person:
        person = self.person(person_id)
        if person.status is not Status.ACTIVE:
            raise BadInput(f"{person.name} is no longer in play.")
        return person

    def require(self, objection: Refusal | str | None) -> None:
        """A bare reason is a refusal that the GM may overrule."""
        if objection is None:
            return
        refusal = Refusal(objection) if isinstance(objection, str) else objection
        if refusal.final or not self.overrule:
            raise Refused(refusal)
        self.note_overruling(refusal.reason)

    def note_overruling(self, reason: str) -> None:
        """GM-only, since a refusal may name a purse or a secret."""
        self._entry(text=f"The GM overrules: {reason}", secret=True)

    def change(self, person_id: int, /, **values: Any) -> None:
        assert "purse" not in values, "Coins move through pay()."
        self.campaign.change(PersonRecord, person_id, **within_limits(values))

    def pay(self, person_id: int | None, amount: int, reason: str) -> None:
        """Adds to a purse, or takes from it. The ledger row goes with the next entry logged, and shares its secrecy."""
        if not amount:
            return
        balance = amount + (state(self.campaign).fund if person_id is None else self.person(person_id).purse)
        if abs(balance) > MOST_COPPER:
            raise BadInput(f"A purse cannot hold or owe more than {money(MOST_COPPER)}.")
        if person_id is None:
            self.campaign.change(CampaignRecord, ONLY_ROW, fund=balance)
        else:
            self.campaign.change(PersonRecord, person_id, purse=balance)
        self._payments.append({"person_id": person_id, "amount": amount, "balance": balance, "reason": reason})

    def log(
        self,
        text: str,
        *,
        about: int | None = None,
        secret: bool = False,
        betrays: Literal["", "morale", "alignment"] = "",
        kind: str = "",
        topic: Literal["", "routine", "trade", "downtime"] = "",
    ) -> int:
        """Writes a chronicle entry, with the rolls and payments made since the last one.

        Public text must not state a purse, a morale score or a follower's alignment; `betrays` marks sums that do.
        """
        sums = "; ".join(map(str, self.dice.rolled[self.dice.told :]))
        self.dice.told = len(self.dice.rolled)
        entry = self._entry(
            text=text, sums=sums, person_id=about, secret=secret, betrays=betrays, kind=kind, topic=topic
        )
        while self._payments:
            self.campaign.add(LedgerRecord, entry_id=entry, secret=secret, **self._payments.pop(0))
        return entry

    def set_today(self, day: int) -> None:
        self.campaign.change(CampaignRecord, ONLY_ROW, today=day)

    def set_rules(self, rules: Ruleset) -> None:
        self.campaign.change(RulesetRecord, ONLY_ROW, text=msgspec.json.encode(rules).decode())

    def finish(self) -> None:
        assert not self._payments, "Every payment needs a chronicle entry after it."

    def _entry(self, **values: Any) -> int:
        now = state(self.campaign)
        return self.campaign.add(EntryRecord, session=now.session, day=now.today, **values)


class Done(msgspec.Struct, Generic[T], frozen=True):
    result: T
    step: int | None  # None if nothing changed


Action = Callable[[Play], T]


def perform(
    campaign: Campaign, action: Action[T], dice: Dice, *, overrule: bool = False, join: int | None = None
) -> Done[T]:
    """Commits all of an action or, if it raises, none of it. `join` makes it more of that step."""
    with campaign.transaction():
        play = Play(campaign, dice, overrule)
        result = action(play)
        play.finish()
        return Done(result, campaign.journal.close_step(play.step or "Change", join))


def undo(campaign: Campaign) -> Step | None:
    return _reverse(campaign, next_undo(campaign))


def redo(campaign: Campaign) -> Step | None:
    return _reverse(campaign, next_redo(campaign))


def _reverse(campaign: Campaign, step: Step | None) -> Step | None:
    if step:
        with campaign.transaction():
            campaign.journal.reverse(step)
    return step
