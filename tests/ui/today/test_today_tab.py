from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from app.actions.chronicle import Note, add_note
from app.actions.downtime.notes import add_dated_note
from app.actions.session import end_session
from app.actions.succession import Death, record_death
from app.actions.town_board import CardSheet, pin_card
from app.exchange.export import export_csv
from app.models.town import PersonRecord
from app.ui.widgets.text import with_whole_sums
from app.views.people import roster
from app.views.public.town_board import public_cards
from app.views.town_board import all_cards
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.refusal import Refusal
from tests.own import OwnGM, toml
from tests.patience import wait_until
from tests.screen import look


def lines(links):
    return [next(text for text, tone in each if tone in ("ink", "bad")) for each in links.paragraphs]


def spot_of(links, text):
    index = links.model().index(lines(links).index(text))
    links.scrollTo(index)
    return links.visualRect(index).center()


def follow(ui, links, text):
    QTest.mouseClick(links.page, Qt.MouseButton.LeftButton, pos=spot_of(links, text))
    ui.settle()


def reopened(ui):
    ui.window.show_campaign(ui.campaign)
    return ui.page.tab.title


def test_a_campaign_opens_on_today_only_between_sessions(ui, gm):
    look(ui, "Today")
    assert reopened(ui) == "Party"
    gm.character()
    gm.start_session()
    look(ui, "Market")
    assert reopened(ui) == "Market"
    gm.do(end_session)
    ui.press("Ctrl+=")
    assert ui.page.tab.title == "Market"
    ui.press("Ctrl+-")
    assert reopened(ui) == "Today"


def test_each_need_goes_to_where_it_is_settled(ui, gm):
    osric, dead = gm.character(), gm.character("Brand", purse=40 * GP)
    gm.character("Wren", player="", charisma=None)
    gm.do(lambda play: play.change(osric, xp=2000))
    gm.do(lambda play: play.change(dead, status="dead", ended_day=0))
    needs = look(ui, "Today").needs
    assert lines(needs) == [
        "Brand's estate waits: 40 gp.",
        "Osric has the XP for level 2.",
        "Wren has no player or Charisma score.",
        "Wren, Fighter 1",
        "Osric, Fighter 1",
    ]
    follow(ui, needs, "Wren has no player or Charisma score.")
    ui.fill({"Player": "Cy", "Charisma": "12"})
    ui.press("Ctrl+Return")
    follow(ui, needs, "Osric has the XP for level 2.")
    follow(ui, needs, "Brand's estate waits: 40 gp.")
    ui.press("Enter")
    assert (lines(needs), gm[dead].purse) == (["Osric, Fighter 2", "Wren, Fighter 1"], 0)
    follow(ui, needs, "Wren, Fighter 1")
    assert ui.top.heading.text() == "Wren: Arena"


