"""Warnings: what is legal, but likely wrong."""

from collections.abc import Collection, Iterator

from rules.people import Alignment, Kin
from rules.procedures.definitions import Procedures
from rules.procedures.inspecting import Inspection
from rules.procedures.mistakes import Mistake, Spot, unknown
from rules.procedures.syntax import (
    CallNode,
    ComparisonNode,
    DiceNode,
    NameNode,
    Node,
    StepNode,
    SumNode,
    TextNode,
    unbracketed,
)
from rules.procedures.vocabulary import ABILITY_NAMES, key

MARK_SETTERS = {"mark": "mark", "town mark": "town"}
MARK_READERS = {"mark": "mark", "unmark": "mark", "town": "town", "town unmark": "town"}


def _plain(node: Node) -> str | None:
    return node.pieces[0] if isinstance(node, TextNode) and not node.parts else None


def compared_texts(node: Node) -> Iterator[tuple[str, TextNode]]:
    """A name and the plain text that it is compared with, as in `class = "thief"`."""
    if isinstance(node, ComparisonNode):
        for name, text in (node.parts, node.parts[::-1]):
            if isinstance(name, NameNode) and isinstance(text, TextNode) and not text.parts:
                yield name.name, text


def doubts(inspections: list[Inspection], classes: Collection[str]) -> Iterator[Mistake]:
    marks: dict[str, dict[str, str]] = {"mark": {}, "town": {}}
    for _, _, step in (read for inspection in inspections for read in inspection.read):
        if isinstance(step, StepNode) and step.word in MARK_SETTERS and (name := _plain(step.parts[0])):
            marks[MARK_SETTERS[step.word]][key(name)] = name
    for inspection in inspections:
        labels = {ask.name.lower(): ask.choices for ask in getattr(inspection.definition, "asks", ()) if ask.choices}
        known: dict[str, Collection[str]] = {"class": classes, "alignment": list(Alignment), "kin": list(Kin), **labels}
        for spot, opening, root in inspection.read:
            for node in root.walk():
                yield from _unset_mark(spot, node, marks)
                yield from _bare_score(spot, node, root)
                for name, text in compared_texts(node):
                    if text.pieces[0] and known.get(name) and key(text.pieces[0]) not in map(key, known[name]):
                        what = "choice" if name in labels else name
                        yield unknown(spot, what, text.pieces[0], known[name], (text.start, text.end))
                if opening == "else if" and isinstance(node, DiceNode) and not isinstance(root, StepNode):
                    cause = "These dice are rolled afresh. To test one roll several ways, keep it first: r = d6."
                    yield Mistake(spot, cause, node.start, node.end)


def unanswered_choices(procedures: Procedures, inspections: list[Inspection]) -> Iterator[Mistake]:
    """A step that opens a holding answers its asks with the run's names."""
    holdings = {key(each.name): each for each in procedures.holding if each.every}
    for inspection in inspections:
        for spot, _, step in inspection.read:
            if isinstance(step, StepNode) and step.word == "open" and (held := holdings.get(key(step.target))):
                passed, around = inspection.passes.get(("holding", key(held.name)), 0), inspection.around
                answered = {name for ask in held.asks if around.holds(passed, name := ask.name.lower())}
                if lacking := held.unchosen(answered):
                    cause = f"It will wait for an answer to {lacking}. Give this an ask of the same name."
                    yield Mistake(spot, cause, step.start, step.end)


def _unset_mark(spot: Spot, node: Node, marks: dict[str, dict[str, str]]) -> Iterator[Mistake]:
    word = node.function if isinstance(node, CallNode) else node.word if isinstance(node, StepNode) else ""
    if word in MARK_READERS and (name := _plain(text := node.parts[0])):
        known, whose = marks[MARK_READERS[word]], "town mark" if word.startswith("town") else "mark"
        if key(name) not in known:
            yield Mistake(spot, f"No step sets the {whose} “{name[:60]}”.", text.start, text.end, name, known.values())


def _bare_score(spot: Spot, node: Node, root: Node) -> Iterator[Mistake]:
    if isinstance(node, SumNode):
        terms = [unbracketed(part) for part in node.parts]
        modifies_a_table = isinstance(root, StepNode) and root.word == "table" and node is root.parts[1]
        if modifies_a_table or any(isinstance(term, DiceNode) for term in terms):
            for term in terms:
                if isinstance(term, NameNode) and term.name in ABILITY_NAMES:
                    cause = f"This adds the whole score, 3 to 18. For its modifier, write mod({term.name})."
                    yield Mistake(spot, cause, term.start, term.end)
