from collections import namedtuple

import pytest

from app.actions.downtime.notes import add_dated_note
from app.actions.holdings import Opening, open_holdings
from app.actions.town_board import CardSheet, pin_card, set_card_done
from app.views.briefing.coming import WORDS, coming_up
from app.views.briefing.needs import idle, needs
from app.views.briefing.shortfalls import shortfalls
from app.views.downtime.due import DueKind
from app.views.highlights import highlights
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from rules.procedures.forms import answers_type
from tests.downtime import DowntimeGM

WALL = ProjectPlan("a wall", ProjectKind.BUILDING, 100 * GP, 7)


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


def texts(found):
    return [each.text for each in found]


def test_every_kind_of_thing_that_falls_due_has_words():
    assert set(WORDS) == set(DueKind)


@pytest.mark.parametrize(("purse", "short"), [(300, []), (299, [1]), (220, [80])])
def test_repeats_that_the_purse_will_not_cover(gm, purse, short):
    gm.order(gm.character(purse=purse * GP), "project", WALL, times=3)
    expected = [f"Osric cannot pay 100 gp for working on a wall on 15 Thaw: {gp} gp short." for gp in short]
    assert texts(shortfalls(gm.campaign)) == expected


def test_recruiting_and_fees_are_foreseen(gm):
    agnes = gm.character("Agnes", class_name="Cleric", purse=1500 * GP)
    gm.order(agnes, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    gm.follower(gm.character(purse=2 * GP))
    assert texts(shortfalls(gm.campaign)) == [
        "Agnes cannot pay 1,000 gp for recruiting on 1 Sowing: 500 gp short.",
        "Osric cannot pay 5 gp in fees for the next delve: 3 gp short.",
    ]


def test_holdings_and_events_are_priced_and_only_a_sure_income_counts(gm):
    osric = gm.character(purse=25 * GP)
    gm.define("""
        holding = [
            { name = "Rent", every = 7, steps = "pay 20" },
            { name = "Pension", every = 10, steps = "gain 15" },
            { name = "Dice", every = 3, steps = "gain d6 x 100" },
        ]
        event = [{ name = "Tax", every = 40, for = "each character", steps = "pay 2d6" }]
    """)
    for name in ("Rent", "Pension", "Dice"):
        gm.do(open_holdings, [osric], name, answers_type(())(), Opening())
    assert texts(shortfalls(gm.campaign)) == ["Osric cannot pay 20 gp for Rent on 22 Thaw: 5 gp short."]
    assert [(each.day, each.text) for each in coming_up(gm.campaign)] == [
        (3, "Dice, for Osric."),
        (7, "Rent, for Osric: 20 gp."),
        (10, "Pension, for Osric: brings in 15 gp."),
        (40, "Tax: 2 gp or more."),
    ]


def test_a_dated_card_comes_up_and_then_needs_the_gm_until_it_is_done(gm):
    ransom = gm.do(pin_card, CardSheet("The ransom", days=2))
    gm.do(add_dated_note, 3, "Fair", stops=True)
    assert texts(coming_up(gm.campaign)) == ["The ransom", "Fair (the clock stops)"]
    gm.advance(9)
    assert texts(needs(gm.campaign)) == ["Today: Fair", "Due 1 day ago: The ransom"]
    gm.do(set_card_done, ransom, True)
    assert texts(needs(gm.campaign)) == ["Today: Fair"]


def test_who_is_free_with_no_orders(gm):
    osric, nyx, _ = gm.character(purse=100 * GP), gm.character("Nyx"), gm.character("Brand")
    gm.follower(nyx, "Wat")
    gm.follower(nyx, "Hob", class_name="Elf")
    gm.order(osric, "project", WALL, wait=5)
    assert [who.name for who in idle(gm.campaign)] == ["Nyx", "Hob", "Brand"]


def test_six_levels_and_much_rent_leave_room_for_the_haul_the_death_and_the_win():
    told = namedtuple("Told", "topic kind is_remark", defaults=["", False])
    topics = ["trade", "delve", "haul", "death", *["level"] * 6, "result", *["payment"] * 6]
    chosen = highlights([told(topic) for topic in topics], 5)
    assert [each.topic for each in chosen] == ["haul", "death", "level", "level", "result"]


def test_an_order_until_stopped_is_counted_on_all_month(gm):
    osric = gm.character(purse=25 * GP)
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 10 * GP, 3), until_stopped=True)
    assert [each.person_id for each in shortfalls(gm.campaign)] == [osric]
