from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QRectF

from app.actions import delve, haul, hiring, market, services
from app.actions.downtime import rulings
from app.actions.town_board import CardSheet, pin_card
from app.ui.players.board import SECONDS_A_SHEET
from app.ui.players.contents import PAGES, page_for
from app.ui.players.marks import SMALLEST, Words
from app.ui.preferences import remember
from app.views.base import ruleset
from app.views.people import items_of, roster
from app.views.public.bulletin import Disclosure
from app.views.public.business import Enlisting, Promoting
from rules.money import GP
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from tests.audience import LONG, MARKUP, crowd


def assert_tidy(board, heading=True):
    """Without `heading`, a title or headline too long for its place may be cut short."""
    words = [mark for mark in board.marks if isinstance(mark, Words) and mark.text]
    whole = QRectF(0, 0, board.width() / board.scale, board.height() / board.scale)
    in_full = [mark for mark in words if heading or mark.box.y > 80]
    assert [mark.text for mark in in_full if mark.fitted[1][-1].endswith("…") or mark.fitted[0] < SMALLEST] == []
    assert [mark for mark in board.marks if mark.box.height and not whole.contains(mark.box.rect)] == []
    overlaps = combinations(words, 2)
    assert [(a.text, b.text) for a, b in overlaps if a.box.inset(1, 1).rect.intersects(b.box.rect)] == []


def test_the_town_page_tells_the_state_of_the_visit(gm, read):
    osric = gm.character("Osric", player="Ann", charisma=16, purse=300 * GP)
    nyx = gm.character("Nyx", player="Bo", purse=300 * GP)
    gm.start_session()
    gm.do(market.buy, osric, {"Sword": 1}, dice={"shortage": [1]})
    gm.do(hiring.hire, nyx, ruleset(gm.campaign).hiring.drinks[0], dice={"hire": [3]})
    gm.do(services.silver, osric, items_of(gm.campaign, osric)[0].id, dice={"silver": [1]})
    assert read(gm.campaign, "Town").replace("\u00a0", " ").split("\n") == [
        "Test",
        "Session 1 · 1 Thaw, year 1",
        *("1", "Osric", "Ann", "Caller, Quartermaster, Sergeant, Chronicler"),
        *("Nyx", "Bo", "Mapper, Timekeeper, Note-taker"),
        *("Nyx's turn", "Next: Osric"),
        *("Hiring · 1 attempt", "−1 to hire"),
        *("Silver", "None left"),
        *("Sold out", "Weapons"),
        "Nyx asks around and finds nobody.",
        "Osric has their Sword silvered: 100 gp. That was the town's last silver this session.",
        "Osric buys Sword: 10 gp. That sells out Weapons until next session.",
        *("Last roll", "Silver supply: d6 = 1 (must beat this session's silverings)"),
    ]
    assert "Weapons\nSold out" in read(gm.campaign, "Prices")


def test_the_nine_categories_share_the_first_sheet_of_prices(gm, each_sheet):
    first, second = [set(board.texts) for board in each_sheet(gm.campaign, "Prices")]
    assert {"Armour", "Helmet", "Weapons", "Ammunition", "Torches", "Oil", "Holy water", "Rope", "Rations"} <= first
    assert {"General gear", "Services", "Henchmen"} <= second
    assert {goods.name for goods in ruleset(gm.campaign).market.goods} <= first | second


@pytest.mark.parametrize("page", PAGES)
def test_an_empty_campaign_has_every_page(gm, each_sheet, page):
    for board in each_sheet(gm.campaign, page):
        assert len(board.texts) >= 3
        assert_tidy(board)


