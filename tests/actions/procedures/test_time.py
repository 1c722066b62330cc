"""Holdings, events and later steps, as the clock moves."""

import pytest
from msgspec import structs

from app.actions import delve, holdings, marks, session
from app.actions.downtime import clock
from app.actions.downtime.scheduler import try_again
from app.actions.house_rules import change_house_rules
from app.actions.party import retire
from app.actions.people import gain_or_spend
from app.actions.play import undo
from app.actions.recurring import drop_later_steps, set_event_day
from app.actions.revival import revive
from app.actions.succession import hand_on_estate
from app.actions.wounds import wound
from app.views.base import ruleset
from app.views.briefing.coming import coming_up
from app.views.downtime.report import reports
from app.views.holdings import holdings_of, later_steps
from rules.money import GP
from rules.people import Status
from rules.refusal import Refused
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script, dump, replaced
from tests.own import toml
from tests.stress.invariants import check_everything

RENT = toml("holding", "Rent", "pay 10", every=7)
EACH = {"for_": "each character"}


def test_the_order_of_a_day(gm, osric, nyx):
    gm.define(
        toml("event", "Second", 'say "event 1 {name}"', every=2, who='name != "Brand"', **EACH)
        + toml("event", "First", 'say "event 2"', every=2)
        + toml("holding", "New", 'say "newer holding"', every=2)
        + toml("holding", "Old", 'say "older holding"', every=2)
        + toml("service", "It", 'mark "Fame" for 2 days\nafter 2 days: say "later"')
        + toml("activity", "Napping", 'say "result"', days="2", cost='mark("Fame")')
    )
    gm.open(nyx, "Old")
    gm.open(osric, "New")
    gm.buy(osric)
    gm.begin(osric, "Napping", times=2)
    gm.advance(2)
    assert gm.told(10)[:-1] == [
        *("Napping for Osric: result.", "It for Osric: later.", "Old for Nyx: older holding."),
        *("New for Osric: newer holding.", "Second for Osric: event 1 Osric.", "Second for Nyx: event 1 Nyx."),
        *("First: event 2.", "Osric starts napping, for 1 gp.", "Osric is no longer marked Fame."),
    ]


def test_later_steps_run_whatever_the_subject_is_doing_unless_dead_or_gone(gm, trio):
    people = [*trio, gm.character("Dunn", purse=500 * GP)]
    for who in people:
        gm.run(who, "n = 3\nafter n days: gain n\nn = 50")
    gm.run(people[0], "jail 9 days")
    gm.kill(people[2])
    gm.do(retire, people[3], dice=Script({"estate": ["no one"]}))
    gm.do(delve.leave_on_delve, [people[1]])
    gm.define("")
    gm.advance(3, overrule=True)
    assert ([gm.gold(who) for who in people], later_steps(gm.campaign)) == ([503, 503, 500, 500], [])


def test_later_steps_for_another_move_the_buyers_coins(gm, osric, nyx):
    gm.define(toml("service", "It", "after 1 day: pay 5; xp 7", for_others=True))
    gm.buy(osric, subject_id=nyx)
    gm.advance(1)
    assert (gm.gold(osric), gm.gold(nyx), gm[osric].xp, gm[nyx].xp) == (495, 500, 0, 7)
    assert [(each.totals.name, each.totals.coin, each.totals.xp) for each in reports(gm.campaign)] == [
        ("Osric", -5 * GP, 0),
        ("Nyx", 0, 7),
    ]


def test_later_steps_of_a_holding_grow_it_while_it_lasts(gm, osric):
    gm.define(toml("holding", "Field", "after 3 days: grow 5; gain 1", every=2))
    field = gm.open(osric, "Field")
    gm.advance(5)
    assert (gm.held(osric), gm.gold(osric)) == ([("Field", 5)], 501)
    gm.do(holdings.close_holding, field, settle=False)
    gm.advance(9)
    assert (gm.gold(osric), gm.paused) == (502, [])


