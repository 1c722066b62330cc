"""The GM's copy of a bulletin: the same shape, with true figures and the secrets written in."""

from collections.abc import Iterator

from msgspec import structs

from app.views.base import Campaign, ruleset, state
from app.views.chronicle import Entry
from app.views.downtime.agenda import agenda, doers
from app.views.downtime.engagements import engagements
from app.views.downtime.public import as_told
from app.views.followers import next_level_xp
from app.views.people import format_audience, items_of
from app.views.public.bulletin import (
    Bulletin,
    Disclosure,
    Downtime,
    Event,
    Member,
    OrderLine,
    Part,
    PriceGroup,
    PriceLine,
)
from app.views.public.described.parts import lines
from app.views.public.events import DOWNTIME_NEWS, chapters, event
from app.views.public.news import bulletin
from app.views.public.orders import MOST_EVENTS, coming, order_line, public_doer
from app.views.public.rosters import format_item, format_xp, member, retinues
from app.views.stash import STASH
from rules.market import Item
from rules.money import money
from rules.people import Person
from rules.words import capital, counted, marked_secret

EVERYTHING = Disclosure(purses=True, morale=True, alignment=True)


class GmMember(Member, frozen=True):
    xp: int
    next_level_xp: int | None
    notes: str

    @property
    def particulars(self) -> tuple[str, ...]:
        return lines(format_xp(self.xp, self.next_level_xp) * bool(self.xp), self.notes and f"Notes: {self.notes}")


class GmEvent(Event, frozen=True):
    known_to: str  # empty for everyone

    @property
    def warning(self) -> str:
        return self.known_to


def gm_bulletin(campaign: Campaign, parts: Part, sessions: range) -> Bulletin:
    public = bulletin(campaign, EVERYTHING, parts & Part.PRICES)
    return structs.replace(
        public,
        fund=state(campaign).fund,
        stash=_gear(campaign, STASH) if Part.GEAR in parts else (),
        retinues=retinues(campaign, lambda who, master: _gm_member(campaign, who, master))
        if Part.ROSTERS in parts
        else (),
        shelves=(*public.shelves[:-1], _hiring_table(campaign, public.shelves[-1])) if public.shelves else (),
        downtime=_downtime(campaign) if Part.DOWNTIME in parts else None,
        chapters=chapters(campaign, sessions, lambda entry: _gm_event(campaign, entry)),
    )


def _gear(campaign: Campaign, owner_id: int | None) -> tuple[str, ...]:
    def described(item: Item) -> str:
        charges = "" if item.charges is None else counted(item.charges, "charge")
        truth = ", ".join(lines(item.true_name and f"really {item.true_name}", charges))
        return marked_secret(format_item(item) + (truth and f" ({truth})"), item.secret)

    return tuple(map(described, items_of(campaign, owner_id)))


def _gm_member(campaign: Campaign, who: Person, master: Person | None) -> GmMember:
    busy = engagements(campaign).get(who.id)
    doing = marked_secret(busy.doing, busy.secret) if busy else ""
    known = member(campaign, who, master, EVERYTHING, lambda: who.purse, doing, _gear(campaign, who.id))
    return GmMember(**structs.asdict(known), xp=who.xp, next_level_xp=next_level_xp(campaign, who), notes=who.notes)


def _gm_event(campaign: Campaign, entry: Entry) -> GmEvent:
    told = structs.replace(event(campaign, entry, EVERYTHING), sums=entry.sums)
    return GmEvent(**structs.asdict(told), known_to=format_audience(campaign, entry.audience))


def _hiring_table(campaign: Campaign, fees: PriceGroup) -> PriceGroup:
    rows = ruleset(campaign).hiring.rows
    wares = (
        PriceLine(
            capital(kind.name),
            f"{'on' if kind in rows else 'special'} {kind.least}, {kind.hit_die} hp, AC {kind.ac}, ML {kind.morale}",
            money(kind.fee),
        )
        for kind in ruleset(campaign).hiring.hirelings
    )
    return structs.replace(fees, wares=tuple(wares))


def _order_lines(campaign: Campaign, who: Person) -> Iterator[OrderLine]:
    orders, busy = agenda(campaign, who.id).orders, engagements(campaign).get(who.id)
    if busy and not (orders and orders[0].run.order.under_way):  # in jail, or someone's pupil
        yield OrderLine(capital(marked_secret(busy.doing, busy.secret)), "", None)
    for planned in agenda(campaign, who.id).all:
        order, told = planned.run.order, order_line(campaign, structs.replace(as_told(planned), held_up=False))
        yield structs.replace(told, doing=f"{told.doing}{order.reason and '. '}{order.reason}")


def _downtime(campaign: Campaign) -> Downtime:
    now = state(campaign).session
    told = chapters(campaign, range(now - 1, now + 1), lambda entry: _gm_event(campaign, entry))
    lately = [happened for chapter in told for happened in chapter.events if happened.topic in DOWNTIME_NEWS]
    return Downtime(
        tuple(public_doer(campaign, who, _order_lines(campaign, who)) for who in doers(campaign)),
        tuple(reversed(lately[-MOST_EVENTS:])),
        coming(campaign, lambda note: marked_secret(note.text, note.secret)),
    )
