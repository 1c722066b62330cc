"""One action = one transaction = one undo step = its chronicle entries."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any, Generic, Literal, Protocol, TypeVar

import msgspec

from app.models.base import Caused
from app.models.town import ONLY_ROW, CampaignRecord, EntryRecord, LedgerRecord, LotRecord, PersonRecord, RulesetRecord
from app.views import people
from app.views.base import Campaign, Step, next_redo, next_undo, ruleset, state
from app.views.chronicle import Topic, entry
from rules.audience import GM_ONLY, PUBLIC
from rules.dice import Dice
from rules.money import MOST_COPPER, money
from rules.people import Person, Status
from rules.refusal import BadInput, Refusal, Refused
from rules.rollers import Ask
from rules.ruleset import Ruleset
from rules.sheets import within_limits
from rules.stops import Stop

T = TypeVar("T")
FUND = None  # stands for the party fund wherever a purse is named by its owner's id


class HasCause(Protocol):
    @property
    def entry_id(self) -> int | None: ...

    @property
    def audience(self) -> int: ...


class Cause(msgspec.Struct, frozen=True):
    entry_id: int | None = None
    audience: int = PUBLIC


class Play:
    """What an action has to work with."""

    def __init__(self, campaign: Campaign, dice: Dice, overrule: bool) -> None:
        self.campaign = campaign
        self.dice = dice
        self.overrule = overrule
        self.step = ""
        dice.told = len(dice.rolled)
        self.stops: list[Stop] = []  # what has happened that time stops for
        self.advancing = False
        self.cause = Cause()
        self.latest = Cause()  # the entry that was logged last
        self._pending: list[tuple[type[Caused], dict[str, Any]]] = []  # They go with the next entry.
        self.mentioned = PUBLIC  # the audience of the items among them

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

    def purse(self, owner_id: int | None, party: str = "The party") -> tuple[str, int]:
        """Whose it is, and what it holds."""
        who = None if owner_id is None else self.person(owner_id)
        return (who.name, who.purse) if who else (party, state(self.campaign).fund)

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
        self._entry(GM_ONLY, text=f"The GM overrules: {reason}", topic="correction")

    def audience_of(self, person_id: int | None) -> int:
        return people.player_of(self.campaign, person_id)

    @property
    def in_secret(self) -> bool:
        return self.cause.audience != PUBLIC

    def cause_for(self, person_id: int | None, secret: bool) -> HasCause:
        """For a deed that may be their secret."""
        return Cause(None, self.audience_of(person_id)) if secret else self.cause

    def unless_in_secret(self, cause: HasCause) -> HasCause:
        """For what the GM does to a thing. It is as secret as the thing is, or else as the GM is being."""
        return self.cause if self.in_secret else cause

    @contextmanager
    def caused_by(self, cause: HasCause) -> Iterator[None]:
        """What is logged and rolled meanwhile comes of that entry, and has its audience, now and later."""
        outer = self.cause, self._pending, self.mentioned
        self.cause, self._pending, self.mentioned = Cause(cause.entry_id, cause.audience), [], PUBLIC
        try:
            yield
            assert cause.entry_id or all(table is LotRecord for table, _ in self._pending), "A payment needs an entry."
            self._record_pending(self.cause if cause.entry_id else self.latest)
        except Ask as ask:
            ask.secret = ask.secret or self.in_secret
            raise
        finally:
            self.cause, self._pending, self.mentioned = outer

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If this part is refused, nothing of it counts, and the action can go on without it."""
        stops, latest = len(self.stops), self.latest
        try:
            with self.campaign.savepoint():
                yield
        except Refused:
            self.stops, self.latest, self.dice.told = self.stops[:stops], latest, len(self.dice.rolled)
            raise

    def change(self, person_id: int, /, **values: Any) -> None:
        assert "purse" not in values, "Coins move through pay()."
        self.campaign.change(PersonRecord, person_id, **within_limits(values))

    def pay(self, person_id: int | None, amount: int, reason: str, *, per_level: int = 0) -> None:
        """Adds to a purse, or takes from it. Give `per_level` for a price that would betray the owner's level."""
        if not amount:
            return
        balance = amount + self.purse(person_id)[1]
        if abs(balance) > MOST_COPPER:
            raise BadInput(f"A purse cannot hold or owe more than {money(MOST_COPPER)}.")
        if person_id is None:
            self.campaign.change(CampaignRecord, ONLY_ROW, fund=balance)
        else:
            self.campaign.change(PersonRecord, person_id, purse=balance)
        row = {"person_id": person_id, "amount": amount, "per_level": per_level, "balance": balance, "reason": reason}
        self._pending.append((LedgerRecord, row))

    def mention(self, item_id: int, quantity: int, audience: int, *, first: bool = False) -> None:
        """The next entry tells of this item, of which so many came or went, and is as secret as the item is."""
        self._pending.append((LotRecord, {"item_id": item_id, "quantity": quantity, "first": first}))
        if audience != PUBLIC:
            self.mentioned = audience if self.mentioned in (PUBLIC, audience) else GM_ONLY

    def log(
        self,
        text: str,
        *,
        about: int | None = None,
        topic: Topic = "",
        kind: str = "",
        figures: Mapping[str, object] | None = None,
        public_text: str | None = None,
        betrays: Literal["", "morale", "alignment", "notes"] = "",
        secret: bool = False,
        audience: int | None = None,
    ) -> int:
        """Writes a chronicle entry, with the rolls, payments and items since the last one.

        It has its cause's audience, unless it is given its own; `secret` is the GM alone. What players read must not
        state a purse, a morale score, a follower's alignment or anything that hangs on a level, which may be secret:
        give them a `public_text` without it, or an empty one for nothing. `betrays` marks sums that would.
        """
        sums = "; ".join(map(str, self.dice.rolled[self.dice.told :]))
        self.dice.told = len(self.dice.rolled)
        if self.mentioned != PUBLIC and audience is None and not self.in_secret:
            audience = self.mentioned
        self.mentioned = PUBLIC
        self.latest = self._entry(
            GM_ONLY if secret else audience,
            text=text,
            public_text=public_text,
            figures=msgspec.json.encode(figures).decode() if figures else "",
            sums=sums,
            person_id=about,
            betrays=betrays,
            kind=kind,
            topic=topic,
        )
        self._record_pending(self.latest)
        return self.latest.entry_id or 0

    def add_figure(self, name: str, figure: object) -> None:
        """To the latest entry."""
        latest = entry(self.campaign, self.latest.entry_id or 0)
        self.campaign.change(EntryRecord, latest.id, figures=msgspec.json.encode(latest.data | {name: figure}).decode())

    def record(self, table: type[Caused], /, **values: Any) -> int:
        """Adds a row that comes of the latest entry."""
        return self.campaign.add(table, entry_id=self.latest.entry_id, audience=self.latest.audience, **values)

    def set_today(self, day: int) -> None:
        self.campaign.change(CampaignRecord, ONLY_ROW, today=day, clock_moved=date.today().toordinal())

    def set_rules(self, rules: Ruleset) -> None:
        self.campaign.change(RulesetRecord, ONLY_ROW, text=msgspec.json.encode(rules).decode())
        if rules.delve.real_time and state(self.campaign).clock_moved is None:  # Real days count from now.
            self.set_today(self.today)

    def _record_pending(self, cause: Cause) -> None:
        while self._pending and cause.entry_id:
            table, values = self._pending.pop(0)
            self.campaign.add(table, entry_id=cause.entry_id, audience=cause.audience, **values)

    def _entry(self, own: int | None, **values: Any) -> Cause:
        now, audience = state(self.campaign), self.cause.audience if own is None else own
        values |= {"cause_id": self.cause.entry_id, "audience": audience, "own_audience": own is not None}
        return Cause(self.campaign.add(EntryRecord, session=now.session, day=now.today, **values), audience)


