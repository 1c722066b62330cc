"""The campaign's tables as CSV. These are the GM's copies: secrets are in them."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from app.exchange.formulas import disarmed
from app.views import chronicle
from app.views.base import Campaign, ruleset, today
from app.views.downtime.notes import notes_between
from app.views.people import Roster, roster
from rules.market import GENERAL_GEAR
from rules.money import plain_gold
from rules.people import ABILITIES, Person, Rank
from rules.refusal import BadInput
from rules.words import listed

Cell = str | int | bool | Decimal | None
Rows = Iterator[Sequence[Cell]]  # the header, then the data
FIGURES = ("xp_bonus", *(ability for ability in ABILITIES if ability != "charisma"), "hp", "ac", "weapon")
SERVICE = ("morale", "morale_change", "delves", "hesitation", "passed_check", "barred")
SHARED = ("class", "level", "charisma", "alignment", "xp", "gold", "notes")


def _gold(copper: int) -> Decimal:
    return Decimal(plain_gold(copper))


def _headers(*names: str) -> list[str]:
    return [name.replace("_", " ") for name in names]


def _shared(who: Person, *more: str) -> list[Cell]:
    main = (who.class_name, who.level, who.charisma, who.alignment, who.xp, _gold(who.purse), who.notes)
    return [*main, *(getattr(who, name) for name in more)]


def _namesakes(everyone: Roster) -> dict[int, int]:
    """A number for each character who has both the name and the player of another."""
    alike: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    for who in everyone.characters:
        alike[who.name.casefold(), who.player_id].append(who.id)
    return {who: number for ids in alike.values() if ids[1:] for number, who in enumerate(sorted(ids), 1)}


def _party(campaign: Campaign) -> Rows:
    everyone = roster(campaign)
    numbers = _namesakes(everyone)
    yield _headers("name", "player", *SHARED, *FIGURES, "locked_out", "namesake")
    for who in everyone.characters:
        yield [who.name, everyone.player_name(who), *_shared(who, *FIGURES, "locked_out"), numbers.get(who.id)]


def _followers(campaign: Campaign) -> Rows:
    everyone = roster(campaign)
    names, numbers = Counter(who.name.casefold() for who in everyone.characters), _namesakes(everyone)
    masters: dict[int | None, str] = {}
    for who in everyone.characters:
        whose = f"{everyone.player_name(who)} {numbers.get(who.id, '')}".rstrip()
        masters[who.id] = who.name if names[who.name.casefold()] == 1 else f"{who.name} ({whose})"
    yield _headers("name", "master", "rank", "kind", *SHARED, *FIGURES, *SERVICE, "fee")
    for who in everyone.in_order():
        if who.rank is not Rank.CHARACTER:
            figures = _shared(who, *FIGURES, *SERVICE)
            yield [who.name, masters.get(who.master_id), who.rank, who.kind, *figures, _gold(who.fee)]


def _prices(campaign: Campaign) -> Rows:
    yield "name", "category", "price", "pack", "detail", "edged", "sells out"
    for goods in ruleset(campaign).market.goods:
        sells_out = goods.category != GENERAL_GEAR
        yield goods.name, goods.category, _gold(goods.price), goods.pack, goods.detail, goods.edged, sells_out


def _ledger(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield "session", "date", "purse", "amount", "balance", "reason", "secret"
    for line in reversed(chronicle.ledger(campaign)):
        sums = _gold(line.amount), _gold(line.balance)
        yield line.session, date_of(line.day), line.owner or "Party fund", *sums, line.reason, line.secret


def _chronicle(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield "session", "date", "kind", "text", "rolls", "secret"
    for entry in reversed(chronicle.entries(campaign)):
        yield entry.session, date_of(entry.day), entry.kind, entry.text, entry.sums, entry.secret


def _calendar(campaign: Campaign) -> Rows:
    calendar, now = ruleset(campaign).calendar, today(campaign)
    days = calendar.days_of_year(calendar.date(now).year)
    notes = notes_between(campaign, days.start, days.stop)
    yield "year", "month", "day", "weekday", "today", "notes"
    for day in days:
        date, weekday = calendar.date(day), calendar.weekday_name(day)
        year, month = (
            calendar.year_in_era(date.year, calendar.era_of(day)),
            date.festival or calendar.month_of(day).name,
        )
        festival = "" if date.festival else calendar.festival_on(day)
        texts = filter(None, (festival, *(note.text for note in notes.get(day, ()))))
        yield year, month, date.day, weekday, "yes" if day == now else "", "\n".join(texts)


_ROWS: dict[str, Callable[[Campaign], Rows]] = {
    "party": _party,
    "followers": _followers,
    "prices": _prices,
    "ledger": _ledger,
    "chronicle": _chronicle,
    "calendar": _calendar,
}
TABLES = tuple(_ROWS)


def _written(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return disarmed(cell) if isinstance(cell, str) else cell


def export_csv(campaign: Campaign, table: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    if table not in _ROWS:
        raise BadInput(f"There is no table “{table}”. There are {listed(TABLES)}.")
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in _ROWS[table](campaign))
    return text.getvalue().encode("utf-8-sig")
