from msgspec import structs

from app.actions.followers import add_follower, dismiss, edit_follower, move_follower
from app.views.followers import bands
from app.views.sheets import follower_sheet
from rules.dice import format_score
from rules.people import Alignment, Rank, Status
from rules.sheets import FollowerSheet


def figures(who):
    return who.rank, who.kin, who.level, who.fee, who.morale, who.ac, who.weapon


def test_a_typed_in_henchman_takes_the_tables_figures_with_no_roll(gm):
    who = gm[gm.follower(gm.character(), kind="Dwarf", morale=9)]
    assert (who.kind, *figures(who)) == ("dwarf", Rank.HENCHMAN, "dwarf", 0, 2000, 9, 4, "axe 1d6")


def test_a_typed_in_follower_with_a_class_is_a_retainer(gm):
    who = gm[gm.follower(gm.character(), kind="", class_name="Elf", level=2)]
    assert (who.xp, *figures(who)) == (4000, Rank.RETAINER, "elf", 2, 0, 7, None, "")


def test_a_follower_needs_a_calling_and_a_character_for_master(gm):
    gm.refused("needs a kind or a class", add_follower, FollowerSheet(name="Wat"))
    hob = gm.follower(gm.character(), "Hob", class_name="Fighter")
    gm.refused("Only a character", add_follower, FollowerSheet(name="Wat", kind="archer", master_id=hob))


def test_a_new_kind_brings_its_figures_unless_the_gm_types_others(gm):
    wat = gm.follower(gm.character())
    gm.do(edit_follower, wat, structs.replace(follower_sheet(gm[wat]), name="Walter", kind="swordsman", ac=2))
    assert (gm[wat].name, *figures(gm[wat])) == ("Walter", Rank.HENCHMAN, "human", 0, 1000, 8, 2, "sword 1d6")


def test_morale_and_fee_follow_the_current_master(gm):
    osric, thrain = gm.character(alignment=Alignment.CHAOTIC), gm.character("Thrain", class_name="Dwarf", level=3)
    osk = gm.follower(osric, "Osk", kind="dwarf", alignment=Alignment.LAWFUL)
    assert [(row.morale, row.fee) for row in bands(gm.campaign)[0].followers] == [(5, 2000)]
    gm.do(move_follower, osk, thrain)
    [row] = bands(gm.campaign)[1].followers
    assert format_score(row.morale_terms) == "7 as dwarf + 1 Lawful under a Lawful master + 1 for a fellow dwarf = 9"
    assert row.fee == 6000


def test_moving_needs_a_free_slot_which_dismissing_makes_at_no_action(gm, osric):
    grump = gm.character("Grump", charisma=3)
    hob, wat = gm.follower(grump, "Hob", class_name="Fighter"), gm.follower(osric)
    gm.refused("Charisma 3 allows 1", move_follower, wat, grump)
    gm.refused("Only a character", move_follower, wat, hob, overrule=True)
    gm.refused("not a follower", dismiss, grump)
    gm.do(dismiss, hob)
    gm.do(move_follower, wat, grump)
    assert (gm[hob].status, gm[wat].master_id, gm.turn) == (Status.DISMISSED, grump, "Osric")
