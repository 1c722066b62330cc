"""Keys are written as on a PC with an English keyboard. This makes them right on other systems and layouts."""

import re
import sys
from string import ascii_uppercase, digits

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

SYSTEM = sys.platform
Standard = QKeySequence.StandardKey
Modifier = Qt.KeyboardModifier
STANDARD = {"Alt+Left": Standard.Back, "F11": Standard.FullScreen}
# To Qt, Ctrl is the Command key and Meta is Control. Its standard Delete is a key that a MacBook lacks.
ON_A_MAC = {"Del": "Backspace; Del", "Shift+F10": "Meta+Return"}
IN_WORDS = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:\w+|[,/=+-])|\bF11\b|^Del$")


def _bindings(name: str) -> list[QKeySequence]:
    standard = QKeySequence.keyBindings(STANDARD[name]) if name in STANDARD else []
    if SYSTEM == "darwin":
        return standard or QKeySequence.listFromString(ON_A_MAC.get(name, name))
    return [QKeySequence(name), *(keys for keys in standard if keys != QKeySequence(name))]


def bindings(names: str) -> list[QKeySequence]:
    """This system's keys for names such as "Alt+Left" or "Return; Enter", the usual one first."""
    return [keys for name in names.split("; ") if name for keys in _bindings(name)]


def is_key(event: QKeyEvent, names: str) -> bool:
    return QKeySequence(event.keyCombination()) in bindings(names)


def key_name(name: str) -> str:
    return _bindings(name)[0].toString(QKeySequence.SequenceFormat.NativeText) or name


def with_native_keys(hint: str) -> str:
    """On a Mac, Ctrl+Enter in a hint becomes ⌘↩."""
    if SYSTEM != "darwin":
        return hint
    return IN_WORDS.sub(lambda found: key_name(found[0].replace("Enter", "Return")), hint)


# Where the keys of an English keyboard lie, by the codes of X11 and Wayland, and by a Mac's.
_ROWS = {10: "1234567890", 24: "QWERTYUIOP", 38: "ASDFGHJKL", 52: "ZXCVBNM"}
_LINUX_PLACES = {first + along: key for first, keys in _ROWS.items() for along, key in enumerate(keys)}
_MAC_PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))


def english_key(event: QKeyEvent) -> str:
    """The letter or digit that a key also stands for, if its layout gives it another alphabet's letter, or a sign."""
    if SYSTEM == "win32":
        key = chr(event.nativeVirtualKey() & 0xFF)
    elif SYSTEM == "darwin":
        key = _MAC_PLACES.get(event.nativeVirtualKey(), " ")
    else:
        key = _LINUX_PLACES.get(event.nativeScanCode(), " ")
    typed = chr(event.key()) if 0 < event.key() <= sys.maxunicode else ""
    foreign_letter = key in ascii_uppercase and not typed.isascii()
    unshifted_sign = key in digits and typed and typed not in digits and not event.modifiers() & Modifier.ShiftModifier
    return key if foreign_letter or unshifted_sign else ""


class AnyLayout(QObject):
    """Offers a key that no shortcut took to the shortcuts again, as its English letter or digit.

    It watches only the widget with the focus: a filter on the application would be called for every event.
    """

    _offering = False

    def watch(self, former: QWidget | None, focused: QWidget | None) -> None:
        if former:
            former.removeEventFilter(self)
        if focused:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if self._offering:  # No shortcut wanted this one either, so the widget gets the key as it was typed.
            self._offering = False
            return True
        writing = isinstance(watched, QWidget) and watched.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        plain, key = event.modifiers() & ~Modifier.ShiftModifier, english_key(event)
        if not key or not (plain == Modifier.ControlModifier or (plain == Modifier.NoModifier and not writing)):
            return False
        self._offering = True
        QCoreApplication.sendEvent(watched, QKeyEvent(QEvent.Type.KeyPress, ord(key), event.modifiers()))
        taken, self._offering = self._offering, False
        return taken
