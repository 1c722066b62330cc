from hypothesis import given
from hypothesis import strategies as st

from app.views.defaults import default_ruleset
from rules.delve import paid_henchmen, portions, repairs_paid, with_bonus
from rules.money import MOST_COPPER
from rules.people import Rank

RULES = default_ruleset().delve


def test_two_characters_a_retainer_and_a_henchman(person):
    party = [person(), person(), person(rank=Rank.RETAINER), person(rank=Rank.HENCHMAN)]
    assert portions(1000, party, RULES) == [400, 400, 200, 0]
    assert portions(1004, party, RULES) == [401, 401, 200, 0]
    assert portions(1000, party[3:], RULES) == [0]


@given(amount=st.integers(0, MOST_COPPER), ranks=st.lists(st.sampled_from(Rank), max_size=40))
def test_a_split_loses_less_than_a_copper_a_head_and_makes_none(person, amount, ranks):
    parts = portions(amount, [person(rank=rank) for rank in ranks], RULES)
    halves = [{Rank.CHARACTER: 2, Rank.RETAINER: 1, Rank.HENCHMAN: 0}[rank] for rank in ranks]
    if any(halves):
        assert 0 <= amount - sum(parts) < sum(map(bool, halves))
        assert all(
            0 <= amount * own - part * sum(halves) < sum(halves) for part, own in zip(parts, halves, strict=True)
        )
    else:
        assert not any(parts)


def test_xp_rounds_down(person):
    assert [with_bonus(333, person(xp_bonus=bonus)) for bonus in (0, 5, 10, -20)] == [333, 349, 366, 266]
    assert (RULES.xp_for(1999), RULES.usual_days) == (19, 1)


def test_the_master_pays_whom_the_purse_allows_at_their_own_level(person):
    henchmen = [person(id=number, fee=fee) for number, fee in enumerate((500, 1000, 100, 100))]
    assert [who.id for who in paid_henchmen(person(level=3, purse=1800), henchmen)] == [0, 2]
    assert [who.id for who in paid_henchmen(person(level=3, purse=1799), henchmen)] == [0]


def test_repairs_leave_no_debt():
    assert [repairs_paid(500, purse) for purse in (900, 200, -50)] == [500, 200, 0]
