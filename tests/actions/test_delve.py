import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime.orders import give_order
from app.actions.estates import NO_ONE
from app.actions.experience import gain_xp
from app.actions.market import buy
from app.actions.party import retire
from app.actions.play import undo
from app.actions.session import leave_session
from app.actions.succession import Death, record_death
from app.views.base import state, today
from app.views.chronicle import entries
from app.views.delve import settlement, usual_party
from app.views.delvers import delvers
from app.views.people import items_of, roster
from rules.dice import total_of
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.money import GP
from rules.people import Alignment, Status
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script


def go(gm, **options):
    gm.do(leave_on_delve, usual_party(gm.campaign), **options)


def names(people):
    return " ".join(who.name for who in people)


def scores(gm, report):
    return {
        o.person.name: total_of(o.morale_terms) for o in settlement(gm.campaign, report).survivors if o.morale_terms
    }


@pytest.fixture
def miser(gm):
    """Of level 2, and able to pay for the archer and the torchbearer but not the swordsman."""
    miser = gm.character("Miser", level=2, purse=13 * GP)
    for name, kind in (("Wat", "archer"), ("Col", "swordsman"), ("Ned", "torchbearer")):
        gm.follower(miser, name, kind=kind)
    gm.follower(miser, "Hob", class_name="Fighter")
    gm.start_session()
    return miser


def test_fees_are_paid_at_departure_and_the_unpaid_stay_in_town(gm, miser):
    go(gm)
    assert (names(delvers(gm.campaign)), gm[miser].purse, gm.turn) == ("Miser Hob Wat Ned", 1 * GP, None)
    assert gm.told()[0].endswith("Fees come to 12 gp. Unpaid, and left in town: Col.")
    gm.refused("Miser is on a delve", buy, miser, {"Pole": 1})
    gm.refused("already below", leave_on_delve, [miser], overrule=True)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1)), dice={"morale": [2, 2]})
    assert [who.delves for who in roster(gm.campaign).followers_of(miser)] == [1, 1, 0, 1]
    assert (gm[miser].purse, gm.turn, today(gm.campaign)) == (1 * GP, "Miser", 1)


def test_going_on_credit_is_noted_as_an_overruling(gm, miser):
    go(gm, on_credit=True)
    note = entries(gm.campaign)[1]
    assert (gm[miser].purse, note.secret) == (-19 * GP, True)
    assert note.text == "The GM overrules: The henchmen go on credit. That costs 32 gp; Miser has 13 gp (19 gp short)."


def test_the_absent_and_the_busy_stay_behind_with_their_followers(gm, osric, nyx, brand):
    wat = gm.follower(nyx)
    before = gm[nyx], gm[wat]
    gm.do(leave_session, gm[nyx].player_id)
    gm.do(give_order, brand, "militia", MilitiaPlan(4, "spear"))
    gm.refused("Brand is drilling 4 militia until 1 Sowing. Going breaks that off.", leave_on_delve, [osric, brand])
    go(gm)
    home = gm.do(return_from_delve, DelveReport(ReturnFigures(2, 100 * GP)))
    assert (gm[osric].purse, gm[osric].xp, (gm[nyx], gm[wat])) == (600 * GP, 100, before)
    assert (home.stayed, home.left, home.promotable) == ([], [], [])


def test_the_dead_take_no_share_and_a_bonus_is_ones_own(gm):
    keen, plain, doomed = gm.character("Keen", xp_bonus=10), gm.character("Plain"), gm.character("Doomed")
    hob = gm.follower(keen, "Hob", class_name="Fighter", xp_bonus=5)
    gm.start_session()
    go(gm)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, 1004, 1004), {doomed: "A pit."}))
    assert [(gm[who].xp, gm[who].purse) for who in (keen, plain, hob, doomed)] == [
        (441, 401),
        (401, 401),
        (210, 200),
        (0, 0),
    ]
    assert (state(gm.campaign).fund, gm[doomed].fate, gm[doomed].ended_day) == (2, "A pit.", 1)


@settings(max_examples=30)
@given(treasure=st.integers(0, 10**9), going=st.sets(st.integers(1, 6), min_size=1), dead=st.sets(st.integers(1, 6)))
def test_every_copper_of_a_haul_ends_in_a_purse_or_the_fund(gm, treasure, going, dead):
    if not roster(gm.campaign).people:
        for name in ("Osric", "Nyx"):
            master = gm.character(name, purse=77)
            gm.follower(master, class_name="Thief", purse=5)
            gm.follower(master, fee=0)
        gm.start_session()
    gm.do(leave_on_delve, going)
    report = DelveReport(ReturnFigures(0, treasure), dict.fromkeys(dead, ""))
    gm.do(return_from_delve, report, dice=Script(scenery=("morale", "hit_die")))
    assert sum(gm[who].purse for who in range(1, 7)) + state(gm.campaign).fund == 164 + treasure
    undo(gm.campaign)
    undo(gm.campaign)


