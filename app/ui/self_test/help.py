"""The Help menu's and the dice box's part of the self-test."""

from random import Random

from PySide6.QtWidgets import QDialog, QWidget

from app import __version__
from app.ui.dice_box import DiceBox
from app.ui.help.manual import Manual
from app.ui.self_test.driver import Driver


class Beside(Driver):
    """Drives a dialog that stays open beside the window."""

    @property
    def top(self) -> QWidget:
        dialogs: list[QDialog] = list(self.window.findChildren(QDialog))
        return next(filter(QDialog.isVisible, reversed(dialogs)), self.window)


def tour_help(gm: Driver) -> None:
    beside = Beside(gm.window, gm.folder, gm.theme)
    gm.page.go_to("Downtime")
    gm.press("F1")
    manual = gm.find(Manual)
    gm.expect(manual.page == "downtime.md" and manual.reader.toPlainText(), "F1 opens the manual at the tab's page")
    beside.shot("manual")
    beside.fill({"Search the manual": "backups"})
    gm.expect(manual.page != "downtime.md", "a search turns to another page")
    beside.click("Close")

    gm.menu("Keyboard shortcuts")
    gm.shot("shortcuts")
    gm.press("Esc")
    gm.menu("About Basetown")
    gm.expect(f"Version {__version__}" in gm.text(), "About gives the version")
    gm.shot("about")
    gm.press("Esc", "Ctrl+D")

    box = gm.find(DiceBox)
    box.random = Random(1)
    for dice in ("1001d6", "d%", "1D6x100", "3d6+1"):
        beside.write(dice)
        beside.press("Enter")
    gm.expect(len(box.rolls) == 3, "the dice box rolls, but not 1,001 dice")
    beside.shot("dice-box")
    beside.click("Close")
