"""Clicks and types at random in whatever the app shows."""

from collections import Counter, deque

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QProgressDialog,
    QTabBar,
    QWidget,
)

from app.ui.waiting import is_waiting
from tests.stress import inputs
from tests.stress.values import AWKWARD, DICE, ORDINARY, Values

KEYS = "Return; Return; Tab; Tab; Shift+Tab; Down; Down; Up; Left; Right; Space; Del; End; Home; PgDown; Esc; +; 1"
NUMBERS = ("1", "2", "3", "5", "9", "12", "14", "100", "0", "-1", "3 gp 5 sp", "12.5", "1000000000", "9" * 70)
RARE = ("New campaign", "Close campaign", "Open", "Restore", "Larger text", "Smaller text", "Open a sample campaign")


def _blocker():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


class Monkey:
    def __init__(self, window, random, folder):
        self.window, self.random, self.folder = window, random, folder
        self.trail, self.seen = deque(maxlen=12), Counter()

    def run(self, steps, check):
        """Each step is a timer event, so that it also reaches a menu or dialog that runs its own event loop."""
        loop, left = QEventLoop(), iter(range(steps))

        def step():
            if is_waiting(self.window) and not isinstance(_blocker(), QProgressDialog):
                return QTimer.singleShot(1, step)  # A user's keys and clicks would wait too.
            if next(left, None) is None or not check():
                while (blocker := _blocker()) and blocker.close():
                    pass
                return loop.quit()
            QTimer.singleShot(0, step)
            return self.step()

        QTimer.singleShot(0, step)
        loop.exec()

    def step(self):
        floating = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        front = _blocker() or (self.random.choice(floating) if floating and self.random.random() < 0.7 else self.window)
        self.seen[type(front).__name__] += 1
        if not isinstance(front, QMenu) and not front.isActiveWindow():
            front.activateWindow()
        if isinstance(front, QFileDialog):
            self.choose_a_file(front)
        elif isinstance(front, QMenu):
            self.use_menu(front)
        elif isinstance(front.parent(), QComboBox):
            self.pick(front.parent())
        elif front is not self.window and self.random.random() < 0.04:
            self.press(front, "Esc")
        else:
            moves = (self.click, self.type, self.press, self.command)
            self.random.choices(moves, (55, 15, 20, 14 if front is self.window else 0))[0](front)

    def note(self, deed, widget):
        name = widget.text() if isinstance(widget, QAbstractButton) else widget.accessibleName()
        self.trail.append(f"{deed} {type(widget).__name__} {name!r} in {widget.window().windowTitle()!r}")

    def reachable(self, front, kinds):
        found = [widget for widget in front.findChildren(QWidget) if widget.isVisible() and widget.isEnabled()]
        return [widget for widget in found if kinds(widget) and widget.window() is front]

    def click(self, front):
        def clickable(widget):
            usual = isinstance(widget, QAbstractButton | QAbstractItemView | QComboBox | QTabBar)
            usual = usual and not isinstance(widget, QHeaderView)
            return usual or (type(widget).__module__.startswith("app.") and "mousePressEvent" in vars(type(widget)))

        if not (widgets := self.reachable(front, clickable)):
            return self.press(front)
        widget = self.random.choice(widgets)
        self.note("click", widget)
        widget.setFocus()
        target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
        spot, left = self.spot(target), Qt.MouseButton.LeftButton
        if isinstance(widget, QAbstractButton):
            return QTest.mouseClick(widget, left, pos=QPoint(8, widget.height() // 2))
        QTest.mousePress(target, left, pos=spot)
        if self.random.random() < 0.2:
            QTest.mouseMove(target, spot := self.spot(target))
        QTest.mouseRelease(target, left, pos=spot)
        if self.random.random() < 0.2 and not QApplication.activePopupWidget() and target.isVisible():
            return QTest.mouseDClick(target, left, pos=spot)
        if isinstance(widget, QAbstractItemView) and self.random.random() < 0.3:
            self.trigger(widget.actions())  # its context menu
        return None

    def spot(self, widget):
        """Nearer the top, where the rows are."""
        return QPoint(int(widget.width() * self.random.random()), int(widget.height() * self.random.random() ** 2))

    def type(self, front):
        fields = self.reachable(front, lambda widget: isinstance(widget, QLineEdit | QPlainTextEdit))
        for field in self.random.sample(fields, min(len(fields), self.random.choice((1, 1, 3)))):
            text = self.random.choice(self.random.choices((NUMBERS, ORDINARY, DICE, AWKWARD), (6, 3, 1, 2))[0])
            self.note(f"type {text!r} in", field)
            field.setFocus()
            field.selectAll()
            if text.isascii() and text.isprintable():
                QTest.keyClicks(field, text)
            else:
                QApplication.clipboard().setText(text)
                field.paste()

    def press(self, front, key=None):
        focus, key = front.focusWidget() or front, key or self.random.choice(KEYS.split("; "))
        self.note(f"press {key} on", focus)
        combination = QKeySequence(key)[0]
        QTest.keyClick(focus, combination.key(), combination.keyboardModifiers())

    def command(self, _front):
        name, action = self.random.choice(list(self.window.menus.named.items()))
        if name == "Paste cells":
            QApplication.clipboard().setText(self.random.choice(inputs.MAKERS)(Values(self.random)))
        if name != "Quit" and (name not in RARE or self.random.random() < 0.1):
            self.trigger([action])

    def trigger(self, actions):
        if actions := [action for action in actions if action.isEnabled() and not action.isSeparator()]:
            action = self.random.choice(actions)
            self.trail.append(f"choose {action.text()!r}")
            action.menu().popup(self.window.pos()) if action.menu() else action.trigger()

    def pick(self, box):
        self.note("pick from", box)
        view = box.view()
        view.setCurrentIndex(view.model().index(self.random.randrange(box.count()), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        box.hidePopup()

    def use_menu(self, menu):
        menu.close()
        self.trigger(menu.actions())

    def choose_a_file(self, dialog):
        """Never by browsing: everything stays in the test's own folder."""
        path = self.folder / "chosen"
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved {self.seen['QFileDialog']}"
        else:
            path.write_text(self.random.choice(inputs.MAKERS)(Values(self.random)), encoding="utf-8")
        self.trail.append(f"give {path.name} to {dialog.windowTitle()!r}")
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
