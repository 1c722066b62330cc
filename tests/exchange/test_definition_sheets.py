import pytest

from app.views.base import ruleset


def services(campaign):
    return [(service.name, service.cost, service.about) for service in ruleset(campaign).procedures.service]


@pytest.mark.parametrize(
    "sheet",
    [
        "Service,Cost,Effect,GM notes\nRaise dead,1500,At dawn,He lies\nBlessing,25 gp per level,\nPrayer,free,",
        "Item,Price,Notes\nTemple services,,\nRaise dead,1500,At dawn\nBlessing,25 gp/level,\nPrayer,0,",
        "# Services\n|Name|Cost|Notes|\n|-|-|-|\n|Raise dead|1,500 gp|At dawn|\n|Blessing|25 gp x level||\n|Prayer|0||",
    ],
    ids=range(3),
)
def test_a_list_of_services_comes_in_as_services(campaign, bring, sheet):
    goods = ruleset(campaign).market.goods
    bring(sheet)
    assert services(campaign) == [
        ("Raise dead", "1,500 gp", "At dawn"),
        ("Blessing", "25 gp x level", ""),
        ("Prayer", "", ""),
    ]
    assert ruleset(campaign).market.goods == goods
    assert ": 3 the same already" in bring(sheet)


def test_goods_and_services_share_a_list(campaign, bring):
    bring("Item,Type,Cost\nTent,Gear,8\nBath,Service,3 sp 5 cp a level")
    assert (ruleset(campaign).market.goods[-1].name, services(campaign)) == (
        "Tent",
        [("Bath", "(3 sp 5 cp) x level", "")],
    )


def test_a_sheet_of_tables_adds_them_and_keeps_the_steps_that_it_does_not_state(campaign, bring):
    bring("table,dice,from,text,steps\nOmens,d6,1,A crow,pay 1\n,,4-6,A dove,")
    assert bring("table,dice,from,text\nomens,d6,1,A raven\nOmens,d6,4,A dove") == "Sheet of random tables: 1 changed."
    (omens,) = ruleset(campaign).procedures.table
    assert [(row.least, row.text, row.steps) for row in omens.rows] == [(1, "A raven", "pay 1"), (4, "A dove", "")]


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ("Service,Cost\nSage,ask him", "Row 2, column B (Cost): “ask him” is not money."),
        ("table,dice,from,text\nOmens,d6,4,A\nOmens,d8,5,B", "Row 3, column B (dice): The table's first row says d6."),
        ("table,dice,from,text\nOmens,d6,4,A\nOmens,d6,2,B", "Table “Omens”, row 2"),
    ],
)
def test_a_fault_is_named(refusal, sheet, reason):
    assert refusal(sheet).startswith(f"sheet.csv: {reason}")
