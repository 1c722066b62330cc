from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.actions.hiring import hire
from app.actions.play import perform, undo
from app.ui.theme import em
from app.ui.widgets.table import Table
from app.views.base import ruleset
from tests.gm import Script
from tests.screen import look


def logs(*told):
    return lambda play: [play.log(text, topic=topic) for text, topic in told]


def cards(ui):
    look(ui)
    latest, found = ui.page.latest, [[]]
    for row, paragraphs in enumerate(latest.paragraphs):
        found[-1].append(paragraphs[0][0])
        found += [] if latest.runs_on(row) else [[]]
    return found[:-1]


def test_one_action_is_one_card_and_housekeeping_folds(ui, gm):
    gm.do(logs(("Turn.", "routine"), ("Bought.", "trade"), ("Died.", "death")))
    for text in ("Pass 1.", "Pass 2.", "Pass 3."):
        gm.do(logs((text, "routine")))
    gm.do(logs(("Hired.", "")))
    assert cards(ui) == [["Hired."], ["Pass 3.", "2 more ›"], ["Bought.", "Died.", "1 more ›"]]
    latest = ui.page.latest
    QTest.mouseClick(latest.page, Qt.MouseButton.LeftButton, pos=latest.visualRect(latest.model().index(2)).center())
    assert cards(ui)[1] == ["Pass 1.", "Pass 2.", "Pass 3.", "‹ Fewer"]


def test_an_action_that_goes_on_is_still_one_card_and_shows_what_matters(ui, gm):
    step = perform(gm.campaign, logs(("Won.", "result")), Script()).step
    perform(gm.campaign, logs(*((f"Rent {n}.", "payment") for n in range(9))), Script(), join=step)
    gm.do(logs(("Undone.", "")))
    undo(gm.campaign)
    assert cards(ui) == [["Won.", "Rent 6.", "Rent 7.", "Rent 8.", "6 more ›"]]


def test_a_long_advance_still_shows_its_early_death(ui, gm):
    gm.do(logs(("Died.", "death"), *((f"Rent {n}.", "payment") for n in range(400))))
    assert cards(ui) == [["Died.", "Rent 397.", "Rent 398.", "Rent 399.", "397 more ›"]]


def test_the_newest_card_keeps_the_hiring_roll(ui, gm, pair):
    gm.do(hire, pair[0], ruleset(gm.campaign).hiring.drinks[0], dice=Script({"hire": [4]}, ("hp", "alignment", "band")))
    assert [line.split()[0] == "Osric" for line in cards(ui)[0]] == [True, False]
    assert ui.page.latest.paragraphs[0][1][0].startswith("Hiring: ")
    gm.do(logs(("Bought.", "trade")))
    assert cards(ui)[1][-1] == "1 more ›"


def test_on_a_wide_screen_a_price_stays_near_its_goods_and_no_text_is_cut_short(ui, gm):
    gm.character("Osric of the Nine Lanterns")
    ui.window.resize(1920, 1080)
    look(ui, "Market")
    assert ui.find(Table, "Goods").columnWidth(0) < em(40)
    party = look(ui, "Party").table
    assert party.tip_at(0, 0) == ""
    ui.window.resize(1280, 720)
    ui.settle()
    assert party.tip_at(0, 0) == "Osric of the Nine Lanterns"
