"""What the dead have left, and where it went."""

from msgspec import Struct
from peewee import fn

from app.models.estates import BequestRecord
from app.models.procedures import HoldingRecord
from app.models.queries import Statement, prepared
from app.models.town import EntryRecord, ItemRecord, LedgerRecord, PersonRecord
from app.views.base import Campaign, view
from app.views.chronicle import consequences
from app.views.holdings import Holding, holding, holdings_of
from app.views.people import items_of, person, roster
from rules.money import money
from rules.people import Person, Rank, Status
from rules.words import counted, listed

MOST_ESTATES = 3


class Bequest(Struct, frozen=True):
    """Of coins, `hidden` is GM only. A later row of no coins has instead what only the dead's player knew of."""

    id: int
    receiver_id: int | None
    follower_id: int | None
    item_id: int | None
    holding_id: int | None
    amount: int
    hidden: int

    @property
    def is_heir(self) -> bool:
        return self.follower_id is not None and self.follower_id == self.receiver_id

    @property
    def is_coins(self) -> bool:
        return not (self.follower_id or self.item_id or self.holding_id)


@prepared
def _latest_with_an_estate() -> object:
    dead, follower = PersonRecord, PersonRecord.alias()
    has, holds = (fn.EXISTS(table.select().where(table.owner_id == dead.id)) for table in (ItemRecord, HoldingRecord))
    owns = has | holds
    masters = follower.select(follower.master_id).where(follower.status == Status.ACTIVE)
    where = dead.status == Status.DEAD, dead.rank == Rank.CHARACTER, (dead.purse > 0) | owns | dead.id.in_(masters)
    return dead.select(dead.id).where(*where).order_by(dead.ended_day.desc()).limit(MOST_ESTATES)


def _found_by(campaign: Campaign, query: Statement) -> list[Person]:
    return [person(campaign, dead_id) for (dead_id,) in campaign.execute(query).fetchall()]


def waiting_estates(campaign: Campaign) -> list[Person]:
    return _found_by(campaign, _latest_with_an_estate())


@prepared
def _latest_dead(player_id: int) -> object:
    dead = PersonRecord
    where = dead.status == Status.DEAD, dead.rank == Rank.CHARACTER, dead.player_id == player_id
    return dead.select(dead.id).where(*where).order_by(dead.ended_day.desc(), dead.id.desc()).limit(1)


def latest_dead(campaign: Campaign, player_id: int) -> Person | None:
    """Of that player's characters."""
    dead_id = campaign.scalar(_latest_dead(player_id))
    return person(campaign, dead_id) if dead_id else None


@prepared
def _died_after(day: int) -> object:
    dead = PersonRecord
    where = dead.status == Status.DEAD, dead.ended_day > day, dead.rank != Rank.HENCHMAN
    return dead.select(dead.id).where(*where).order_by(dead.ended_day.desc()).limit(MOST_ESTATES)


def dead_since(campaign: Campaign, day: int) -> list[Person]:
    """The latest few, other than henchmen."""
    return _found_by(campaign, _died_after(day))


def estate_of(campaign: Campaign, who: Person) -> str:
    return _possessions(who.purse, len(items_of(campaign, who.id)), holdings_of(campaign, who.id))


def _possessions(copper: int, items: int, holdings: list[Holding], *others: str) -> str:
    owing = [held for held in holdings if held.balance < 0]
    numbers = (items, "item"), (len(holdings) - len(owing), "holding")
    things = [counted(number, word) for number, word in numbers if number]
    if owing:
        to = f" {'to' if owing[0].is_debt else 'on'} {owing[0].name}" if len(owing) == 1 else "s"
        things.append(f"{money(-sum(held.balance for held in owing))} of debt{to}")
    return listed([*[money(copper)] * (copper > 0), *things, *others])


def left_behind(campaign: Campaign, master: Person) -> list[Person]:
    return [who for who in roster(campaign).followers_of(None) if who.master_id == master.id]


def is_unsettled(campaign: Campaign, who: Person) -> bool:
    return bool(estate_of(campaign, who) or left_behind(campaign, who))


@view
def bequests(campaign: Campaign, dead_id: int) -> list[Bequest]:
    return campaign.rows(BequestRecord, Bequest, dead_id=dead_id)


def coin_bequests(campaign: Campaign, dead_id: int) -> list[Bequest]:
    """A settled estate has one even if the purse was empty, since the players may have thought it full."""
    return [each for each in bequests(campaign, dead_id) if each.is_coins]


def private_coins(campaign: Campaign, dead_id: int, receiver_id: int | None) -> int:
    later = coin_bequests(campaign, dead_id)[1:]
    return sum(each.hidden for each in later if each.receiver_id == receiver_id and not each.amount)


def last_receiver(campaign: Campaign, dead_id: int) -> Bequest | None:
    """The latest bequest of the estate itself, as against a follower."""
    return next((each for each in reversed(bequests(campaign, dead_id)) if not each.follower_id), None)


@prepared
def _paid_by_the_since_dead(entry_id: int, cause_id: int) -> object:
    row, told = LedgerRecord, EntryRecord
    settled = BequestRecord.select().where(BequestRecord.dead_id == row.person_id)
    died_since = told.select().where(told.person_id == row.person_id, told.topic == "death", told.id > cause_id)
    return row.select(row.person_id).where(row.entry_id == entry_id, fn.EXISTS(settled), fn.EXISTS(died_since))


def paid_before_dying(campaign: Campaign, entry_id: int) -> list[int]:
    """The dead with a settled estate, whose purse this entry or one that came of it had changed."""
    found = (
        campaign.execute(_paid_by_the_since_dead(each, entry_id)).fetchall()
        for each in consequences(campaign, entry_id)
    )
    return sorted({who for rows in found for (who,) in rows})


def format_bequests(campaign: Campaign, found: list[Bequest]) -> str:
    followers = [person(campaign, each.follower_id).name for each in found if each.follower_id and not each.is_heir]
    heirs = [f"{person(campaign, each.receiver_id or 0).name} as a retainer" for each in found if each.is_heir]
    coins = sum(each.amount for each in found if each.is_coins)
    holdings = [holding(campaign, each.holding_id) for each in found if each.holding_id]
    return _possessions(coins, sum(bool(each.item_id) for each in found), holdings, *followers, *heirs)
