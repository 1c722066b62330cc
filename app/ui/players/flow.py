"""Pours groups of rows into columns, and columns into as many sheets as they need."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct, structs

from app.ui.players.marks import Box, Mark, Words, card, underline

GAP = 12
PADDING = 14
RIM = 6
MOST_EVENED = 6  # sheets
Sheet = Callable[[], list[Mark]]  # drawn only when it comes up


class Strip(Struct, frozen=True):
    height: float
    draw: Callable[[Box], Iterable[Mark]]


class Group(Struct, frozen=True):
    """A card. If it has to be split, its head is repeated."""

    head: Strip
    rows: Sequence[Strip] = ()
    ruled: bool = False
    most_air: float = 8  # added to each row, where the sheet has room

    @property
    def height(self) -> float:
        return self.head.height + sum(row.height for row in self.rows) + 2 * RIM


def inner_width(columns: Sequence[Box]) -> float:
    return columns[0].width - 2 * PADDING


def flow(groups: Iterable[Group], columns: Sequence[Box], *, in_order: bool = True) -> list[Sheet]:
    """Unless they must stay `in_order`, a small group may fill a gap in an earlier column of its sheet."""
    groups, height, across = list(groups), columns[0].height, len(columns)
    reach = 1 if in_order else across
    stacks = _stack(groups, height, reach)
    # The lowest columns that need no more sheets, so that the last sheet is not left nearly bare.
    room = -(-len(stacks) // across) * across
    low = max((group.height for group in groups if group.height <= height), default=height / 2)
    while height - low > 2 * GAP and room <= MOST_EVENED * across:
        middle = (low + height) / 2
        if len(lower := _stack(groups, middle, reach)) <= room:
            stacks, height = lower, middle
        else:
            low = middle
    while len(stacks) < room and len(stacks[-1]) > 1:  # rather than leave a column bare
        stacks.append([stacks[-1].pop()])
    return [partial(_draw, stacks[at : at + across], columns) for at in range(0, len(stacks), across)]


def _stack(groups: Iterable[Group], height: float, reach: int) -> list[list[Group]]:
    stacks: list[list[Group]] = [[]]
    used = [0.0]
    for group in (piece for whole in groups for piece in _split(whole, height)):
        needed, open_stacks = group.height, range((len(stacks) - 1) // reach * reach, len(stacks))
        index = next((at for at in open_stacks if not stacks[at] or used[at] + needed <= height), len(stacks))
        if index == len(stacks):
            stacks.append([])
            used.append(0)
        stacks[index].append(group)
        used[index] += needed + GAP
    return stacks


def _split(group: Group, height: float) -> list[Group]:
    pieces: list[list[Strip]] = [[]]
    used, room = 0.0, height - Group(group.head).height
    for row in group.rows:
        if pieces[-1] and used + row.height > room + 0.01:
            pieces.append([])
            used = 0
        pieces[-1].append(row)
        used += row.height
    return [structs.replace(group, rows=rows) for rows in pieces]


def _air(stack: Sequence[Group], height: float) -> float:
    """What each row could have of the room that is left."""
    spare = height + GAP - sum(group.height + GAP for group in stack)
    return spare / (sum(len(group.rows) for group in stack) or 0.01)


def _draw(stacks: Sequence[Sequence[Group]], columns: Sequence[Box]) -> list[Mark]:
    marks: list[Mark] = []
    most = min((group.most_air for stack in stacks for group in stack), default=0)
    air = max(0, min(most, *(_air(stack, columns[0].height) for stack in stacks)))
    for stack, rest in zip(stacks, columns, strict=False):
        for group in stack:
            box, rest = rest.cut_top(group.height + air * len(group.rows), GAP)
            head, inside = box.inset(PADDING, RIM).cut_top(group.head.height)
            marks += [card(box), *group.head.draw(head)]
            for index, row in enumerate(group.rows):
                line, inside = inside.cut_top(row.height + air)
                if group.ruled and index:
                    marks.append(underline(line.cut_top(1)[0]))
                marks += row.draw(line.inset(0, air / 2))
    return marks


def enlarged(lay_out: Callable[[Box], list[Sheet]], body: Box, *zooms: float) -> list[Sheet]:
    """At the first of the zooms that needs no more sheets than the usual size does."""
    usual: list[Sheet] = []
    for zoom in zooms:
        sheets = lay_out(body.scaled(1 / zoom))
        if len(sheets) == 1 or len(sheets) <= len(usual := usual or lay_out(body)):
            return [partial(_zoomed, sheet, zoom) for sheet in sheets]
    return usual or lay_out(body)


def _zoomed(sheet: Sheet, zoom: float) -> list[Mark]:
    return [
        structs.replace(mark, box=mark.box.scaled(zoom), size=int(mark.size * zoom))
        if isinstance(mark, Words)
        else structs.replace(mark, box=mark.box.scaled(zoom))
        for mark in sheet()
    ]


def notice(text: str, body: Box) -> list[Sheet]:
    return [lambda: [Words(body.inset(80), text, 34, "serif", "muted", "centre")]]
