"""The worked cases, each run through the same actions as the buttons. BASETOWN_CASES names another file of them."""

import os
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from rules.refusal import Refused
from tests.cases import delve, downtime, procedures, town, treasure
from tests.cases.run import USUAL, Run
from tests.gm import dump

RUNNERS = town.RUNNERS | delve.RUNNERS | treasure.RUNNERS | downtime.RUNNERS | procedures.RUNNERS
OTHER = os.environ.get("BASETOWN_CASES")
FILES = [Path(OTHER)] if OTHER else sorted((Path(__file__).parent / "cases").glob("*.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']}: {case['name']}")
def test_case(gm, case):
    dice, expect = case.get("dice", {}), case["expect"]
    run = Run(gm, dice)
    try:
        result = RUNNERS[case["rule"]](run, USUAL | case["given"]) | {"refused": False}
    except Refused as refused:
        assert expect == {"refused": True}, refused
        assert refused.refusal.reason
        assert dump(gm.campaign) == run.before
    else:
        assert {key: result.get(key) for key in expect} == expect
    assert not run.dice.unused.keys() & dice.keys()
    if "odds" in case:
        assert run.odds == {outcome: Fraction(chance) for outcome, chance in case["odds"].items()}
