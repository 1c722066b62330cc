"""The one form for every activity."""

from itertools import pairwise
from typing import Any

from msgspec import Struct, structs
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.actions.downtime.orders import cancel_order, change_order, give_order, timing_of
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.downtime.quote import QuoteCard
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.form import StructForm, align_titles
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Heading, Table, Tone
from app.ui.widgets.text import Label, button, clipped
from app.views.base import ruleset, today
from app.views.downtime.agenda import doers
from app.views.downtime.offers import ActivityOffer, Timing, estimate, offers
from app.views.downtime.orders import Order, doer_with, plan_of, run_of
from rules.fields import Kind, fields_of
from rules.refusal import Refusal, Refused

Pickable = tuple[Any, str]


class PlanForm(QWidget):
    """An activity's own fields, then when and how often. A field that is a list becomes a list to tick."""

    changed = Signal()

    def __init__(self, offer: ActivityOffer, plan: Any, timing: Timing) -> None:
        super().__init__()
        struct: type[Struct] = type(plan)
        activity, fields = offer.activity, fields_of(struct)
        choices = activity.choices(offer.doer)
        plain = [field.name for field in fields if field.kind is not Kind.LIST and field.name not in activity.unasked()]
        self.fields = StructForm(plan, choices, {"": plain})
        self._offer, self._usual = offer, plan
        self.fields.changed.connect(self._follow)
        self.lists: dict[str, Table[Pickable]] = {}
        for field in (field for field in fields if field.kind is Kind.LIST):
            columns = [Column[Pickable](field.title, lambda choice: choice[1])]
            table = Table(field.title, columns, lambda choice: choice[0], "There is nobody to choose.", tickable=True)
            table.ticks = set(getattr(plan, field.name))
            table.show_rows(choices[field.name])
            table.fit_rows(3, 9)
            table.ticked.connect(self.changed)
            self.lists[field.name] = table
        asked = ["wait"] * (not activity.recurs) + ["times", "until_stopped"] * activity.repeats + ["secret"]
        self.timing = StructForm(timing, sections={"": asked})
        editors = [*self.fields.editors.values(), *self.timing.editors.values()]
        for editor in editors:
            editor.changed.connect(self.changed)
            if isinstance(editor.control, QLineEdit) and (editor.field.optional or editor.field.kind is Kind.TEXT):
                editor.control.setPlaceholderText(editor.field.help)
        self.setLayout(column(*[self.fields] * bool(plain), *self.lists.values(), self.timing, gap=6))
        align_titles(self.fields, self.timing)

    def _follow(self) -> None:
        """A figure that is as the form gave it follows the other fields."""
        if (plan := self.fields.peek()) is not None:
            was, self._usual = self._usual, plan
            before, after = (self._offer.activity.usual_figures(each, self._offer.doer) for each in (was, plan))
            for name, figure in after.items():
                if getattr(plan, name) == before[name] != figure:
                    self.fields.editors[name].set_value(figure)

    def values(self, *, mark: bool = False) -> tuple[Any, Timing] | None:
        plan, timing = (form.value() if mark else form.peek(mark=True) for form in (self.fields, self.timing))
        if plan is None or timing is None:
            return None
        assert isinstance(timing, Timing)
        ticked = {name: tuple(sorted(table.ticks)) for name, table in self.lists.items()}
        return structs.replace(plan, **ticked), timing

    @property
    def controls(self) -> list[QWidget]:
        editors = [editor.control for editor in self.fields.editors.values()]
        return [*editors, *self.lists.values(), *(editor.control for editor in self.timing.editors.values())]


