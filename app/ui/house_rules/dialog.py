"""Campaign > House rules."""

from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from msgspec import json
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget

from app.actions.house_rules import change_house_rules, check_house_rules
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_file, choose_target
from app.ui.house_rules.page import SettingsPage, page_places, settings_under
from app.ui.house_rules.previews import add_preview
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.layout import MARGIN, boxed, column, row, scrolling
from app.ui.widgets.table import Column, Heading, Table, Tone
from app.ui.widgets.text import Label, button, clipped, search_box
from app.views.base import ruleset, today
from app.views.defaults import default_ruleset
from rules.house_rules import settled
from rules.procedures.mistakes import BadProcedure
from rules.refusal import BadInput, never
from rules.ruleset import Ruleset
from rules.settings import (
    BadSetting,
    Place,
    differences,
    field_at,
    format_place,
    procedure_changes,
    value_at,
    with_value,
)
from rules.words import counted, listed

if TYPE_CHECKING:
    from app.ui.house_rules.procedures.page import ProceduresPage

TOML = "House rules (*.toml)"
WIDTH, HEIGHT = 94, 62
PROCEDURES: Place = ("procedures",)
PROCEDURE_WORDS = "your own procedures services activities events holdings random tables packs steps"

MANUAL_PAGES: dict[Place, str] = {PROCEDURES: "procedures.md", ("calendar",): "calendars.md"}


