"""Esc, a change of turn or quitting costs nothing that was typed."""

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from app.actions.chronicle import Note
from app.actions.people import gain_or_spend
from app.actions.sample import play_sample
from app.ui.downtime.order_form import OrderDialog
from app.ui.forms.people import open_sheet
from app.ui.preferences import remember
from app.ui.widgets.dialog import SAVE_DRAFT_MS, FormDialog
from app.ui.widgets.drafts import MOST_DRAFTS, recall_draft, remember_draft
from app.ui.widgets.form import StructForm
from app.views.base import ruleset
from app.views.people import person, roster
from app.views.session import acting
from rules.money import GP
from tests.screen import latest, look, rows

BACK = "Your unsaved draft is back"


@pytest.fixture
def ui(ui):
    play_sample(ui.campaign)
    look(ui)
    return ui


def typed(ui, name):
    return ui.find(QLineEdit, name).text()


def prose(ui):
    return ui.find(QPlainTextEdit).toPlainText()


def test_a_new_character_comes_back_as_typed_mistakes_and_all(ui):
    ui.menu("Add a character")
    ui.fill({"Name": "Odo", "Class": "Thief", "Level": "thr"})
    ui.press("Esc")
    ui.window.show_campaign(ui.campaign)
    ui.menu("Add a character")
    assert (typed(ui, "Name"), ui.find(QComboBox, "Class").currentText(), typed(ui, "Level")) == ("Odo", "Thief", "thr")
    assert f"{BACK}: Name, Class and Level." in ui.text()
    ui.click("Start afresh")
    assert (typed(ui, "Name"), typed(ui, "Level"), BACK in ui.text()) == ("", "1", False)
    ui.press("Esc")
    ui.menu("Add a character")
    assert (typed(ui, "Name"), BACK in ui.text()) == ("", False)


def test_a_draft_that_was_used_is_gone(ui):
    ui.press("N")
    ui.write("The well is dry")
    ui.press("Esc", "N")
    ui.press("Ctrl+Return")
    assert latest(ui) == ["The well is dry"]
    ui.press("N")
    assert prose(ui) == ""


def test_a_draft_is_kept_while_the_form_is_still_open(ui):
    ui.press("N")
    ui.write("The well is dry")
    [timer] = [child for child in ui.top.children() if child.inherits("QTimer")]
    assert (timer.isActive(), timer.interval()) == (True, SAVE_DRAFT_MS)
    timer.timeout.emit()
    ui.menu("Add a note")
    assert prose(ui) == "The well is dry"


def test_a_field_that_has_changed_since_is_not_overwritten_and_others_have_their_own(ui, gm):
    first, second, *_ = roster(ui.campaign).characters
    open_sheet(ui.runner, first)
    ui.fill({ui.top.form.editors["purse"].field.title: "7", "GM notes": "Owes the ferryman"})
    ui.press("Esc")
    open_sheet(ui.runner, second)
    assert (prose(ui), BACK in ui.text()) == (second.notes, False)
    ui.press("Esc")
    gm.do(gain_or_spend, first.id, 5 * GP, "Found")
    open_sheet(ui.runner, person(ui.campaign, first.id))
    ui.click("Save")
    saved = person(ui.campaign, first.id)
    assert (saved.notes, saved.purse) == ("Owes the ferryman", first.purse + 5 * GP)


def test_with_no_subject_a_draft_belongs_to_what_the_form_opened_with(ui):
    def open_on(text):
        FormDialog(ui.runner, "Note", StructForm(Note(text=text)), lambda play, note: None).open()

    open_on("one")
    ui.write("x")
    ui.press("Esc")
    open_on("two")
    assert prose(ui) == "two"
    ui.press("Esc")
    open_on("one")
    assert prose(ui) == "xone"


def test_another_campaign_has_its_own_drafts(ui):
    ui.press("N")
    ui.write("The well is dry")
    ui.window.campaign_files.new("Elsewhere")
    ui.press("N")
    assert prose(ui) == ""
    ui.window.show_campaign(ui.campaign)


def test_a_short_form_opens_empty(ui):
    ui.press("G")
    ui.write("12")
    ui.press("Esc", "G")
    assert typed(ui, "How much") == ""


def test_an_order_keeps_a_draft_until_it_is_given(ui):
    who = roster(ui.campaign).characters[0]
    OrderDialog(ui.runner, who.id).open()
    wait = ui.top.form.timing.editors["wait"].control.accessibleName()
    ui.fill({wait: "3"})
    ui.press("Esc")
    OrderDialog(ui.runner, who.id).open()
    assert typed(ui, wait) == "3"


def test_house_rules_keep_their_draft(ui):
    before = ruleset(ui.campaign)
    ui.menu("House rules")
    ui.top.turn_to(("delve", "usual_days"))
    [days] = [each for each in ui.top.findChildren(QLineEdit) if each.isVisible() and "ays" in each.accessibleName()][
        :1
    ]
    days.setText("9")
    changed = ui.top.draft
    ui.top.reject()
    ui.menu("House rules")
    assert ui.top.draft == changed != before == ruleset(ui.campaign)
    ui.click("Start afresh")
    assert ui.top.draft == before


def test_the_basket_waits_for_its_owner_and_outlives_the_window(ui):
    shopper = acting(ui.campaign).character
    ui.press("B")
    ui.write("shield")
    ui.press("Enter")
    basket = rows(ui, "Basket")
    assert [line[:2] for line in basket] == [["Shield", "1"]]
    ui.menu("Pass")
    assert rows(ui, "Basket") == []
    ui.window.show_campaign(ui.campaign)
    ui.page.go_to("Market")
    ui.fill({"Buyer": shopper.name})
    assert rows(ui, "Basket") == basket
    ui.click("Empty")
    ui.window.show_campaign(ui.campaign)
    ui.fill({"Buyer": shopper.name})
    assert rows(ui, "Basket") == []


def test_the_oldest_drafts_go_and_damaged_ones_are_ignored(campaign):
    for number in range(MOST_DRAFTS + 1):
        remember_draft(campaign, number, "text")
    assert [recall_draft(campaign, number, str) for number in (0, 1, MOST_DRAFTS)] == [None, "text", "text"]
    assert recall_draft(campaign, 1, int) is None
    remember("drafts", "rubbish", "drafts")
    assert recall_draft(campaign, 1, str) is None
