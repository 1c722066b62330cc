"""A roster of only names and classes can be played, once the GM has named the players."""

from app.exchange.importing import import_file
from app.views.people import roster
from app.views.session import check_attendance, seats
from tests.screen import rows


def test_a_character_waits_for_a_player_and_a_charisma(ui, tmp_path):
    (path := tmp_path / "roster.csv").write_text("name,class\nAlda,Fighter 2\nBrin,Thief\n", encoding="utf-8")
    said = import_file(ui.campaign, path)
    ui.window.runner.changed.emit()
    alda, brin = roster(ui.campaign).characters
    assert [(who.calling, who.player_id, who.charisma) for who in (alda, brin)] == [
        ("Fighter 2", None, 9),
        ("Thief 1", None, 9),
    ]
    assert "waits for one" in said
    assert check_attendance(ui.campaign, [alda.id]).reason == "Alda has no player yet. Name one on the Party tab."
    ui.press("Ctrl+1")
    assert {"none yet", "fill in"} <= set(rows(ui, "Characters")[0])

    ui.press("Ctrl+2")
    came = ui.panel.came
    came.pick(alda.id)
    came.setFocus()
    ui.press("Space")
    ui.fill({"Player": "Ann", "Charisma": "14"})
    ui.click("Save")
    ui.click("Start the session")
    assert [seat.character_id for seat in seats(ui.campaign)] == [alda.id]
    assert [(who.charisma, who.charisma_unknown) for who in roster(ui.campaign).people.values()] == [
        (14, False),
        (9, True),
    ]
