"""Handing out a haul. The players are told what it would come to without its secret lines, and the rest is secret."""

from collections.abc import Collection

from msgspec import structs

from app.actions.experience import gain_xp
from app.actions.items import add_item, several, wear_armour
from app.actions.play import FUND, Play
from app.models.delves import FindRecord, ShareRecord
from app.views.public.delves import FINDS, SECRET_PART
from app.views.public.known import as_known
from app.views.stash import STASH
from rules.delve import share_of
from rules.haul import Disposal, FindKind, as_item
from rules.money import money
from rules.people import Rank
from rules.settlement import Allotment, Division, Portion, Settlement, Survivor, format_portion
from rules.words import listed


def hand_out_finds(play: Play, delve_id: int, settled: Settlement) -> None:
    for lot in settled.lots:
        if lot.fate:
            play.campaign.change(FindRecord, lot.find.id, fate=lot.fate, taker_id=lot.taker and lot.taker.id)
    _hand_over_all(play, delve_id, [lot for lot in settled.lots if not lot.find.secret])
    sold = [lot.find for lot in settled.lots if lot.fate is Disposal.SOLD and not lot.find.secret]
    if sold:
        text = f"The party sells {listed(f'{find.title} for {find.amount}' for find in sold)}."
        play.log(text, topic="trade", figures={FINDS: [find.id for find in sold]})


def _hand_over_all(play: Play, delve_id: int, lots: list[Allotment]) -> None:
    for lot in lots:
        if lot.fate in (Disposal.TAKEN, Disposal.STASHED):
            _hand_over(play, delve_id, lot)


def _hand_over(play: Play, delve_id: int, lot: Allotment) -> None:
    find, taker, item = lot.find, lot.taker, as_item(lot.find, play.rules.market)
    add_item(play, taker.id if taker else STASH, item, found_on=None if taker else delve_id)
    thing = several(item.name, find.quantity) + f", worth {find.amount}" * (find.kind is FindKind.VALUABLE)
    text = f"{taker.name} takes {thing}." if taker else f"The party stashes {thing}."
    play.log(text, about=taker.id if taker else None, topic="trade", figures={FINDS: [find.id]})
    if taker and lot.worn:
        wear_armour(play, taker.id, [item])


def give_shares(play: Play, delve_id: int, settled: Settlement, level_anyway: Collection[int]) -> None:
    # What is still due after the share that they know of. The two are one award, so they bring one level at most.
    xp_due = {
        each.person.id: each.xp - _give_share(play, delve_id, each, settled, each.person.id in level_anyway)
        for each in settled.survivors
        if each.person.rank is not Rank.HENCHMAN
    }
    if hidden := [lot for lot in settled.lots if lot.find.secret]:
        _give_secret_part(play, delve_id, settled.secret_part, hidden, xp_due)


def _give_secret_part(play: Play, delve_id: int, part: Division, lots: list[Allotment], xp_due: dict[int, int]) -> None:
    """One entry causes all of it, so that revealing that reveals the rest."""
    for who, portion in part.portions.items():
        play.pay(who, portion.coins, "Share of the secret treasure")
    play.pay(FUND, part.to_fund, "Left over from the secret treasure")
    lines = (", ".join(filter(None, (lot.find.title, lot.find.amount, lot.fate))) for lot in lots)
    play.log(
        f"The haul also holds, in secret: {'; '.join(lines)}.", topic="haul", figures={SECRET_PART: part}, secret=True
    )
    told = play.latest
    with play.caused_by(told):
        _hand_over_all(play, delve_id, lots)
    play.latest = told
    for who, xp in xp_due.items():
        if xp > 0:
            gain_xp(play, who, xp)


def _give_share(play: Play, delve_id: int, outcome: Survivor, settled: Settlement, level_anyway: bool) -> int:
    """Gives the XP that they gained."""
    who, known, returned = play.person(outcome.person.id), settled.known.portions[outcome.person.id], play.latest
    if known != Portion():
        play.pay(who.id, known.coins, "Share of the treasure" + ", less what they took" * bool(known.taken))
        taken = f", after taking {money(known.taken)} in kind" if known.taken else ""
        play.log(f"{who.name}'s share is {format_portion(known)}{taken}.", about=who.id, topic="routine")
    before = as_known(play.campaign, who).level
    if known.xp or outcome.levels_up:
        gain_xp(play, who.id, known.xp, level_anyway=level_anyway)
    level = as_known(play.campaign, play.person(who.id)).level
    figures = structs.asdict(known) | {"level": level if level > before else None}
    weight = share_of(who, play.rules.delve)
    play.record(ShareRecord, delve_id=delve_id, person_id=who.id, status=who.status, weight=weight, **figures)
    play.latest = returned
    return outcome.xp if settled.known is settled.whole else play.person(who.id).xp - who.xp
