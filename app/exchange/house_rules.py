"""House rules as one TOML file, to share with other GMs."""

import re

import tomli_w
from msgspec import structs

from app.actions.house_rules import change_house_rules, check_house_rules
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.toml_files import opens_as_toml, read_toml
from app.views.base import Campaign, ruleset, today
from rules.fields import fields_of
from rules.ids import with_ids
from rules.procedures.definitions import KINDS, write_definition, written_fields
from rules.procedures.merging import merged_by_name
from rules.procedures.reading import LIST_WORDS, read_definitions, read_heading
from rules.ruleset import Ruleset
from rules.settings import RULESET, differences, format_place, procedure_changes, read, written

HEADING = (
    "# Basetown house rules. Bring them into a campaign with File > Import.\n"
    "# A setting that is left out stays as the campaign has it.\n\n"
)
PACKS = "packs"


def house_rules_toml(rules: Ruleset) -> bytes:
    lists = {
        kind.word: [write_definition(each, provenance=True) for each in rules.procedures.all(kind)] for kind in KINDS
    }
    lists[PACKS] = [written_fields(pack) for pack in rules.procedures.packs]
    own = {word: entries for word, entries in lists.items() if entries}
    return (HEADING + tomli_w.dumps(written(RULESET, rules) | own, multiline_strings=True)).encode()


def looks_like_house_rules(text: str) -> bool:
    sections = "|".join([*(field.name for field in fields_of(Ruleset)), *LIST_WORDS])
    setting = rf"^[ \t]*(\[\[?[ \t]*({sections})[\w. ]*\]|({sections})[\w.]*[ \t]*=)"
    return bool(opens_as_toml(text) and re.search(setting, text, re.MULTILINE))


def read_house_rules(text: str, base: Ruleset) -> Ruleset:
    document = read_toml(text, "house rules")
    settings = {name: value for name, value in document.items() if name not in (*LIST_WORDS, PACKS)}
    rules: Ruleset = read(RULESET, settings, (), base)
    packs = document.get(PACKS, [])
    own = structs.replace(
        read_definitions(document), packs=tuple(map(read_heading, packs if isinstance(packs, list) else [packs]))
    )
    return with_ids(structs.replace(rules, procedures=merged_by_name(base.procedures, own)), base)


def plan_house_rules(campaign: Campaign, text: str) -> Plan:
    old = ruleset(campaign)
    new = read_house_rules(text, old)
    check_house_rules(campaign, new)
    lines = [PlanLine(Change.CHANGE, format_place(found.place), found.change) for found in differences(old, new)]
    lines += [PlanLine(Change.CHANGE, *change) for change in procedure_changes(old.procedures, new.procedures)]
    was, becomes = (rules.calendar.format(today(campaign)) for rules in (old, new))
    remarks = [f"Today, {was}, becomes {becomes}."] if was != becomes else []
    same = [PlanLine(Change.SAME, "House rules", "The campaign plays by these rules.")]
    return Plan(
        "house-rules file", lines or same, lambda play: change_house_rules(play, new, keep_dates=False), remarks
    )
