"""The page of House rules for the GM's own procedures: their list, or one of them open."""

from functools import partial

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from app.ui.house_rules.procedures.editor import DefinitionEditor
from app.ui.house_rules.procedures.library import LibraryView
from app.ui.widgets.background import BackgroundWork
from app.views.base import Campaign
from rules.procedures.checking import Findings, check_procedures
from rules.procedures.definitions import Definition
from rules.procedures.mistakes import Mistake
from rules.ruleset import Ruleset


class ProceduresPage(QStackedWidget):
    changed = Signal()
    editing = Signal(bool)

    def __init__(self, campaign: Campaign, rules: Ruleset) -> None:
        super().__init__()
        self.campaign, self.rules = campaign, rules
        self.editor: DefinitionEditor | None = None
        self.library = LibraryView(rules.procedures)
        self.library.changed.connect(self._list_changed)
        self.library.opened.connect(self.open)
        self.addWidget(self.library)
        self.work: BackgroundWork[Findings] = BackgroundWork(self, self._show_findings)
        self._check()

    def show_rules(self, rules: Ruleset) -> None:
        """When they were changed elsewhere."""
        if rules != self.rules:
            self._close_editor()
            self.rules = rules
            self._show_list()

    def open(self, definition: Definition, is_new: bool = False) -> DefinitionEditor:
        self._close_editor()
        self.library.pick(definition)
        editor = self.editor = DefinitionEditor(self.campaign, self.rules, definition, self.leave)
        editor.changed.connect(self._edited)
        self.addWidget(editor)
        self.setCurrentWidget(editor)
        self.editing.emit(True)
        (editor.name if is_new else editor.grid or editor.boxes["steps"]).setFocus()
        if is_new:
            editor.name.selectAll()
        return editor

    def leave(self) -> None:
        if self.editor and self.editor.settle_name():
            left = self.editor.definition
            self._close_editor()
            self._show_list()
            self.library.drop_if_blank(left)
            self.library.setFocus()
        elif self.editor:
            self.editor.name.setFocus()

    def go_to(self, mistake: Mistake) -> None:
        for definition in self.rules.procedures:
            if mistake.spot.is_in(definition):
                editor = self.editor
                (editor if editor and editor.definition == definition else self.open(definition)).go_to(mistake)

    def _close_editor(self) -> None:
        if editor := self.editor:
            self.editor = None
            editor.blockSignals(True)
            editor.work.give_up()
            self.removeWidget(editor)
            editor.deleteLater()
            self.editing.emit(False)

    def _show_list(self) -> None:
        self.library.procedures = self.rules.procedures
        self.library.refresh()
        self._check()

    def _edited(self) -> None:
        assert self.editor
        self.rules = self.editor.rules
        self.changed.emit()

    def _list_changed(self) -> None:
        self.rules = structs.replace(self.rules, procedures=self.library.procedures)
        self._check()
        self.changed.emit()

    def _check(self) -> None:
        categories = [category.name for category in self.rules.market.categories]
        self.work.start(partial(check_procedures, self.rules.procedures, categories, ()))

    def _show_findings(self, findings: Findings) -> None:
        self.library.faulty = {(fault.spot.kind, fault.spot.id) for fault in findings.faults}
        self.library.refresh()
