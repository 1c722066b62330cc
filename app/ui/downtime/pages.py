"""The pages under the timeline, each about the person picked there."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from app.actions import congregation
from app.actions.downtime import edits, law
from app.actions.downtime.edits import MilitiaSheet, SpellSheet
from app.actions.items import sell_item
from app.ui.action_runner import ActionRunner
from app.ui.downtime.chart import Chart, Point
from app.ui.downtime.drawing import span_of
from app.ui.panels.panel import Panel
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import Sections, StructForm
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, Label, button, clipped
from app.views.base import format_day, ruleset
from app.views.downtime import standing as views
from app.views.downtime.orders import doer_for
from app.views.downtime.standing import Crime, KnownSpell, MilitiaCompany
from app.views.downtime.timeline import PastRun, history
from app.views.people import items_of, person
from rules.dice import short
from rules.downtime.congregation import Recruiting
from rules.downtime.theft import is_load
from rules.downtime.thieving import skill_die
from rules.market import Item, sale_price
from rules.money import money
from rules.words import capital, counted, signed

S = TypeVar("S", bound=Struct)


class PersonPage(Panel):
    person_id = 0

    def ask(self, title: str, start: S | type[S], action: Callable[..., object], row_id: int, *only: str) -> None:
        """A form for `action(play, row_id, sheet)`, with all the sheet's fields or `only` some."""
        sections: Sections | None = {"": only} if only else None
        FormDialog(self.runner, title, StructForm(start, sections=sections), lambda p, s: action(p, row_id, s)).open()

    @property
    def name(self) -> str:
        return clipped(person(self.campaign, self.person_id).name)

    def edit_means(self, *fields: str) -> None:
        sheet = edits.means_of(views.standing(self.campaign, self.person_id))
        self.ask(self.name, sheet, edits.edit_means, self.person_id, *fields)

    def date(self, day: int) -> str:
        return format_day(self.campaign, day)


class SpellsPage(PersonPage):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        columns = [
            Column[KnownSpell]("Level", lambda spell: spell.level, 4, right=True),
            Column[KnownSpell]("Spell", lambda spell: spell.name),
            Column[KnownSpell]("How", lambda spell: "researched" if spell.researched else "learned", 9),
        ]
        self.table = Table(
            "Spells", columns, lambda s: s.id, "No spells yet. Order some study, or add those they know."
        )
        self.library = ElidedLabel()
        add = button(
            "Add a spell…",
            lambda: self.ask(f"A spell of {self.name}'s", SpellSheet, edits.add_spell, self.person_id),
        )
        remove = CommandBar(
            self.table, [Command[KnownSpell]("Remove", lambda s: self.do(edits.remove_spell, s.id), key="Del")]
        )
        self.table.opened.disconnect()  # A double click should not remove a spell.
        edit = button("Edit the library…", lambda: self.edit_means("library"))
        self.setLayout(column((self.table, 1), row(add, remove, STRETCH, self.library, edit, gap=6)))

    def refresh(self) -> None:
        self.table.show_rows(views.spells(self.campaign, self.person_id))
        self.library.say(f"Arcane library: {money(views.standing(self.campaign, self.person_id).library)}")


class CongregationPage(PersonPage):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.faith, self.figures = ElidedLabel("", "strong"), Label(wrap=True)
        self.chart = Chart("Congregants by month", "congregation", ("Congregants", "month", "bond"))
        self.recruit = button("Recruiting…", self._recruit)
        self.edit = button("Edit…", self._edit)
        self.disband = button("Disband", lambda: self.do(congregation.disband_congregation, self.person_id))
        left = column(
            self.faith, self.figures, STRETCH, row(self.recruit, self.edit, self.disband, STRETCH, gap=6), gap=4
        )
        self.setLayout(row((left, 2), (self.chart, 3), gap=12))

    def refresh(self) -> None:
        led, rules = views.congregation_of(self.campaign, self.person_id), ruleset(self.campaign)
        months = views.congregation_months(self.campaign, self.person_id)
        most = max([1, *(month.congregants for month in months)])
        self.chart.show_points([self._point(month, most) for month in months])
        self.chart.setVisible(bool(led and months))
        for part in (self.edit, self.disband):
            part.setVisible(led is not None)
        self.recruit.setText("Recruiting…" if led else "Found a congregation…")
        self.faith.say(capital(led.faith) if led else "No congregation")
        if led is None:
            self.figures.say("Anyone with a faith can found one. Its spiritual energy pays toward magic and building.")
            return
        bond = rules.downtime.of(Recruiting).bond(led.tended)
        tending = f"{money(led.spent or 0)} on recruiting, {'' if led.ministered else 'no '}ministering"
        lines = (
            f"{counted(led.congregants, 'congregant')}, bond {bond}",
            f"{money(led.energy)} of spiritual energy, until {rules.calendar.format_short(led.month_ends)}",
            f"This month: {tending}",
            f"Next month: {money(led.spending)} on recruiting",
        )
        why = f"The bond comes from {counted(led.tended, 'tended month')}. A month's energy is congregants × bond."
        self.figures.say("\n".join(lines), why)

    def _point(self, month: views.CongregationMonth, most: int) -> Point:
        figures = f"{counted(month.congregants, 'congregant')}, bond {month.bond}, {money(month.energy)} of energy"
        under = clipped(ruleset(self.campaign).calendar.month_of(month.day).name, 9), str(month.bond)
        return Point(month.congregants / most, f"{month.congregants:,}", under, f"{self.date(month.day)}: {figures}")

    def _recruit(self) -> None:
        from app.ui.downtime.order_form import OrderDialog

        OrderDialog(self.runner, self.person_id, key="congregation").open()

    def _edit(self) -> None:
        if led := views.congregation_of(self.campaign, self.person_id):
            sheet = congregation.sheet_of(led)
            self.ask(f"{self.name}'s congregation", sheet, congregation.edit_congregation, self.person_id)


