"""Lays out any description for the screen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from msgspec import Struct, structs

from app.ui.players.flow import GAP, Group, Sheet, Strip, enlarged, flow, inner_width, notice
from app.ui.players.marks import LEADING, Box, Face, Mark, Words, advance, gauge, height_of, underline
from app.views.public.described.parts import Card, Description, Row, Segment
from rules.words import dotted

WIDE, NARROW = 540, 390  # columns
ASIDE = 0.32  # of the width
ZOOMS = (1.6, 1.3, 1.13)
LINES_A_COLUMN = 19
SMALL, FIGURES = 18, 20
WIDEST_LETTER = 15  # near enough, so that a long list of short lines need not be measured
NO_HEAD = Strip(0, lambda _: ())


class Lettering(Struct, frozen=True):
    size: int
    face: Face
    tone: str
    note_tone: str


HEAD, BODY = Lettering(25, "serif", "accent", "muted"), Lettering(20, "plain", "ink", "brass")


def sheets(description: Description, body: Box) -> list[Sheet]:
    main = [segment for segment in description.segments if not segment.aside]
    cards = [card for segment in main for card in segment.cards if not card.paper_only]
    asides = [_headed(card, each) for each in description.segments if each.aside for card in each.cards]
    body, beside = body.cut_right(body.width * ASIDE, GAP + 4) if asides else (body, body)
    column, count = NARROW if main[0].narrow else WIDE, sum(2 + len(card.rows) for card in cards)

    def lay_out(box: Box) -> list[Sheet]:
        wanted = max(len(cards), -(-count // int(LINES_A_COLUMN * box.height / body.height)))
        columns = box.columns(max(1, min(wanted, int(box.width // column))), GAP)
        groups = (_group(card, inner_width(columns), ruled=not main[0].narrow) for card in cards)
        return flow(groups, columns, in_order=not main[0].narrow)

    room = LINES_A_COLUMN * max(1, body.width // column)
    zooms = (zoom for zoom in ZOOMS if count * zoom * zoom <= room * 1.3)
    found = enlarged(lay_out, body, *zooms) if cards else notice(main[0].empty, body)
    return [partial(_together, sheet, partial(_aside, asides, beside)) for sheet in found] if asides else found


def _together(*parts: Sheet) -> list[Mark]:
    return [mark for part in parts for mark in part()]


def _headed(card: Card, segment: Segment) -> Card:
    return structs.replace(card, head=Row(segment.heading)) if segment.heading else card


def _aside(cards: Sequence[Card], box: Box) -> list[Mark]:
    """It does not turn with the sheets, so the longest card gives up its last rows until all fit."""
    width = inner_width([box])
    kept = [min(len(card.rows), LINES_A_COLUMN) for card in cards]
    whole = [_group(structs.replace(card, rows=card.rows[:LINES_A_COLUMN]), width, ruled=False) for card in cards]

    def cut(at: int) -> Group:
        left = len(cards[at].rows) - kept[at]
        more = [_strip(Row(f"and {left:,} more", tone="muted"), BODY, (), width)] if left else []
        return structs.replace(whole[at], rows=[*whole[at].rows[: kept[at]], *more])

    groups = [cut(at) for at in range(len(cards))]
    while sum(group.height + GAP for group in groups) > box.height + GAP and any(kept):
        at = max(range(len(groups)), key=lambda at: groups[at].height * bool(kept[at]))
        kept[at] -= 1
        groups[at] = cut(at)
    return flow(groups, [box])[0]()


@lru_cache(maxsize=16)  # A town board may have hundreds of rows, and seldom changes.
def _group(card: Card, width: float, *, ruled: bool) -> Group:
    """The cells of its head and rows line up from the right."""
    columns: dict[int, set[str]] = {}
    for row in (card.head, *card.rows) if card.head else card.rows:
        for at, cell in enumerate(reversed(row.cells)):
            columns.setdefault(at, set()).add(cell)
    air = width * 0.03 if card.head and len(card.head.cells) > 2 else 1  # so that headings do not run together
    widths = [max(advance(cell, FIGURES) for cell in cells) + air for cells in columns.values()]
    head = _head(card.head, widths, width, bool(card.rows)) if card.head else NO_HEAD
    return Group(head, [_strip(row, BODY, widths, width) for row in card.rows], ruled, most_air=12)


def _head(row: Row, widths: Sequence[float], width: float, ruled: bool) -> Strip:
    strip = _strip(row, HEAD, widths, width)
    if not ruled:
        return strip
    return Strip(strip.height + 4, lambda box: [*strip.draw(box.cut_top(strip.height)[0]), underline(box.inset(0, 1))])


def _strip(row: Row, style: Lettering, widths: Sequence[float], width: float) -> Strip:
    """The detail stands beside the text if there is room, and under it if not."""
    widths = widths[: len(row.cells)] if any(row.cells) else ()
    if sum(widths) > width * 0.58:
        row, widths = structs.replace(row, cells=(), notes=(dotted(*row.cells), *row.notes)), ()
    face: Face = "bold" if row.tone == "strong" and style is BODY else style.face
    bar = width * 0.22 if row.gauge is not None and not row.notes else 0
    warning = advance(row.warning, FIGURES, "bold") + 1 if row.warning else 0
    room = width - sum(each + GAP for each in (*widths, bar, warning) if each)
    line = style.size * LEADING
    beside = (len(row.text) + len(row.detail)) * WIDEST_LETTER * style.size / BODY.size <= room or (
        advance(row.text, style.size, face) + (advance(row.detail, SMALL) + 10 if row.detail else 0) <= room
    )
    top = 3.5 + (line if beside else max(line, height_of(row.text, style.size, room, face, most_lines=8)))
    indent = width * 0.16 + 10 if row.gauge is not None and row.notes else 0
    under = [(row.detail, "muted", 0.0)] * (not beside and bool(row.detail))
    under += [(note, style.note_tone, indent) for note in row.notes]
    heights = [height_of(text, SMALL, width - inset, most_lines=3) + 1 for text, _, inset in under]
    above = 24 if row.date else 0

    def draw(box: Box) -> Iterator[Mark]:
        date, rest = box.cut_top(above)
        if row.date:
            yield Words(date, row.date, SMALL, tone="brass")
        first, rest = rest.cut_top(top)
        tone = style.tone if row.tone in ("", "strong") else row.tone
        figures: list[Mark] = []
        for cell, cell_width in zip(reversed(row.cells), widths, strict=False):
            first, place = first.cut_right(cell_width, GAP)
            figures.insert(0, Words(place, cell, FIGURES, tone="muted" if tone == "muted" else "ink", align="right"))
        if bar:
            first, place = first.cut_right(bar, GAP)
            figures += gauge(place.inset(0, (place.height - 10) / 2), row.gauge or 0, "accent")
        if warning:
            first, place = first.cut_right(warning, GAP)
            figures.insert(0, Words(place, row.warning, FIGURES, "bold", "bad", "right"))
        if beside and row.detail:
            first, place = first.cut_left(min(advance(row.text, style.size, face) + 1, first.width - 30), 8)
            figures.insert(0, Words(place, row.detail, SMALL, tone=row.tone if row.tone == "good" else "muted"))
        yield Words(first, row.text, style.size, face, tone)
        yield from figures
        for at, ((text, note_tone, inset), height) in enumerate(zip(under, heights, strict=True)):
            place, rest = rest.cut_top(height)
            if inset and not at:
                yield from gauge(place.cut_left(inset - 10)[0].cut_top(23)[0].inset(0, 7), row.gauge or 0, "accent")
            yield Words(place.cut_left(inset)[1], text, SMALL, tone=note_tone)

    return Strip(above + top + sum(heights) + 2 * bool(under), draw)
