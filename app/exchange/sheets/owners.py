"""Whose each row of a sheet is."""

from collections import defaultdict
from itertools import islice

from app.exchange.owner_names import owner_names
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.facts import FUND
from app.exchange.sheets.rows import SheetRow
from app.views.base import Campaign
from app.views.people import roster
from rules.people import short_names

MOST_CHOICES = 200


class OwnerFinder:
    def __init__(self, campaign: Campaign, questions: ImportQuestions) -> None:
        self.questions, self.names = questions, owner_names(campaign)
        self.exact = {name.casefold(): owner for owner, name in self.names.items()}
        self.in_play = roster(campaign).people
        self.short: dict[str, set[int | None]] = defaultdict(set)
        for who in self.in_play.values():
            for name in (who.name.casefold(), who.name.casefold().split()[0], *short_names(who.name.casefold())):
                self.short[name].add(who.id)

    def knows(self, name: str) -> bool:
        return len(self._fitting(name)) == 1

    def of_row(self, record: SheetRow, heading: str) -> tuple[int | None, str]:
        """Their id and name. A row that names no owner has that of the heading above it."""
        typed = record.cell(record.table.columns["owner"], record.raw("owner")) if "owner" in record.given else ""
        return self.called(typed, heading)

    def called(self, typed: str, heading: str) -> tuple[int | None, str]:
        found = self._fitting(typed or heading)
        if len(found) != 1:
            likely = found or [None, *islice(self.in_play, MOST_CHOICES)]
            owner = self.questions.ask(
                f"Who is “{typed[:60]}”?" if typed else "Whose are the rows that name no owner?",
                {self.names[owner]: owner for owner in likely},
                "An owner is someone in the campaign, or Party: import the party first.",
            )
            return owner, self.names[owner]
        return found[0], self.names[found[0]]

    def _fitting(self, name: str) -> list[int | None]:
        key = " ".join(name.casefold().split())
        if key in self.exact:
            return [self.exact[key]]
        return [None] if FUND.match(key) else sorted(self.short.get(key.rstrip(":"), ()), key=lambda owner: owner or 0)
