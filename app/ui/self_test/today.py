"""The part of the self-test for Today, the board, Search and pasted orders."""

from PySide6.QtWidgets import QApplication

from app.ui.self_test.driver import Driver
from app.views.downtime.orders import all_orders
from app.views.public.town_board import public_cards

ORDERS = (
    "Aldith: arena x2",
    "[19:05] Sam: Ilvessa: carouse",
    "emmet - minister, 2 times",
    "Thrain: project, a smokehouse, building, 40 gp, 12 days",
)


def tour_today(gm: Driver) -> None:
    gm.press("Ctrl+0")
    gm.expect(gm.panel.coming.rows and gm.panel.story.rows, "Today tells what is coming, and what has happened")
    gm.click("Pin a card")
    gm.fill({"Card": "A bell rings under the weir", "Your note": "It is the wind."})
    gm.press("Ctrl+Enter", "Ctrl+8", "Ctrl+K")
    gm.write("the wind")
    gm.shot("search")
    gm.press("Enter")
    gm.click("Reveal")
    gm.expect(public_cards(gm.campaign)[0].text.startswith("A bell"), "a card is found by its note, and revealed")
    gm.shot("today")
    before = len(all_orders(gm.campaign))
    QApplication.clipboard().setText("\n".join(["Orders, everyone?", *ORDERS]))
    gm.click("Paste orders")
    gm.shot("pasted-orders")
    gm.click(f"Give {len(ORDERS)} orders")
    gm.expect(len(all_orders(gm.campaign)) == before + len(ORDERS), "a chat's orders go in with one paste")
