from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog, QPlainTextEdit, QPushButton, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.downtime.panel import DowntimePanel
from app.ui.prompts import put_question
from app.ui.theme import apply_theme
from app.ui.widgets.layout import column
from tests.downtime import DowntimeGM


class Tab:
    """The Downtime tab in a window of its own, worked as a GM works it."""

    def __init__(self, qtbot, campaign):
        apply_theme()
        self.qtbot, self.window, self.refusals = qtbot, QWidget(), []
        self.runner = ActionRunner(campaign, self.window)
        self.runner.asked.connect(lambda pending: put_question(self.window, pending))
        self.runner.random = Random(1)
        self.panel = DowntimePanel(self.runner)
        self.timeline = self.panel.timeline
        self.runner.changed.connect(self.panel.refresh)
        self.runner.refused.connect(lambda refusal, anyway: self.refusals.append((refusal.reason, anyway)))
        self.window.setLayout(column(self.panel))
        self.window.resize(1010, 570)
        self.window.show()
        self.panel.refresh()

    @property
    def dialog(self):
        QApplication.processEvents()
        return QApplication.activeModalWidget()

    def press(self, text):
        [found] = [
            b for b in (self.dialog or self.panel).findChildren(QPushButton) if b.text() == text and b.isVisible()
        ]
        assert found.isEnabled()
        self.qtbot.mouseClick(found, Qt.MouseButton.LeftButton)

    def fill(self, **values):
        for title, value in values.items():
            editors = [w for w in self.dialog.findChildren(QWidget) if hasattr(w, "field") and w.isVisible()]
            [control] = [editor.control for editor in editors if editor.field.name == title]
            if isinstance(control, QCheckBox):
                control.setChecked(value)
            elif isinstance(control, QComboBox):
                control.setCurrentIndex(control.findText(value, Qt.MatchFlag.MatchStartsWith))
            elif isinstance(control, QPlainTextEdit):
                control.setPlainText(value)
            else:
                control.clear()
                self.qtbot.keyClicks(control, str(value))

    def point(self, person_id, day):
        grid = self.timeline.grid
        index = [lane.person.id for lane in grid.scene.lanes].index(person_id)
        return QPoint((grid.x(day) + grid.x(day + 1)) // 2, grid.y(index) + grid.lane // 2)

    def click(self, person_id, day, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.mouseClick(
            self.timeline.viewport(), Qt.MouseButton.LeftButton, modifier, pos=self.point(person_id, day)
        )

    def key(self, key, widget=None):
        self.qtbot.keyClick(widget or self.timeline, getattr(Qt.Key, f"Key_{key}"))

    def order(self, person_id, key, **values):
        self.panel.refresh()
        self.timeline.pick(person_id)
        self.press("Give an order…")
        assert self.dialog.activities.pick(key)
        self.fill(**values)
        self.press("Give the order")
        assert self.dialog is None

    def page(self, person_id, title):
        self.panel.refresh()
        self.timeline.pick(person_id)
        tabs = self.panel.person_tabs.tabs
        tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))
        return self.panel.person_tabs.page

    @staticmethod
    def cells(table):
        items = [table.topLevelItem(index) for index in range(table.topLevelItemCount())]
        return [[item.text(place) for place in range(len(table.specs))] for item in items]


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


@pytest.fixture
def tab(qtbot, campaign):
    tab = Tab(qtbot, campaign)
    qtbot.addWidget(tab.window)
    yield tab
    tab.runner.blockSignals(True)
    for dialog in tab.window.findChildren(QDialog):
        dialog.reject()
