from fractions import Fraction
from random import Random
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from app.ui.house_rules.procedures.code import CodeBox
from app.ui.widgets import procedure_odds
from app.ui.widgets.table import Table
from app.views.base import ruleset as rules_of
from app.views.trials import example_procedures
from rules.procedures.definitions import RowDefinition
from rules.procedures.step_forms import STEP_FORMS
from rules.procedures.vocabulary import STEPS
from tests.gm import dump
from tests.patience import wait_until
from tests.screen import rows


class Editing:
    def __init__(self, ui, qtbot):
        self.ui, self.qtbot = ui, qtbot
        self.reopen()

    def reopen(self):
        self.ui.menu("House rules")
        self.dialog = self.ui.top
        self.page = self.dialog.turn_to_procedures()

    @property
    def editor(self):
        return self.page.editor

    @property
    def saved(self):
        return rules_of(self.ui.campaign).procedures

    def wait(self):
        works = (self.editor.work, self.editor.trial.odds.work) if self.editor else (self.page.work,)
        wait_until(self.qtbot, lambda: not any(work.busy for work in works))

    def new(self, example):
        self.ui.click("New")
        examples = self.ui.find(Table, "Examples")
        examples.pick(next(examples.key_of(row) for row in examples.rows if getattr(row, "name", "") == example))
        self.ui.press("Enter")

    def steps(self, text):
        self.ui.fill({"Steps": text})
        self.wait()

    def mistakes(self):
        listed = self.ui.find(QListWidget, "Mistakes")
        return [listed.item(row).text() for row in range(listed.count())]

    def grid(self):
        model = self.editor.grid.model
        return [[model.index(row, place).data() for place in range(4)] for row in range(model.rowCount())]

    def type_in_cell(self, text):
        QTest.keyClicks(cell := QApplication.focusWidget(), text)
        QTest.keyClick(cell, Qt.Key.Key_Return)
        self.ui.settle()


@pytest.fixture
def e(ui, qtbot, gm):
    gm.character("Osric", level=3, purse=20_000)
    yield Editing(ui, qtbot)
    while left_open := QApplication.activeModalWidget():
        left_open.reject()


def test_a_service_is_made_from_an_example_and_saved_as_one_step(e, ui):
    e.new("The fortune teller")
    ui.write("Madame Vey")
    ui.fill({"Cost": "5 gp x level"})
    ui.click("Once a session")
    ui.press("Ctrl+Enter")
    [service], [table] = e.saved.service, e.saved.table
    assert (service.name, service.cost, service.once_a_session) == ("Madame Vey", "5 gp x level", False)
    assert (service.steps, table.name) == ('table "Fortunes"', "Fortunes")
    ui.press("Ctrl+Z")
    assert list(e.saved) == []


def test_every_example_opens_with_no_mistake_and_can_be_tried(e, ui):
    for example in example_procedures():
        e.new(example.name)
        e.wait()
        ui.click("Try it")
        odds = e.editor.trial.odds.odds
        assert (e.editor.review.reasons, odds.exact, odds.problem) == ([], True, ""), example.name
        assert e.editor.trial.lines
        ui.press("Esc")
    ui.click("Save")
    assert [table.name for table in e.saved.table] == ["Fortunes", "Fortunes 2"]


def test_a_mistake_is_underlined_with_its_cause_and_stops_the_save(e, ui):
    e.new("New service")
    e.steps('say "🎲"; gain levle\ngain d6 + cha')
    assert ui.find(CodeBox, "Steps").underlined == ["levle", "cha"]
    assert e.mistakes() == [
        "Line 1: No earlier line or ask sets “levle”. Did you mean “level”?",
        "Line 2: This adds the whole score, 3 to 18. For its modifier, write mod(cha). (a warning)",
    ]
    assert not e.editor.trial.try_it.isEnabled()
    ui.press("Esc")
    e.wait()
    assert rows(ui, "Procedures")[1] == ["New service", "It has a mistake."]
    ui.click("Save")
    assert (list(e.saved), ui.find(CodeBox, "Steps").textCursor().selectedText()) == ([], "levle")
    ui.write("level")
    ui.click("Save")
    assert e.saved.service[0].steps == 'say "🎲"; gain level\ngain d6 + cha'


