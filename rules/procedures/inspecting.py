"""Reads one definition's steps for mistakes, knowing what the others give it."""

from collections.abc import Callable, Collection, Iterator
from enum import IntFlag
from typing import TypeVar

from msgspec import structs

from rules.procedures import syntax
from rules.procedures.definitions import AskKind, Definition, Procedure, Procedures, TableDefinition
from rules.procedures.linking import needs_subject
from rules.procedures.mistakes import Mistake, Spot, unknown
from rules.procedures.parsing import lines_of, parse_formula, parse_line, parse_text, plain_name
from rules.procedures.shapes import FORMULA_FIELDS, spot_of
from rules.procedures.syntax import CallNode, Misreading, NameNode, Node, ScriptLine, StepNode
from rules.procedures.syntax_errors import not_a_free_name
from rules.procedures.vocabulary import BUILT_IN_NAMES, FUNCTIONS, MOST_LINES, PLAIN, RESERVED, TEXT_NAMES, key

T = TypeVar("T")
MOST_MISTAKES = 20  # in one definition


class Holds(IntFlag):
    """What a value may be."""

    NUMBER = 1
    TEXT = 2
    ITEM = 4
    CHOICE = 3
    ANYTHING = 7


ASKED = {AskKind.TEXT: Holds.TEXT, AskKind.ITEM: Holds.ITEM, AskKind.CHOICE: Holds.CHOICE}
TAKES = {"owe": (Holds.NUMBER, Holds.TEXT), "give": (Holds.NUMBER, Holds.TEXT, Holds.NUMBER), "=": (Holds.ANYTHING,)}
TAKES |= dict.fromkeys(("take", "identify"), (Holds.ITEM,))
TAKES |= dict.fromkeys(("pay", "gain", "xp", "heal", "hurt", "grow", "busy", "jail"), (Holds.NUMBER,))
TEXT_THEN_NUMBERS = (Holds.TEXT, Holds.NUMBER, Holds.NUMBER)
Found = tuple[Spot, Node]


class Surroundings:
    """What definitions know of each other. A set of names is an int, with three bits for what each may hold."""

    def __init__(self, procedures: Procedures, categories: Collection[str]) -> None:
        self.names = {
            "table": {key(table.name): table.name for table in procedures.table},
            "holding": {key(holding.name): holding.name for holding in procedures.holding},
            "category": {key(name): name for name in categories},
        }
        self.shifts: dict[str, int] = {}
        self.given: dict[tuple[str, str], int] = {}  # to a table by its callers, or to a holding by its openers
        self.left: dict[str, int] = {}  # by a table's rows

    def shift(self, name: str) -> int:
        return self.shifts.setdefault(name, 3 * len(self.shifts))

    def holds(self, names: int, name: str) -> int:
        return names >> self.shifts[name] & 7 if name in self.shifts else 0


