import json

import pytest

from app.views.base import ruleset
from app.views.downtime.standing import spells
from app.views.people import items_of, roster


def item(name, kind="item", figures="system", **values):
    return {"name": name, "type": kind, figures: {"cost": 0, **values}}


def actor(figures):
    scores = {key: {"value": value} for key, value in {"str": 9, "int": 16, "wis": 0, "dex": 13, "cha": "11"}.items()}
    details = {
        "class": "Elf",
        "level": 2,
        "alignment": "Chaos",
        "xp": {"value": 4300},
        "notes": "<p>Owes &amp; lies</p>",
    }
    return {
        "name": "Ilyra",
        "type": "character",
        figures: {"scores": scores, "details": details, "hp": {"value": 6, "max": 9}},
        "items": [
            item("Chainmail", "armor", figures, cost=40, ac={"value": 5}, equipped=True, quantity={"value": 0}),
            item("Shield", "armor", figures, type="shield", ac={"value": 1}, equipped=True),
            item("Torches (6)", "item", figures, cost=1, quantity={"value": 4, "max": 6}),
            item("GP", "item", figures, cost=1, treasure=True, quantity={"value": 120}),
            item("Silver pieces", "item", figures, cost=0.1, treasure=True, quantity={"value": 5}),
            item("Opal", "item", figures, cost=50, treasure=True, quantity={"value": 2}),
            item("Sleep", "spell", figures, lvl=1),
            item("Infravision", "ability", figures),
        ],
    }


@pytest.mark.parametrize("figures", ["system", "data"])
def test_an_actor_comes_with_their_coins_gear_and_spells(campaign, bring, figures):
    assert "Not imported: Infravision." in bring(actor(figures))
    (who,) = roster(campaign).characters
    assert (who.calling, who.alignment, who.xp, who.purse, who.notes) == (
        "Elf 2",
        "Chaotic",
        4300,
        120_50,
        "Owes & lies",
    )
    assert (who.hp, who.wounds, who.ac, who.intelligence, who.wisdom, who.charisma) == (9, 3, 3, 16, None, 11)
    assert [(own.name, own.quantity, own.price, own.pack, own.loot) for own in items_of(campaign, who.id)] == [
        ("Chain mail", 1, 40_00, 1, False),
        ("Shield", 1, 10_00, 1, False),
        ("Torches", 4, 1_00, 6, False),
        ("Opal", 2, 50_00, 1, True),
    ]
    assert [(spell.name, spell.level) for spell in spells(campaign, who.id)] == [("Sleep", 1)]
    assert bring(actor(figures)).startswith("Set of sheets: 6 the same already.")


def test_a_pack_of_items_is_a_price_list_and_its_later_lines_stand(campaign, bring):
    lines = [
        {"_id": "a"} | item("Kettle", cost=3),
        {"_id": "b"} | item("Whip", "weapon", cost=0.5, damage="1d2"),
        {"_id": "c"} | item("Lute", cost=9),
        {"_id": "a"} | item("Kettle", cost=1),
        {"_id": "c", "$$deleted": True},
    ]
    assert bring("\n".join(map(json.dumps, lines)), "items.db").startswith("Price list: 2 added.")
    assert [
        (goods.name, goods.price, goods.category, goods.detail) for goods in ruleset(campaign).market.goods[-2:]
    ] == [
        ("Whip", 50, "Weapons", "d2"),
        ("Kettle", 1_00, "General gear", ""),
    ]


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ({"name": "Bo", "type": "character", "system": {"abilities": {}}}, "It is from Foundry, but holds no"),
        (item("Kettle", cost=[1]), "The Foundry export cannot be read."),
    ],
)
def test_another_systems_export_is_named(refusal, document, reason):
    assert refusal(document).startswith(f"sheet.csv: {reason}")
