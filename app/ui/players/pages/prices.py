"""The price list."""

from collections.abc import Iterator
from functools import partial

from app.ui.players.flow import GAP, Group, Row, Sheet, flow, inner_width
from app.ui.players.marks import Box, Mark, Words, advance, height_of, underline
from app.views.public.bulletin import Bulletin, PriceGroup, PriceLine

COLUMN = 400
LINE = 28
SHORT = 24  # A line of no more letters than this always fits, so a long list need not be measured.


def sheets(bulletin: Bulletin, body: Box) -> list[Sheet]:
    columns = body.columns(max(1, int(body.width // COLUMN)), GAP)
    width = inner_width(columns)
    return flow(
        (
            Group(_head(shelf, width), [_ware(ware, shelf.sold_out, width) for ware in shelf.wares])
            for shelf in bulletin.shelves
        ),
        columns,
        in_order=False,
    )


def _head(shelf: PriceGroup, width: float) -> Row:
    reminder = height_of(shelf.reminder, 18, width, most_lines=3)

    def draw(box: Box) -> Iterator[Mark]:
        title, rest = box.cut_top(34)
        if shelf.sold_out:
            title, stamp = title.cut_right(120)
            yield Words(stamp, "Sold out", 22, "bold", "bad", "right")
        yield Words(title, shelf.category, 25, "serif", "muted" if shelf.sold_out else "accent")
        yield Words(rest.cut_top(reminder)[0], shelf.reminder, 18, tone="muted")
        yield underline(box.inset(0, 1))

    return Row(38 + reminder + 3 * bool(reminder), draw)


def _ware(ware: PriceLine, sold_out: bool, width: float) -> Row:
    if len(ware.name) + len(ware.detail) + len(ware.price) <= SHORT:
        return Row(LINE, partial(_one_line, ware, sold_out))
    room = width - advance(ware.price, 20) - GAP
    if advance(ware.name, 20) + advance(ware.detail, 18) + 10 <= room:
        return Row(LINE, partial(_one_line, ware, sold_out))
    name, detail = height_of(ware.name, 20, room) + 4, height_of(ware.detail, 18, width, most_lines=2)

    def draw(box: Box) -> Iterator[Mark]:
        top, under = box.cut_top(name)
        yield from _one_line(PriceLine(ware.name, "", ware.price), sold_out, top)
        yield Words(under, ware.detail, 18, tone="muted")

    return Row(name + detail, draw)


def _one_line(ware: PriceLine, sold_out: bool, box: Box) -> Iterator[Mark]:
    tone = "muted" if sold_out else "ink"
    name, price = box.cut_right(advance(ware.price, 20) + 1, GAP - 1)
    if ware.detail:
        name, detail = name.cut_left(min(advance(ware.name, 20) + 1, name.width - 30), 8)
        yield Words(detail, ware.detail, 18, tone="muted")
    yield Words(name, ware.name, 20, tone=tone)
    yield Words(price, ware.price, 20, tone=tone, align="right")
