"""Headings, notes and marks that say more, or less, than they seem to."""

import pytest

from app.actions.packs import add_town_life
from app.exchange.export import export_csv
from app.views.base import ruleset
from app.views.holdings import holdings_of, running_holdings
from app.views.house_rules import out_of_play
from app.views.people import items_of, roster
from rules.money import GP
from rules.people import Rank

OSRIC = "Name,Player,Class,HP,Notes\nOsric,Ann,Fighter,7,An old soldier\n"


def things(campaign, name="Osric"):
    [who] = (who for who in roster(campaign).people.values() if who.name == name)
    return [(item.name, item.secret) for item in items_of(campaign, who.id)]


def on_sale(campaign):
    return [goods.name for goods in ruleset(campaign).market.goods if goods.name.startswith("Z")]


@pytest.mark.parametrize(
    "sheet",
    [
        "Item,Price\nZither,5\n\nSecret stock\nWeapons\nZombie dust,50\n\nArmour\nZinc mail,9\n",
        "# Shop\n| Item | Price |\n|--|--|\n| Zither | 5 |\n\n"
        "# GM only\n## Weapons\n| Item | Price |\n|--|--|\n| Zombie dust | 50 |\n",
        "Item,Price,Secret?\nZither,5,\nZombie dust,50,✓\nZinc mail,9,Yes - cult only\n",
        "Item,Price\nZither,5\n\nSecret stock\n\nWeapons\nZombie dust,50\n",
    ],
)
def test_hidden_goods_stay_off_the_market(campaign, bring, sheet):
    bring(sheet)
    assert on_sale(campaign) == ["Zither"]


def test_so_do_those_added_to_an_export(campaign, bring):
    header, *rows = export_csv(campaign, "prices").decode("utf-8-sig").splitlines()
    bring("\n".join([f"{header},GM only", *rows, "Zither,,5", "Zombie dust,,50,,,,,,yes", "Zircon (really glass),,9"]))
    assert on_sale(campaign) == ["Zither"]


def test_a_bracket_added_to_an_export_of_items_is_the_gms(campaign, bring):
    bring(OSRIC)
    bring(export_csv(campaign, "items") + b"Osric,Sword +1 (really cursed -1)\r\n")
    assert [(item.name, item.true_name) for item in items_of(campaign, 1)] == [("Sword +1", "Sword, cursed -1")]


def test_a_subheading_does_not_lift_a_hidden_heading(campaign, bring):
    bring(OSRIC)
    bring("## GM only\n### Osric\n| Owner | Item |\n|--|--|\n| Osric | Idol |\n")
    assert things(campaign) == [("Idol", True)]


def test_a_party_sheet_keeps_what_is_under_gm_only_secret(campaign, bring):
    bring("Name,Class\nOsric,Fighter\nVex,Thief\n")
    bring("Name,Class,Gear,Bank\nOsric,Fighter,sword,\n\nGM only\nVex,Thief,crown,500\nSpy,Thief,,\n")
    assert [who.name for who in roster(campaign).people.values()] == ["Osric", "Vex"]
    assert (things(campaign), things(campaign, "Vex")) == ([("Sword", False)], [("Crown", True)])
    assert [bool(held.audience) for held in holdings_of(campaign, 2)] == [True]


def test_a_campaigns_title_hides_nothing_and_kills_nobody(campaign, bring):
    bring("Fallen Empire\nThe Secret of Bone Hill\nName,Class,Gear\nOsric,Fighter,sword\n")
    bring("Fallen Empire\nName,Class\nMira,Thief\n")
    assert (things(campaign), things(campaign, "Mira")) == ([("Sword", False)], [])


def test_gear_after_gm_is_secret(campaign, bring):
    bring('Name,Class,Gear\nOsric,Fighter,"dagger, GM: cursed ring, crown"\nMira,Thief,"staff GM: hollow, key"\n')
    assert things(campaign) == [("Dagger", False), ("Cursed ring", True), ("Crown", True)]
    assert (things(campaign, "Mira"), items_of(campaign, 2)[0].notes) == ([("Staff", False)], "hollow, key")


@pytest.mark.parametrize("heading", ["Killed in action", "Dead PCs - Season 1", "Retired from play"])
def test_those_under_a_heading_for_the_gone_are_out_of_play(campaign, bring, heading):
    bring(f"Name,Class\nOsric,Fighter\n\n{heading}\nMira,Thief\n")
    assert [who.name for who in roster(campaign).people.values()] == ["Osric"]


@pytest.mark.parametrize(
    ("title", "secret"),
    [
        ("GM only - do not show these to the players until they have been identified", True),
        ("GM only (spoilers)", True),
        ("Secret characters", True),
        ("Not for the players", True),
        ("Hidden Valley", False),
        ("Encumbrance not shown", False),
        ("Party roster (no spoilers)", False),
    ],
)
def test_a_title_hides_a_partys_gear_only_if_it_plainly_says_so(campaign, bring, title, secret):
    bring(OSRIC)
    bring(f"{title}\nName,Class,Gear\nOsric,Fighter,sword\n")
    assert things(campaign) == [("Sword", secret)]


def test_a_note_about_a_retainer_is_no_heading(campaign, bring):
    bring("Name,Player,Class\nOsric,Ann,Fighter\nOsric still owes his retainer a share\nMira,Bo,Thief\n")
    assert [who.rank for who in roster(campaign).people.values()] == [Rank.CHARACTER] * 2


