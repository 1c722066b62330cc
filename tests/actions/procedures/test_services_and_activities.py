"""The fields of the GM's own services and activities."""

from random import Random

import pytest

from app.actions import delve, session
from app.actions.downtime import orders
from app.actions.downtime.scheduler import try_again
from app.actions.items import give_item
from app.actions.people import gain_or_spend
from app.actions.play import perform
from app.actions.procedures import buy_service
from app.views.downtime.engagements import engagement_of
from app.views.downtime.offers import offers
from app.views.downtime.orders import Stage
from rules.money import GP
from rules.people import Status
from rules.procedures.forms import answers_type
from rules.refusal import Refused
from rules.rollers import Ask, Tape
from tests.gm import dump
from tests.own import toml
from tests.stress.invariants import check_everything

NO_ANSWERS = answers_type(())()


@pytest.mark.parametrize(("takes_turn", "turn"), [(True, "Nyx"), (False, "Osric")])
def test_takes_turn(gm, osric, nyx, takes_turn, turn):
    gm.define(toml("service", "It", cost="10", takes_turn=takes_turn))
    gm.buy(osric)
    assert (gm.turn, gm.gold(osric), gm.told()) == (turn, 490, ["It for Osric: −10 gp."])


def test_a_service_waits_for_the_buyers_turn(gm, nyx):
    gm.define(toml("service", "It"))
    assert not gm.refused("turn", buy_service, nyx, "It", NO_ANSWERS).final


@pytest.mark.parametrize("steps", ["jail 2 days", 'charge "Noise"', 'die "Joy"'])
def test_a_service_that_removes_its_buyer_passes_the_turn_once(gm, osric, steps):
    gm.define(toml("service", "It", steps))
    gm.buy(osric, dice={"estate": ["no one"]} if "die" in steps else None)
    assert gm.turn == "Nyx"


def test_a_service_that_takes_no_turn_still_needs_its_buyer_in_town(gm, osric, nyx):
    gm.run(nyx, "jail 2 days")
    gm.do(delve.leave_on_delve, [osric])
    for buyer, reason in ((osric, "delve"), (nyx, "jail")):
        assert not gm.refused(reason, buy_service, buyer, "It", NO_ANSWERS).final


def test_once_a_session_is_for_each_character(gm, osric, nyx):
    gm.define(toml("service", "It", "gain 1", once_a_session=True, takes_turn=False))
    gm.buy(osric)
    gm.buy(nyx)
    gm.refused("Osric has had It this session already.", buy_service, osric, "It", NO_ANSWERS)
    gm.buy(osric, overrule=True)
    gm.do(session.end_session)
    gm.start_session()
    gm.buy(osric)
    gm.refused("this session already", buy_service, osric, "It", NO_ANSWERS)
    assert (gm.gold(osric), gm.gold(nyx)) == (503, 501)


def test_only_a_service_for_others_takes_another_subject_and_the_dead_buy_nothing(gm, osric, nyx):
    gm.define(toml("service", "It", takes_turn=False))
    gm.refused("It cannot be bought for another.", buy_service, osric, "It", NO_ANSWERS, nyx, overrule=True)
    gm.kill(nyx)
    gm.refused("Nyx is no longer in play.", buy_service, nyx, "It", NO_ANSWERS, overrule=True)


def test_an_overruled_cost_leaves_the_purse_owing(gm, osric):
    gm.define(toml("service", "It", 'result "{gold}"', cost="600", who="level > 1", why_not="{name} is too green."))
    refusal = gm.refused("Osric is too green.", buy_service, osric, "It", NO_ANSWERS)
    assert (refusal.final, gm.buy(osric, overrule=True), gm.gold(osric)) == (False, "−100", -100)


