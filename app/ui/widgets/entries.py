"""Chronicle entries, wrapped, each with its dice under it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from app.ui.theme import colours, em
from app.ui.widgets.paragraphs import PADDING, Index, Paragraph, ParagraphList
from app.ui.widgets.text import clipped
from app.views.base import Campaign
from app.views.chronicle import Entry
from app.views.people import format_audience

LONGEST_SHOWN = 4000
REVEAL = "Reveal"


class EntryList(ParagraphList[Entry]):
    def __init__(
        self,
        campaign: Campaign,
        name: str,
        empty: str,
        dateline: Callable[[Entry], str] | None = None,
        *,
        most_rolls: int = 50,
        reveal: Callable[[Entry], object] | None = None,
    ) -> None:
        """With `reveal`, a secret entry ends in a word to click."""
        super().__init__(name, empty, lambda entry: entry.id)
        self.campaign = campaign
        self._most_rolls, self._reveal, self._dateline = most_rolls, reveal, dateline

    @property
    def entries(self) -> Sequence[Entry]:
        return self.rows

    def show_entries(self, entries: Sequence[Entry]) -> None:
        datelines = [self._dateline(entry) if self._dateline else "" for entry in entries]
        paragraphs = [
            self.paragraphs_of(entry, "" if dateline == above else dateline)
            for entry, dateline, above in zip(entries, datelines, ["", *datelines], strict=False)
        ]
        self.show_rows(entries, paragraphs)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = event.position().toPoint()
        index = self.indexAt(spot)
        if self._reveal and index.isValid() and self.reveal_box(index).contains(spot):
            self._reveal(self.rows[index.row()])
        else:
            super().mousePressEvent(event)

    def reveal_box(self, index: Index) -> QRect:
        """Beside "GM only". Empty for an entry that has none."""
        if not (
            self._reveal and self.paragraphs[index.row()][-1][1] == "accent" and self.rows[index.row()].can_be_told
        ):
            return QRect()
        rect, measure, height = self.visualRect(index), self.fontMetrics().horizontalAdvance, em(1.35)
        left = rect.left() + PADDING + measure(self.paragraphs[index.row()][-1][0]) + em(0.5)
        bottom = rect.bottom() - (0 if self.runs_on(index.row()) else 4)
        return QRect(left, bottom - height, measure(REVEAL) + em(0.8), height)

    def paint_over(self, painter: QPainter, index: Index) -> None:
        if not (box := self.reveal_box(index)).isEmpty():
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, REVEAL)
            painter.setPen(QColor(colours().edge))
            painter.drawRoundedRect(box, 3, 3)

    def paragraphs_of(self, entry: Entry, dateline: str = "") -> list[Paragraph]:
        rolls, most = entry.sums.split("; "), self._most_rolls
        if len(rolls) > most + 1:
            rolls[most:] = [f"…and {len(rolls) - most} more rolls"]
        marks = " · ".join(mark for mark in (entry.kind, format_audience(self.campaign, entry.audience)) if mark)
        parts = ((dateline, "brass"), (entry.text, "ink"), ("\n".join(rolls), "muted"), (marks, "accent"))
        return [(clipped(text, LONGEST_SHOWN), tone) for text, tone in parts if text]
