from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from app.actions.chronicle import Note, add_note
from app.actions.people import gain_or_spend
from tests.screen import look, rows


def shown(ui):
    return [entry.text for entry in ui.panel.entries.entries]


def test_a_note_starts_secret_and_one_click_reveals_it(ui, pair):
    panel = look(ui, "Chronicle")
    ui.press("N")
    ui.write("The idol winks")
    ui.press("Ctrl+Return", "Home")
    assert (panel.entries.current.text, panel.entries.current.secret) == ("The idol winks", True)
    latest = ui.page.latest
    QTest.mouseClick(latest.page, Qt.MouseButton.LeftButton, pos=latest.reveal_box(latest.model().index(0)).center())
    assert not panel.entries.current.secret


def test_a_secret_is_told_to_one_player(ui, gm, pair):
    gm.do(add_note, Note("The idol winks"))
    panel = look(ui, "Chronicle")
    ui.press("Home")
    ui.click("Tell one player")
    ui.fill({"Player": "Bo"})
    ui.click("Tell them")
    assert (panel.entries.current.text, panel.entries.current.audience) == ("The idol winks", gm[pair[1]].player_id)


def test_telling_starts_on_the_entrys_own_player_and_says_who_would_lose_it(ui, gm, pair):
    gm.do(gain_or_spend, pair[1], 500, "A bribe", True)
    panel = look(ui, "Chronicle")
    ui.press("Home")
    ui.click("Tell one player")
    ui.click("Tell them")
    assert panel.entries.current.audience == gm[pair[1]].player_id
    ui.click("Tell one player")
    assert "Only one player can have it, so it leaves Bo's." in ui.text()


def test_search_takes_every_word_as_plain_text_in_any_case(ui, gm, pair):
    for text in ("Éowyn owes 50%", "Éowyn owes 500", "A_b"):
        gm.do(add_note, Note(text))
    look(ui)
    ui.press("Ctrl+F")
    ui.fill({"Search the chronicle": "50% éOWYN"})
    assert shown(ui) == ["Éowyn owes 50%"]


def test_a_session_and_pages(ui, gm, pair):
    for number in range(35):
        gm.do(add_note, Note(f"Note {number}"))
    look(ui, "Chronicle")
    ui.click("Older ›")
    assert shown(ui)[0] == "Note 4"
    ui.fill({"Session": "Before the first"})
    assert shown(ui) == ["Nyx (Thief 1) joins, played by Bo.", "Osric (Fighter 1) joins, played by Ann."]


def test_the_ledger_of_one_character(ui, pair):
    look(ui)
    ui.press("-")
    ui.fill({"How much": "2.5", "For what": "Ale"})
    ui.press("Enter")
    ui.click("Ledger")
    assert [row[-4:] for row in rows(ui, "Ledger")] == [
        ["Osric", "Ale", "−2.50", "497.50"],
        ["Osric", "Starting purse", "+500.00", "500.00"],
    ]


def test_a_note_is_reworded_hidden_and_removed(ui, gm, pair):
    gm.do(add_note, Note("The idol winks", secret=False))
    panel = look(ui, "Chronicle")
    ui.press("Home")
    ui.click("Reword")
    ui.fill({"Text": "The idol weeps"})
    ui.click("Save")
    ui.click("Hide")
    assert (panel.entries.current.text, panel.entries.current.secret) == ("The idol weeps", True)
    assert panel.entries.hasFocus()
    before = shown(ui)
    ui.click("Remove")
    assert shown(ui) == before[1:]
