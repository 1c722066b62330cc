"""What someone's gear would do for them."""

from collections import Counter

from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, ruleset, view
from app.views.chronicle import Entry
from app.views.people import item, items_of, person
from rules.gear import Gear, Might, better_ac, changed_ac, might_of, own_kit, worn_kit
from rules.market import Item
from rules.people import Person
from rules.sheets import ItemSheet

NEW_AC, PAPER_AC = "ac", "paper_ac"  # the figures of an entry that changes AC


def _kit(campaign: Campaign, owner_id: int) -> list[ItemSheet]:
    who, rules = person(campaign, owner_id), ruleset(campaign)
    hired_ac = next((kind.ac for kind in rules.hiring.hirelings if kind.id == who.kind_id), None)
    return own_kit(who, hired_ac, rules.abilities)


def gear_of(campaign: Campaign, owner_id: int, but: Item | None = None) -> list[ItemSheet]:
    return [each.sheet for each in items_of(campaign, owner_id) if not but or each.id != but.id]


def ac_since(campaign: Campaign, owner_id: int, before: Gear) -> int | None:
    """Their AC with the gear that they have now, if that changes it."""
    return _changed(campaign, owner_id, before, gear_of(campaign, owner_id))


def _changed(campaign: Campaign, owner_id: int, before: Gear, after: Gear) -> int | None:
    who = person(campaign, owner_id)
    ac = changed_ac(who, before, after, _kit(campaign, owner_id), ruleset(campaign).abilities)
    if ac not in (None, who.ac) and (paper := _earlier_paper_ac(campaign, who)) is not None:
        ac = min(ac or 0, paper)
    return None if ac == who.ac else ac


@prepared
def _latest_change_of_ac(person_id: int) -> object:
    entry = EntryRecord
    changes = entry.select().where(entry.person_id == person_id, entry.figures.startswith(f'{{"{NEW_AC}":'))
    return changes.order_by(entry.id.desc()).limit(1)


def _earlier_paper_ac(campaign: Campaign, who: Person) -> int | None:
    """Unless their AC has been typed anew since."""
    changes = (entry.data for entry in campaign.fetch(Entry, _latest_change_of_ac(who.id)))
    return next((change[PAPER_AC] for change in changes if change[NEW_AC] == who.ac), None)


def paper_ac(campaign: Campaign, owner_id: int, put_on: Gear) -> int | None:
    """What they have from armour that is only on their paper sheet, and go back to."""
    who, gear, had = person(campaign, owner_id), gear_of(campaign, owner_id), Counter[str]()
    for sign, things in ((1, gear), (-1, put_on)):
        for each in things:
            had[each.name] += sign * each.quantity
    before = [each for each in gear if had[each.name] > 0]
    if put_on and worn_kit(who, before, _kit(campaign, owner_id), ruleset(campaign).abilities) is None:
        return who.ac
    return _earlier_paper_ac(campaign, who)


def ac_with(campaign: Campaign, owner_id: int, got: Gear) -> int | None:
    """Their AC once they have these things, if that is better than the one recorded."""
    carried = gear_of(campaign, owner_id) + _kit(campaign, owner_id)
    return better_ac(person(campaign, owner_id), carried, got, ruleset(campaign).abilities)


def ac_without(campaign: Campaign, stack: Item, quantity: int) -> int | None:
    """Its owner's AC once so many of the stack are gone, if that changes it."""
    return _ac_after(campaign, stack, []) if quantity >= stack.quantity else None


def ac_identified(campaign: Campaign, was: Item) -> int | None:
    """Its owner's AC now that it has its true name, if that changes it."""
    return _ac_after(campaign, was, [item(campaign, was.id).sheet])


def _ac_after(campaign: Campaign, was: Item, instead: list[ItemSheet]) -> int | None:
    if was.owner_id is None:
        return None
    kept = gear_of(campaign, was.owner_id, but=was)
    return _changed(campaign, was.owner_id, [*kept, was.sheet], kept + instead)


@view
def might(campaign: Campaign, person_id: int) -> Might:
    carried = (item.sheet for item in items_of(campaign, person_id))
    return might_of(person(campaign, person_id), carried, ruleset(campaign).abilities)