class CrimePage(PersonPage):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)

        def worth(item: Item) -> int:
            return sale_price(item, item.quantity, ruleset(self.campaign).market)

        columns = [
            Column[Crime]("Tried", lambda crime: self.date(crime.day), 10),
            Column[Crime]("Charge", lambda crime: capital(crime.charge), 11),
            Column[Crime]("Verdict", lambda crime: f"{capital(crime.verdict)}. {crime.note}"),
        ]
        self.record = Table("Criminal record", columns, lambda crime: crime.id, "A clean record.")
        held = [
            Column[Item]("Loads held", lambda item: f"{item.quantity:,} × {item.name}"),
            Column[Item]("A fence pays", lambda item: money(worth(item)), 8, right=True),
        ]
        self.loads = Table("Loads", held, lambda item: item.id, "No loads. A theft brings some.")
        fence = Command[Item]("Fence them", lambda item: self.do(sell_item, item.id, item.quantity, worth(item)))
        self.skill = button("", lambda: self.edit_means("skill_die", "skill_modifier"))
        self.release = button("Release from jail", lambda: self.do(law.release, self.person_id))
        charge = button(
            "Bring a charge…", lambda: self.ask(f"Charge {self.name}", law.Accusation, law.bring_charge, self.person_id)
        )
        left = column((self.record, 1), row(charge, self.release, STRETCH, gap=6))
        right = column((self.loads, 1), row(CommandBar(self.loads, [fence]), STRETCH, self.skill, gap=6))
        self.setLayout(row((left, 2), (right, 1), gap=12))

    def refresh(self) -> None:
        campaign, doer = self.campaign, doer_for(self.campaign, self.person_id, "theft")
        self.record.show_rows(views.crimes(campaign, self.person_id))
        self.loads.show_rows([item for item in items_of(campaign, self.person_id) if is_load(item)])
        self.release.setEnabled(views.standing(campaign, self.person_id).jailed_until is not None)
        self.skill.setText(
            f"Skill: {short(skill_die(doer))}{signed(doer.skill_modifier) if doer.skill_modifier else ''}…"
        )


class MilitiaPage(PersonPage):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        columns = [
            Column[MilitiaCompany]("Warriors", lambda company: company.number, 6, right=True),
            Column[MilitiaCompany]("Weapon", lambda company: company.weapon),
            Column[MilitiaCompany]("Trainer", lambda company: company.trainer),
            Column[MilitiaCompany]("Drilled", lambda company: self.date(company.day)),
            Column[MilitiaCompany]("Notes", lambda company: company.detail),
        ]
        self.table = Table(
            "Militia", columns, lambda c: c.id, "The town has no militia. Order a fighter to drill some."
        )
        disband = Command[MilitiaCompany]("Disband", lambda c: self.do(edits.disband_militia, c.id), key="Del")
        self.total = Label("", "muted")
        commands = CommandBar(self.table, [Command("Edit…", self._edit), disband])
        self.setLayout(column((self.table, 1), row(commands, STRETCH, self.total)))

    def refresh(self) -> None:
        self.table.show_rows(views.militia(self.campaign))
        self.total.setText(f"{counted(views.warriors(self.campaign), 'warrior')} in the whole town")

    def _edit(self, company: MilitiaCompany) -> None:
        sheet = MilitiaSheet(company.number, company.weapon, company.detail)
        self.ask(f"{clipped(company.trainer)}'s company", sheet, edits.edit_militia, company.id)


class HistoryPage(PersonPage):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        columns = [
            Column[PastRun]("When", self._when, 16, tip=lambda past: self.date(past.ended)),
            Column[PastRun]("Result", lambda past: capital(past.result), 8),
            Column[PastRun]("What happened", lambda past: past.text + " (GM only)" * past.secret),
        ]
        self.table = Table("Past orders", columns, lambda past: past, "Finished orders are listed here.")
        self.setLayout(column(self.table))

    def refresh(self) -> None:
        self.table.show_rows(history(self.campaign, self.person_id))

    def _when(self, past: PastRun) -> str:
        return span_of(ruleset(self.campaign).calendar, past.began, past.ended)


PAGES: dict[str, type[PersonPage]] = {
    "Spells": SpellsPage,
    "Congregation": CongregationPage,
    "Crime": CrimePage,
    "Militia": MilitiaPage,
    "Past": HistoryPage,
}