def test_the_odds_follow_the_character_and_the_answers_and_trying_changes_nothing(e, ui):
    before = dump(ui.campaign)
    e.new("A game of knucklebones")
    e.steps('if d6 <= level: gain stake x 2; xp 10; result "Wins"\nelse: result "Loses"')
    ui.fill({"Stake": "10"})
    e.wait()
    view = e.editor.trial.odds
    assert dict(view.bars.chances) == {"Wins": Fraction(1, 2), "Loses": Fraction(1, 2)}
    assert view.figures.text() == "Purse: 0 gp on average, from −10 gp to +10 gp\nXP: +5 on average, from 0 to +10"
    e.editor.trial.random = Random(1)
    ui.click("Try it")
    assert [text for _, text in e.editor.trial.lines] == [
        "Pays the cost, 10 gp.",
        "A game of knucklebones for Osric (check): d6 = 2",
        "Gains 20 gp.",
        "Earns 10 XP.",
        "Result: Wins",
    ]
    ui.fill({"Odds for": "A level 1 fighter"})
    e.wait()
    assert (dict(view.bars.chances)["Wins"], dump(ui.campaign)) == (Fraction(1, 6), before)


def test_sampled_odds_say_about(e):
    e.new("New service")
    e.steps('if d6p > 6: result "High"')
    assert e.editor.trial.odds.bars.accessibleDescription() == "done: about 87%\nHigh: about 13%"


def test_typing_goes_on_while_odds_are_counted_and_gives_them_up(e, ui, qtbot, monkeypatch):
    began, given_up = Event(), Event()

    def endless(program, situation, breathe):
        began.set()
        try:
            while True:
                breathe()
        finally:
            given_up.set()

    monkeypatch.setattr(procedure_odds, "odds_of", endless)
    e.new("A hot bath")
    wait_until(qtbot, began.is_set)
    monkeypatch.undo()
    ui.find(CodeBox, "Steps").setFocus()
    ui.write("; gain 1")
    e.wait()
    assert (given_up.is_set(), e.editor.trial.odds.figures.text()) == (True, "Purse: +5 sp")


def test_names_complete(e, ui):
    e.new("The fortune teller")
    box = ui.find(CodeBox, "Steps")
    box.setFocus()
    for typed, key in (("; winnings = lev", "Tab"), ("; tab", "Return"), (' "fo', "Return"), ("; gain wi", "Tab")):
        QTest.keyClicks(box, typed)
        QTest.keyClick(box.completer.popup(), getattr(Qt.Key, f"Key_{key}"))
    QTest.keyClicks(box, "; stop")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert box.toPlainText() == 'table "Fortunes"; winnings = level; table "Fortunes"; gain winnings; stop\n'


def test_a_step_is_added_by_filling_in_its_blanks(e, ui):
    e.new("New service")
    ui.click("Add a step")
    ui.press(*["Down"] * 6, "Enter")
    ui.write("10-60")
    ui.press("Enter")
    assert "Fill in “To whom”." in ui.text()
    ui.write('The "Eel"')
    ui.fill({"When": "Only if", "Condition": "d6 = 1"})
    ui.click("Add")
    assert "would be a subtraction" in ui.text()
    ui.fill({"How much": "d6 x 10"})
    ui.click("Add")
    assert e.editor.definition.steps == "if d6 = 1: owe d6 x 10 to \"The 'Eel'\""


def test_every_step_is_offered_and_its_example_is_sound(e, ui):
    e.new("The pawnbroker")
    ui.press("Esc")
    e.new("Fortunes")
    ui.press("Esc")
    e.new("New holding")
    ui.click("Ask something")
    ui.fill({"Name in the steps": "thing", "Kind of answer": "item"})
    ui.click("OK")
    forms = [form for group in STEP_FORMS.values() for form in group]
    for form in forms:
        ui.click("Add a step")
        ui.find(Table, "Steps to add").pick(form)
        ui.fill({blank.title: blank.example for blank in form.blanks if blank.example})
        ui.click("Add")
    e.wait()
    assert (len(e.editor.definition.steps.splitlines()), e.editor.review.reasons) == (len(forms), [])
    assert {form.word for form in forms} == {"", *STEPS}


def test_an_ask_with_choices(e, ui):
    e.new("New activity")
    ui.click("Ask something")
    ui.fill({"Question": "Where?", "Name in the steps": "level", "Kind of answer": "choice"})
    ui.fill({"Choices": "A tavern = 6\nThe whole town = 0.5"})
    ui.click("OK")
    assert "“level” is a built-in name" in ui.text()
    ui.fill({"Name in the steps": "size"})
    ui.click("OK")
    e.steps("gain size")
    ui.fill({"Where?": "The whole town"})
    e.wait()
    assert (e.editor.trial.odds.figures.text(), e.editor.trial.terms.text()) == ("Purse: +5 sp", "Takes 7 days.")
    ui.click("Remove the ask")
    e.wait()
    assert e.mistakes() == ["Line 1: No earlier line or ask sets “size”."]


