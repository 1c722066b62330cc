"""Shows one page of Markdown in the app's own type and colours."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImageReader,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from app.ui.theme import SERIF, colours, em

HEADINGS = {1: 2.0, 2: 1.5, 3: 1.2}  # in ems
Markdown = QTextDocument.MarkdownFeature


def anchor_of(heading: str) -> str:
    """As GitHub spells it, so that one link serves both."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.folder = Path()
        self._pictures: dict[int, str] = {}  # by position
        self._width = 0
        self.setAccessibleName("Manual")
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the width holds still

    def show_markdown(self, text: str, folder: Path) -> None:
        self.folder, self._pictures, self._width = folder, {}, 0
        document = self.document()
        font = self.font()
        font.setPixelSize(em(1.08))
        document.setDefaultFont(font)
        document.setMarkdown(text, Markdown.MarkdownDialectGitHub)
        document.setDocumentMargin(em(1.6))
        document.setIndentWidth(em(1.8))
        batch = QTextCursor(document)
        batch.beginEditBlock()
        for block in self._blocks():
            self._dress(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _dress_table(frame)
        batch.endEditBlock()
        self._fit_pictures()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _dress(self, block: QTextBlock) -> None:
        cursor, shape, tones = QTextCursor(block), block.blockFormat(), colours()
        level, code = shape.headingLevel(), shape.hasProperty(QTextFormat.Property.BlockCodeLanguage)
        runs = [(run.start, run.length, QTextCharFormat(run.format)) for run in block.textFormats()]  # type: ignore[attr-defined]
        for start, length, style in runs:
            if style.isImageFormat():
                self._pictures[block.position() + start] = style.toImageFormat().name()
                continue
            if level:
                style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
                style.setFontFamilies(list(SERIF))
                style.setFontWeight(QFont.Weight.DemiBold)
                style.setProperty(QTextFormat.Property.FontPixelSize, em(HEADINGS.get(level, 1.1)))
                style.setForeground(QColor(tones.accent if level == 2 else tones.ink))
            elif code or style.fontFixedPitch():
                style.clearProperty(QTextFormat.Property.FontPointSize)
                style.setFontFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
                style.setProperty(QTextFormat.Property.FontPixelSize, em(1))
                style.setBackground(QColor(tones.hover))
            if style.isAnchor():
                style.setFontUnderline(True)
            run = QTextCursor(block)
            run.setPosition(block.position() + start)
            run.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
            run.setCharFormat(style)
        tight = code or cursor.currentTable() is not None
        shape.setTopMargin(em(1.4) if level and block.position() else 0)
        shape.setBottomMargin(0 if tight else em(0.3 if block.textList() else 0.7))
        if code:
            shape.setNonBreakableLines(False)
            shape.setBackground(QColor(tones.hover))
            shape.setBottomMargin(
                0 if block.next().blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage) else em(0.9)
            )
        elif not tight and not any(style.isImageFormat() for _, _, style in runs):
            shape.setLineHeight(122, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(shape)

    def _fit_pictures(self) -> None:
        """Scaled here, because a document scales them coarsely."""
        width, document = self.viewport().width() - 2 * em(1.6) - 4, self.document()
        if width == self._width:
            return
        self._width, ratio = width, self.devicePixelRatioF()
        for position, name in self._pictures.items():
            picture = QImageReader(str(self.folder / name)).read()
            if picture.isNull():
                continue
            shown = max(1, min(width, picture.width()))
            picture = picture.scaledToWidth(round(shown * ratio), Qt.TransformationMode.SmoothTransformation)
            document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture)
            cursor = QTextCursor(document)
            cursor.setPosition(position)
            cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
            style = cursor.charFormat().toImageFormat()
            style.setWidth(shown)
            style.setHeight(picture.height() / ratio)
            cursor.setCharFormat(style)

    def go_to(self, anchor: str) -> bool:
        """Puts that heading at the top."""
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                self.setTextCursor(QTextCursor(block))
                layout = self.document().documentLayout()
                layout.documentSize()  # finishes the layout, and so sets the scroll bar's range
                self.verticalScrollBar().setValue(round(layout.blockBoundingRect(block).top()) - em(1))
                return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()


def _dress_table(table: QTextTable) -> None:
    shape, tones = table.format(), colours()
    shape.setBorderCollapse(True)
    shape.setBorder(0)
    shape.setCellPadding(em(0.4))
    shape.setCellSpacing(0)
    shape.setBottomMargin(em(1))
    shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(shape)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            style = cell.format().toTableCellFormat()
            style.setBottomBorder(1)
            style.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            style.setBottomBorderBrush(QColor(tones.rule if row else tones.edge))
            cell.setFormat(style)
