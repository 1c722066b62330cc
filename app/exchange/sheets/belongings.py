"""What a sheet would do to people's items, spells and holdings, and to the party's stash."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from app.actions.downtime.edits import SpellSheet
from app.actions.importing import Entrant, HoldingSheet, Possession, enter_belongings
from app.actions.items import MOST_ITEMS, several
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.column_names import NAMES, OF_NUMBERED, SheetKind
from app.exchange.sheets.gear import COINS_ALONE, GearReader, ListedItem
from app.exchange.sheets.gm_only import HIDDEN, HiddenHeadings, tail_of, tails_bracketed, without_asides
from app.exchange.sheets.goods_names import words_of
from app.exchange.sheets.holdings import HoldingsReader
from app.exchange.sheets.owners import OwnerFinder
from app.exchange.sheets.row_marks import marked_gone, marked_secret
from app.exchange.sheets.rows import NO, YES, SheetRow, coin_remarks, data_rows
from app.exchange.sheets.spell_lists import spells_in
from app.exchange.sheets.stacks import claim, on_top_of, price_of, stacked, with_line_totals
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign, ruleset
from app.views.downtime.standing import spells
from app.views.people import items_of, person
from app.views.public.attainments import is_known_spell
from rules.changes import format_changes
from rules.fields import validate
from rules.gear import BONUS
from rules.market import Item
from rules.money import money
from rules.refusal import BadInput
from rules.sheets import ItemSheet
from rules.spells import usual_level
from rules.words import capital, counted

Owner = int | Entrant | None
READ_APART = ("owner", "name", "looks", "price", "total", "secret_silver")
ITEM_COLUMNS = [key for key in NAMES[SheetKind.ITEMS] if key not in READ_APART]
LEVEL_IN_HEADER = re.compile(r"(?i)(?=.*spells)\D*(\d\d?)\D*")
LOOT = re.compile(r"(?i)\b(value|worth|loot|treasure)\b")
OFFERED_LEVELS = {f"Level {level}": level for level in range(1, 10)}


class ListedSpell(Struct, frozen=True):
    name: str
    level: int | None
    researched: bool = False
    secret: bool = False


Thing = ListedItem | ListedSpell | HoldingSheet | PlanLine  # The last is an entry that is passed over.


def plan_belongings(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    """A sheet with a row for each thing."""
    lines: list[PlanLine] = []
    reader, owners = BelongingsReader(campaign, questions), OwnerFinder(campaign, questions)
    table = with_line_totals(table, questions)
    records, heading = data_rows(table, questions, lines), next(reversed(table.titles), table.sheet)
    hiding = HiddenHeadings()
    for record in records:
        try:
            record.check_width()
            if record.alone and ("owner" in table.columns or owners.knows(record.alone)):
                hiding.pass_by(heading := record.alone)
                lines.append(record.skipped("It stands alone in its row, and is taken for a heading or a note."))
            elif gone := marked_gone(record):
                lines.append(record.skipped(f"The sheet says “{gone[:40]}”, and an import removes nothing."))
            else:
                things, titled = reader.on_own_row(record), any(HIDDEN.search(t[:200]) for t in (heading, table.sheet))
                if hiding.over(record.table.all_titles) or titled or marked_secret(record):
                    things = list(map(kept_secret, things))
                reader.give(*owners.of_row(record, heading), things, record)
        except BadInput as error:
            lines.append(record.held_back(error))
    lines += reader.lines()
    return Plan(table.kind, lines, lambda play: enter_belongings(play, reader.possessions, {}), coin_remarks(records))


def kept_secret(thing: Thing) -> Thing:
    if isinstance(thing, ListedItem):
        return thing.stating(secret=True)
    return structs.replace(thing, secret=True) if isinstance(thing, HoldingSheet | ListedSpell) else thing


def _disguised(thing: Thing, looks: str | None) -> Thing:
    if not (looks and isinstance(thing, ListedItem)) or looks.casefold() in (thing.sheet.name.casefold(), "same"):
        return thing
    return thing.stating(name=capital(looks), true_name=thing.sheet.true_name or thing.sheet.name)


def _is_all_its_name(record: SheetRow) -> bool:
    """Of a row in an export, which the GM may have added to."""
    name, choices = record.value("name"), {"For the GM alone": False, "Part of its name": True}
    if "loot" in record.given:  # as it was exported
        return True
    return bool(without_asides(name)[1]) and record.questions.offer(f"What is the bracket in “{name[:60]}”?", choices)


def _marked(entries: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether it stands after `GM:`."""
    hidden = False
    for entry in map(tails_bracketed, entries):
        if not tail_of(entry):
            yield entry, hidden
        else:
            hidden = True
            yield from ((name, True) for name in [entry.partition(":")[2].strip()] if name)


