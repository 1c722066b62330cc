"""Things that people carry."""

from collections.abc import Collection, Sequence

from msgspec import structs

from app.actions.causes import hide_story
from app.actions.corrections import log_corrections
from app.actions.play import FUND, Cause, Play
from app.models.town import ItemRecord
from app.views import people
from app.views.gear import NEW_AC, PAPER_AC, ac_identified, ac_with, ac_without, paper_ac
from app.views.lots import item_audience, silvering_of
from app.views.stash import STASH, proceeds
from rules.audience import GM_ONLY, PUBLIC
from rules.fields import validate
from rules.market import Item
from rules.money import MOST_COPPER, money
from rules.refusal import BadInput
from rules.sheets import ItemSheet
from rules.words import capital, counted, listed

MOST_ITEMS = 1000


def several(name: str, quantity: int) -> str:
    """An entry gives an item's name, and not its title, since its silver may be hidden later."""
    return name if quantity == 1 else f"{name} ×{quantity:,}"


def add_item(play: Play, owner_id: int | None, sheet: ItemSheet, found_on: int | None = None) -> int:
    """Log it next: that entry is its cause. What comes of a secret is secret."""
    sheet = structs.replace(sheet, secret=sheet.secret or play.in_secret)
    item_id, first = shelve(play, owner_id, sheet, found_on)
    play.mention(item_id, sheet.quantity, play.mentioned or GM_ONLY if sheet.secret else PUBLIC, first=first)
    return item_id


def shelve(play: Play, owner_id: int | None, sheet: ItemSheet, found_on: int | None = None) -> tuple[int, bool]:
    """Plain things of one sort share a line among the owner's. Gives the line, and if it is new."""
    validate(sheet)
    held = people.items_of(play.campaign, owner_id)
    for item in held:
        if item.delve_id != found_on:  # Each delve has its own finders.
            continue
        if not (sheet.notches or sheet.silvered) and structs.replace(item.sheet, quantity=sheet.quantity) == sheet:
            validate(structs.replace(sheet, quantity=item.quantity + sheet.quantity))
            play.campaign.change(ItemRecord, item.id, quantity=item.quantity + sheet.quantity)
            return item.id, False
    if len(held) >= MOST_ITEMS:
        raise BadInput(f"One person, or the stash, can have at most {MOST_ITEMS:,} lines of items.")
    return play.campaign.add(ItemRecord, owner_id=owner_id, delve_id=found_on, **structs.asdict(sheet)), True


def take_item(play: Play, item_id: int, quantity: int) -> Item:
    """Takes some off the owner. Log it next."""
    item = people.item(play.campaign, item_id)
    if not 1 <= quantity <= item.quantity:
        raise BadInput(f"{_owner(play, item.owner_id, 'The stash')} has {item.quantity:,} of that.", "quantity")
    play.mention(item_id, -quantity, item_audience(play.campaign, item))
    if quantity == item.quantity:
        play.campaign.remove(ItemRecord, item_id)
    else:
        play.campaign.change(ItemRecord, item_id, quantity=item.quantity - quantity)
    return item


def change_one(play: Play, item_id: int, **values: int) -> int:
    """Notches and silver belong to one thing, so it leaves its stack. Gives its line."""
    item = people.item(play.campaign, item_id)
    single = structs.replace(item.sheet, quantity=1, **values)
    validate(single)
    if item.quantity == 1:
        play.mention(item_id, 0, item_audience(play.campaign, item))
        play.campaign.change(ItemRecord, item_id, **values)
        return item_id
    take_item(play, item_id, 1)
    return add_item(play, item.owner_id, single, item.delve_id)


def _owner(play: Play, owner_id: int | None, stash: str = "The party") -> str:
    return stash if owner_id is STASH else play.person(owner_id).name


def _log(play: Play, owner_id: int | None, deed: str, aside: str = "") -> None:
    told = f"{_owner(play, owner_id)} {deed}"
    play.log(f"{told}{aside}.", about=owner_id, topic="routine", public_text=f"{told}." if aside else None)


def record_item(play: Play, owner_id: int | None, sheet: ItemSheet, wear: bool = True) -> int:
    play.name_step(f"Add {sheet.name}")
    item_id = add_item(play, owner_id and play.person(owner_id).id, sheet)
    _log(play, owner_id, f"now has {several(sheet.name, sheet.quantity)}")
    if wear:
        wear_armour(play, owner_id, [sheet])
    return item_id


def wear_armour(play: Play, owner_id: int | None, got: Sequence[ItemSheet]) -> None:
    """After the entry that tells how they got these things: armour or a shield among them may better their AC."""
    if owner_id:
        _change_ac(play, owner_id, ac_with(play.campaign, owner_id, got), got)


def take_off_armour(play: Play, item: Item, quantity: int) -> None:
    """After the entry that tells how so many of this stack went."""
    _change_ac(play, item.owner_id, ac_without(play.campaign, item, quantity))


def count_true_plus(play: Play, was: Item) -> None:
    """After the entry that tells its true name."""
    _change_ac(play, was.owner_id, ac_identified(play.campaign, was))


def _change_ac(play: Play, owner_id: int | None, ac: int | None, put_on: Sequence[ItemSheet] = ()) -> None:
    if owner_id and ac is not None and not play.in_secret:
        figures = {NEW_AC: ac, PAPER_AC: paper_ac(play.campaign, owner_id, put_on)}
        play.change(owner_id, ac=ac)
        with play.caused_by(play.latest):
            play.log(
                f"{play.person(owner_id).name}'s AC is now {ac}.", about=owner_id, topic="routine", figures=figures
            )