def test_later_steps_that_fail_wait_to_be_tried_again_or_dropped(gm, osric, nyx):
    for who in (osric, nyx):
        gm.run(who, "after 1 day: gain 6 / (gold - 500)")
    gm.advance(4)
    gm.do(gain_or_spend, osric, 2 * GP, "")
    gm.do(try_again)
    assert (gm.gold(osric), [text[:19] for text in gm.paused]) == (505, ["Nyx's It is paused."])
    gm.do(drop_later_steps, later_steps(gm.campaign)[0].id)
    assert (gm.paused, gm.told()) == ([], ["The GM drops what was to follow It."])


def test_a_holding_runs_from_its_opening_while_its_owner_is_jailed_busy_or_below(gm, trio):
    gm.advance(2)
    gm.run(trio[0], "jail 30 days")
    gm.run(trio[1], "busy 30 days", RENT)
    for who in trio:
        gm.open(who, "Rent")
    gm.do(delve.leave_on_delve, [trio[2]])
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(15)))
    assert (gm.days_of("Rent"), [gm.gold(who) for who in trio]) == ([9, 9, 9, 16, 16, 16], [480] * 3)


def test_a_holding_can_kill_someone_who_is_below(gm, osric, nyx):
    gm.define(toml("holding", "Curse", 'die "The curse"', every=2))
    gm.open(osric, "Curse")
    gm.do(delve.leave_on_delve, [osric, nyx])
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(3, 100 * GP)), dice={"estate": ["no one"]})
    assert (gm[osric].status, gm[osric].ended_day, gm.gold(osric) + gm.gold(nyx)) == (Status.DEAD, 2, 1100)
    check_everything(gm.campaign)


@pytest.mark.parametrize("to_fund", [False, True])
def test_a_holding_of_the_dead_waits_and_passes_with_the_estate(gm, osric, nyx, to_fund):
    gm.define(RENT)
    gm.open(osric, "Rent", balance=3 * GP)
    gm.kill(osric)
    gm.advance(16)
    assert gm.gold(osric) == 500
    gm.do(hand_on_estate, osric, dice={"estate": ["fund" if to_fund else str(nyx)]})
    gm.advance(5)
    heir = None if to_fund else nyx
    assert (gm.days_of("Rent"), gm.held(heir), gm.gold(heir)) == ([21], [("Rent", 3)], 490 if to_fund else 990)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm.held(heir), gm.held(osric)) == ([], [("Rent", 3)])


def test_a_holding_follows_its_definition_and_keeps_its_balance_without_one(gm, osric):
    gm.define(RENT)
    gm.open(osric, "Rent", balance=4 * GP)
    gm.advance(8)
    gm.define(toml("holding", "Rent", "pay 1", every=3))
    gm.advance(3)
    gm.switch(on=False)
    gm.advance(6)
    gm.switch(on=True)
    gm.advance(2)
    gm.define("")
    gm.advance(9)
    assert (gm.days_of("Rent"), gm.gold(osric), gm.held(osric)) == ([7, 10, 19], 488, [("Rent", 4)])


def test_a_holding_keeps_names_that_the_gm_can_edit_and_closing_drops_its_balance(gm, osric):
    steps = "weeks = weeks + 1\ngrow rate\nif weeks > 4: close\ngain weeks"
    gm.define(toml("holding", "Farm", steps, every=7, asks={"rate": "money"}))
    farm = gm.open(osric, "Farm", {"rate": 2 * GP})
    gm.advance(14)
    gm.do(holdings.edit_holding, farm, 10 * GP, {"weeks": 3, "rate": 2})
    assert gm.told() == ["The GM corrects Farm: balance 4 gp → 10 gp, weeks 2 → 3."]
    gm.advance(7)
    assert (gm.held(osric), gm.gold(osric)) == ([("Farm", 12)], 507)
    gm.advance(30)
    assert (gm.held(osric), gm.gold(osric), gm.days_of("Farm for Osric comes to an end.")) == ([], 507, [28])


