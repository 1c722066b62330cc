"""A box for steps, a formula or text: coloured, completed, and with its mistakes underlined."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import QEvent, QMimeData, QRect, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit, QToolTip, QWidget

from app.ui.theme import colours, em
from app.ui.widgets.text import restyle, tooltip
from rules.procedures.completion import Completions, Lexicon
from rules.procedures.mistakes import Mistake
from rules.procedures.vocabulary import LONGEST_LINE, OPENINGS, PLAIN, STEPS

Within = Literal["steps", "formula", "text"]
Key = Qt.Key
WORDS = "|".join(sorted([*STEPS, *OPENINGS, "else if"], key=len, reverse=True))
COLOURED = re.compile(
    rf'(?P<good>"(?:[^"{{]|\{{[^{{}}]*\}}?)*+"?)|(?P<muted>#.*)|(?:^|(?<=[:;])) *+(?P<accent>{WORDS})\b'
    r"|(?P<brass>(?<![a-wyz_])\d*+d(?:\d+|%)(?:p|k[hl]\d*)?)",
    re.IGNORECASE,
)
BRACED = re.compile(r"(?P<brass>\{[^{}]*\})")


def _units(text: str) -> int:
    """Qt counts a letter outside the basic plane, such as an emoji, as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


class _Colouring(QSyntaxHighlighter):
    pattern = COLOURED

    def highlightBlock(self, text: str) -> None:
        for found in self.pattern.finditer(text[:LONGEST_LINE].translate(PLAIN)):
            tone, look = found.lastgroup or "ink", QTextCharFormat()
            look.setForeground(QColor(getattr(colours(), tone)))
            look.setFontWeight(QFont.Weight.DemiBold if tone in ("accent", "brass") else QFont.Weight.Normal)
            self.setFormat(_units(text[: found.start(tone)]), _units(found[tone]), look)


