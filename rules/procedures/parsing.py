"""Reads lines, formulas and texts. Each is read once and remembered."""

import re
from functools import lru_cache
from typing import TypeVar

from msgspec import structs

from rules.procedures.pitfalls import refuse_pitfalls
from rules.procedures.syntax import BracketNode, CallNode, Misreading, Node, ScriptLine, StepNode, TextNode
from rules.procedures.vocabulary import DEEPEST_BRACKETS, LONGEST_LINE, PLAIN

N = TypeVar("N", bound=Node)
REMEMBERED = 1 << 16
DEEPEST_NODES = 130  # keeps working a formula out well within Python's stack
NAMING_STEPS = ("table", "open", "sold out")
BRACES = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*+)\}|[{}]")


def lines_of(steps: str) -> list[str]:
    return re.split("\r\n|[\n\r\u2028\u2029]", steps)


@lru_cache(maxsize=REMEMBERED)
def parse_line(typed: str) -> ScriptLine | None:
    """None for a blank line or a comment. Raises Misreading."""
    plain = _plain(typed)
    if not plain.strip() or plain.lstrip().startswith("#"):
        return None
    from rules.procedures.grammar import parse

    line: ScriptLine = parse(plain, "line")
    formula = line.formula and _finished(line.formula, typed)
    line = ScriptLine(line.opening, formula, tuple(_finished(step, typed) for step in line.steps))
    for node in line.nodes:
        refuse_pitfalls(node, plain, at_least_zero=node is formula and line.opening == "after")
    return line


@lru_cache(maxsize=REMEMBERED)
def parse_formula(typed: str, at_least_zero: bool = False) -> Node:
    formula = _formula(typed, 0, len(typed))
    refuse_pitfalls(formula, _plain(typed), at_least_zero)
    return formula


@lru_cache(maxsize=REMEMBERED)
def parse_text(typed: str) -> TextNode:
    """Text with no quotes around it, such as a row's."""
    text = _text(typed, 0, len(typed), 0, 0)
    if text.parts:
        refuse_pitfalls(text, typed.translate(PLAIN), False)
    return text


def _plain(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise Misreading(LONGEST_LINE, len(typed), f"A line can be at most {LONGEST_LINE:,} characters long.")
    return typed.translate(PLAIN)


def _formula(typed: str, start: int, end: int, depth: int = 0, brackets: int = 0) -> Node:
    from rules.procedures.grammar import parse

    if end - start > LONGEST_LINE:
        raise Misreading(start, end, f"A formula can be at most {LONGEST_LINE:,} characters long.")
    # Blanks stand for what comes before it, so that its columns are the line's.
    formula: Node = parse(" " * start + typed[start:end].translate(PLAIN), "formula")
    return _finished(formula, typed, depth, brackets)


def _finished(node: N, typed: str, depth: int = 0, brackets: int = 0) -> N:
    """With its texts read, as they were typed."""
    brackets += isinstance(node, BracketNode | CallNode)
    if brackets > DEEPEST_BRACKETS or depth > DEEPEST_NODES:
        raise Misreading(node.start, node.end, f"Brackets can go at most {DEEPEST_BRACKETS} deep. Use several lines.")
    if isinstance(node, TextNode):
        text = _text(typed, node.start + 1, node.end - 1, depth, brackets)
        return structs.replace(node, parts=text.parts, pieces=text.pieces)
    if not node.parts:
        return node
    parts = tuple([_finished(part, typed, depth + 1, brackets) for part in node.parts])
    if isinstance(node, StepNode) and node.word in NAMING_STEPS:
        return structs.replace(node, parts=parts, target=plain_name(parts[0]))
    return structs.replace(node, parts=parts)


def plain_name(text: Node) -> str:
    if not isinstance(text, TextNode) or text.parts:
        cause = "The name of a table, holding or category is plain text in quotes, with no {formula}."
        raise Misreading(text.start, text.end, cause)
    return text.pieces[0]


def _text(typed: str, start: int, end: int, depth: int, brackets: int) -> TextNode:
    pieces, formulas, at = [""], [], start
    for found in BRACES.finditer(typed, start, end):
        pieces[-1] += typed[at : found.start()]
        at = found.end()
        if found[0] in ("{{", "}}"):
            pieces[-1] += found[0][0]
        elif not (found[1] or "").strip():
            raise Misreading(*found.span(), "Braces hold a formula, like {name}. For a brace itself, write it twice.")
        else:
            formulas.append(_formula(typed, *found.span(1), depth + 3, brackets))
            pieces.append("")
    pieces[-1] += typed[at:end]
    return TextNode(start, end, tuple(formulas), tuple(pieces))
