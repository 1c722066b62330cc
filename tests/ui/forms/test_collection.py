from app.views.base import state
from rules.money import GP
from tests.screen import rows


def test_giving_coins_with_several_selected_takes_from_them_all(ui, gm):
    ada, bram = gm.character("Ada", purse=100 * GP), gm.character("Bram", purse=50 * GP)
    ui.runner.changed.emit()
    ui.menu("Party")
    ui.press("Ctrl+A", "G")
    ui.write("20")
    ui.fill({"To": "Bram: 50 gp"})
    assert [row[-1] for row in rows(ui, "Who")] == ["80 gp", "70 gp"]
    ui.click("Give")
    assert (gm[ada].purse, gm[bram].purse, state(gm.campaign).fund) == (80 * GP, 70 * GP, 0)
