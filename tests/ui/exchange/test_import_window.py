from threading import current_thread, main_thread

import pytest
from msgspec import structs
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from app.actions.items import record_item
from app.exchange.export import export_csv
from app.ui.action_runner import ActionRunner
from app.ui.exchange.exporting import choose_export
from app.ui.exchange.importing import choose_import, open_import, paste_import
from app.views.base import ruleset
from app.views.people import roster
from rules.sheets import ItemSheet
from tests.gm import dump
from tests.workbooks import xlsx


@pytest.fixture
def runner(qtbot, campaign):
    qtbot.addWidget(window := QWidget())
    window.show()
    yield ActionRunner(campaign, window)
    while left_open := QApplication.activeModalWidget():
        left_open.reject()


def paste(runner, text):
    QApplication.clipboard().setText(text)
    return paste_import(runner)


def shown(dialog):
    return [(line.verdict, line.what) for line in dialog.lines.rows]


def choose(chooser, path):
    chooser.focusWidget().setText(str(path))
    chooser.accept()


def words(dialog):
    return [label.text() for label in dialog.findChildren(QLabel)]


def test_a_sheet_is_imported_on_a_second_thread(runner):
    dialog, threads = paste(runner, "Item\tPrice\nChalk\t1\n"), []
    dialog.plan = structs.replace(dialog.plan, apply=lambda _: threads.append(current_thread() is main_thread()))
    dialog.guard.button.click()
    assert threads == [False]


def test_an_unknown_column_is_mapped_by_hand(runner, campaign):
    before = dump(campaign)
    dialog = paste(runner, "Name\tPlayer\tPath\tPresence\tLoot\nNyx\tBen\tT\t13\t3 sp 5 cp\n")
    assert (shown(dialog), dialog.guard.button.isEnabled()) == ([("Problem", "Nyx")], False)
    dialog.mapper.pickers[2].setCurrentText("Class")
    dialog.mapper.pickers[3].setCurrentText("Charisma")
    dialog.mapper.pickers[4].setCurrentText("Gold")
    assert (shown(dialog), dump(campaign)) == ([("Add", "Nyx")], before)
    dialog.guard.button.click()
    assert [(who.name, who.charisma, who.purse) for who in roster(campaign).characters] == [("Nyx", 13, 35)]
    runner.undo()
    assert dump(campaign) == before


def test_cells_without_a_header_are_named_by_hand(runner, campaign):
    dialog = paste(runner, "Chalk\t1 cp\nSoap\t2 cp")
    dialog.mapper.kind.setCurrentText("A price list")
    assert dialog.guard.reason.text() == "Pasted cells: A price list needs a column for Goods and Price."
    dialog.mapper.pickers[0].setCurrentText("Goods")
    dialog.mapper.pickers[1].setCurrentText("Price")
    dialog.guard.button.click()
    assert [(goods.name, goods.price) for goods in ruleset(campaign).market.goods[-2:]] == [("Chalk", 1), ("Soap", 2)]


def test_a_part_is_imported_only_if_the_gm_chooses_that(runner, campaign):
    dialog = paste(runner, "Item\tPrice\nChalk\t1\nSword\t11\nMule\task\nMace\t5\n")
    assert shown(dialog) == [("Problem", "Mule"), ("Change", "Sword"), ("Add", "Chalk"), ("Same", "Mace")]
    assert not dialog.guard.button.isEnabled()
    dialog.partly.click()
    dialog.guard.button.click()
    prices = {goods.name: goods.price for goods in ruleset(campaign).market.goods}
    assert [prices.get(name) for name in ("Chalk", "Sword", "Mule")] == [1_00, 11_00, None]


def test_a_workbooks_sheet_is_picked(runner, tmp_path):
    book = xlsx(Shop=[["Item", "Price"], ["Chalk", 1]], Crew=[["PC", "Player", "Class", "Cha"], ["Nyx", "B", "T", 9]])
    (path := tmp_path / "book.xlsx").write_bytes(book)
    choose(choose_import(runner), path)
    dialog = QApplication.activeModalWidget()
    assert shown(dialog) == [("Add", "Chalk")]
    dialog.mapper.wanted.click()
    dialog.mapper.sheet.setCurrentText("Crew")
    dialog.mapper.wanted.click()
    assert (shown(dialog), dialog.mapper.kind.currentText()) == ([("Add", "Nyx")], "A party sheet")


def answer(dialog, question, choice):
    picker = next(picker for text, picker in dialog.questions.pickers.items() if question in text)
    assert picker.isVisible() and picker.findText(choice) >= 0
    picker.setCurrentText(choice)


