import json

import msgspec
import pytest

from app.stored_rules import read_ruleset, read_terms
from tests.gm import replaced


def test_a_campaign_older_than_an_activity_gains_it_and_keeps_its_own_figures(ruleset):
    own = replaced(ruleset, "downtime.arena.xp", 7)
    stored = json.loads(msgspec.json.encode(own))
    del stored["downtime"]["theft"]
    assert (read_ruleset(json.dumps(stored)), read_terms(json.dumps(stored["downtime"]))) == (own, own.downtime)


@pytest.mark.parametrize("spoil", [dict.clear, lambda stored: stored["downtime"]["theft"].pop("weeks")])
def test_a_damaged_ruleset_is_not_patched_up(ruleset, spoil):
    stored = json.loads(msgspec.json.encode(ruleset))
    spoil(stored)
    with pytest.raises(msgspec.ValidationError):
        read_ruleset(json.dumps(stored))
