import pytest

from rules.money import GP


@pytest.fixture
def trio(gm):
    """Osric, Nyx and Brand, in that order and with 500 gp each, at the start of a town visit."""
    ids = [
        gm.character("Osric", player="Ann", charisma=12, purse=500 * GP),
        gm.character("Nyx", player="Bo", charisma=11, purse=500 * GP),
        gm.character("Brand", player="Cy", charisma=10, purse=500 * GP),
    ]
    gm.start_session()
    return ids


@pytest.fixture
def osric(trio):
    return trio[0]


@pytest.fixture
def nyx(trio):
    return trio[1]


@pytest.fixture
def brand(trio):
    return trio[2]
