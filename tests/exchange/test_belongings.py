"""A whole campaign comes in from the GM's own sheets."""

from pathlib import Path

import pytest

from app.actions.play import undo
from app.exchange.export import export_csv
from app.exchange.importing import import_file, plan_import
from app.exchange.sources import read_pasted
from app.views.base import ruleset, state
from app.views.downtime.standing import spells
from app.views.holdings import holding_title, holdings_of
from app.views.house_rules import out_of_play
from app.views.people import items_of, roster
from app.views.session import session
from rules.procedures.definitions import HoldingDefinition, Procedures
from rules.sheets import ItemSheet
from tests.gm import dump
from tests.outputs import players_outputs
from tests.workbooks import xlsx

SHEETS = Path(__file__).parent / "sheets"
SWORD = {"price": 10_00, "edged": True, "detail": "d8"}


def named(campaign):
    return {who.name: who for who in roster(campaign).people.values()}


def carried(campaign, name):
    return [(item.name, item.quantity) for item in items_of(campaign, name and named(campaign)[name].id)]


def known(campaign, name):
    return [(spell.name, spell.level) for spell in spells(campaign, named(campaign)[name].id)]


def held(campaign, name):
    holdings = holdings_of(campaign, name and named(campaign)[name].id)
    return [(holding_title(campaign, own), own.balance) for own in holdings]


def test_a_gms_own_sheets_come_in_whole_and_only_once(campaign):
    for sheet in ("campaign-party.csv", "campaign-followers.csv"):
        import_file(campaign, SHEETS / sheet)
    people = named(campaign)
    assert (len(people), people["Brannoc the Bold"].hp, people["Brannoc the Bold"].wounds) == (15, 27, 3)
    assert carried(campaign, "Brannoc the Bold") == [
        *[("Plate mail", 1), ("Shield", 1), ("Helmet", 1), ("Sword", 1), ("Torches", 6), ("Rope", 1), ("Rations", 7)],
        *[("Sword +1", 1), ("Potion of healing", 1)],
    ]
    assert known(campaign, "Zalthus") == [
        *[("Magic Missile", 1), ("Read Magic", 1), ("Sleep", 1), ("Invisibility", 2), ("Web", 2), ("Fireball", 3)]
    ]
    assert (state(campaign).fund, carried(campaign, None)) == (640_00, [("Mule", 1), ("Tent", 1)])
    assert [(who.name, who.status, who.calling) for who in out_of_play(campaign)] == [("Old Tam", "dead", "Fighter 2")]
    assert (people["Big Marta"].rank, people["Big Marta"].calling) == ("retainer", "Fighter 1")
    assert carried(campaign, "Grub") == [("Torches", 1)]
    assert [held(campaign, name) for name in ("Brannoc the Bold", "Pip", "Nix")] == [
        [("Bank", 3000_00)],
        [],
        [("Bank", 500_00)],
    ]
    assert not any(word in repr(players_outputs(campaign)) for word in ("cursed", "doppelganger", "spy for", "charges"))
    once = dump(campaign)
    for sheet in ("campaign-party.csv", "campaign-followers.csv"):
        import_file(campaign, SHEETS / sheet)
    assert dump(campaign) == once