def test_npcs_under_a_subheading_do_not_join(campaign, bring):
    table = "| Name | Class |\n|--|--|\n| {} | Cleric |\n".format
    bring(f"## Party\n{table('Osric')}\n## NPCs\n### The cult\n{table('Vex')}")
    assert [who.name for who in roster(campaign).people.values()] == ["Osric"]


def test_a_tower_is_no_debt(campaign, bring):
    bring(OSRIC)
    bring("Owner,Holding,Type,Balance\nOsric,Greywatch,Tower,5000\n")
    assert [(held.balance, held.is_debt) for held in holdings_of(campaign, 1)] == [(5000 * GP, False)]


def test_a_leading_number_is_not_always_a_count(campaign, bring):
    bring('Name,Class,Gear\nOsric,Fighter,"500 gp ruby, 2 man tent, 3 keys"\n')
    found = [(item.name, item.quantity, item.price) for item in items_of(campaign, 1)]
    assert found == [("Ruby", 1, 500 * GP), ("2 man tent", 1, 0), ("Keys", 3, 0)]


def test_a_later_sheet_builds_on_notes_and_hit_points(campaign, bring, gm):
    bring(OSRIC)
    for _ in range(2):
        bring("Name,Current HP\nOsric (secretly a spy),3\n")
    assert (gm[1].notes, gm[1].hp, gm[1].wounds) == ("An old soldier\nName: secretly a spy", 7, 4)


def test_a_changed_table_that_was_kept_beside_the_old_comes_in_once(campaign, bring):
    for last in ("d", "e", "e"):
        bring(f"Rumours (d4)\n1. a\n2. b\n3. c\n4. {last}\n")
    assert [table.name for table in ruleset(campaign).procedures.table] == ["Rumours", "Rumours 2"]


def test_foundrys_secret_section_becomes_the_rows_note(campaign, bring):
    row = '{"range": [1, 1], "description": "<p>It is dry.</p><section class=\\"secret\\"><p>The mayor.</p></section>"}'
    bring(f'{{"name": "Well", "formula": "1d2", "results": [{row}, {{"range": [2, 2], "text": "Wet"}}]}}')
    [table] = ruleset(campaign).procedures.table
    assert (table.rows[0].text, table.rows[0].note) == ("It is dry.", "The mayor.")


def test_a_tail_keeps_its_brackets_and_ends_with_its_line(campaign, bring):
    bring('Name,Class,Gear\nOsric,Fighter,"staff GM: really a wand (3 charges)\nkey"\n')
    found = [(item.name, item.true_name, item.charges, item.secret) for item in items_of(campaign, 1)]
    assert found == [("Staff", "Wand", 3, False), ("Key", "", None, False)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Item,Price\n\nGM note: ask about discounts\nWeapons\nZither,5\n",
        "Item,Price\n\nNot for sale to dwarves\nWeapons\nZither,5\n",
        "Item,Price,GM notes\nZither,5,1 in stock\n",
        "Item,Price,GM notes\nZither,5,True price is 3\n",
    ],
)
def test_a_note_keeps_no_goods_off_the_market(campaign, bring, sheet):
    bring(sheet)
    assert on_sale(campaign) == ["Zither"]


@pytest.mark.parametrize("note", ["GM note: Hob may return", "Not for hire after May"])
def test_a_note_neither_ends_a_group_nor_hides_it(campaign, bring, note):
    bring(f"Name,Class,Gear\nOsric,Fighter\n{note}\nMira,Thief,key\nGraveyard\nHob,Thief\n{note}\nWat,Elf\n")
    assert (things(campaign, "Mira"), [who.name for who in out_of_play(campaign)]) == ([("Key", False)], ["Hob", "Wat"])


@pytest.mark.parametrize("title", ["Dead Chars", "Fallen Friends", "Dead and retired"])
def test_a_title_names_the_gone(campaign, bring, title):
    bring(f"{title}\nName,Class\nHob,Thief\n")
    assert [who.name for who in out_of_play(campaign)] == ["Hob"]


def test_a_long_heading_still_heads_its_group(campaign, bring):
    followers, characters = "Local men hired by the week as retainers", "The roster of player characters this season"
    bring(f"Name,Class,Master\nOsric,Fighter\n\n{followers}\nWat,Elf\n\n{characters}\nMira,Thief\n")
    ranks = {who.name: who.rank for who in roster(campaign).people.values()}
    assert ranks == {"Osric": Rank.CHARACTER, "Wat": Rank.HENCHMAN, "Mira": Rank.CHARACTER}


def test_a_master_is_found_by_any_word_of_their_name(campaign, bring):
    bring("Name,Class,Master\nSister Maud,Cleric,\nHob,Fighter,Maud\n")
    assert [who.name for who in roster(campaign).followers_of(1)] == ["Hob"]


def test_a_deposit_earns_once_town_life_is_on(gm, bring):
    bring("Name,Class,Bank\nOsric,Fighter,1000\n")
    gm.do(add_town_life)
    assert [(held.balance, day) for held, day in running_holdings(gm.campaign)] == [(1000 * GP, 28)]


def test_a_first_name_comes_before_any_other(campaign, bring):
    bring("Name,Class,Master\nLittle John,Fighter,\nJohn Smith,Cleric,\nHob,Fighter,John\n")
    assert [who.name for who in roster(campaign).followers_of(2)] == ["Hob"]
