import pytest
from msgspec import structs

from app.actions import party
from app.actions.party import CampaignSheet, PlayerSheet
from app.actions.people import bring_back, gain_or_spend, give_coins
from app.actions.play import FUND
from app.views.base import next_undo, state
from app.views.chronicle import entries, ledger
from app.views.people import gone, player, roster
from app.views.sheets import character_sheet
from rules.money import GP
from rules.people import Status
from rules.sheets import CharacterSheet


def edited(gm, character_id, **changes):
    return structs.replace(character_sheet(gm.campaign, gm[character_id]), **changes)


def test_a_new_character_starts_with_the_least_xp_and_a_ledger_line(gm):
    who = gm[gm.character("Thrain", player="Mei", class_name="Dwarf", level=3, purse=12_50)]
    assert (who.xp, who.kin, who.hp, gm.told()) == (4400, "dwarf", None, ["Thrain (Dwarf 3) joins, played by Mei."])
    assert [(line.amount, line.reason) for line in ledger(gm.campaign)] == [(12_50, "Starting purse")]


def test_a_player_may_own_several_characters(gm):
    for name, owner in (("Osric", "Ann"), ("Nyx", "Bo"), ("Brand", "ANN")):
        gm.character(name, player=owner)
    assert [each.name for each in roster(gm.campaign).players.values()] == ["Ann", "Bo"]
    assert [who.name for who in roster(gm.campaign).characters] == ["Osric", "Brand", "Nyx"]


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("charisma", 19, "runs from 3 to 18"),
        ("name", " ", "Name is needed"),
        ("class_name", "Bard", "Class is Fighter"),
    ],
)
def test_a_wrong_field_is_named(gm, field, value, reason):
    sheet = CharacterSheet(**{"name": "Nyx", "player": "Bo", "class_name": "Thief", "charisma": 9, field: value})
    assert gm.refused(reason, party.add_character, sheet, overrule=True).field == field


def test_a_correction_goes_in_the_chronicle_and_the_ledger(gm):
    osric = gm.character(purse=5 * GP, locked_out=True)
    gm.do(party.edit_character, osric, edited(gm, osric, level=2, purse=12 * GP, notes="A spy"))
    assert (gm[osric].xp, gm[osric].locked_out, ledger(gm.campaign)[0].amount) == (2000, False, 7 * GP)
    assert [(entry.text, entry.secret) for entry in entries(gm.campaign, limit=2)] == [
        ("The GM corrects Osric: Gold 5 gp → 12 gp; GM notes changed; Level 1 → 2.", True),
        ("The GM corrects Osric's purse.", False),
    ]


def test_saving_an_unchanged_sheet_is_no_step(gm):
    osric = gm.character()
    gm.do(party.edit_character, osric, edited(gm, osric))
    assert next_undo(gm.campaign).label == "Add Osric"


def test_a_character_at_the_table_cannot_change_player(gm, osric):
    gm.refused("at the table", party.edit_character, osric, edited(gm, osric, player="Di"))


def test_retiring_passes_the_turn_and_frees_the_followers_until_they_come_back(gm, osric):
    wat = gm.follower(osric)
    gm.do(party.retire, osric)
    assert (gm.turn, roster(gm.campaign).followers_of(None)) == ("Nyx", [gm[wat]])
    assert [(who.name, who.fate) for who in gone(gm.campaign, (Status.RETIRED,), "", 9)] == [("Osric", "Retired")]
    gm.refused("no longer in play", party.retire, osric)
    gm.do(bring_back, osric)
    assert roster(gm.campaign).followers_of(osric) == [gm[wat]]
    gm.refused("in play already", bring_back, osric)


def test_someone_whose_class_has_gone_cannot_come_back(gm, ruleset):
    pim = gm.character("Pim", class_name="Halfling")
    gm.do(party.retire, pim)
    gm.house_rule("classes", ruleset.classes[:-1])
    gm.refused("Pim's class, Halfling, is no longer in the house rules", bring_back, pim, overrule=True)


def test_players_and_the_campaign_can_be_renamed(gm, osric):
    ann = gm[osric].player_id
    gm.refused("already a player called bo", party.edit_player, ann, PlayerSheet("bo", False))
    gm.do(party.edit_player, ann, PlayerSheet("Anne", True))
    gm.do(party.rename_campaign, CampaignSheet("The Mere"))
    assert (structs.astuple(player(gm.campaign, ann)), state(gm.campaign).name) == ((ann, "Anne", 0), "The Mere")


def test_coins_move_through_the_party_fund_at_no_action(gm, osric, nyx):
    gm.do(give_coins, osric, FUND, 30 * GP)
    gm.do(give_coins, FUND, nyx, 12_50)
    assert (gm[osric].purse, state(gm.campaign).fund, gm[nyx].purse, gm.turn) == (470 * GP, 17_50, 512_50, "Osric")
    gm.refused("the party fund has 17 gp 5 sp", give_coins, FUND, nyx, 17_51)
    gm.refused("how much", give_coins, osric, nyx, -1, overrule=True)
    gm.refused("someone else", give_coins, osric, osric, 1, overrule=True)


def test_coins_come_from_and_go_to_the_world(gm, osric):
    gm.do(gain_or_spend, FUND, 9 * GP, "A reward")
    gm.do(gain_or_spend, osric, -500 * GP, "A bribe", secret=True)
    assert gm.told(2) == ["The party fund gains 9 gp: A reward.", "Osric spends 500 gp: A bribe."]
    assert [(line.balance, line.secret) for line in ledger(gm.campaign, limit=2)] == [(0, True), (9 * GP, False)]
    gm.refused("Osric has 0 gp", gain_or_spend, osric, -1, "")