@pytest.mark.parametrize(
    ("written", "item"),
    [
        ("sword (2 notches)", ItemSheet("Sword", notches=2, **SWORD)),
        ("Sword +1 (really cursed -1)", ItemSheet("Sword +1", true_name="Sword, cursed -1", **SWORD)),
        ("Sword, +1", ItemSheet("Sword, +1", **SWORD)),
        ("silver sword", ItemSheet("Sword", silvered=True, **SWORD)),
        ("sword (glows near orcs)", ItemSheet("Sword", notes="glows near orcs", **SWORD)),
        ("2x swords", ItemSheet("Sword", 2, **SWORD)),
        ("sword; sword", ItemSheet("Sword", 2, **SWORD)),
        ("3 flasks of oil", ItemSheet("Oil", 3, 2_00)),
        ("oil (3)", ItemSheet("Oil", 3, 2_00)),
        ("Rations, iron", ItemSheet("Iron rations", 7, 15_00, 7)),
        ("7 days' rations", ItemSheet("Rations", 7, 5_00, 7)),
        ("10' pole", ItemSheet("Pole", 1, 1_00)),
        ("100' rope", ItemSheet("100' rope", 1, 1_00)),
        ("2 wks iron rations", ItemSheet("Iron rations", 14, 15_00, 7)),
        ("rations (2 weeks)", ItemSheet("Rations", 14, 5_00, 7)),
        ("arrows (17/20)", ItemSheet("Arrows", 17, 5_00, 30)),
        ("quiver of 20 arrows", ItemSheet("Arrows", 20, 5_00, 30)),
        ("necklace 1,200 gp", ItemSheet("Necklace", price=1200_00, loot=True)),
        ("2 gems worth 50 gp", ItemSheet("Gems", 2, 50_00, loot=True)),
        ("pouch with 25 gp", ItemSheet("Pouch with 25 gp")),
        ("7 league boots, no shield", ItemSheet("7 league boots")),
        ("Bow +1, +3 vs orcs", ItemSheet("Bow +1, +3 vs orcs")),
        ("flint and steel", ItemSheet("Flint and steel")),
        ("sword - cursed", ItemSheet("Sword", notes="cursed", **SWORD)),
        ("sword // GM only: cursed", ItemSheet("Sword", notes="cursed", **SWORD)),
        ("Boots - really boots of dancing", ItemSheet("Boots", true_name="Boots of dancing")),
        ("Potion = poison", ItemSheet("Potion", true_name="Poison")),
        ("Scroll - Sleep", ItemSheet("Scroll - Sleep")),
        ("chain (10 ft)", ItemSheet("Chain (10 ft)")),
        ("2 weeks' hay", ItemSheet("2 weeks' hay")),
        ("1,000 marbles", ItemSheet("Marbles", 1000)),
        ("Wand of cold (7 charges)", ItemSheet("Wand of cold", charges=7)),
        ("3 rubies (500 gp each)", ItemSheet("Rubies", 3, 500_00, loot=True)),
        ("black key (secret)", ItemSheet("Black key", secret=True)),
    ],
)
def test_gear_is_read_as_people_write_it(campaign, bring, written, item):
    sheet = f'Name,Class,Gear\nOdo,F,"{written}"'
    bring(sheet)
    assert [own.sheet for own in items_of(campaign, named(campaign)["Odo"].id)] == [item]
    assert bring(sheet) == "Party sheet: 2 the same already."


CREW = [["Name", "Class"], ["Odo the Fat", "F"]]
SAME_GEAR = {
    "numbered columns": "Name,Class,Item 1,Item 2,Item 3\nOdo the Fat,F,4 torches,tent,",
    "columns with their own": "name,class,equip 1 name,equip 1 quantity,equip 1 weight,equip 2 name,equip 2 quantity\n"
    "Odo the Fat,F,torches,4,2,tent,1",
    "rows that go on": "Name,Class,Gear\nOdo the Fat,F,4 torches\n,,1 tent",
    "a table below": "Name,Class\nOdo the Fat,F\n\nOwner,Item,Qty\nOdo,Torch,4\nodo the fat,Tent,",
    "a sheet of its own": xlsx(Gear=[["Carried by", "Item", "Qty"], ["Odo", "Torches", 4], ["", "Tent", 1]], Crew=CREW),
    "Markdown": "|PC|Class|\n|-|-|\n|Odo the Fat|F|\n\n|Owner|Item|\n|-|-|\n|Odo|torches x4<br>tent|",
}


@pytest.mark.parametrize("layout", SAME_GEAR)
def test_gear_reads_the_same_however_it_is_laid_out_and_is_one_step(campaign, bring, layout):
    empty = dump(campaign)
    bring(SAME_GEAR[layout])
    assert carried(campaign, "Odo the Fat") == [("Torches", 4), ("Tent", 1)]
    undo(campaign)
    assert dump(campaign) == empty


def test_a_later_sheet_corrects_what_it_states_and_removes_nothing(campaign, bring):
    bring('Name,Class,Gear\nOdo,F,"6 torches, sword (1 notch), sword, tent"')
    assert (
        bring('Name,Gear\nOdo,"sword, 2 torches, sword (2 notches)"')
        == "Party sheet: 2 changed and 2 the same already."
    )
    assert [(item.name, item.quantity, item.notches) for item in items_of(campaign, named(campaign)["Odo"].id)] == [
        *[("Torches", 2, 0), ("Sword", 1, 2), ("Sword", 1, 0), ("Tent", 1, 0)]
    ]


def test_a_numbered_items_magic_and_notes_are_the_gms(campaign, bring):
    bring(
        "name,class,item 1,item 1 cost,item 1 magic,item 2,item 2 magic,item 2 notes\nOdo,F,battleaxe,5,+1,Flint,Y,Hot"
    )
    axe, flint = items_of(campaign, named(campaign)["Odo"].id)
    assert (axe.name, axe.price, axe.edged, flint.notes) == ("Battleaxe +1", 5_00, True, "Magic. Hot")


