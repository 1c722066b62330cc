"""An import's questions, each with its list of choices."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.exchange.questions import ImportQuestion
from app.ui.theme import em
from app.ui.widgets.layout import GAP, boxed, column, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import Label, restyle

MOST_ASKED = 60
SHOWN_AT_ONCE = 4
UNANSWERED = (None, "Choose…")


class ListedPicker(Picker):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling down the list must not change what it passes.


class QuestionList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.answers: dict[str, str] = {}
        self.pickers: dict[str, Picker] = {}
        self._titles: dict[str, Label] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, GAP, 0)
        self._grid.setColumnStretch(0, 1)
        self._area = scrolling(boxed(self._grid))
        self.setLayout(column(self._area))

    def show_questions(self, questions: Sequence[ImportQuestion]) -> None:
        """A question keeps its place and its picker, so that answering one moves neither the others nor the focus."""
        pressing = sorted(questions, key=lambda question: (question.text not in self.answers, question.offered))
        asked = {question.text: question for question in pressing[:MOST_ASKED]}
        for text, question in asked.items():
            if text not in self.pickers:
                self._add(text)
            choices = [(choice, choice) for choice in question.choices]
            self.pickers[text].offer(choices if question.answer else [UNANSWERED, *choices])
            self.pickers[text].pick(question.answer)
            restyle(self._titles[text], "role", "" if question.answer else "strong")
        for text, picker in self.pickers.items():
            picker.setVisible(text in asked)
            self._titles[text].setVisible(text in asked)
        self.setFixedHeight(min(len(asked), SHOWN_AT_ONCE) * em(3))
        self.setVisible(bool(asked))

    @property
    def first_open(self) -> Picker | None:
        return next((picker for picker in self.pickers.values() if not picker.isHidden() and not picker.value), None)

    def _add(self, text: str) -> None:
        before = next(reversed(self.pickers.values()), self._area)
        self._titles[text], self.pickers[text] = Label(text, wrap=True), ListedPicker(text, letters=22)
        self.pickers[text].currentIndexChanged.connect(lambda: self._answer(text))
        self._grid.addWidget(self._titles[text], len(self.pickers), 0)
        self._grid.addWidget(self.pickers[text], len(self.pickers), 1)
        # A new widget would come last of all. Only what takes the focus can be named, so the area does for a moment.
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabOrder(before, self.pickers[text])
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _answer(self, text: str) -> None:
        self.answers[text] = self.pickers[text].value
        self.changed.emit()
