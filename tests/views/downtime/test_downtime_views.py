from fractions import Fraction

import pytest

from app.actions.downtime import clock, edits, orders, rulings
from app.actions.downtime.notes import add_dated_note
from app.actions.downtime.sample import give_sample_orders
from app.views.downtime.agenda import agenda
from app.views.downtime.due import next_result
from app.views.downtime.notes import Repeats, notes_between
from app.views.downtime.offers import Timing, estimate, offers
from app.views.downtime.orders import heads
from app.views.downtime.public import PublicOrder, public_bout, public_orders
from app.views.downtime.timeline import BarState, lanes
from rules.downtime.activity import NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.bout import Stakes
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.money import GP
from rules.refusal import Refused

DRILL = MilitiaPlan(4, "spear", emergency=True)


def quoted(gm, person_id, key, plan):
    return estimate(gm.campaign, person_id, key, plan, Timing())


def test_a_secret_order_and_all_behind_it_look_like_no_orders(gm):
    sly = gm.character("Sly", class_name="Thief")
    gm.order(sly, "project", ProjectPlan("a den", days=3))
    alone = public_orders(gm.campaign)
    assert alone == {sly: (PublicOrder("working on a den", 0, 3, True),)}
    theft = gm.order(sly, "theft", TheftPlan())
    gm.order(sly, "project", ProjectPlan("a cellar"), wait=30)
    assert public_orders(gm.campaign) == alone
    gm.advance(4)
    assert public_orders(gm.campaign) == {}
    public = gm.campaign.database.execute_sql(
        "SELECT group_concat(coalesce(public_text, text)) FROM entry WHERE NOT audience"
    ).fetchone()[0]
    assert "steal" not in public and "cellar" not in public
    gm.do(orders.set_order_secret, theft, False)
    assert [order.doing for order in public_orders(gm.campaign)[sly]] == [
        "stealing common goods",
        "working on a cellar",
    ]


def test_a_bet_does_not_change_the_bout_that_players_see(gm):
    bout = gm.order(gm.character(hp=9, purse=50 * GP), "arena")
    assert public_bout(gm.campaign) is None
    gm.advance(7, purse=[2], opponent=[1], opponent_hp=[5])
    seen = public_bout(gm.campaign)
    assert [(side.name, side.hp_left) for side in seen.sides] == [("Osric", 9), ("Cask", 5)]
    gm.do(rulings.set_stakes, bout, Stakes(200 * GP, 50 * GP))
    assert public_bout(gm.campaign) == seen


def test_the_form_offers_what_they_can_do_and_says_why_not_for_the_rest(gm):
    gm.house_rule("town.has_arena", False)
    why_not = {offer.key: offer.why_not for offer in offers(gm.campaign, gm.character(class_name="Elf"))}
    assert list(why_not.items())[:6] == [
        (key, "") for key in ("training", "militia", "learning", "research", "congregation", "project")
    ]
    assert why_not["arena"] == "The town has no arena."
    assert why_not["theft"] == "Only thieves can do this, and Osric is not one."


def test_the_quote_says_when_a_check_cannot_succeed(gm):
    sly, contract = gm.character(class_name="Thief"), AssassinationPlan(hit_dice=6, guards=2)
    assert quoted(gm, sly, "assassination", contract).quote.warning == "This cannot succeed: d8 never reaches 9."
    gm.do(edits.edit_means, sly, edits.MeansSheet(0, "d6", 3))
    quote = quoted(gm, sly, "assassination", contract).quote
    assert (quote.warning, quote.odds["charged"]) == ("", Fraction(5, 6))


def test_the_fifth_edition_save_uses_constitution(gm):
    gm.house_rule("downtime.assassination.fifth_edition", True)
    odds = quoted(
        gm, gm.character(class_name="Thief", level=4), "assassination", AssassinationPlan(constitution=2)
    ).quote.odds
    assert odds["killed"] == Fraction(5, 8) * Fraction(11, 20)


def test_a_queued_racket_is_quoted_with_the_months_ahead_of_it(gm):
    sly = gm.character(class_name="Thief")
    gm.order(sly, "racketeering", times=3)
    gm.advance(28)
    fourth = quoted(gm, sly, "racketeering", NoPlan())
    assert (fourth.start, fourth.quote.odds["charged"]) == (84, Fraction(15, 100))


def test_research_is_quoted_week_by_week(gm):
    nyx = gm.character(class_name="Magic-user", purse=16_000 * GP)
    gm.give_library(nyx, 30_000 * GP)
    found = quoted(gm, nyx, "research", ResearchPlan("Frost Lance", 3, 1, True))
    weeks = [(week.spent // GP, week.chance, week.affordable) for week in found.quote.prospects[2:6]]
    assert weeks == [
        (9000, 0, True),
        (12_000, Fraction(1, 5), True),
        (15_000, Fraction(9, 25), True),
        (18_000, Fraction(61, 125), False),
    ]
    assert found.quote.warning == "The purse will not last: it pays for 5 weeks, with a 36% chance by then."
    assert found.days == 28


def test_the_timeline_has_the_past_the_present_and_the_plan(gm):
    osric = gm.character()
    gm.order(osric, "militia", DRILL, until_stopped=True)
    gm.order(osric, "arena")
    gm.advance(10)
    bars = [(bar.start, bar.end, bar.phase) for bar in lanes(gm.campaign, 0, 20)[0].bars]
    assert bars == [(0, 7, BarState.DONE), (7, 14, BarState.UNDER_WAY), (14, 21, BarState.PLANNED)]
    assert [bar.start for bar in lanes(gm.campaign, 7000, 7008)[0].bars] == [7000, 7007]
    assert (agenda(gm.campaign, osric).orders[1].start, next_result(gm.campaign)) == (None, 14)


@pytest.mark.parametrize(
    ("repeats", "days"),
    [
        (Repeats.NEVER, [9]),
        (Repeats.WEEKLY, range(9, 400, 7)),
        (Repeats.MONTHLY, range(9, 400, 28)),
        (Repeats.YEARLY, [9, 345]),
    ],
)
def test_notes_repeat_by_the_calendar_from_their_own_day(gm, repeats, days):
    gm.do(add_dated_note, 9, "Fair", repeats=repeats)
    assert list(notes_between(gm.campaign, -400, 400)) == list(days)


def test_an_empty_note_is_refused(gm):
    with pytest.raises(Refused, match="Note is needed"):
        gm.do(add_dated_note, 9, " ")


def test_the_sample_gives_every_class_something_to_do(gm, ruleset):
    party = [gm.character(calling.name, class_name=calling.name, purse=3000 * GP) for calling in ruleset.classes]
    gm.do(give_sample_orders)
    assert [head.person_id for head in heads(gm.campaign)] == party
    gm.do(clock.pass_days, 4)
    assert all(head.under_way for head in heads(gm.campaign))
