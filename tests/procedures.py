"""Writes and runs procedures with no campaign."""

import tomllib

from msgspec import structs

from app.views.defaults import default_ruleset
from rules.procedures.checking import check_procedures
from rules.procedures.definitions import KINDS
from rules.procedures.odds import odds_of
from rules.procedures.program import program_for
from rules.procedures.reading import read_definitions
from rules.procedures.running import run
from rules.procedures.situation import Situation, Subject
from tests.gm import Script

CATEGORIES = {"Oil": "oil-id"}
OSRIC = Subject("Osric", level=3, class_name="Fighter", hp=12, scores={"con": 16}, fights=True, xp_to_lose=50)


def defined(steps=None, more="", kind="service", **fields):
    """A procedure called It, beside any `more` in TOML. Each id is the name in lower case."""
    document = tomllib.loads(more)
    if steps is not None:
        document.setdefault(kind, []).insert(0, {"name": "It", "steps": steps, **fields})
    procedures = read_definitions(document)
    for each in KINDS:
        procedures = procedures.with_all(
            each, tuple(structs.replace(d, id=d.name.lower()) for d in procedures.all(each))
        )
    return procedures


def findings(*args, **fields):
    return check_procedures(defined(*args, **fields), CATEGORIES, ["Fighter", "Thief"])


def program(procedures, name="It"):
    assert list(map(str, check_procedures(procedures, CATEGORIES).faults)) == []
    return program_for(
        next(each for each in procedures if each.name == name),
        procedures,
        CATEGORIES,
        default_ruleset().abilities.scores,
    )


def situation(**changes):
    return Situation(**{"subject": OSRIC, "purse": 10_000} | changes)


def ran(steps, rolls=(), more="", at=None, answers=(), **fields):
    dice = Script({"roll": rolls, "ask": answers})
    result = run(program(defined(steps, more, **fields)), at or situation(), dice)
    assert not dice.unused
    return result


def odds(steps, more="", at=None, **fields):
    return odds_of(program(defined(steps, more, **fields)), at or situation())


def table(name, *steps, dice="d6"):
    rows = ", ".join(f"{{ from = {n}, steps = '''{step}''' }}" for n, step in enumerate(steps, 1))
    return f'[[table]]\nname = "{name}"\ndice = "{dice}"\nrows = [{rows}]\n'