def test_every_kind_of_ask(gm, osric):
    gm.item(osric, "Idol")
    gm.define("""[[service]]
name = "It"
cost = "stake + n x size"
steps = 'if size = "BIG": result "{n} {stake} {word} {thing} {size} {size + 0}"'
asks = [
    { name = "n", kind = "number" }, { name = "stake", kind = "money" }, { name = "word", kind = "text" },
    { name = "thing", kind = "item" }, { name = "size", label = "Size?", kind = "choice", choices = { Big = 2.5 } },
]""")
    answers = {"n": 4, "stake": 150, "word": "{gold}", "thing": gm.thing(osric, "Idol")}
    with pytest.raises(Refused, match="“Size\\?” needs an answer"):
        gm.buy(osric, answers=answers, overrule=True)
    assert (gm.buy(osric, answers=answers | {"size": "Big"}), gm.gold(osric)) == ("4 1.5 {gold} Idol Big 2.5", 488.5)


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("gain 1 / (level - 1)", "zero"),
        ("gain 1,000,000 x 1,000,000 x 2", "1,000,000,000,000"),
        ("busy 40,000 days", "36,500"),
        ("\n".join(['open "Box"; open "Box"'] * 101), "200 holdings|too much"),
    ],
    ids=["zero", "number", "days", "holdings"],
)
def test_a_service_that_breaks_a_limit_changes_nothing(gm, osric, steps, reason):
    gm.define(toml("service", "It", f"xp 1\n{steps}", cost="5") + toml("holding", "Box"))
    before = dump(gm.campaign)
    with pytest.raises(Refused, match=reason):
        gm.buy(osric, overrule=True)
    assert dump(gm.campaign) == before


def test_what_is_switched_off_is_not_offered(gm, osric):
    gm.define(toml("activity", "Nap"))
    gm.switch(on=False)
    assert [each.key for each in offers(gm.campaign, osric) if ":" in each.key] == []


def test_real_dice_are_asked_for_from_left_to_right(gm, osric):
    gm.define(toml("service", "It", 'gain d6 x 10 + 2d4\nif ask("Does {name} tip?"): pay d(level + 7)', secret=True))
    tape, asked, answers, before = Tape(Random(1), table_rolls=True), [], [3, 5, "yes", 8], dump(gm.campaign)
    while True:
        try:
            tape.rewind()
            perform(gm.campaign, lambda play: buy_service(play, osric, "It", NO_ANSWERS), tape)
            break
        except Ask as ask:
            assert dump(gm.campaign) == before
            asked.append((ask.question.label, ask.secret))
            tape.give(answers.pop(0))
    labels = ["It for Osric (gain)", "It for Osric (gain)", "Does Osric tip?", "It for Osric (pay)"]
    assert (asked, gm.gold(osric)) == ([(label, True) for label in labels], 527)


def test_an_activity_costs_at_its_start_and_runs_at_its_end_with_the_level_that_it_began_with(gm, osric):
    gm.define(toml("activity", "It", "gain level x n", cost="n", days="n + level", asks={"n": "number"}))
    gm.begin(osric, answers={"n": 4})
    gm.do(lambda play: play.change(osric, level=2, xp=2000))
    gm.advance(4)
    assert gm.gold(osric) == 496
    gm.advance(1)
    assert (gm.gold(osric), gm.past_runs(osric)) == (500, [("own:It", 0, 5, "done")])


def test_one_that_does_not_occupy_runs_beside_the_queue_and_through_a_delve(gm, osric):
    gm.define(toml("activity", "It", "gain 7", days="3", occupies=False) + toml("activity", "Nap", days="5"))
    gm.begin(osric, times=2)
    assert engagement_of(gm.campaign, osric) is None
    gm.begin(osric, "Nap")
    gm.do(delve.leave_on_delve, [osric], overrule=True)
    gm.advance(6, overrule=True)
    assert sorted(gm.past_runs(osric)) == [
        *(("own:It", day, day + 3, "done") for day in (0, 3)),
        ("own:Nap", 0, 0, "broken off"),
    ]
    assert gm.gold(osric) == 514


def test_one_of_no_days_is_over_at_once_and_makes_way_for_the_next(gm, osric):
    gm.define(toml("activity", "It", "gain 7", cost="2", days="0") + toml("activity", "Nap", days="2"))
    gm.begin(osric)
    assert (gm.gold(osric), gm.queue(osric)) == (505, [])
    for name in ("Nap", "It", "It", "Nap"):
        gm.begin(osric, name)
    gm.advance(9)
    assert [run[1:3] for run in gm.past_runs(osric)] == [(0, 0), (0, 2), (2, 2), (2, 2), (2, 4)]
    with pytest.raises(Refused, match="It takes no time, so it cannot repeat"):
        gm.begin(osric, until_stopped=True, overrule=True)


