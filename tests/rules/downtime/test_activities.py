"""The figures of each activity, with no campaign around it."""

from fractions import Fraction

import pytest
from icepool import d
from msgspec import structs

from rules.downtime.activity import Cost, Doer, NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.catalogue import built_in
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.thieving import skill_die
from rules.effects import Experience, Gain, RaiseMilitia
from rules.fields import row_for
from rules.money import GP
from tests.exact import chances
from tests.gm import Script


@pytest.fixture
def rules(ruleset):
    return ruleset.downtime


@pytest.fixture
def doer(rules, person):
    return lambda level=1, **more: Doer(person(level=level, hp=None, ac=None), None, rules.common, level, **more)


def test_the_skill_die_grows_at_levels_5_and_9(doer):
    assert [skill_die(doer(level)) for level in (1, 4, 5, 8, 9, 14)] == ["1d8", "1d8", "1d10", "1d10", "1d12", "1d12"]


def test_the_fighters_table(rules):
    rows = [row_for(rules.common.fighters, level) for level in range(18)]
    assert [row.thac0 for row in rows] == [20, *[19] * 3, *[17] * 3, *[14] * 3, *[12] * 3, *[10] * 5]
    assert [row.poison_save for row in rows] == [14, *[12] * 3, *[10] * 3, *[8] * 3, *[6] * 3, *[4] * 3, 2, 2]


def test_the_arenas_opponent_is_at_least_level_1(rules, doer):
    levels = d(6).map(lambda pips: f"level {max(1, 1 + pips - 2)} opponent")
    assert rules.arena.quote(NoPlan(), doer()).odds == chances(levels)


def test_a_bout_rolls_hp_for_whoever_has_none(rules, doer):
    dice = Script({"purse": [6], "opponent": [5], "hit_die": [40], "opponent_hp": [50]})
    bout = rules.arena.resolve(NoPlan(), doer(8), dice).waits
    assert [roll.die for roll in dice.rolled] == ["1d6", "1d6", "8d8", "9d8"]
    assert [structs.astuple(side)[1:6] for side in bout.sides] == [(8, 40, 5, 14, "1d8"), (11, 54, 4, 12, "1d8")]
    assert (bout.stakes.purse, bout.stakes.to_the_death) == (4800 * GP, False)
    assert structs.astuple(rules.arena.combat) == ("1d6", "1d20", 20, 1)


def test_militia_cost_nothing_and_gain_a_hit_point(rules, doer):
    drill = MilitiaPlan(10, "short bow")
    assert rules.militia.cost(drill, doer()) == Cost()
    assert rules.militia.resolve(drill, doer(), Script()).effects == (
        RaiseMilitia(10, "short bow", "+1 hp, light armour"),
    )


@pytest.mark.parametrize(
    ("level", "sides", "contract", "difficulty", "save"),
    [(1, 8, AssassinationPlan(hit_dice=1), 4, 12), (9, 12, AssassinationPlan(hit_dice=7, guards=3, wards=2), 12, 8)],
)
@pytest.mark.parametrize("fifth_edition", [False, True])
def test_assassination_agrees_with_icepool(rules, doer, level, sides, contract, difficulty, save, fifth_edition):
    activity = structs.replace(rules.assassination, fifth_edition=True) if fifth_edition else rules.assassination
    poison = d(20).map(
        lambda n: "survives" if (n + 3 >= 10 + level if fifth_edition else n - level >= save) else "killed"
    )
    flight = d(20).map(lambda n: "escaped" if n < level else "charged")
    expected = chances(d(sides).map(lambda n: poison if n >= difficulty else flight))
    assert activity.quote(structs.replace(contract, constitution=3), doer(level)).odds == expected


def test_a_bounty_is_rolled_unless_the_gm_sets_it(rules, doer):
    dice = Script({"skill": [8], "save": [1]})
    outcome = rules.assassination.resolve(AssassinationPlan(hit_dice=2, bounty=77 * GP), doer(), dice)
    assert (outcome.result, outcome.effects) == ("killed", (Gain(77 * GP), Experience(200)))
    assert (rules.assassination.bounty_die, rules.training.die) == ("1d4", "1d4")
    assert [label for _, label in rules.assassination.choices(doer())["guards"]] == [
        "None (+0)",
        "Ordinary (+1)",
        "Good (+2)",
        "Elite (+3)",
    ]


@pytest.mark.parametrize(
    ("key", "charges"),
    [
        ("assassination", ["trespassing"] * 2 + ["attempted manslaughter"] * 2 + ["attempted murder"] * 2),
        ("theft", ["theft"] * 3 + ["burglary"] * 2 + ["robbery"]),
    ],
)
def test_the_charges(rules, key, charges):
    getaway = built_in(rules)[key].getaway
    assert (getaway.charge_die, [row_for(getaway.charges, pips).charge for pips in range(1, 7)]) == ("1d6", charges)


@pytest.mark.parametrize(("goods", "loads", "gold"), [("common", 7, 100), ("uncommon", 3, 250)])
def test_a_haul_and_what_a_fence_pays(rules, doer, goods, loads, gold):
    [haul] = rules.theft.resolve(TheftPlan(goods), doer(7), Script({"skill": [6]})).effects
    assert (haul.item.quantity, haul.item.price) == (loads, gold * GP)


def test_the_three_crimes_are_secret(rules):
    assert [key for key, each in built_in(rules).items() if each.secret] == ["assassination", "theft", "racketeering"]


