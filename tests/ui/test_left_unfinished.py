"""What was typed or picked, and then left, must neither come back wrongly nor be lost unsaid."""

import pytest

from app.actions.delve import leave_on_delve
from app.actions.haul import add_find
from app.actions.turns import give_turn
from app.ui.forms.belongings import open_new_item
from app.ui.house_rules.previews import CalendarPreview
from app.views.haul import haul
from app.views.people import items_of
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from tests.own import OwnGM, toml
from tests.screen import look


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def test_an_unfinished_change_to_the_haul_is_not_a_second_find(ui, gm, pair):
    osric, _ = pair
    gm.do(add_find, gm.do(leave_on_delve, [osric]), "1200 gp")
    look(ui, "Delve")
    ui.press("K")
    ui.top.haul.table.setFocus()
    ui.press("F2")
    ui.click("Cancel")
    ui.press("K")
    ui.click("Settle up")
    assert (gm.gold(osric), gm[osric].xp) == (1700, 1200)
    ui.press("Esc")


def test_nor_does_it_go_to_another_party(ui, gm, pair):
    first, second = (gm.do(leave_on_delve, [who], overrule=True) for who in pair)
    gm.do(add_find, first, "1200 gp")
    panel = look(ui, "Delve")
    panel.begin(first)
    panel.haul.table.setFocus()
    ui.press("F2")
    panel.party.setCurrentIndex(1)
    assert (panel.haul.line.text(), haul(gm.campaign, second)) == ("", [])


def test_a_basket_that_was_bought_is_gone_and_the_next_buyers_waits(ui, gm, pair):
    osric, nyx = pair
    gm.do(give_turn, nyx)
    panel = look(ui, "Market")
    ui.press("B")
    ui.write("dagger")
    ui.press("Enter")
    ui.runner.run(lambda play: give_turn(play, osric))
    ui.write("sword")
    ui.press("Enter", "Enter")
    assert (gm.items(osric), gm.turn, panel.packs) == ([("Sword", 1)], "Nyx", {"Dagger": 1})
    ui.runner.run(lambda play: give_turn(play, osric))
    assert panel.packs == {}


def test_the_order_picked_in_the_list_stays_picked(ui, gm):
    osric = gm.character()
    ids = [gm.order(osric, "project", ProjectPlan(name, ProjectKind.BUILDING, 0, 5)) for name in "ABCD"]
    panel = look(ui, "Downtime")
    panel.timeline.pick(osric, ids[1])
    panel.person_tabs.queue.table.pick(ids[3])
    panel.person_tabs.queue.table.setFocus()
    ui.press("Ctrl+Up", "Del")
    assert [order.id for order in gm.queue(osric)] == ids[:3]


def test_an_order_keeps_its_activity_when_that_is_switched_off(ui, gm):
    osric = gm.character()
    gm.define(toml("activity", "Fishing", "gain 1", days="7"))
    _, queued = (gm.begin(osric, "Fishing") for _ in range(2))
    gm.switch(False)
    look(ui, "Downtime").open_order(queued)
    assert ui.top.heading.text() == "Osric: Fishing"
    ui.press("Esc")


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("Shield", (1, 10 * GP, False, True)),
        ("Sword +1", (1, 10 * GP, True, False)),
        ("Shieldmaiden's ring", (1, 0, False, False)),
        ("Arrows of slaying", (1, 0, False, False)),
    ],
)
def test_a_new_item_has_the_markets_figures_only_while_it_has_its_name(ui, gm, typed, figures):
    osric = gm.character()
    open_new_item(ui.runner, osric)
    ui.write(typed)
    ui.top.guard.button.click()
    assert [(item.quantity, item.price, item.edged, item.shield) for item in items_of(gm.campaign, osric)] == [figures]


def test_escape_warns_of_house_rules_that_cannot_be_kept(ui):
    ui.menu("House rules")
    ui.top.turn_to(("market",)).settings["market", "goods"].rows.add(0)
    ui.top.contents.setFocus()
    ui.press("Esc")
    assert ui.top.guard.reason.text() == "The changes to Market have a problem. Press Escape again to lose them."
    ui.press("Esc")
    assert ui.top is ui.window


def test_previews_follow_a_fresh_start(ui):
    ui.menu("House rules")
    ui.top.turn_to(("calendar",))
    ui.fill({"Calendar to use": "Gregorian"})
    ui.press("Esc", "Esc")
    ui.menu("House rules")
    preview = ui.top.turn_to(("calendar",)).findChild(CalendarPreview)
    assert preview.picker.currentText() == "Gregorian"
    ui.click("Start afresh")
    assert preview.picker.currentText() == "Plain"
    ui.press("Esc")
