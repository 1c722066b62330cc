import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.actions import haul as lines
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.items import give_item, record_item, sell_item
from app.actions.party import retire
from app.actions.play import undo
from app.actions.succession import Death, record_death
from app.exchange.export import export_csv
from app.views.base import next_undo, state
from app.views.chronicle import entries
from app.views.delve import settlement
from app.views.haul import haul
from app.views.people import items_of, roster
from app.views.stash import STASH, finders, stash
from rules.haul import MOST_FINDS, format_reading
from rules.money import GP
from rules.settlement import DelveReport, ReturnFigures
from rules.sheets import ItemSheet
from tests.gm import Script, dump

A_DAY = ReturnFigures(1)


@pytest.fixture
def delve(gm, trio):
    return gm.do(leave_on_delve, trio)


def write(gm, delve, *typed):
    return [gm.do(lines.add_find, delve, line) for line in typed]


def readings(gm, delve):
    return [format_reading(find) for find in haul(gm.campaign, delve)]


def purses(gm, people):
    return [gm[who].purse // GP for who in people]


def test_a_line_is_changed_split_hidden_and_removed_a_step_at_a_time(gm, delve):
    before = dump(gm.campaign)
    rubies, coins = write(gm, delve, "3 rubies 500 each", "120 gp")
    gm.do(lines.change_find, delve, rubies, "3 rubies 1000 in all")
    gm.do(lines.hide_find, delve, gm.do(lines.split_find, delve, rubies), True)
    gm.do(lines.remove_find, delve, coins)
    assert readings(gm, delve) == [
        "Valuable: rubies ×2, 666 gp 6 sp 7 cp in all",
        "Valuable: rubies, 333 gp 3 sp 3 cp; secret",
    ]
    gm.refused("for them all?", lines.change_find, delve, rubies, "2 rubies 500")
    gm.refused("no longer in the haul", lines.remove_find, delve, coins)
    for _ in range(6):
        undo(gm.campaign)
    assert dump(gm.campaign) == before


def test_a_haul_has_a_limit_and_is_closed_by_the_return(gm, delve):
    gm.do(lambda play: [lines.add_find(play, delve, "1 gp") for _ in range(MOST_FINDS)])
    gm.refused("at most 200 lines", lines.add_find, delve, "1 gp")
    gm.do(return_from_delve, DelveReport(A_DAY))
    gm.refused("not on a delve", lines.add_find, delve, "1 gp")


def test_three_rubies_sold_are_shared_and_bring_xp(gm, trio, delve):
    write(gm, delve, "3 rubies 500 each", "5 sp", "6 orcs 10 xp each")
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, treasure=50)))
    assert [(gm[who].purse, gm[who].xp) for who in trio] == [(1000 * GP + 33, 520)] * 3
    assert state(gm.campaign).fund == 1
    assert gm.told(5)[:3] == [
        "The party returns after 1 day, with 1,501 gp and 1,561 XP.",
        "The party sells rubies ×3 for 1,500 gp.",
        "Osric's share is 500 gp 3 sp 3 cp and 520 XP.",
    ]


def test_a_taker_gets_the_thing_and_other_finds_cost_nothing(gm, trio, osric, nyx):
    wat = gm.follower(osric, fee=0)
    delve = gm.do(leave_on_delve, [*trio, wat])
    idol, sword, _ = write(gm, delve, "idol 600", "sword", "2 potions")
    gm.refused("came back with a share", return_from_delve, DelveReport(A_DAY, takers={idol: wat}))
    gm.refused("came back with a share", return_from_delve, DelveReport(A_DAY, {nyx: ""}, takers={sword: nyx}))
    gm.do(return_from_delve, DelveReport(A_DAY, takers={idol: nyx, sword: wat}), dice={"morale": [2]})
    assert (purses(gm, trio), gm[nyx].xp) == ([700, 100, 700], 200)
    assert [gm.items(who) for who in (nyx, wat, STASH)] == [[("idol", 1)], [("Sword", 1)], [("potions", 2)]]
    assert "Nyx's share is 200 XP, and 400 gp to pay, after taking 600 gp in kind." in gm.told(9)


def test_a_taker_who_cannot_pay_is_refused_unless_the_gm_allows_the_debt(gm, trio, nyx, delve):
    report = DelveReport(A_DAY, takers=dict.fromkeys(write(gm, delve, "idol 900"), nyx))
    gm.refused("Nyx takes 600 gp more than their share, and has 500 gp.", return_from_delve, report)
    gm.do(return_from_delve, report, overrule=True)
    assert purses(gm, trio) == [800, -100, 800]


def test_a_haul_that_nobody_carries_home_is_lost(gm, trio, delve):
    write(gm, delve, "900 gp", "idol 900", "sword")
    gm.do(return_from_delve, DelveReport(A_DAY, dict.fromkeys(trio, "")))
    assert (state(gm.campaign).fund, stash(gm.campaign), haul(gm.campaign, delve)) == (1500 * GP, [], [])


def stash_an_idol(gm, going):
    delve = gm.do(leave_on_delve, going)
    gm.do(return_from_delve, DelveReport(A_DAY, stashed=frozenset(write(gm, delve, "idol 300"))))
    return stash(gm.campaign)[-1].id


def test_finders_keep_the_shares_that_they_had_on_the_day(gm, osric, nyx, brand):
    hob = gm.follower(osric, "Hob", class_name="Fighter")
    idol = stash_an_idol(gm, [osric, hob, nyx])
    gm.do(record_death, osric, Death(), dice={"heir": [str(hob)], "estate": [str(brand)]})
    gm.do(sell_item, idol, 1, 300 * GP)
    assert (purses(gm, (hob, nyx)), gm[nyx].xp, stash(gm.campaign)) == ([100, 700], 120, [])
    assert gm.told() == ["The party sells idol for 300 gp, shared by Hob and Nyx."]


