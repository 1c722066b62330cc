import pytest

from tests.own import OwnGM


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)
