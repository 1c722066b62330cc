"""The character whom a follower's row names as their master."""

from collections import defaultdict

from app.actions.importing import Entrant
from app.exchange.owner_names import told_apart
from app.exchange.sheets.gm_only import BRACKET
from app.exchange.sheets.party_rows import NO_MASTER
from app.exchange.sheets.rows import SheetRow
from rules.people import short_names
from rules.refusal import BadInput
from rules.words import squeezed

# Someone in the campaign, by id, or someone whom this sheet adds.
Master = int | Entrant


class Masters:
    def __init__(self) -> None:
        self.lost: set[str] = set()  # Their followers are masterless.
        self._names: dict[str, list[tuple[Master, str]]] = defaultdict(list)
        self._first_names: dict[str, list[tuple[Master, str]]] = defaultdict(list)
        self._short_names: dict[str, list[tuple[Master, str]]] = defaultdict(list)
        self._held_back: dict[str, BadInput] = {}

    def add(self, master: Master, name: str, player: str) -> None:
        self._names[name.casefold()].append((master, name))
        (twins := self._names[told_apart(name, player).casefold()]).append((master, name))
        self._names[told_apart(name, player, len(twins)).casefold()].append((master, name))
        self._first_names[name.casefold().split()[0]].append((master, name))
        for word in short_names(name.casefold()):
            self._short_names[word].append((master, name))

    def hold_back(self, record: SheetRow, error: BadInput) -> None:
        """A character whose own row cannot come in yet."""
        name = record.raw("name").casefold()
        waiting = type(error)(f"Their master, in {record.table.format_row(record.number)}, must come in first.")
        self._held_back |= dict.fromkeys((name, *name.split()[:1], *short_names(name)), waiting)

    def called(self, name: str) -> list[tuple[Master, str]]:
        name = name.casefold()
        found = self._names.get(name) or self._first_names.get(name)
        return found or ([] if name in self.lost else self._short_names.get(name, []))

    def of_row(self, record: SheetRow) -> Master | None:
        typed = record.value("master") or ""
        found = self.called(typed) or self.called(BRACKET.sub("", typed[:200]))
        if len(found) > 1:
            raise record.fault(
                "master", f"Several characters are called {typed}. Write it like {found[0][1]} (player)."
            )
        if found or squeezed(typed) in NO_MASTER:
            return found[0][0] if found else None
        if waiting := self._held_back.get(typed.casefold()):
            raise waiting
        if typed.casefold() not in self.lost:
            raise record.fault("master", f"No character is called “{typed[:40]}”, in the campaign or on this sheet.")
        return None
