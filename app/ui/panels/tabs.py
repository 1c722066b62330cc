"""The tabs, in order. A panel's module is imported when the tab is first needed."""

from msgspec import Struct


class Tab(Struct, frozen=True):
    title: str
    icon: str
    panel: str
    manual: str


TABS = (
    Tab("Party", "party", "panels.party:PartyPanel", "guide.md#party"),
    Tab("Role order", "role-order", "panels.role_order:RoleOrderPanel", "guide.md#role-order"),
    Tab("Market", "market", "panels.market:MarketPanel", "guide.md#market"),
    Tab("Henchmen", "henchmen", "panels.henchmen:HenchmenPanel", "guide.md#henchmen"),
    Tab("Retainers", "retainers", "panels.retainers:RetainersPanel", "guide.md#retainers"),
    Tab("Services", "services", "panels.services:ServicesPanel", "guide.md#services"),
    Tab("Downtime", "downtime", "downtime.panel:DowntimePanel", "downtime.md"),
    Tab("Chronicle", "chronicle", "panels.chronicle:ChroniclePanel", "guide.md#chronicle"),
)
