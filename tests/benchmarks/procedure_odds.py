"""The odds of procedures beside icepool giving the same figures, and those of every shipped procedure."""

import time
from fractions import Fraction
from statistics import median

import icepool
import msgspec
from icepool import Die

import resources
from app.views.defaults import default_ruleset
from app.views.trials import example_procedures
from rules.ids import with_ids
from rules.odds import ways
from rules.procedures.linking import linked
from rules.procedures.odds import Extent, odds_of
from rules.procedures.reading import read_definitions
from rules.procedures.situation import Situation, Subject, answers, example_answers
from tests.procedures import defined, program, table

PURSE = 45_000
OSRIC = Subject("Osric", level=3, class_name="Fighter", hp=18, wounds=9, casts=True)
ROUNDS = 25


def d(sides):
    """icepool's own `d` remembers its dice and their sums."""
    return Die(range(1, sides + 1))


def extent(die, less=0):
    return Extent(die.min_outcome() - less, die.mean() - less, die.max_outcome() - less)


def figures(results, purse, xp):
    chances = {result: Fraction(count, results.denominator()) for result, count in results.items()}
    return chances, extent(purse, PURSE), extent(xp)


def wager():
    throw = 2 @ d(6)
    result = throw.map(lambda total: "Sweeps" if total == 12 else "Wins" if total >= 8 else "Loses")
    return figures(
        result, throw.map(lambda total: PURSE + (4000 if total == 12 else 1000 if total >= 8 else -1000)), Die([0])
    )


def carousing():
    fine = (2 @ d(6)) * 1000

    def row(purse, face):
        if face == 6:
            return icepool.map(row, icepool.map(row, purse, d(5)), d(5))
        return fine.map(lambda owed: max(0, purse - owed)) if face <= 2 else purse

    def night(pips):
        purse = max(0, PURSE - pips * 10_000)
        return icepool.map(row, purse, d(6)) if pips > 3 else purse

    mishap = d(6).map({1: "Fined", 2: "Fined", 3: "Talk", 4: "Talk", 5: "Talk", 6: "Twice"})
    result = d(6).map(lambda pips: mishap if pips > 3 else "Fine")
    return figures(result, d(6).map(night), d(6).map(lambda pips: min(pips * 100, PURSE // 100)))


def two_rolls():
    two = 2 @ d(6)

    def coins(purse, face):
        if face % 2:
            return two.map(lambda total: max(0, purse - total * face * 500))
        return d(6) * (face * 500) + purse if face % 4 else purse

    purse = icepool.map(coins, icepool.map(coins, PURSE, d(20)), d(20))
    xp = d(20).map(lambda face: 0 if face % 4 else d(6) * (face * 10))
    return figures(Die(["done"]), purse, xp + xp)


WAGER = """
throw = 2d6; pay 10
if throw = 12: gain 50; result "Sweeps"
else if throw >= 8: gain 20; result "Wins"
else: result "Loses"
"""
CAROUSING = """
pips = d6
pay pips x 100 gp
xp pips x 100 - short
if pips > level: table "Morning"
else: result "Fine"
"""
MORNING = """
[[table]]
name = "Morning"
dice = "d6"
rows = [
    { from = 1, text = "Fined", steps = "pay 2d6 x 10\\nif short: jail d4 days" },
    { from = 3, text = "Talk", steps = 'mark "Renown"' },
    { from = 6, text = "Twice", steps = 'table "Morning"; table "Morning"' },
]
"""
LUCK = [f"pay 2d6 x {5 * n}" if n % 2 else f"gain d6 x {5 * n}" if n % 4 else f"xp d6 x {10 * n}" for n in range(1, 21)]
PAIRS = {
    "A wager on 2d6": (defined(WAGER), wager),
    "Carousing, with a table that rolls itself": (defined(CAROUSING, MORNING), carousing),
    "Two rolls on a d20 table of coins and XP": (
        defined('table "L"; table "L"', table("L", *LUCK, dice="d20")),
        two_rolls,
    ),
}


def ours(steps, at):
    """With no dice counted beforehand. The steps have been read, as they are when a form opens."""
    ways.cache_clear()
    return odds_of(steps, at)


def milliseconds(work, *args):
    began = time.process_time()
    work(*args)
    return (time.process_time() - began) * 1000


def beside_icepool(procedures, theirs):
    steps, at = program(procedures), Situation(OSRIC, PURSE)
    found = ours(steps, at)
    assert found.exact and (found.results, found.purse, found.xp) == theirs()
    times = [(milliseconds(ours, steps, at), milliseconds(theirs)) for _ in range(ROUNDS)]
    return map(median, zip(*times, strict=True))


def shipped():
    """The name, milliseconds and exactness of each, for a poor, a middling and a rich character, with each choice."""
    packs = (msgspec.toml.decode(file.read_bytes()) for file in (resources.FOLDER / "packs").glob("*.toml"))
    for procedures in (example_procedures(), *(with_ids(read_definitions(pack)) for pack in packs)):
        rules = msgspec.structs.replace(default_ruleset(), procedures=procedures)
        for definition in procedures:
            asks = getattr(definition, "asks", ())
            choices = [{ask.name: label} for ask in asks for label in ask.choices] or [{}]
            for purse, choice in ((purse, choice) for purse in (2_000, PURSE, 5_000_000) for choice in choices):
                at = Situation(OSRIC, purse, answers(asks, example_answers(asks) | choice), balance=100_000)
                steps = rules.program(definition)
                linked.cache_clear()
                yield milliseconds(ours, steps, at), definition.name, odds_of(steps, at).exact


def main():
    print("| Exact odds of the result, the purse and XP | Basetown | icepool | Times as fast (target: 2) |")
    print("|---|---|---|---|")
    for name, pair in PAIRS.items():
        mine, theirs = beside_icepool(*pair)
        print(f"| {name} | {mine:.2f} ms | {theirs:.2f} ms | {theirs / mine:.1f} |")
    counted = list(shipped())
    (slowest, name, _), sampled = max(counted), sorted({name for _, name, exact in counted if not exact})
    exact = f"Not exact: {', '.join(sampled)}." if sampled else "All are exact."
    print(f"\nThe slowest shipped procedure is {name}, at {slowest:.1f} ms (target: 100 ms). {exact}")


if __name__ == "__main__":
    main()
