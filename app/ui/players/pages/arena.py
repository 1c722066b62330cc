"""The bout, blow by blow."""

from collections.abc import Iterator, Sequence

from app.ui.players.flow import GAP, PADDING, Sheet, notice
from app.ui.players.marks import SMALLEST, Box, Mark, Words, advance, card, gauge, height_of
from app.views.downtime.public import PublicBout, PublicGladiator
from app.views.public.bulletin import Bulletin
from rules.downtime.bout import Round
from rules.money import money
from rules.words import dotted


def sheets(bulletin: Bulletin, body: Box) -> list[Sheet]:
    bout = bulletin.bout
    return [lambda: list(_bout(bout, body))] if bout else notice("The sand is raked, and nobody is fighting.", body)


def _bout(bout: PublicBout, body: Box) -> Iterator[Mark]:
    fighter, *opponents = bout.sides
    endings = {"won": f"{fighter.name} wins", "lost": f"{fighter.name} loses", "drawn": "A draw"}
    stage = endings.get(bout.ending) or (f"Round {bout.round}" if bout.round else "The bout is about to begin")
    banner, rest = body.cut_top(72, GAP)
    yield card(banner, "accent", "accent")
    title, stakes = banner.inset(PADDING + 6, 4).columns(2, GAP)
    yield Words(title, stage, 38, "serif", "on_accent")
    terms = dotted(f"Purse: {money(bout.purse)}", "To the death" if bout.to_the_death else "")
    yield Words(stakes, terms, 28, tone="on_accent", align="right")
    ring, rest = rest.cut_top(200 if len(opponents) < 3 else 330, GAP)
    left, right = ring.columns(2, 90)
    yield Words(ring.inset(left.width), "vs", 34, "serif", "brass", "centre")
    yield from _side([fighter], left, bout.to_the_death)
    yield from _side(opponents, right, bout.to_the_death)
    yield from _blows(bout.rounds, rest)


def _side(gladiators: Sequence[PublicGladiator], box: Box, to_the_death: bool) -> Iterator[Mark]:
    yield card(box)
    across = 1 if len(gladiators) <= 5 else 2
    down = -(-len(gladiators) // across)
    inside = box.inset(PADDING + 6, 8)
    height = min(130, inside.height / down)
    columns = inside.inset(0, (inside.height - height * down) / 2).columns(across, 20)
    size = 44 if height > 100 else 28 if height > 60 and across == 1 else 20
    for index, who in enumerate(gladiators):
        cell = columns[index // down].cut_top(height * (index % down))[1].cut_top(height)[0].inset(0, 4)
        top, under = cell.cut_top(cell.height * 0.66)
        left = f"{who.hp_left}/{who.hp} hp" if who.hp_left else "Fallen" if to_the_death else "Yields"
        name, hp = top.cut_right(advance(left, min(size, 32), "bold") + 1, GAP)
        if len(gladiators) == 1 and advance(who.name, SMALLEST, "serif") > name.width:
            name = Box(name.x, top.y - 24, name.width, top.height + 24)  # A long name wraps into the room above.
        yield Words(name, who.name, size, "serif", "ink" if who.hp_left else "muted")
        yield Words(hp, left, min(size, 32), "bold", "ink" if who.hp_left else "bad", "right")
        yield from gauge(
            under.inset(0, under.height * 0.18), who.hp_left / who.hp, "good" if 3 * who.hp_left > who.hp else "bad"
        )


def _blows(rounds: Sequence[Round], box: Box) -> Iterator[Mark]:
    """As many of the latest as fit, the newest last."""
    yield card(box)
    rest = box.inset(PADDING + 6, 12)
    if not rounds:
        yield Words(rest, "No blow has been struck.", 26, tone="muted", align="centre")
    shown: list[tuple[str, bool, float]] = []
    room = rest.height
    lines = [(line, not at) for each in rounds for at, line in enumerate((each.heading, *each.blows))]
    for blow, heading in reversed(lines):
        height = height_of(blow, 26, rest.width, most_lines=2) + 6
        if (room := room - height) < 0:
            break
        shown.insert(0, (blow, heading, height))
    for blow, heading, height in shown:
        line, rest = rest.cut_top(height)
        yield Words(line, blow, 26, tone="brass" if heading else "ink")
