"""What a return from a delve comes to. The form previews exactly what the action then applies."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated

from msgspec import Struct

from rules.classes import Award, award_xp
from rules.delve import Days, DelveRules, portions, repairs_paid, share_of, with_bonus
from rules.dice import Term, total_of
from rules.fields import Copper, Count, Xp, about, validate
from rules.haul import Disposal, Find, FindKind, other_xp_in, treasure_in
from rules.market import Item
from rules.money import money
from rules.morale import MoraleRules, checks_morale, delve_terms, morale_terms, stays
from rules.odds import chance_that
from rules.people import Person, Rank, Status
from rules.refusal import BadInput, Objections, check
from rules.rollers import Tape
from rules.ruleset import Ruleset
from rules.services import ServiceRules, repair_price


class ReturnFigures(Struct, frozen=True):
    days: Annotated[Days, about("Days passed", "Counted from the departure.")]
    treasure: Annotated[Copper, about("Treasure", "Coins that are not in the haul: 12, 12.5 or 3 gp 5 sp")] = 0
    xp: Annotated[Xp | None, about("XP in all", "Left empty, it is the XP for the treasure and the haul.")] = None
    lost: Annotated[Count | None, about("Party members lost", "Characters and retainers, for morale.")] = None
    levelled: Annotated[Count | None, about("Levelled up", "Characters and retainers, for morale.")] = None


class DelveReport(Struct, frozen=True):
    """What the GM says on the return."""

    figures: ReturnFigures
    deaths: dict[int, str] = {}  # how, by person
    level_anyway: frozenset[int] = frozenset()
    notches: dict[int, int] = {}  # new ones, by item
    morale_rolls: dict[int, int] = {}  # natural totals rolled at the table, by person
    stashed: frozenset[int] = frozenset()  # finds
    takers: dict[int, int] = {}  # by find
    wear: bool = True  # Armour or a shield that someone takes may better their AC.


class Expedition(Struct, frozen=True):
    """A party as it stands before it is settled."""

    went: Sequence[Person]  # with those who have since died or deserted
    masters: Mapping[int, Person]  # by follower
    gear: Mapping[int, Sequence[Item]]  # by retainer
    haul: Sequence[Find]
    known: Mapping[int, Person]  # by id, at the level and XP that their own player knows of


class Allotment(Struct, frozen=True):
    find: Find
    fate: Disposal | None  # None for coins and XP
    taker: Person | None = None
    worn: bool = False


class Portion(Struct, frozen=True):
    coins: int = 0  # less what they take, so it may be a payment
    taken: int = 0  # the value of what they take
    xp: int = 0  # with their bonus

    def __sub__(self, other: "Portion") -> "Portion":
        return Portion(self.coins - other.coins, self.taken - other.taken, self.xp - other.xp)


class Division(Struct, frozen=True):
    treasure: int  # all coins and valuables, the stashed too
    xp: int
    portions: dict[int, Portion]  # by person
    to_fund: int


class Survivor(Struct, frozen=True):
    person: Person
    portion: Portion
    xp: int  # gained: held short of a second level, or made up to a ticked one
    levels_up: bool
    morale_terms: tuple[Term, ...]  # empty for one who does not roll
    chance_to_stay: Fraction
    stays: bool | None  # known only if the roll has been typed
    repairs: int
    repairs_paid: int


class Settlement(Struct, frozen=True):
    dead: list[Person]  # everyone, whether or not their death is recorded yet
    survivors: list[Survivor]
    lots: list[Allotment]
    whole: Division
    known: Division  # as it would be without the secret lines: all that the players are told
    lost: int
    levelled: int

    @property
    def secret_part(self) -> Division:
        whole, known = self.whole, self.known
        portions = {who: portion - known.portions[who] for who, portion in whole.portions.items()}
        return Division(whole.treasure - known.treasure, whole.xp - known.xp, portions, whole.to_fund - known.to_fund)


def settle(party: Expedition, report: DelveReport, rules: Ruleset) -> Settlement:
    figures = report.figures
    validate(figures)
    dead = [who for who in party.went if who.status is Status.DEAD or _dies(who, report)]
    living = [who for who in party.went if who.status is Status.ACTIVE and who.id not in report.deaths]
    # With nobody to carry it, the haul stays below.
    lots = [_allot(find, living, report, rules.delve) for find in party.haul] if living else []
    whole, known = _divisions(lots, figures, living, rules.delve)

    def award_to(who: Person, division: Division) -> Award:
        calling = rules.class_named(who.class_name)
        return award_xp(who, calling, division.portions[who.id].xp, who.id in report.level_anyway)

    lost = sum(who.rank is not Rank.HENCHMAN for who in dead) if figures.lost is None else figures.lost
    levelled = figures.levelled
    if levelled is None:  # A secret level heartens nobody until it is announced.
        levelled = sum(award_to(party.known.get(who.id, who), known).levels_up for who in living)
    sway, survivors = delve_terms(lost, levelled, rules.morale), []
    for who in living:
        award, rolls, portion = award_to(who, whole), checks_morale(who, rules.morale), whole.portions[who.id]
        terms = morale_terms(who, party.masters.get(who.id), rules.morale) + sway if rolls else ()
        prospects = _prospects(terms, report.morale_rolls.get(who.id), rules.morale)
        repairs = _repairs(party.gear.get(who.id, ()), report.notches, rules.services)
        paid = repairs_paid(repairs, who.purse + portion.coins)
        survivors.append(Survivor(who, portion, award.xp - who.xp, award.levels_up, terms, *prospects, repairs, paid))
    return Settlement(dead, survivors, lots, whole, known, lost, levelled)


def _dies(who: Person, report: DelveReport) -> bool:
    return who.status is Status.ACTIVE and who.id in report.deaths


def may_take(who: Person, find: Find, rules: DelveRules) -> bool:
    return find.kind is FindKind.THING or share_of(who, rules) > 0


def _allot(find: Find, living: Sequence[Person], report: DelveReport, rules: DelveRules) -> Allotment:
    if not find.is_item:
        return Allotment(find, None)
    if find.id in report.takers:
        taker = next((who for who in living if who.id == report.takers[find.id]), None)
        if taker is None or not may_take(taker, find, rules):
            raise BadInput(f"Only someone who came back with a share can take {find.title}.")
        return Allotment(find, Disposal.TAKEN, taker, report.wear)
    return Allotment(
        find, Disposal.STASHED if find.id in report.stashed or find.kind is FindKind.THING else Disposal.SOLD
    )


def _divisions(
    lots: Sequence[Allotment], figures: ReturnFigures, living: Sequence[Person], rules: DelveRules
) -> tuple[Division, Division]:
    def xp_for(among: Sequence[Allotment]) -> int:
        finds = [lot.find for lot in among]
        return rules.xp_for(figures.treasure + treasure_in(finds)) + other_xp_in(finds)

    xp = xp_for(lots) if figures.xp is None else figures.xp
    whole, told = _divide(lots, figures.treasure, xp, living, rules), [lot for lot in lots if not lot.find.secret]
    if len(told) == len(lots):
        return whole, whole
    return whole, _divide(told, figures.treasure, max(xp - xp_for(lots) + xp_for(told), 0), living, rules)


def _divide(lots: Sequence[Allotment], coins: int, xp: int, living: Sequence[Person], rules: DelveRules) -> Division:
    shared = coins + treasure_in(lot.find for lot in lots if lot.fate is not Disposal.STASHED)
    parts, found = portions(shared, living, rules), {}
    for who, part, xp_part in zip(living, parts, portions(xp, living, rules), strict=True):
        taken = treasure_in(lot.find for lot in lots if lot.taker is who)
        found[who.id] = Portion(part - taken, taken, with_bonus(xp_part, who))
    return Division(coins + treasure_in(lot.find for lot in lots), xp, found, shared - sum(parts))


@lru_cache(maxsize=64)
def chance_to_stay(score: int, rules: MoraleRules) -> Fraction:
    return chance_that(lambda dice: stays("", score, rules, dice))


def _prospects(terms: Sequence[Term], typed: int | None, rules: MoraleRules) -> tuple[Fraction, bool | None]:
    if not terms:
        return Fraction(1), None
    verdict = None if typed is None else stays("", total_of(terms), rules, Tape(Random(), True), typed)
    return chance_to_stay(total_of(terms), rules), verdict


def _repairs(gear: Sequence[Item], notches: Mapping[int, int], rules: ServiceRules) -> int:
    # New notches fall on one thing of a stack.
    return sum(
        repair_price(item.price, item.notches + notches.get(item.id, 0), rules)
        + repair_price(item.price, item.notches, rules) * (item.quantity - 1)
        for item in gear
    )


@check
def check_takers(settled: Settlement) -> Objections:
    for each in settled.survivors:
        who, excess = each.person, -each.portion.coins
        if excess > 0 and excess > who.purse:
            yield f"{who.name} takes {money(excess)} more than their share, and has {money(who.purse)}."


def format_portion(portion: Portion) -> str:
    if portion.coins < 0:
        return f"{portion.xp:,} XP, and {money(-portion.coins)} to pay"
    return f"{money(portion.coins)} and {portion.xp:,} XP"