class OrderDialog(ActionDialog):
    manual_page = "downtime.md#giving-orders"

    def __init__(
        self, runner: ActionRunner, person_id: int, wait: int | None = None, key: str = "", order: Order | None = None
    ) -> None:
        """With an `order`, it changes that one."""
        super().__init__(
            runner, "Change the order" if order else "Give an order", "Save" if order else "Give the order", 64, 50
        )
        self.order, self._wait = order, wait
        self.form: PlanForm | None = None
        self._shown: tuple[int, str] | None = None
        self.who = Picker("Who", [(who.id, f"{clipped(who.name)}, {who.calling}") for who in doers(runner.campaign)])
        if order:
            self.who.offer([(person_id, "")])
        self.who.pick(person_id)
        columns = [Column[ActivityOffer]("Activity", lambda o: o.activity.title, tip=lambda o: o.why_not, tone=_tone)]
        self.activities = Table("Activities", columns, lambda offer: offer.key)
        self.activities.setHeaderHidden(True)
        self.heading, self.quote, self._slot = Label("", "heading"), QuoteCard(), column()
        self.offer_another("Give, and another")
        left = boxed(column(self.who, (self.activities, 1)))
        left.setFixedWidth(em(15))
        right = column(self.heading, self._slot, self.quote, STRETCH)
        drop = [button("Drop the order", lambda: self._drop(order))] if order else []
        self.fill((row(left, (right, 1), gap=em(1.3)), 1), footer=row(*drop, (self.guard, 1)))
        if order:
            left.hide()
            self.another.hide()
        self._offer(order.activity if order else key)
        self._show_form()
        self.who.currentIndexChanged.connect(lambda: self._offer(""))
        self.activities.picked.connect(self._show_form)
        self.activities.opened.connect(self._open_activity)
        assert self.form is not None
        (self.form.controls[0] if order or key else self.activities).setFocus(Qt.FocusReason.TabFocusReason)

    def _offer(self, key: str) -> None:
        campaign = self.runner.campaign
        run = self.order and run_of(campaign, self.order)  # Its activity may have been switched off since.
        if run:  # With no plan, so that anyone can be chosen for it.
            offered = [ActivityOffer(key, run.activity, doer_with(campaign, self.who.value, run.activity, None), "")]
        else:
            offered = offers(campaign, self.who.value)
        rest = [offer for offer in offered if offer.why_not]
        rows: list[ActivityOffer | Heading] = [offer for offer in offered if not offer.why_not]
        with QSignalBlocker(self.activities):
            self.activities.show_rows([*rows, *([Heading("Not open to them")] if rest else []), *rest])
            self.activities.pick(key or offered[0].key)
        self.activities.picked.emit()

    def _show_form(self) -> None:
        offer, campaign = self.activities.current, self.runner.campaign
        if offer is None or self._shown == (self.who.value, offer.key):
            return
        self._shown = self.who.value, offer.key
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        if self.order:
            self.form = PlanForm(offer, plan_of(campaign, self.order), timing_of(self.order, today(campaign)))
        else:
            timing = Timing(wait=self._wait, secret=self.runner.in_secret or offer.activity.is_secret(offer.doer))
            self.form = PlanForm(offer, offer.activity.first_plan(offer.doer), timing)
        self._slot.addWidget(self.form)
        self.form.show()
        self.form.changed.connect(self._requote)
        self.heading.setText(f"{clipped(offer.doer.name)}: {offer.activity.title}")
        chain = [self.who, self.activities, *self.form.controls, self.guard.anyway, self.guard.button, self.another]
        for before, after in pairwise(chain):
            self.setTabOrder(before, after)
        self.keep_draft(self._shown, self.order and self.order.id, within=self.form)
        self._requote()

    def _requote(self) -> None:
        campaign, values = self.runner.campaign, self.form and self.form.values()
        self.quote.setEnabled(bool(values))
        if not values or not self._shown:
            self.guard.show_refusal(None)
            return
        found = estimate(campaign, *self._shown, *values, self.order)
        try:
            self.quote.show_estimate(found, values[1], ruleset(campaign).calendar)
        except Refused as refused:  # house-ruled dice with too many outcomes to count
            self.quote.warning.setText(str(refused))
            self.quote.warning.show()
        self.guard.show_refusal(found.refusal)

    def _open_activity(self) -> None:
        """Enter gives the order, unless the activity has something to ask."""
        assert self.form is not None
        if self.form.fields.editors or self.form.lists:
            self.form.controls[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.submit(False)

    def _drop(self, order: Order) -> None:
        self.runner.run(lambda play: cancel_order(play, order.id), on_done=self.finish, on_refusal=self.refuse)

    def action(self) -> Action[Any] | None:
        values, order, shown = self.form and self.form.values(mark=True), self.order, self._shown
        if not values or not shown:
            return None
        if order:
            return lambda play: change_order(play, order.id, *values)
        return lambda play: give_order(play, *shown, *values)

    def finish(self, result: Any) -> None:
        if not self.wants_another or not self._shown:
            return self.accept()
        key, self._shown, self._wait = self._shown[1], None, None
        self.title.setText(f"Order given ({self.heading.text()}). What next?")
        self._offer(key)
        return self.activities.setFocus()

    def refuse(self, refusal: Refusal) -> None:
        if not (self.form and self.form.fields.show_refusal(refusal)):
            self.guard.show_refusal(refusal)


def _tone(offer: ActivityOffer) -> Tone:
    return "muted" if offer.why_not else ""
