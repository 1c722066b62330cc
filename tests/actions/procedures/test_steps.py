"""Each step and name of the language, as it falls on a real campaign."""

from random import Random

import pytest

from app.actions import procedures, session
from app.actions.downtime import law
from app.actions.downtime.clock import set_date
from app.actions.people import gain_or_spend
from app.actions.play import redo, undo
from app.actions.revival import revive
from app.actions.wounds import wound
from app.views.downtime.engagements import engagement_of
from app.views.downtime.standing import standing
from app.views.market import sold_out
from app.views.people import items_of
from app.views.public.town_board import public_cards
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.thieving import Verdict
from rules.money import GP
from rules.people import Status
from rules.refusal import Refused
from rules.rollers import RandomDice
from tests.gm import dump
from tests.own import toml
from tests.stress.invariants import check_everything

ASKS = {"thing": "item"}
OMENS = """
[[table]]
name = "Omens"
dice = "d3"
once = true
rows = [
    { from = 1, text = "A crow.", note = "It is a spy." },
    { from = 2, text = "A coin for {name}.", steps = "gain 1" },
    { from = 3, text = "Rain.", steps = "town mark \\"Mud\\"" },
]
"""


@pytest.fixture
def ada(gm):
    return gm.character("Ada", level=3, xp=4100, hp=12, purse=100 * GP, constitution=16, charisma=5)


def test_the_subjects_names(gm, ada):
    gm.follower(ada)
    gm.do(wound, ada, 5)
    numbers = "{level} {hp} {wounds} {str} {con} {cha} {mod(con)} {mod(cha)} {followers} {gold} {days_dead}"
    gm.run(ada, f'say "{numbers}"\nsay "{{name}} {{class}} {{kin}} {{alignment}}"')
    assert gm.told(2) == ["It for Ada: 3 12 5 9 16 5 2 −2 1 100 0.", "Ada Fighter human Lawful"]
    assert gm.run(ada, 'if fights and in_town and not (thieves or casts or dead): result "Yes"') == "Yes"


def test_what_a_purse_cannot_pay_becomes_one_debt(gm, ada):
    gm.run(ada, 'pay 130\nowe short to "The inn"\ngain 5 sp\npay 2\nowe short to "the INN"')
    assert (gm.gold(ada), gm.held(ada)) == (0, [("Debt to The inn", -31.5)])
    assert gm.run(ada, 'owe 1 to "The inn"\nresult "{balance("The inn")}"') == "−32.5"


def test_a_purse_that_owes_pays_nothing(gm, ada):
    gm.do(gain_or_spend, ada, -110 * GP, "", overrule=True)
    assert (gm.run(ada, 'pay 3\nresult "{short}"'), gm.gold(ada)) == ("3", -10)


@pytest.mark.parametrize(
    ("steps", "level", "xp"), [("xp 50; xp 25", 3, 4175), ("xp -5000", 3, 4000), ("xp 9,000; xp 9,000", 4, 15_999)]
)
def test_xp_is_one_award(gm, ada, steps, level, xp):
    gm.run(ada, steps, dice=RandomDice(Random(1)))
    assert (gm[ada].level, gm[ada].xp) == (level, xp)


def test_give(gm, ada):
    gm.run(ada, 'give "Potion"\ngive d3 "Gems" worth 50\ngive 0 "Nothing"', dice={"roll": [3]})
    assert [(i.name, i.quantity, i.price) for i in items_of(gm.campaign, ada)] == [("Potion", 1, 0), ("Gems", 3, 5000)]
    assert gm.told() == ["It for Ada: Potion, Gems ×3."]


@pytest.mark.parametrize("stashed", [False, True])
def test_take_removes_one_and_value_is_the_price_of_one(gm, ada, stashed):
    owner = None if stashed else ada
    gm.item(owner, "Gem", quantity=3, price=40 * GP)
    gm.define(toml("service", "It", "gain value(thing) / 2\ntake thing", asks=ASKS, takes_turn=False))
    gm.buy(ada, answers={"thing": gm.thing(ada, "Gem")})
    assert (gm.gold(ada), gm.items(owner), gm.told()) == (120, [("Gem", 2)], ["It takes Gem."])