def test_one_award_brings_one_level_and_says_what_is_lost(gm):
    osric = gm.character(hp=8, locked_out=True)
    gm.do(leave_on_delve, [osric], overrule=True)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, xp=5000)), dice={"hit_die": [5]})
    assert (gm[osric].level, gm[osric].xp, gm[osric].hp, gm[osric].locked_out) == (2, 3999, 13, False)
    assert gm.told(3) == [
        "Osric's share is 0 gp and 5,000 XP.",
        "Osric reaches level 2 and gains 5 hp.",
        "Osric forgoes 1,001 XP: one award stops short of a second level.",
    ]


@pytest.mark.parametrize(("xp", "ticked", "after"), [(0, True, 2000), (9000, False, 9000)])
def test_a_level_that_the_form_promises_is_gained_even_with_no_xp(gm, xp, ticked, after):
    osric = gm.character(xp=xp)
    gm.do(leave_on_delve, [osric], overrule=True)
    report = DelveReport(ReturnFigures(1), level_anyway=frozenset([osric] * ticked))
    assert settlement(gm.campaign, report).levelled == 1
    gm.do(return_from_delve, report, dice={"hit_die": [5]})
    assert (gm[osric].level, gm[osric].xp, gm[osric].hp) == (2, after, None)


@pytest.mark.parametrize(
    ("hidden", "share", "levelled"), [(2000, 1999, 0), (2000, 2000, 1), (1500, 500, 0), (0, 2000, 1)]
)
def test_a_secret_level_sways_morale_on_the_return_that_announces_it(gm, hidden, share, levelled):
    osric = gm.character()

    def earn(play):
        play.log("Osric reads a forbidden book.", secret=True)
        gain_xp(play, osric, hidden)

    gm.do(earn, dice=Script(scenery=("hit_die",)))
    gm.do(leave_on_delve, [osric], overrule=True)
    home = gm.do(return_from_delve, DelveReport(ReturnFigures(1, xp=share)), dice=Script(scenery=("hit_die",)))
    assert (home.settled.levelled, len(home.risen)) == (levelled, levelled)


def test_past_level_9_hit_points_are_not_rolled(gm):
    thrain = gm.character(class_name="Dwarf", level=9, hp=40)
    gm.do(gain_xp, thrain, 130_000)
    assert (gm[thrain].level, gm[thrain].hp) == (10, 43)


def test_morale_counts_characters_and_retainers_and_a_dead_masters_creed(gm, osric, nyx, brand):
    hob, sib = gm.follower(nyx, "Hob", class_name="Fighter"), gm.follower(nyx, "Sib", class_name="Thief")
    ned = gm.follower(nyx, "Ned")
    gm.follower(osric, alignment=Alignment.LAWFUL)
    go(gm)
    deaths = dict.fromkeys((osric, hob, ned), "")
    assert scores(gm, DelveReport(ReturnFigures(1), deaths)) == {"Wat": 6}
    assert scores(gm, DelveReport(ReturnFigures(1), deaths, frozenset([sib]))) == {"Wat": 7}
    assert scores(gm, DelveReport(ReturnFigures(1, lost=0, levelled=9), deaths)) == {"Wat": 17}


def test_a_death_recorded_in_mid_delve_counts_as_a_loss(gm, osric, nyx):
    gm.follower(osric, alignment=Alignment.LAWFUL)
    go(gm)
    gm.do(record_death, osric, Death())
    gm.do(retire, nyx)
    assert scores(gm, DelveReport(ReturnFigures(1))) == {"Wat": 7}


def test_typed_and_rolled_checks_decide_who_stays_and_may_be_promoted(gm, osric):
    wat, ned, sib = (gm.follower(osric, name) for name in ("Wat", "Ned", "Sib"))
    go(gm)
    gm.refused("2d6 shows 2 to 12", return_from_delve, DelveReport(ReturnFigures(1), morale_rolls={wat: 13}))
    report = DelveReport(ReturnFigures(1), morale_rolls={wat: 6, sib: 7})
    assert [o.stays for o in settlement(gm.campaign, report).survivors[1:4]] == [True, None, False]
    home = gm.do(return_from_delve, report, dice={"morale": [3]})
    assert (names(home.stayed), names(home.promotable), names(home.left)) == ("Wat Ned", "Wat Ned", "Sib")
    assert (gm[sib].status, gm[ned].delves, gm[osric].purse) == (Status.LEFT, 1, 485 * GP)


