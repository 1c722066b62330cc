"""The list of a campaign's procedures and tables, each with its switch."""

from collections.abc import Callable
from functools import cache

from msgspec import structs
from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from app.ui.theme import em
from app.ui.widgets.compound import Compound
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, column, on_key, row
from app.ui.widgets.table import Column, Heading, Table, Tone
from app.ui.widgets.text import Label, button, clipped, search_box
from app.views.trials import example_procedures, town_life
from rules.ids import with_ids
from rules.procedures import definitions as d
from rules.procedures.copying import with_all_it_names, with_copies
from rules.procedures.definitions import KINDS, Definition, Procedures
from rules.procedures.packs import without_pack
from rules.procedures.vocabulary import MOST_DEFINITIONS
from rules.words import counted, listed

PURPOSES = {
    "service": "bought on the Services tab, and done at once",
    "activity": "ordered in downtime, and done when their days are up",
    "event": "happen by themselves",
    "holding": "accounts, debts, lodgings and businesses",
    "table": "rolled by steps, or by hand",
}
BLANKS = (
    d.ServiceDefinition(name="New service"),
    d.ActivityDefinition(name="New activity", days="7"),
    d.EventDefinition(name="New event", every=7),
    d.HoldingDefinition(name="New holding", every=28),
    d.TableDefinition(name="New table", dice="d6", rows=tuple(d.RowDefinition(face) for face in range(1, 7))),
)
EMPTY = (
    "Anything that your table plays between delves can go here: carousing, a temple, rent, a bank, rumours.\n"
    "Tick Town life for a ready-made set, or choose New to start from an example."
)


def key_of(definition: Definition) -> tuple[str, str]:
    return definition.word, definition.id


def _terms(definition: Definition) -> str:
    if isinstance(definition, d.TableDefinition):
        return f"{definition.dice}, {counted(len(definition.rows), 'row')}"
    every, when, days = (getattr(definition, field, None) for field in ("every", "when", "days"))
    parts = [
        getattr(definition, "cost", ""),
        days and f"{days} day{'s' * (days != '1')}",
        f"every {counted(every, 'day')}" if every else when and f"when a {when}",
    ]
    return ", ".join(filter(None, parts))


@cache
def _town_life_parts() -> Procedures:
    return with_ids(town_life().procedures)


class ExampleDialog(Dialog):
    def __init__(self, parent: QWidget, chosen: Callable[[list[Definition]], None]) -> None:
        super().__init__(parent, "Start from an example", 54, 46)
        self._chosen = chosen
        columns = [
            Column[Definition]("", lambda each: f"An empty {each.word}" if each in BLANKS else each.name, 15),
            Column[Definition]("", lambda each: each.about, tone=lambda _: "muted"),
        ]
        self.examples: Table[Definition] = Table("Examples", columns, key_of)
        self.examples.setHeaderHidden(True)
        rows: list[Definition | Heading] = []
        for blank in BLANKS:
            rows += [Heading(blank.title, PURPOSES[blank.word]), *example_procedures().all(type(blank)), blank]
        rows += [Heading(town_life().name, "a part of the pack, as your own"), *_town_life_parts()]
        self.examples.show_rows(rows)
        self.examples.opened.connect(self._finish)
        go = button("Start from this", self._finish, primary=True)
        go.setDefault(True)
        self.fill((self.examples, 1), footer=row(STRETCH, self.cancel_button(), go))
        self.examples.setFocus()

    def _finish(self) -> None:
        if example := self.examples.current:
            self.accept()
            among = example_procedures() if example in example_procedures() else _town_life_parts()
            originals = [example] if example in BLANKS else with_all_it_names(example, among)
            self._chosen([structs.replace(each, about="") for each in originals])  # theirs is for this list


