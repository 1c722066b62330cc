import re
from random import Random

import pytest
from msgspec.structs import replace

import resources
from rules.effects import Charge, Experience, Gain, Give, Perish
from rules.procedures import effects as e
from rules.procedures.running import cost_of, run
from rules.procedures.situation import AskedItem, answers
from rules.procedures.vocabulary import STEPS
from rules.rollers import RandomDice
from rules.sheets import ItemSheet
from tests.gm import Script
from tests.procedures import OSRIC, defined, findings, program, ran, situation

PAGE = (resources.manual_folder() / "procedures.md").read_text(encoding="utf-8")
*EXAMPLES, (_, FILE) = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)
MORE = FILE + '[[holding]]\nname = "Loan"'
ASKS = [{"name": "thing", "kind": "item"}, {"name": "stake", "kind": "money"}]
AT = situation(
    subject=replace(OSRIC, wounds=5),
    names={"thing": AskedItem(1, "Ring", 5000), "stake": 20, "months": 11},
    marks={"renown": 2},
    balance=-10_000,
)
# For each example in turn: its rolls, and what it does. Later steps are given by their days.
RUNS = [
    ([3], [Gain(-50), e.Wound(-3), e.Say("Osric comes out of the baths a new person.")]),
    ([7], [Gain(-10_000), e.Owe("The innkeeper", 4000), Experience(100)]),
    ([10, 2], [Give(ItemSheet("Garnet", 2, 5000, loot=True))]),
    ([], [e.IdentifyItem(1), e.TakeItem(1), Gain(5000)]),
    ([], [Charge("Duelling")]),
    (
        [],
        [
            e.AddMark("Renown", 1, None, False),
            e.AddMark("Hungover", 1, 3, False),
            e.RemoveMark("Wanted", False),
            e.Confide("The watch now looks the other way."),
            e.AddMark("Fair", 1, 7, True),
            e.SellOut("oil-id"),
            e.Rumour("The chandlers have sold every drop."),
            e.RemoveMark("Curfew", True),
        ],
    ),
    ([4, 9], [9]),
    ([17], [Perish("The cure")]),
    ([], [Gain(50_000), e.OpenHolding("loan", -50_000, AT.names)]),
    ([], [e.GrowHolding(-1000), e.Owe("The bailiffs", 11_000), e.CloseHolding()]),
    ([1], [e.Say("Nothing but rain.", "The long way home")]),
]


def table_under(heading):
    """What is in backticks, in each cell of each row."""
    rows = re.findall(r"^\| `.*", PAGE.partition(f"## {heading}")[2].partition("\n## ")[0], re.MULTILINE)
    return [[re.findall("`(.*?)`", cell) for cell in row.split("|")[1:3]] for row in rows]


@pytest.mark.parametrize(("example", "expected"), list(zip(EXAMPLES, RUNS, strict=True)), ids=range(len(RUNS)))
def test_an_example_does_what_the_manual_says(example, expected):
    (kind, steps), (rolls, effects) = example, expected
    fields = {"kind": "holding", "every": 28} if kind == "holding" else {}
    done = ran(steps, rolls, MORE, AT, ["no"] * ("ask(" in steps), asks=ASKS, **fields)
    assert [each.days if isinstance(each, e.RunLater) else each for each in done.effects] == effects


def test_the_examples_show_every_step():
    shown = "\n".join(steps for _, steps in EXAMPLES)
    assert [word for word in STEPS if not re.search(rf"(^|[:;] ){word}\b", shown, re.MULTILINE)] == []


def test_the_file_runs():
    procedures = defined(more=FILE)
    guide, at = (
        program(procedures, "A guide"),
        situation(names=answers(procedures.service[0].asks, {"hours": "Across town"})),
    )
    done = run(guide, at, Script({"roll": [6, 1, 3]}))
    assert (cost_of(guide, at), done.result, done.effects[3]) == (60, "A long night.", Gain(-1000))


def test_every_formula_is_worked_out():
    formulas = [formula for written, _ in table_under("Formulas") for formula in written]
    steps = "\n".join(f"n{index} = {formula}" for index, formula in enumerate(formulas))
    assert len(run(program(defined(steps, MORE)), situation(), RandomDice(Random(1))).names) == len(formulas) > 40


@pytest.mark.parametrize(("wrong", "right"), table_under("What is refused"))
def test_what_is_refused_is_and_its_mending_runs(wrong, right):
    assert len(findings(*wrong).faults) == 1
    assert run(program(defined(*right)), situation(), RandomDice(Random(1))).result == "done"
