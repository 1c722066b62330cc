"""Each character with their followers."""

from collections.abc import Callable, Iterable

from msgspec import structs

from app.views.base import Campaign, ruleset
from app.views.delvers import below
from app.views.lots import as_seen, item_audience
from app.views.people import items_of, roster
from app.views.public.bulletin import Disclosure, Member, Retinue
from app.views.public.known import as_known, known_delve, known_doing, shown_purse
from app.views.session import places
from rules.audience import PUBLIC
from rules.dice import total_of
from rules.hiring import delve_fee
from rules.market import Item
from rules.morale import morale_terms
from rules.people import ABILITIES, Person, Rank, most_followers
from rules.words import counted

Describe = Callable[[Person, Person | None], Member]  # someone, and their master


def retinues(campaign: Campaign, describe: Describe) -> tuple[Retinue, ...]:
    party, charisma = roster(campaign), ruleset(campaign).charisma
    seated = {place.character.id: tuple(role.name for role in place.roles) for place in places(campaign)}
    led = [
        Retinue(
            party.player_name(master),
            seated.get(master.id, ()),
            describe(master, None),
            master.id in seated,
            len(party.followers_of(master.id)),
            most_followers(master, charisma),
            tuple(describe(who, master) for who in party.followers_of(master.id)),
        )
        for master in party.characters
    ]
    masterless = tuple(describe(who, None) for who in party.followers_of(None))
    return (*led, Retinue("", (), None, False, 0, 0, masterless)) if masterless else tuple(led)


def member(
    campaign: Campaign,
    who: Person,
    master: Person | None,
    disclosure: Disclosure,
    purse: Callable[[], int],
    doing: str,
    gear: Iterable[str],
) -> Member:
    follows, hired = who.rank is not Rank.CHARACTER, who.rank is Rank.HENCHMAN
    scores = (
        (ability, getattr(who, ability)) for ability in ABILITIES if ability != "charisma" or not who.charisma_unknown
    )
    return Member(
        name=who.name,
        calling=who.calling,
        retainer=who.rank is Rank.RETAINER,
        hp=who.hp,
        wounds=who.wounds,
        ac=who.ac,
        weapon=who.weapon,
        abilities=() if hired else tuple((ability[:3].title(), score) for ability, score in scores if score),
        alignment=who.alignment.value if disclosure.alignment or not follows else "",
        morale=total_of(morale_terms(who, master, ruleset(campaign).morale)) if disclosure.morale and follows else None,
        purse=purse() if disclosure.purses and not hired else None,
        fee=delve_fee(who.fee, master) if master and hired else None,
        below=who.id in below(campaign) and known_delve(campaign, who.id) is not None,
        doing=doing,
        gear=tuple(gear),
    )


def format_item(item: Item) -> str:
    number = f"\u00a0×{item.quantity:,}" if item.quantity > 1 else ""
    return f"{item.title}{number}" + (f" ({counted(item.notches, 'notch', 'notches')})" if item.notches else "")


def format_xp(xp: int, next_level_xp: int | None) -> str:
    return f"XP\u00a0{xp:,}" + (f"/{next_level_xp:,}" if next_level_xp else "")


def known_gear(campaign: Campaign, owner_id: int | None, reader: int = PUBLIC) -> list[str]:
    """Things that look alike share a line, or a second line would show which has a true name or charges."""
    alike: dict[tuple[str, int], Item] = {}
    for item in (as_seen(campaign, each, reader) for each in items_of(campaign, owner_id)):
        if not item.secret or (reader != PUBLIC and item_audience(campaign, item) == reader):
            before = alike.get(look := (item.title, item.notches))
            alike[look] = structs.replace(item, quantity=before.quantity + item.quantity) if before else item
    return sorted(map(format_item, alike.values()))


def public_retinues(campaign: Campaign, disclosure: Disclosure, with_gear: bool) -> tuple[Retinue, ...]:
    def describe(who: Person, master: Person | None) -> Member:
        return member(
            campaign,
            as_known(campaign, who),
            master and as_known(campaign, master),
            disclosure,
            lambda: shown_purse(campaign, who),
            known_doing(campaign, who),
            # Sorted, since the order in which things came may hang on a secret.
            known_gear(campaign, who.id) if with_gear else (),
        )

    return retinues(campaign, describe)
