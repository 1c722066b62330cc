"""Switches Town life, pastes a table and exports a pack, in House rules."""

from app.ui.house_rules.dialog import HouseRulesDialog
from app.ui.house_rules.procedures.arrivals import PasteDialog
from app.ui.self_test.driver import Driver
from app.ui.self_test.procedure_editor import wait_while
from app.views.base import ruleset
from rules.procedures.definitions import TableDefinition

OMENS = "d8 Omens\n1–3 A crow follows you from the\ngate, on foot.\n4–5 Two doves. (False)\n7–8 The well is warm."


def tour_packs(gm: Driver) -> None:
    gm.menu("House rules")
    dialog = gm.top
    assert isinstance(dialog, HouseRulesDialog)
    dialog.turn_to_procedures()
    gm.click("Town life")
    gm.shot("pack-off")
    gm.click("Export a pack")
    gm.shot("pack-export")
    gm.press("Esc")
    gm.click("Paste a table")
    paste = gm.top
    assert isinstance(paste, PasteDialog)
    gm.fill({"Table": OMENS})
    wait_while(gm, lambda: paste.work.busy)
    gm.shot("paste-table")
    gm.expect("has no row for 6" in gm.text(), "a gap in a pasted table is named")
    gm.fill({"The d8 table “Omens” has no row for 6. What then?": "Nothing happens"})
    wait_while(gm, lambda: paste.work.busy)
    gm.click("Add")
    gm.click("Save")
    procedures = ruleset(gm.campaign).procedures
    omens = procedures.named(TableDefinition, "Omens")
    gm.expect(omens and [row.least for row in omens.rows] == [1, 4, 6, 7], "a pasted table is saved")
    gm.expect([pack.on for pack in procedures.packs] == [False], "Town life is switched off with one tick")
