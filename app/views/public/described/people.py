"""Who there is, and what they are doing."""

from collections.abc import Iterable

from app.views.public.bulletin import Bulletin, Member, OrderLine, PublicDoer, Retinue
from app.views.public.described.parts import Card, Description, Row, Segment, event_rows, lines, list_of
from rules.money import money
from rules.words import capital, dotted

UNKNOWN_HP = 10  # boxes
NOBODY_YET = "The party has yet to gather."


def _coins(amount: int | None, before: str = "") -> str:
    return "" if amount is None else f"{before}{money(amount)}".replace(" ", "\u00a0")


def _hit_points(who: Member) -> str:
    if who.hp is None:
        return ""
    return f"{max(0, who.hp - who.wounds):,}/{who.hp:,} hp" if who.wounds else f"{who.hp:,} hp"


def member_row(who: Member, retinue: Retinue | None = None) -> Row:
    """With their retinue, if they lead it."""
    abilities = dotted(*(f"{name}\u00a0{score}" for name, score in who.abilities))
    if retinue:
        slots = f"{retinue.led} of {retinue.slots} followers".replace(" ", "\u00a0")
        doing = dotted("On the delve", ", ".join(retinue.roles)) if who.below else capital(who.doing)
        detail, notes = dotted(who.calling, retinue.player), lines(dotted(who.weapon, _coins(who.purse), slots), doing)
        more = dotted(who.alignment, abilities)
    else:
        morale = "" if who.morale is None else f"morale {who.morale}"
        detail = dotted(who.calling, who.weapon)
        notes = lines(capital(dotted(who.alignment, morale, _coins(who.purse), who.doing)))
        more = capital(dotted(_coins(who.fee, "fee "), abilities))
    return Row(
        who.name,
        detail,
        (_hit_points(who), "" if who.ac is None else f"AC {who.ac}"),
        notes,
        lines(more, ", ".join(who.gear), *who.particulars),
        tone="strong" if who.retainer else "",
        boxes=UNKNOWN_HP if who.hp is None else who.hp,
        ticked=who.wounds,
    )


def retinue_card(retinue: Retinue) -> Card:
    nobody = Row(f"{retinue.player}'s followers" if retinue.player else "Without a master", tone="muted")
    head = member_row(retinue.leader, retinue) if retinue.leader else nobody
    return Card(head, tuple(map(member_row, retinue.followers)))


def rosters(news: Bulletin) -> Description:
    cards = list(map(retinue_card, news.retinues))
    if cards and (news.fund or news.stash):
        fund = lines(f"Party fund: {money(news.fund)}" if news.fund else "")
        stash = lines((news.stash and f"Stash: {', '.join(news.stash)}") or "")
        cards.append(Card(Row(fund[0] if fund else "The party", small_print=stash)))
    return Description("Rosters", (Segment("", tuple(cards), NOBODY_YET),))


def order_rows(orders: Iterable[OrderLine]) -> tuple[Row, ...]:
    return tuple(Row(line.doing, notes=lines(line.when), gauge=line.done) for line in orders)


def _doer_card(doer: PublicDoer) -> Card:
    head = Row(doer.name, doer.calling + ", retainer" * doer.retainer, small_print=lines(dotted(*doer.may)))
    orders = order_rows(doer.orders) or (Row("No orders", tone="muted"),)
    return Card(head, orders, "Next orders:", paper_only=doer.retainer and not doer.orders)


def downtime(news: Bulletin) -> Description:
    assert news.downtime
    return Description(
        "Downtime",
        (
            Segment("", tuple(map(_doer_card, news.downtime.doers)), NOBODY_YET, narrow=True),
            list_of("Lately", event_rows(news.downtime.lately), aside=True),
            list_of("Coming up", event_rows(news.downtime.coming), aside=True),
        ),
    )