@pytest.mark.parametrize(("before", "risk"), [(0, 0), (1, 5), (3, 15), (25, 100)])
def test_each_month_of_rackets_adds_five_to_the_risk(rules, doer, before, risk):
    assert rules.racketeering.quote(NoPlan(), doer(in_a_row=before)).odds.get("charged", 0) == Fraction(risk, 100)


def test_spells_go_up_to_level_6(rules, doer):
    assert [any(rules.learning.check(LearningPlan("Wish", level), doer())) for level in (6, 7)] == [False, True]


@pytest.mark.parametrize(
    ("library", "cost"), [(30_000 * GP, Cost(0, 3000 * GP)), (30_000 * GP - 1, Cost(0, 3000 * GP, 3000 * GP))]
)
def test_research_costs_double_without_the_whole_library(rules, doer, library, cost):
    assert rules.research.cost(ResearchPlan("Dawn", 3, boosts=1), doer(library=library)) == cost


@pytest.mark.parametrize(("boosts", "chance"), [(0, 10), (2, 30), (9, 100), (15, 100)])
def test_the_chance_of_research_does_not_grow(rules, doer, boosts, chance):
    weeks = rules.research.quote(ResearchPlan("Dawn", 2, boosts), doer()).prospects
    failing = 1 - Fraction(chance, 100)
    assert [week.chance for week in weeks[:5]] == [0, 0, 1 - failing, 1 - failing**2, 1 - failing**3]


def research_quote(rules, doer, gold, boosts=0, **means):
    """For a level-1 spell, with just the library that it needs."""
    scholar = doer(library=10_000 * GP, **means)
    scholar = structs.replace(scholar, person=structs.replace(scholar.person, purse=gold * GP))
    return rules.research.quote(ResearchPlan("Dawn", 1, boosts), scholar)


@pytest.mark.parametrize(
    ("gold", "boosts", "learned", "warning"),
    [
        (9000, 8, Fraction(9, 10), ""),
        (8999, 8, 0, "The purse will not last: it pays for 1 week, and no roll."),
        (8000, 7, Fraction(8, 10), "The purse will not last: it pays for 2 weeks, with an 80% chance by then."),
    ],
)
def test_research_warns_if_the_purse_gives_less_than_nine_chances_in_ten(rules, doer, gold, boosts, learned, warning):
    quote = research_quote(rules, doer, gold, boosts)
    assert (quote.odds["learned"], quote.warning) == (learned, warning)
    assert quote.gain == f"{10 + 10 * boosts}% each week from week 2."


def test_a_purse_that_lasts_for_years_is_not_quoted_as_running_out(rules, doer):
    slow = structs.replace(rules, research=structs.replace(rules.research, chance=1))
    quote = research_quote(slow, doer, 100_000)
    assert (quote.odds, quote.warning) == ({}, "")


def test_research_counts_on_energy_until_the_day_it_lapses(rules, doer):
    weeks = research_quote(rules, doer, 0, energy=5000 * GP, energy_days=14).prospects
    assert [week.spent for week in weeks[:4]] == [0, 0, 500 * GP, 1000 * GP]


def test_recruiting_is_quoted_with_what_it_wastes(rules, doer):
    quote = rules.congregation.quote(RecruitingPlan("the Sun", 2500 * GP), doer())
    assert quote.gain == "2 rolls of d10 + 5 congregants each month."
    assert quote.warning == "500 gp of it recruits nobody: only full sums count."


def test_recruiting_has_a_ceiling_and_when_free_takes_any_coin(rules, doer):
    refused = [any(rules.congregation.check(RecruitingPlan("the Sun", n * 1000 * GP), doer())) for n in (1000, 1001)]
    free = structs.replace(rules.congregation, price=0)
    assert (refused, free.rolls(0), free.rolls(1)) == ([False, True], 0, 1)


def test_the_bond_grows_by_two_thirds_up_to_12(rules):
    assert [rules.congregation.bond(months) for months in (0, 1, 2, 3, 12, 14, 15, 40)] == [2, 2, 3, 4, 10, 11, 12, 12]


@pytest.mark.parametrize(
    ("required", "gold", "ministered", "rolls", "after"),
    [
        (False, 1000, False, {"recruits": [10]}, (20, 4)),
        (False, 999, False, {"drift": [3]}, (2, 3)),
        (False, 0, False, {"drift": [4, 4, 2]}, (0, 3)),
        (False, 0, True, {}, (5, 4)),
        (True, 1000, False, {"recruits": [10], "drift": [3]}, (17, 4)),
        (True, 0, True, {}, (5, 4)),
    ],
)
def test_a_congregations_month(rules, person, required, gold, ministered, rolls, after):
    activity = structs.replace(rules.congregation, ministry_required=True) if required else rules.congregation
    dice = Script(rolls)
    congregation = activity.end_month(person(charisma=11), 5, 3, gold * GP, ministered, dice)
    assert ((congregation.congregants, congregation.tended), dice.unused) == (after, {})
    assert {roll.die for roll in dice.rolled} <= {"1d10", "1d4p"}


@pytest.mark.parametrize("kind", ProjectKind)
def test_energy_pays_for_other_projects_only_with_the_switch(rules, doer, kind):
    plan, generous = ProjectPlan("It", kind, 1425 * GP), structs.replace(rules.project, energy_pays_for_other=True)
    assert rules.project.cost(plan, doer()).from_purse(1330 * GP) == (1425 if kind is ProjectKind.OTHER else 95) * GP
    assert generous.cost(plan, doer()).from_purse(1330 * GP) == 95 * GP
