"""Breaks a printout into pages. The preview, the PDF and the printer all paint these."""

from collections.abc import Iterator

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
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)
from PySide6.QtWidgets import QApplication

from app.exchange.printouts.documents import Request, printout
from app.views.base import Campaign, state

DPI = 96  # Pages are laid out at this and scaled, so that they break alike on every device.
MARGIN = 50
FOOTER = 16
INK, FAINT_INK = "#1d1a16", "#5c5345"
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
NEW_PAGE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
MOST_KEPT_WHOLE = 0.4  # of a page


class PaperPage(Struct, frozen=True):
    document: QTextDocument
    index: int  # within its document
    number: int
    size: QSizeF
    footer: str

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """As large as fits in the target."""
        body, scale = (
            self.document.pageSize(),
            min(target.width() / self.size.width(), target.height() / self.size.height()),
        )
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
        top = self.index * body.height()
        painter.translate(0, -top)
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(INK))  # whatever the theme
        context.palette, context.clip = palette, QRectF(0, top, body.width(), body.height())  # type: ignore[attr-defined]
        painter.setClipRect(context.clip, Qt.ClipOperation.IntersectClip)  # type: ignore[attr-defined]
        self.document.documentLayout().draw(painter, context)
        painter.restore()


def pages(campaign: Campaign, request: Request, paper: QSizeF) -> Iterator[PaperPage]:
    """Laid out as they are asked for. The paper's size is in points."""
    size, number = paper * (DPI / 72), 0
    footer = f"{state(campaign).name} · {request.title}" + (" · GM's copy" if request.for_gm else "")
    for html in printout(campaign, request):
        document = _laid_out(html, size - QSizeF(2 * MARGIN, 2 * MARGIN + FOOTER))
        for index in _break_pages(document):
            number += 1
            yield PaperPage(document, index, number, size, footer)


def _font(pixels: int) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _laid_out(html: str, body: QSizeF) -> QTextDocument:
    document, option = QTextDocument(), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    document.setDefaultTextOption(option)
    document.setDefaultFont(_font(12))
    document.setUndoRedoEnabled(False)
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setPageSize(body)
    return document


def _break_pages(document: QTextDocument) -> Iterator[int]:
    """Qt would split a short table across pages, and leave a heading behind at the foot of one.

    Each page's index is given as soon as it is settled, since every break lays out the rest again.
    """
    layout, height, settled = document.documentLayout(), document.pageSize().height(), 0
    for table in document.rootFrame().childFrames():
        rect, before = layout.frameBoundingRect(table), document.findBlock(table.firstPosition() - 1)
        headed = before.blockFormat().headingLevel() > 0
        top = layout.blockBoundingRect(before).top() if headed else rect.top()
        bottom = rect.bottom() if rect.height() < height * MOST_KEPT_WHOLE else rect.top() + 60
        page = int(top // height)
        yield from range(settled, page)
        settled = max(settled, page)
        if page == (bottom - 1) // height:
            continue
        if headed:
            block_format = before.blockFormat()
            block_format.setPageBreakPolicy(NEW_PAGE)
            QTextCursor(before).setBlockFormat(block_format)
        else:
            frame_format = table.frameFormat()
            frame_format.setPageBreakPolicy(NEW_PAGE)
            table.setFrameFormat(frame_format)
    yield from range(settled, document.pageCount())
