"""The procedures that come with the app, and who and what one can be tried on in House rules."""

from functools import cache

import msgspec

import resources
from app.views.base import Campaign, ruleset, state, today
from app.views.people import items_of, person, roster
from rules.ids import with_ids
from rules.money import GP
from rules.procedures.definitions import Procedures
from rules.procedures.packs import Pack, read_pack
from rules.procedures.reading import read_definitions
from rules.procedures.situation import AskedItem, Situation, Subject, subject_of

ANYONE = Situation(Subject("A fighter", class_name="Fighter", hp=8, wounds=4, fights=True), purse=500 * GP)


@cache
def example_procedures() -> Procedures:
    return with_ids(read_definitions(msgspec.toml.decode(resources.read_text("procedure_examples.toml"))))


@cache
def town_life() -> Pack:
    return read_pack(msgspec.toml.decode(resources.read_text("packs/town-life.toml")), "")


def trial_items(campaign: Campaign, owner_id: int | None) -> list[AskedItem]:
    held = [AskedItem(item.id, item.name, item.price // item.pack) for item in items_of(campaign, owner_id)]
    return [*held, AskedItem(0, "An item worth 100 gp", 100 * GP)]


def trial_situation(campaign: Campaign, person_id: int | None) -> Situation:
    if person_id is None:
        return Situation(purse=state(campaign).fund)
    who = person(campaign, person_id)
    calling, followers = ruleset(campaign).class_named(who.class_name), roster(campaign).followers_of(person_id)
    subject = subject_of(who, calling, today=today(campaign), followers=len(followers), in_town=True)
    return Situation(subject, who.purse)