def change_ac_openly(play: Play, owner_id: int, ac: int | None, put_on: Sequence[ItemSheet] = ()) -> None:
    """For the armour of an estate, which passes in plain sight whatever was logged last."""
    play.latest = Cause()
    with play.caused_by(play.latest):
        _change_ac(play, owner_id, ac, put_on)


def edit_item(play: Play, item_id: int, sheet: ItemSheet) -> None:
    validate(sheet)
    item = people.item(play.campaign, item_id)
    play.name_step(f"Edit {item.name}")
    if sheet != item.sheet:
        play.campaign.change(ItemRecord, item_id, **structs.asdict(sheet))
        log_corrections(
            play, f"{_owner(play, item.owner_id, 'the party')}'s {item.name}", item.sheet, sheet, item.owner_id
        )
    if sheet.secret and not item.secret:
        hide_story(play, item_id)


def give_item(
    play: Play, item_id: int, quantity: int, to_id: int | None, wear: bool = True, take_off: bool = True
) -> None:
    receiver = "the stash" if to_id is STASH else play.living(to_id).name
    item = take_item(play, item_id, quantity)
    if item.owner_id == to_id:
        raise BadInput(f"{receiver if to_id else capital(receiver)} has it already.", "to_id")
    play.name_step(f"Give {item.name}")
    given = add_item(play, to_id, structs.replace(item.sheet, quantity=quantity))
    _log(play, item.owner_id, f"gives {several(item.name, quantity)} to {receiver}")
    if silvering := silvering_of(play.campaign, item):  # The silver stays as secret as that is.
        with play.caused_by(silvering):
            play.mention(given, 0, PUBLIC)
    if take_off:
        take_off_armour(play, item, quantity)
    if wear:
        wear_armour(play, to_id, [item.sheet])


def sell_item(
    play: Play, item_id: int, quantity: int, price: int, among: Collection[int] | None = None, take_off: bool = True
) -> None:
    """From the stash, the price is shared by the finders, unless `among` names others. It brings no XP."""
    if not 0 <= price <= MOST_COPPER:
        raise BadInput(f"A price runs from 0 gp to {money(MOST_COPPER)}.", "price")
    item = people.item(play.campaign, item_id)
    sold, whose = several(item.name, quantity), ""
    play.name_step(f"Sell {item.name}")
    if item.owner_id is STASH:
        shared = proceeds(play.campaign, item_id, price, among)
        for who, part in shared.parts:
            play.pay(who.id, part, f"Share of {sold}")
        play.pay(FUND, shared.to_fund, f"Left over from {sold}" if shared.parts else f"Sold {sold}")
        sharers = listed(who.name for who, part in shared.parts if part)
        whose = f", shared by {sharers}" if sharers else ", for the party fund"
    else:
        play.pay(item.owner_id, price, f"Sold {sold}")
    take_item(play, item_id, quantity)
    text = f"{_owner(play, item.owner_id)} sells {sold} for {money(price)}{whose}."
    play.log(text, about=item.owner_id, topic="trade" if whose else "routine")
    if take_off:
        take_off_armour(play, item, quantity)


def use_up(play: Play, item_id: int, quantity: int = 1) -> None:
    """A thing with charges left loses one of those instead."""
    item = people.item(play.campaign, item_id)
    if quantity == 1 and (charges := item.charges):
        change_one(play, item_id, charges=charges - 1)
        play.name_step(f"Use {item.name}")
        _log(play, item.owner_id, f"uses their {item.name}", f" ({counted(charges - 1, 'charge')} left)")
        return
    take_item(play, item_id, quantity)
    play.name_step(f"Use up {item.name}")
    left = f" ({item.quantity - quantity:,} left)" if item.quantity > quantity else ""
    _log(play, item.owner_id, f"uses up {several(item.name, quantity)}", left)
    take_off_armour(play, item, quantity)


def reveal_name(play: Play, item_id: int) -> str:
    """The whole stack takes its true name, if it has one. Gives what it is now called. Log it next."""
    item = people.item(play.campaign, item_id)
    play.mention(item_id, 0, item_audience(play.campaign, item))
    name = item.true_name.strip() or item.name
    if item.secret or not play.in_secret:  # What is learned in secret does not change what everyone sees.
        play.campaign.change(ItemRecord, item_id, name=name, true_name="")
    return name


def identify(play: Play, item_id: int) -> None:
    item = people.item(play.campaign, item_id)
    if not item.true_name:
        raise BadInput(f"{item.name} has no true name.")
    play.name_step(f"Identify {item.name}")
    text = f"{_owner(play, item.owner_id)} learns that their {item.name} is really {reveal_name(play, item_id)}."
    play.log(text, about=item.owner_id)
    count_true_plus(play, item)


def add_notches(play: Play, item_id: int, notches: int = 1) -> None:
    item = people.item(play.campaign, item_id)
    change_one(play, item_id, notches=item.notches + notches)
    play.name_step(f"Notch {item.name}")
    _log(play, item.owner_id, f"notches their {item.name}: {item.notches + notches} in all")


def wear_off_silver(play: Play, item_id: int) -> None:
    """It is as secret as the silvering."""
    item = people.item(play.campaign, item_id)
    if not item.silvered:
        raise BadInput(f"{item.name} is not silvered.")
    play.name_step(f"Wear the silver off {item.name}")
    with play.caused_by(play.unless_in_secret(silvering_of(play.campaign, item) or play.cause)):
        change_one(play, item_id, silvered=False)
        _log(play, item.owner_id, f"wears the silver off their {item.name}")