@pytest.mark.parametrize(("switch", "status"), [(False, Status.ACTIVE), (True, Status.LEFT)])
def test_retainers_roll_only_with_the_switch(gm, osric, switch, status):
    if switch:
        gm.house_rule("morale.retainers_roll", True)
    hob = gm.follower(osric, "Hob", class_name="Fighter")
    go(gm)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1)), dice={"morale": [7] * switch})
    assert gm[hob].status is status


def test_a_master_who_left_long_ago_no_longer_sways_morale(gm, osric):
    gm.house_rule("morale.retainers_roll", True)
    hob = gm.follower(osric, "Hob", class_name="Fighter", alignment=Alignment.CHAOTIC)
    gm.do(retire, osric)
    gm.do(leave_on_delve, [hob])
    assert scores(gm, DelveReport(ReturnFigures(1))) == {"Hob": 7}


@pytest.mark.parametrize(("treasure", "purse"), [(700 * GP, 8833), (7 * GP, 0)])
def test_a_retainer_mends_everything_and_pays_what_they_can(gm, osric, treasure, purse):
    hob = gm.follower(osric, "Hob", class_name="Fighter")
    sword, own = gm.item(hob, "Sword", notches=1), gm.item(osric, "Sword")
    daggers = gm.item(hob, "Dagger", quantity=2, notches=2)
    go(gm)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, treasure), notches={sword: 1, daggers: 1, own: 2}))
    assert (gm[hob].purse, {each.notches for each in items_of(gm.campaign, hob)}) == (purse, {0})
    assert [each.notches for each in items_of(gm.campaign, osric)] == [2]


@pytest.mark.parametrize("secret", [False, True])
def test_mending_secret_gear_is_secret(gm, osric, secret):
    gm.item(gm.follower(osric, "Hob", class_name="Fighter"), "Sword", notches=3, secret=secret)
    go(gm)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1)))
    entry = entries(gm.campaign)[0]
    assert (entry.text, entry.secret) == ("Hob has their gear mended, at 10 gp.", secret)


def test_repairs_leave_no_debt_when_the_days_below_have_drained_the_purse(gm, osric):
    hob = gm.follower(osric, "Hob", class_name="Cleric", purse=20 * GP)
    gm.item(hob, "Sword", notches=3)
    gm.do(give_order, hob, "congregation", RecruitingPlan("the Sun", 10 * GP))
    go(gm)
    gm.do(return_from_delve, DelveReport(ReturnFigures(28)))
    assert gm[hob].purse == 0


def test_a_total_wipe_out(gm, trio):
    gm.follower(trio[0])
    go(gm)
    home = gm.do(return_from_delve, DelveReport(ReturnFigures(1), dict.fromkeys(roster(gm.campaign).people, "")))
    assert (names(home.settled.dead), roster(gm.campaign).people, gm.turn) == ("Osric Wat Nyx Brand", {}, None)
    assert "Nobody returns from the delve." in gm.told(9)
    assert ([gm[who].purse for who in trio], state(gm.campaign).fund) == ([0, 0, 0], 1495 * GP)


def test_a_dead_master_whose_only_retainer_also_died_has_no_heir(gm, osric):
    hob, wat = gm.follower(osric, "Hob", class_name="Fighter"), gm.follower(osric)
    go(gm)
    report = DelveReport(ReturnFigures(1), {osric: "", hob: ""})
    home = gm.do(return_from_delve, report, dice={"morale": [2], "estate": [NO_ONE], "masterless": [NO_ONE]})
    assert (home.heirs, roster(gm.campaign).followers_of(None), gm.turn) == ([], [gm[wat]], "Nyx")


def test_only_the_henchmen_who_pass_follow_the_heir(gm, osric):
    hob, wat, ned = gm.follower(osric, "Hob", class_name="Fighter"), gm.follower(osric), gm.follower(osric, "Ned")
    go(gm)
    home = gm.do(return_from_delve, DelveReport(ReturnFigures(1, 500), {osric: ""}), dice={"morale": [5, 6]})
    assert (names(home.heirs), roster(gm.campaign).followers_of(hob), gm[ned].status) == ("Hob", [gm[wat]], "left")
    assert (gm[hob].purse, gm.turn) == (491 * GP, "Hob")


@pytest.mark.parametrize(
    ("haul", "reason"),
    [
        (ReturnFigures(-1), "Days passed runs"),
        (ReturnFigures(1, -1), "Treasure runs"),
        (ReturnFigures(1, xp=10**10), "XP in all runs"),
    ],
)
def test_an_absurd_report_is_refused(gm, trio, haul, reason):
    gm.refused("not on a delve", return_from_delve, DelveReport(ReturnFigures(1)))
    gm.refused("Tick who goes", leave_on_delve, [], overrule=True)
    go(gm)
    gm.refused(reason, return_from_delve, DelveReport(haul), overrule=True)
