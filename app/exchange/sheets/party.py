"""What a party sheet would do to the party."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import NODEFAULT, structs

from app.actions.importing import Entrant, enter_party
from app.actions.people import MOST_PEOPLE
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.sheets.columns import squeezed
from app.exchange.sheets.party_rows import FOLLOWER_WORDS, NO_MASTER, people_rows
from app.exchange.sheets.shorthand import TIDY, ClassNames
from app.exchange.sheets.table import SheetRow, SheetTable
from app.views.base import Campaign, ruleset
from app.views.house_rules import out_of_play
from app.views.people import roster
from app.views.session import seats
from app.views.sheets import character_sheet, follower_sheet
from rules.changes import format_changes
from rules.fields import fields_of
from rules.money import money
from rules.people import Person, Rank
from rules.refusal import BadInput
from rules.sheets import CharacterSheet, FollowerSheet
from rules.words import listed

READ_APART = ("name", "purse", "fee", "class_name", "level", "master_id")
IF_ABSENT = {"level": "level 1", "alignment": "Neutral", "purse": "without gold"}
PLAIN_KEYS = {sheet: frozenset(sheet.__struct_fields__) - set(READ_APART) for sheet in (CharacterSheet, FollowerSheet)}
NEEDED = [field for field in fields_of(CharacterSheet) if field.default is NODEFAULT and field.name != "name"]


def plan_party(campaign: Campaign, table: SheetTable) -> Plan:
    table.reason("name")
    if len(table.rows) > MOST_PEOPLE:
        raise BadInput(f"It has {len(table.rows):,} rows, and a campaign can have {MOST_PEOPLE:,} people in play.")
    lines: list[PlanLine] = []
    reader = _PartyReader(campaign)
    # Characters first, so that a follower may stand above their master; and sure matches before namesakes.
    for record, follower in sorted(people_rows(table, lines), key=lambda row: (row[1], not reader.knows(row[0]))):
        try:
            lines.append(reader.read(record, follower))
        except BadInput as error:
            lines.append(record.problem(error))
    remarks = table.remarks()
    if assumed := [usual for key, usual in IF_ABSENT.items() if key in reader.unstated]:
        remarks.append(f"Where the sheet does not say, a new character is {listed(assumed)}.")
    return Plan(table.kind, table.in_order(lines), lambda play: enter_party(play, reader.entrants), remarks)


# A character in the campaign, by id, or one that this sheet adds.
Master = int | Entrant


class _PartyReader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.rules, self.company = campaign, ruleset(campaign), roster(campaign)
        self.with_level = cache(ClassNames(self.rules.classes).with_level)
        self.entrants: list[Entrant] = []
        self.unstated: set[str] = set()  # for some new character
        self.seated = {seat.character_id for seat in seats(campaign)}
        self.gone = {
            (who.name.casefold(), who.master_id if who.rank is not Rank.CHARACTER else 0): who
            for who in out_of_play(campaign)
        }
        # Each row claims one person of its name, so two torchbearers called Wat stay two.
        self.unclaimed: dict[str, list[Person]] = defaultdict(list)
        self.masters: dict[str, list[tuple[Master, str]]] = defaultdict(list)
        self.first_names: dict[str, list[tuple[Master, str]]] = defaultdict(list)
        self.rows: dict[tuple[str, ...], int] = {}
        for who in self.company.people.values():
            self.unclaimed[who.name.casefold()].append(who)
            if who.rank is Rank.CHARACTER:
                self._can_lead(who.id, who.name, self.company.player_name(who))

    def knows(self, record: SheetRow) -> bool:
        """Whether someone in play has this row's name, and its player or master too."""
        if not (namesakes := self.unclaimed.get(record.raw("name").casefold())):
            return False
        masters, player = [master for master, _ in self._called(record.raw("master"))], record.raw("player").casefold()
        return any(
            who.master_id in (masters if "master" in record.given else (None,))
            if who.rank is not Rank.CHARACTER
            else self.company.player_name(who).casefold() == player
            for who in namesakes
        )

    def read(self, record: SheetRow, follower: bool) -> PlanLine:
        record.check_width()
        if (name := record.value("name")) is None:
            raise record.fault("name", "A name is needed.")
        return self._follower(record, name) if follower else self._character(record, name)

    def _character(self, record: SheetRow, name: str) -> PlanLine:
        values = self._values(record, CharacterSheet)
        calling, level = self._calling(record)
        if calling is None and (typed := record.text("class_name")):
            raise self._no_such_class(record, typed)
        values |= self._class_values(record, calling, level)
        player = values.get("player", "").casefold()
        first = self.rows.setdefault((name.casefold(), player, record.raw("namesake")), record.number)
        if first != record.number:
            raise record.fault(
                "name",
                f"{name} is in {record.table.format_row(first)} too. "
                "If they are two, number them in a column Namesake.",
            )
        who = self._claim(name, [Rank.CHARACTER], lambda who: self.company.player_name(who).casefold() == player)
        if who is None:
            if gone := self.gone.get((name.casefold(), 0)):
                return PlanLine(Change.SKIP, name, f"Out of play in this campaign: {gone.status}.", record.number)
            for field in NEEDED:
                if field.name not in values:
                    raise record.fault(field.name, f"{field.title} is needed for a new character.")
            self.unstated |= IF_ABSENT.keys() - values.keys()
            sheet = CharacterSheet(name=name, **values)
            self.entrants.append(entrant := Entrant(None, sheet))
            self._can_lead(entrant, name, sheet.player)
            summary = f"{sheet.class_name} {sheet.level}, {sheet.alignment}, Charisma {sheet.charisma}"
            return PlanLine(
                Change.ADD, name, f"{summary}, {money(sheet.purse)}, played by {sheet.player}", record.number
            )
        old = character_sheet(self.campaign, who)
        if player == old.player.casefold():
            del values["player"]
        elif player and who.id in self.seated:
            raise record.fault("player", f"{old.player} is playing {name} now. Hand over between sessions.")
        return self._change(record, who, old, values)

    def _follower(self, record: SheetRow, name: str) -> PlanLine:
        values, master = self._values(record, FollowerSheet), self._master(record)
        values |= self._follower_calling(record)
        if (fee := record.money("fee")) is not None:
            values["fee"] = fee
        if isinstance(master, int):
            values["master_id"] = master
        new_master = master if isinstance(master, Entrant) else None
        who = self._claim(name, [Rank.HENCHMAN, Rank.RETAINER], lambda who: who.master_id == master)
        if who:
            old = follower_sheet(who)
            if values.get("kind") == "":
                del values["kind"]
            return self._change(record, who, old, values, new_master)
        if isinstance(master, int) and (gone := self.gone.get((name.casefold(), master))):
            return PlanLine(Change.SKIP, name, f"Out of play in this campaign: {gone.status}.", record.number)
        sheet = FollowerSheet(name=name, **values)
        if not (sheet.kind or sheet.class_name):
            sheet = structs.replace(sheet, kind=Rank.HENCHMAN.value)
        self.entrants.append(Entrant(None, sheet, new_master))
        calling = f"Retainer, {sheet.class_name} {sheet.level}" if sheet.class_name else f"Henchman, {sheet.kind}"
        follows = f"follows {record.text('master')}" if master else "with no master"
        return PlanLine(Change.ADD, name, f"{calling}, {sheet.alignment}, {follows}", record.number)

    def _follower_calling(self, record: SheetRow) -> dict[str, Any]:
        """A class and a level make a retainer. Any other word in the class column is a kind of henchman."""
        (calling, level), typed = self._calling(record), record.text("class_name")
        kind = record.value("kind") or ""
        said = {squeezed(word) for word in (kind, record.text("rank"), typed)}
        hired = level == 0 or said & {"henchman", "henchwoman"} or (level is None and self.rules.hiring.hireling(typed))
        values: dict[str, Any] = {"kind": "" if kind.casefold() in FOLLOWER_WORDS[1:] else kind}
        if calling and not (hired and not level):
            values |= self._class_values(record, calling, level)
        elif typed and level and not (hired or self.rules.hiring.hireling(typed)):
            raise self._no_such_class(record, typed)
        elif typed or level == 0:
            with record.within("class_name"):
                word = record.table.fields["kind"].read(typed)
            values = {"kind": word if kind.casefold() in ("", *FOLLOWER_WORDS) and word else kind, "class_name": ""}
            values["level"] = 1
        if row := self.rules.hiring.hireling(values["kind"]):
            values["kind"] = row.name
        return values

    def _change(
        self,
        record: SheetRow,
        who: Person,
        old: CharacterSheet | FollowerSheet,
        values: dict[str, Any],
        new_master: Entrant | None = None,
    ) -> PlanLine:
        sheet = structs.replace(old, **values)
        entrant = Entrant(who.id, sheet, new_master, keeps_xp="xp" in values and sheet.level > who.level)
        changes = [format_changes(old, entrant.sheet), "Master changed" if entrant.new_master else ""]
        if not any(changes):
            return PlanLine(Change.SAME, old.name, "", record.number)
        self.entrants.append(entrant)
        return PlanLine(Change.CHANGE, old.name, "; ".join(filter(None, changes)), record.number)

    def _values(self, record: SheetRow, sheet: type[CharacterSheet | FollowerSheet]) -> dict[str, Any]:
        """An empty cell leaves a figure as it is."""
        values = {key: record.value(key, TIDY.get(key, str)) for key in record.given if key in PLAIN_KEYS[sheet]}
        values["purse"] = record.total("purse", [record.money("purse"), *record.other_coins()])
        return {key: value for key, value in values.items() if value is not None}

    def _calling(self, record: SheetRow) -> tuple[str | None, int | None]:
        calling, beside = self.with_level(record.text("class_name"))
        if TIDY["level"](record.text("level")).strip() in ("0", "0.0", "0,0"):
            return calling, 0
        level = record.value("level", TIDY["level"])
        if beside is not None and level not in (None, beside):
            raise record.fault("level", f"This is {level}, but the class column says level {beside}.")
        return calling, beside if level is None else level

    def _class_values(self, record: SheetRow, calling: str | None, level: int | None) -> dict[str, Any]:
        if level is not None and (level == 0 or "level" not in record.given):  # Else its own column has checked it.
            with record.within("level" if record.text("level") else "class_name"):
                record.table.fields["level"].check(level)
        return {key: value for key, value in (("class_name", calling), ("level", level)) if value}

    def _no_such_class(self, record: SheetRow, typed: str) -> BadInput:
        names = listed((calling.name for calling in self.rules.classes), "or")
        return record.fault("class_name", f"Class is {names}, not “{typed[:40]}”. Add a class in House rules.")

    def _claim(self, name: str, ranks: list[Rank], is_likeliest: Callable[[Person], bool]) -> Person | None:
        namesakes = [who for who in self.unclaimed.get(name.casefold(), ()) if who.rank in ranks]
        who = next(filter(is_likeliest, namesakes), namesakes[0] if namesakes else None)
        if who:
            self.unclaimed[name.casefold()].remove(who)
        return who

    def _can_lead(self, master: Master, name: str, player: str) -> None:
        self.masters[name.casefold()].append((master, name))
        (twins := self.masters[f"{name} ({player})".casefold()]).append((master, name))
        self.masters[f"{name} ({player} {len(twins)})".casefold()].append((master, name))
        self.first_names[name.casefold().split()[0]].append((master, name))

    def _called(self, name: str) -> list[tuple[Master, str]]:
        return self.masters.get(name.casefold()) or self.first_names.get(name.casefold(), [])

    def _master(self, record: SheetRow) -> Master | None:
        typed = record.value("master") or ""
        found = self._called(typed)
        if len(found) > 1:
            raise record.fault(
                "master", f"Several characters are called {typed}. Write it like {found[0][1]} (player)."
            )
        if not found and squeezed(typed) not in NO_MASTER:
            raise record.fault("master", f"No character is called “{typed[:40]}”, in the campaign or on this sheet.")
        return found[0][0] if found else None