def test_identify(gm, ada):
    gm.item(ada, "Ring", true_name="Ring of rain")
    gm.define(toml("service", "It", "identify thing", asks=ASKS, takes_turn=False))
    gm.buy(ada, answers={"thing": gm.thing(ada, "Ring")})
    assert (gm.items(ada), gm.told()) == ([("Ring of rain", 1)], ["Ring is really Ring of rain."])
    gm.buy(ada, answers={"thing": gm.thing(ada, "Ring of rain")})
    assert gm.told() == ["Ring of rain is just what it seems."]


def test_what_is_done_to_a_secret_item_is_secret(gm, ada):
    gm.item(ada, "Idol", secret=True)
    gm.define(toml("service", "It", "identify thing; take thing", asks=ASKS, takes_turn=False))
    gm.buy(ada, answers={"thing": gm.thing(ada, "Idol")})
    assert (gm.items(ada), [text for text in gm.heard() if "Idol" in text]) == ([], [])


def test_an_item_that_is_not_theirs_or_is_taken_twice_is_refused(gm, ada):
    gm.item(bo := gm.character("Bo"), "Idol")
    gm.define(toml("service", "It", "gain 5; take thing; take thing", asks=ASKS, takes_turn=False))
    answers = {"thing": gm.thing(bo, "Idol")}
    before = dump(gm.campaign)
    for buyer, reason in ((ada, "They no longer have the Idol."), (bo, "no longer")):
        with pytest.raises(Refused, match=reason):
            gm.buy(buyer, answers=answers, overrule=True)
    assert dump(gm.campaign) == before


@pytest.mark.parametrize("step", ["take", "identify"])
def test_later_steps_leave_an_item_alone_once_it_is_anothers(gm, ada, step):
    bo, idol = gm.character("Bo"), gm.item(ada, "Idol", true_name="Fake")
    gm.define(toml("service", "It", f"after 2 days: {step} thing", asks=ASKS, takes_turn=False))
    gm.buy(ada, answers={"thing": gm.thing(ada, "Idol")})
    gm.kill(ada, estate=bo)
    gm.do(revive, ada, dice={"reversal": ["stays"]})
    gm.advance(2)
    assert ([item.id for item in items_of(gm.campaign, bo)], gm.items(bo)) == ([idol], [("Idol", 1)])
    assert gm.paused == ["Ada's It is paused. They no longer have the Idol."]


@pytest.mark.parametrize(
    ("steps", "wounds"), [("hurt 5", 5), ("hurt 50", 11), ("hurt 5; heal 2", 3), ("hurt 5; heal 50; hurt 1", 1)]
)
def test_wounds(gm, ada, steps, wounds):
    assert (gm.run(ada, f'{steps}\nresult "{{wounds}}"'), gm[ada].wounds) == (str(wounds), wounds)


def test_wounds_count_up_where_no_hit_points_are_recorded(gm):
    bo = gm.character("Bo")
    assert (gm.run(bo, 'hurt 50\nresult "{hp}"'), gm[bo].wounds) == ("0", 50)


def test_a_death_has_its_succession_and_leaves_what_the_whole_run_gave(gm, ada):
    heir = gm.follower(ada, "Wat", class_name="Fighter", kind="", level=1)
    gm.run(ada, 'die "A duel"\ngain 7\ngive "Medal"', dice={"heir": [str(heir)], "estate": [str(heir)]})
    assert (gm[ada].status, gm[ada].fate, gm[heir].player_id) == (Status.DEAD, "A duel", gm[ada].player_id)
    assert (gm.gold(ada), gm.gold(heir), gm.items(heir)) == (0, 107, [("Medal", 1)])
    check_everything(gm.campaign)