class LibraryView(Compound):
    changed = Signal()
    refreshed = Signal()
    opened = Signal(object, bool)  # a definition, and whether it is new

    def __init__(self, procedures: Procedures) -> None:
        super().__init__()
        self.procedures = procedures
        self.faulty: set[tuple[str, str]] = set()
        columns = [
            Column[Definition]("In play", lambda each: each.name, 17, tone=self._tone),
            Column[Definition]("Terms", _terms, 13, tone=lambda _: "muted"),
            Column[Definition](
                "About", self._about, tone=lambda each: "bad" if key_of(each) in self.faulty else "muted"
            ),
            Column[Definition]("From", self._source, 11, tone=lambda _: "muted"),
        ]
        self.table: Table[Definition] = Table("Procedures", columns, key_of, EMPTY, tickable=True)
        self.table.opened.connect(self._edit)
        self.table.ticked.connect(self._ticked)
        self.search = search_box("Find a procedure")
        self.search.setFixedWidth(em(14))
        self.search.textChanged.connect(self.refresh)
        on_key(self.search, "Return; Enter", self._edit)
        on_key(self.search, "Down", self.table.setFocus)
        self.new = button("New…", lambda: ExampleDialog(self, self._add).open(), tip="From a copy of an example")
        self._for_one = [button("Edit", self._edit), button("Copy", self._copy), button("Remove", self._remove)]
        self._for_pack = button("Remove its pack", self._remove_pack, tip="Every part that came with this one")
        self.table.picked.connect(self._offer_commands)
        on_key(self.table, "Del", self._remove)
        self.pack_ticks, self.pack_buttons = row(), row(gap=6)
        words = column(
            Label("Your own procedures", "heading"),
            Label("Services, downtime activities, events, holdings and tables of your own.", "muted"),
            gap=1,
        )
        buttons = row(self.new, *self._for_one, self._for_pack, STRETCH, self.pack_buttons, gap=6)
        self.said = Label("", "muted", wrap=True)
        self.setLayout(column(row((words, 1), self.search), self.pack_ticks, (self.table, 1), self.said, buttons))
        self.home = self.table
        self.controls: list[QWidget] = [self.search, self.table, self.new, *self._for_one, self._for_pack]
        self.refresh()

    def _tone(self, definition: Definition) -> Tone:
        return "bad" if key_of(definition) in self.faulty else "" if self.procedures.is_on(definition) else "muted"

    def _about(self, definition: Definition) -> str:
        return "It has a mistake." if key_of(definition) in self.faulty else definition.about

    def _source(self, definition: Definition) -> str:
        pack_is_off = definition.on and not self.procedures.is_on(definition)
        return definition.pack + (" (off)" if pack_is_off else ", edited" if definition.edited else "")

    def change(self, procedures: Procedures) -> None:
        """They need their ids."""
        self.procedures = procedures
        self.refresh()
        self.changed.emit()

    def refresh(self) -> None:
        words, rows = self.search.text().casefold().split(), list[Definition | Heading]()
        for kind in KINDS:
            every = self.procedures.all(kind)
            found = [each for each in every if all(word in f"{each.name} {each.pack}".casefold() for word in words)]
            rows += [Heading(kind.title, PURPOSES[kind.word]), *found] if found else []
        self.table.ticks = {key_of(each) for each in self.procedures if each.on}
        self.table.empty.setText("Nothing has that name." if words else EMPTY)
        self.table.show_rows(rows)
        self.said.hide()
        self.search.setVisible(any(self.procedures) or bool(words))
        self.new.setEnabled(sum(1 for _ in self.procedures) < MOST_DEFINITIONS)
        self.refreshed.emit()

    def pick(self, definition: Definition) -> None:
        self.table.pick(key_of(definition))

    def _ticked(self) -> None:
        if picked := self.table.current:
            self.change(self.procedures.with_one(structs.replace(picked, on=key_of(picked) in self.table.ticks)))

    def _edit(self) -> None:
        if picked := self.table.current:
            self.opened.emit(picked, False)

    def _add(self, originals: list[Definition]) -> None:
        procedures, copy = with_copies(self.procedures, originals)
        self.search.clear()
        self.change(procedures)
        self.opened.emit(copy, True)

    def drop_if_blank(self, definition: Definition) -> None:
        """One that was begun and left untouched would be offered to the players."""
        others = self.procedures.without(definition)
        _, untouched = with_copies(others, [each for each in BLANKS if each.word == definition.word])
        if definition == untouched:
            self.change(others)

    def _copy(self) -> None:
        if picked := self.table.current:
            self._add([picked])

    def _remove(self) -> None:
        if picked := self.table.current:
            self.change(self.procedures.without(picked))

    def _offer_commands(self) -> None:
        for each in self._for_one:
            each.setEnabled(self.table.current is not None)
        self._for_pack.setVisible(bool(self.table.current and self.table.current.pack))

    def _remove_pack(self) -> None:
        if picked := self.table.current:
            self.table.setFocus()  # The button is about to go.
            parts = [each for each in self.procedures if each.pack == picked.pack]
            self.change(without_pack(self.procedures, picked.pack, town_life()))
            self._tell_of_removal(picked.pack, parts)
            self.table.setCurrentIndex(QModelIndex())  # or a double click would take the next pack too

    def _tell_of_removal(self, pack: str, parts: list[Definition]) -> None:
        left = set(map(key_of, self.procedures))
        kept = [each.name for each in parts if key_of(each) in left]
        still = f" Still in use, and so kept: {clipped(listed(kept), 200)}." if kept else ""
        self.said.setText(f"Removed {counted(len(parts) - len(kept), 'part')} of {clipped(pack)}.{still}")
        self.said.show()