def test_a_spells_level_is_stated_or_the_usual_one_or_offered(campaign, bring):
    said = bring(
        "Name,Class,Spells,3rd level spells\n"
        'Zal,MU,"Hold Person, Glue (2); 4: Maze",Soar\nAgnes,C,"hold person, Psalm",'
    )
    assert known(campaign, "Zal") == [("Glue", 2), ("Hold Person", 3), ("Soar", 3), ("Maze", 4)]
    assert known(campaign, "Agnes") == [("Psalm", 1), ("Hold person", 2)]
    assert "What level is the spell “Psalm”? Taken as: Level 1." in said
    assert bring("Character,Spell,Level\nAgnes,Psalm,3") == "List of spells: 1 changed."
    assert known(campaign, "Agnes") == [("Hold person", 2), ("Psalm", 3)]


@pytest.mark.parametrize(("columns", "cells"), [("HP", "5/8"), ("HP,Max HP", "5,8"), ("Wounds,Hit points", "3,8")])
def test_wounds_are_read(campaign, bring, columns, cells):
    bring(f"Name,Class,{columns}\nOdo,F,{cells}")
    assert (named(campaign)["Odo"].hp, named(campaign)["Odo"].wounds) == (8, 3)


@pytest.mark.parametrize(
    "sheet",
    [
        "Session 12\nParty fund: 640 gp\nName,Class\nOdo,F",
        "Name,Class,Gold\nOdo,F,1\nThe party,,640\n\nNext session,13",
        xlsx(Log=[["Last session", 12], ["Party treasury", 640]], Crew=CREW),
    ],
    ids=range(3),
)
def test_the_session_number_and_the_fund_are_read(gm, campaign, bring, sheet):
    bring(sheet)
    assert (session(campaign).number, session(campaign).ended, state(campaign).fund) == (12, True, 640_00)


@pytest.mark.parametrize(
    "sheet",
    [
        'Name,Class,Gold (bank),Debts\nOdo,F,"3,000","1,200 gp to the temple; Mab: 5 sp"',
        "Name,Class,Savings,Owes\nOdo,F,3000,the temple (1200)\n,,,5 sp (Mab)",
        "Name,Class\nOdo,F\n\nOwner,Holding,Balance\nOdo,Bank,3000\nOdo,the temple,-1200\nOdo,Mab,-0.5",
    ],
    ids=range(3),
)
def test_bank_and_debts_become_holdings_and_no_coins_move(campaign, bring, sheet):
    bring(sheet)
    assert held(campaign, "Odo") == [("Bank", 3000_00), ("Debt to the temple", -1200_00), ("Debt to Mab", -50)]
    assert bring("Name,Bank,Debts\nOdo,10,0 to Mab") == "Party sheet: 2 changed and 1 the same already."
    assert held(campaign, "Odo") == [("Bank", 10_00), ("Debt to the temple", -1200_00)]
    assert named(campaign)["Odo"].purse == 0


def test_a_bank_balance_goes_to_the_house_rules_bank_and_a_secret_debt_stays_secret(gm, campaign, bring):
    gm.house_rule("procedures", Procedures(holding=(HoldingDefinition(name="Bank account", every=28, steps="grow 1"),)))
    bring("Name,Class,Player,Bank,Debt\nOdo,F,Ann,5,90 to the cult (secret)")
    assert held(campaign, "Odo") == [("Bank account", 5_00), ("Debt to the cult", -90_00)]
    assert "cult" not in repr(players_outputs(campaign))


def test_the_dead_and_retired_come_in_out_of_play(campaign, bring):
    bring("Name,Class,Status,Master\nOdo,F,Slain by ghouls,\nPia,T,retired,\nWat,archer,,Odo\nGraveyard\nTam,F 2,,")
    assert [(who.name, who.status, who.fate) for who in out_of_play(campaign)] == [
        *[("Odo", "dead", "Slain by ghouls"), ("Pia", "retired", "Retired"), ("Tam", "dead", "Dead")]
    ]
    assert [who.name for who in roster(campaign).followers_of(None)] == ["Wat"]


def test_a_list_titled_as_the_partys_loot_goes_to_the_stash_and_not_the_market(campaign, bring):
    bring("Party loot\nItem,Qty,Value\nRuby,3,500 each")
    assert [item.sheet for item in items_of(campaign, None)] == [ItemSheet("Ruby", 3, 500_00, loot=True)]


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ("Owner,Item\nBran,Tent", "Who is “Bran”? An owner is someone in the campaign, or Party"),
        ("Name,Class,Gear\nOdo,F,sword (2000 notches)", "Row 2, column C (Gear): Notches runs from 0 to 1,000."),
        ("Name,Class,Debts\nOdo,F,a favour", "Row 2, column C (Debts): “a favour” is not a debt."),
        ("Name,Class,HP\nOdo,F,9/8", "Row 2, column C (HP): 9 hit points are left of at most 8."),
        ("Name,Class,Spells\nOdo,MU,Web (40)", "Row 2, column C (Spells): Spell level runs from 1 to 20."),
    ],
)
def test_a_fault_is_named(refusal, sheet, reason):
    assert refusal(sheet).startswith(f"sheet.csv: {reason}")