def test_like_things_from_two_delves_keep_their_own_finders(gm, osric, nyx, brand):
    first, second = stash_an_idol(gm, [osric]), stash_an_idol(gm, [nyx, brand])
    assert (finders(gm.campaign, first), finders(gm.campaign, second)) == ({osric: 100}, {nyx: 100, brand: 100})
    gm.do(retire, osric)
    gm.refused("Only someone in play", sell_item, first, 1, 5, [osric])
    gm.do(sell_item, first, 1, 7)
    gm.do(sell_item, second, 1, 10 * GP, [brand])
    assert (state(gm.campaign).fund, purses(gm, (nyx, brand))) == (7, [500, 510])


def test_things_go_in_and_out_of_the_stash(gm, osric):
    gm.do(give_item, gm.item(osric, "Torches"), 4, STASH)
    gm.do(record_item, STASH, ItemSheet("Mule"))
    gm.do(give_item, stash(gm.campaign)[0].id, 1, osric)
    assert (gm.items(osric), gm.items(STASH)) == ([("Torches", 3)], [("Torches", 3), ("Mule", 1)])
    assert gm.told(3) == [
        "Osric gives Torches ×4 to the stash.",
        "The party now has Mule.",
        "The party gives Torches to Osric.",
    ]
    gm.refused("The stash has 3 of that", sell_item, stash(gm.campaign)[0].id, 4, 0)


def test_secret_and_known_xp_are_one_award(gm, osric):
    delve = gm.do(leave_on_delve, [osric])
    write(gm, delve, "1500 gp", "secret 9000 gp")
    assert settlement(gm.campaign, DelveReport(A_DAY)).levelled == 0
    gm.do(return_from_delve, DelveReport(A_DAY), dice={"hit_die": [4]})
    assert (gm[osric].level, gm[osric].xp, gm[osric].purse) == (2, 3999, 11_000 * GP)
    assert [(entry.text, entry.secret) for entry in entries(gm.campaign, limit=3)] == [
        ("Osric reaches level 2 and gains 4 hp.", True),
        ("The haul also holds, in secret: coins, 9,000 gp.", True),
        ("Osric's share is 1,500 gp and 1,500 XP.", False),
    ]


FINDS = st.tuples(
    st.sampled_from(["coins", "sell", "stash", 1, 2, 4]), st.integers(1, 9), st.integers(0, 10**7), st.booleans()
)


@settings(max_examples=40)
@given(
    finds=st.lists(FINDS, max_size=6),
    typed=st.integers(0, 10**6),
    dead=st.sets(st.sampled_from([3, 5, 6])),
    retiring=st.sets(st.sampled_from([1, 4])),
    haggling=st.integers(0, 999),
)
def test_coins_are_conserved_through_any_haul_taking_and_later_sale(gm, finds, typed, dead, retiring, haggling):
    if not roster(gm.campaign).people:
        for name in ("Osric", "Nyx"):
            master = gm.character(name, purse=77)
            gm.follower(master, class_name="Thief", purse=5)
            gm.follower(master, fee=0)
        gm.start_session()
    start, everyone = next_undo(gm.campaign), range(1, 7)

    def coins():
        return sum(gm[who].purse for who in everyone) + state(gm.campaign).fund

    def worth(owners):
        return sum(item.price * item.quantity // item.pack for who in owners for item in items_of(gm.campaign, who))

    delve, fates, expected = gm.do(leave_on_delve, everyone), {}, 164 + typed
    for fate, number, value, secret in finds:
        line = f"{value} cp" if fate == "coins" else f"{number} gems {value} cp in all"
        fates[gm.do(lines.add_find, delve, line + " (secret)" * secret)] = fate
        expected += value * (fate in ("coins", "sell"))
    stashed = frozenset(find for find, fate in fates.items() if fate == "stash")
    takers = {find: fate for find, fate in fates.items() if fate in everyone}
    report = DelveReport(ReturnFigures(0, typed), dict.fromkeys(dead, ""), stashed=stashed, takers=takers)
    gm.do(return_from_delve, report, dice=Script(scenery=("morale", "hit_die")), overrule=True)
    assert coins() == expected
    assert coins() + worth([STASH, *everyone]) == 164 + typed + sum(value for _, _, value, _ in finds)
    for who in retiring:
        gm.do(retire, who)
    for item in stash(gm.campaign):
        gm.do(sell_item, item.id, item.quantity, price := item.price + haggling)
        expected += price
    assert (coins(), stash(gm.campaign)) == (expected, [])
    while next_undo(gm.campaign) != start:
        undo(gm.campaign)
    assert coins() == 164


def test_the_export_has_each_line_with_what_became_of_it(gm, nyx, delve):
    idol, *_ = write(gm, delve, "=idol 60 (really brass)", "6 orcs 10 xp each")
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, 55), takers={idol: nyx}))
    assert export_csv(gm.campaign, "hauls").decode("utf-8-sig").splitlines() == [
        "set out,found,as,number,treasure,xp,fate,taker,hidden",
        '"1 Thaw, year 1",\'=idol,valuable,1,60,,taken,Nyx,really brass',
        '"1 Thaw, year 1",orcs,XP,6,,60,,,',
        '"1 Thaw, year 1",,coins,1,0.55,,,,',
    ]
