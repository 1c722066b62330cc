from PySide6.QtWidgets import QCheckBox

from app.actions.items import record_item
from app.views.public.rosters import known_gear
from rules.audience import PUBLIC
from rules.money import GP
from rules.sheets import ItemSheet
from tests.screen import look, roll, rows


def test_silver_shows_its_chance_and_runs_out(ui, pair):
    panel = look(ui, "Services")
    ui.runner.set_table_rolls(True)
    assert "1/6 of the time (17%)" in ui.text()
    ui.click("Silver it")
    roll(ui, 2)
    assert "1/3 of the time (33%)" in ui.text()
    ui.click("Silver it")
    roll(ui, 2)
    assert "The town's silver is used up until next session." in ui.text()
    assert not panel.silvering.guard.button.isEnabled()


def test_a_repair_is_priced_before_it_is_made(ui, gm, pair):
    gm.do(record_item, pair[0], ItemSheet("Plate", price=60 * GP, notches=2))
    look(ui, "Services")
    assert rows(ui, "Repairs")[0] == ["Plate", "2", "40 gp"]
    ui.click("Repair it")
    assert gm[pair[0]].purse == 460 * GP


def test_something_on_the_paper_sheet_is_repaired_by_its_price(ui, gm, pair):
    look(ui, "Services")
    ui.fill({"Its price": "10", "Notches": "2"})
    assert ui.panel.repairs.price.text() == "6 gp 6 sp 7 cp"
    ui.click("Repair it")
    assert gm[pair[0]].purse == 500 * GP - 667


def test_a_tick_keeps_the_silver_between_the_customer_and_the_gm(ui, gm, pair):
    gm.item(pair[0], "Sword")
    look(ui, "Services")
    ui.click("Secret from the other players")
    ui.click("Silver it")
    seen = [known_gear(ui.campaign, pair[0], reader) for reader in (PUBLIC, gm[pair[0]].player_id)]
    assert (seen, gm.turn) == ([["Sword"], ["Sword (silvered)"]], "Nyx")
    assert not ui.find(QCheckBox, "Secret from the other players").isChecked()
    look(ui, "Party").table.pick(pair[0])
    assert rows(ui, "Items")[0][:2] == ["Sword", "secret silver"]
