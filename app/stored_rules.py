"""The ruleset as a campaign stores it: whole, in the campaign's format. Only a migration ever adds to it."""

import msgspec

from rules.downtime.catalogue import DowntimeRules
from rules.ruleset import Ruleset


def read_ruleset(text: str) -> Ruleset:
    return msgspec.json.decode(text, type=Ruleset)


def read_terms(text: str) -> DowntimeRules:
    return msgspec.json.decode(text, type=DowntimeRules)
