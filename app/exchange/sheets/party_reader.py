"""Reads one row of a party sheet as someone new, or as a change to someone who is known."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import structs

from app.actions.importing import Entrant, SecretGains
from app.exchange.plan import Change, PlanLine
from app.exchange.sheets.callings import Callings
from app.exchange.sheets.column_names import IN_SECRET
from app.exchange.sheets.masters import Master, Masters
from app.exchange.sheets.name_brackets import NameBrackets
from app.exchange.sheets.party_rows import IN_PLAY, NO_PLAYER, PartyRow
from app.exchange.sheets.rows import SheetRow
from app.exchange.sheets.shorthand import TIDY
from app.views.base import Campaign, ruleset
from app.views.house_rules import out_of_play
from app.views.people import roster
from app.views.session import seats
from app.views.sheets import character_sheet, follower_sheet
from rules.changes import format_changes
from rules.money import money
from rules.people import Person, Rank, Status
from rules.sheets import CharacterSheet, FollowerSheet
from rules.words import capital

BY_THE_DAY = re.compile(r"(?i)(/|\b(per|a) )\s*(day|week|month|wk|mo)\b")
READ_APART = ("name", "purse", "fee", "class_name", "level", "master_id")
PLAIN_KEYS = {sheet: frozenset(sheet.__struct_fields__) - set(READ_APART) for sheet in (CharacterSheet, FollowerSheet)}


def _wounds(record: SheetRow, values: dict[str, Any]) -> int | None:
    """From `24/27`, a column of their own, or hit points now beside the most."""
    now, most = record.value("hp_now", TIDY["hp_now"]), values.get("hp")
    if pair := re.match(r"(-?\d{1,5})\s*(/|of)", record.text("hp")):
        now = max(int(pair[1]), 0)
    if now is None or most is None:
        wounds: int | None = values.get("wounds")
        return wounds if wounds is None or most is None else min(wounds, most)
    if now > most:
        raise record.fault("hp", f"{now} hit points are left of at most {most}. Write it like 3/7: now, then at most.")
    return int(most - now)


def _building_on(old: CharacterSheet | FollowerSheet, record: SheetRow, values: dict[str, Any]) -> dict[str, Any]:
    """`+450` and a GM-only bracket add to what there is, and hit points now count from the most that there were."""
    built: dict[str, Any] = {}
    for key in ("xp", "purse"):
        if key in values and record.is_change(key, values[key] != getattr(old, key)):
            built[key] = getattr(old, key) + values[key]
            with record.within(key):
                record.table.fields[key].check(built[key])
    if "notes" in values and not record.text("notes"):
        new = (line for line in values["notes"].splitlines() if line not in old.notes)
        built["notes"] = "\n".join((old.notes, *new)).strip()
    if not values.keys() & {"hp", "wounds"} and (wounds := _wounds(record, {"hp": old.hp})) is not None:
        built["wounds"] = wounds
    return built


class PartyReader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.company, self.callings = campaign, roster(campaign), Callings(ruleset(campaign))
        self.entrants: list[Entrant] = []
        self.people: dict[SheetRow, Master] = {}  # who each row is
        self.unstated: set[str] = set()  # for some new character
        self.seated = {seat.character_id for seat in seats(campaign)}
        # Each row claims one person of its name, so two torchbearers called Wat stay two.
        self.unclaimed: dict[str, list[Person]] = defaultdict(list)
        self.gone: dict[str, list[Person]] = defaultdict(list)
        self.masters = Masters()
        self.brackets = NameBrackets()
        self.rows: dict[tuple[str, ...], int] = {}
        for who in out_of_play(campaign):
            self.gone[who.name.casefold()].append(who)
            self.masters.lost.update([who.name.casefold()] if who.rank is Rank.CHARACTER else [])
        for who in self.company.people.values():
            self.unclaimed[who.name.casefold()].append(who)
            if who.rank is Rank.CHARACTER:
                self.masters.add(who.id, who.name, self.company.player_name(who))

    def knows(self, record: SheetRow) -> bool:
        """Whether someone in play has this row's name, and its player or master too."""
        if not (namesakes := self.unclaimed.get(record.raw("name").casefold())):
            return False
        masters, player = (
            [master for master, _ in self.masters.called(record.raw("master"))],
            record.raw("player").casefold(),
        )
        return any(
            who.master_id in (masters if "master" in record.given else (None,))
            if who.rank is not Rank.CHARACTER
            else self.company.player_name(who).casefold() == player
            for who in namesakes
        )

    def is_new(self, row: PartyRow) -> bool:
        """A row that names no player or master is taken for its namesake in play."""
        if row.record.given.keys() & {"player", "master"}:
            return not self.knows(row.record)
        namesakes = self.unclaimed.get(row.record.raw("name").casefold(), ())
        return all((who.rank is Rank.CHARACTER) is row.follower for who in namesakes)

    def read(self, row: PartyRow) -> PlanLine:
        record = row.record
        if (name := record.value("name")) is None:
            raise record.fault("name", "A name is needed.")
        if not (self.unclaimed.get(name.casefold()) or self.gone.get(name.casefold())):
            name = self.brackets.taken_from(record, name)
        if row.status is not Status.ACTIVE:
            return self._out_of_play(row, name)
        if (status := record.raw("status")) and not IN_PLAY.fullmatch(status):  # `Missing` is worth a GM note.
            record.asides["status"] = [status]
        known = self.unclaimed.get(name.casefold())
        unsaid = not record.table.columns.keys() & {"master", "player", "rank"}
        if row.follower or (unsaid and known and all(who.rank is not Rank.CHARACTER for who in known)):
            return self._follower(record, name)
        return self._character(record, name)

    def _character(self, record: SheetRow, name: str) -> PlanLine:
        values = self._values(record, CharacterSheet, self.callings.of_character(record))
        player = values.get("player", "").casefold()
        first = self.rows.setdefault((name.casefold(), player, record.raw("namesake")), record.number)
        if first != record.number:
            raise record.fault(
                "name",
                f"{name} is in {record.table.format_row(first)} too. "
                "If they are two, number them in a column Namesake.",
            )
        who = self._namesake(name, False, lambda who: self.company.player_name(who).casefold() == player)
        whose = self.company.player_name(who) if who else ""
        if player and whose and whose.casefold() != player:
            same = record.questions.ask(
                f"{whose} plays {name}. Is {values['player']}'s {name} another character?",
                {"Another character": False, "The same, with a new player": True},
                "Give the new one another name, or hand the character over on the Party tab.",
            )
            who = who if same else None
        if who is None:
            if gone := self._lost_character(record, name, values.get("player", "")):
                return record.line(Change.SKIP, name, f"Out of play in this campaign: {gone.status}.")
            sheet = self._new_character(record, name, values)
            entrant = self._enter(record, Entrant(None, sheet, last_called=record.value("last_called")))
            self.unstated |= (
                set(CharacterSheet.__struct_fields__) - values.keys() - ({"level"} if "xp" in values else set())
            )
            self.masters.add(entrant, name, sheet.player)
            charisma = f"Charisma {sheet.charisma or 'to be filled in'}"
            summary = f"{sheet.class_name} {sheet.level}, {sheet.alignment}, {charisma}, {money(sheet.purse)}"
            return record.line(
                Change.ADD, name, f"{summary}, {f'played by {sheet.player}' if player else 'no player yet'}"
            )
        old = character_sheet(self.campaign, who)
        if player == old.player.casefold():
            values.pop("player", None)
        elif player and who.id in self.seated:
            raise record.fault("player", f"{old.player} is playing {name} now. Hand over between sessions.")
        return self._change(record, who, old, values)

    def _lost_character(self, record: SheetRow, name: str, player: str) -> Person | None:
        whose = self.company.player_name
        own = self._gone(name, False, lambda who: not player or whose(who).casefold() in ("", player.casefold()))
        if own or not (other := self._gone(name, False, lambda _: True)):
            return own
        return record.questions.offer(
            f"{whose(other)}'s {name} is out of play. Is {player}'s {name} another character?",
            {"The same, left out": other, "Another character": None},
        )

    def _new_character(self, record: SheetRow, name: str, values: dict[str, Any]) -> CharacterSheet:
        if "class_name" not in values:
            raise record.fault("class_name", "Class is needed for a new character.")
        return CharacterSheet(name=name, **self._with_level(values))

    def _follower(self, record: SheetRow, name: str) -> PlanLine:
        values, master = self._follower_values(record)
        new_master = master if isinstance(master, Entrant) else None
        who = self._namesake(name, True, lambda who: who.master_id == master)
        if who and master and (leader := self.company.master_of(who)) and leader.id != master:
            same = record.questions.offer(
                f"{name} follows {leader.name}. Is {record.text('master')}'s {name} the same follower?",
                {"The same, with a new master": True, "Another follower": False},
            )
            who = who if same else None
        if who:
            if values.get("kind") == "":
                del values["kind"]
            return self._change(record, who, follower_sheet(who), values, new_master)
        if master and (gone := self._gone(name, True, lambda who: who.master_id == master)):
            return record.line(Change.SKIP, name, f"Out of play in this campaign: {gone.status}.")
        self._enter(record, Entrant(None, sheet := self._new_follower(name, values), new_master))
        calling = f"Retainer, {sheet.class_name} {sheet.level}" if sheet.class_name else f"Henchman, {sheet.kind}"
        follows = f"follows {record.text('master')}" if master else "with no master"
        return record.line(Change.ADD, name, f"{calling}, {sheet.alignment}, {follows}")

    def _follower_values(self, record: SheetRow) -> tuple[dict[str, Any], Master | None]:
        values, master = (
            self._values(record, FollowerSheet, self.callings.of_follower(record)),
            self.masters.of_row(record),
        )
        if BY_THE_DAY.search(record.text("fee")):
            raise record.fault(
                "fee", "A fee is for one delve. Write it so, or leave the column out and make wages a holding."
            )
        if (fee := record.money("fee")) is not None:
            values["fee"] = fee
        if isinstance(master, int):
            values["master_id"] = master
        return values, master

    def _new_follower(self, name: str, values: dict[str, Any]) -> FollowerSheet:
        sheet = FollowerSheet(name=name, **self._with_level(values))
        return sheet if sheet.kind or sheet.class_name else structs.replace(sheet, kind=Rank.HENCHMAN.value)

    def _out_of_play(self, row: PartyRow, name: str) -> PlanLine:
        record = row.record
        if gone := self._gone(name, row.follower, lambda _: True):
            self.gone[name.casefold()].remove(gone)
            self.people[record] = gone.id
            return record.line(Change.SAME, name, capital(gone.status))
        self.masters.lost.update([] if row.follower else [name.casefold()])
        if self._namesake(name, row.follower, lambda _: True) and not record.table.literal:
            return record.skipped(f"The sheet says {row.status}, but an import takes no one out of play.")
        sheet: CharacterSheet | FollowerSheet
        if row.follower:
            values, master = self._follower_values(record)
            sheet = self._new_follower(name, values)
        else:
            values, master = self._values(record, CharacterSheet, self.callings.of_character(record)), None
            sheet = self._new_character(record, name, values)
        fate = record.value("fate") or (record.value("status") if len(row.fate.split()) > 1 else "")
        self._enter(
            record,
            Entrant(
                None,
                sheet,
                master if isinstance(master, Entrant) else None,
                status=row.status,
                fate=fate,
                secret_fate=bool(record.value("secret_fate")),
                ended_day=record.value("ended_day"),
            ),
        )
        return record.line(Change.ADD, name, f"{capital(row.status)}{f': {fate}' if fate else ''}")

    def _enter(self, record: SheetRow, entrant: Entrant) -> Entrant:
        if not record.given.keys().isdisjoint(IN_SECRET):
            gains = (record.money(IN_SECRET[0]), *map(record.value, IN_SECRET[1:]))
            gold, xp, levels, hp = (gain or 0 for gain in gains)
            entrant = structs.replace(
                entrant, in_secret=SecretGains(gold, xp, levels, hp, bool(record.value("untold")))
            )
        self.people[record] = entrant
        self.entrants.append(entrant)
        return entrant

    def _change(
        self,
        record: SheetRow,
        who: Person,
        old: CharacterSheet | FollowerSheet,
        values: dict[str, Any],
        new_master: Entrant | None = None,
    ) -> PlanLine:
        self.unclaimed[who.name.casefold()].remove(who)
        self.people[record] = who.id
        sheet = structs.replace(old, **self._with_level(values | _building_on(old, record, values), old))
        entrant = Entrant(who.id, sheet, new_master, keeps_xp="xp" in values and sheet.level != who.level)
        changes = [format_changes(old, entrant.sheet), "Master changed" if entrant.new_master else ""]
        if not any(changes):
            return record.line(Change.SAME, old.name)
        self.entrants.append(entrant)
        return record.line(Change.CHANGE, old.name, "; ".join(filter(None, changes)))

    def _with_level(self, values: dict[str, Any], old: CharacterSheet | FollowerSheet | None = None) -> dict[str, Any]:
        """XP with no level gives the level, but takes none away."""
        if "level" in values or "xp" not in values:
            return values
        earned = self.callings.level_for(values.get("class_name", old.class_name if old else ""), values["xp"])
        return values | {"level": max(earned, old.level if old else 1)}

    def _values(
        self, record: SheetRow, sheet: type[CharacterSheet | FollowerSheet], calling: dict[str, Any]
    ) -> dict[str, Any]:
        """An empty cell leaves a figure as it is."""
        values = {key: record.value(key, TIDY.get(key, str)) for key in record.given if key in PLAIN_KEYS[sheet]}
        values["purse"] = record.total("purse", [record.money("purse"), *record.other_coins()])
        values["wounds"] = _wounds(record, values)
        if not record.table.literal and NO_PLAYER.fullmatch(record.raw("player")):
            values["player"] = None
        if record.value("charisma_unknown"):
            values["charisma"] = None
        if asides := [
            f"{record.table.fields[key].title}: {aside}" for key in record.asides for aside in record.asides[key]
        ]:
            with record.within("notes"):
                values["notes"] = record.table.fields["notes"].read("\n".join((values.get("notes") or "", *asides)))
        return {key: value for key, value in values.items() if value is not None} | calling

    def _namesake(self, name: str, follower: bool, is_likeliest: Callable[[Person], bool]) -> Person | None:
        namesakes = [who for who in self.unclaimed.get(name.casefold(), ()) if (who.rank is Rank.CHARACTER) != follower]
        return next(filter(is_likeliest, namesakes), namesakes[0] if namesakes else None)

    def _gone(self, name: str, follower: bool, fits: Callable[[Person], bool]) -> Person | None:
        namesakes = (who for who in self.gone.get(name.casefold(), ()) if (who.rank is Rank.CHARACTER) != follower)
        return next(filter(fits, namesakes), None)
