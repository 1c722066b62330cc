"""The role order, whose turn it is, what the town has left, and the news."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from app.ui.players.flow import GAP, PADDING, Sheet, notice
from app.ui.players.marks import (
    LEADING,
    SMALLEST,
    Box,
    Mark,
    Plate,
    Pointer,
    Words,
    advance,
    card,
    height_of,
    underline,
)
from app.views.public.bulletin import Bulletin, Phase, TownVisit, Turn
from rules.money import money
from rules.words import capital, counted, dotted, signed

LOWEST_ROW, HIGHEST_ROW = 66, 104
MOST_ROLLS = 3


def sheets(bulletin: Bulletin, body: Box) -> list[Sheet]:
    town = bulletin.town
    if town is None:
        return notice("The town opens when the next session starts.", body)
    left, right = body.columns(2, GAP + 4)
    most = int(left.height // LOWEST_ROW)

    def sheet(order: Sequence[Turn]) -> list[Mark]:
        return [*_order(order, left), *_state(town, bulletin, right)]

    return [partial(sheet, town.order[at : at + most]) for at in range(0, len(town.order) or 1, most)]


def _order(order: Sequence[Turn], box: Box) -> Iterator[Mark]:
    yield card(box)
    rest = box.inset(6, 6)
    height = min(HIGHEST_ROW, rest.height // (len(order) or 1))
    large, small = (34, 23) if height > 84 else (28, 20)
    for index, turn in enumerate(order):
        row, rest = rest.cut_top(height)
        if index < len(order) - 1:
            yield underline(row.inset(8))
        mark, words = row.inset(8, (height - 1.25 * (large + small)) / 2).cut_left(34, 6)
        if turn.acting:
            yield Plate(row, "selection", "", 5)
            yield Pointer(mark.inset(7, (mark.height - 24) / 2), "accent")
        else:
            yield Words(mark, str(turn.place), 22, "serif", "muted", "centre")
        who, roles = words.cut_right(words.width * 0.36, 10)
        name, detail = who.cut_top(large * 1.25)
        purse = "" if turn.purse is None else money(turn.purse)
        about = dotted(turn.player, purse, capital(turn.hindrance), "locked out" * turn.locked_out)
        if advance(turn.character, SMALLEST, "serif") > name.width:  # A long name takes the whole height.
            yield Words(Box(who.x, row.y, who.width, row.height), dotted(turn.character, about), SMALLEST)
        else:
            yield Words(name, turn.character, large, "serif", "muted" if turn.hindrance else "ink")
            yield Words(detail, about, small, tone="muted")
        yield Words(roles, (", " if len(turn.roles) > 2 else "\n").join(turn.roles), 24, tone="brass", align="right")


def _state(town: TownVisit, bulletin: Bulletin, box: Box) -> Iterator[Mark]:
    turn, rest = box.cut_top(122, GAP)
    yield from _turn(town, bulletin, turn)
    tiles, rest = rest.cut_top(92, GAP)
    hiring, silver = tiles.columns(2, GAP)
    penalty = f"{signed(-town.hiring_penalty)} to hire" if town.hiring_penalty else "No penalty"
    attempts = counted(town.attempts, "attempt") if town.attempts else ""
    yield from _tile(hiring, dotted("Hiring", attempts), penalty, bool(town.hiring_penalty))
    yield from _tile(silver, "Silver", "In stock" if town.silver_left else "None left", not town.silver_left)
    goods, rest = rest.cut_top(92 if len(town.sold_out) < 4 else 124, GAP)
    yield from _tile(goods, "Sold out", ", ".join(town.sold_out) or "Nothing", bool(town.sold_out))
    yield from _news(town, bulletin.headline, rest)


def _turn(town: TownVisit, bulletin: Bulletin, box: Box) -> Iterator[Mark]:
    if acting := bulletin.turn:
        title, then = f"{acting}'s turn", town.next_up and f"Next: {town.next_up}"
    else:
        title, then = "The party is on a delve" if bulletin.phase is Phase.DELVE else "The town visit is over", ""
    yield card(box, "accent", "accent") if acting else card(box)
    tone, inside = "on_accent" if acting else "muted", box.inset(PADDING + 6, 10)
    top, bottom = inside.cut_top(68) if then else (inside, inside)
    yield Words(top, title, 50 if acting else 34, "serif", tone)
    if then:
        yield Words(bottom, then, 24, tone=tone)


def _tile(box: Box, title: str, value: str, amiss: bool) -> Iterator[Mark]:
    yield card(box)
    top, bottom = box.inset(PADDING + 6, 10).cut_top(28)
    yield Words(top, title, 20, tone="muted")
    yield Words(bottom, value, 32, "bold" if amiss else "plain", "bad" if amiss else "ink")


def _news(town: TownVisit, headline: str, box: Box) -> Iterator[Mark]:
    """The headline, as much of the lesser news as fits, and the last roll at the foot."""
    yield card(box)
    rest, roll = box.inset(PADDING + 6, 10), list[Mark]()
    if town.last_roll:
        sums = _latest_rolls(town.last_roll.sums, rest.width, 3 * SMALLEST * LEADING)
        rest, foot = rest.cut_top(rest.height - 30 - height_of(sums, SMALLEST, rest.width, most_lines=3))
        rule, foot = foot.cut_top(4, 3)
        title, dice = foot.cut_top(23)
        roll = [
            underline(rule),
            Words(title, "Last roll", SMALLEST, tone="muted"),
            Words(dice, sums, SMALLEST, tone="brass"),
        ]
    lesser = [event.text for event in town.latest if event.text not in headline]
    heights = [height_of(text, 20, rest.width) + 4 for text in lesser]
    room = rest.height - sum(heights[:1]) - 6  # The very latest always shows.
    top, rest = rest.cut_top(min(height_of(headline, 28, rest.width, "serif"), room), 6)
    yield Words(top, headline, 28, "serif", "accent")
    for text, height in zip(lesser, heights, strict=True):
        if height > rest.height + 0.01:
            break
        line, rest = rest.cut_top(height)
        yield Words(line, text, 20, tone="muted")
    yield from roll


def _latest_rolls(sums: str, width: float, height: float) -> str:
    """One to a line. A whole bout has more than would fit."""
    sums = re.sub(r"\(.*?\)| = ", lambda part: part[0].replace(" ", "\u00a0"), sums)  # These are not to be broken.
    rolls = sums.split("; ")[-MOST_ROLLS:]
    while rolls[1:] and height_of("\n".join(rolls), SMALLEST, width, most_lines=99) > height:
        del rolls[0]
    return "\n".join(rolls)
