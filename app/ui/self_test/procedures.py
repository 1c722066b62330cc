"""The part of the self-test for the GM's own services, holdings and tables."""

from PySide6.QtTest import QTest

from app.ui.self_test.driver import Driver
from app.views.chronicle import entries
from app.views.holdings import holdings_of
from rules.money import GP


def tour_procedures(gm: Driver) -> None:
    gm.press("S")
    buyer, card = gm.panel.payer.actor, gm.panel.card
    gm.panel.services.pick(("Rumours at the inn",))
    while card.odds.work.busy:
        QTest.qWait(10)
    gm.expect(card.odds.odds.exact, "a service shows its exact odds")
    gm.shot("own-service")
    gm.panel.services.pick(("The bank",))
    gm.press("Enter")
    gm.write("20")
    gm.press("Enter")
    account = holdings_of(gm.campaign, buyer.id)[-1]
    gm.expect(account.balance == 20 * GP, "a service opens a holding")
    gm.press("Ctrl+1")
    gm.panel.table.pick(buyer.id)
    gm.panel.lists.setCurrentIndex(1)
    gm.panel.holdings.table.pick((type(account), account.id))
    gm.shot("holdings")
    gm.click("Draw")
    gm.press("Enter")
    gm.expect(holdings_of(gm.campaign, buyer.id)[-1].balance == 0, "a holding is drawn on")
    gm.press("Ctrl+Shift+H", "Ctrl+T", "Enter")
    gm.shot("roll-table")
    gm.expect(entries(gm.campaign, limit=1)[0].secret, "a table is rolled in secret")
    gm.press("Esc")
