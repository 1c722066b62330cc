"""The PIN for leaving the players' view. It keeps out a curious player, and is no lock on the campaign's file."""

import re
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from secrets import token_bytes

from PySide6.QtCore import QDeadlineTimer, Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from app.folders import data_folder
from app.ui.preferences import recall, remember
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.disk import write_whole
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import Label, button
from rules.words import counted

SALT_BYTES = 16
FREE_TRIES = 5
WAIT_MS = 30_000
WRONG_TRIES = "players/wrong_tries"
FORGOTTEN = "players-and-paper.md#a-forgotten-pin"


def pin_file() -> Path:
    """A file of its own, so that a GM who forgets the PIN can delete it."""
    return data_folder() / "players-pin"


def has_pin() -> bool:
    return pin_file().exists()


def _sealed(pin: str, salt: bytes) -> bytes:
    """The installers have no OpenSSL, which a slower hash would need. None would save eight digits from guessing."""
    return salt + blake2b(pin.encode(), key=salt).digest()


def set_pin(pin: str) -> None:
    write_whole(pin_file(), _sealed(pin, token_bytes(SALT_BYTES)))
    remember(WRONG_TRIES, 0)


class PinTries:
    """After a few wrong guesses, each further one must wait. So must the first after a restart."""

    def __init__(self) -> None:
        self._count(recall(WRONG_TRIES, int, 0))

    def _count(self, wrong: int) -> None:
        self._wrong, self.wait = wrong, QDeadlineTimer(WAIT_MS * (wrong >= FREE_TRIES))

    def problem_with(self, pin: str) -> str:
        if not has_pin():
            return ""
        if not self.wait.hasExpired():
            return f"Too many wrong tries. Wait {counted(-(-self.wait.remainingTime() // 1000), 'second')}."
        kept = pin_file().read_bytes()
        self._count(0 if _sealed(pin, kept[:SALT_BYTES]) == kept else self._wrong + 1)
        remember(WRONG_TRIES, self._wrong)
        return "That is not the PIN." if self._wrong else ""


class PinDialog(Dialog):
    manual_page = "players-and-paper.md#with-one-screen"
    for_players = True

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, 30)
        self.lines, self.problem = QFormLayout(), Label("", "bad", wrap=True)
        self.problem.hide()

    def add_field(self, name: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(name)
        field.setEchoMode(QLineEdit.EchoMode.Password)
        self.lines.addRow(Label(name), field)
        return field

    def start(self, note: str, verb: str, go: Callable[[], object], *, aside: list[QWidget], cancel: str) -> None:
        usual = button(verb, go, primary=True)
        usual.setDefault(True)
        footer = row(*aside, STRETCH, self.cancel_button(cancel), usual)
        self.fill(Label(note, "muted", wrap=True), self.lines, self.problem, footer=footer)
        self._first.setFocus(Qt.FocusReason.TabFocusReason)
        self.open()

    @property
    def _first(self) -> QWidget:
        return self.lines.itemAt(0, QFormLayout.ItemRole.FieldRole).widget()

    def refuse(self, problem: str) -> None:
        field: QLineEdit
        for field in self.findChildren(QLineEdit):
            field.clear()
        self.problem.setText(problem)
        self.problem.show()
        self._first.setFocus()
        self.fit()


def choose_pin(window: QWidget) -> None:
    """Sets, changes or removes it."""
    dialog = PinDialog(window, "Change the PIN" if has_pin() else "Set a PIN?")
    pin, again = dialog.add_field("PIN"), dialog.add_field("Once more")

    def save() -> None:
        if not re.fullmatch("[0-9]{4,8}", pin.text()):
            dialog.refuse("A PIN is 4 to 8 digits.")
        elif not again.text():
            again.setFocus()
        elif again.text() != pin.text():
            dialog.refuse("The two are not the same. Type it twice more.")
        else:
            set_pin(pin.text())
            dialog.accept()

    def remove() -> None:
        pin_file().unlink(missing_ok=True)
        dialog.accept()

    note = "With no PIN, any player can leave the players' view. It is 4 to 8 digits, and the View menu changes it."
    aside: list[QWidget] = [button("Remove the PIN", remove)] if has_pin() else []
    dialog.start(note, "Set the PIN", save, aside=aside, cancel="Cancel" if has_pin() else "No PIN")


def ask_pin(window: QWidget, tries: PinTries, then: Callable[[], object]) -> None:
    dialog = PinDialog(window, "Return to the GM")
    pin = dialog.add_field("PIN")

    def check() -> None:
        if problem := tries.problem_with(pin.text()):
            dialog.refuse(problem)
        else:
            dialog.accept()
            then()

    def explain() -> None:
        from app.ui.help.manual import open_manual

        open_manual(dialog, FORGOTTEN)

    dialog.start("The GM has set a PIN.", "Return", check, aside=[button("Forgotten?", explain)], cancel="Cancel")
