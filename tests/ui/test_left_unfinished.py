"""What was typed or picked, and then left, must neither come back wrongly nor be lost unsaid."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from app.actions.delve import leave_on_delve
from app.actions.haul import add_find
from app.actions.marks import MarkSheet, set_mark
from app.actions.turns import give_turn
from app.ui.forms.belongings import open_new_item
from app.ui.house_rules.previews import CalendarPreview
from app.ui.preferences import remember
from app.ui.procedures.holding_forms import open_mark
from app.views.haul import haul
from app.views.holdings import marks_of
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


def test_the_keys_go_with_the_tab_however_it_is_switched(ui, pair):
    look(ui)
    for index in filter(ui.page.tabs.isTabVisible, range(ui.page.tabs.count())):
        ui.page.tabs.setCurrentIndex(index)
        assert ui.panel.isAncestorOf(ui.window.focusWidget()), ui.page.tab.title


def test_they_come_back_to_it_after_the_players_view_and_a_new_text_size(ui, gm, pair):
    gm.do(leave_on_delve, [pair[0]])
    remember("players/pin_offered", True)
    look(ui, "Delve")
    ui.press("F5", "F5", "E", "Ctrl+=", "E", "Ctrl+-")
    assert ui.panel.lights.turn.text() == "Turn 3"


def test_a_find_typed_in_secret_is_secret(ui, gm, pair):
    below = gm.do(leave_on_delve, [pair[0]])
    look(ui, "Delve")
    ui.press("Ctrl+Shift+H", "A")
    ui.write("ruby 500")
    ui.press("Enter")
    assert [(find.name, find.secret) for find in haul(gm.campaign, below)] == [("ruby", True)]


def test_a_secret_tick_outlasts_a_change_of_customer(ui, gm, pair):
    gm.define(toml("service", "Loan", "gain 5", takes_turn=False))
    panel = look(ui, "Services")
    panel.services.pick(("Loan",))
    ui.click("Secret from the other players")
    ui.fill({"Customer": "Nyx"})
    ui.click("Do it")
    assert (gm.gold(pair[1]), [text for text in gm.heard() if "Loan for" in text]) == (205, [])
    assert not panel.card.secret.isChecked()


def test_a_draft_made_in_secret_comes_back_only_in_secret(ui, gm):
    osric, names = gm.character(), []
    ui.runner.toggle_secrecy()
    open_new_item(ui.runner, osric)
    ui.write("Vault key")
    for _ in range(2):
        ui.press("Esc")
        ui.runner.toggle_secrecy()
        open_new_item(ui.runner, osric)
        names.append(ui.top.form.editors["name"].control.text())
    ui.press("Esc")
    assert names == ["", "Vault key"]


def test_a_waiting_basket_is_still_for_the_follower(ui, gm, pair):
    osric, nyx = pair
    wat = gm.follower(osric)
    panel = look(ui, "Market")
    ui.write("sword")
    ui.press("Enter")
    ui.fill({"For whom": "Wat"})
    for who in (nyx, osric):
        ui.runner.run(lambda play, who=who: give_turn(play, who))
    assert (panel.packs, panel.owner.value) == ({"Sword": 1}, wat)


def test_correcting_a_marks_name_leaves_one_mark(ui, gm):
    osric = gm.character()
    gm.do(set_mark, osric, MarkSheet("cursd"))
    open_mark(ui.runner, osric, *marks_of(gm.campaign, osric).values())
    ui.fill({"Mark": "cursed"})
    ui.click("Save")
    assert gm.marks(osric) == {"cursed": 1}


def test_an_open_draft_is_carried_into_secret(ui, gm):
    osric = gm.character()
    open_new_item(ui.runner, osric)
    ui.write("Vault key")
    ui.press("Esc")
    ui.runner.toggle_secrecy()
    open_new_item(ui.runner, osric)
    ui.press("Enter")
    assert [(item.name, item.secret) for item in items_of(gm.campaign, osric)] == [("Vault key", True)]


def test_a_new_basket_is_not_for_an_earlier_ones_follower(ui, gm, pair):
    osric, nyx = pair
    gm.follower(osric)
    panel = look(ui, "Market")
    ui.fill({"For whom": "Wat"})
    for goods in ("", "dagger"):
        if goods:
            ui.write(goods)
            ui.press("Enter")
        for who in (nyx, osric):
            ui.runner.run(lambda play, who=who: give_turn(play, who))
    assert (panel.packs, panel.owner.value) == ({"Dagger": 1}, None)


def test_the_chronicle_marks_the_row_that_its_commands_act_on(ui, gm, pair):
    panel = look(ui, "Chronicle")
    panel.entries.setFocus()
    assert [index.row() for index in panel.entries.selectedIndexes()] == [panel.entries.currentIndex().row()] == [0]
    panel.book.setCurrentIndex(1)
    panel.setFocus()
    assert panel.ledger.hasFocus()


def test_a_name_typed_on_opening_the_market_is_no_run_of_turn_keys(ui, gm, pair):
    look(ui)
    ui.press("Ctrl+3", "R", "O", "P", "E", "Enter")
    assert (list(ui.panel.packs), gm.turn) == (["Rope"], "Osric")


def test_the_wheel_scrolls_a_haul_and_changes_no_ones_share(ui, gm, pair):
    delve = gm.do(leave_on_delve, pair, overrule=True)
    finds = [gm.do(add_find, delve, f"trinket {worth} gp") for worth in range(1, 21)]
    look(ui, "Delve")
    ui.press("K")
    box = ui.top.haul
    spot = box.pickers[finds[1]].mapTo(ui.top, QPoint(9, 9))
    QTest.wheelEvent(ui.top.windowHandle(), spot, QPoint(0, -120))
    ui.settle()
    assert (box.choices, box.table.verticalScrollBar().value() > 0) == ({}, True)
