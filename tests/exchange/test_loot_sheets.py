"""Sheets of loot and debts, with what a GM writes beside a row."""

import pytest

from app.views.holdings import holding_title, holdings_of
from app.views.people import items_of
from tests.workbooks import xlsx


@pytest.fixture
def odo(gm):
    return gm.character("Odo", xp=100)


def items(gm, owner):
    return [(item.name, item.quantity, item.price, item.pack) for item in items_of(gm.campaign, owner)]


@pytest.mark.parametrize(
    ("sheet", "garnet"),
    [
        ("Owner,Item,Qty,Value\nOdo,Garnets,4,200\nOdo,Furs,3,100\nTotal,,,300", 50_00),
        ("Owner,Item,Qty,Value\nOdo,Garnets,4,200\nOdo,Furs,3,100\nOdo subtotal,,,300\n,Total,,300", 50_00),
        ("Owner,Item,Qty,Total value\nOdo,Garnets,4,200\nOdo,Furs,3,100\nOdo,Gold pieces,50,50", 50_00),
        ("Owner,Item,Qty,Value\nOdo,Garnets,4,200\nOdo,Furs,3,100\nTotal,,,1100", 200_00),
        ("Owner,Item,Qty,Value\nOdo,Garnets,4,200 gp total\nOdo,Furs,3,100 (in all)\n,Each (5 PCs),,60", 50_00),
        ("Owner,Item,Qty,Value\nOdo,Garnets,4,200 gp each\nOdo,Furs,3,100 ea.", 200_00),
        ("Owner,Item,Qty,Value each\nOdo,Garnets,4,200\nOdo,Furs,3,100", 200_00),
    ],
)
def test_a_value_is_for_the_whole_line_where_the_sheet_shows_that(gm, odo, bring, sheet, garnet):
    bring(sheet)
    assert items(gm, odo) == [("Garnets", 4, garnet, 1), ("Furs", 3, 100_00, 3 if garnet == 50_00 else 1)]


@pytest.mark.parametrize(
    ("header", "kept", "gone"), [("Status", "carried", "lost in a pit"), ("Sold?", "no", "yes"), ("Qty", "1", "0")]
)
def test_what_is_gone_stays_out(gm, odo, bring, header, kept, gone):
    bring(f"Owner,Item,{header}\nOdo,Key,{kept}\nOdo,Idol,{gone}")
    assert items(gm, odo) == [("Key", 1, 0, 1)]


@pytest.mark.parametrize(
    ("header", "told", "hidden"),
    [
        ("Visible to players", "TRUE", "FALSE"),
        ("Players know?", "yes", "no"),
        ("Notes", "secret door", "hidden from Bo"),
        ("Notes", "for the referee", "Referee only"),
    ],
)
def test_any_cell_can_make_its_row_secret(gm, odo, bring, header, told, hidden):
    bring(f"Owner,Item,{header}\nOdo,Key,{told}\nOdo,Idol,{hidden}")
    bring(f"Owner,Holding,Balance,{header}\nOdo,Farm,5,{told}\nOdo,Den,5,{hidden}")
    assert [item.secret for item in items_of(gm.campaign, odo)] == [False, True]
    assert [bool(held.audience) for held in holdings_of(gm.campaign, odo)] == [False, True]


@pytest.mark.parametrize(
    ("tab", "secret"), [("Gear", [False]), ("GM", [True]), ("DM stuff", [True]), ("Wishlist", []), ("Sold", [])]
)
def test_a_tabs_name_says_what_its_items_are(gm, odo, bring, tab, secret):
    sheets = {"Party": [["Name", "Class"], ["Odo", "Fighter"]], tab: [["Owner", "Item"], ["Odo", "Idol"]]}
    bring(xlsx(**sheets), "book.xlsx")
    assert [item.secret for item in items_of(gm.campaign, odo)] == secret


@pytest.mark.parametrize(
    "sheet",
    [
        "Owner,Holding,Balance\nOdo,Loan from the smith,60",
        "Owner,Holding,Balance\nOdo,the smith,(60)",
        "Character,Owes,To\nOdo,60,the smith",
        "Who,Owes to,Amount,Paid?\nOdo,the smith,60,no\nOdo,the inn,5,yes",
        "Who,Creditor,Amount,Paid back,Remaining\nOdo,the smith,61,1,60",
    ],
)
def test_a_debt_is_what_is_still_owed(gm, odo, bring, sheet):
    bring(sheet)
    found = [(holding_title(gm.campaign, held), held.balance) for held in holdings_of(gm.campaign, odo)]
    assert found == [("Debt to the smith", -60_00)]


def test_awards_do_not_replace_a_total_unasked(odo, refusal):
    assert "has figures under “XP awarded”" in refusal("XP awarded\nName,XP\nOdo,600")


def test_people_and_rolls_are_no_goods(odo, bring, refusal):
    assert "It is not a party sheet" in refusal("Character,Property,Value\nOdo,Townhouse,3000")
    assert bring("d4,Treasure,Value\n1-3,Ring,5\n4,Cup,50").startswith("Random table: 2 added.")


@pytest.mark.parametrize("total", ["", "\nTotal,,,999"])
def test_a_bare_value_beside_a_quantity_is_asked_about(odo, refusal, total):
    assert "Is column D (Value) for one thing, or for the whole line?" in refusal(
        f"Owner,Item,Qty,Value\nOdo,Furs,3,90{total}"
    )


def test_a_dated_log_does_not_replace_purses(odo, refusal):
    assert "Column C (Gold) has figures beside “Date”. What are they?" in refusal("Date,Character,Gold\n3 May,Odo,90")


@pytest.mark.parametrize(
    "sheet",
    ["Item,Appears as,Held by\nSword -1,Fine sword,Odo", "Item,Who has it,What it really is\nFine sword,Odo,Sword -1"],
)
def test_the_players_get_the_name_that_they_know(gm, odo, bring, sheet):
    bring(sheet)
    assert [(item.name, item.true_name) for item in items_of(gm.campaign, odo)] == [("Fine sword", "Sword -1")]


def test_shared_out_treasure_is_no_price_list(gm, odo, bring):
    bring("Treasure,Amount,GP value,Given to\nGems,5,250,Odo\nIdol,1,~900,Odo\nTOTAL,,1150,")
    assert items(gm, odo) == [("Gems", 5, 50_00, 1), ("Idol", 1, 900_00, 1)]


def test_a_column_of_gm_notes_that_has_no_place_is_listed(odo, bring):
    assert "GM-only, and left out: column D (GM notes)." in bring("Owner,Holding,Balance,GM notes\nOdo,Farm,5,haunted")


def test_an_apparent_name_changes_nothing_else(gm, odo, bring):
    bring("Owner,Item,Appears as\nOdo,3 Potions of poison (secret),Red potion\nOdo,Rope,same\nOdo,Shares (Mining Co),")
    found = [(item.name, item.quantity, item.true_name, item.secret) for item in items_of(gm.campaign, odo)]
    assert found == [("Red potion", 3, "Potions of poison", True), ("Rope", 1, "", False), ("Shares", 1, "", False)]
