"""What the app ships with. A campaign reads its own copy of the ruleset, never this one."""

from functools import cache

import msgspec

import resources
from rules.ids import with_ids
from rules.people import Kin
from rules.ruleset import Ruleset


@cache
def default_ruleset() -> Ruleset:
    parts = [msgspec.toml.decode(file.read_bytes()) for file in (resources.FOLDER / "ruleset").glob("*.toml")]
    return with_ids(msgspec.convert({key: value for part in parts for key, value in part.items()}, Ruleset))


class NameList(msgspec.Struct, frozen=True):
    names: str
    bynames: tuple[str, ...]


@cache
def name_lists() -> dict[Kin, NameList]:
    return msgspec.toml.decode(resources.read_text("names.toml"), type=dict[Kin, NameList])
