import pytest

from rules.money import cannot_pay, money, plain_gold


@pytest.mark.parametrize(
    ("copper", "spelt", "gold"),
    [(0, "0 gp", "0"), (35, "3 sp 5 cp", "0.35"), (1200_07, "1,200 gp 7 cp", "1200.07"), (-150, "−1 gp 5 sp", "-1.5")],
)
def test_money_is_spelt_in_coins_and_as_plain_gold(copper, spelt, gold):
    assert (money(copper), plain_gold(copper)) == (spelt, gold)


def test_the_exact_price_is_enough_and_a_debtor_can_have_what_is_free():
    assert (cannot_pay("Osric", 100, 100), cannot_pay("Osric", -5, 0)) == (None, None)
    assert cannot_pay("Osric", 99, 100) == "That costs 1 gp; Osric has 9 sp 9 cp (1 cp short)."
