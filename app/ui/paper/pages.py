"""Breaks a printout into pages. The preview, the PDF and the printer all paint these."""

from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import Struct
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

from app.exchange.printouts.documents import Piece

DPI = 96  # Pages are laid out at this and scaled, so that they break alike on every device.
MARGIN = 50
FOOTER = 16
INK, FAINT_INK = "#1d1a16", "#5c5345"
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
MOST_KEPT_WHOLE = 0.4  # of a page
LEAST_AT_THE_FOOT = 100  # room for a heading and the first row under it


class PagePart(Struct, frozen=True):
    document: QTextDocument
    index: int  # of a page within it

    def paint(self, painter: QPainter) -> None:
        body = self.document.pageSize()
        top = self.index * body.height()
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(INK))  # whatever the theme
        context.palette, context.clip = palette, QRectF(0, top, body.width(), body.height())  # type: ignore[attr-defined]
        painter.save()
        painter.translate(0, -top)
        painter.setClipRect(context.clip, Qt.ClipOperation.IntersectClip)  # type: ignore[attr-defined]
        self.document.documentLayout().draw(painter, context)
        painter.restore()


class PaperPage(Struct, frozen=True):
    parts: tuple[PagePart, ...]
    number: int
    size: QSizeF
    footer: str

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """As large as fits in the target."""
        body = self.parts[0].document.pageSize()
        scale = min(target.width() / self.size.width(), target.height() / self.size.height())
        painter.save()
        painter.translate(target.topLeft())
        painter.scale(scale, scale)
        painter.translate(MARGIN, MARGIN)
        font, foot = _font(9), QRectF(0, body.height() + 8, body.width(), FOOTER)
        painter.setFont(font)
        painter.setPen(QColor(FAINT_INK))
        footer = QFontMetricsF(font).elidedText(self.footer, Qt.TextElideMode.ElideMiddle, body.width() - 70)
        painter.drawText(foot, footer)
        painter.drawText(foot, f"Page {self.number:,}", QTextOption(Qt.AlignmentFlag.AlignRight))
        for part in self.parts:
            part.paint(painter)
        painter.restore()


def pages(pieces: Iterable[Piece], footer: str, paper: QSizeF) -> Iterator[PaperPage]:
    """Laid out as they are asked for. The paper's size is in points.

    Each piece is a document of its own, since Qt lays out all the rest of a document again for each page break.
    """
    size, numbers = paper * (DPI / 72), count(1)
    body, used, parts = size - QSizeF(2 * MARGIN, 2 * MARGIN + FOOTER), 0.0, list[PagePart]()
    for piece in pieces:
        document, height = _laid_out(piece.html, body, used), body.height()
        end = _end_of(document)
        too_short_to_split = end - used < height * MOST_KEPT_WHOLE or height - used < LEAST_AT_THE_FOOT
        if parts and (piece.starts_page or (end > height and too_short_to_split)):
            yield PaperPage(tuple(parts), next(numbers), size, footer)
            parts = []
            _start_at(document, 0)
        for index in range(last := document.pageCount() - 1):
            yield PaperPage((*parts, PagePart(document, index)), next(numbers), size, footer)
            parts = []
        parts.append(PagePart(document, last))
        used = _end_of(document) - last * height
    yield PaperPage(tuple(parts), next(numbers), size, footer)


def _font(pixels: int) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _laid_out(html: str, body: QSizeF, top: float) -> QTextDocument:
    document, option = QTextDocument(), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    document.setDefaultTextOption(option)
    document.setDefaultFont(_font(12))
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setHtml(html)
    QTextCursor(document).insertBlock()
    _start_at(document, top)
    document.setPageSize(body)
    return document


def _start_at(document: QTextDocument, top: float) -> None:
    """Its empty first line stands for what is above it on the page."""
    room = QTextBlockFormat()
    room.setLineHeight(top, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
    QTextCursor(document).setBlockFormat(room)


def _end_of(document: QTextDocument) -> float:
    return document.documentLayout().frameBoundingRect(document.rootFrame()).bottom()
