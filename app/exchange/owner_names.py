"""A name for each person that no other has, so that a sheet can say whose something is."""

from collections import Counter

from app.views.base import Campaign
from app.views.house_rules import out_of_play
from app.views.people import Roster, roster
from rules.people import Person, Rank, Status

PARTY = "Party"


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
