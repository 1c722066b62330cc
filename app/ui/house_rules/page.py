"""A page of the form: one part of the ruleset, checked as it is typed."""

from collections.abc import Iterable, Iterator
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from app.ui.house_rules.editors import PlainSetting, Setting, TableSetting
from app.ui.widgets.layout import STRETCH, Part, boxed, column, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import Label
from app.views.defaults import default_ruleset
from rules.fields import Kind, fields_of
from rules.house_rules import check_setting
from rules.settings import REFERENCES, BadSetting, Place, field_at, value_at, with_value


def inside(place: Place) -> list[Place]:
    field = field_at(place)
    return [(*place, part.name) for part in fields_of(field.type)] if field.kind is Kind.GROUP else []


def page_places(place: Place = ()) -> Iterator[Place]:
    """Each part of the ruleset has a page. A part that holds only groups has one for each of them."""
    for part in inside(place):
        if inside(part) and all(map(inside, inside(part))):
            yield from page_places(part)
        else:
            yield part


def settings_under(place: Place) -> Iterator[Place]:
    for part in inside(place):
        yield from settings_under(part)
    if not inside(place):
        yield place


class SettingsPage(QWidget):
    changed = Signal()
    replaced = Signal()  # by the dialog, which needs no telling

    def __init__(self, place: Place, value: Any) -> None:
        super().__init__()
        self.place = place
        self.value = value  # the latest that had no problem
        self.problem: BadSetting | None = None
        self.settings: dict[Place, Setting] = {}
        body = column(*self._parts(place), STRETCH, gap=14)
        body.setContentsMargins(0, 0, 10, 0)
        self.area = scrolling(boxed(body))
        self.box = column((self.area, 1))
        self.setLayout(self.box)
        self._link_tables()
        self.set_value(value)

    def _parts(self, place: Place) -> Iterator[Part]:
        field = field_at(place)
        if field.kind is not Kind.GROUP:
            setting = (TableSetting if field.item else PlainSetting)(place, value_at(default_ruleset(), place))
            setting.changed.connect(self.review)
            self.settings[place] = setting
            yield setting
            return
        yield column(Label(field.title, "heading"), *([Label(field.help, "muted")] if field.help else []), gap=1)
        for part in sorted(inside(place), key=lambda part: bool(inside(part))):  # Sub-headings come last.
            yield from self._parts(part)

    def _link_tables(self) -> None:
        for place, (name, target, others) in REFERENCES.items():
            table, named = self.settings.get(place), self.settings.get(target)
            if isinstance(table, TableSetting) and isinstance(named, TableSetting):
                table.refer(name, named, others)

    def set_value(self, value: Any) -> None:
        for place, setting in self.settings.items():
            with QSignalBlocker(setting):
                setting.set_value(value_at(value, place[len(self.place) :]))
        self.review()

    def review(self) -> None:
        value, problems = self.value, []
        for place, setting in self.settings.items():
            try:
                typed = setting.value()
            except BadSetting as problem:
                problems.append(problem)
                setting.show_differs(True)
            else:
                value = with_value(value, place[len(self.place) :], typed)
                setting.show_differs(typed != setting.default)
        if not problems:
            try:
                check_setting(field_at(self.place), value, self.place, self.value)
                self.value = value
            except BadSetting as problem:
                problems.append(problem)
        self.show_problems(problems)
        self.changed.emit()

    def show_problems(self, problems: list[BadSetting]) -> None:
        self.problem = next(iter(problems), None)
        for place, setting in self.settings.items():
            setting.show_problem(next((found for found in problems if found.place[: len(place)] == place), None))

    def go_to(self, place: Place, focus: bool = False) -> None:
        for own, setting in self.settings.items():
            if place[: len(own)] == own:
                self.area.ensureWidgetVisible(setting, 0, 10)
                if isinstance(setting, TableSetting):
                    setting.go_to_problem()
                if focus:
                    setting.setFocus()

    def controls(self) -> list[QWidget]:
        """In reading order."""
        found: Iterable[QWidget] = (*self.findChildren(Picker), *self.findChildren(QCheckBox))
        previews = [each for each in found if not self.area.isAncestorOf(each)]
        return [*previews, *(control for setting in self.settings.values() for control in setting.controls)]
