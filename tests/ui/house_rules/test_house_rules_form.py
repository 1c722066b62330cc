from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QWidget

from app.exchange.house_rules import house_rules_toml
from app.ui.action_runner import ActionRunner
from app.ui.house_rules.dialog import open_house_rules
from app.ui.house_rules.page import page_places, settings_under
from app.ui.house_rules.previews import CalendarPreview, OddsPreview
from app.views.base import format_day
from app.views.base import ruleset as rules_of
from rules.settings import with_value
from tests.patience import wait_until

Key = Qt.Key


@pytest.fixture
def form(qtbot, campaign):
    qtbot.addWidget(window := QWidget())
    window.show()
    dialog = open_house_rules(ActionRunner(campaign, window))
    wait_until(qtbot, dialog.isActiveWindow)
    yield dialog
    while left_open := QApplication.activeModalWidget():
        left_open.reject()


def setting(form, *place):
    return form.turn_to(place).settings[place]


def retype(qtbot, line, text):
    line.selectAll()
    qtbot.keyClicks(line, text)


def type_in_cell(qtbot, table, row, title, text):
    column = [part.title for part in table.rows.columns].index(title)
    table.grid.setFocus()
    table.grid.setCurrentIndex(table.rows.index(row, column))
    qtbot.keyClick(table.grid, Key.Key_Return)
    finish_cell(qtbot, text)


def finish_cell(qtbot, text):
    retype(qtbot, editor := QApplication.focusWidget(), text)
    qtbot.keyClick(editor, Key.Key_Return)
    QApplication.processEvents()


def test_every_setting_is_in_the_form_and_reads_back_unchanged(form, ruleset):
    pages = [form.turn_to(place) for place in page_places()]
    assert {place for page in pages for place in page.settings} == set(settings_under(()))
    assert [page.place for page in pages if page.problem] == []
    assert (form.draft, form.status.text()) == (ruleset, "Everything is at its default")


def test_a_setting_shows_its_origin_is_marked_and_can_be_reset(qtbot, form, campaign):
    price = setting(form, "promotion", "price")
    assert (price.origin.text(), price.reset.isVisible()) == ("The posts", False)
    retype(qtbot, price.editor.control, "12.5")
    assert (price.reset.isVisible(), price.reset.text()) == (True, "Reset to 100 gp")
    assert form.status.text() == "• 1 setting differs from the default"
    price.reset.click()
    assert (price.editor.control.text(), price.reset.isVisible()) == ("100 gp", False)
    setting(form, "town", "has_arena").editor.control.click()
    retype(qtbot, setting(form, "downtime", "theft", "difficulty").editor.control, "7")
    form.guard.button.click()
    rules = rules_of(campaign)
    assert (rules.promotion.price, rules.town.has_arena, rules.downtime.theft.difficulty) == (100_00, False, 7)


def test_the_odds_follow_a_table_as_it_is_edited(qtbot, form):
    table = setting(form, "promotion", "rows")
    preview = form.stack.currentWidget().findChild(OddsPreview)
    _, title, bars = preview.cases[0]
    for shown in (False, True):
        preview.shown.click()
        assert bars.isVisible() == shown
    assert (title.text(), dict(bars.chances)["Devoted"]) == ("1 delve", Fraction(3, 36))
    type_in_cell(qtbot, table, 4, "From total", "11")
    assert dict(bars.chances)["Devoted"] == Fraction(6, 36)


def test_an_overlap_is_marked_and_save_goes_back_to_it(qtbot, form, campaign, ruleset):
    table = setting(form, "hiring", "rows")
    type_in_cell(qtbot, table, 2, "From total", "6")
    assert table.problem.text() == "Row 3, From total: This overlaps the row above, which starts at 6. Start higher."
    form.turn_to(("town",))
    form.guard.button.click()
    assert form.guard.reason.text().startswith("Hiring › Hiring table › row 3 › From total: ")
    assert (QApplication.focusWidget(), rules_of(campaign)) == (table.grid, ruleset)