def test_paying_in_and_drawing_take_no_turn(gm, osric):
    gm.define(toml("holding", "Bank"))
    bank = gm.open(osric, "Bank", balance=100 * GP, through_purse=True)
    gm.do(holdings.pay_in, bank, 50 * GP)
    gm.do(holdings.pay_in, bank, -150 * GP)
    assert not gm.refused("Bank holds 0 gp, which is less than 1 cp.", holdings.pay_in, bank, -1).final
    assert not gm.refused("Osric", holdings.pay_in, bank, 500 * GP + 1).final
    gm.do(holdings.pay_in, bank, -20 * GP, overrule=True)
    assert (gm.held(osric), gm.gold(osric), gm.turn) == ([("Bank", -20)], 520, "Osric")
    gm.do(holdings.close_holding, bank)
    assert (gm.held(osric), gm.gold(osric), gm.told()) == ([], 500, ["Osric closes Bank, paying 20 gp."])


def test_a_debt_takes_no_interest_and_goes_when_it_is_paid(gm, osric):
    gm.do(holdings.add_debt, osric, holdings.DebtSheet("The inn", 30 * GP))
    gm.advance(100)
    [debt] = holdings_of(gm.campaign, osric)
    gm.refused("Only 30 gp is owed.", holdings.pay_in, debt.id, 30 * GP + 1, overrule=True)
    gm.do(holdings.pay_in, debt.id, 30 * GP)
    assert (gm.held(osric), gm.gold(osric), gm.told()) == ([], 470, ["Osric pays 30 gp to The inn."])


def test_who_is_checked_only_when_a_holding_is_opened(gm, osric):
    gm.define(toml("holding", "Rent", "pay 10", every=7, who="level > 8"))
    with pytest.raises(Refused, match="Rent is not for Osric: it needs level > 8"):
        gm.open(osric, "Rent")
    gm.open(osric, "Rent", overrule=True)
    gm.advance(7)
    assert gm.gold(osric) == 490


def test_the_partys_holdings_and_the_towns_events_use_the_fund(gm, osric):
    tithe = toml("event", "Tithe", 'pay gold / 2 + balance("Guild")', every=8)
    gm.define(toml("holding", "Hall", 'pay 40\nowe short to "Guild"\ngain 100', every=7) + tithe)
    gm.do(gain_or_spend, None, 30 * GP, "")
    gm.open(None, "Hall")
    gm.advance(8)
    assert (gm.gold(None), gm.held(None), gm.gold(osric)) == (60, [("Hall", 0), ("Debt to Guild", -10)], 500)


@pytest.mark.parametrize("steps", ["xp 1", "gain level", "hurt 1", 'mark "A"', 'die "A"', "busy 1 day", 'say "{name}"'])
def test_a_party_holding_that_needs_a_subject_is_paused(gm, steps):
    gm.define(toml("holding", "Hall", f"gain 1\n{steps}", every=1))
    gm.open(None, "Hall")
    assert (gm.advance(3).arrived, gm.gold(None), gm.days_of("Hall is paused.")) == (True, 0, [1])


def test_a_paused_holding_and_event_keep_their_days_once_mended(gm, osric, nyx):
    def define(amount):
        gm.define(
            toml("holding", "Rent", f"pay {amount}", every=7) + toml("event", "Tax", f"pay {amount}", every=7, **EACH)
        )

    gm.do(gain_or_spend, osric, 10 * GP, "")
    define("10 / (gold - 500)")
    gm.open(nyx, "Rent")
    gm.advance(17)
    assert (gm.gold(osric), [text.partition(".")[0] for text in gm.paused]) == (
        510,
        ["Nyx's Rent is paused", "Tax is paused"],
    )
    define("1")
    gm.do(try_again)
    gm.advance(11)
    assert (gm.days_of("Rent for"), gm.days_of("Tax for Nyx"), gm.paused) == ([17, 21, 28], [17, 21, 28], [])