def test_a_double_click_settles_one_line_and_not_the_next(ui, gm):
    both = gm.character(), gm.character("Nyx")
    gm.do(lambda play: play.campaign.change_where(PersonRecord, {}, xp=2000))
    needs = look(ui, "Today").needs
    spot = needs.page.mapTo(ui.window, spot_of(needs, "Osric has the XP for level 2."))
    QTest.mouseDClick(ui.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert [gm[who].level for who in both] == [2, 1]


def test_what_comes_up_opens_its_day_and_the_last_session_its_entry(ui, gm, pair):
    gm.do(add_dated_note, 40, "Fair")
    gm.do(add_note, Note("The idol winks"))
    for _ in range(40):
        gm.do(lambda play: play.log("Rent.", topic="routine"))
    today = look(ui, "Today")
    follow(ui, today.coming, "Fair")
    assert (ui.page.tab.title, ui.panel.month_view.day) == ("Downtime", 40)
    follow(ui, look(ui, "Today").story, "GM only: The idol winks")
    assert (ui.page.tab.title, ui.panel.entries.current.text) == ("Chronicle", "The idol winks")


def test_a_new_card_is_the_one_picked(ui):
    cards = look(ui, "Today").board.cards
    for text in ("Rats", "Bats"):
        ui.click("Pin a card")
        ui.fill({"Card": text})
        ui.press("Ctrl+Return")
    assert cards.current.text == "Bats"


def test_a_card_is_pinned_revealed_done_and_removed(ui):
    cards = look(ui, "Today").board.cards
    ui.click("Pin a card")
    ui.fill({"Card": "<b>Rats</b>", "Kind": "Job", "Your note": "Wererats", "Due in (days)": "3"})
    ui.press("Ctrl+Return")
    assert [text for text, _ in cards.paragraphs[0]] == ["<b>Rats</b>", "Your note: Wererats", "Job · 4 Thaw · GM only"]
    ui.click("Reveal")
    assert [card.text for card in public_cards(ui.campaign)] == ["<b>Rats</b>"]
    cards.setFocus()
    ui.press("D")
    assert (cards.paragraphs[0][0][0], public_cards(ui.campaign)) == ("✓ <b>Rats</b>", ())
    ui.press("Del")
    assert all_cards(ui.campaign) == []
    ui.press("Ctrl+Z")
    assert len(cards.rows) == 1


def test_an_advance_says_which_card_stopped_it_and_the_board_exports(ui, gm):
    gm.do(pin_card, CardSheet("The ransom", note="=bluff", days=3, stops=True))
    look(ui, "Downtime")
    ui.press("W")
    assert "Time has stopped 4 days early.\nToday: The ransom" in ui.text()
    assert export_csv(ui.campaign, "board").decode("utf-8-sig").splitlines() == [
        "kind,text,gm note,date,stops the clock,session,done,secret",
        """Rumour,The ransom,'=bluff,"4 Thaw, year 1",yes,0,no,yes""",
    ]


def test_a_player_whose_last_character_died_is_listed_until_the_session_after_next(ui, gm):
    osric, _ = gm.character("Osric", player="Ana"), gm.character("Nyx", player="Bo")
    gm.start_session()
    gm.do(record_death, osric, Death())
    listed = []
    for _ in range(2):
        listed.append("Ana has no character in play." in lines(look(ui, "Today").needs))
        gm.do(end_session)
        gm.start_session()
    assert (listed, "Ana has no character in play." in lines(look(ui, "Today").needs)) == ([True, True], False)
    ui.press("Ctrl+Z")
    follow(ui, look(ui, "Today").needs, "Ana has no character in play.")
    ui.fill({"Name": "Wren", "Charisma": "12"})
    ui.press("Ctrl+Return")
    assert [who.name for who in roster(gm.campaign).characters if who.player_id == gm[osric].player_id] == ["Wren"]
    assert "Ana has no character in play." not in lines(look(ui, "Today").needs)


def test_a_large_company_is_looked_through_a_stretch_at_a_time(ui, gm, qtbot, monkeypatch):
    monkeypatch.setattr("app.ui.today.panel.FORECASTS_AT_ONCE", 1)
    own = OwnGM(gm.campaign)
    own.define(toml("holding", "Room", "pay 5 gp", every=7))
    for name in ("Osric", "Nyx", "Brand"):
        own.open(gm.character(name, purse=0), "Room")
    panel = ui.page.panel("Today")
    panel.needs.show_links([])
    panel.refresh()
    ui.settle()
    assert lines(panel.needs) == []
    panel.show()
    wait_until(qtbot, lambda: bool(lines(panel.needs)))
    assert [line.partition(" for ")[0] for line in lines(panel.needs)[:3]] == [
        f"{name} cannot pay 5 gp" for name in ("Osric", "Nyx", "Brand")
    ]


def test_a_pupil_of_lessons_to_come_is_not_free(ui, gm):
    osric = gm.character(level=3, purse=900 * GP)
    hob, _ = (gm.follower(osric, name, class_name="Fighter") for name in ("Hob", "Ida"))
    OwnGM(gm.campaign).order(osric, "training", TrainingPlan((hob,)), wait=3)
    assert lines(look(ui, "Today").needs) == ["Ida, Fighter 1"]


def test_the_lists_make_room_for_a_tall_banner(ui):
    ui.press("Ctrl+0")
    ui.page.banner.show_refusal(Refusal("A long reason. " * 60), print)
    ui.settle()
    assert ui.page.height() <= ui.page.parentWidget().height()


def test_the_lists_fill_on_coming_back_from_a_players_view_that_loaded_the_language(ui, gm, monkeypatch):
    gm.do(add_dated_note, 3, "Fair")
    with monkeypatch.context() as loading:
        loading.setattr("app.ui.today.panel.awaits_language", lambda _: True)
        ui.runner.changed.emit()
        ui.press("Ctrl+0")
        ui.window.take_over(QWidget())
    assert ui.panel.coming.rows == []
    ui.window.take_over(None)
    ui.settle()
    assert [paragraphs[-1][0] for paragraphs in ui.panel.coming.paragraphs] == ["Fair"]


def test_the_longer_list_has_the_whole_height(ui, gm):
    for name in ("Odo", "Pia", "Tam"):
        gm.character(name)
    panel = look(ui, "Today")
    assert (panel.story.x(), panel.needs.height() > 2 * panel.coming.height()) == (panel.coming.x(), True)
    for day in range(1, 9):
        gm.do(add_dated_note, day, "A fair")
    look(ui, "Today")
    assert (panel.story.x(), panel.coming.height() > 2 * panel.needs.height()) == (panel.needs.x(), True)
    ui.press(*["Ctrl+Z"] * 8)
    assert panel.story.x() == panel.coming.x()


def test_no_line_ends_between_a_figure_and_its_unit():
    assert with_whole_sums("Pays 1 gp 5 sp: AC 4, 2 spears").replace("\u00a0", "_") == "Pays 1_gp 5_sp: AC_4, 2 spears"
