import pytest

from rules.fields import Balance, Copper, Modifier, Xp, describe
from rules.refusal import BadInput

GOLD, PURSE, XP, AC = (describe("amount", kind) for kind in (Copper, Balance, Xp, Modifier))


@pytest.mark.parametrize(
    ("field", "typed", "was", "value"),
    [
        (GOLD, "1200+3x500", None, 2700_00),
        (GOLD, "1,200 gp + 300 sp - 2 × 5 cp", None, 1229_90),
        (GOLD, "5 sp*3", None, 1_50),
        (GOLD, "1.5x3", None, 4_50),
        (GOLD, "1e+3", None, 1000_00),
        (XP, "6x10+2 X 25", 1500, 110),
        (XP, "+100", 1500, 1600),
        (XP, "-100", 1500, 1400),
        (XP, "+2x50-1", 1500, 1599),
        (XP, "+100", None, 100),
        (XP, "100", 1500, 100),
        (PURSE, "+3 gp 5 sp", 10_00, 13_50),
        (PURSE, "-15", 10_00, -5_00),
        (PURSE, "0-15", 10_00, -15_00),
        (PURSE, "−5 gp 5 sp", -5_50, -5_50),
        (PURSE, "-6", -5_00, -6_00),
        (PURSE, "+6", -5_00, 1_00),
        (AC, "-1", 4, -1),
        (AC, "+1", 4, 1),
    ],
)
def test_a_sum_or_a_change(field, typed, was, value):
    assert field.read_typed(typed, was) == value


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        (GOLD, "1200+", "is not a finished sum"),
        (GOLD, "3xx5", "is not"),
        (GOLD, "2 gp x 3 gp", "“2 gp” is not a number"),
        (GOLD, "5-6", "runs from 0 gp"),
        (GOLD, "1.200+1", "can be read two ways"),
        (XP, "0.5x3", "does not come out whole"),
        (XP, "999999x999999", "runs from 0 to"),
        (XP, "1+" * 200 + "1", "too long"),
    ],
)
def test_a_bad_sum(field, typed, reason):
    with pytest.raises(BadInput, match=reason) as caught:
        field.read_typed(typed)
    assert caught.value.refusal.field == "amount"
