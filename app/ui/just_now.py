"""Just now: a card for each action, with its housekeeping folded away."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from app.ui.widgets.entries import EntryList
from app.ui.widgets.paragraphs import Paragraph
from app.ui.widgets.text import clipped
from app.views.base import Campaign
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry, entry
from app.views.just_now import just_now

MOST_UNFOLDED = 30
LONGEST_ASIDE = 200  # letters of housekeeping; the chronicle has the rest


class JustNow(EntryList):
    def __init__(self, campaign: Campaign, reveal: Callable[[Entry], object]) -> None:
        super().__init__(campaign, "Just now", "What happens will appear here.", most_rolls=4, reveal=reveal)
        self.setObjectName("justNow")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(EntryList.SelectionMode.NoSelection)
        self._unfolded = 0  # the first entry of the one card that shows everything
        self._folds: dict[int, int] = {}  # by row: the same, for the card that it folds
        self._last_rows: set[int] = set()

    def refresh(self) -> None:
        rows: list[Entry] = []
        paragraphs: list[list[Paragraph]] = []
        self._folds, self._last_rows = {}, set()
        for card in just_now(self.campaign):
            unfolded = card.ids[0] == self._unfolded
            shown = [entry(self.campaign, each) for each in card.ids[-MOST_UNFOLDED:]] if unfolded else card.shown
            rows += shown
            paragraphs += [self._toned(each, in_full=unfolded or len(rows) == len(shown)) for each in shown]
            if folded := card.size - len(card.shown):
                self._folds[len(rows)] = card.ids[0]
                rows.append(shown[-1])
                paragraphs.append([("‹ Fewer" if unfolded else f"{folded:,} more ›", "muted")])
            self._last_rows.add(len(rows) - 1)
        self.show_rows(rows, paragraphs)

    def _toned(self, shown: Entry, *, in_full: bool) -> list[Paragraph]:
        """Housekeeping is in small type, and has its rolls only in the newest card or an unfolded one."""
        if shown.topic not in HOUSEKEEPING_TOPICS:
            return self.paragraphs_of(shown)
        kept = (each for each in self.paragraphs_of(shown) if in_full or each[1] != "muted")
        return [(clipped(text, LONGEST_ASIDE), "muted") if tone == "ink" else (text, tone) for text, tone in kept]

    def runs_on(self, row: int) -> bool:
        return row not in self._last_rows

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if first := self._folds.get(self.indexAt(event.position().toPoint()).row()):
            self._unfolded = 0 if first == self._unfolded else first
            self.refresh()
        else:
            super().mousePressEvent(event)
