import pytest
from msgspec import structs

from app.views.base import ruleset
from rules.market import Goods
from tests.workbooks import ods, written, xlsx


def stock(campaign):
    return {goods.name: structs.replace(goods, id="") for goods in ruleset(campaign).market.goods}


def test_goods_are_added_or_repriced_and_an_unknown_category_is_general_gear(campaign, bring):
    sheet = ',Item,Cost,Type,Rarity\n0,"Lens, ground","1,000 gp",Optics,rare\n1,SWORD,12,,\n2,Flail,3 sp 5 cp,weapon,\n'
    assert bring(sheet).splitlines() == [
        "Price list: 2 added and 1 changed.",
        "Not imported: column A and column E (Rarity).",
        "The market has no category “Optics”: those goods are general gear.",
    ]
    assert [stock(campaign)[name] for name in ("Lens, ground", "Sword", "Flail")] == [
        Goods("Lens, ground", 1000_00),
        Goods("Sword", 12_00, "Weapons", detail="d8", edged=True),
        Goods("Flail", 35, "Weapons"),
    ]
    assert bring(sheet).startswith("Price list: 3 the same already.")


@pytest.mark.parametrize(
    "sheet",
    [
        "Item,Price (sp)\nChalk,3",
        "Item,Cost in copper pieces\nChalk,30",
        "Item,Price\n,sp\nChalk,3",
        "Item,Price,Currency\nChalk,3,sp",
        "Item,Price (cp)\nChalk,3 sp",
        "Item,GP,SP,CP\nChalk,,2,10",
        "Item;Price\nChalk;0,3",
        xlsx(Prices=[["Item", "Price"], ["Chalk", 0.1 + 0.2]]),
        "Item,Cost (sp each)\nChalk,3",
        "Item,SP cost\nChalk,3",
        "Item,Cost,\nChalk,3,sp",
        "Item,Price (gp),Price (sp)\nChalk,0.3,3",
        "Item,Price (gp),Price (sp)\nChalk,,3",
        "All prices are in silver pieces.\nItem,Price\nChalk,3",
        "Item,Price\nChalk,30\nPrices in cp",
        "Equipment (sp),\nItem,Cost\nChalk,3",
        "Item,Cost (s)\nChalk,3",
        "Item,Cost(s)\nChalk,0.3",
        "Item,Price,Cost\nChalk,0.3,0.3",
        "Prices in Silver Marches\nItem,Price\nChalk,0.3",
    ],
    ids=range(20),
)
def test_a_price_is_in_the_coin_that_the_sheet_names(campaign, bring, sheet):
    bring(sheet)
    assert stock(campaign)["Chalk"].price == 30


def test_a_heading_gives_its_category_to_the_goods_below(campaign, bring):
    bring("Item,Price\nArmor,\nScale,30\nOther gear,\nChalk,free\n")
    assert [stock(campaign)[name] for name in ("Scale", "Chalk")] == [
        Goods("Scale", 30_00, "Armour"),
        Goods("Chalk", 0),
    ]


