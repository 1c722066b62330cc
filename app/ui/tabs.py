"""The tabs, in order. A panel is imported when its tab is first needed, so that launch does not wait for it."""

from collections.abc import Callable

from msgspec import Struct

from app.ui.action_runner import ActionRunner
from app.ui.panels.panel import Panel
from app.views.base import Campaign
from app.views.delvers import parties
from app.views.people import roster
from app.views.session import session

USUAL_TAB = "Party"


class Tab(Struct, frozen=True):
    title: str
    icon: str
    key: str
    panel: Callable[[ActionRunner], Panel]
    manual: str
    only_while: Callable[[Campaign], object] | None = None

    def shows(self, campaign: Campaign) -> bool:
        return self.only_while is None or bool(self.only_while(campaign))


def _today(runner: ActionRunner) -> Panel:
    from app.ui.today.panel import TodayPanel

    return TodayPanel(runner)


def _party(runner: ActionRunner) -> Panel:
    from app.ui.panels.party import PartyPanel

    return PartyPanel(runner)


def _role_order(runner: ActionRunner) -> Panel:
    from app.ui.panels.role_order import RoleOrderPanel

    return RoleOrderPanel(runner)


def _market(runner: ActionRunner) -> Panel:
    from app.ui.panels.market import MarketPanel

    return MarketPanel(runner)


def _henchmen(runner: ActionRunner) -> Panel:
    from app.ui.panels.henchmen import HenchmenPanel

    return HenchmenPanel(runner)


def _retainers(runner: ActionRunner) -> Panel:
    from app.ui.panels.retainers import RetainersPanel

    return RetainersPanel(runner)


def _services(runner: ActionRunner) -> Panel:
    from app.ui.panels.services import ServicesPanel

    return ServicesPanel(runner)


def _downtime(runner: ActionRunner) -> Panel:
    from app.ui.downtime.panel import DowntimePanel

    return DowntimePanel(runner)


def _chronicle(runner: ActionRunner) -> Panel:
    from app.ui.panels.chronicle import ChroniclePanel

    return ChroniclePanel(runner)


def _delve(runner: ActionRunner) -> Panel:
    from app.ui.panels.delve import DelvePanel

    return DelvePanel(runner)


TABS = (
    Tab("Today", "today", "Ctrl+0", _today, "today.md"),
    Tab("Party", "party", "Ctrl+1", _party, "guide.md#party"),
    Tab("Role order", "role-order", "Ctrl+2", _role_order, "guide.md#role-order"),
    Tab("Market", "market", "Ctrl+3", _market, "guide.md#market"),
    Tab("Henchmen", "henchmen", "Ctrl+4", _henchmen, "guide.md#henchmen"),
    Tab("Retainers", "retainers", "Ctrl+5", _retainers, "guide.md#retainers"),
    Tab("Services", "services", "Ctrl+6", _services, "guide.md#services"),
    Tab("Downtime", "downtime", "Ctrl+7", _downtime, "downtime.md"),
    Tab("Chronicle", "chronicle", "Ctrl+8", _chronicle, "guide.md#chronicle"),
    Tab("Delve", "delve", "Ctrl+9", _delve, "delves.md#delve", parties),
)


def opening_tab(campaign: Campaign, last: str) -> str:
    """Today between sessions. Otherwise the GM is where they left off, and a newcomer starts with the party."""
    now = session(campaign)
    if now.number and now.ended:
        return "Today"
    begun = now.number or (last != "Today" and roster(campaign).people)
    return last if begun and last in (tab.title for tab in tabs_of(campaign)) else USUAL_TAB


def tabs_of(campaign: Campaign) -> list[Tab]:
    """Those that show just now."""
    return [tab for tab in TABS if tab.shows(campaign)]
