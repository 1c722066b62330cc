import pytest
from msgspec import structs

from app.actions import delve, items, market
from app.actions.awards import award_xp_to
from app.actions.downtime.clock import advance, set_date
from app.actions.party import edit_character
from app.actions.play import perform
from app.actions.promotion import promote
from app.actions.revival import revive
from app.actions.succession import Death, record_death
from app.actions.wounds import wound
from app.views.chronicle import entries
from app.views.people import item, items_of
from app.views.sheets import character_sheet
from rules.awards import XpGrant
from rules.promotion import RetainerChoices
from rules.sheets import ItemSheet
from tests.gm import Script
from tests.own import OwnGM, toml


def edit(gm, who, **changes):
    gm.do(edit_character, who, structs.replace(character_sheet(gm.campaign, gm[who]), **changes))


@pytest.mark.parametrize(
    ("switch", "constitution", "level", "gained"),
    [(True, 13, 1, 3), (True, 3, 1, 1), (True, None, 1, 2), (False, 18, 1, 2), (True, 18, 9, 2)],
)
def test_constitution_is_added_to_each_hit_die(gm, switch, constitution, level, gained):
    gm.house_rule("abilities.constitution", switch)
    osric = gm.character(hp=10, level=level, constitution=constitution)
    gm.do(award_xp_to, [osric], XpGrant(amount=200_000), dice={"hit_die": [2] * (level < 9)})
    assert gm[osric].hp == 10 + gained


def test_a_new_retainer_has_their_constitution_and_prime_requisite(gm):
    osric = gm.character(purse=100_00)
    wat = gm.follower(osric, delves=1, hp=2)
    gm.start_session()
    choices = RetainerChoices("Fighter", strength=True, constitution=True)
    gm.do(promote, osric, wat, dice={"reaction": [9], "schooling": [choices], "ability": [16, 18], "hit_die": [4]})
    assert (gm[wat].hp, gm[wat].xp_bonus) == (7, 10)


def test_a_typed_bonus_stands_and_a_recorded_one_is_not_rewritten(gm):
    osric, typed = gm.character(strength=16), gm.character("Bram", strength=16, xp_bonus=0)
    edit(gm, osric, strength=3)
    assert (gm[osric].xp_bonus, gm[typed].xp_bonus) == (10, 0)


def test_a_level_lowered_by_hand_stays_lowered(gm):
    osric = gm.character(level=4, xp=9000)
    edit(gm, osric, level=3)
    gm.do(award_xp_to, [osric], XpGrant(amount=10))
    assert (gm[osric].level, gm[osric].xp) == (3, 6010)
    edit(gm, osric, level=2, xp=2001)
    assert gm[osric].xp == 2001


def test_armour_changes_ac_in_the_same_step_unless_unticked(gm):
    osric, nyx = gm.character(purse=200_00, ac=8, dexterity=13), gm.character("Nyx", ac=9)
    gm.start_session(osric)
    gm.do(market.buy, osric, {"Chain mail": 1, "Shield": 1}, dice={"shortage": [6]})
    assert (gm[osric].ac, gm.told()) == (3, ["Osric's AC is now 3."])
    gm.do(market.buy, osric, {"Plate mail": 1}, wear=False, dice={"shortage": [6]})
    assert gm[osric].ac == 3
    gm.do(items.give_item, gm.item(osric, "Leather armour"), 1, nyx)
    assert (gm[osric].ac, gm[nyx].ac) == (1, 7)


def first_item(gm, who):
    return min(item.id for item in items_of(gm.campaign, who))


def kitted(gm, ac, *gear):
    osric = gm.character(ac=ac)
    for sheet in gear:
        gm.do(items.record_item, osric, sheet, wear=False)
    return osric


PLATE, LEATHER, SHIELD = (
    ItemSheet("Plate", detail="AC 3"),
    ItemSheet("Hide", detail="AC 7"),
    ItemSheet("Targe", shield=True),
)


def test_parting_with_armour_worsens_ac_however_it_goes(gm):
    osric, nyx = kitted(gm, 2, PLATE, SHIELD, LEATHER), gm.character("Nyx", ac=9)
    gm.do(items.give_item, first_item(gm, osric), 1, nyx)
    assert (gm[osric].ac, gm[nyx].ac) == (6, 3)
    gm.do(items.use_up, first_item(gm, osric))
    assert (gm[osric].ac, gm.told()) == (7, ["Osric's AC is now 7."])
    gm.do(items.sell_item, first_item(gm, osric), 1, 0)
    assert gm[osric].ac == 9