def test_eight_players_and_thirty_followers_page_by_themselves(gm, board, each_sheet):
    crowd(gm)
    assert len(list(each_sheet(gm.campaign, "Town"))) == len(list(each_sheet(gm.campaign, "Downtime"))) == 1
    assert not board.clock.isActive()
    board.show_page(*page_for(gm.campaign, "Rosters"))
    seen = []
    for label in ("Page 1 of 2", "Page 2 of 2"):
        assert board.texts[1].startswith(label)
        assert (board.clock.isActive(), board.clock.interval()) == (True, SECONDS_A_SHEET * 1000)
        seen += board.texts
        board.clock.timeout.emit()
    assert board.sheet == 0
    assert sorted(text for text in seen if text.startswith("Follower")) == sorted(f"Follower {n}" for n in range(30))


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768), (2560, 1080)], ids=str)
def test_awkward_names_appear_as_typed_and_break_no_page(gm, board, each_sheet, size):
    assert len(LONG) == 80
    remember("players/disclosure", Disclosure(True, True, True))
    board.resize(*size)
    masters = crowd(gm, (LONG, MARKUP, "Brand", "Aldith", "Emmet", "Magpie", "Vesper", "Thrain"))
    gm.follower(masters[7], LONG.upper(), hp=3)
    gm.order(masters[0], "arena")
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[5])
    gm.do(rulings.fight, gm.queue(masters[0])[0].id, 1, dice={"initiative": [6, 1], "attack": [1, 1]})
    names = {"Town": [LONG, MARKUP], "Rosters": [LONG, MARKUP, LONG.upper()], "Downtime": [LONG, MARKUP]}
    for page, wanted in (names | {"Arena": [LONG], "Prices": []}).items():
        texts = []
        for sheet in each_sheet(gm.campaign, page):
            assert_tidy(sheet)
            texts += sheet.texts
        assert [name for name in wanted if any(text.startswith(name) for text in texts)] == wanted


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)], ids=str)
def test_a_crowd_with_awkward_names_breaks_no_page_that_follows_play(gm, board, size):
    def shown(*how):
        board.show_page(*page_for(gm.campaign, *how))
        texts = []
        for _ in board.sheets:
            assert_tidy(board, heading=False)
            texts += board.texts
            board.turn(1)
        return texts

    board.resize(*size)
    masters = crowd(gm, (LONG, MARKUP, "Brand", "Aldith", "Emmet", "Magpie", "Vesper", "Thrain"))
    hireling = gm.follower(masters[7], LONG.upper(), hp=3, wounds=1)
    for number in range(25):
        gm.do(pin_card, CardSheet(f"{number}: {LONG} {MARKUP} {LONG}", secret=False))
    assert sum(MARKUP in text for text in shown("Board")) >= 25
    assert "Special" in shown("", Enlisting(masters[0]))
    assert f"To {LONG.upper()}" in shown("", Promoting(masters[7], hireling))
    below = gm.do(delve.leave_on_delve, list(roster(gm.campaign).people), overrule=True)
    for number in range(40):
        gm.do(haul.add_find, below, f"{LONG[:50]} {chr(65 + number % 26)} {number + 1} gp")
    assert {LONG, LONG.upper(), "Follower 29", "2/3 hp", "820 gp"} <= set(shown("Delve"))
    report = DelveReport(ReturnFigures(1, 0), deaths={hireling: LONG})
    gm.do(delve.return_from_delve, report, dice=RandomDice(Random(1)))
    assert {LONG, MARKUP, LONG.upper(), "40 gp"} <= set(shown("", None, "Return"))


def test_type_grows_with_the_window(gm, board):
    crowd(gm)
    board.show_page(*page_for(gm.campaign, "Town"))
    marks = board.marks
    board.resize(1920, 1080)
    assert (board.scale, board.marks) == (1.5, marks)


def test_painting_only_what_changed_leaves_nothing_behind(gm, board, qapp):
    masters = crowd(gm)
    for master in masters[:3]:
        board.show_page(*page_for(gm.campaign, "Town"))
        qapp.processEvents()
        patched = board.screen().grabWindow(board.winId()).toImage()
        assert patched == board.grab().toImage().convertToFormat(patched.format())
        gm.do(market.buy, master, {"Oil": master}, dice={"shortage": [2]})


def test_a_long_haul_says_how_much_of_it_is_not_shown(gm, read):
    gm.character()
    gm.start_session()
    below = gm.do(delve.leave_on_delve, list(roster(gm.campaign).people))
    for letter in "abcdefghijklmnopqrstuvwxy":
        gm.do(haul.add_find, below, f"gem{letter} 10 gp")
    shown = read(gm.campaign, "Delve").splitlines()
    assert (sum(text.startswith("Gem") for text in shown), "and 7 more" in shown) == (18, True)
