import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.money import MOST_COPPER, money, plain_gold, read_money
from rules.numbers import read_whole
from rules.refusal import BadInput


@pytest.mark.parametrize("typed", ["9100", "9,100", "9 100", "9\xa0100", "9'100", "+9100.0", "9.1E+03", "\uff19100"])
def test_a_whole_number(typed):
    assert read_whole(typed) == 9100


@pytest.mark.parametrize("typed", ["", "9,1", "91,00,0", "--3", "½", "2²", "1e+999", "9" * 61, "9.100"])
def test_what_is_not_clearly_a_whole_number_is_refused(typed):
    with pytest.raises(BadInput):
        read_whole(typed)


def test_a_point_groups_thousands_where_commas_mark_decimals():
    assert (read_whole("9.100", decimal_comma=True), read_money("1.200,5", decimal_comma=True)) == (9100, 1200_50)


@pytest.mark.parametrize(
    "typed",
    [
        "3.5",
        "3,50",
        "35 SP",
        "3gp5sp",
        "3gp,5sp",
        "3 gp + 50 cp",
        "3 gold and 5 silver pieces",
        "gp 3.5",
        "3.5E+00",
        "7 ep",
        "3½",
        "3 1/2 gp each",
    ],
)
def test_money(typed):
    assert read_money(typed) == 3_50


@pytest.mark.parametrize("typed", ["", "gp", "3 zp", "$3", "3 gp 5", "0.001", "3-5", "1d6 gp", "3 gp -5 sp", "2e9"])
def test_what_is_not_clearly_money_is_refused(typed):
    with pytest.raises(BadInput):
        read_money(typed)


def test_platinum_is_five_gold():
    assert read_money("2 pp") == read_money("1pp 4gp 2 electrum") == 10_00


def test_three_digits_after_a_decimal_comma_are_unclear():
    with pytest.raises(BadInput, match="two ways"):
        read_money("1,250", decimal_comma=True)


@given(st.integers(-MOST_COPPER, MOST_COPPER))
def test_money_reads_back_as_it_is_written(copper):
    assert read_money(money(copper)) == read_money(plain_gold(copper)) == copper
