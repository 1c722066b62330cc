import pytest

from tests.downtime import DowntimeGM


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)
