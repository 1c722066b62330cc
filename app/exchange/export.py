"""The campaign's tables as CSV. These are the GM's copies: secrets are in them."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from msgspec import structs

from app.exchange.formulas import disarmed
from app.exchange.owner_names import owner_names
from app.exchange.sheets.column_names import IN_SECRET
from app.views import chronicle
from app.views.base import Campaign, ruleset, today
from app.views.debts import holdings_in_force
from app.views.downtime.notes import notes_between
from app.views.downtime.standing import spells
from app.views.haul import all_finds
from app.views.holdings import holding_title
from app.views.house_rules import out_of_play
from app.views.lots import has_secret_silver
from app.views.people import Roster, items_of, person, player_of, roster
from app.views.public.attainments import is_known_spell
from app.views.public.delves import known_fate
from app.views.public.known import as_known, known_purse, known_xp, untold_balance
from app.views.town_board import all_cards
from rules.audience import GM_ONLY, PUBLIC
from rules.haul import FindKind, format_hidden
from rules.market import GENERAL_GEAR
from rules.money import plain_gold
from rules.people import ABILITIES, Person, Rank, Status
from rules.refusal import BadInput
from rules.sheets import ItemSheet
from rules.words import capital, listed

Cell = str | int | bool | Decimal | None
Rows = Iterator[Sequence[Cell]]  # the header, then the data
FIGURES = ("xp_bonus", *(ability for ability in ABILITIES if ability != "charisma"), "hp", "ac", "weapon")
SERVICE = ("morale", "morale_change", "delves", "hesitation", "passed_check", "barred")
STATE = ("wounds", "charisma_unknown")
SHARED = ("class", "level", "charisma", "alignment", "xp", "gold", "notes")
UNSEEN = (*IN_SECRET, "untold")


def gold(copper: int) -> Decimal:
    return Decimal(plain_gold(copper))


def _headers(*names: str) -> list[str]:
    return [name.replace("_", " ") for name in names]


def _shared(who: Person, *more: str) -> list[Cell]:
    main = (who.class_name, who.level, who.charisma, who.alignment, who.xp, gold(who.purse), who.notes)
    return [*main, *(getattr(who, name) for name in more)]


def _in_secret(campaign: Campaign, who: Person) -> list[Cell]:
    """How much of their figures the players do not know of, and whether their own player lacks some of that too."""
    known, coins = as_known(campaign, who), who.purse - known_purse(campaign, who)
    xp, hp = who.xp - known_xp(campaign, who, PUBLIC), (who.hp or 0) - (known.hp or 0)
    own = player_of(campaign, who.id)
    told = known_purse(campaign, who, own), known_xp(campaign, who, own), as_known(campaign, who, own)
    untold = own != GM_ONLY and told != (who.purse, who.xp, who)
    return [gold(coins) or None, xp or None, who.level - known.level or None, hp or None, untold or None]


def _namesakes(everyone: Roster) -> dict[int, int]:
    """A number for each character who has both the name and the player of another."""
    alike: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    for who in everyone.characters:
        alike[who.name.casefold(), who.player_id].append(who.id)
    return {who: number for ids in alike.values() if ids[1:] for number, who in enumerate(sorted(ids), 1)}


def _party(campaign: Campaign) -> Rows:
    everyone = roster(campaign)
    numbers = _namesakes(everyone)
    yield _headers("name", "player", *SHARED, *FIGURES, "locked_out", "namesake", *STATE, "last_called", *UNSEEN)
    for who in everyone.characters:
        figures, called = _shared(who, *FIGURES, "locked_out"), everyone.players.get(who.player_id or 0)
        state = (getattr(who, name) for name in STATE)
        yield [
            who.name,
            everyone.player_name(who),
            *figures,
            numbers.get(who.id),
            *state,
            called.last_called if called else None,
            *_in_secret(campaign, who),
        ]


def _followers(campaign: Campaign) -> Rows:
    everyone, names = roster(campaign), owner_names(campaign)
    yield _headers("name", "master", "rank", "kind", *SHARED, *FIGURES, *SERVICE, "fee", "wounds", *UNSEEN)
    for who in everyone.in_order():
        if who.rank is not Rank.CHARACTER:
            master = names[who.master_id] if everyone.master_of(who) else None
            figures = *_shared(who, *FIGURES, *SERVICE), gold(who.fee), who.wounds
            yield [who.name, master, who.rank, who.kind, *figures, *_in_secret(campaign, who)]


def _gone(campaign: Campaign) -> Rows:
    everyone, names = roster(campaign), owner_names(campaign)
    first = ("name", "status", "fate", "ended_day", "player", "master", "rank", "kind")
    yield _headers(*first, *SHARED, *FIGURES, *SERVICE, "fee", *STATE, *UNSEEN, "secret_fate")
    for who in sorted(out_of_play(campaign), key=lambda who: who.rank is not Rank.CHARACTER):
        master = names[who.master_id] if everyone.master_of(who) else None
        fate = who.status, who.fate, who.ended_day, everyone.player_name(who), master, who.rank, who.kind
        figures = *_shared(who, *FIGURES, *SERVICE), gold(who.fee), *(getattr(who, name) for name in STATE)
        secret_fate = who.status is Status.DEAD and known_fate(campaign, who) != who.fate
        yield [who.name, *fate, *figures, *_in_secret(campaign, who), secret_fate or None]


def _items(campaign: Campaign) -> Rows:
    yield _headers("owner", *ItemSheet.__struct_fields__, "secret_silver")
    for owner_id, owner in owner_names(campaign).items():
        for item in items_of(campaign, owner_id):
            secret_silver = has_secret_silver(campaign, item) or None
            yield [owner, *(structs.asdict(item.sheet) | {"price": gold(item.price)}).values(), secret_silver]


def _hauls(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield _headers("set_out", "found", "as", "number", "treasure", "xp", "fate", "taker", "hidden")
    for find in all_finds(campaign):
        worth = (None, find.worth) if find.kind is FindKind.XP else (gold(find.worth), None)
        taker = person(campaign, find.taker_id).name if find.taker_id else ""
        yield date_of(find.left_day), find.name, find.kind, find.quantity, *worth, find.fate, taker, format_hidden(find)


def _spells(campaign: Campaign) -> Rows:
    yield "owner", "name", "level", "researched", "secret"
    for owner_id, owner in owner_names(campaign).items():
        for spell in spells(campaign, owner_id) if owner_id else ():
            yield owner, spell.name, spell.level, spell.researched, not is_known_spell(campaign, spell)


def _holdings(campaign: Campaign) -> Rows:
    yield "owner", "name", "balance", "kind", "secret", "last ran", "kept names", "untold"
    for owner_id, owner in owner_names(campaign).items():
        for held in holdings_in_force(campaign, owner_id):
            name, kind = (held.name, "debt") if held.is_debt else (holding_title(campaign, held), "holding")
            names = "" if held.is_debt or held.names == "{}" else held.names
            untold = held.audience not in (PUBLIC, player_of(campaign, owner_id)) or untold_balance(campaign, held) != 0
            yield owner, name, gold(held.balance), kind, held.audience != PUBLIC, held.last_ran, names, untold or None


def _orders(campaign: Campaign) -> Rows:
    from app.exchange.orders.listing import listed_orders

    date_of, names = ruleset(campaign).calendar.format, owner_names(campaign)
    yield "owner", "name", "details", "doing", "state", "began", "ends"
    for run, details in listed_orders(campaign):
        dates = (date_of(run.order.began), date_of(run.ends)) if run.order.under_way else ("", "")
        yield names[run.order.person_id], run.activity.title, details, run.doing, run.order.state, *dates


def _prices(campaign: Campaign) -> Rows:
    yield "name", "category", "price", "pack", "detail", "edged", "sells out", "shield"
    for goods in ruleset(campaign).market.goods:
        figures = gold(goods.price), goods.pack, goods.detail, goods.edged
        yield goods.name, goods.category, *figures, goods.category != GENERAL_GEAR, goods.shield


def _tables(campaign: Campaign) -> Rows:
    yield "table", "dice", "from", "text", "steps", "note", "once", "about"
    for table in ruleset(campaign).procedures.table:
        for row in table.rows:
            own = (table.once, table.about) if row is table.rows[0] else (None, None)
            yield table.name, table.dice, row.least, row.text, row.steps, row.note, *own


def _ledger(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield "session", "date", "purse", "amount", "balance", "reason", "secret"
    for line in reversed(chronicle.ledger(campaign)):
        sums = gold(line.amount), gold(line.balance)
        yield line.session, date_of(line.day), line.owner or "Party fund", *sums, line.reason, line.secret


def _chronicle(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield "session", "date", "kind", "text", "rolls", "secret"
    for entry in reversed(chronicle.entries(campaign)):
        yield entry.session, date_of(entry.day), entry.kind, entry.text, entry.sums, entry.secret


def _board(campaign: Campaign) -> Rows:
    date_of = ruleset(campaign).calendar.format
    yield _headers("kind", "text", "gm_note", "date", "stops_the_clock", "session", "done", "secret")
    for card in all_cards(campaign):
        date = "" if card.day is None else date_of(card.day)
        yield card.kind, card.text, card.note, date, card.stops, card.session, card.done, card.secret


def _calendar(campaign: Campaign) -> Rows:
    calendar, now = ruleset(campaign).calendar, today(campaign)
    days = calendar.days_of_year(calendar.date(now).year)
    notes = notes_between(campaign, days.start, days.stop)
    yield "year", "month", "day", "weekday", "today", "notes", "era"
    for day in days:
        date, weekday = calendar.date(day), calendar.weekday_name(day)
        era = calendar.era_of(day)
        year, month = calendar.year_in_era(date.year, era), date.festival or calendar.month_of(day).name
        festival = "" if date.festival else calendar.festival_on(day)
        texts = filter(None, (festival, *(note.text for note in notes.get(day, ()))))
        yield year, month, date.day, weekday, "yes" if day == now else "", "\n".join(texts), era.name if era else ""


_ROWS: dict[str, Callable[[Campaign], Rows]] = {
    "party": _party,
    "followers": _followers,
    "gone": _gone,
    "items": _items,
    "spells": _spells,
    "holdings": _holdings,
    "orders": _orders,
    "prices": _prices,
    "tables": _tables,
    "hauls": _hauls,
    "board": _board,
    "ledger": _ledger,
    "chronicle": _chronicle,
    "calendar": _calendar,
}
TABLES = tuple(_ROWS)


def title_of(table: str) -> str:
    return "Dead and gone" if table == "gone" else capital(table)


def rows_of(campaign: Campaign, table: str) -> Rows:
    if table not in _ROWS:
        raise BadInput(f"There is no table “{table}”. There are {listed(TABLES)}.")
    return _ROWS[table](campaign)


def _written(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return disarmed(cell) if isinstance(cell, str) else cell


def export_csv(campaign: Campaign, table: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows_of(campaign, table))
    return text.getvalue().encode("utf-8-sig")
