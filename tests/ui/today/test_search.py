import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from app.actions.chronicle import Note, add_note
from app.actions.downtime.notes import add_dated_note
from app.actions.holdings import DebtSheet, add_debt
from app.actions.town_board import CardSheet, pin_card, set_card_done
from app.views import search
from app.views.base import today
from tests.downtime import DowntimeGM
from tests.patience import wait_until
from tests.screen import look, rows


@pytest.fixture
def gm(campaign):
    gm = DowntimeGM(campaign)
    osric = gm.character("Osric", notes="Owes the Éel cult 50%.")
    gm.follower(osric, "Wat")
    gm.item(osric, "Ring", true_name="Ring of the éel")
    gm.do(add_dated_note, 40, "The ÉEL fair")
    gm.do(set_card_done, gm.do(pin_card, CardSheet("Drownings", note="It is the éel.")), True)
    gm.define('table = [{ name = "Fishing", dice = "d2", rows = [{ from = 1, text = "An éel" }] }]')
    gm.do(add_note, Note("The éel speaks"))
    gm.do(add_debt, osric, DebtSheet("the miller", 500))
    gm.start_session()
    return gm


def find(ui, text):
    look(ui, "Market")
    ui.press("Ctrl+K")
    ui.fill({"Search everything": text})
    return rows(ui, "Found")


def test_one_word_is_found_everywhere_in_any_case(ui):
    assert [row[0] for row in find(ui, "éEl")] == [
        *("People", "Osric: Owes the Éel cult 50%."),
        *("Items", "Ring: Ring of the éel"),
        *("Dated notes", "The ÉEL fair"),
        *("Town board", "Drownings: It is the éel."),
        *("Tables", "Fishing: An éel"),
        *("Chronicle", "The éel speaks"),
    ]


@pytest.mark.parametrize(("text", "found"), [("50% owes", 1), ("5_%", 0), ("' OR 1=1", 0), ("é*[", 0), ("  ", 0)])
def test_what_is_typed_is_plain_text(ui, text, found):
    assert sum(len(row) == 2 for row in find(ui, text)) == found


@pytest.mark.parametrize(
    ("text", "arrived"),
    [
        ("wat", lambda ui: ui.panel.table.current.person.name == "Wat"),
        ("fair", lambda ui: ui.panel.month_view.day == 40),
        ("drown", lambda ui: ui.panel.board.cards.current.text == "Drownings"),
        ("speaks", lambda ui: ui.panel.entries.current.text == "The éel speaks"),
        ("ring éel", lambda ui: rows(ui, "Items")[0][0].startswith("Ring")),
        ("fishing", lambda ui: ui.top.tables.current.name == "Fishing"),
        ("debt miller", lambda ui: rows(ui, "Holdings")[0][:2] == ["Debt to the miller", "−5 gp"]),
        ("own procedures", lambda ui: ui.top.windowTitle() == "House rules"),
        ("set date", lambda ui: ui.top.windowTitle() == "Set today's date"),
        ("advance date", lambda ui: ui.top.windowTitle() == "Advance to a date"),
        ("copy statement", lambda ui: "Osric" in QGuiApplication.clipboard().text()),
        ("give order", lambda ui: ui.top.activities.isVisible()),
        (
            "dice box",
            lambda ui: any(w.isVisible() and w.windowTitle() == "Dice box" for w in ui.window.findChildren(QWidget)),
        ),
    ],
)
def test_enter_goes_there(ui, text, arrived):
    find(ui, text)
    ui.press("Enter")
    assert arrived(ui)


def test_the_arrows_pass_over_headings_while_the_cursor_stays_in_the_box(ui):
    find(ui, "éel")
    ui.press("Down", "Down", "Up")
    assert (ui.top.found.current.group, ui.top.box.hasFocus()) == ("Items", True)


def test_the_old_chronicle_is_read_a_stretch_at_a_time(ui, gm, qtbot, monkeypatch):
    monkeypatch.setattr(search, "ENTRIES_AT_ONCE", 2)
    for number in range(9):
        gm.do(add_note, Note(f"It speaks {number}" if number % 3 == 0 else "Silence"))
    find(ui, "speaks")
    wait_until(qtbot, lambda: not ui.top.busy)
    assert [row[0] for row in rows(ui, "Found")[1:]] == ["It speaks 6", "It speaks 3", "It speaks 0", "The éel speaks"]


def test_a_table_is_quoted_by_the_row_that_has_every_word(ui, gm):
    rows = '{ from = 1, text = "A night out" }, { from = 2, text = "Night of Lamps" }'
    gm.define(f'table = [{{ name = "News", dice = "d2", rows = [{rows}] }}]')
    assert find(ui, "night lamps")[1][0] == "News: Night of Lamps"


def test_a_command_that_is_called_so_comes_before_what_only_begins_so(ui, gm):
    gm.define('table = [{ name = "Dark omens", dice = "d2", rows = [{ from = 1, text = "A crow" }] }]')
    assert [row[0] for row in find(ui, "dark")][:4] == ["Commands", "Theme: Dark", "Tables", "Dark omens"]


@pytest.mark.parametrize(
    ("text", "found"), [("osric ring", "Ring"), ("miller OSRIC", "Debt to the miller · −5 gp"), ("wat ring", None)]
)
def test_an_owners_name_narrows_items_and_holdings(ui, text, found):
    assert [row[0] for row in find(ui, text) if row[1:] == ["Osric"]] == [found] * bool(found)


def test_secrets_are_marked(ui, gm):
    gm.item(1, "Wolfsbane", secret=True)
    assert find(ui, "wolfsbane")[1::2] == [["Wolfsbane (secret)", "Osric"], ["Osric now has Wolfsbane.", "GM only"]]


@pytest.mark.parametrize(("text", "days"), [("next day", 1), ("advance week", 7)])
def test_the_clock_is_moved_from_the_box(ui, gm, text, days):
    before = today(gm.campaign)
    find(ui, text)
    ui.press("Enter")
    assert today(gm.campaign) == before + days