@pytest.mark.parametrize("removed", [True, False])
def test_what_was_paused_no_longer_waits_once_it_is_removed_or_off(gm, removed):
    gm.define(toml("event", "Tax", "gain 1 / gold", every=1) + toml("holding", "Rent", "gain 1 / gold", every=1))
    gm.open(None, "Rent")
    gm.advance(1)
    assert len(gm.paused) == 2
    if removed:
        gm.define("")
    else:
        gm.switch(on=False)
    assert gm.paused == []
    gm.do(gain_or_spend, None, 1 * GP, "")
    gm.do(try_again)
    assert gm.gold(None) == 1


def test_an_event_counts_from_when_it_was_added_or_switched_on(gm):
    gm.advance(3)
    gm.define(toml("event", "Fair", "gain 1", every=5))
    gm.advance(11)
    gm.switch(on=False)
    gm.advance(2)
    gm.switch(on=True)
    gm.advance(6)
    assert gm.days_of("Fair") == [8, 13, 21]


def test_events_on_an_occasion(gm, osric, nyx, brand):
    dues = toml("event", "Dues", "pay 1", when="session starts", **EACH)
    gm.define(dues + toml("event", "Toll", "gain 5", when="party returns"))
    gm.kill(brand)
    gm.do(delve.leave_on_delve, [osric])
    assert gm.gold(None) == 0
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(1)))
    gm.do(session.end_session)
    gm.start_session(osric)
    gm.advance(50)
    assert [gm.gold(who) for who in (None, osric, nyx, brand)] == [5, 499, 499, 500]


def test_a_return_befalls_only_those_who_return(gm, osric, nyx, brand):
    gm.define(toml("event", "Toll", "pay 5", when="party returns", **EACH))
    first, second = gm.do(delve.leave_on_delve, [osric]), gm.do(delve.leave_on_delve, [nyx])
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(1)), second)
    assert [gm.gold(who) for who in (osric, nyx, brand)] == [500, 495, 500]
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(1)), first)
    assert [gm.gold(who) for who in (osric, nyx, brand)] == [495, 495, 500]


def test_a_mark_that_lapses_says_so(gm, osric):
    gm.run(osric, 'mark "Blessed" for 7 days')
    assert gm.told() == ["Osric is marked Blessed, for 7 days."]


def test_a_mark_of_which_only_some_lapses_says_so(gm, osric):
    gm.run(osric, 'mark "Gloom" + 1; mark "Gloom" + 2 for 3 days')
    assert gm.told() == ["Osric is marked Gloom 3, 2 of it for 3 days."]
    assert [each.text for each in coming_up(gm.campaign)] == ["Gloom partly wears off for Osric."]
    gm.advance(3)
    assert gm.days_of("Osric's Gloom partly wears off, to 1.") == [3]


def test_a_report_sums_open_and_secret_payments_apart(gm, osric):
    gm.define(RENT)
    gm.open(osric, "Rent"), gm.open(osric, "Rent", secret=True)
    gm.advance(14)
    assert [(line.text, line.secret) for line in reports(gm.campaign)[0].lines] == [
        ("Routine: Rent ×2, −20 gp.", False),
        ("Routine: Rent ×2, −20 gp.", True),
    ]


@pytest.mark.parametrize("day", [-50, 400])
def test_setting_the_date_runs_nothing_and_keeps_the_days_left(gm, osric, day):
    service = toml("service", "It", 'busy 5 days; mark "Fame" for 6 days\nafter 4 days: say "Later"')
    gm.define(RENT + toml("event", "Fair", "gain 1", every=9) + service)
    gm.open(osric, "Rent")
    gm.buy(osric)
    gm.advance(2)
    gm.do(clock.set_date, day)
    gm.advance(7)
    told = ("It for Osric: Later", "Osric is no longer busy", "Osric is no longer marked", "Rent", "Fair")
    assert [gm.days_of(text) for text in told] == [[day + days] for days in (2, 3, 4, 5, 7)]


