"""The procedures that come with the app, and who and what one can be tried on in House rules."""

from functools import cache

import msgspec

import resources
from rules.ids import with_ids
from rules.money import GP
from rules.procedures.definitions import Procedures
from rules.procedures.packs import Pack, read_pack
from rules.procedures.reading import read_definitions
from rules.procedures.situation import Situation, Subject

ANYONE = Situation(Subject("A fighter", class_name="Fighter", hp=8, wounds=4, fights=True), purse=500 * GP)


@cache
def example_procedures() -> Procedures:
    return with_ids(read_definitions(msgspec.toml.decode(resources.read_text("procedure_examples.toml"))))


@cache
def town_life() -> Pack:
    return read_pack(msgspec.toml.decode(resources.read_text("packs/town-life.toml")), "")
