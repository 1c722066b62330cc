"""An open campaign: the turn bar, the tabs, and the latest events beside them."""

import linecache
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QTabBar, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.just_now import JustNow
from app.ui.menus import Menus
from app.ui.panels.panel import Panel
from app.ui.preferences import recall, remember
from app.ui.tabs import TABS, USUAL_TAB, Tab, opening_tab
from app.ui.theme import em, icon
from app.ui.turn_bar import TurnBar
from app.ui.widgets.background import BackgroundWork
from app.ui.widgets.compound import Compound
from app.ui.widgets.layout import MARGIN, boxed, column, row
from app.ui.widgets.text import Label, button
from app.views.base import ruleset
from app.views.language import awaits_language, load_language
from app.views.real_time import real_days_passed
from rules.refusal import Refusal

FIRST_PAINT_MS = 60
SETTLE_MS = 400
ROOM_FOR_LATEST = 88  # ems of window
TITLES = [tab.title for tab in TABS]


class RefusalBanner(QFrame):
    """A refusal of something that has no form of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.reason = Label("", "bad", wrap=True)
        self._overrule: Callable[[], object] = self.hide
        self.anyway = button("Do it anyway", lambda: self._overrule())
        self.setLayout(row((self.reason, 1), self.anyway, button("Never mind", self.hide), margin=6))
        self.hide()

    def show_refusal(self, refusal: Refusal, overrule: Callable[[], object]) -> None:
        self.reason.setText(refusal.reason)
        self._overrule = overrule
        self.anyway.setVisible(not refusal.final)
        self.show()


def _offers(runner: ActionRunner) -> list[QFrame]:
    if not (days := real_days_passed(runner.campaign, date.today())):
        return []
    from app.ui.downtime.real_time import RealTimeOffer

    return [RealTimeOffer(runner, days)]


class CampaignPage(Compound):
    def __init__(self, runner: ActionRunner, menus: Menus, tab_title: str = "") -> None:
        super().__init__()
        self.runner = runner
        self.turn_bar, self.banner = TurnBar(runner, menus), RefusalBanner()
        # Not a stacked widget, which would measure every tab each time that a label changes.
        self.tabs, self._deck = QTabBar(), column()
        self._panels: dict[str, Panel] = {}
        self._fresh: set[str] = set()
        self._loading = BackgroundWork[None](self, lambda _: self._show_anew(), FIRST_PAINT_MS)
        self.tabs.setAccessibleName("Tabs")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self.tabs.setIconSize(QSize(em(1.15), em(1.15)))
        for tab in TABS:
            self.tabs.addTab(icon(tab.icon), tab.title)
        self.tabs.setCurrentIndex(TITLES.index(tab_title or opening_tab(runner.campaign, recall("tab", str, ""))))
        self.latest = JustNow(runner.campaign, runner.reveal)
        self.latest.opened.connect(lambda: self.go_to("Chronicle", self.latest.current))
        side = self._side = boxed(column(8, row(8, Label("Just now", "heading")), self.latest, gap=2))
        body = self._body = row((column(self.tabs, *_offers(runner), self.banner, (self._deck, 1)), 1), side)
        self.setLayout(column(self.turn_bar, (body, 1), gap=0))
        self.fit_to(runner.window.width())
        self.tabs.currentChanged.connect(self._switch)
        self.tabs.tabBarClicked.connect(lambda index: self.go_to(TITLES[index]) if index >= 0 else None)
        runner.changed.connect(self.refresh)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._keep_focus_in_tab)
        runner.refused.connect(self.banner.show_refusal)
        runner.tab_wanted.connect(self.go_to)
        self.refresh()
        self._idle = QTimer(self)
        self._idle.timeout.connect(self._prepare_another)
        self._idle.start(SETTLE_MS)

    @property
    def tab(self) -> Tab:
        return TABS[self.tabs.currentIndex()]

    def fit_to(self, width: int) -> None:
        """In a narrow window, or with large text, the latest event goes in the status line instead."""
        roomy = width >= em(ROOM_FOR_LATEST)
        self._side.setVisible(roomy)
        self._side.setFixedWidth(max(em(19), min(em(28), width // 5 - em(1))))
        self._body.setContentsMargins(MARGIN, 2, 0 if roomy else MARGIN, 0)

    def panel(self, title: str) -> Panel:
        if title not in self._panels:
            panel = self._panels[title] = TABS[TITLES.index(title)].panel(self.runner)
            panel.hide()
            self._deck.addWidget(panel)
        return self._panels[title]

    def _prepare_another(self) -> None:
        """Builds the other tabs one by one once the window is up, so that neither launch nor a first visit waits."""
        self._idle.setInterval(20)
        if self._loading.busy:
            return
        if unbuilt := [title for title in TITLES if title not in self._panels]:
            self._bring_up_to_date(unbuilt[0]).ensurePolished()
        else:
            self._idle.stop()
            self._mark_tabs()

    def _mark_tabs(self) -> None:
        for title, panel in self._panels.items():
            text, index = f"{title} ({count})" if (count := panel.waiting()) else title, TITLES.index(title)
            if text != self.tabs.tabText(index):
                self.tabs.setTabText(index, text)

    def _bring_up_to_date(self, title: str) -> Panel:
        panel = self.panel(title)
        if title not in self._fresh:
            panel.refresh()
            self._fresh.add(title)
            linecache.clearcache()  # PySide reads the source of each module that is imported, and 10 MB would stay.
        return panel

    def _offer_tabs(self) -> None:
        """Some tabs come and go. If the one in front goes, the party takes its place."""
        shown = [tab.shows(self.runner.campaign) for tab in TABS]
        if not shown[self.tabs.currentIndex()]:
            self.tabs.setCurrentIndex(TITLES.index(USUAL_TAB))
        for index, shows in enumerate(shown):
            if shows != self.tabs.isTabVisible(index):
                self.tabs.setTabVisible(index, shows)

    def refresh(self) -> None:
        self._fresh.clear()
        self._offer_tabs()
        if self.runner.next_tab:
            self.tabs.setCurrentIndex(TITLES.index(self.runner.next_tab))
        self.banner.hide()
        self.turn_bar.refresh()
        self.latest.refresh()
        if self._side.isHidden() and self.latest.entries:
            self.runner.said.emit("  ".join(text for text, _ in self.latest.paragraphs[0]).replace("\n", "; "))
        self._show_panel()
        self._mark_tabs()
        self._load_language()

    def showEvent(self, event: QShowEvent) -> None:
        self._load_language()

    def _load_language(self) -> None:
        showing = self.isVisible() and not self.signalsBlocked()
        if showing and not self._loading.busy and awaits_language(self.runner.campaign):
            self._loading.start(partial(load_language, ruleset(self.runner.campaign)))

    def _show_anew(self) -> None:
        self._fresh.clear()
        self._show_panel()

    def _show_panel(self) -> None:
        panel = self._bring_up_to_date(self.tab.title)
        former, self.home = self.home, panel
        if former is panel:
            return
        had_focus = former and former.isAncestorOf(self.window().focusWidget())
        if former:
            if had_focus:
                self.turn_bar.setFocus()  # else Qt hands it to whichever control comes next
            former.hide()
        panel.show()
        if had_focus:
            panel.setFocus()

    def _keep_focus_in_tab(self, old: QWidget | None, new: QWidget | None) -> None:
        """When a control goes, Qt hands the focus to the next, which may be a button of the turn bar."""
        panel = self.home
        if not (old and new and panel and panel.isVisible() and self.turn_bar.isAncestorOf(new)):
            return
        if panel.isAncestorOf(old) and not (old.isVisible() and old.isEnabled()):
            panel.setFocus()

    def _switch(self) -> None:
        self.banner.hide()
        self._show_panel()

    def go_to(self, title: str, intent: object = None) -> None:
        if self.tab.title == title:
            self.panel(title).begin_again(intent)
        else:
            self.tabs.setCurrentIndex(TITLES.index(title))
            self.panel(title).begin(intent)

    def retire(self) -> None:
        """Stops reading the campaign, which may be about to close."""
        if not self.signalsBlocked():
            remember("tab", self.tab.title)
            self.blockSignals(True)
            timers: list[QTimer] = list(self.findChildren(QTimer))
            for timer in timers:
                timer.stop()
            self._loading.give_up()
            self.runner.changed.disconnect(self.refresh)
            self.runner.tab_wanted.disconnect(self.go_to)
