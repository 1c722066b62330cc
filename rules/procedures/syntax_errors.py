"""Says in a GM's words why a line could not be read."""

import re

from rules.procedures.syntax import Misreading
from rules.procedures.vocabulary import BUILT_IN_NAMES, OPENINGS, RESERVED, STEPS, nearest

EXAMPLES = STEPS | OPENINGS


def not_a_free_name(name: str) -> str:
    what = "a built-in name" if name in BUILT_IN_NAMES else "a word of the language"
    step = f" To use the step, write it like {STEPS[name]}." if name in STEPS else ""
    return f"“{name}” is {what}, so it cannot keep a value. Choose another name, such as my_{name}.{step}"


def explain(text: str, at: int | None, expected: set[str], is_line: bool) -> Misreading:
    """`at` is where reading stopped, or None at the end. `expected` holds the grammar's terminals."""
    # With texts blanked, a colon or # in one is not taken for the line's own.
    bare = re.sub(r'"[^"]*"', lambda quote: '"' + "_" * (len(quote[0]) - 2) + '"', text).partition("#")[0].rstrip()
    start = min(len(bare), len(bare) if at is None else at)
    word = found[0] if (found := re.match(r'"[^"]*"?|[\w.]+|\S', text[start : len(bare)])) else ""
    step_start = max(bare.rfind(mark, 0, start) for mark in ":;") + 1
    step = re.compile(r" *((?:town +(?=mark|unmark)|sold +(?=out))?\w*)( *=)?", re.IGNORECASE).match(bare, step_start)
    assert step
    first = " ".join(step[1].lower().split()) if is_line else ""
    if first in RESERVED and step[2]:
        return Misreading(*step.span(1), not_a_free_name(first))
    if first in OPENINGS and step_start:
        return Misreading(*step.span(1), f"A line has at most one if, else or after. Begin a new line with “{first}”.")
    if first and first not in EXAMPLES and not step[2]:
        return Misreading(*step.span(1), f"“{step[1][:40]}” is not a step.", nearest(first, EXAMPLES))
    cause, show_example = _cause(bare[:start], word, text[start:], expected)
    example = f" Write it like {EXAMPLES[first]}." if show_example and first in EXAMPLES else ""
    span = (start, start + len(word)) if word else (max(0, len(bare) - len(bare.rpartition(" ")[2])), len(bare))
    return Misreading(*span, cause + example)


def _cause(before: str, word: str, rest: str, expected: set[str]) -> tuple[str, bool]:
    if word.startswith('"') and "TEXT" in expected:
        return (
            "A { in this text has no }." if len(word) > 1 and word.endswith('"') else 'This text has no closing ".'
        ), False
    if word == "'" or expected == {"TEXT"}:
        return "Text goes in double quotes.", True
    if word == "," and before[-1:].isdigit() and rest[1:2].isdigit():
        return "Write a fraction with a point, like 0.5, and thousands like 1,500.", False
    if word in tuple("<>=!") and re.search(r"[<>=][^:;]*$", before) and "_AND" in expected:
        return "Compare two things at a time, like r > 1 and r < 4.", False
    if "AMOUNT_STEP" in expected:
        return (
            f"A step was expected here, not “{word[:40]}”." if word else "The steps go on this line, after the colon."
        ), True
    if "NUMBER" in expected and "NAME" in expected:
        return (
            f"A number or a name was expected here, not “{word[:40]}”." if word else "Something is missing at the end."
        ), True
    if "CLOSE" in expected and before.count("(") > before.count(")") and word in ("", ":", ";"):
        return "A bracket is not closed.", False
    if word.casefold() in ("week", "weeks", "month", "months"):
        return "Time is counted in days: 7 for a week, or 4 x 7.", False
    if word == ")":
        return "This bracket was never opened.", False
    if re.match(r"d(\d|%|\()", rest, re.IGNORECASE) and "TIMES" in expected:
        return "Put x or + before these dice. For dice from a formula, write (level)d6.", False
    for terminal, missing in (("_DAYS", "“days”"), ("_TO", "“to”"), ("_COLON", "A colon")):
        if terminal in expected and not (terminal == "_DAYS" and "_COLON" in expected and "if" in before.lower()):
            return f"{missing} is missing" + (f" before “{word[:40]}”." if word else " at the end."), True
    return (f"“{word[:40]}” was not expected here." if word else "Something is missing at the end."), True
