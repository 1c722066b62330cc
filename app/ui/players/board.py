"""Paints one page for the players. It is given a bulletin and never the campaign, so it has no secret to show."""

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from app.ui.players.contents import ALL_PAGES, DescribedPage, DrawnPage
from app.ui.players.flow import Sheet, notice
from app.ui.players.marks import SMALLEST, Box, Mark, Words, advance, underline
from app.ui.players.pages import described
from app.ui.theme import colours
from app.views.public.bulletin import Bulletin
from app.views.public.described.parts import Description
from rules.words import dotted

WIDTH, HEIGHT = 1280, 720
MARGIN = 22
SECONDS_A_SHEET = 12
MOST_PATCHES = 40


class Board(QWidget):
    turned = Signal()  # the sheet shown, or their number, may have changed

    def __init__(self, turns_itself: bool = True) -> None:
        super().__init__()
        self.title = ""
        self.bulletin: Bulletin | None = None
        self.description: Description | None = None
        self.blank = False
        self.sheets: list[Sheet] = []
        self.sheet = 0
        self.marks: list[Mark] = []
        self.clock = QTimer(self)
        self.clock.setInterval(SECONDS_A_SHEET * 1000)
        self.clock.timeout.connect(lambda: self.turn(1))
        self._turns_itself = turns_itself
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(WIDTH // 4, HEIGHT // 4)
        self.setAccessibleName("Player screen")

    @property
    def scale(self) -> float:
        return min(self.width() / WIDTH, self.height() / HEIGHT)

    @property
    def texts(self) -> list[str]:
        return [mark.text for mark in self.marks if isinstance(mark, Words) and mark.text]

    def show_page(self, title: str, bulletin: Bulletin | None) -> None:
        if (title, bulletin) == (self.title, self.bulletin):
            return
        if title != self.title:
            self.sheet = 0
            self.clock.stop()
        page, former = ALL_PAGES.get(title), self.description
        self.title, self.bulletin = title, bulletin
        self.description = page.describe(bulletin) if bulletin and isinstance(page, DescribedPage) else None
        if self.description and self.description == former:  # Only the heading has changed.
            self._draw()
        else:
            self._lay_out()

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self._draw()
        self.update()

    def turn(self, by: int) -> None:
        self.sheet = (self.sheet + by) % (len(self.sheets) or 1)
        self.clock.stop()
        self._draw()

    def _areas(self) -> tuple[Box, Box]:
        whole = Box(0, 0, round(self.width() / self.scale), round(self.height() / self.scale))
        head, rest = whole.inset(MARGIN).cut_top(6)[1].cut_top(80, 10)
        return head, rest.cut_top(rest.height - MARGIN + 4)[0]

    def _lay_out(self) -> None:
        body, page = self._areas()[1], ALL_PAGES.get(self.title)
        if self.description:
            self.sheets = described.sheets(self.description, body)
        elif self.bulletin and isinstance(page, DrawnPage):
            self.sheets = page.sheets(self.bulletin, body)
        else:
            self.sheets = notice("Basetown", body)
        self.sheet = min(self.sheet, len(self.sheets) - 1)
        self._draw()

    def _heading(self, bulletin: Bulletin) -> list[Mark]:
        """The Town page has the turn and the headline in its body."""
        box, in_town = self._areas()[0], self.title == "Town"
        title = bulletin.town_name if in_town else self.description.title if self.description else self.title
        name, rest = (
            box.cut_top(2)[1].cut_top(66)[0].cut_left(min(advance(title, 40, "serif") + 1, box.width * 0.4), 30)
        )
        count = f"Page {self.sheet + 1} of {len(self.sheets)}" * (len(self.sheets) > 1)
        marks: list[Mark] = [Words(name.cut_top(8 * (name.width < box.width * 0.4))[1], title, 40, "serif")]
        headline = bulletin.headline * (self.title != "Results")
        if in_town or not (headline or bulletin.turn):
            marks.append(Words(rest.cut_top(8)[1], dotted(count, bulletin.dateline), 24, tone="muted", align="right"))
        else:
            above, below = rest.inset(0, -1).cut_top(24, 2) if headline else (rest.cut_top(8)[1], rest)
            when = dotted(count, bulletin.turn and f"{bulletin.turn}'s turn", bulletin.dateline)
            when = when if advance(when, SMALLEST) <= above.width else dotted(count, bulletin.dateline)
            marks.append(Words(above, when, 19, tone="muted", align="right"))
            marks.append(Words(below, headline, 28, "serif", "accent", "right"))
        return [*marks, underline(box.inset(0, 4), "edge", 2), underline(box, "edge")]

    def _draw(self) -> None:
        marks = self.sheets[self.sheet]() if self.sheets and not self.blank else []
        if self.bulletin and not self.blank:
            marks = self._heading(self.bulletin) + marks
        changed, self.marks = set(marks).symmetric_difference(self.marks), marks
        if len(changed) > MOST_PATCHES:
            self.update()
        else:
            self.update(sum(map(self._covered_by, changed), QRegion()))
        if len(self.sheets) < 2 or not self._turns_itself:
            self.clock.stop()
        elif not self.clock.isActive():
            self.clock.start()
        self.setAccessibleDescription("\n".join(self.texts))
        self.turned.emit()

    def _covered_by(self, mark: Mark) -> QRect:
        box, scale = mark.box.inset(-5, -5), self.scale  # Letters overhang.
        return QRect(int(box.x * scale), int(box.y * scale), int(box.width * scale) + 2, int(box.height * scale) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tones, region = colours(), event.region()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if self.blank else tones.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.scale, self.scale)
            whole = region == QRegion(self.rect())
            for mark in self.marks:
                if whole or region.intersects(self._covered_by(mark)):
                    mark.paint(painter, tones)
