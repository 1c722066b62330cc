"""Lines of the briefing, each of which goes somewhere."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from app.ui.action_runner import ActionRunner
from app.ui.widgets.paragraphs import Paragraph, ParagraphList
from app.ui.widgets.text import clipped
from app.views.destinations import Goal

LONGEST_LINE = 220
Link = tuple[Goal, Sequence[Paragraph]]


def in_brief(text: str) -> str:
    return clipped(" ".join(text[: 2 * LONGEST_LINE].split()), LONGEST_LINE)


class LinkList(ParagraphList[Goal]):
    """One click follows a line, as Enter does."""

    def __init__(self, runner: ActionRunner, name: str, empty: str) -> None:
        super().__init__(name, empty, lambda goal: goal)
        self._runner = runner
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # so as to make room for banners
        self.setMouseTracking(True)
        self.doubleClicked.disconnect()
        self.clicked.connect(self.opened)
        self.opened.connect(self._follow)

    def show_links(self, links: Sequence[Link]) -> None:
        paragraphs = [[(in_brief(text), tone) for text, tone in parts if text] for _, parts in links]
        self.show_rows([goal for goal, _ in links], paragraphs)

    def _follow(self) -> None:
        from app.ui.today.going import go_to

        if self.current is not None:
            go_to(self._runner, self.current)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have settled its line, and the second must not settle the next."""
        self.setState(self.State.NoState)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_a_line = self.indexAt(event.position().toPoint()).isValid()
        self.page.setCursor(Qt.CursorShape.PointingHandCursor if on_a_line else Qt.CursorShape.ArrowCursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:  # so that it shows what Enter would follow
            self.setCurrentIndex(self.currentIndex())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.clearSelection()
        super().focusOutEvent(event)
