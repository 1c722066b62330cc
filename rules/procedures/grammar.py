"""The grammar of one line. Importing this imports lark, so only `parsing` does, and only when it must."""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from rules.dice import Pool, read_keeping
from rules.procedures.syntax import (
    BracketNode,
    CallNode,
    ComparisonNode,
    DiceNode,
    LogicNode,
    Misreading,
    NameNode,
    Node,
    NumberNode,
    ProductNode,
    ScriptLine,
    StepNode,
    SumNode,
    TextNode,
    UnitNode,
    tidy,
)
from rules.procedures.syntax_errors import explain
from rules.procedures.vocabulary import LARGEST
from rules.refusal import BadInput

GRAMMAR = r"""
line: [opening] step (_SEMICOLON step)* _SEMICOLON?
opening: IF formula _COLON | ELSE_IF formula _COLON | ELSE _COLON | AFTER sum _DAYS _COLON

step: NAME _IS formula                          -> keep
    | AMOUNT_STEP sum                           -> plain
    | DAYS_STEP sum _DAYS                       -> plain
    | TEXT_STEP text                            -> plain
    | ITEM_STEP name                            -> plain
    | BARE_STEP                                 -> plain
    | OWE sum _TO text                          -> plain
    | GIVE sum [text] [_WORTH sum]              -> give
    | MARK text [signed] [_FOR sum _DAYS]       -> mark
    | OPEN text [_WITH sum]                     -> named
    | TABLE text [signed]                       -> named
    | SOLD_OUT text                             -> named

?formula: all (_OR all)*                        -> any
?all: negation (_AND negation)*
?negation: comparison | NOT comparison
?comparison: sum [COMPARE sum]
?sum: product (SIGN product)*
signed: (SIGN product)+
?product: factor (TIMES factor)*
?factor: money | SIGN money
?money: atom | atom PERCENT | atom COIN (number COIN)*
?atom: number | name | text | bracket
    | NAME _OPEN formula (_COMMA formula)* CLOSE -> call
    | [bracket] DICE                            -> dice
    | [bracket] DICE_OF formula CLOSE [KEEP]    -> dice_of
bracket: _OPEN formula CLOSE
number: NUMBER
name: NAME
text: TEXT

IF.2: /if\b/
ELSE_IF.3: /else +if\b/
ELSE.2: /else\b/
AFTER.2: /after\b/
AMOUNT_STEP.2: /(pay|gain|xp|heal|hurt|grow)\b/
DAYS_STEP.2: /(busy|jail)\b/
TEXT_STEP.2: /(die|charge|(town +)?unmark|say|note|rumou?r|result)\b/
ITEM_STEP.2: /(take|identify)\b/
BARE_STEP.2: /(revive|close|stop)\b/
OWE.2: /owe\b/
GIVE.2: /give\b/
MARK.2: /(town +)?mark\b/
OPEN.2: /open\b/
TABLE.2: /table\b/
SOLD_OUT.2: /sold +out\b/
_DAYS: /days?\b/
_TO: /to\b/
_WORTH: /worth\b/
_FOR: /for\b/
_WITH: /with\b/
_OR: /or\b/
_AND: /and\b/
NOT.2: /not\b/
COIN: /[pgesc]p(?![a-wyz_])/
DICE.3: /([0-9]+ ?)?d([0-9]+|%)(p(?!p)|k[hl][0-9]*)?(?![a-wyz_0-9](?<![pgesc](?=p)))/
DICE_OF.3: /([0-9]+ ?)?d ?\(/
KEEP: /p\b|k[hl][0-9]*/
NUMBER: /[0-9]{1,3}(,[0-9]{3})+(?![0-9])(\.[0-9]+)?|[0-9]*\.?[0-9]+/
NAME: /[^\W\d]\w*/
TEXT: /"(?:\{\{|[^"{]|\{(?:[^{}]|\{[^{}]*\})*+\})*+"/
COMPARE: /[<>!=]=|<>|[=<>≠≤≥]/
TIMES: /[*×\/÷]|x(?![a-z_])|x(?=d[0-9%(])/
SIGN: /[-+]/
PERCENT: "%"
_IS: "="
_COLON: ":"
_SEMICOLON: ";"
_COMMA: ","
_OPEN: "("
CLOSE: ")"
%ignore /\s+|#.*/
"""
SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "rumor": "rumour"}


def _span(token: Token) -> tuple[int, int]:
    return token.start_pos or 0, token.end_pos or 0


def _word(token: Token) -> str:
    word = " ".join(token.lower().split())
    return SPELLINGS.get(word, word)


def _number(digits: str, start: int, end: int) -> NumberNode:
    if len(digits) > 40 or (number := Fraction(digits.replace(",", ""))) > LARGEST:
        raise Misreading(start, end, f"A number can be at most {LARGEST:,}, and 40 digits long.")
    return NumberNode(start, end, (), tidy(number))


def _step(word: Token, *parts: Node, target: str = "") -> StepNode:
    start, end = _span(word)
    return StepNode(start, max([end, *(part.end for part in parts)]), parts, _word(word), target)


def _left_out(number: int, after: Node) -> NumberNode:
    return NumberNode(after.end, after.end, (), number)


