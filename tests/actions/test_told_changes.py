"""What the chronicle says of a change is the whole of it, and no more."""

from msgspec import structs

from app.actions.house_rules import change_house_rules
from app.views.base import ruleset
from app.views.chronicle import entries
from rules.money import GP
from tests.own import OwnGM, toml


def test_a_row_that_is_renamed_and_changed_is_told_as_both(gm):
    first, *others = ruleset(gm.campaign).classes
    classes = structs.replace(first, name="Warrior", hit_die="d12"), *others
    gm.do(change_house_rules, structs.replace(ruleset(gm.campaign), classes=classes))
    assert entries(gm.campaign)[0].text.endswith(f"renamed {first.name} to Warrior; changed Warrior.")


def test_a_holding_that_closes_has_no_balance_to_tell_of(campaign):
    gm = OwnGM(campaign)
    odo = gm.character("Odo", purse=10 * GP)
    gm.define(toml("holding", "Venture", "grow 5; gain balance; close", every=7))
    gm.open(odo, "Venture")
    gm.advance(7)
    assert gm.heard()[-3:-1] == ["Venture for Odo: +5 gp.", "Venture for Odo comes to an end."]
