"""The house-rules and import part of the self-test."""

import re

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from app.exchange.export import export_csv
from app.exchange.export_workbook import export_workbook
from app.ui.self_test.driver import Driver
from app.views.base import format_day, ruleset, today
from app.views.people import items_of, roster

# As Excel saves it on a Western European Windows.
SHEET = """New faces;;;;;;;
Character;Played by;Class;Lvl;CHA;Loot;Master;Gear
Zoë;Kim;Witch;2;15 (+1);12,5;;6 torches, wand (really of cold, 7 charges)
Pim;;archer;0;;;Zoë;
Odo;Lou;Thief;1;22;3 sp 5 cp;;
""".encode("cp1252")
# As Calendarium exports it.
CALENDAR = b"""{"name": "Reigns", "current": {"year": 112, "month": 0, "day": 4}, "static": {
"weekdays": [{"name": "Ash"}, {"name": "Elm"}], "months": [{"name": "Rime", "length": 30}],
"moons": [{"name": "Pale"}], "eras": [{"name": "New Reign", "date": {"year": 101, "month": 0, "day": 1}}]}}"""


def _drop(gm: Driver, name: str, content: bytes) -> None:
    path = gm.campaign.path.with_name(name)
    path.write_bytes(content)
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, *held))
    gm.settle()


def tour_exchange(gm: Driver) -> None:
    gm.menu("House rules")
    gm.fill({"Find a setting": "locked out on", "Locked out on": "5"})
    gm.expect("This overlaps the hiring table" in gm.text(), "a house rule that overlaps a table says so in place")
    gm.fill({"Locked out on": "2", "Find a setting": ""})
    gm.shot("house-rules")
    gm.fill({"Find a setting": "leap", "Calendar to use": "Gregorian"})
    gm.shot("house-rules-calendar")
    gm.click("Save")
    rules = ruleset(gm.campaign)
    gm.expect((rules.hiring.locked_out_on, rules.calendar.name) == (2, "Gregorian"), "house rules are saved")

    before = len(roster(gm.campaign).people)
    _drop(gm, "party.csv", SHEET)
    gm.fill({"Column F (Loot)": "Gold"})
    gm.shot("import-question")
    gm.fill({"What class is “Witch”?": "Magic-user"})
    gm.shot("import")
    gm.click("Import the rest, and leave out 1 row with a problem")
    gm.click("Import")
    purses = [(who.name, who.purse) for who in roster(gm.campaign).people.values()][before:]
    gm.expect(purses == [("Zoë", 12_50), ("Pim", 0)], "a dropped sheet is imported, with a column mapped by hand")
    gear = [(item.name, item.charges) for item in items_of(gm.campaign, list(roster(gm.campaign).people)[before])]
    gm.expect(gear == [("Torches", None), ("Wand", 7)], "a list of gear in a cell comes in as items")
    gm.press("Ctrl+Z")
    gm.expect(len(roster(gm.campaign).people) == before, "an import is one undo step")

    _drop(gm, "calendar.json", CALENDAR)
    gm.shot("import-calendar")
    gm.click("Import")
    date = format_day(gm.campaign, today(gm.campaign))
    gm.expect(date == "4 Rime, year 12 of the New Reign", "a calendar comes in with its eras")
    gm.shot("era")
    gm.press("Ctrl+Z")

    _drop(gm, "prices.csv", export_csv(gm.campaign, "prices"))
    gm.expect(f"Price list: {len(rules.market.goods)} the same already." in gm.text(), "an export reads back")
    gm.press("Esc")

    _drop(gm, "shop.md", b"| Item | Cost |\n|---|---|\n| **Torches** (6) | 1 gp |\n")
    gm.expect("Price list: 1 the same already." in gm.text(), "a Markdown table is read")
    gm.press("Esc")

    _drop(gm, "all.xlsx", export_workbook(gm.campaign))
    gm.shot("import-workbook")
    gm.expect(re.search(r"Set of sheets: [\d,]+ the same already\.", gm.text()), "the workbook reads back")
    gm.press("Esc")