LAYOUTS = {
    "a category for each group": "Category,Item,Price\nWeapons,Flail,8\n,Pike,5\nArmour,Scale,30",
    "merged cells": xlsx(
        merged="C2:C3",
        Shop=[["Item", "Price", "Category"], ["Flail", 8, "Weapons"], ["Pike", 5, ""], ["Scale", 30, "Armour"]],
    ),
    "longer names": "Item,Type,Price\nFlail,Melee weapon,8\nPike,Martial Weapons,5\nScale,Medium Armor,30",
    "a table for each": "Weapon,Cost\nFlail,8\nPike,5\n\nArmour,AC,Cost (sp)\nScale,6,300",
    "a fuller table below": "Weapon,Cost\nFlail,8\nPike,5\nItem,Category,Cost\nScale,Armour,30",
    "side by side": "Weapon,Cost,,Armour,Cost\nFlail,8,,Scale,30\nPike,5,,,",
    "side by side on a page": "|Weapon|Cost||Armour|Cost|\n|-|-|-|-|-|\n|Flail|8 g.p.||Scale|30|\n|Pike|50 s.p.||||",
    "a count of stock": "Item,Category,Qty,Price\nFlail,Weapons,3,8\nPike,Weapons,0,5\nScale,Armour,1,30",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_reads_the_same_however_it_is_laid_out(campaign, bring, layout):
    before = len(stock(campaign))
    bring(LAYOUTS[layout])
    assert sorted(list(stock(campaign).values())[before:], key=lambda goods: goods.name) == [
        Goods("Flail", 8_00, "Weapons"),
        Goods("Pike", 5_00, "Weapons", edged=True),
        Goods("Scale", 30_00, "Armour"),
    ]


def test_an_unknown_category_does_not_move_goods_that_the_market_has(campaign, bring):
    assert bring("Item,Type,Price\nSword,Blades,15") == "Price list: 1 changed."
    assert stock(campaign)["Sword"].category == "Weapons"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_made_up_name_keeps_its_letters(campaign, bring, encoding):
    bring("Name,Price\r\naÆaëe,3\r\n".encode(encoding))
    assert "aÆaëe" in stock(campaign)


def test_a_number_is_in_the_coin_that_its_format_shows(campaign, bring):
    def write(book, sheet):
        sheet.write_row(0, 0, ["Item", "Price"])
        for row, (name, shown) in enumerate({"Chalk": '0" silver"', "Soap": r"0\ \c\p", "Tent": "0.00"}.items(), 1):
            sheet.write(row, 0, name)
            sheet.write(row, 1, 3, book.add_format({"num_format": shown}))

    bring(written(write))
    bring(ods([["Item", "Price"], ["Lute", (20, "20 sp")], ["Drum", 5]]))
    assert [stock(campaign)[name].price for name in ("Chalk", "Soap", "Tent", "Lute", "Drum")] == [30, 3, 300, 200, 500]


@pytest.mark.parametrize(
    ("sheet", "question"),
    [
        ("Item,Price\nTAVERN (prices in cp),\nAle,4\nWEAPONS,\nMaul,9", "the bare numbers under “WEAPONS” in?"),
        ("Tavern (cp)\nItem,Price\nAle,4\n\nWeapon,Cost\nMaul,9", "the bare numbers under “Weapon” in?"),
        ("We use the silver standard\nItem,Price\nMaul,9", "names sp. Which coin are the bare numbers in?"),
        ("Item,Price (sell),Price (buy)\nLute,10,20", "It may be column B (Price (sell)) or column C (Price (buy))"),
        ("Item,Price\nTorches (6),\nTent,8", "Row 2, column B (Price): A price is needed"),
        ("Item,Price\nLamp oil,\nTent,8", "Row 2, column B (Price): A price is needed"),
        ("Item,Price\nCandles (6),1 (for 12)", "How many come for the price of “Candles (6)”? It may be: 6 or 12."),
    ],
)
def test_what_is_unclear_is_asked(refusal, sheet, question):
    assert question in refusal(sheet)


def test_a_headings_coin_needs_no_question_where_prices_name_their_own(campaign, bring):
    bring("Item,Price\nTAVERN (prices in cp),\nAle,4\nWEAPONS,\nMaul,9 gp")
    assert [stock(campaign)[name].price for name in ("Ale", "Maul")] == [4, 9_00]


@pytest.mark.parametrize(
    ("row", "name", "price", "pack"),
    [
        ("Torches (6),2", "Torches", 2_00, 6),
        ("Torch,2 cp", "Torches", 2, 1),
        ("torches,2", "Torches", 2_00, 6),
        ("12 torches,2", "Torches", 2_00, 12),
        ('"Rations (iron, 7 days)",12', "Iron rations", 12_00, 7),
        ('"Spikes, iron x10",3', "Iron spikes", 3_00, 10),
        ("Thieves’ tools,30", "Thieves' tools", 30_00, 1),
        ("Thief's Tools,30", "Thieves' tools", 30_00, 1),
        ("Longbow,45", "Long bow", 45_00, 1),
        ("Leather armor,9", "Leather armour", 9_00, 1),
        ("Arrows (quiver of 20),5", "Arrows", 5_00, 20),
        ("Arrows,1 gp per dozen", "Arrows", 1_00, 12),
        ("Rations,5 sp/day", "Rations", 50, 1),
        ("Torches,12 for 1 gp", "Torches", 1_00, 12),
        ("Torches,1cp ea", "Torches", 1, 1),
        ("Torches (dozen),2", "Torches", 2_00, 12),
        ("Rope,2 gp per 50 ft", "Rope", 2_00, 1),
        ("Oil (per flask),3", "Oil", 3_00, 1),
        ("Rope (50’),2", "Rope", 2_00, 1),
        ("Oil (1 flask),3", "Oil", 3_00, 1),
        ("Wine (2 pints),1", "Wine", 1_00, 1),
        ("Stakes (3) and mallet,4", "Stakes and mallet", 4_00, 1),
        ("Hammer (small),2", "Hammer", 2_00, 1),
    ],
)
def test_the_markets_goods_are_known_however_they_are_written(campaign, bring, row, name, price, pack):
    before = stock(campaign)
    bring(f"Item,Cost\n{row}")
    assert stock(campaign) == before | {name: structs.replace(before[name], price=price, pack=pack)}


@pytest.mark.parametrize(
    ("row", "goods"),
    [
        ("Candles,1 (for 12)", Goods("Candles", 1_00, pack=12)),
        ('"Marbles (bag of 1,000)",1', Goods("Marbles", 1_00, pack=1000)),
        ("Broadsword,12", Goods("Broadsword", 12_00, "Weapons", edged=True)),
        ("Sword +1,900", Goods("Sword +1", 900_00, "Weapons", edged=True)),
        ("Cudgel,1", Goods("Cudgel", 1_00, "Weapons")),
        ("Scale mail,30", Goods("Scale mail", 30_00, "Armour")),
        ("Pickaxe,2", Goods("Pickaxe", 2_00)),
        ("Bolt of cloth,2", Goods("Bolt of cloth", 2_00)),
        ("Rope (100 ft),2", Goods("Rope (100 ft)", 2_00, "Rope")),
        ("Rope (silk),10", Goods("Rope (silk)", 10_00, "Rope")),
    ],
)
def test_new_goods_are_what_their_name_says(campaign, bring, row, goods):
    before = stock(campaign)
    bring(f"Item,Cost\n{row}")
    assert stock(campaign) == before | {goods.name: goods}
    assert bring(f"Item,Cost\n{row}").startswith("Price list: 1 the same already.")


def test_two_sizes_of_pack_stay_two(campaign, bring):
    sheet = "Item,Cost\nCandles (6),1\nCandles (24),3\nTorch,2 sp\nTorches,1"
    bring(sheet)
    assert [
        (stock(campaign)[name].price, stock(campaign)[name].pack)
        for name in ("Candles", "Candles (24)", "Torch", "Torches")
    ] == [(1_00, 6), (3_00, 24), (20, 1), (1_00, 6)]
    assert bring(sheet) == "Price list: 4 the same already."


def test_a_near_match_is_new_and_is_said(campaign, bring):
    said = bring("Item,Cost\nLanturn,7")
    assert said.splitlines()[1] == "Is “Lanturn” the market's Lantern? Taken as: No, new goods."
    assert (stock(campaign)["Lanturn"].price, stock(campaign)["Lantern"].price) == (7_00, 10_00)


PAGE = """---
title: Shop
---
Our town mints gold, silver, electrum, and copper.

## Weapons

| Name | Cost (gp) | Tags |
|:--|--:|---|
| **Maul** | 9 | Blunt |
| [Fauchard](arms.md) | ~~7~~ 8 | Slashing |
| ~~Whip~~ | 2 | |
| Torch | 1 sp | Burning |

| d6 | Smith's mood |
|---|---|
| 1 | Sour |

## Sundries

<!-- The lamp holds a djinn. -->

Lighting | Cost
---|---
Pot &amp; pan\\* | 2 cp
[[gear\\|Lamp]] | 4 sp <!-- djinn -->

| Ammunition | Cost |
|---|---|
| Darts | 1 gp |
"""


def test_a_markdown_page_is_read_prose_and_all(campaign, bring):
    before = stock(campaign)
    said = bring(PAGE)
    assert [goods for name, goods in stock(campaign).items() if goods != before.get(name)] == [
        Goods("Torches", 10, "Torches"),
        Goods("Maul", 9_00, "Weapons"),
        Goods("Fauchard", 8_00, "Weapons", edged=True),
        Goods("Pot & pan*", 2),
        Goods("Lamp", 40),
        Goods("Darts", 1_00, "Ammunition"),
    ]
    assert "row 12, 2: Its name is struck out, or empty." in said


def test_a_markdown_list_of_prices_is_read(campaign, bring):
    bring("# Shop\n\n- **Tent**: 8 gp\n- Kettle – 5 sp\n- Lute (1,200 gp)\n")
    assert [stock(campaign)[name].price for name in ("Tent", "Kettle", "Lute")] == [8_00, 50, 1200_00]


def test_of_two_tables_that_disagree_the_first_stands(campaign, bring):
    said = bring("|Item|Cost|\n|-|-|\n|Tent|8|\n\n|Item|Cost|\n|-|-|\n|Tents|9|\n|Lute|2|")
    assert [stock(campaign)[name].price for name in ("Tent", "Lute")] == [8_00, 2_00]
    assert "lists Tent again, with other figures. Which stand? Taken as: The first." in said


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (
            "Chalk,",
            "Row 2, column B (Price): A price is needed, like 12, 0.5 or 3 sp 5 cp. "
            "If this is a heading, end it with a colon. File > Import asks about this.",
        ),
        ("Chalk,varies", "Row 2, column B (Price): “varies” is not money. Write it like 12, 12.5 or 3 gp 5 sp."),
        ("Chalk,-1", "Row 2, column B (Price): Price runs from 0 gp to 1,000,000,000 gp."),
        ("Chalk,1\nchalk,2", "Row 3, column A (Item): chalk is in row 2 too, with other figures."),
    ],
)
def test_a_bad_price_is_named(refusal, rows, reason):
    assert refusal(f"Item,Price\n{rows}") == f"sheet.csv: {reason} Nothing was imported."


def test_a_column_called_per_gives_the_pack_and_a_new_price_is_the_price(campaign, bring):
    bring("Item,Old price,New price,Per\nArrows,5,2,20\nTorches,1,1 sp,each\nRations,5,3,week\nMule,9,30,head")
    found = [stock(campaign)[name] for name in ("Arrows", "Torches", "Rations", "Mule")]
    assert [(goods.price, goods.pack) for goods in found] == [(2_00, 20), (10, 1), (3_00, 7), (30_00, 1)]


def test_goods_under_the_counter_are_left_out(campaign, bring):
    bring("Item,Price\nSalve,15\nUnder the counter:\nVenom,200")
    assert ("Salve" in stock(campaign), "Venom" in stock(campaign)) == (True, False)