def test_armour_that_a_procedure_takes_worsens_ac(campaign):
    gm = OwnGM(campaign)
    osric = kitted(gm, 3, PLATE)
    gm.define(toml("service", "It", "take thing", asks={"thing": "item"}, takes_turn=False))
    gm.buy(osric, answers={"thing": gm.thing(osric, "Plate")})
    assert (gm[osric].ac, gm.told()) == (9, ["Osric's AC is now 9."])


@pytest.mark.parametrize(
    ("ac", "gear"),
    [
        pytest.param(3, [LEATHER], id="the plate is only on the paper sheet"),
        pytest.param(9, [LEATHER], id="it was never worn"),
        pytest.param(None, [LEATHER], id="no AC is recorded"),
        pytest.param(3, [LEATHER, PLATE], id="they have better"),
        pytest.param(7, [structs.replace(LEATHER, quantity=2)], id="they have another"),
        pytest.param(7, [structs.replace(LEATHER, secret=True)], id="it is secret"),
    ],
)
def test_selling_armour_that_does_not_give_their_ac_leaves_that(gm, ac, gear):
    osric = kitted(gm, ac, *gear)
    gm.do(items.sell_item, first_item(gm, osric), 1, 0)
    assert gm[osric].ac == ac


@pytest.mark.parametrize(
    ("kind", "ac", "gift", "with_it"),
    [
        ("archer", 7, PLATE, 3),
        ("archer", 7, SHIELD, 6),
        ("swordsman", 4, PLATE, 2),
        ("swordsman", 4, SHIELD, 4),
        ("swordsman", 9, SHIELD, 8),
        ("swordsman", 9, PLATE, 3),
    ],
)
def test_a_follower_keeps_the_armour_that_they_were_hired_in(gm, kind, ac, gift, with_it):
    wat = gm.follower(gm.character(), kind=kind, ac=ac)
    gm.do(items.record_item, wat, gift)
    assert gm[wat].ac == with_it
    gm.do(items.sell_item, first_item(gm, wat), 1, 0)
    assert gm[wat].ac == ac


@pytest.mark.parametrize(("answer", "ac"), [("wears", 2), ("carries", 9)])
def test_an_heir_is_asked_about_armour_and_it_goes_back_with_the_estate(gm, answer, ac):
    osric, nyx = kitted(gm, 2, PLATE, SHIELD), gm.character("Nyx", ac=9)
    gm.do(record_death, osric, Death(), dice={"estate": [str(nyx)], "armour": [answer]})
    assert gm[nyx].ac == ac
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm[osric].ac, gm[nyx].ac) == (2, 9)


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    ("answer", "armour", "acs"), [("back", "wears", (3, 9)), ("back", "carries", (9, 9)), ("stays", "wears", (9, 3))]
)
def test_the_raised_are_asked_about_armour_that_they_have_again(gm, secret, answer, armour, acs):
    osric, nyx = kitted(gm, 3, PLATE), gm.character("Nyx", ac=9)
    gm.do(record_death, osric, Death(), dice={"estate": [str(nyx)]})
    dice = Script({"reversal": [answer], "armour": [armour]})
    perform(gm.campaign, lambda play: revive(play, osric), dice, secret=secret)
    assert (gm[osric].ac, gm[nyx].ac) == acs


@pytest.mark.parametrize(("sold", "ac"), [([PLATE.name, SHIELD.name], 9), ([PLATE.name], 8), ([SHIELD.name], 3)])
def test_the_raised_lose_the_ac_of_armour_that_the_heir_sold(gm, sold, ac):
    osric, nyx = kitted(gm, 2, PLATE, SHIELD), gm.character("Nyx", ac=9)
    gm.do(record_death, osric, Death(), dice={"estate": [str(nyx)]})
    for each in [each for each in items_of(gm.campaign, nyx) if each.name in sold]:
        gm.do(items.sell_item, each.id, 1, 100)
    gm.do(revive, osric)
    assert gm[osric].ac == ac


