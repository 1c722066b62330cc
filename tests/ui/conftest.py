import pytest

from rules.money import GP


@pytest.fixture
def pair(gm):
    """Osric and Nyx at the table, with the turn at Osric."""
    osric = gm.character("Osric", player="Ann", charisma=16, purse=500 * GP)
    nyx = gm.character("Nyx", player="Bo", class_name="Thief", charisma=9, purse=200 * GP)
    gm.start_session()
    return osric, nyx
