"""The main window: the welcome page or a campaign, and what outlives both."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QStackedWidget, QWidget

from app.actions.files import SUFFIX
from app.ui.action_runner import ActionRunner, PendingQuestion
from app.ui.campaign_page import CampaignPage
from app.ui.frame import WindowFrame
from app.ui.menus import Menus
from app.ui.preferences import HANDED_ROUND, recall, remember
from app.ui.theme import apply_theme
from app.ui.waiting import is_waiting
from app.ui.widgets.layout import scrolling
from app.views.base import Campaign, state

USUAL_SIZE = QSize(1280, 720)
TITLE_BAR = QSize(0, 32)
REMARK_MS = 20_000
CLOSE_AGAIN_MS = 100


def _title(campaign: Campaign) -> str:
    """A copy has the original's name, and only its file says `(restored from …)` or what else it is."""
    name, stem = state(campaign).name, campaign.path.stem
    _, bracket, remark = stem.rpartition(" (")
    if bracket and remark.endswith(")") and not name.endswith(remark):
        return f"{name} ({remark}"
    return name if _letters(stem) in _letters(name) else f"{name} ({stem})"


def _letters(text: str) -> str:
    """A file's name lacks some of the campaign's signs, and may be cut short."""
    return "".join(filter(str.isalnum, text.casefold()))


class MainWindow(WindowFrame):
    def __init__(self) -> None:
        self._style_sheet = apply_theme()
        super().__init__()
        self.page: CampaignPage | None = None
        self.menus = Menus(self)
        self._stack = QStackedWidget()
        self._area = scrolling(QWidget())  # It scrolls only when large text outgrows the screen.
        self._stack.addWidget(self._area)
        self.setCentralWidget(self._stack)
        self.statusBar().setSizeGripEnabled(False)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(QByteArray(recall("geometry", bytes, b""))):
            self.resize(USUAL_SIZE.boundedTo(self.screen().availableSize() - TITLE_BAR))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        if recall(HANDED_ROUND, bool, False):
            self.players.resume_takeover()

    @property
    def manual_page(self) -> str:
        front: QWidget | None = QApplication.activeWindow()
        while front:
            if page := getattr(front, "manual_page", "") if front is not self else "":
                return page
            front = front.parentWidget()
        return self.page.tab.manual if self.page else "index.md"

    def show_campaign(self, campaign: Campaign) -> None:
        runner = ActionRunner(campaign, self)
        runner.asked.connect(self._ask)
        runner.changed.connect(self.statusBar().clearMessage)
        runner.changed.connect(self._refresh)
        runner.said.connect(lambda remark: self.statusBar().showMessage(remark, REMARK_MS))
        runner.faulted.connect(self.campaign_files.fault)
        runner.session_ended.connect(self.campaign_files.session_ended)
        self._use_runner(runner)

    def _ask(self, pending: PendingQuestion) -> None:
        from app.ui.prompts import put_question

        put_question(self, pending)

    def show_welcome(self) -> None:
        self._use_runner(None)

    def _use_runner(self, runner: ActionRunner | None) -> None:
        former, self.runner = self.runner, runner
        if former:
            dialog: QDialog
            for dialog in self.findChildren(QDialog):
                if dialog is not self.campaign_files.dialog:
                    dialog.reject()
            former.blockSignals(True)
            self.statusBar().clearMessage()
            former.deleteLater()
        self._build_page()
        if "players" in vars(self):
            self.players.attach(runner)
        elif runner and recall("players/open", bool, False):
            _ = self.players

    def _build_page(self, tab_title: str = "") -> None:
        if self.page:
            self.page.retire()
        self.page = CampaignPage(self.runner, self.menus, tab_title) if self.runner else None
        # The page goes with its area, since taking it out would style all its widgets anew.
        former, self._area = self._area, scrolling()
        self._stack.insertWidget(0, self._area)
        self._area.setEnabled(former.isEnabled())
        if self._stack.currentWidget() is former:
            self._stack.setCurrentWidget(self._area)
        self._stack.removeWidget(former)
        former.deleteLater()  # It may be one of its own buttons that asked for this.
        if not self.styleSheet():
            self.setStyleSheet(self._style_sheet)  # as late as can be, so that the first page is styled once
        if self.page:
            self._area.setWidget(self.page)
        else:
            from app.ui.welcome import WelcomePage

            self._area.setWidget(WelcomePage(self.campaign_files))
        self._area.widget().setAutoFillBackground(False)  # The window has filled it already.
        if not self.taken_over:
            self._area.widget().setFocus()
        self._refresh()

    def _refresh(self) -> None:
        self.setWindowTitle(f"{_title(self.runner.campaign)} – Basetown" if self.runner else "Basetown")
        self.menus.refresh()

    def restyle(self) -> None:
        """After the theme or the text size has changed."""
        self.setStyleSheet("")  # else widgets keep the old font and palette
        self._style_sheet = apply_theme()
        self.setFont(QApplication.font())  # else they are one text size behind
        self._build_page(self.page.tab.title if self.page else "")

    @property
    def taken_over(self) -> bool:
        return self._stack.currentWidget() is not self._area

    def take_over(self, widget: QWidget | None) -> None:
        """Shows something for the players in place of the GM's page, whose commands wait meanwhile."""
        if self.taken_over:
            self._stack.removeWidget(self._stack.currentWidget())
        if widget:
            self._stack.setCurrentIndex(self._stack.addWidget(widget))
        self._area.setEnabled(widget is None)  # so that nothing on it can take the keys
        self.statusBar().setVisible(widget is None)
        (widget or self._area.widget()).setFocus(Qt.FocusReason.OtherFocusReason)
        self.menus.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.page:
            self.page.fit_to(self.width())

    def _dropped(self, event: QDropEvent) -> Path | None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        usable = len(files) == 1 and not self.taken_over and (self.runner or files[0].suffix.lower() == SUFFIX)
        return files[0] if usable else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._dropped(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        path = self._dropped(event)
        if path and path.suffix.lower() == SUFFIX:
            self.campaign_files.open(path)
        elif path and self.runner:
            from app.ui.exchange.importing import open_import

            open_import(self.runner, path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if is_waiting(self):  # The desktop may ask at any moment, and the job still has the campaign.
            event.ignore()
            QTimer.singleShot(CLOSE_AGAIN_MS, self, self.close)
            return
        remember("geometry", bytes(self.saveGeometry().data()))
        if "players" in vars(self):
            self.players.close()
        if self.page:
            self.page.retire()
        self.campaign_files.release()
        event.accept()
