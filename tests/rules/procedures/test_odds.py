from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

import rules.odds
from rules.downtime.activity import Doer, NoPlan
from rules.downtime.theft import TheftPlan
from rules.effects import Experience, Gain
from rules.procedures.chances import row_chances
from rules.procedures.odds import CANNOT_RUN, GM_DECIDES, Extent, ProcedureOdds, odds_of
from rules.procedures.running import RunFailed, cost_of, run
from tests.procedures import OSRIC, defined, odds, program, situation, table

SEEDS, MOST_RUNS = 100, 150
THEFT = """
if level < 5: skill = d8
else if level < 9: skill = d10
else: skill = d12
if skill >= difficulty: give level "Load of common goods" worth 100; result "stolen"
else if d12 < level: result "escaped"
else: table "Charges"; result "charged"
"""
CHARGES = table("Charges", *['charge "theft"'] * 3, *['charge "burglary"'] * 2, 'charge "robbery"')
RACKETEERING = """
gain 100 x level
if mark("Months") and d100 <= 5 x mark("Months"): charge "racketeering"; unmark "Months"; result "charged"
else: mark "Months"; result "unnoticed"
"""


@pytest.mark.parametrize("level", range(1, 15))
@pytest.mark.parametrize(("particular", "difficulty"), [("", 6), ("silk", 8)])
def test_theft_written_as_steps_has_the_built_in_odds(ruleset, person, level, particular, difficulty):
    thief = Doer(person(level=level), None, ruleset.downtime.common, level)
    built_in = ruleset.downtime.theft.quote(TheftPlan("common", particular), thief).odds
    at = situation(subject=replace(OSRIC, level=level))
    assert odds(f"difficulty = {difficulty}{THEFT}", CHARGES, at).results == built_in


@pytest.mark.parametrize("months", [0, 1, 2, 7, 20])
def test_racketeering_written_as_steps_has_the_built_in_odds(ruleset, person, months):
    thief = Doer(person(level=3), None, ruleset.downtime.common, 3, in_a_row=months)
    ours = odds(RACKETEERING, at=situation(marks={"months": months}))
    assert ours.results == ruleset.downtime.racketeering.quote(NoPlan(), thief).odds
    assert ours.purse == Extent(30_000, 30_000, 30_000)


def test_the_cost_counts_and_xp_stays_within_one_award():
    at = situation(subject=replace(OSRIC, xp_to_gain=150))
    found = odds("pay d2 x 80; xp (d4 - 2) x 100", at=at, cost="10")
    assert (found.purse, found.xp) == (Extent(-10_000, -9500, -9000), Extent(-50, 50, 150))


def test_a_path_that_asks_is_the_gms_and_is_left_out_of_the_averages():
    found = odds('r = d4; gain r\nif r = 4: note "{ask("Well?")}"\nafter 1 day: gain 100')
    assert found.results == {"done": Fraction(3, 4), GM_DECIDES: Fraction(1, 4)}
    assert (found.purse, odds('x = ask("Well?")').purse) == (Extent(100, 200, 300), None)


def test_a_path_that_fails_says_why():
    found = odds("gain 1\nbusy 6 / (d3 - 1) days")
    assert (found.results[CANNOT_RUN], found.problem) == (Fraction(1, 3), "It, line 2: It divides by zero.")


def test_what_nothing_reads_is_dropped_so_that_long_steps_stay_exact():
    found = odds('r = d20; say "{d6p}"\nif r > 10: gain 1\n' * 60)
    assert (found.exact, found.purse) == (True, Extent(0, 3000, 6000))


@pytest.mark.parametrize(
    ("steps", "mean"),
    [("gain d6p", 400), ("gain d100; gain d100 x 100; pay d2", 509_900), ("gain 1000d1000", 50_050_000)],
)
def test_past_the_bound_it_samples_with_a_fixed_seed(steps, mean):
    found = odds(steps)
    assert (found.exact, found.results, found) == (False, {"done": 1}, odds(steps))
    assert found.purse.mean == pytest.approx(mean, rel=0.04)


def test_steps_that_would_break_the_limit_cannot_be_run():
    fan = "".join(table(f"T{n}", f'table "T{n + 1}";' * 9 * (n < 9), dice="d1") for n in range(10))
    found = odds('table "T0"', fan)
    assert (found.results, "at most 10,000 steps" in found.problem) == ({CANNOT_RUN: 1}, True)


def test_each_rows_chance():
    [exact, open_ended] = defined(more=table("A", "", "", "", dice="2d2") + table("B", "", "", "", dice="d2p")).table
    assert (row_chances(exact), row_chances(open_ended)) == ([0, 0.25, 0.75], pytest.approx([0.5, 0.25, 0.25]))


