"""Packs in House rules: their switches, and the ways in and out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from app.exchange.definition_files import definitions_in_file
from app.exchange.packs import Merger, merge_pack, pack_toml, require_no_faults
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.planning import merge_tables
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_file, choose_target
from app.ui.house_rules.procedures.arrivals import ArrivalDialog, PasteDialog
from app.ui.house_rules.procedures.library import key_of
from app.ui.house_rules.procedures.page import ProceduresPage
from app.ui.widgets.dialog import Dialog, tell
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import Label, button, clipped, no_mnemonic, tooltip
from app.ui.widgets.ticks import add_tick
from app.views.trials import town_life
from rules.fields import Line, Name, about
from rules.procedures.definitions import KINDS, Definition, PackHeading, Procedures
from rules.procedures.packs import heading_of, switched, with_needs
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.words import counted, listed

PACKS = "Packs and tables (*.toml *.txt *.md *.csv *.tsv *.xlsx *.ods *.json *.db)"
TICKS_SHOWN = 3  # The rest are in a menu.


class PackLabel(Struct, frozen=True):
    name: Annotated[Name, about("Name of the pack")] = ""
    author: Annotated[Line, about("Author")] = ""
    licence: Annotated[Line, about("Licence", "Such as CC BY 4.0.")] = ""
    summary: Annotated[Line, about("About")] = ""


class PackExportDialog(Dialog):
    manual_page = "packs.md#exporting-a-pack"

    def __init__(self, runner: ActionRunner, parent: QWidget, rules: Ruleset) -> None:
        super().__init__(parent, "Export a pack", 60, 44)
        self._runner, self._rules = runner, rules
        every = list(rules.procedures)
        self.form = StructForm(PackLabel(rules.town.name))
        columns = [
            Column[Definition]("What goes in", lambda each: each.name, 17),
            Column[Definition]("From", lambda each: each.pack, tone=lambda _: "muted"),
        ]
        self.table: Table[Definition] = Table("What goes in", columns, key_of, tickable=True)
        self._rows: list[Definition | Heading] = []
        for kind in (kind for kind in KINDS if rules.procedures.all(kind)):
            self._rows += [Heading(kind.title), *rules.procedures.all(kind)]
        self.table.ticked.connect(self._count)
        self.needed = Label("", "muted", wrap=True)
        self.go = button("Export…", self._export, primary=True)
        self.go.setDefault(True)
        ticking = [button("Tick all", lambda: self._tick(every)), button("Tick none", lambda: self._tick([]))]
        body = row((self.table, 3), (self.form, 2), gap=16)
        self.fill((body, 1), self.needed, footer=row(*ticking, STRETCH, self.cancel_button(), self.go))
        self._tick([each for each in every if not each.pack or each.edited] or every)

    def _tick(self, definitions: list[Definition]) -> None:
        self.table.ticks = set(map(key_of, definitions))
        self.table.show_rows(self._rows)
        self._count()

    def _count(self) -> None:
        ticked = [each for each in self._rules.procedures if key_of(each) in self.table.ticks]
        categories = [category.name for category in self._rules.market.categories]
        self.going = with_needs(ticked, self._rules.procedures, categories)
        more = [each.name for each in self.going if key_of(each) not in self.table.ticks]
        also = f" Needed, and so in it too: {clipped(listed(more), 300)}." if more else ""
        self.needed.setText(f"{counted(len(ticked), 'part')} ticked.{also}")
        self.go.setEnabled(bool(ticked))

    def _export(self) -> None:
        if label := self.form.value():
            content = pack_toml(PackHeading(label.name, label.author, label.licence, label.summary), self.going)
            chooser = choose_target(self._runner, self, "pack", "Pack (*.toml)", lambda: content)
            chooser.accepted.connect(self.accept)


class PackControls(QObject):
    """It lays its ticks and buttons into the list of procedures."""

    def __init__(self, runner: ActionRunner, page: ProceduresPage) -> None:
        super().__init__(page)
        self._runner, self._page, library = runner, page, page.library
        self._ticks = [QCheckBox() for _ in range(TICKS_SHOWN)]
        for place, tick in enumerate(self._ticks):
            tick.clicked.connect(lambda on, place=place: self._switch(self._headings()[place].name, on))
        self._more, self._menu = button("More packs", lambda: None), QMenu(library)
        self._more.setMenu(self._menu)
        self._export = button("Export a pack…", self._open_export, tip="Any of these, as one file for another GM")
        buttons = [
            button("Paste a table…", self._paste, tip="From a page, a list, a spreadsheet or Foundry"),
            button("Import a pack…", lambda: choose_file(library, "Import a pack", PACKS, self.load)),
            self._export,
        ]
        library.pack_ticks.addLayout(row(Label("Packs", "strong"), *self._ticks, self._more, STRETCH, gap=14))
        for each in buttons:
            library.pack_buttons.addWidget(each)
        library.controls = [library.search, *self._ticks, self._more, *library.controls[1:], *buttons]
        library.refreshed.connect(self._refresh)
        self._refresh()

    def _headings(self) -> list[PackHeading]:
        """Town life is offered even while the campaign has none of it."""
        procedures, shipped = self._page.library.procedures, town_life().heading
        used = {each.pack for each in procedures}
        own = [each for each in procedures.packs if each.name in used]
        first = heading_of(Procedures(packs=tuple(own)), shipped.name)
        absent = PackHeading(shipped.name, about=shipped.about, on=False)
        return [first or absent, *(each for each in own if each is not first)]

    def _refresh(self) -> None:
        headings = self._headings()
        for tick, heading in zip(self._ticks, headings, strict=False):
            tick.setText(no_mnemonic(clipped(heading.name, 24)))
            tick.setToolTip(tooltip(clipped(heading.about, 400)))
            tick.setChecked(heading.on)
        for place, tick in enumerate(self._ticks):
            tick.setVisible(place < len(headings))
        if not self._menu.isVisible():
            self._menu.clear()
            for heading in headings[TICKS_SHOWN:]:
                add_tick(self._menu, clipped(heading.name, 60), heading.on, partial(self._switch, heading.name))
        self._more.setVisible(len(headings) > TICKS_SHOWN)
        self._export.setEnabled(any(self._page.library.procedures))

    def _switch(self, name: str, on: bool) -> None:
        procedures = self._page.rules.procedures
        if any(each.pack == name for each in procedures):
            self._take(switched(procedures, name, on))
            return
        self._refresh()
        rules, asked = self._page.rules, ImportQuestions()
        try:
            merger = merge_pack(rules, town_life(), asked)
        except BadInput:
            merger = None
        if merger and not asked.asked:
            self._take(switched(merger.procedures, name, True))
        else:
            self._preview(name, lambda rules, questions: merge_pack(rules, town_life(), questions))

    def _take(self, procedures: Procedures) -> None:
        self._page.library.search.clear()
        self._page.library.change(procedures)
        self._refresh()

    def _preview(self, name: str, merge: Callable[[Ruleset, ImportQuestions], Merger]) -> None:
        ArrivalDialog(self._page, f"Import {clipped(name, 60)}", partial(merge, self._page.rules), self._take).open()

    def load(self, path: Path) -> None:
        try:
            self._preview(path.name, definitions_in_file(path))
        except BadInput as error:
            tell(self._page, "Nothing was imported", str(error))

    def _paste(self) -> None:
        rules = self._page.rules

        def take(procedures: Procedures) -> None:
            self._take(procedures)
            new = [table for table in procedures.table if table not in rules.procedures.table]
            if len(new) == 1:
                self._page.open(new[0], is_new=not rules.procedures.find(type(new[0]), new[0].id))

        PasteDialog(self._page, lambda found, asks: merge_tables(rules, found, "New table", asks), take, "Add").open()

    def _open_export(self) -> None:
        try:
            require_no_faults(self._page.rules, self._page.rules.procedures)
        except BadInput as error:
            tell(self._page, "Mend this first", str(error))
        else:
            PackExportDialog(self._runner, self._page, self._page.rules).open()
