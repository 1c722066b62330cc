"""A program in the form that the interpreter walks: lines grouped into branches, and tables joined to their callers."""

from functools import lru_cache

from msgspec import Struct

from rules.dice import Formula, read_formula
from rules.procedures.definitions import TableDefinition
from rules.procedures.parsing import lines_of, parse_line, parse_text
from rules.procedures.program import Program
from rules.procedures.syntax import CallNode, NameNode, Node, NumberNode, ProductNode, StepNode, TextNode
from rules.procedures.vocabulary import SUBJECT_NAMES, SUBJECT_STEPS, key

# A state is a tuple: these places, and then one for each name that the steps set.
PURSE, SHORT, XP, RESULT, WOUNDS, DEAD, BALANCE, MARKS, TOWN_MARKS, BALANCES, USED_ROWS, FIRST_NAME = range(12)
PLACES_OF_NAMES = {"gold": PURSE, "short": SHORT, "wounds": WOUNDS, "balance": BALANCE}
PLACES_OF_NAMES |= dict.fromkeys(("dead", "days_dead", "in_town"), DEAD)
PLACES_OF_CALLS = {"mark": MARKS, "town": TOWN_MARKS, "balance": BALANCES}


class Inputs(Struct, frozen=True, eq=False):
    """The formulas of one step or condition, with what is known of them before any run."""

    formulas: tuple[Node, ...]
    where: str  # the procedure or table
    line: str  # for messages: `line 3`, `row 2, line 1`
    purpose: str  # for the label of a roll
    reads: tuple[int, ...]
    size: int
    may_halt: bool  # it asks the GM, or may divide by zero
    needs_subject: bool


class Instruction(Struct, frozen=True, eq=False):
    word: str  # a step's, or `row`, `after` or `evaluate`
    inputs: Inputs
    target: str = ""  # a name, the key of a holding or category, or the steps of an `after`
    typed: str = ""


class Fork(Struct, frozen=True, eq=False):
    """An `if` with its `else if` lines, and what is done otherwise."""

    arms: "tuple[tuple[Inputs, Block], ...]"
    otherwise: "Block"


class TableRoll(Struct, frozen=True, eq=False):
    table: TableDefinition
    dice: Formula
    modifier: Inputs
    rows: "tuple[Block, ...]"
    barred: frozenset[int]  # the indexes of rows that are rolled over, since they would roll this table again


class Forget(Struct, frozen=True, eq=False):
    """Blanks what nothing later reads, so that states which differ only there become one."""

    places: tuple[int, ...]


Block = tuple[Instruction | Fork | TableRoll | Forget, ...]


def needs_subject(node: Node) -> bool:
    """By itself, whatever is within it."""
    if isinstance(node, StepNode):
        return node.word in SUBJECT_STEPS
    return node.name in SUBJECT_NAMES if isinstance(node, NameNode) else getattr(node, "function", "") == "mark"


def rolls_itself(table: TableDefinition, steps: str) -> bool:
    lines = filter(None, map(parse_line, lines_of(steps)))
    return any(step.word == "table" and key(step.target) == key(table.name) for line in lines for step in line.steps)


class LinkedProgram:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.holdings, self.categories = dict(program.holdings), dict(program.categories)
        self._tables = {key(table.name): table for table in program.tables}
        self._rows: dict[tuple[str, bool], tuple[tuple[Block, ...], frozenset[int]]] = {}
        self.places: dict[str, int] = {}
        self.slices: dict[tuple[int, bool], Block] = {}  # kept by the odds, for each goal, with a subject or without
        for steps in (program.steps, *(row.steps for table in program.tables for row in table.rows)):
            for line in filter(None, map(parse_line, lines_of(steps))):
                for step in line.steps:
                    if step.word == "=":
                        self.places.setdefault(step.target, FIRST_NAME + len(self.places))
        self.block = self._block(program.steps, program.name, "", None)

    def inputs(self, formulas: tuple[Node, ...], where: str, line: str, purpose: str, personal: bool = False) -> Inputs:
        nodes = [node for formula in formulas for node in formula.walk()]
        reads: set[int | None] = set()
        may_halt = False
        for node in nodes:
            if isinstance(node, NameNode):
                reads.add(PLACES_OF_NAMES.get(node.name, self.places.get(node.name)))
            elif isinstance(node, CallNode):
                reads.add(PLACES_OF_CALLS.get(node.function))
                may_halt |= node.function == "ask"
            elif isinstance(node, ProductNode):
                divisors = (part for sign, part in zip(node.signs, node.parts, strict=True) if sign == "/")
                may_halt |= not all(isinstance(part, NumberNode) and part.number for part in divisors)
        places = tuple(sorted(place for place in reads if place is not None))
        personal = personal or any(map(needs_subject, nodes))
        return Inputs(formulas, where, line, purpose, places, len(nodes), may_halt, personal)

    def _block(self, steps: str, where: str, row: str, within: TableDefinition | None) -> Block:
        block: list[Instruction | Fork | TableRoll | Forget] = []
        for number, typed in enumerate(lines_of(steps), 1):
            if not (line := parse_line(typed)):
                continue
            at = f"{row}line {number}"
            head = self.inputs(
                (line.formula,) if line.formula else (), where, at, "days" if line.opening == "after" else "check"
            )
            if line.opening == "after":
                block.append(Instruction("after", head, typed[line.steps[0].start :], typed.strip()))
                continue
            body = tuple(self._step(step, typed, where, at, within) for step in line.steps)
            if not line.opening:
                block += body
            elif line.opening == "if":
                block.append(Fork(((head, body),), ()))
            else:
                fork = block.pop()
                assert isinstance(fork, Fork)
                block.append(Fork((*fork.arms, (head, body)), ()) if line.formula else Fork(fork.arms, body))
        return tuple(block)

    def _step(
        self, step: StepNode, typed: str, where: str, at: str, within: TableDefinition | None
    ) -> Instruction | TableRoll:
        kept = step.word == "="
        formulas = step.parts[1:] if step.word in ("table", "open", "sold out") else step.parts
        inputs = self.inputs(formulas, where, at, step.target if kept else step.word, needs_subject(step))
        if step.word != "table":
            return Instruction(step.word, inputs, step.target if kept else key(step.target), _typed(step, typed))
        table = self._tables[key(step.target)]
        return TableRoll(table, read_formula(table.dice), inputs, *self._rows_of(table, again=table is within))

    def _rows_of(self, table: TableDefinition, again: bool) -> tuple[tuple[Block, ...], frozenset[int]]:
        if (table.name, again) not in self._rows:
            barred = frozenset(n for n, row in enumerate(table.rows) if again and rolls_itself(table, row.steps))
            rows = tuple(() if index in barred else self._row(table, index) for index in range(len(table.rows)))
            self._rows[table.name, again] = rows, barred
        return self._rows[table.name, again]

    def _row(self, table: TableDefinition, index: int) -> Block:
        row, at = table.rows[index], f"row {index + 1}"
        told: list[Instruction] = []
        for word, text in (("row", row.text), ("note", row.note)):
            if text.strip():
                formulas: tuple[TextNode] = (parse_text(text),)
                told.append(Instruction(word, self.inputs(formulas, table.name, at, "text"), text))
        return (*told, *self._block(row.steps, table.name, f"{at}, ", table))


def _typed(step: StepNode, line: str) -> str:
    """The word `days` ends a step but belongs to none of its parts."""
    days = line[step.end :].split(";")[0].split("#")[0]
    return (line[step.start : step.end] + days).strip()


linked = lru_cache(maxsize=256)(LinkedProgram)