def test_two_goods_in_one_entry_are_two(campaign, bring):
    bring("Name,Class,Gear\nOdo,F,crossbow & 30 bolts")
    assert carried(campaign, "Odo") == [("Crossbow", 1), ("Bolts", 30)]


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("Sleep / Knock", [("Sleep", 1), ("Knock", 2)]),
        ("L1: Zap L3: Pow", [("Zap", 1), ("Pow", 3)]),
        ("Silence, 15' radius", [("Silence 15' radius", 2)]),
        ("Sleep (2), Zap (2), Web (level 3)", [("Sleep", 1), ("Zap", 2), ("Web", 3)]),
    ],
)
def test_spells_are_read_as_people_write_them(campaign, bring, written, found):
    bring(f'Name,Class,Spells\nOdo,MU,"{written}"')
    assert known(campaign, "Odo") == found


@pytest.mark.parametrize(
    ("sheet", "added", "totals"),
    [
        ("Name,XP,Gold\nOdo,+450,-30", (900, 70_00, 4), (450, -30_00, 4)),
        ("Owner,Item,Qty\nOdo,Oil,+2", (450, 100_00, 6), (450, 100_00, 2)),
    ],
)
@pytest.mark.parametrize("answer", ["Changes, to be added", "New totals"])
def test_figures_with_a_sign_are_asked_about(gm, bring, refusal, sheet, added, totals, answer):
    bring("Name,Class,XP,Gold,Gear\nOdo,F,450,100,4 oil")
    assert "has figures with a sign" in refusal(sheet)
    source, given = read_pasted(sheet), {}
    for _ in range(2):
        given |= {question.text: answer for question in plan_import(gm.campaign, source, given).questions}
    gm.do(plan_import(gm.campaign, source, given).apply)
    odo = named(gm.campaign)["Odo"]
    assert (odo.xp, odo.purse, carried(gm.campaign, "Odo")[0][1]) == (totals if answer == "New totals" else added)


def test_a_row_added_to_an_export_has_the_markets_figures_and_any_word_names_its_owner(campaign, bring):
    bring("Name,Class\nBrother Odo,C")
    bring(export_csv(campaign, "items") + b"Odo,Sword\n")
    assert [own.sheet for own in items_of(campaign, named(campaign)["Brother Odo"].id)] == [ItemSheet("Sword", **SWORD)]


def test_a_column_for_each_character_needs_no_word_in_its_corner(campaign, bring):
    bring(",Brann,Lise\nClass,Fighter,Thief\nXP,2.5k,100\nGold,1k,22\nBank,none,5")
    assert [(who.name, who.xp, who.purse) for who in named(campaign).values()] == [
        ("Brann", 2500, 1000_00),
        ("Lise", 100, 22_00),
    ]


def test_a_note_may_say_who_is_dead_and_an_unknown_status_is_kept(campaign, bring):
    bring("Name,Class,Status,Notes\nOdo,F,,DEAD - ogre\nPia,T,Missing,\nTam,F,,Dead-eye")
    assert [who.name for who in out_of_play(campaign)] == ["Odo"]
    assert [(who.name, who.notes) for who in roster(campaign).characters] == [
        ("Pia", "Status: Missing"),
        ("Tam", "Dead-eye"),
    ]


@pytest.mark.parametrize(
    ("before", "fund"), [("## Session 3", 1340_00), ("## GM only", 0), ("Party treasury: 5 gp", 0)]
)
def test_a_page_may_give_one_open_fund_below_its_table(campaign, bring, before, fund):
    bring(f"## Roster\n\nName | Class\n--- | ---\nOdo | F\n\n{before}\n\nParty treasury: 1,340 gp", "party.md")
    assert (state(campaign).fund, state(campaign).session) == (fund, 0)


def test_a_daily_wage_is_no_fee(refusal):
    assert "A fee is for one delve." in refusal("Name,Class,Master,Pay\nOdo,F,,\nWat,archer,Odo,5 sp/day")


def test_a_service_may_be_priced_for_one_thing(campaign, bring):
    bring("Service,Cost\nIdentify,100 gp per item")
    assert [service.cost for service in ruleset(campaign).procedures.service] == ["100 gp"]