def test_what_is_unclear_waits_for_its_answer(gm, runner, campaign):
    gm.character("Hal", player="Ann")
    dialog = paste(runner, "Name,Player,Class,Cha,XP,Total XP\nHal,Zed,T,5,1,20\nMira,Bo,Bard 2,9,2,1300\n")
    assert (shown(dialog), dialog.guard.button.isEnabled()) == ([("Unclear", "Every row")], False)
    answer(dialog, "Which column holds the XP?", "column F (Total XP)")
    assert [dialog.mapper.pickers[column].currentText() for column in (4, 5)] == ["Not imported", "XP"]
    answer(dialog, "Ann plays Hal", "Another character")
    assert (shown(dialog), dialog.guard.button.isEnabled()) == ([("Unclear", "Mira"), ("Add", "Hal")], False)
    answer(dialog, "What class is “Bard”?", "A new class, like Thief")
    dialog.guard.button.click()
    assert [(who.name, who.calling, who.xp) for who in roster(campaign).characters[1:]] == [
        ("Hal", "Thief 1", 20),
        ("Mira", "Bard 2", 1300),
    ]
    assert ruleset(campaign).class_named("Bard").thieves


def test_questions_are_answered_in_turn_by_keyboard(ui):
    paste(ui.runner, "Name,Class\nMira,Bard\nOdo,Monk\n")
    ui.settle()
    ui.press("Down", "Tab", "Down", "Down", "Enter")
    assert [who.calling for who in roster(ui.campaign).characters] == ["Fighter 1", "Cleric 1"]


def test_a_near_match_and_the_reach_of_a_coin_are_settled_in_the_preview(runner, campaign):
    dialog = paste(runner, "Item,Price\nTAVERN (cp),\nAle,4\nGEAR,\nHooded lantern,7")
    answer(dialog, "under “GEAR”", "gp")
    answer(dialog, "the market's Lantern?", "Yes, the same")
    dialog.guard.button.click()
    prices = {goods.name: goods.price for goods in ruleset(campaign).market.goods}
    assert [prices.get(name) for name in ("Ale", "Lantern", "Hooded lantern")] == [4, 7_00, None]


def test_house_rules_are_previewed_and_a_bad_file_is_explained(runner, tmp_path):
    (path := tmp_path / "rules.toml").write_text("[morale]\nretainers_roll = true")
    dialog = open_import(runner, path)
    assert shown(dialog) == [("Change", "Morale › Retainers roll too")]
    dialog.reject()
    path.write_text("")
    assert "rules.toml: There is nothing in it." in words(open_import(runner, path))


def test_a_table_is_exported(gm, runner, campaign, tmp_path):
    gm.character()
    choose(choose_export(runner, "party"), tmp_path / "crew")
    assert (tmp_path / "crew.csv").read_bytes() == export_csv(campaign, "party")


def test_everything_is_exported_as_a_workbook_that_the_preview_reads_whole(ui, gm, pair, tmp_path):
    gm.do(record_item, pair[0], ItemSheet("Rope"))
    menu = ui.window.menus.named["Export"].menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    choose(ui.top, tmp_path / "all")
    dialog = open_import(ui.runner, tmp_path / "all.xlsx")
    assert {("Same", "Osric"), ("Same", "Rope"), ("Same", "House rules")} <= set(shown(dialog))
    assert not dialog.guard.button.isEnabled()
    dialog.reject()


def test_an_export_never_replaces_a_campaign(runner, campaign):
    before = campaign.path.read_bytes()
    chooser = choose_export(runner, "party")
    chooser.setOption(chooser.Option.DontConfirmOverwrite)
    choose(chooser, campaign.path)
    assert campaign.path.read_bytes() == before
    assert "Test.basetown is the name of a campaign. Pick another." in words(QApplication.activeModalWidget())


def test_the_export_menu_adds_the_extension_to_a_bare_name(ui, pair, tmp_path):
    menu = ui.window.menus.named["Export"].menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "Ledger…").trigger()
    choose(ui.top, tmp_path / "books")
    assert (tmp_path / "books.csv").read_bytes() == export_csv(ui.campaign, "ledger")


def test_the_alphabet_of_a_file_that_is_not_unicode_is_picked(runner, campaign, tmp_path):
    (path := tmp_path / "party.csv").write_bytes("Name,Player,Class,CHA\nÞærr,José,Fighter,12\n".encode("cp1252"))
    dialog = open_import(runner, path)
    dialog.alphabet.setCurrentText("Cyrillic")
    assert (shown(dialog), dialog.as_read.text()) == ([("Add", "Южrr")], "Южrr")
    dialog.alphabet.setCurrentText("Western European")
    dialog.guard.button.click()
    assert [who.name for who in roster(campaign).characters] == ["Þærr"]
