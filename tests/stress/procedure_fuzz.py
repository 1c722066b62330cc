"""Spoils sound steps at random, then checks and runs them. Anything but a clear refusal ends it with a traceback."""

import re
import sys
from contextlib import suppress
from random import Random

from rules.procedures.checking import check_procedures
from rules.procedures.completion import Lexicon
from rules.procedures.odds import odds_of
from rules.procedures.renaming import with_renames
from rules.procedures.running import RunFailed, why_not
from rules.procedures.situation import answers, example_answers
from rules.procedures.trial import try_out
from rules.procedures.vocabulary import BUILT_IN_NAMES, FUNCTIONS, OPENINGS, RESERVED, STEPS
from rules.refusal import BadInput
from tests.procedures import CATEGORIES, defined, program, situation, table

MOST_BYTES = 1 << 30
SOUND = [*STEPS.values(), *OPENINGS.values(), *(f"n = {formula}" for formula in (*FUNCTIONS.values(), *BUILT_IN_NAMES))]
PIECES = [*sorted(RESERVED), *'()(){}{}"";:=<>+-x*/%,.#\n\t “”–İß🎲\0\ud800', "{{", "thing", "word", "size", "n", "0"]
PIECES += ["d6", "d%", "d(", "2d66", "4d6kh3", "d4p", "kh", "1,500", "0.5", "999999999999", "9" * 5000, "(" * 40, "٣"]
ASKS = [{"name": "thing", "kind": "item"}, {"name": "word", "kind": "text"}, {"name": "size", "choices": {"Big": 0.5}}]
MORE = table("Mishaps", "gain 1", 'table "Mishaps"') + '[[holding]]\nname = "Loan"'


def spoiled(random):
    pieces = re.findall(r"\w+|\W", random.choice(SOUND).replace("(a", "(n").replace("b)", "2)"))
    for _ in range(random.choice((0, 1, 1, 1, 2, 4))):
        at = random.randrange(len(pieces) + 1)
        pieces[at : at + random.randrange(2)] = [random.choice(PIECES)] * random.choice((0, 1, 1, 1, 2, 300))
    return "".join(pieces)


def try_one(random):
    """Whether it was sound."""
    line, field = spoiled(random), random.choice(["steps"] * 6 + ["who", "why_not"])
    fields = {"steps": f"n = d3\n{line}"} if field == "steps" else {"steps": "", "who": "0", field: line.split("=")[-1]}
    try:
        procedures = defined(more=MORE, kind="holding", every=1, asks=ASKS, **fields)
    except BadInput:
        return False
    holding, found = procedures.holding[0], check_procedures(procedures, CATEGORIES, ["Thief"])
    Lexicon(holding, procedures, [], []).completions(line[: random.randrange(len(line) + 1)], "steps", asked=True)
    with_renames(procedures, {"table": {"mishaps": "Woes"}})
    for mistake in found.faults + found.warnings:
        assert 10 < len(str(mistake)) < 600 and 0 <= mistake.start <= mistake.end <= len(line) + 6, (line, mistake)
    if not found.faults:
        at = situation(names=answers(holding.asks, example_answers(holding.asks)), balance=100)
        with suppress(RunFailed):
            assert sum(odds_of(program(procedures), at).results.values()) == 1
            why_not(program(procedures), at)
            try_out(program(procedures), at, random, {"loan": "Loan", "oil-id": "Oil"})
    return not found.faults


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    print(sum(try_one(Random(seed)) for seed in range(int(sys.argv[1]))))
