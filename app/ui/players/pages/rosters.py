"""Each character with their retainers and henchmen."""

from collections.abc import Iterator
from functools import partial

from app.ui.players.flow import GAP, Group, Row, Sheet, dotted, enlarged, flow, inner_width, notice
from app.ui.players.marks import Box, Mark, Words, advance, height_of, underline
from app.views.public.bulletin import Bulletin, Member, Retinue
from rules.money import money
from rules.words import capital

COLUMN = 540
LINE = 29
FEW_LINES = 10  # may fit in one wide column


def sheets(bulletin: Bulletin, body: Box) -> list[Sheet]:
    if not bulletin.retinues:
        return notice("The party has yet to gather.", body)
    lines = sum(2 + len(retinue.followers) for retinue in bulletin.retinues)
    return enlarged(partial(_lay_out, bulletin), body, *((1.6, 1.13) if lines <= FEW_LINES else (1.13,)))


def _lay_out(bulletin: Bulletin, body: Box) -> list[Sheet]:
    columns = body.columns(max(1, int(body.width // COLUMN)), GAP)
    width = inner_width(columns)
    groups = [
        Group(_head(retinue, width), [_follower(who, width) for who in retinue.followers])
        for retinue in bulletin.retinues
    ]
    if bulletin.fund:
        fund = f"Party fund: {money(bulletin.fund)}"
        groups.append(Group(Row(36, lambda box: [Words(box, fund, 24, "serif")])))
    return flow(groups, columns)


def _figures(who: Member) -> tuple[str, str]:
    return "" if who.hp is None else f"{who.hp:,} hp", "" if who.ac is None else f"AC {who.ac}"


def _purse(who: Member) -> str:
    return "" if who.purse is None else money(who.purse)


def _head(retinue: Retinue, width: float) -> Row:
    who = retinue.leader
    if who is None:
        return Row(40, lambda box: [Words(box, "Without a master", 26, "serif", "muted")])
    calling = dotted(who.calling, retinue.player)
    beside = min(advance(calling, 21) + 2, width * 0.5)
    alone = advance(who.name, 22, "serif") > width - beside - GAP  # A long name gets the whole width.
    top = max(36, height_of(who.name, 22, width, "serif"))
    slots = f"{len(retinue.followers)}/{retinue.slots}\u00a0followers"
    figures = dotted(calling if alone else "", *_figures(who), who.weapon, _purse(who), slots)
    doing = dotted("On the delve", ", ".join(retinue.roles)) if who.below else capital(who.doing)
    middle, bottom = height_of(figures, 20, width, most_lines=2) + 2, height_of(doing, 20, width, most_lines=2)

    def draw(box: Box) -> Iterator[Mark]:
        first, rest = box.cut_top(top)
        name, right = first.cut_right(beside, GAP)
        yield Words(first if alone else name, who.name, 28, "serif", "accent")
        if not alone:
            yield Words(right, calling, 21, align="right")
        second, rest = rest.cut_top(middle)
        yield Words(second, figures, 20, tone="muted")
        if doing:
            yield Words(rest.cut_top(bottom)[0], doing, 20, tone="brass")
        if retinue.followers:
            yield underline(box.inset(0, 2))

    return Row(top + middle + bottom + (9 if retinue.followers else 3), draw)


def _follower(who: Member, width: float) -> Row:
    morale = "" if who.morale is None else f"morale {who.morale}"
    more = capital(dotted(who.alignment, morale, _purse(who), who.doing))
    name_width = width * 0.24
    alone = advance(who.name, 18, "bold") > name_width  # A long name gets a line of its own.
    above = height_of(who.name, 21, width, "bold") + 3 if alone else 0
    under = height_of(more, 18, width - GAP, most_lines=2)
    weapon_width = width * 0.5 - 122 - 3 * 6 - GAP
    line = max(LINE, height_of(who.weapon, 18, weapon_width, most_lines=2) + 2)

    def draw(box: Box) -> Iterator[Mark]:
        own, rest = box.cut_top(above)
        first, second = rest.cut_top(line)
        name, rest = first.cut_left(name_width, 10)
        yield Words(own if alone else name, who.name, 21, "bold" if who.retainer else "plain")
        calling, rest = rest.cut_left(width * 0.26, 2)
        yield Words(calling, who.calling, 20, tone="ink" if who.retainer else "muted")
        hp, rest = rest.cut_left(62, 6)
        ac, weapon = rest.cut_left(60, GAP)
        for cell, figure in zip((hp, ac), _figures(who), strict=True):
            yield Words(cell, figure, 20, align="right")
        yield Words(weapon, who.weapon, 20, tone="muted")
        if more:
            yield Words(second.cut_top(under)[0].cut_left(GAP)[1], more, 18, tone="brass")

    return Row(above + line + (under + 3 if more else 0), draw)
