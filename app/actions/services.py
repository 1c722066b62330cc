"""Silvering and repair. An item is an id, or a sheet for one that is only on paper."""

from msgspec import structs

from app.actions.items import add_item, change_one
from app.actions.play import Cause, Play
from app.actions.turns import change_session, end_turn
from app.views import people
from app.views.lots import SILVERED
from app.views.services import check_mending, check_silver
from app.views.session import session
from rules.fields import validate
from rules.money import money
from rules.services import repair_price, silver_runs_out
from rules.sheets import ItemSheet
from rules.words import counted


def _described(play: Play, payer_id: int, item: int | ItemSheet) -> tuple[ItemSheet, int | None, str]:
    """The item, its owner, and how the chronicle names it."""
    if isinstance(item, ItemSheet):
        validate(item)
        return item, payer_id, f"their {item.name}"
    held = people.item(play.campaign, item)
    owner = play.person(held.owner_id).name if held.owner_id else "the party"
    whose = "their" if held.owner_id == payer_id else f"{owner}'s"
    return held.sheet, held.owner_id, f"{whose} {held.name}"


def _by_itself(play: Play, item_id: int) -> int:
    """One of a stack leaves it under an entry of its own, so that hiding the silver does not hide the weapon."""
    stack = people.item(play.campaign, item_id)
    if stack.quantity == 1 or stack.secret:
        return item_id
    with play.caused_by(Cause()):
        single = change_one(play, item_id, silvered=True)
        play.log(
            f"One {stack.name} is set apart to be silvered.", about=stack.owner_id, topic="routine", public_text=""
        )
    return single


def silver(play: Play, payer_id: int, weapon: int | ItemSheet, secret: bool = False) -> None:
    sheet, owner_id, named = _described(play, payer_id, weapon)
    play.name_step(f"Silver {sheet.name} for {play.person(payer_id).name}")
    play.require(check_silver(play.campaign, payer_id, sheet))
    with play.caused_by(play.unless_in_secret(play.cause_for(payer_id, secret))):
        if isinstance(weapon, ItemSheet):
            add_item(play, payer_id, structs.replace(weapon, quantity=1, silvered=True))
        else:
            change_one(play, _by_itself(play, weapon), silvered=True)
        _pay_for_silver(play, payer_id, sheet, owner_id, named)
    end_turn(play, payer_id)


def _pay_for_silver(play: Play, payer_id: int, sheet: ItemSheet, owner_id: int | None, named: str) -> None:
    rules, now = play.rules.services, session(play.campaign)
    runs_out = now.silver_left and silver_runs_out(now.silverings + 1, rules, play.dice)
    change_session(play, silverings=now.silverings + 1, silver_left=now.silver_left and not runs_out)
    play.pay(payer_id, -rules.silver_price, f"Silvered {sheet.name}")
    last = " That was the town's last silver this session." if runs_out else ""
    deed = f"has {named} silvered: {money(rules.silver_price)}.{last}"
    text = f"{play.person(payer_id).name} {deed}"
    secret = sheet.secret and play.mentioned != play.audience_of(payer_id)  # unless the payer's player knows of it
    play.log(text, about=owner_id, secret=secret, topic="trade", figures={SILVERED: True})


def repair(play: Play, payer_id: int, item: int | ItemSheet) -> None:
    sheet, owner_id, named = _described(play, payer_id, item)
    play.name_step(f"Repair {sheet.name} for {play.person(payer_id).name}")
    play.require(check_mending(play.campaign, payer_id, sheet))
    if not isinstance(item, ItemSheet):
        change_one(play, item, notches=0)
    price = repair_price(sheet.price, sheet.notches, play.rules.services)
    play.pay(payer_id, -price, f"Repaired {sheet.name}")
    deed = f"has {counted(sheet.notches, 'notch', 'notches')} taken out of {named}: {money(price)}."
    play.log(f"{play.person(payer_id).name} {deed}", about=owner_id, secret=sheet.secret, topic="trade")
    end_turn(play, payer_id)
