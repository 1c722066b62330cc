import pytest
from msgspec import structs

from app.views.base import ruleset
from rules.market import Goods
from tests.workbooks import xlsx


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
        "Prices in Silver Marches\nItem,Price\nChalk,0.3",
    ],
    ids=range(16),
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
    "a count of stock": "Item,Category,Qty,Price\nFlail,Weapons,3,8\nPike,Weapons,0,5\nScale,Armour,1,30",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_reads_the_same_however_it_is_laid_out(campaign, bring, layout):
    before = len(stock(campaign))
    bring(LAYOUTS[layout])
    assert sorted(list(stock(campaign).values())[before:], key=lambda goods: goods.name) == [
        Goods("Flail", 8_00, "Weapons"),
        Goods("Pike", 5_00, "Weapons"),
        Goods("Scale", 30_00, "Armour"),
    ]


def test_an_unknown_category_does_not_move_goods_that_the_market_has(campaign, bring):
    assert bring("Item,Type,Price\nSword,Blades,15") == "Price list: 1 changed."
    assert stock(campaign)["Sword"].category == "Weapons"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_made_up_name_keeps_its_letters(campaign, bring, encoding):
    bring("Name,Price\r\naÆaëe,3\r\n".encode(encoding))
    assert "aÆaëe" in stock(campaign)


def test_a_coin_that_is_only_a_number_format_is_not_taken_for_gold(refusal):
    styles = {"xl/styles.xml": '<styleSheet><numFmts><numFmt formatCode="0&quot; sp&quot;"/></numFmts></styleSheet>'}
    assert "Row 2, column B (Price): Coins in this workbook are number formats." in refusal(
        xlsx(parts=styles, Shop=[["Item", "Price"], ["Chalk", 3]])
    )


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (
            "Chalk,",
            "Row 2, column B (Price): A price is needed, like 12, 0.5 or 3 sp 5 cp. "
            "If this is a heading, end it with a colon.",
        ),
        ("Chalk,varies", "Row 2, column B (Price): “varies” is not money. Write it like 12, 12.5 or 3 gp 5 sp."),
        ("Chalk,-1", "Row 2, column B (Price): Price runs from 0 gp to 1,000,000,000 gp."),
        ("Chalk,1\nchalk,2", "Row 3, column A (Item): chalk is in row 2 too, with other figures."),
    ],
)
def test_a_bad_price_is_named(refusal, rows, reason):
    assert refusal(f"Item,Price\n{rows}") == f"sheet.csv: {reason} Nothing was imported."