class Done(msgspec.Struct, Generic[T], frozen=True):
    result: T
    step: int | None  # None if nothing changed
    stops: list[Stop]


Action = Callable[[Play], T]


def perform(
    campaign: Campaign,
    action: Action[T],
    dice: Dice,
    *,
    overrule: bool = False,
    join: int | None = None,
    secret: bool = False,
) -> Done[T]:
    """Commits all of an action or, if it raises, none of it. `join` makes it more of that step.

    With `secret`, it is for the GM alone from the start, as if its entries had been hidden.
    """
    with campaign.transaction():
        play = Play(campaign, dice, overrule)
        began = play.today
        try:
            with play.caused_by(Cause(None, GM_ONLY if secret else PUBLIC)):
                result = action(play)
        except Ask as ask:
            ask.date = play.rules.calendar.format(play.today) * (play.today != began)
            raise
        return Done(result, campaign.journal.close_step(play.step or "Change", join), play.stops)


def undo(campaign: Campaign) -> Step | None:
    return _reverse(campaign, next_undo(campaign))


def redo(campaign: Campaign) -> Step | None:
    return _reverse(campaign, next_redo(campaign))


def _reverse(campaign: Campaign, step: Step | None) -> Step | None:
    if step:
        with campaign.transaction():
            campaign.journal.reverse(step)
    return step
