"""What a list of services, or a sheet with a row for each row of the GM's tables, would do to the house rules."""

import re
from typing import Any

from msgspec import structs

from app.actions.house_rules import check_house_rules
from app.actions.importing import define
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.rows import SheetRow, data_rows
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign, ruleset
from rules.money import money
from rules.procedures.definitions import Procedures, RowDefinition, ServiceDefinition, TableDefinition
from rules.procedures.merging import merged_by_name
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.words import counted

FREE = re.compile(r"(?i)free\b|no cost|none$")
FOR_ONE = re.compile(r"(?i) each$| ?(/|\bper |\ba )(item|person|night|day|week|meal|visit|use|casting|question|head)$")
BY_LEVEL = re.compile(r"(?i)(.{1,40}?) ?(?:[x×*/]|per|a|for each) ?(?:character )?(?:level|lvl)")


class ServiceReader:
    """A service with no steps takes its cost and is written in the chronicle. The GM can add steps later."""

    def __init__(self, known: Procedures) -> None:
        self.known = {key(service.name): service for service in known.service}
        self.new: dict[str, ServiceDefinition] = {}

    def read(self, record: SheetRow, name: str) -> PlanLine:
        if not (text := record.text("price")):
            raise record.fault("price", "A cost is needed, like 12, 3 sp or 25 gp per level.")
        text = FOR_ONE.sub("", text[:200])
        by_level, column = BY_LEVEL.fullmatch(text), record.table.columns["price"]
        copper = (
            0 if FREE.match(text) else record.money_in(column, by_level[1] if by_level else text, record.text("coin"))
        )
        cost = money(copper) if copper else ""
        if cost and by_level:
            cost = f"({cost}) x level" if cost.count(" ") > 1 else f"{cost} x level"
        old = self.new.get(key(name)) or self.known.get(key(name))
        new = structs.replace(old or ServiceDefinition(name=name), cost=cost)
        new = structs.replace(new, about=record.value("detail") or new.about)
        if new == old:
            return record.line(Change.SAME, name, f"A service, {cost or 'free'}")
        if key(name) in self.new:
            raise record.fault("name", f"{name} is listed twice, with other figures.")
        self.new[key(name)] = new
        was = f"{old.cost or 'free'} → " if old and old.cost != cost else ""
        return record.line(Change.CHANGE if old else Change.ADD, name, f"A service, {was}{cost or 'free'}")

    @property
    def procedures(self) -> Procedures:
        return Procedures(service=tuple(self.new.values()))


def check_definitions(campaign: Campaign, new: Procedures) -> None:
    if any(new):
        rules = ruleset(campaign)
        check_house_rules(campaign, structs.replace(rules, procedures=merged_by_name(rules.procedures, new)))


def plan_tables(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    lines: list[PlanLine] = []
    known = {key(each.name): each for each in ruleset(campaign).procedures.table}
    groups: dict[str, list[SheetRow]] = {}
    name = ""
    for record in data_rows(table, questions, lines):
        name = key(record.text("name")) or name
        groups.setdefault(name, []).append(record)
    changed = []
    for name, records in groups.items():
        try:
            old = known.get(name)
            new = _table(records, old)
        except BadInput as error:
            lines.append(records[0].held_back(error))
            continue
        verdict = Change.SAME if new == old else Change.CHANGE if old else Change.ADD
        changed += [new] if new != old else []
        lines.append(records[0].line(verdict, new.name, f"A {new.dice} table of {counted(len(new.rows), 'row')}"))
    check_definitions(campaign, tables := Procedures(table=tuple(changed)))
    return Plan(table.kind, lines, lambda play: define(play, tables))


def _table(records: list[SheetRow], old: TableDefinition | None) -> TableDefinition:
    """A column that the sheet lacks stays as the campaign has it."""
    first = records[0]
    for needed in ("name", "dice"):
        if first.value(needed) is None:
            raise first.fault(needed, f"{first.table.fields[needed].title} is needed in a table's first row.")
    old_rows, rows = {row.least: row for row in old.rows} if old else {}, []
    for record in records:
        record.check_width()
        if record.value("dice") not in (None, first.value("dice")):
            raise record.fault("dice", f"The table's first row says {first.value('dice')}.")
        if (least := record.value("least", lambda text: re.sub(r"(?<=\d) ?([-–] ?\d+|\+)$", "", text))) is None:
            raise record.fault("least", "The lowest roll of this row is needed.")
        row = old_rows.get(least, RowDefinition(least))
        rows.append(structs.replace(row, **_stated(record, row, "text", "steps", "note")))
    new = old or TableDefinition(name=first.value("name"), dice="", rows=())
    once = new.once if first.value("once") is None else first.value("once")
    return structs.replace(new, dice=first.value("dice"), rows=tuple(rows), once=once, **_stated(first, new, "about"))


def _stated(record: SheetRow, old: object, *keys: str) -> dict[str, Any]:
    """A cell loses the spaces at its ends, which is no change."""
    texts = {name: record.value(name) or "" for name in keys if name in record.table.columns}
    return {name: text for name, text in texts.items() if text != getattr(old, name).strip()}