def test_reviving_another_is_paid_by_the_buyer_and_falls_on_the_subject(gm, ada):
    bo = gm.character("Bo", purse=40 * GP)
    gm.kill(ada)
    gm.advance(3)
    steps = 'pay 15\nowe short to "The temple"\nrevive\nheal 2\nxp 5\nmark "Pale"\ngive "Shroud"\nresult "{gold}"'
    gm.define(toml("service", "It", steps, cost="days_dead x 10", who="dead", for_others=True, takes_turn=False))
    assert gm.buy(bo, subject_id=ada) == "0"
    assert (gm.gold(bo), gm.held(bo), gm.marks(bo), gm.items(bo)) == (0, [("Debt to The temple", -5)], {}, [])
    assert (gm.gold(ada), gm.held(ada), gm.marks(ada), gm.items(ada)) == (100, [], {"Pale": 1}, [("Shroud", 1)])
    assert (gm[ada].status, gm[ada].hp_left, gm[ada].xp) == (Status.ACTIVE, 3, 4105)
    assert engagement_of(gm.campaign, ada).doing.startswith("recovering until")


def test_busy_days_add_up_and_put_back_an_order(gm, ada):
    gm.order(ada, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 0, 5))
    gm.advance(1)
    gm.run(ada, "busy 2 days; busy 1 day")
    gm.advance(20)
    assert sorted(run[:3] for run in gm.past_runs(ada)) == [("busy", 1, 3), ("busy", 3, 4), ("project", 0, 8)]


def test_jail_does_not_cut_busy_days_short(gm, ada):
    gm.run(ada, "busy 5 days; jail 2 days")
    gm.advance(5)
    assert [run[:3] for run in gm.past_runs(ada)] == [("jail", 0, 2), ("busy", 0, 5)]


def test_busy_days_put_back_an_order_that_is_between_two_steps(gm):
    sage = gm.character("Sage", class_name="Magic-user", purse=90_000 * GP)
    gm.define(toml("holding", "Ague", "busy 3 days; close", every=7))
    gm.order(sage, "research", ResearchPlan("Frost", level=1, approved=True))
    gm.open(sage, "Ague")
    gm.advance(7)
    assert [(order.step, order.due) for order in gm.queue(sage)] == [(2, 17)]


def test_jail_days_add_up_and_break_off_an_order(gm, ada):
    gm.define(toml("activity", "Nap", days="9") + toml("service", "It", "jail 2 days; jail 3 days", takes_turn=False))
    gm.begin(ada, "Nap")
    gm.buy(ada)
    gm.advance(10)
    assert gm.past_runs(ada) == [("own:Nap", 0, 0, "broken off"), ("jail", 0, 5, "freed")]


def test_a_charge_holds_them_until_the_verdict_and_its_jail_adds_up(gm, ada):
    gm.run(ada, 'jail 2 days; charge "Brawling"; charge "Oaths"')
    assert gm.paused == ["Ada is charged with Brawling and Oaths, and held for a verdict."]
    gm.do(law.record_verdict, ada, Verdict(jail_days=3))
    assert (standing(gm.campaign, ada).jailed_until, gm.paused) == (5, [])


def test_marks_on_the_subject_and_on_the_town_are_apart(gm, ada):
    gm.run(ada, 'mark "Fame" + 2; mark "fame" - 5; town mark "Fame" for 2 days; mark "Wanted"; town mark "War" + 4')
    assert (gm.marks(ada), gm.marks(None)) == ({"Fame": -3, "Wanted": 1}, {"Fame": 1, "War": 4})
    assert gm.run(ada, 'unmark "Wanted"; town unmark "War"\nresult "{mark("Fame") + town("Fame")}"') == "−2"
    assert (gm.marks(ada), gm.marks(None)) == ({"Fame": -3}, {"Fame": 1})
    gm.advance(2)
    assert (gm.marks(ada), gm.marks(None)) == ({"Fame": -3}, {})


@pytest.mark.parametrize("in_session", [True, False])
def test_sold_out_is_for_this_session_or_else_the_next(gm, ada, in_session):
    if in_session:
        gm.start_session()
    gm.run(ada, 'sold out "Oil"')
    if not in_session:
        gm.start_session()
    assert list(sold_out(gm.campaign)) == ["Oil"]
    gm.do(session.end_session)
    gm.start_session()
    assert list(sold_out(gm.campaign)) == []