class BelongingsReader:
    """Collects all that each owner is said to have, and then compares it with what they have. Nothing is removed."""

    def __init__(self, campaign: Campaign, questions: ImportQuestions) -> None:
        self.campaign, self.questions = campaign, questions
        self.gear = GearReader(ruleset(campaign).market.goods)
        self.holdings = HoldingsReader(campaign)
        self.possessions: list[Possession] = []
        self._listed: dict[tuple[Owner, str], list[tuple[Thing, SheetRow]]] = defaultdict(list)
        self._read: dict[str, ListedItem] = {}

    def on_party_row(self, record: SheetRow) -> list[Thing]:
        things: list[Thing] = list(self.holdings.on_party_row(record))
        for column, text in record.each("gear"):
            beside = _beside(record, column)
            things += self._items(record, column, [text] if beside else self._entries(text), beside)
        for column, text in record.each("spells"):
            level = LEVEL_IN_HEADER.fullmatch(record.table.headers[column])
            things += self._spells(record, column, text, int(level[1]) if level else None)
        return things

    def on_own_row(self, record: SheetRow) -> list[Thing]:
        if record.table.kind is SheetKind.HOLDINGS:
            return [self.holdings.on_own_row(record)]
        column = record.table.columns["name"]
        if not (text := record.cell(column)):
            raise record.fault("name", "A name is needed.")
        if record.table.kind is SheetKind.SPELLS:
            named: Iterable[Thing] = self._spells(record, column, text, record.value("level"))
            if record.table.literal:
                named = [ListedSpell(record.value("name"), record.value("level"), bool(record.value("researched")))]
            return list(map(kept_secret, named) if record.value("secret") else named)
        values = {key: record.value(key) for key in ITEM_COLUMNS if key != "notes"}
        values |= price_of(record, values["quantity"]) | {"notes": record.value("notes")}
        if record.table.literal and _is_all_its_name(record):
            return [ListedItem(ItemSheet(record.value("name")), {}).stating(**values)]
        looks = record.value("looks")
        one = looks or any(value is not None for value in values.values())
        things = self._items(record, column, [text] if one else self._entries(text), values)
        return [_disguised(thing, looks) for thing in things]

    def _entries(self, cell: str) -> list[str]:
        return list(self.gear.entries(tails_bracketed(cell)))

    def _items(self, record: SheetRow, column: int, entries: list[str], beside: dict[str, Any]) -> Iterator[Thing]:
        if len(entries) > MOST_ITEMS:
            raise record.fault(column, f"One person can have at most {MOST_ITEMS:,} lines of items.")
        for entry, hidden in _marked(entries):
            if entry.casefold() in (*YES, *NO) and not entry.isdecimal():
                continue
            if COINS_ALONE.fullmatch(entry):
                yield record.line(Change.SKIP, entry[:60], "It is a number or coins, and no item.")
                continue
            with record.within(column):
                text = " ".join(f"{entry[:1000]} {beside.pop('bonus', '')}".split())
                item = self._read.get(text) or self._read.setdefault(text, self.gear.read(text))
                notes = "\n".join(filter(None, (item.sheet.notes, beside.get("notes")))) or None
                each = {"pack": 1} if beside.get("price") is not None and not beside.get("pack") else {}
                loot = {"loot": True} if _is_loot(record, item, beside) else {}
                validate((item := item.stating(**beside | each | loot | {"notes": notes})).sheet)
            yield kept_secret(item) if hidden else item

    def _spells(self, record: SheetRow, column: int, text: str, level: int | None) -> Iterator[Thing]:
        for entry, own_level in spells_in(text, level, self.questions):
            name, asides = without_asides(entry)
            if asides or name.isdigit():
                yield record.line(Change.SKIP, entry[:60], "It is marked GM-only." if asides else "It is no spell.")
                continue
            with record.within(column):
                validate(SpellSheet(name, 1 if own_level is None else own_level))
            yield ListedSpell(capital(" ".join(name.split())), own_level)

    def give(self, owner: Owner, name: str, things: Sequence[Thing], record: SheetRow) -> None:
        if things:
            self._listed[owner, name] += [(thing, record) for thing in things]

    def lines(self) -> list[PlanLine]:
        lines: list[PlanLine] = []
        for (owner, name), things in self._listed.items():
            lines += (thing for thing, _ in things if isinstance(thing, PlanLine))
            lines += self._item_lines(owner, name, [(t, row) for t, row in things if isinstance(t, ListedItem)])
            lines += self._spell_lines(owner, name, [(t, row) for t, row in things if isinstance(t, ListedSpell)])
            held = [(thing, row) for thing, row in things if isinstance(thing, HoldingSheet)]
            for line, possession in self.holdings.compare(owner, name, held):
                lines.append(line)
                self.possessions += [possession] if possession else []
        return lines

    def _item_lines(self, owner: Owner, name: str, items: list[tuple[ListedItem, SheetRow]]) -> Iterator[PlanLine]:
        if not items:
            return
        held: dict[tuple[str, ...], list[Item]] = defaultdict(list)
        for own in () if isinstance(owner, Entrant) else items_of(self.campaign, owner):
            held[words_of(own.name)].append(own)
        room = MOST_ITEMS - sum(map(len, held.values()))
        stacks = [(on_top_of(held, item, record), record) for item, record in stacked(items)]
        # Those that are as the sheet says come first, so that a notched sword is not taken for the other one.
        same = [claim(held, item, exactly=True) for item, _ in stacks]
        for (item, record), old in zip(stacks, same, strict=True):
            what = several(item.sheet.name, item.sheet.quantity)
            if old:
                yield record.line(Change.SAME, several(old.name, old.quantity), _whose(owner, name))
            elif old := claim(held, item, exactly=False):
                self.possessions.append(Possession(owner, new := structs.replace(old.sheet, **item.stated), old.id))
                yield record.line(Change.CHANGE, old.name, f"{_whose(owner, name)}: {format_changes(old.sheet, new)}")
            elif (room := room - 1) < 0:
                yield record.line(Change.PROBLEM, what, f"{name} can have at most {MOST_ITEMS:,} lines of items.")
            else:
                self.possessions.append(Possession(owner, item.sheet, secret=bool(record.value("secret_silver"))))
                yield record.line(Change.ADD, what, "; ".join((_whose(owner, name), *_figures(item.sheet))))

    def _spell_lines(self, owner: Owner, name: str, listed: list[tuple[ListedSpell, SheetRow]]) -> Iterator[PlanLine]:
        known = (
            {own.name.casefold(): own for own in spells(self.campaign, owner)} if listed and type(owner) is int else {}
        )
        for key, (spell, record) in {spell.name.casefold(): (spell, record) for spell, record in listed}.items():
            old = known.get(key)
            hides = spell.secret and (old is None or is_known_spell(self.campaign, old))
            if owner is None:
                yield record.line(Change.SKIP, spell.name, "The party as a whole knows no spells.")
            elif old and spell.level in (None, old.level) and not hides:
                yield record.line(Change.SAME, spell.name, f"{name}'s spell")
            else:
                sheet = SpellSheet(spell.name, spell.level or (old.level if old else self._level(owner, spell.name)))
                researched = spell.researched or bool(old and old.researched)
                self.possessions.append(Possession(owner, sheet, old.id if old else None, researched, hides))
                level = f"{old.level} → {sheet.level}" if old and old.level != sheet.level else sheet.level
                detail = f"{name}'s spell, level {level}" + "; GM-only" * hides
                yield record.line(Change.CHANGE if old else Change.ADD, spell.name, detail)

    def _level(self, owner: int | Entrant, spell: str) -> int:
        calling = owner.sheet.class_name if isinstance(owner, Entrant) else person(self.campaign, owner).class_name
        usual = usual_level(spell, calling)
        return usual or self.questions.offer(f"What level is the spell “{spell}”?", OFFERED_LEVELS)


