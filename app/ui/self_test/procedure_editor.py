"""Makes an activity from an example, in House rules."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import QDeadlineTimer, QThread

from app.ui.house_rules.dialog import HouseRulesDialog
from app.ui.house_rules.procedures.editor import DefinitionEditor
from app.ui.self_test.driver import Driver
from app.views.base import ruleset
from rules.procedures.definitions import ActivityDefinition

PATIENCE_MS = 30_000


def wait_while(gm: Driver, busy: Callable[[], bool]) -> None:
    deadline = QDeadlineTimer(PATIENCE_MS)
    while busy() and not deadline.hasExpired():
        QThread.msleep(5)
        gm.settle()


def _wait_for(gm: Driver, editor: DefinitionEditor) -> None:
    wait_while(gm, lambda: editor.work.busy or editor.trial.odds.work.busy)


def tour_procedure_editor(gm: Driver) -> None:
    gm.menu("House rules")
    dialog = gm.top
    assert isinstance(dialog, HouseRulesDialog)
    page = dialog.turn_to_procedures()
    gm.shot("procedure-list")
    gm.click("New")
    gm.press(*["Down"] * 6, "Enter")
    editor = page.editor
    assert editor
    gm.click("Add a step")
    gm.press(*["Down"] * 7)
    gm.fill({"How much": "10 x levle"})
    gm.shot("procedure-step")
    gm.click("Add")
    _wait_for(gm, editor)
    gm.expect(editor.boxes["steps"].underlined == ["levle"], "a mistake in a procedure's steps is underlined")
    gm.fill({"Steps": editor.boxes["steps"].toPlainText().replace("levle", "level")})
    _wait_for(gm, editor)
    gm.expect("XP: +" in gm.text(), "the editor shows a procedure's odds")
    editor.trial.random = Random(2)
    gm.click("Try it")
    gm.shot("procedure-editor")
    gm.click("Save")
    gm.expect(ruleset(gm.campaign).procedures.named(ActivityDefinition, "Poaching"), "a new activity is saved")
