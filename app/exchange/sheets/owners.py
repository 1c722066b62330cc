"""A name for each person that no other has, so that a sheet can say whose something is."""

from collections import Counter, defaultdict
from itertools import islice

from app.exchange.questions import ImportQuestions
from app.exchange.sheets.facts import FUND
from app.exchange.sheets.rows import SheetRow
from app.views.base import Campaign
from app.views.house_rules import out_of_play
from app.views.people import Roster, roster
from rules.people import Person, Rank, Status

PARTY = "Party"
MOST_CHOICES = 200


def told_apart(name: str, by: str, number: int | None = None) -> str:
    """`Osric (Ann)`, and `Osric (Ann 2)` for one of her two."""
    return f"{name} ({' '.join(filter(None, (by or 'no player', str(number or ''))))})"


def owner_names(campaign: Campaign) -> dict[int | None, str]:
    """Everyone there has ever been, in the order of the exports, and None for the party."""
    everyone = roster(campaign)
    people = [*everyone.in_order(), *out_of_play(campaign)]
    names = Counter(name.casefold() for name in (PARTY, *(who.name for who in people)))
    marks = {who.id: (who.name.casefold(), _mark(everyone, who)) for who in people}
    alike, seen = Counter(marks.values()), Counter[tuple[str, str]]()
    labels: dict[int | None, str] = {}
    for who in people:
        seen[mark := marks[who.id]] += 1
        number = seen[mark] if alike[mark] > 1 else None
        labels[who.id] = told_apart(who.name, mark[1], number) if names[mark[0]] > 1 else who.name
    return labels | {None: PARTY}


def _mark(everyone: Roster, who: Person) -> str:
    if who.status is not Status.ACTIVE:
        return f"{who.status} {'character' if who.rank is Rank.CHARACTER else 'follower'}"
    if who.rank is Rank.CHARACTER:
        return everyone.player_name(who)
    return f"with {master.name}" if (master := everyone.master_of(who)) else "masterless"


class OwnerFinder:
    def __init__(self, campaign: Campaign, questions: ImportQuestions) -> None:
        self.questions, self.names = questions, owner_names(campaign)
        self.exact = {name.casefold(): owner for owner, name in self.names.items()}
        self.in_play = roster(campaign).people
        self.short: dict[str, set[int | None]] = defaultdict(set)
        for who in self.in_play.values():
            for name in (who.name.casefold(), who.name.casefold().split()[0]):
                self.short[name].add(who.id)

    def knows(self, name: str) -> bool:
        return len(self._called(name)) == 1

    def of_row(self, record: SheetRow, heading: str) -> tuple[int | None, str]:
        """Their id and name. A row that names no owner has that of the heading above it."""
        typed = record.cell(record.table.columns["owner"], record.raw("owner")) if "owner" in record.given else ""
        found = self._called(typed or heading)
        if len(found) != 1:
            likely = found or [None, *islice(self.in_play, MOST_CHOICES)]
            owner = self.questions.ask(
                f"Who is “{typed[:60]}”?" if typed else "Whose are the rows that name no owner?",
                {self.names[owner]: owner for owner in likely},
                "An owner is someone in the campaign, or Party: import the party first.",
            )
            return owner, self.names[owner]
        return found[0], self.names[found[0]]

    def _called(self, name: str) -> list[int | None]:
        key = " ".join(name.casefold().split())
        if key in self.exact:
            return [self.exact[key]]
        return [None] if FUND.match(key) else sorted(self.short.get(key.rstrip(":"), ()), key=lambda owner: owner or 0)
