"""Pours groups of rows into columns, and columns into as many sheets as they need."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct, structs

from app.ui.players.marks import Box, Mark, Words, card

GAP = 12
PADDING = 14
RIM = 6
Sheet = Callable[[], list[Mark]]  # drawn only when it comes up


class Row(Struct, frozen=True):
    height: float
    draw: Callable[[Box], Iterable[Mark]]


class Group(Struct, frozen=True):
    """A card. If it has to be split, its head is repeated."""

    head: Row
    rows: Sequence[Row] = ()

    @property
    def height(self) -> float:
        return self.head.height + sum(row.height for row in self.rows) + 2 * RIM


def inner_width(columns: Sequence[Box]) -> float:
    return columns[0].width - 2 * PADDING


def flow(groups: Iterable[Group], columns: Sequence[Box]) -> list[Sheet]:
    groups, height = list(groups), columns[0].height
    stacks = _stack(groups, height)
    # The lowest columns that need no more sheets, so that the last sheet is not left nearly bare.
    room, low = -(-len(stacks) // len(columns)) * len(columns), max((group.height for group in groups), default=0)
    while height - low > 2 * GAP:
        middle = (low + height) / 2
        if len(lower := _stack(groups, middle)) <= room:
            stacks, height = lower, middle
        else:
            low = middle
    return [partial(_draw, stacks[at : at + len(columns)], columns) for at in range(0, len(stacks), len(columns))]


def _stack(groups: Iterable[Group], height: float) -> list[list[Group]]:
    stacks: list[list[Group]] = [[]]
    used = 0.0
    for group in (piece for whole in groups for piece in _split(whole, height)):
        if stacks[-1] and used + group.height > height:
            stacks.append([])
            used = 0
        stacks[-1].append(group)
        used += group.height + GAP
    return stacks


def _split(group: Group, height: float) -> list[Group]:
    pieces: list[list[Row]] = [[]]
    used, room = 0.0, height - Group(group.head).height
    for row in group.rows:
        if pieces[-1] and used + row.height > room + 0.01:
            pieces.append([])
            used = 0
        pieces[-1].append(row)
        used += row.height
    return [Group(group.head, rows) for rows in pieces]


def _draw(stacks: Sequence[Sequence[Group]], columns: Sequence[Box]) -> list[Mark]:
    marks: list[Mark] = []
    for stack, rest in zip(stacks, columns, strict=False):
        for group in stack:
            box, rest = rest.cut_top(group.height, GAP)
            marks.append(card(box))
            inside = box.inset(PADDING, RIM)
            for row in (group.head, *group.rows):
                line, inside = inside.cut_top(row.height)
                marks += row.draw(line)
    return marks


def enlarged(lay_out: Callable[[Box], list[Sheet]], body: Box, *zooms: float) -> list[Sheet]:
    """At the first of the zooms with which one sheet is enough, or else at the usual size."""
    for zoom in zooms:
        sheets = lay_out(body.scaled(1 / zoom))
        if len(sheets) == 1:
            return [partial(_zoomed, sheets[0], zoom)]
    return lay_out(body)


def _zoomed(sheet: Sheet, zoom: float) -> list[Mark]:
    return [
        structs.replace(mark, box=mark.box.scaled(zoom), size=int(mark.size * zoom))
        if isinstance(mark, Words)
        else structs.replace(mark, box=mark.box.scaled(zoom))
        for mark in sheet()
    ]


def notice(text: str, body: Box) -> list[Sheet]:
    return [lambda: [Words(body.inset(80), text, 34, "serif", "muted", "centre")]]


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