class Writer:
    """Small random procedures, in which every step can bear on the result, the purse or XP."""

    def __init__(self, seed):
        self.random, self.dice_left = Random(seed), 5
        self.pick = self.random.choice

    def formula(self, depth=2):
        if not depth or self.random.random() < 0.3:
            if self.dice_left and self.random.random() < 0.35:
                self.dice_left -= 1
                return self.pick(["d2", "d3", "2d2", "2d3kh1", "d(min(3, a))", "(min(2, b))d2"])
            names = ["a", "b", "short", "gold", "wounds", "dead", 'mark("M")', 'town("M")', 'balance("Loan")']
            return self.pick([*names, "level", "1 x 2", "7 / 2", "(5 sp) x 1" if depth == 2 else "0 x 1"])
        forms = ["({} + {})", "({} - {})", "({} x {})", "min({}, {})", "({} > {})", "({} and {})", "({} or not {})"]
        form = self.pick([*forms * 4, "down({} / ({}))", '({} > {} and ask("?"))'])
        return form.format(self.formula(depth - 1), self.formula(depth - 1))

    def step(self, tables):
        forms = ["a = {}", "b = {}", "pay {} x 40", "gain {}", "xp {} x 30", "hurt {}", "heal {}", 'mark "M" + {}']
        forms += ['town mark "M" + {}', 'owe {} to "Loan"', 'open "Loan" with {}', 'result "R{{{}}}"', 'say "{{{}}}"']
        forms += ['unmark "M"', 'die "X"', "revive", 'result "S"', "stop", *(f'table "{name}"' for name in tables * 2)]
        return self.pick([*forms, *(f'table "{name}" + min(1, a)' for name in tables)]).format(self.formula())

    def lines(self, count, tables):
        above = ""
        for _ in range(count):
            above = self.pick(["", "", "if", "if", "after", *["else if", "else"] * 2 * above.endswith("if")])
            opening = {"": "", "else": "else:", "after": "after 2 days:"}.get(above, f"{above} {self.formula()}:")
            yield opening + "; ".join(self.step(tables) for _ in range(self.pick([1, 2])))

    def procedures(self):
        steps = "a = d3; b = 1\n" + "\n".join(self.lines(5, ["A", "B"]))
        steps += '\ntable "A"' * self.pick([0, 1])
        rows = ["\n".join(self.lines(1, inner)) for inner in (["B"], [], [], [])]
        again = 'table "A"; table "A"' if self.pick([0, 1]) else ""
        more = table("A", *rows[:2], again, dice="d3") + self.pick(["", "", "once = true\n"])
        more += table("B", *rows[2:], dice="d2+d2-1") + self.pick(["", "once = true\n"])
        more = more.replace("{ from = 2,", '{ from = 2, text = "Two {a}",') + '[[holding]]\nname = "Loan"'
        return defined(steps + '\nif 0 > 1: table "A"; table "B"', more, cost="level")


class AsksTheGm(Exception):
    pass


def by_running_every_total(steps, at):
    cost = cost_of(steps, at)

    def refuse(*_):
        raise AsksTheGm

    def outcome(dice):
        dice.choose = refuse
        try:
            done = run(steps, replace(at, purse=at.purse - cost), dice)
        except (AsksTheGm, RunFailed) as halt:
            return GM_DECIDES if isinstance(halt, AsksTheGm) else CANNOT_RUN, None, None
        coins, xp = (sum(e.amount for e in done.effects if isinstance(e, kind)) for kind in (Gain, Experience))
        return done.result, coins - cost, xp

    def extent(place):
        ended = [(figures[place], chance) for figures, chance in outcomes.items() if figures[place] is not None]
        mean = ended and sum(value * chance for value, chance in ended) / sum(chance for _, chance in ended)
        return Extent(min(ended)[0], mean, max(ended)[0]) if ended else None

    outcomes, results = rules.odds.odds(outcome), Counter()
    for (result, _, _), chance in outcomes.items():
        results[result] += chance
    return ProcedureOdds(dict(results), extent(1), extent(2), exact=True)


def test_the_odds_are_those_of_running_every_total(monkeypatch):
    monkeypatch.setattr(rules.odds, "MOST_WORK", MOST_RUNS * rules.odds.WORK_OF_A_RUN)
    at, compared = situation(marks={"m": 1}, used_rows={"b": (2,)}), []
    for seed in range(SEEDS):
        steps = program(Writer(seed).procedures())
        with suppress(rules.odds.TooManyOutcomes):
            compared.append(by_running_every_total(steps, at))
            assert replace(odds_of(steps, at), problem="") == compared[-1], seed
    assert len(compared) > SEEDS / 2
    assert {GM_DECIDES, CANNOT_RUN, "Two {a}", "S"} < {result for each in compared for result in each.results}