def test_one_of_no_days_that_kills_stops_the_orders_that_were_to_start_with_it(gm, osric):
    fatal = toml("activity", "It", 'die "Poison"', days="0", occupies=False)
    gm.define(fatal + toml("activity", "Nap", cost="9", occupies=False))
    for name in ("It", "Nap"):
        gm.begin(osric, name, wait=1)
    gm.advance(1, estate=["no one"])
    assert (gm[osric].status, gm.gold(osric), gm.days_of("Osric starts")) == (Status.DEAD, 500, [1])


def test_one_of_no_days_that_cannot_be_run_is_refused_when_it_is_ordered(gm, osric):
    gm.define(toml("activity", "It", "gain 1 / (level - 1)", cost="2", days="0"))
    gm.refused("zero", orders.give_order, osric, "own:It", NO_ANSWERS)


def test_a_death_at_the_end_of_an_order_ends_the_queue(gm, osric, nyx):
    gm.define(toml("activity", "It", 'gain 5; die "A duel"', cost="1"))
    gm.begin(osric, until_stopped=True)
    gm.advance(5, estate=[str(nyx)])
    assert (gm[osric].fate, gm[osric].ended_day, gm.queue(osric), gm.gold(nyx)) == ("A duel", 1, [], 1004)
    check_everything(gm.campaign)


@pytest.mark.parametrize(("then", "gold"), [("changed", 511), ("removed", 502), ("off", 502)])
def test_a_run_keeps_its_definition_and_the_next_takes_any_new_one(gm, osric, then, gold):
    gm.define(toml("activity", "It", "gain 1", days="2"))
    gm.begin(osric, times=2)
    gm.define("" if then == "removed" else toml("activity", "It", "gain 10", days="2"))
    gm.switch(on=then != "off")
    gm.advance(4)
    assert (gm.gold(osric), gm.queue(osric)) == (gold, [])


def test_an_overruled_who_stays_overruled_and_a_new_one_pauses(gm, osric, nyx):
    gm.define(toml("activity", "It", "pay 200", who='gold > 400 and name = "Nyx"'))
    gm.begin(osric, times=2, overrule=True)
    gm.begin(nyx, times=2)
    gm.advance(1)
    assert [gm.queue(who)[0].state for who in (osric, nyx)] == [Stage.RUNNING, Stage.PAUSED]


def test_an_order_that_fails_is_paused_alone_until_it_is_mended(gm, osric, nyx):
    gm.do(gain_or_spend, nyx, 1 * GP, "")
    gm.define(toml("activity", "It", "xp 5\ngain 1 / (gold - 500)"))
    for who in (osric, osric, nyx):
        gm.begin(who)
    assert gm.advance(5).arrived
    assert (gm[osric].xp, gm[nyx].xp, gm.gold(nyx), len(gm.paused)) == (0, 5, 502, 1)
    gm.do(try_again)
    assert [order.state for order in gm.queue(osric)] == [Stage.FAILED, Stage.QUEUED]
    gm.define(toml("activity", "It", "gain 3"))
    gm.do(try_again)
    assert (gm.gold(osric), gm.paused, [(order.began, order.due) for order in gm.queue(osric)]) == (503, [], [(5, 6)])


def test_an_order_whose_item_has_gone_is_paused_and_can_be_cancelled(gm, osric, nyx):
    idol = gm.item(osric, "Idol")
    gm.define(toml("activity", "It", "take thing; gain 9", asks={"thing": "item"}))
    order = gm.begin(osric, answers={"thing": gm.thing(osric, "Idol")})
    gm.do(give_item, idol, 1, nyx)
    gm.advance(1)
    assert gm.paused == ["Osric cannot finish working on “It”. They no longer have the Idol."]
    gm.do(orders.cancel_order, order)
    assert (gm.paused, gm.items(nyx), gm.gold(osric)) == ([], [("Idol", 1)], 500)


def test_a_repeating_order_whose_days_come_to_none_is_paused(gm, osric):
    gm.define(toml("activity", "Napping", "pay 500", days="gold / 250"))
    gm.begin(osric, "Napping", until_stopped=True)
    [stop] = gm.advance(9).stops
    assert (gm.today, stop.text) == (2, "Osric cannot start napping. Napping takes no time, so it cannot repeat.")
