"""Award XP, Gain, Spend and Give coins, for several people at once."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from app.actions.awards import award_xp_to, gain_together, give_together, spend_together
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.forms.belongings import open_gain_or_spend, open_give_coins, purses
from app.ui.widgets.actor import indented
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label
from app.views.base import ruleset
from app.views.people import roster
from rules.awards import Grant, Sharing, XpGrant, check_grant, dues, parts
from rules.classes import award_xp
from rules.money import money
from rules.people import Person, Rank
from rules.refusal import Refusal


class GrantDialog(ActionDialog):
    """Shows what each of those ticked would get or pay, as it is typed."""

    manual_page = "party.md#many-at-once"

    def __init__(self, runner: ActionRunner, title: str, verb: str, grant: type[Grant], ids: Collection[int]) -> None:
        super().__init__(runner, title, verb, 50, 42)
        self.rules, self.form = ruleset(runner.campaign), StructForm(grant)
        self.form.editors["amount"].set_value(None)
        self.people = [who for who in roster(runner.campaign).in_order() if who.rank is not Rank.HENCHMAN or who.purse]
        self.amounts: dict[int, int] = {}
        columns = (
            Column[Person]("Who", indented),
            Column[Person]("", lambda who: who.calling, 8, tone=lambda _: "muted"),
            Column[Person]("Part", lambda who: self.format(self.amounts.get(who.id)), 11, True),
            Column[Person]("Then has", lambda who: self._after(who)[0], 11, True, tone=lambda who: self._after(who)[1]),
        )
        self.table, self.total = Table("Who", columns, lambda who: who.id, tickable=True), Label("", "strong")
        self.table.ticks = set(ids)
        self.table.ticked.connect(self._show)
        self.form.changed.connect(self._show)
        self.fill(self.form, *self.further_fields(), (self.table, 1), self.total, footer=self.guard)
        self._show()
        self.form.setFocus(Qt.FocusReason.TabFocusReason)

    def further_fields(self) -> list[QLayout]:
        return []

    def format(self, amount: int | None) -> str:
        raise NotImplementedError

    def share(self, grant: Grant, ticked: list[Person]) -> list[int]:
        return parts(grant, ticked, self.rules.delve)

    def outcome(self, who: Person, amount: int) -> tuple[str, Tone]:
        raise NotImplementedError

    def _after(self, who: Person) -> tuple[str, Tone]:
        return self.outcome(who, self.amounts[who.id]) if who.id in self.amounts else ("", "")

    def _show(self) -> None:
        grant, ticked = self.form.peek(), [who for who in self.people if who.id in self.table.ticks]
        amounts = self.share(grant, ticked) if grant and grant.amount else []
        self.amounts = {who.id: amount for who, amount in zip(ticked, amounts, strict=False)}
        self.table.show_rows(self.people)
        odd = grant.amount - sum(amounts) if grant and amounts and grant.sharing is Sharing.SPLIT else 0
        left = f" {self.format(odd)} {'is lost' if isinstance(grant, XpGrant) else 'goes to the party fund'}."
        self.total.say(f"{self.format(sum(amounts))} in all.{left * bool(odd)}" if amounts else " ")
        self.guard.guard(check_grant(grant or Grant(), ticked))

    def refuse(self, refusal: Refusal) -> None:
        if not self.form.show_refusal(refusal):
            super().refuse(refusal)


class XpDialog(GrantDialog):
    def __init__(self, runner: ActionRunner, ids: Collection[int]) -> None:
        super().__init__(runner, "Award XP", "Award", XpGrant, ids)

    def format(self, amount: int | None) -> str:
        return "" if amount is None else f"{amount:,} XP"

    def outcome(self, who: Person, amount: int) -> tuple[str, Tone]:
        award = award_xp(who, self.rules.class_named(who.class_name), amount)
        return (f"level {who.level + 1}, {award.xp:,} XP", "good") if award.levels_up else (f"{award.xp:,} XP", "")

    def action(self) -> Action[None] | None:
        grant, ticked = self.form.value(), set(self.table.ticks)
        return (lambda play: award_xp_to(play, ticked, grant)) if isinstance(grant, XpGrant) else None


class CoinsDialog(GrantDialog):
    def __init__(self, runner: ActionRunner, ids: Collection[int], sign: int, verb: str) -> None:
        self.sign = sign
        super().__init__(runner, f"{verb} coins", verb, Grant, ids)

    def format(self, amount: int | None) -> str:
        return "" if amount is None else money(amount)

    def share(self, grant: Grant, ticked: list[Person]) -> list[int]:
        return (parts if self.sign > 0 else dues)(grant, ticked, self.rules.delve)

    def outcome(self, who: Person, amount: int) -> tuple[str, Tone]:
        purse = who.purse + self.sign * amount
        return money(purse), "bad" if purse < 0 else ""

    def action(self) -> Action[None] | None:
        grant, ticked = self.form.value(), set(self.table.ticks)
        act = gain_together if self.sign > 0 else spend_together
        return None if grant is None else lambda play: act(play, ticked, grant)


class CollectionDialog(CoinsDialog):
    def __init__(self, runner: ActionRunner, ids: Collection[int]) -> None:
        super().__init__(runner, ids, -1, "Give")
        self.to.currentIndexChanged.connect(self._show)
        self.setTabOrder(self.to, self.table)

    def further_fields(self) -> list[QLayout]:
        self.to = Picker("To", purses(self.runner))
        return [row(Label("To"), (self.to, 1))]

    def outcome(self, who: Person, amount: int) -> tuple[str, Tone]:
        return super().outcome(who, amount - sum(self.amounts.values()) * (who.id == self.to.value))

    def action(self) -> Action[None] | None:
        grant, ticked, to_id = self.form.value(), set(self.table.ticks), self.to.value
        return None if grant is None else lambda play: give_together(play, ticked, grant, to_id)


def open_award_xp(runner: ActionRunner, people: Collection[Person]) -> None:
    XpDialog(runner, [who.id for who in people]).open()


def open_coins(runner: ActionRunner, people: list[Person], sign: int) -> None:
    if len(people) == 1:
        open_gain_or_spend(runner, people[0].id, sign)
    else:
        CoinsDialog(runner, [who.id for who in people], sign, "Gain" if sign > 0 else "Spend").open()


def open_gift(runner: ActionRunner, people: list[Person]) -> None:
    if len(people) == 1:
        open_give_coins(runner, people[0].id)
    else:
        CollectionDialog(runner, [who.id for who in people]).open()
