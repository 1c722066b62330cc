import pytest

from app.views.base import ruleset
from rules.market import Goods
from tests.workbooks import xlsx


def stock(campaign):
    return {goods.name: goods for goods in ruleset(campaign).market.goods}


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
    ],
    ids=range(8),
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


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("Chalk,", "Row 2, column B (Price): A price is needed, like 12, 0.5 or 3 sp 5 cp."),
        ("Chalk,varies", "Row 2, column B (Price): “varies” is not money. Write it like 12, 12.5 or 3 gp 5 sp."),
        ("Chalk,-1", "Row 2, column B (Price): Price runs from 0 gp to 1,000,000,000 gp."),
        ("Chalk,1\nchalk,2", "Row 3, column A (Item): chalk is in row 2 too, with other figures."),
    ],
)
def test_a_bad_price_is_named(refusal, rows, reason):
    assert refusal(f"Item,Price\n{rows}") == f"sheet.csv: {reason} Nothing was imported."
