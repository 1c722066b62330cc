import pytest
from PySide6.QtWidgets import QApplication

from app.views.downtime.orders import all_orders
from tests.exchange.test_order_lines import MONTH, gm  # noqa: F401
from tests.patience import wait_until
from tests.screen import look, rows


def paste(ui, text):
    look(ui, "Today")
    QApplication.clipboard().setText(text)
    ui.press("Ctrl+Shift+O")
    return ui.top


def given(ui):
    return [order.activity for order in all_orders(ui.campaign)]


def test_a_month_for_six_goes_in_with_one_paste_and_one_undo(ui):
    dialog = paste(ui, MONTH)
    assert rows(ui, "Orders")[:2] == [
        ["Nix", "Racketeering, secret", "1 Thaw"],
        ["Nix", "Theft, goods: Uncommon, 2 times, secret", "1 Sowing"],
    ]
    assert [row[0] for row in rows(ui, "Passed over")] == ["1", "2", "12"]
    assert dialog.quote.when.text().endswith("28 days")
    ui.click("Give 9 orders")
    assert len(given(ui)) == 8  # A congregation is not in the queue.
    ui.press("Ctrl+Z")
    assert given(ui) == []


def test_a_line_is_mended_and_another_dropped(ui, qtbot):
    dialog = paste(ui, "Nix: racketerin\nOsric: arena\nZalthus: learn Web")
    assert not dialog.guard.button.isEnabled()
    ui.press("Down", "Space", "Up", "Enter", *["Backspace"] * 3)
    ui.write("ering")
    wait_until(qtbot, dialog.guard.button.isEnabled)
    ui.press("Ctrl+Return")
    assert given(ui) == ["racketeering", "learning"]


@pytest.mark.parametrize(("choice", "orders"), [("Do it anyway", ["theft", "theft"]), ("Give 1 order", ["theft"])])
def test_an_objection_is_overruled_or_its_order_dropped(ui, choice, orders):
    dialog = paste(ui, "Osric: theft\nNix: theft")
    assert dialog.guard.reason.text() == "Line 1: Only thieves can do this, and Osric is not one."
    if choice != "Do it anyway":
        ui.press("Space")
    ui.click(choice)
    assert given(ui) == orders


@pytest.mark.parametrize(("cost", "shown"), [("", "varies"), ("5", "5 gp+")])
def test_what_its_steps_will_charge_does_not_pass_for_free(ui, gm, cost, shown):  # noqa: F811
    gm.define(f'[[activity]]\nname = "Revels"\ncost = "{cost}"\nsteps = "pay 2d6"')
    paste(ui, "Osric: revels")
    assert rows(ui, "Orders") == [["Osric", "Revels", "1 Thaw", shown]]
