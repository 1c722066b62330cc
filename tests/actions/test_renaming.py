import pytest
from msgspec import structs

from app.actions import market
from app.actions.house_rules import change_house_rules
from app.actions.party import retire
from app.actions.people import bring_back
from app.actions.play import undo
from app.exchange.house_rules import house_rules_toml, read_house_rules
from app.views.base import ruleset as rules_of
from app.views.session import sold_out
from rules.ids import with_ids
from rules.market import Category
from rules.settings import value_at, with_value


def renamed(rules, path, names, column="name"):
    place = tuple(path.split("."))
    rows = value_at(rules, place)
    new = (structs.replace(row, **{column: names.get(getattr(row, column), getattr(row, column))}) for row in rows)
    return with_value(rules, place, tuple(new))


def test_a_renamed_category_stays_sold_out(gm, campaign, ruleset):
    osric = gm.character(purse=100_00)
    gm.start_session()
    gm.do(market.buy, osric, {"Oil": 1}, dice={"shortage": [1]})
    names = {"Oil": "Lamp oil"}
    gm.do(change_house_rules, renamed(renamed(ruleset, "market.categories", names), "market.goods", names, "category"))
    assert sold_out(campaign) == ["Lamp oil"]
    assert "Categories: renamed Oil to Lamp oil." in gm.told()[0]
    gm.refused("Lamp oil: sold out", market.buy, osric, {"Oil": 1})


def test_people_keep_their_class_and_kind_when_names_are_swapped(gm, campaign, ruleset):
    osric, nyx = gm.character(), gm.character("Nyx", class_name="Thief")
    wat = gm.follower(osric)
    gm.do(retire, nyx)
    rules = renamed(ruleset, "classes", {"Fighter": "Thief", "Thief": "Fighter"})
    gm.do(change_house_rules, renamed(rules, "hiring.rows", {"archer": "bowman"}))
    gm.do(bring_back, nyx)
    assert [gm[who].calling for who in (osric, nyx, wat)] == ["Thief 1", "Fighter 1", "bowman"]
    assert rules_of(campaign).class_named(gm[osric].class_name).hit_die == "1d8"
    undo(campaign), undo(campaign)
    assert [gm[who].calling for who in (osric, nyx, wat)] == ["Fighter 1", "Thief 1", "archer"]


@pytest.mark.parametrize(
    ("rows", "ids"),
    [
        ([("Lamp oil", ""), ("rope", "")], ["Oil", "Rope"]),  # no ids: by name
        ([("Oil", ""), ("Lamp oil", "Oil")], ["Oil 2", "Oil"]),  # the old name is used again
        ([("Twine", "Rope"), ("Rope", "Rope")], ["Rope 2", "Rope"]),  # a copied row
        ([("Rope", "Cord"), ("Wax", "Tallow")], ["Rope", "Tallow"]),  # another campaign's ids
    ],
)
def test_ids_are_given_out(ruleset, rows, ids):
    def market_of(pairs):
        return structs.replace(ruleset.market, categories=tuple(Category(name, id=key) for name, key in pairs))

    old = market_of([("Lamp oil", "Oil"), ("Rope", "Rope")])
    assert [row.id for row in with_ids(market_of(rows), old).categories] == ids


def test_the_two_hiring_tables_never_share_an_id(ruleset):
    rules = renamed(ruleset, "hiring.rows", {"archer": "bowman"})
    archer = structs.replace(ruleset.hiring.specials[0], id="", name="archer")
    hiring = with_ids(with_value(rules, ("hiring", "specials"), (archer,)), ruleset).hiring
    assert (hiring.hireling("bowman").id, hiring.hireling("archer").id) == ("archer", "archer 2")


def test_a_file_carries_a_renaming_and_shows_no_other_id(ruleset):
    mine = renamed(ruleset, "classes", {"Fighter": "Warrior"})
    text = house_rules_toml(mine).decode()
    assert [line for line in text.splitlines() if line.startswith("id =")] == ['id = "Fighter"']
    assert read_house_rules(text, ruleset) == mine
    assert read_house_rules(house_rules_toml(ruleset).decode(), mine) == ruleset


def test_a_row_of_a_file_keeps_the_columns_that_it_leaves_out(ruleset):
    (sword,) = read_house_rules('[market]\ngoods = [{name = "sword", price = "9 gp"}]', ruleset).market.goods
    assert (sword.id, sword.price, sword.category, sword.edged) == ("Sword", 9_00, "Weapons", True)
