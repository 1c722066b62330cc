"""The ruleset as it is shipped, and as a campaign stores it."""

from functools import cache
from typing import Any

import msgspec

import resources
from rules.downtime.catalogue import DowntimeRules
from rules.ruleset import Ruleset


@cache
def shipped_settings() -> dict[str, Any]:
    parts = [msgspec.toml.decode(file.read_bytes()) for file in (resources.FOLDER / "ruleset").glob("*.toml")]
    return {key: value for part in parts for key, value in part.items()}


def read_ruleset(text: str) -> Ruleset:
    try:
        return msgspec.json.decode(text, type=Ruleset)
    except msgspec.ValidationError:
        stored = msgspec.json.decode(text, type=dict[str, Any])
        return msgspec.convert(stored | {"downtime": _with_new_activities(stored.get("downtime"))}, Ruleset)


def read_terms(text: str) -> DowntimeRules:
    try:
        return msgspec.json.decode(text, type=DowntimeRules)
    except msgspec.ValidationError:
        return msgspec.convert(_with_new_activities(msgspec.json.decode(text)), DowntimeRules)


def _with_new_activities(stored: Any) -> Any:
    """An activity that is newer than the campaign comes with its shipped figures. Nothing stored is replaced."""
    return shipped_settings()["downtime"] | stored if isinstance(stored, dict) else stored
