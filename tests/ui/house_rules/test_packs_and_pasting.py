import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog, QLineEdit

from app.exchange.packs import merge_pack
from app.exchange.questions import ImportQuestions
from app.ui.exchange.importing import open_import
from app.views.base import ruleset
from app.views.trials import town_life
from rules.money import GP
from rules.procedures.definitions import (
    HoldingDefinition,
    PackHeading,
    RowDefinition,
    ServiceDefinition,
    TableDefinition,
)
from rules.procedures.packs import Pack, gathered, without_pack
from tests.exchange.test_packs import NIGHTS
from tests.patience import wait_until
from tests.screen import latest, look, named, roll, rows
from tests.ui.house_rules.test_procedure_editor import Editing


@pytest.fixture
def e(ui, qtbot, gm):
    gm.character("Osric", level=3, purse=200 * GP)
    yield Editing(ui, qtbot)
    while left_open := QApplication.activeModalWidget():
        left_open.reject()


def previewed(e):
    e.ui.settle()
    wait_until(e.qtbot, lambda: not e.ui.top.work.busy)
    return rows(e.ui, "Preview")


def choose(ui, path):
    [chooser] = [each for each in QApplication.topLevelWidgets() if isinstance(each, QFileDialog) and each.isVisible()]
    chooser.findChild(QLineEdit).setText(str(path))
    chooser.accept()
    ui.settle()


def test_town_life_is_one_tick_and_each_part_has_its_own(e, ui):
    assert not ui.find(QCheckBox, "Town life").isChecked()
    ui.click("Town life")
    e.page.library.table.setFocus()
    e.page.library.pick(e.page.rules.procedures.service[0])
    ui.press("Space", "Ctrl+Enter")
    assert [each.name for each in e.saved if not e.saved.is_on(each)] == ["Temple healing"]
    e.reopen()
    ui.click("Town life")
    ui.press("Ctrl+Enter")
    assert (len(list(e.saved)), any(map(e.saved.is_on, e.saved))) == (25, False)


def test_a_pack_is_removed_whole_and_the_gms_own_stay(e, ui):
    e.new("New holding")
    ui.write("Mill")
    ui.press("Esc")
    ui.click("Town life")
    e.page.library.pick(e.page.rules.procedures.service[0])
    ui.click("Remove its pack")
    assert not ui.find(QCheckBox, "Town life").isChecked()
    ui.press("Ctrl+Enter")
    assert ([each.name for each in e.saved], e.saved.packs) == (["Mill"], ())


def test_town_life_asks_before_it_takes_the_place_of_the_gms_own(e, ui):
    e.new("New holding")
    ui.write("Loan")
    ui.press("Esc")
    ui.click("Town life")
    assert previewed(e)[0][:2] == ["Skip", "Loan"]
    assert "You already have the holding “Loan”." in ui.text()
    ui.press("Esc")
    assert not ui.find(QCheckBox, "Town life").isChecked()


def test_a_pack_is_previewed_imported_and_partly_exported(e, ui, tmp_path):
    (path := tmp_path / "nights.toml").write_text(NIGHTS, encoding="utf-8")
    e.dialog.load(path)
    assert previewed(e) == [["Add", "Cards", "Service"], ["Add", "Bath", "Service"], ["Add", "Luck", "Table"]]
    ui.click("Import")
    assert ui.find(QCheckBox, "Nights out").isChecked()
    ui.click("Export a pack")
    ui.click("Tick none")
    ui.top.table.setFocus()
    ui.press("Space")
    assert "1 part ticked. Needed, and so in it too: Luck." in ui.text()
    ui.fill({"Name of the pack": "Card night"})
    ui.click("Export")
    choose(ui, target := tmp_path / "out.toml")
    text = target.read_text(encoding="utf-8")
    assert ('name = "Card night"' in text, "Luck" in text, "Bath" in text) == (True, True, False)
    assert ui.top is e.dialog


def test_rows_are_pasted_into_an_open_table_and_a_gap_is_named(e, ui):
    QApplication.clipboard().setText("")
    e.new("New table")
    ui.click("Paste rows")
    ui.fill({"Table": "1-2 Rain\n4 Sun"})
    assert [line[1] for line in previewed(e)] == ["Rain", "Nothing happens.", "Sun"]
    assert not ui.top.go.isEnabled()
    ui.fill({"The d4 table “New table” has no row for 3. What then?": "The row above comes up"})
    assert previewed(e) == [["1–3  (75%)", "Rain"], ["4  (25%)", "Sun"]]
    ui.click("Use these rows")
    ui.press("Ctrl+Enter")
    assert [(table.dice, [row.text for row in table.rows]) for table in e.saved.table] == [("d4", ["Rain", "Sun"])]