class HouseRulesDialog(ActionDialog):
    manual_page = "house-rules.md"
    can_be_secret = False

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, "House rules", "Save", WIDTH)
        self.draft = ruleset(runner.campaign)  # with each page's latest sound value
        self.pages: dict[Place, SettingsPage] = {}  # made when first shown
        self._procedures: ProceduresPage | None = None
        self._warned = False
        self.stack, self.status = QStackedWidget(), Label("", "muted")
        self.search = search_box("Find a setting")
        self.contents: Table[Place] = Table(
            "Parts of the house rules",
            [Column("", self._title, tone=self._tone)],
            key=lambda place: place,
            empty="No setting has those words.",
        )
        self.contents.setHeaderHidden(True)
        for widget in (self.search, self.contents):
            widget.setFixedWidth(em(14.5))
        self.import_button = button("Import…", lambda: choose_file(self, "Import house rules", TOML, self.load))
        self.export_button = button("Export…", self._export)
        self._side = boxed(column(self.search, self.contents))
        self.setLayout(
            column(
                row((self.title, 1), self.status),
                (row(self._side, (scrolling(self.stack), 1), gap=16), 1),
                row(self.import_button, self.export_button, 8, (self.guard, 1)),
                margin=MARGIN + 4,
                gap=12,
            )
        )
        self.resize(QSize(em(WIDTH), em(HEIGHT)).boundedTo(self.room))
        self.contents.picked.connect(self._show_picked)
        self.search.textChanged.connect(self._searched)
        self._refresh()
        self.keep_draft(None, crc32(json.encode(self.draft)), within=self.status)  # All of it is in `extra_draft`.
        self.contents.setFocus()

    def extra_draft(self) -> Ruleset | None:
        return None if self.draft == ruleset(self.runner.campaign) else self.draft

    def restore_extra(self, extra: Any) -> None:
        self._show_rules(json.decode(json.encode(extra), type=Ruleset) if extra else ruleset(self.runner.campaign))

    def _show_rules(self, rules: Ruleset) -> None:
        self.draft = rules
        for place, page in self.pages.items():
            with QSignalBlocker(page):
                page.set_value(value_at(rules, place))
            page.replaced.emit()
        self._warned = False
        self.guard.show_refusal(None)
        self._refresh()

    def fit(self) -> None:
        """The pages scroll, so the dialog keeps its size."""

    def page(self, place: Place) -> SettingsPage:
        if place not in self.pages:
            self.pages[place] = page = SettingsPage(place, value_at(self.draft, place))
            add_preview(page, ruleset(self.runner.campaign).calendar, today(self.runner.campaign))
            page.changed.connect(lambda: self._page_changed(page))
            self.stack.addWidget(page)
            # A new page joins the end of the focus chain, behind the footer.
            for earlier, later in pairwise([self.contents, *page.controls()]):
                self.setTabOrder(earlier, later)
        return self.pages[place]

    @property
    def procedures(self) -> "ProceduresPage":
        """Made when first shown, since it needs the whole language."""
        if not self._procedures:
            from app.ui.house_rules.procedures.packs import PackControls
            from app.ui.house_rules.procedures.page import ProceduresPage

            page = self._procedures = ProceduresPage(self.runner.campaign, self.draft)
            page.changed.connect(lambda: self._changed(with_value(self.draft, PROCEDURES, page.rules.procedures)))
            page.editing.connect(self._make_room)
            self.packs = PackControls(self.runner, page)
            self.stack.addWidget(page)
            for earlier, later in pairwise([self.contents, *page.library.controls]):
                self.setTabOrder(earlier, later)
        return self._procedures

    def turn_to_procedures(self) -> "ProceduresPage":
        self.search.clear()
        self.contents.pick(PROCEDURES)
        return self.procedures

    def _make_room(self, editing: bool) -> None:
        for widget in (self._side, self.import_button, self.export_button):
            widget.setVisible(not editing)

    def turn_to(self, place: Place) -> SettingsPage:
        """Shows the page that holds a setting."""
        holder = next(own for own in page_places() if place[: len(own)] == own)
        self.search.clear()
        self.contents.pick(holder)
        return self.page(holder)

    def _title(self, place: Place) -> str:
        title = "Your own procedures" if place == PROCEDURES else field_at(place).title
        return title + {"bad": "  !", "accent": "  •", "": ""}[self._tone(place)]

    def _tone(self, place: Place) -> Tone:
        if place in self.pages and self.pages[place].problem:
            return "bad"
        return "accent" if value_at(self.draft, place) != value_at(default_ruleset(), place) else ""

    def _matches(self, place: Place) -> list[Place]:
        words = self.search.text().casefold().split()
        return [
            setting
            for setting in settings_under(place)
            if all(word in f"{format_place(setting)} {field_at(setting).help}".casefold() for word in words)
        ]

    def _refresh(self) -> None:
        places = [place for place in page_places() if not self.search.text() or self._matches(place)]
        own = " ".join([PROCEDURE_WORDS, *(each.name for each in self.draft.procedures)]).casefold()
        places += [PROCEDURES] * all(word in own for word in self.search.text().casefold().split())
        rows: list[Place | Heading] = []
        for place in sorted(places, key=len):
            if place[:-1] and (heading := Heading(field_at(place[:-1]).title)) not in rows:
                rows.append(heading)
            rows.append(place)
        self.contents.show_rows(rows)
        count = sum(1 for _ in differences(default_ruleset(), self.draft))
        differ = f"• {counted(count, 'setting differs', 'settings differ')} from the default"
        usual = "Every setting is at its default" if any(self.draft.procedures) else "Everything is at its default"
        self.status.setText(differ if count else usual)

    def _searched(self) -> None:
        self._refresh()
        if self.search.text() and (place := self.contents.current) and place != PROCEDURES:
            self.page(place).go_to(self._matches(place)[0])

    def _show_picked(self) -> None:
        self.manual_page = MANUAL_PAGES.get(self.contents.current or (), HouseRulesDialog.manual_page)
        if self.contents.current == PROCEDURES:
            self.procedures.show_rules(self.draft)
            self.stack.setCurrentWidget(self.procedures)
        elif place := self.contents.current:
            self.stack.setCurrentWidget(self.page(place))

    def _page_changed(self, page: SettingsPage) -> None:
        draft = with_value(self.draft, page.place, page.value)
        named = (draft.classes, draft.market.categories) != (self.draft.classes, self.draft.market.categories)
        self._changed(settled(draft, self.draft) if named and any(draft.procedures) else draft)

    def _changed(self, draft: Ruleset) -> None:
        self.draft, self._warned = draft, False
        self.guard.show_refusal(None)
        self._refresh()

    def checked(self) -> Ruleset | None:
        """The draft, or None after showing what is wrong with it."""
        if (editor := self._procedures and self._procedures.editor) and not editor.settle_name():
            editor.name.setFocus()
            self.refuse(never(editor.name_problem.text()))
            return None
        try:
            for page in self.pages.values():
                if page.problem:
                    raise page.problem
            check_house_rules(self.runner.campaign, self.draft)
        except BadSetting as problem:
            page = self.turn_to(problem.place)
            page.show_problems([problem])
            page.go_to(problem.place, focus=True)
            self.refuse(problem.refusal)
            return None
        except BadProcedure as problem:
            self.turn_to_procedures().go_to(problem.mistake)
            self.refuse(problem.refusal)
            return None
        return self.draft

    def action(self) -> Action[Any] | None:
        self.guard.button.setFocus()  # A cell that is still being typed in is kept.
        rules = self.checked()
        return None if rules is None else lambda play: change_house_rules(play, rules)

    def load(self, path: Path) -> None:
        """Into the form, where it can be looked over before it is saved."""
        from app.exchange.definition_files import is_pack
        from app.exchange.importing import house_rules_in

        try:
            if is_pack(path):
                self.turn_to_procedures()
                self.packs.load(path)
                return
            loaded = house_rules_in(path, self.draft)
        except BadInput as error:
            self.refuse(error.refusal)
            return
        count = len([*differences(self.draft, loaded), *procedure_changes(self.draft.procedures, loaded.procedures)])
        self._show_rules(loaded)
        self.status.setText(f"{clipped(path.name)} changes {counted(count, 'setting')}. Save to keep them.")

    def _export(self) -> None:
        from app.exchange.house_rules import house_rules_toml

        if rules := self.checked():
            choose_target(self.runner, self, "house rules", TOML, lambda: house_rules_toml(rules))

    def _left_behind(self) -> str:
        if wrong := [field_at(place).title for place, page in self.pages.items() if page.problem]:
            return f"The changes to {listed(wrong)} have a problem. Press Escape again to lose them."
        unsaved = self.draft != ruleset(self.runner.campaign)
        return "There are unsaved changes. Press Escape again to leave them as a draft." * unsaved

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape also closes a cell's editor, so one press too many must not look like saving."""
        if event.key() == Qt.Key.Key_Escape and self._procedures and self._procedures.editor:
            self._procedures.leave()
        elif event.key() == Qt.Key.Key_Escape and not self._warned and (warning := self._left_behind()):
            self._warned = True
            self.refuse(never(warning))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not isinstance(self.focusWidget(), QPushButton):
            self.focusNextChild()  # One field of many is done; Ctrl+Enter saves.
        else:
            super().keyPressEvent(event)


def open_house_rules(runner: ActionRunner) -> HouseRulesDialog:
    dialog = HouseRulesDialog(runner)
    dialog.open()
    return dialog