class _Builder(Transformer[Token, Any]):
    """Text is left unread here: `parsing` fills it in from the line as it was typed."""

    def line(self, parts: list[Any]) -> ScriptLine:
        opening, formula = parts[0] or ("", None)
        return ScriptLine(opening, formula, tuple(parts[1:]))

    def opening(self, parts: list[Any]) -> tuple[str, Node | None]:
        return _word(parts[0]), parts[1] if parts[1:] else None

    def keep(self, parts: list[Any]) -> Node:
        return StepNode(parts[0].start_pos, parts[1].end, (parts[1],), "=", parts[0].lower())

    def plain(self, parts: list[Any]) -> Node:
        return _step(*parts)

    def give(self, parts: list[Any]) -> Node:
        word, first, name, worth = parts
        number, name = (first, name) if name else (NumberNode(first.start, first.start, (), 1), first)
        return _step(word, number, name, worth or _left_out(0, name))

    def mark(self, parts: list[Any]) -> Node:
        word, name, amount, days = parts
        return _step(word, name, amount or _left_out(1, name), *([days] if days else []))

    def named(self, parts: list[Any]) -> Node:
        word, name, *more = parts
        return _step(word, name, *(amount or _left_out(0, name) for amount in more))

    def _logic(self, parts: list[Node], word: str) -> Node:
        return LogicNode(parts[0].start, parts[-1].end, tuple(parts), word) if parts[1:] else parts[0]

    def any(self, parts: list[Node]) -> Node:
        return self._logic(parts, "or")

    def all(self, parts: list[Node]) -> Node:
        return self._logic(parts, "and")

    def negation(self, parts: list[Any]) -> Node:
        return LogicNode(parts[0].start_pos, parts[1].end, (parts[1],), "not")

    def comparison(self, parts: list[Any]) -> Any:
        left, sign, right = parts
        return ComparisonNode(left.start, right.end, (left, right), _word(sign)) if sign else left

    def sum(self, parts: list[Any]) -> Node:
        return SumNode(parts[0].start, parts[-1].end, tuple(parts[::2]), "+" + "".join(parts[1::2]))

    def signed(self, parts: list[Any]) -> Node:
        return SumNode(parts[0].start_pos, parts[-1].end, tuple(parts[1::2]), "".join(parts[::2]))

    factor = signed

    def product(self, parts: list[Any]) -> Node:
        signs = "".join("/" if sign in "/÷" else "x" for sign in parts[1::2])
        return ProductNode(parts[0].start, parts[-1].end, tuple(parts[::2]), "x" + signs)

    def money(self, parts: list[Any]) -> Node:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        coins = tuple(UnitNode(amount.start, unit.end_pos, (amount,), _word(unit)) for amount, unit in pairs)
        return SumNode(coins[0].start, coins[-1].end, coins, "+" * len(coins)) if coins[1:] else coins[0]

    def call(self, parts: list[Any]) -> Node:
        return CallNode(parts[0].start_pos, parts[-1].end_pos, tuple(parts[1:-1]), parts[0].lower())

    def dice(self, parts: list[Any]) -> Node:
        found = re.fullmatch(r"\d* ?d(\d+|%)(.*)", parts[1].lower())
        assert found
        sides = _number(found[1].replace("%", "100"), *_span(parts[1]))
        return self._dice(parts[0], parts[1], sides, found[2], sides.end)

    def dice_of(self, parts: list[Any]) -> Node:
        bracket, token, sides, close, keep = parts
        inside = BracketNode(token.end_pos - 1, close.end_pos, (sides,))
        return self._dice(bracket, token, inside, (keep or "").lower(), (keep or close).end_pos)

    def _dice(self, bracket: Node | None, token: Token, sides: Node, suffix: str, end: int) -> Node:
        written, start = token.lower().partition("d")[0].strip(), _span(token)[0]
        if bracket and written:
            raise Misreading(bracket.start, end, "Put x or + between the bracket and the dice.")
        number = bracket or _number(written or "1", start, end)
        try:
            penetrating, keep = read_keeping(suffix[:12])
            digits = isinstance(sides, NumberNode) and sides.number == 66
            # What only a run can know is given a value that passes.
            many = int(number.number) if isinstance(number, NumberNode) else 0
            faces = int(sides.number) if isinstance(sides, NumberNode) else 0
            Pool(many or abs(keep) or 1, faces or 2, penetrating, keep, digits).checked()
        except BadInput as error:
            raise Misreading(number.start, end, str(error)) from None
        return DiceNode(number.start, end, (number, sides), penetrating, keep, digits)

    def bracket(self, parts: list[Any]) -> Node:
        return BracketNode(parts[0].start - 1, parts[1].end_pos, (parts[0],))

    def number(self, parts: list[Token]) -> Node:
        return _number(parts[0], *_span(parts[0]))

    def name(self, parts: list[Token]) -> Node:
        return NameNode(*_span(parts[0]), (), parts[0].lower())

    def text(self, parts: list[Token]) -> Node:
        return TextNode(*_span(parts[0]), (), ())


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", start=["line", "formula"], transformer=_Builder(), g_regex_flags=re.IGNORECASE)


def parse(text: str, start: str) -> Any:
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        expected = getattr(error, "accepts", None) or getattr(error, "allowed", ())
        raise explain(text, None if ended else error.pos_in_stream or 0, set(expected), start == "line") from None