def test_say_note_and_rumour_each_have_their_readers(gm, ada):
    gm.run(ada, 'say "Bells."; note "A spy."; rumour "{name} is rich."')
    assert (gm.told(2), gm.heard()[-1]) == (["It for Ada: Bells.", "A spy."], "It for Ada: Bells.")
    assert [card.text for card in public_cards(gm.campaign, range(1))] == ["Ada is rich."]


@pytest.mark.parametrize(("answer", "result"), [("yes", "Saved"), ("no", "done")])
def test_ask(gm, ada, answer, result):
    assert gm.run(ada, 'if ask("Did {name} save?"): result "Saved"', dice={"ask": [answer]}) == result


def test_a_row_of_a_once_table_is_rolled_over_until_all_have_come_up_or_it_is_reset(gm, ada):
    gm.define(OMENS)
    for total in (2, 1):
        gm.do(procedures.roll_table, "Omens", ada, dice={"roll": [total]})
    assert gm.told(3) == ["Omens for Ada: A coin for Ada. +1 gp.", "Omens for Ada: A crow.", "It is a spy."]
    gm.refused("2 is rolled over here.", procedures.roll_table, "Omens", ada, dice={"roll": [2]})
    gm.do(procedures.roll_table, "Omens", ada, dice=RandomDice(Random(0)))
    assert gm.marks(None) == {"Mud": 1}
    gm.do(procedures.roll_table, "Omens", ada, dice={"roll": [2]})
    gm.do(procedures.reset_table, "Omens")
    gm.do(procedures.roll_table, "Omens", ada, dice={"roll": [2]})
    assert gm.gold(ada) == 103


def test_a_table_rolled_for_no_one_changes_only_the_town(gm):
    gm.define(OMENS)
    gm.do(procedures.roll_table, "Omens", dice={"roll": [2]})
    assert gm.told(2) == ["Omens: A coin for someone.", "It was rolled for no one, so this was not done: gain 1"]
    gm.do(procedures.roll_table, "Omens", dice={"roll": [3]})
    assert (gm.gold(None), gm.marks(None)) == (0, {"Mud": 1})


def test_a_run_of_every_step_is_one_step_to_undo(gm, ada):
    gm.item(ada, "Ring", true_name="Ring of rain", quantity=2)
    steps = """pay 120; owe short to "Inn"; gain 3; xp 5000; give "Cup"; identify thing; take thing; hurt 3; heal 1
busy 1 day; jail 2 days; charge "Noise"; mark "A" for 2 days; town mark "B"; sold out "Oil"; open "Box" with 4
table "Omens"; say "a"; note "b"; rumour "c"
after 2 days: gain 1
die "Joy\""""
    gm.define(toml("service", "It", steps, asks=ASKS, once_a_session=True) + toml("holding", "Box") + OMENS)
    gm.start_session()
    before = dump(gm.campaign)
    gm.buy(ada, answers={"thing": gm.thing(ada, "Ring")}, dice={"roll": [2], "hit_die": [4], "estate": ["fund"]})
    after = dump(gm.campaign)
    assert (gm.gold(None), gm.held(None), gm[ada].level) == (4, [("Debt to Inn", -20), ("Box", 4)], 4)
    check_everything(gm.campaign)
    assert (undo(gm.campaign).label, dump(gm.campaign)) == ("It for Ada", before)
    redo(gm.campaign)
    assert dump(gm.campaign) == after


def test_a_jail_term_that_ran_out_while_they_were_dead_takes_nothing_off_a_new_one(gm, ada):
    gm.run(ada, "jail 2 days")
    gm.kill(ada)
    gm.advance(30)
    gm.define(toml("service", "It", "revive; jail 3 days", for_others=True, takes_turn=False))
    gm.buy(gm.character("Bo"), subject_id=ada)
    assert standing(gm.campaign, ada).jailed_until == 33


@pytest.mark.parametrize("day", [-400, 4000])
def test_setting_the_date_leaves_the_dead_dead_for_as_long(gm, ada, day):
    bo = gm.character("Bo")
    gm.kill(ada)
    gm.advance(3)
    gm.do(set_date, day)
    gm.define(toml("service", "It", 'result "{days_dead}"', who="dead", for_others=True, takes_turn=False))
    assert gm.buy(bo, subject_id=ada) == "3"