class _Gutter(QWidget):
    def __init__(self, box: "CodeBox") -> None:
        super().__init__(box)
        self.box = box

    def paintEvent(self, event: QPaintEvent) -> None:
        box, block = self.box, self.box.firstVisibleBlock()
        faulty = {mistake.spot.line for mistake in box.faults}
        with QPainter(self) as painter:
            while block.isValid() and (top := box.cursorRect(QTextCursor(block)).top()) < self.height():
                number = block.blockNumber() + 1
                painter.setPen(QColor(colours().bad if number in faulty else colours().faint))
                line = QRect(0, top, self.width() - em(0.4), box.fontMetrics().height())
                painter.drawText(line, Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()


class CodeBox(QPlainTextEdit):
    edited = Signal()

    def __init__(
        self, name: str, within: Within, lexicon: Callable[[], Lexicon], most: int = 0, lines: int = 1
    ) -> None:
        """Steps take any number of lines. Anything else is one, which wraps if the box is several `lines` high."""
        super().__init__()
        self.within, self._lexicon, self._most = within, lexicon, most
        self.faults: Sequence[Mistake] = ()
        self._marked: list[tuple[QTextCursor, Mistake]] = []
        self._offered, self._text = Completions("", []), ""
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self._colouring = _Colouring(self.document())
        self._colouring.pattern = BRACED if within == "text" else COLOURED
        self._gutter = _Gutter(self)
        self._gutter.setVisible(within == "steps")
        if within == "steps":
            self.setViewportMargins(em(2), 0, 0, 0)
            self.updateRequest.connect(lambda: self._gutter.update())
        else:
            self.document().setDocumentMargin(1)
            self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12 + 2 * lines)
        if within != "steps" and lines == 1:
            self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._words = QStringListModel(self)
        self.completer = QCompleter(self._words, self)
        self.completer.setWidget(self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.activated.connect(self._complete)
        self.textChanged.connect(self._text_changed)

    def set_text(self, text: str) -> None:
        """Emits nothing."""
        if text != self._text:
            self._text = text
            self.setPlainText(text)

    def _text_changed(self) -> None:
        """Colouring counts as a change too."""
        text = self.toPlainText()
        if self._most and len(text) > self._most and text != self._text:
            with QSignalBlocker(self):
                self.setPlainText(text := text[: self._most])
                self.moveCursor(QTextCursor.MoveOperation.End)
        if text != self._text:
            self._text = text
            self.edited.emit()

    def add_line(self, line: str) -> None:
        """Under the line that the cursor is in."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        cursor.insertText(("\n" if cursor.block().text().strip() else "") + line)
        self.setTextCursor(cursor)
        self.setFocus()

    def _cursor_over(self, mistake: Mistake) -> QTextCursor:
        block = self.document().findBlockByNumber(min(max(0, mistake.spot.line - 1), self.blockCount() - 1))
        start, end = (mistake.start, mistake.end) if mistake.end else (0, len(block.text()))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + _units(block.text()[:start]))
        cursor.setPosition(block.position() + _units(block.text()[:end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def show_mistakes(self, faults: Sequence[Mistake], warnings: Sequence[Mistake] = ()) -> None:
        self.faults, selections = faults, []
        self._marked = [(self._cursor_over(mistake), mistake) for mistake in (*faults, *warnings)]
        for index, (cursor, _) in enumerate(self._marked):
            colour, look = QColor(colours().bad if index < len(faults) else colours().brass), QTextCharFormat()
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(colour)
            colour.setAlpha(40)
            look.setBackground(colour)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look  # type: ignore[attr-defined]
            selections.append(selection)
        self.setExtraSelections(selections)
        restyle(self, "wrong", bool(faults) and self.within != "steps")
        self._gutter.update()

    @property
    def underlined(self) -> list[str]:
        return [cursor.selectedText() for cursor, _ in self._marked]

    def go_to(self, mistake: Mistake) -> None:
        self.setTextCursor(self._cursor_over(mistake))
        self.setFocus()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            at = self.cursorForPosition(event.pos()).position()
            for cursor, mistake in self._marked:
                if cursor.selectionStart() <= at <= cursor.selectionEnd():
                    QToolTip.showText(event.globalPos(), tooltip(mistake.reason), self)
                    return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inside = self.contentsRect()
        self._gutter.setGeometry(inside.left(), inside.top(), em(2), inside.height())

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(source.text() if self.within == "steps" else " ".join(source.text().splitlines()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup, entered = self.completer.popup(), event.key() in (Key.Key_Return, Key.Key_Enter)
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        if popup.isVisible() and (entered or event.key() == Key.Key_Tab):
            self._complete(popup.currentIndex().data())
        elif popup.isVisible() and event.key() == Key.Key_Escape:
            popup.hide()
        elif held and event.key() == Key.Key_Space:
            self._offer(asked=True)
        elif entered and self.within != "steps":
            event.ignore()
        else:
            super().keyPressEvent(event)
            if (event.text().isprintable() and event.text()) or popup.isVisible():
                self._offer(asked=False)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab takes a completion, if one is offered."""
        return not self.completer.popup().isVisible() and super().focusNextPrevChild(forward)

    def _offer(self, asked: bool) -> None:
        cursor, popup = self.textCursor(), self.completer.popup()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self._offered = self._lexicon().completions(cursor.selectedText(), self.within, asked)
        if not self._offered.words:
            return popup.hide()
        self._words.setStringList([word.removesuffix('"') for word in self._offered.words])
        place = self.cursorRect().translated(self.viewportMargins().left(), 4)
        place.setWidth(max(em(12), popup.sizeHintForColumn(0) + em(2)))
        self.completer.complete(place)
        return popup.setCurrentIndex(self.completer.completionModel().index(0, 0))

    def _complete(self, shown: str) -> None:
        self.completer.popup().hide()
        word, cursor = self._offered.words[self._words.stringList().index(shown)], self.textCursor()
        if self.document().characterAt(cursor.position()) == word[-1] == '"':
            cursor.deleteChar()
        cursor.setPosition(cursor.position() - _units(self._offered.typed), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(word)
        self.setTextCursor(cursor)
