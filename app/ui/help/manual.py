"""Help > Manual: the pages under docs/, read offline."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

import resources
from app.ui.help.reader import Reader
from app.ui.help.sections import CONTENTS, Section, search, sections
from app.ui.theme import em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.keys import with_native_keys
from app.ui.widgets.layout import boxed, column, on_key, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, button, search_box


class Manual(Dialog):
    manual_page = "index.md"

    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent, "Manual", 84, 52)
        self.folder, self.sections = folder, sections(folder)
        self.page = ""
        self._trail: list[tuple[str, int]] = []
        self.reader, self.remark = Reader(), ElidedLabel("", "muted")
        self.search = search_box("Search the manual")
        title = Column[Section]("", self._label, tone=lambda each: "" if each.level == 1 or self._words else "muted")
        self.contents = Table("Contents", [title], lambda each: each.address, "Nothing in the manual has those words.")
        self.contents.setHeaderHidden(True)
        self.back = button("‹ Back", self.go_back, tip="Alt+Left")
        side = boxed(column(self.search, (self.contents, 1)))
        side.setFixedWidth(em(19))
        footer = row(self.back, (self.remark, 1), self.cancel_button("Close"))
        self.fill((row(side, (self.reader, 1), gap=12), 1), footer=footer)
        self.reader.anchorClicked.connect(self.follow)
        self.search.textChanged.connect(self._searched)
        self.contents.currentItemChanged.connect(self._picked)
        self.contents.opened.connect(self._picked)
        on_key(self, "Alt+Left", self.go_back)
        on_key(self, "Ctrl+F", self.search.setFocus)
        on_key(self.search, "Return; Enter; Down", self.contents.setFocus)

    @property
    def _words(self) -> str:
        return self.search.text().strip()

    def _label(self, section: Section) -> str:
        if self._words:
            return section.title if section.level == 1 else f"{section.title} · {section.page_title}"
        return "    " * (section.level - 1) + section.title

    def _list(self) -> None:
        """Every page, and the headings of the one that is open."""
        listed = [each for each in self.sections if each.level == 1 or (each.page, each.level) == (self.page, 2)]
        self.contents.show_rows(search(self.sections, self._words) if self._words else listed)

    def _searched(self) -> None:
        self._list()
        if self._words:
            with QSignalBlocker(self.contents):
                self.contents.pick_from(0)
            self._picked()

    def _picked(self) -> None:
        if section := self.contents.current:
            self.turn_to(section.address)

    def turn_to(self, address: str) -> None:
        page, _, anchor = address.partition("#")
        page = page or self.page
        if not any(section.page == page for section in self.sections):
            return self.remark.say(f"{page} is not part of this manual.")
        if self.page:
            self._trail.append((self.page, self.reader.verticalScrollBar().value()))
        self._open(page)
        if not self.reader.go_to(anchor):
            self.reader.verticalScrollBar().setValue(0)
        with QSignalBlocker(self.contents):
            _ = self.contents.pick(f"{page}#{anchor}") or self.contents.pick(page)
        return None

    def _open(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.reader.show_markdown(with_native_keys((self.folder / page).read_text(encoding="utf-8")), self.folder)
            self._list()
        self.remark.say("")
        self.back.setEnabled(bool(self._trail))

    def changeEvent(self, event: QEvent) -> None:
        """The page carries the colours and sizes of the theme that it was opened in."""
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible() and self.page:
            self._trail.append((self.page, self.reader.verticalScrollBar().value()))
            self.page = ""
            self.go_back()

    def go_back(self) -> None:
        if self._trail:
            page, position = self._trail.pop()
            self._open(page)
            self.reader.document().documentLayout().documentSize()
            self.reader.verticalScrollBar().setValue(position)
            with QSignalBlocker(self.contents):
                self.contents.pick(page)

    def follow(self, link: QUrl) -> None:
        """The app never goes online, so an address outside the manual is only copied."""
        if link.isRelative():
            return self.turn_to(link.toString())
        QGuiApplication.clipboard().setText(link.toString())
        return self.remark.say(f"Copied, for your browser: {link.toString()}")


def open_manual(window: QWidget, page: str = CONTENTS) -> Manual:
    """It stays open beside the window, and there is only ever one."""
    manuals: list[Manual] = list(window.findChildren(Manual))
    manual = next(filter(Manual.isVisible, manuals), None)
    if manual and manual.parent() is not (QApplication.activeModalWidget() or window):
        manual.close()  # A dialog has opened since, and would keep the keys from it.
        manual = None
    manual = manual or Manual(window, resources.manual_folder())
    manual.show()
    manual.activateWindow()
    manual.turn_to(page)
    manual.reader.setFocus()
    return manual