def _beside(record: SheetRow, column: int) -> dict[str, Any]:
    """What the columns after a numbered one say of it, up to the next."""
    values: dict[str, Any] = {}
    for at in range(column + 1, len(record.table.keys)):
        if (key := record.table.keys[at]) == "gear":
            break
        if key not in OF_NUMBERED or not (text := record.cell(at)):
            continue
        if key == "gear_price":
            values["price"] = record.money_in(at, text)
        elif key == "gear_quantity":
            with record.within(at):
                values["quantity"] = record.table.fields[key].read(text, record.table.decimal_comma)
        elif key == "gear_magic" and BONUS.fullmatch(f" {text}"):
            values["bonus"] = text
        elif key == "gear_notes" or text.casefold() not in NO:
            note = "Magic." if key == "gear_magic" and text.casefold() in YES else text
            values["notes"] = f"{values.get('notes', '')} {note}".strip()
    return values


def _is_loot(record: SheetRow, item: ListedItem, beside: dict[str, Any]) -> bool:
    """What the market does not sell, and the sheet gives a value, sells for all of that."""
    if item.sheet.price or not beside.get("price") or beside.get("loot") is not None:
        return False
    table = record.table
    return any(LOOT.search(text[:200]) for text in (*map(table.header, ("price", "total", "name")), *table.all_titles))


def _whose(owner: Owner, name: str) -> str:
    return "In the stash" if owner is None else f"{name}'s"


def _figures(item: ItemSheet) -> list[str]:
    for_the_gm = (
        "all of it" * item.secret,
        item.true_name and f"really {item.true_name}",
        "" if item.charges is None else counted(item.charges, "charge"),
        item.notes[:60],
    )
    parts = (
        f"{money(item.price)}{f' for {item.pack:,}' * (item.pack > 1)}" if item.price else "",
        counted(item.notches, "notch", "notches") if item.notches else "",
        "silvered" * item.silvered,
        f"GM-only: {hidden}" if (hidden := ", ".join(filter(None, for_the_gm))) else "",
    )
    return list(filter(None, parts))