def test_wounds_stop_at_no_hit_points_and_kill_nobody(gm):
    osric = gm.character(hp=8)
    gm.do(wound, osric, 20)
    assert (gm[osric].wounds, gm[osric].status, gm.told()) == (8, "active", ["Osric loses 8 hp, and has 0 of 8."])
    gm.refused("Osric has no hit points left.", wound, osric, 1)
    gm.do(wound, osric, -20)
    gm.refused("Osric is not wounded.", wound, osric, -1)


def test_wounds_heal_by_days_in_town_with_no_entry(gm):
    osric, nyx = gm.character(hp=20, wounds=9), gm.character("Nyx", hp=20, wounds=9)
    gm.start_session()
    gm.do(delve.leave_on_delve, [nyx])
    gm.do(set_date, 50)
    before = len(entries(gm.campaign))
    gm.do(advance, 53)
    assert (gm[osric].wounds, gm[nyx].wounds, len(entries(gm.campaign)) - before) == (3, 9, 1)
    gm.do(advance, 60)
    assert gm[osric].wounds == 0


def test_a_blank_true_name_leaves_an_item_its_name(gm):
    osric = gm.character()
    gm.do(items.identify, gm.item(osric, "Ring", true_name=" "))
    assert gm.items(osric) == [("Ring", 1)]


def test_identifying_gives_an_item_its_true_name(gm):
    sword = gm.item(gm.character(), "Sword", true_name="Sword +1", notes="Hates elves")
    gm.do(items.identify, sword)
    found = item(gm.campaign, sword)
    assert (found.name, found.true_name, found.notes) == ("Sword +1", "", "Hates elves")
    assert gm.told() == ["Osric learns that their Sword is really Sword +1."]
    gm.refused("Sword +1 has no true name.", items.identify, sword)


def test_using_a_wand_spends_a_charge_until_none_is_left(gm):
    osric = gm.character()
    wand = gm.item(osric, "Wand", charges=1)
    gm.do(items.use_up, wand)
    assert (item(gm.campaign, wand).charges, gm.told()) == (0, ["Osric uses their Wand (0 charges left)."])
    gm.do(items.use_up, wand)
    assert gm.items(osric) == []


@pytest.mark.parametrize(
    ("recorded", "true_name", "ac"), [(8, "Shield +2", 6), (8, "Shield -1", 9), (3, "Shield +2", 3)]
)
def test_an_identified_plus_counts_toward_an_ac_that_the_gear_explains(gm, recorded, true_name, ac):
    osric = gm.character(ac=recorded)
    gm.do(items.identify, gm.item(osric, "Shield", shield=True, true_name=true_name))
    assert gm[osric].ac == ac


def test_an_heir_goes_back_to_the_armour_on_their_paper_sheet(gm):
    osric, nyx = kitted(gm, 3, PLATE), gm.character("Nyx", ac=5)
    gm.do(record_death, osric, Death(), dice={"estate": [str(nyx)]})
    assert gm[nyx].ac == 3
    gm.do(revive, osric)
    assert (gm[osric].ac, gm[nyx].ac) == (3, 5)


@pytest.mark.parametrize(("typed", "acs"), [(None, [3, 2, 5, 5]), (9, [3, 2, 8, 9])])
def test_the_paper_sheets_ac_is_kept_through_changes_until_another_is_typed(gm, typed, acs):
    nyx, seen = gm.character("Nyx", ac=5), []
    if typed:
        gm.do(items.sell_item, gm.do(items.record_item, nyx, PLATE), 1, 0)
        gm.do(lambda play: (play.name_step("Edit"), play.change(nyx, ac=typed)))
    for sheet in (PLATE, SHIELD):
        gm.do(items.record_item, nyx, sheet)
        seen.append(gm[nyx].ac)
    for each in items_of(gm.campaign, nyx):
        gm.do(items.sell_item, each.id, 1, 0)
        seen.append(gm[nyx].ac)
    assert seen == acs


def test_a_second_shield_in_an_estate_does_not_make_the_heirs_ac_a_paper_one(gm):
    osric, nyx = kitted(gm, 2, PLATE, SHIELD), gm.character("Nyx", ac=9)
    gm.do(items.record_item, nyx, SHIELD)
    gm.do(record_death, osric, Death(), dice={"estate": [str(nyx)]})
    for each in items_of(gm.campaign, nyx):
        gm.do(items.sell_item, each.id, each.quantity, 0)
    assert gm[nyx].ac == 9