def test_an_event_runs_on_an_occasion_or_every_so_many_days(e, ui):
    e.new("Market day")
    ui.fill({"When": "When a session starts"})
    e.steps("xp 1")
    assert "a town event has none" in e.mistakes()[0]
    ui.fill({"For": "Each character"})
    ui.click("Save")
    assert [(each.when, each.every, each.scope) for each in e.saved.event] == [
        ("session starts", None, "each character")
    ]


def test_a_table_is_a_grid_with_each_rows_chance(e, ui):
    e.new("New table")
    for _ in range(4):
        ui.click("Remove the row")
    ui.click("Add a row")
    e.type_in_cell("Fog")
    e.wait()
    assert e.grid() == [["1", "", "33.3%", ""], ["2", "", "33.3%", "Fog"], ["3", "", "33.3%", ""]]
    ui.fill({"Dice": "2d6", "Steps": "pay d6", "Note for the GM": "It hides a barge."})
    ui.press("Down", "Left", "Left", "Left", "Enter")
    e.type_in_cell("10")
    e.wait()
    assert e.grid() == [["1", "", "never", ""], ["2", "9", "83.3%", "Fog"], ["10", "12", "16.7%", ""]]
    ui.click("Save")
    fog = e.saved.table[0].rows[1]
    assert (e.saved.table[0].dice, fog.steps, fog.note) == ("2d6", "pay d6", "It hides a barge.")


def test_renaming_a_table_carries_the_steps_along_and_a_taken_name_is_refused(e, ui):
    e.new("The fortune teller")
    ui.press("Esc")
    e.new("New table")
    ui.write("Weather")
    ui.press("Esc", "Up", "Enter")
    ui.fill({"Steps": 'table "Fortunes"', "Name": "WEATHER"})
    ui.click("Save")
    assert ("There is another “WEATHER” already." in ui.text(), list(e.saved)) == (True, [])
    ui.fill({"Name": "Omens"})
    ui.click("Save")
    assert [e.saved.service[0].steps, e.saved.table[0].rows[0].steps] == ['table "Omens"'] * 2


def test_each_part_can_be_switched_off_copied_or_removed(e, ui):
    e.new("A hot bath")
    ui.press("Esc")
    ui.click("Copy")
    ui.press("Esc", "Space")
    ui.click("Copy")
    ui.press("Esc", "Del")
    ui.click("Save")
    assert [(each.name, each.on) for each in e.saved] == [("A hot bath", True), ("A hot bath 2", False)]


def test_unfinished_work_comes_back_as_a_draft(e, ui):
    e.new("New table")
    ui.fill({"Dice": "", "Steps": "gain ("})
    ui.click("Cancel")
    e.reopen()
    assert (e.dialog.draft.procedures.table[0].rows[0].steps, list(e.saved)) == ("gain (", [])
    assert rows(ui, "Procedures")[1][0] == "New table"


@pytest.mark.parametrize("word", ["service", "activity", "event", "holding", "table"])
def test_an_empty_one_is_kept_only_if_something_is_written_in_it(e, word):
    for name in ("", "Bath"):
        e.new(f"New {word}")
        if name:
            e.ui.write(name)
        e.ui.press("Esc")
    assert [each.name for each in e.page.rules.procedures] == ["Bath"]


def test_typing_in_a_cell_outlasts_the_check_of_the_last_one(e, ui):
    e.new("New table")
    e.editor.grid.view.setFocus()
    ui.press("F2")
    e.type_in_cell("Fog")
    ui.press("Down", "F2")
    QTest.keyClicks(QApplication.focusWidget(), "Ha")
    e.wait()
    e.type_in_cell("il")
    assert [cells[3] for cells in e.grid()[:2]] == ["Fog", "Hail"]


def test_typing_on_a_rows_steps_goes_on_in_their_box(e, ui):
    e.new("New table")
    e.steps("gain 7")
    e.editor.grid.view.setFocus()
    ui.press("Down", "Down", "Right")
    for letter in "gain 3":
        QTest.keyClicks(QApplication.focusWidget(), letter)
    assert [each.steps for each in e.editor.definition.rows[:3]] == ["gain 7", "", "gain 3"]


def test_removing_a_row_takes_back_the_numbers_that_adding_it_pushed_on(e, ui):
    e.new("New table")
    e.editor.grid.take("d6", [RowDefinition(least) for least in (1, 3, 4, 5, 6)])
    e.editor.grid.pick(2)
    ui.click("Add a row")
    e.type_in_cell("Fog")
    ui.press("Del")
    assert [each.least for each in e.editor.definition.rows] == [1, 3, 4, 5, 6]


def test_enter_in_the_search_opens_the_match(e, ui):
    ui.click("Town life")
    e.page.library.search.setFocus()
    ui.write("carousing")
    ui.press("Enter")
    assert e.editor.definition.name == "Carousing"