def test_an_advance_with_all_of_them_is_one_step_to_undo(gm, osric):
    gm.define(toml("holding", "Rent", 'pay 1; n = n + 1; mark "A" for 2 days\nafter 1 day: xp 1', every=2))
    gm.open(osric, "Rent")
    before = dump(gm.campaign)
    gm.advance(9)
    assert (gm.gold(osric), gm[osric].xp, gm.marks(osric)) == (496, 4, {"A": 1})
    undo(gm.campaign)
    assert dump(gm.campaign) == before


def test_the_report_sums_up_routine_payments_in_a_line_for_each(gm, osric):
    bank = toml("holding", "Bank", "grow 1", every=14)
    gm.define(RENT + bank + toml("event", "Fair", 'gain 2\nif gold = 4: say "Bells."', every=14))
    gm.open(osric, "Rent")
    gm.open(osric, "Bank")
    gm.advance(28)
    assert [
        (each.totals.name, each.totals.coin, [line.text for line in each.lines]) for each in reports(gm.campaign)
    ] == [
        ("The party and the town", 4 * GP, ["Routine: Fair, +2 gp.", "Fair: Bells. +2 gp."]),
        ("Osric", -40 * GP, ["Routine: Rent ×4, −40 gp; Bank ×2, +2 gp on its balance."]),
    ]


def test_the_gm_sets_a_mark_in_place_of_what_there_was(gm, osric):
    gm.run(osric, 'mark "Fame" + 2; mark "Fame" for 9 days')
    gm.do(marks.set_mark, osric, marks.MarkSheet("FAME", 7, 2))
    assert (gm.marks(osric), gm.told()) == ({"FAME": 7}, ["Osric is marked FAME 7, for 2 days."])
    gm.advance(2)
    assert gm.marks(osric) == {}


def test_closing_a_holding_that_owes_more_than_the_purse_is_refused(gm, osric):
    gm.define(toml("holding", "Loan"))
    loan = gm.open(osric, "Loan", balance=-501 * GP)
    assert not gm.refused("501 gp", holdings.close_holding, loan).final


def test_the_calendar_takes_so_many_later_steps_and_no_more(gm, osric, monkeypatch):
    monkeypatch.setattr("app.actions.effects.MOST_LATER", 2)
    gm.run(osric, "after 1 day: gain 1\nafter 2 days: gain 1")
    with pytest.raises(Refused, match="At most 2 steps can wait on the calendar"):
        gm.run(osric, "after 1 day: gain 1")


def test_an_order_under_way_follows_a_class_that_is_renamed(gm, osric):
    gm.define(toml("activity", "It", 'if class = "Fighter": gain 3', days="2"))
    gm.begin(osric)
    fighter, *others = ruleset(gm.campaign).classes
    gm.house_rule("classes", (structs.replace(fighter, name="Warrior"), *others))
    gm.advance(2)
    assert (gm[osric].class_name, gm.gold(osric)) == ("Warrior", 503)


def test_a_holding_keeps_its_latest_name_when_its_definition_goes(gm, osric):
    gm.define(RENT)
    gm.open(osric, "Rent")
    own = ruleset(gm.campaign).procedures
    renamed = (structs.replace(own.holding[0], name="Lease"),)
    gm.do(change_house_rules, replaced(ruleset(gm.campaign), "procedures.holding", renamed))
    gm.define("")
    assert gm.held(osric) == [("Lease", 0)]


def test_a_paused_event_falls_on_the_day_that_was_set(gm):
    gm.define(toml("event", "Harvest", 'say "{1 / town("Crop")} sheaves"', every=30))
    gm.advance(30)
    gm.define(toml("event", "Harvest", 'say "Sheaves"', every=30))
    gm.do(set_event_day, "Harvest", 100)
    gm.advance(80)
    assert gm.days_of("Harvest:") == [100]


def test_a_paused_order_starts_once_its_doer_has_healed(gm):
    gm.define(toml("activity", "It", 'say "Done"', days="40", who="wounds = 0"))
    maud = gm.character("Maud", hp=20)
    gm.begin(maud, wait=1)
    gm.do(wound, maud, 10)
    gm.advance(5)
    assert (gm.today, gm.advance(14).arrived, gm.queue(maud)[0].began) == (1, True, 5)
