"""Who is doing what, what has come of it, and what is coming."""

from collections.abc import Iterator, Sequence
from functools import partial

from app.ui.players.flow import GAP, PADDING, Group, Row, Sheet, enlarged, flow, inner_width, notice
from app.ui.players.marks import SMALLEST, Box, Mark, Words, advance, card, gauge, height_of
from app.views.public.bulletin import Bulletin, Downtime, Event, PublicDoer

MOST_COMING = 3
AIR = 7


def sheets(bulletin: Bulletin, body: Box) -> list[Sheet]:
    downtime = bulletin.downtime
    if downtime is None or not downtime.doers:
        return notice("The party has yet to gather.", body)
    left, right = body.cut_right(body.width * 0.32, GAP + 4)
    doers = [doer for doer in downtime.doers if doer.orders or not doer.retainer]

    def lay_out(box: Box) -> list[Sheet]:
        rows = [_doer(doer, inner_width([box])) for doer in doers]
        return flow([Group(Row(0, lambda _: ()), rows, ruled=True, most_air=30)], [box])

    def beside_news(sheet: Sheet) -> list[Mark]:
        return [*sheet(), *_news(downtime, right)]

    return [partial(beside_news, sheet) for sheet in enlarged(lay_out, left, 1.4, 1.2)]


def _doer(doer: PublicDoer, width: float) -> Row:
    name_width = width * 0.3
    room = width - name_width - GAP
    first, *later = doer.orders or [None]
    doing = height_of(first.doing, 23, room, most_lines=2) if first else 0
    more = f", and {len(later) - 1} more" if len(later) > 1 else ""
    then = f"Then: {later[0].doing}{more}" if later and later[0] else ""
    after = height_of(then, 18, room, most_lines=2)
    alone = advance(doer.name, SMALLEST, "serif") > name_width  # A long name gets the whole width.
    above, name = (height_of(doer.name, 20, width, "serif") + 4, 0) if alone else (0, 30)

    def draw(box: Box) -> Iterator[Mark]:
        own, rest = box.inset(0, AIR).cut_top(above)
        who, what = rest.cut_left(name_width, GAP)
        top, under = who.cut_top(name)
        yield Words(own if alone else top, doer.name, 24, "serif")
        yield Words(under.cut_top(22)[0], doer.calling, 18, tone="muted")
        if first is None:
            yield Words(what, "No orders", 22, tone="muted")
            return
        top, rest = what.cut_top(doing + 1)
        yield Words(top, first.doing, 23)
        when, rest = rest.cut_top(23)
        if first.done is not None:
            bar, when = when.cut_left(when.width * 0.16, 10)
            yield from gauge(bar.inset(0, 7), first.done, "accent")
        yield Words(when, first.when, 19, tone="brass")
        if then:
            yield Words(rest.cut_top(after)[0], then, 18, tone="muted")

    return Row(above + max(name + 22, doing + 24 + after) + 2 * AIR, draw)


def _news(downtime: Downtime, box: Box) -> Iterator[Mark]:
    if coming := downtime.coming[:MOST_COMING]:
        height = 52 + sum(_height(event, box.width - 2 * PADDING, 2) for event in coming)
        box, under = box.cut_top(box.height - height - GAP, GAP)
        yield from _events("Coming up", coming, under, 2)
    yield from _events("Lately", downtime.lately, box, 5)


def _height(event: Event, width: float, most_lines: int) -> float:
    return 22 + height_of(event.text, 20, width, most_lines=most_lines) + 10


def _events(title: str, events: Sequence[Event], box: Box, most_lines: int) -> Iterator[Mark]:
    yield card(box)
    head, rest = box.inset(PADDING, 6).cut_top(38)
    yield Words(head, title, 25, "serif", "accent")
    if not events:
        yield Words(rest.cut_top(26)[0], "No news yet.", 20, tone="muted")
    for event in events:
        height = _height(event, rest.width, most_lines)
        if height > rest.height:
            return
        line, rest = rest.cut_top(height - 10, 10)
        date, text = line.cut_top(22)
        yield Words(date, event.date, 18, tone="brass")
        yield Words(text, event.text, 20)