class Inspection:
    def __init__(self, definition: Definition, around: Surroundings) -> None:
        self.definition, self.around = definition, around
        self.faults: list[Mistake] = []
        self.read: list[tuple[Spot, str, Node]] = []  # all that could be read, each with its line's opening
        self.rolls: list[tuple[Spot, StepNode, bool]] = []  # each `table` step, and whether it is after some days
        self.balances: list[Found] = []
        self.needs: dict[str, Found] = {}  # the first thing that needs a "subject", or a "holding"
        self.passes: dict[tuple[str, str], int] = {}
        self.sets = self.unread = 0
        self.spot = spot_of(definition)
        self.known = given = around.given.get((definition.word, key(definition.name)), 0)
        if isinstance(definition, Procedure):
            self._procedure(definition)
        elif isinstance(definition, TableDefinition):
            for index, row in enumerate(definition.rows):
                self.known = given
                self._field("text", row.text, parse_text, Holds.TEXT, index)
                self._field("note", row.note, parse_text, Holds.TEXT, index)
                self._steps(row.steps, index)

    def _fault(self, node: Node | Misreading, cause: str, word: str = "", known: Collection[str] = ()) -> None:
        self.faults.append(Mistake(self.spot, cause, node.start, node.end, word, known))

    def _parsed(self, parse: Callable[[str], T], typed: str) -> T | None:
        try:
            return parse(typed) if len(self.faults) < MOST_MISTAKES else None
        except Misreading as error:
            self.unread += 1
            self._fault(error, error.cause, error.nearest, (error.nearest,))
            return None

    def _procedure(self, procedure: Procedure) -> None:
        for ask in getattr(procedure, "asks", ()):
            self.known |= int(ASKED.get(ask.kind, Holds.NUMBER)) << self.around.shift(ask.name.lower())
        for field in FORMULA_FIELDS:
            parse = parse_formula if field == "who" else lambda typed: parse_formula(typed, True)
            self._field(field, getattr(procedure, field, ""), parse, Holds.NUMBER)
        self._field("why_not", procedure.why_not, parse_text, Holds.TEXT)
        self._steps(procedure.steps, None)

    def _field(
        self, field: str, typed: str, parse: Callable[[str], Node], wanted: Holds, row: int | None = None
    ) -> None:
        if not typed.strip() or (parse is parse_text and "{" not in typed and "}" not in typed):
            return
        self.spot = spot_of(self.definition, field, row)
        if node := self._parsed(parse, typed):
            self.read.append((self.spot, "", node))
            self._want(node, wanted)
            for inner in node.walk() if row is None else ():
                if isinstance(inner, syntax.DiceNode) or (isinstance(inner, CallNode) and inner.function == "ask"):
                    what = "rolls no dice" if isinstance(inner, syntax.DiceNode) else "cannot ask the GM"
                    self._fault(inner, f"“{field}” is known beforehand, so it {what}. Put this in the steps.")

    def _steps(self, steps: str, row: int | None) -> None:
        if not steps:
            return
        whole, lines = spot_of(self.definition, "steps", row), lines_of(steps.rstrip())
        if len(lines) > MOST_LINES:
            spot = structs.replace(whole, line=MOST_LINES + 1)
            self.faults.append(Mistake(spot, f"Steps can be at most {MOST_LINES} lines.", 0, len(lines[MOST_LINES])))
            return
        above, indent_above = "", 0
        for number, typed in enumerate(lines, 1):
            self.spot, faults = structs.replace(whole, line=number), len(self.faults)
            if not (line := self._parsed(parse_line, typed)):
                if len(self.faults) > faults:
                    above = "unread"
                    self._guess_names(typed)
                continue
            plain = typed.expandtabs(4).translate(PLAIN)
            indent, start = len(plain) - len(plain.lstrip()), len(typed) - len(typed.lstrip())
            if line.opening.startswith("else"):
                if above not in ("if", "else if", "unread"):
                    self._fault(Node(start, start + 4, ()), "This “else” has no “if” on the line just above it.")
            elif above not in ("", "unread") and indent > indent_above:
                cause = f"This line would run in any case. Put it on the “{above}” line above, after a semicolon."
                self._fault(Node(start, len(typed), ()), cause)
            above, indent_above = line.opening, indent
            self._line(line)

    def _guess_names(self, typed: str) -> None:
        """A half-typed line should not make a mistake of every later use of its name."""
        for before in typed.split("=")[:-1]:
            for name in before.lower().split()[-1:]:
                self.known |= int(Holds.ANYTHING) << self.around.shift(name)

    def _line(self, line: ScriptLine) -> None:
        self.read += [(self.spot, line.opening, node) for node in line.nodes]
        if line.formula:
            self._want(line.formula, Holds.NUMBER)
        before = self.known, self.sets
        for step in line.steps:
            self._step(step, later=line.opening == "after")
        if line.opening == "after":  # a run of its own
            self.known, self.sets = before

    def _step(self, step: StepNode, later: bool) -> None:
        self._note_needs(step, step.word in ("grow", "close"))
        takes = TAKES.get(step.word, TEXT_THEN_NUMBERS)
        held = [self._want(part, wanted) for part, wanted in zip(step.parts, takes, strict=False)]
        if step.word == "=":
            if step.target in RESERVED:
                self._fault(Node(step.start, step.start + len(step.target), ()), not_a_free_name(step.target))
            self._set(int(held[0]) << self.around.shift(step.target))
        elif kind := {"table": "table", "open": "holding", "sold out": "category"}.get(step.word):
            name, names = key(step.target), self.around.names[kind]
            if name not in names:
                span = step.parts[0].start, step.parts[0].end
                self.faults.append(unknown(self.spot, kind, step.target, names.values(), span))
            elif kind != "category":
                self.passes[kind, name] = self.passes.get((kind, name), 0) | self.known
            if kind == "table" and name in names:
                self.rolls.append((self.spot, step, later))
                self._set(self.around.left.get(name, 0))

    def _set(self, names: int) -> None:
        self.known |= names
        self.sets |= names

    def _note_needs(self, node: Node, holding: bool) -> None:
        if holding or needs_subject(node):
            self.needs.setdefault("holding" if holding else "subject", (self.spot, node))

    def _want(self, node: Node, wanted: Holds) -> Holds:
        held = self._holds(node)
        if held & wanted:
            return held
        if wanted is Holds.ITEM:
            self._fault(node, "This needs the name of an ask of the kind “item”.")
        elif wanted is Holds.TEXT:
            self._fault(node, "Text in double quotes belongs here.")
        elif held is Holds.ITEM:
            self._fault(node, "This is an item, and a number belongs here. For its price, write value(thing).")
        else:
            self._fault(node, 'This is text, and a number belongs here. Text can be compared, like class = "thief".')
        return wanted

    def _holds(self, node: Node) -> Holds:
        if isinstance(node, NameNode):
            return self._name(node)
        if isinstance(node, syntax.BracketNode):
            return self._holds(node.parts[0])
        if isinstance(node, CallNode):
            self._call(node)
        elif isinstance(node, syntax.ComparisonNode):
            self._comparison(node)
        else:
            for part in node.parts:
                self._want(part, Holds.ANYTHING if isinstance(node, syntax.TextNode) else Holds.NUMBER)
        return Holds.TEXT if isinstance(node, syntax.TextNode) else Holds.NUMBER

    def _name(self, node: NameNode) -> Holds:
        name = node.name
        if name in BUILT_IN_NAMES:
            self._note_needs(node, name == "balance")
            return Holds.TEXT if name in TEXT_NAMES else Holds.NUMBER
        if held := self.around.holds(self.known, name):
            return Holds(held)
        if name in FUNCTIONS:
            self._fault(node, f"Write it with brackets, like {FUNCTIONS[name]}.")
        elif name in RESERVED:
            self._fault(node, f"“{name}” is a word of the language, and has no value.")
        else:
            line = "line" if self.definition.word == "holding" else "earlier line"
            self._fault(node, f"No {line} or ask sets “{name[:60]}”.", name, _KnownNames(self.around, self.known))
        return Holds.ANYTHING

    def _comparison(self, node: syntax.ComparisonNode) -> None:
        for known, other in (node.parts, node.parts[::-1]):
            if getattr(known, "name", "") in TEXT_NAMES and isinstance(other, NameNode) and not self._is_set(other):
                return self._fault(other, f'Text goes in double quotes, like "{other.name[:60]}".')
        left, right = (int(held) | 2 * (held is Holds.ITEM) for held in map(self._holds, node.parts))
        if not left & right & Holds.CHOICE:
            self._fault(node, "This compares text with a number. Text goes in double quotes.")
        elif node.sign not in ("=", "!=") and not left & right & Holds.NUMBER:
            self._fault(node, "Text can only be compared with = or !=.")
        return None

    def _is_set(self, node: NameNode) -> bool:
        return node.name in BUILT_IN_NAMES or node.name in self.around.shifts

    def _call(self, node: CallNode) -> None:
        function, many = node.function, node.function in ("min", "max")
        if function not in FUNCTIONS:
            cause = f"There is no function “{function[:60]}”. To multiply, put x before the bracket."
            return self._fault(Node(node.start, node.start + len(function), ()), cause, function, FUNCTIONS)
        if many != (len(node.parts) > 1):
            comma = " Put a space after the comma, or it marks thousands." * many
            return self._fault(node, f"Write it like {FUNCTIONS[function]}.{comma}")
        self._note_needs(node, False)
        texts = ("mark", "town", "ask", "balance")
        for part in node.parts:
            self._want(part, Holds.ITEM if function == "value" else Holds.TEXT if function in texts else Holds.NUMBER)
        if function == "balance" and self._parsed(lambda _: plain_name(node.parts[0]), "") is not None:
            self.balances.append((self.spot, node.parts[0]))
        return None


class _KnownNames(Collection[str]):
    """Spelled out only if the nearest is asked for."""

    def __init__(self, around: Surroundings, known: int) -> None:
        self.around, self.known = around, known

    def __iter__(self) -> Iterator[str]:
        yield from BUILT_IN_NAMES
        yield from (name for name, shift in self.around.shifts.items() if self.known >> shift & 7)

    def __contains__(self, name: object) -> bool:
        return any(name == known for known in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
