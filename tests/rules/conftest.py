import pytest
from msgspec import structs

from rules.people import Alignment, Kin, Person, Rank, Status

NAMED = {"name": "Osric", "rank": Rank.CHARACTER, "status": Status.ACTIVE, "kin": Kin.HUMAN, "kind": "", "level": 1}
SHEET = {"class_name": "Fighter", "alignment": Alignment.NEUTRAL, "charisma": 10, "weapon": "", "passed_check": True}


@pytest.fixture(scope="session")
def person():
    """Makes a level-1 fighter, but for the figures given."""
    plain = Person(**dict.fromkeys(Person.__struct_fields__, 0) | NAMED | SHEET)
    return lambda **figures: structs.replace(plain, **figures)