def test_a_service_is_made_with_a_pasted_table_and_a_character_buys_it(e, ui, gm):
    QApplication.clipboard().setText("d6 Omens\n1–3 A crow on the\nleft hand.\n4–6 Two doves.")
    ui.click("Paste a table")
    assert previewed(e) == [["1–3  (50%)", "A crow on the left hand."], ["4–6  (50%)", "Two doves."]]
    assert "“Omens” is a d6 table of 2 rows." in ui.text()
    ui.click("Add")
    ui.press("Esc")
    e.new("New service")
    ui.write("The augur")
    ui.fill({"Cost": "5 gp x level"})
    e.steps('table "Omens"')
    ui.press("Ctrl+Enter")
    gm.start_session()
    look(ui)
    ui.runner.set_table_rolls(True)
    ui.press("S", "Down", "Enter")
    roll(ui, 2)
    assert "The augur for Osric: A crow on the left hand. −15 gp." in latest(ui, 2)
    assert named(ui, "Osric").purse == 185 * GP


def test_a_table_comes_from_a_file_and_a_part_of_town_life_is_an_example(e, ui, tmp_path):
    (path := tmp_path / "t.csv").write_text("d4,Trees\n1-3,Ash\n4,Elm", encoding="utf-8")
    ui.click("Paste a table")
    ui.top.load(path)
    assert previewed(e) == [["1–3  (75%)", "Ash"], ["4  (25%)", "Elm"]]
    ui.press("Ctrl+Enter", "Esc")
    e.new("Investing")
    ui.press("Ctrl+Enter")
    assert [(each.name, each.pack) for each in e.saved] == [
        ("Investing", ""), ("Venture", ""), ("Trees", ""), ("A month's trade", ""),
    ]  # fmt: skip


def test_a_pack_comes_in_by_file_import_as_one_undo_step(ui, tmp_path):
    (path := tmp_path / "nights.toml").write_text(NIGHTS, encoding="utf-8")
    open_import(ui.runner, path)
    assert "Pack: 3 to add." in ui.text()
    ui.click("Import")
    assert [each.name for each in ruleset(ui.campaign).procedures] == ["Cards", "Bath", "Luck"]
    ui.press("Ctrl+Z")
    assert not any(ruleset(ui.campaign).procedures)


@pytest.mark.parametrize(("ticked", "parts"), [(False, 0), (True, 25)])
def test_a_new_campaign_has_town_life_only_if_it_is_ticked(ui, ticked, parts):
    ui.window.show_welcome()
    ui.fill({"Name": "Harbour"})
    ui.find(QCheckBox).setChecked(ticked)
    ui.click("Create")
    assert (ui.campaign.path.stem, len(list(ruleset(ui.campaign).procedures))) == ("Harbour", parts)


def test_removing_a_pack_leaves_what_town_life_shares_with_it(e, ui):
    shipped = town_life()
    parts = [each for each in shipped.procedures if each.name in ("Temple healing", "Town events")]
    mine = Pack(PackHeading("Mine"), gathered([*parts, HoldingDefinition(name="Mill")]))
    e.page.library.change(merge_pack(e.page.rules, mine, ImportQuestions()).procedures)
    ui.click("Town life")
    e.page.library.pick(e.page.rules.procedures.holding[0])
    ui.click("Remove its pack")
    ui.press("Ctrl+Enter")
    assert sorted((each.name, each.pack) for each in e.saved) == sorted(
        (each.name, "Town life") for each in shipped.procedures
    )


def test_removing_a_pack_leaves_the_tables_that_another_rolls(e, ui):
    tables = [
        TableDefinition(name="Luck", dice="d2", rows=(RowDefinition(1, "Again", 'table "Fate"'),)),
        TableDefinition(name="Fate", dice="d2", rows=(RowDefinition(1, "Nothing"),)),
    ]
    for pack, service in (("Nights out", "Cards"), ("Fairground", "Hoopla")):
        parts = gathered(
            [ServiceDefinition(name=service, steps='table "Luck"'), HoldingDefinition(name="Fate"), *tables]
        )
        e.page.library.change(merge_pack(e.page.rules, Pack(PackHeading(pack), parts), ImportQuestions()).procedures)
    e.page.library.pick(e.page.rules.procedures.service[0])
    ui.click("Remove its pack")
    assert "Removed 2 parts of Nights out. Still in use, and so kept: Luck and Fate." in ui.text()
    ui.press("Ctrl+Enter")
    assert [(each.name, each.pack) for each in e.saved] == [(name, "Fairground") for name in ("Hoopla", "Luck", "Fate")]


def test_removing_a_pack_keeps_only_the_kind_that_is_named():
    table = TableDefinition(name="Fate", dice="d2", rows=(RowDefinition(1, "Nothing"),), pack="P")
    parts = [ServiceDefinition(name="Mine", steps='open "Fate"'), HoldingDefinition(name="Fate", pack="P"), table]
    left = without_pack(gathered(parts, [PackHeading("P")]), "P", town_life())
    assert [each.word for each in left] == ["service", "holding"]


def test_after_a_pack_is_removed_no_other_is_under_the_same_button(e, ui):
    mine = Pack(PackHeading("Mine"), gathered([HoldingDefinition(name="Mill")]))
    library = e.page.library
    library.change(merge_pack(e.page.rules, mine, ImportQuestions()).procedures)
    ui.click("Town life")
    library.pick(e.page.rules.procedures.holding[0])
    ui.click("Remove its pack")
    assert (library.table.current, [pack.name for pack in library.procedures.packs]) == (None, ["Town life"])
    assert "Remove its pack" not in ui.text()