def test_a_class_is_added_and_one_in_use_is_not_removed(qtbot, gm, form, campaign):
    gm.character()
    classes = setting(form, "classes")
    classes.grid.setCurrentIndex(classes.rows.index(0, 0))
    classes.remove.click()
    form.guard.button.click()
    assert classes.problem.text() == "Fighter cannot be removed: it is the class of Osric."
    classes.reset.click()
    classes.add.click()
    finish_cell(qtbot, "Bard")
    type_in_cell(qtbot, classes, 7, "XP table", "1,500, 3000 6000")
    classes.up.click()
    form.guard.button.click()
    assert (rules_of(campaign).classes[6].name, rules_of(campaign).classes[6].xp) == ("Bard", (1500, 3000, 6000))


def test_goods_follow_their_category_and_a_cell_being_typed_in_is_saved(qtbot, form, campaign):
    type_in_cell(qtbot, setting(form, "market", "categories"), 0, "Category", "Harness")
    goods = setting(form, "market", "goods")
    qtbot.keyClicks(goods.finder, "plate")
    goods.grid.setFocus()
    qtbot.keyClick(goods.grid, Key.Key_Right)
    qtbot.keyClick(goods.grid, "7")
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    plate = rules_of(campaign).market.goods[2]
    assert (plate.name, plate.category, plate.price) == ("Plate mail", "Harness", 7_00)


def test_the_other_shipped_calendar_can_be_picked(qtbot, form, campaign):
    preview = form.turn_to(("calendar",)).findChild(CalendarPreview)
    qtbot.keyClick(preview.picker, Key.Key_Down)
    assert preview.date.text() == "Today is Saturday, 1 January 1200. This year has 366 days."
    retype(qtbot, setting(form, "calendar", "start_year").editor.control, "1066")
    form.guard.button.click()
    assert format_day(campaign, 31) == "1 February 1066"


def test_an_era_is_added_as_a_row(qtbot, form, campaign):
    eras = setting(form, "calendar", "eras")
    next(button for button in eras.findChildren(QPushButton) if button.text() == "Add a row").click()
    finish_cell(qtbot, "New Reign")
    type_in_cell(qtbot, eras, 0, "From year", "-10")
    type_in_cell(qtbot, eras, 0, "As year", "1")
    form.guard.button.click()
    assert format_day(campaign, 0) == "1 Thaw, year 12 of the New Reign"


def test_search_narrows_the_pages(qtbot, form):
    qtbot.keyClicks(form.search, "silver die\r")
    assert (form.contents.rows, form.stack.currentWidget().place) == ([("services",)], ("services",))
    assert form.isVisible()


def test_tab_goes_from_the_list_into_its_page(qtbot, form):
    first = setting(form, "services", "silver_price")
    form.contents.setFocus()
    qtbot.keyClick(form.contents, Key.Key_Tab)
    assert QApplication.focusWidget() is first.editor.control


def test_one_escape_does_not_lose_changes(qtbot, form, campaign, ruleset):
    retype(qtbot, setting(form, "town", "name").editor.control, "Harbour")
    qtbot.keyClick(form, Key.Key_Escape)
    assert form.isVisible()
    with qtbot.waitSignal(form.rejected):
        qtbot.keyClick(form, Key.Key_Escape)
    assert rules_of(campaign) == ruleset


def test_a_file_is_read_into_the_form_and_written_from_it(form, campaign, ruleset, tmp_path):
    def choose(button, path):
        button.click()
        chooser = next(found for found in form.findChildren(QFileDialog) if found.isVisible())
        chooser.focusWidget().setText(str(path))
        chooser.accept()

    (theirs := tmp_path / "theirs.toml").write_text('[town]\nname = "Harbour"')
    choose(form.import_button, theirs)
    assert setting(form, "town", "name").editor.control.text() == "Harbour"
    assert rules_of(campaign) == ruleset
    choose(form.export_button, tmp_path / "mine")
    assert (tmp_path / "mine.toml").read_bytes() == house_rules_toml(with_value(ruleset, ("town", "name"), "Harbour"))


def test_a_class_in_use_is_renamed(qtbot, gm, form):
    osric = gm.character()
    type_in_cell(qtbot, setting(form, "classes"), 0, "Class", "Warrior")
    form.guard.button.click()
    assert gm[osric].calling == "Warrior 1"
