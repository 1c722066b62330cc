"""Campaigns for the players' side: a crowded one, and a pair that differ only in their secrets."""

from app.actions import chronicle, delve, items, market, people, session
from app.actions.downtime import rulings
from app.actions.downtime.notes import add_dated_note
from app.actions.files import create_campaign
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.bout import Stakes
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.money import GP
from rules.sheets import ItemSheet
from tests.downtime import DowntimeGM

MARKUP = "<b>R&D</b>"
LONG = "Her Grace Wilhelmina Montmorency-Featherstonehaugh the Younger, of Over Waldgate"
KINDS = ("archer", "light infantry", "heavy infantry", "torchbearer")


def crowd(gm, names=("Osric", "Nyx", "Brand", "Aldith", "Emmet", "Magpie", "Vesper", "Thrain")):
    """Eight players and thirty followers, at the table."""
    masters = [gm.character(name, player=f"Player {n}", hp=12, ac=4, purse=500 * GP) for n, name in enumerate(names)]
    for number in range(30):
        gm.follower(masters[number % 8], f"Follower {number}", kind=KINDS[number % 4], hp=4)
    gm.start_session()
    return masters


def twin(path, secrets):
    """The same evening in the open; with `secrets`, one of every kind behind it. It ends with a bout waiting."""
    gm = DowntimeGM(create_campaign(path, "Twins"))
    notes = {"notes": "SECRET grudge"} if secrets else {}
    osric = gm.character("Osric", player="Ann", level=3, hp=20, ac=3, purse=900 * GP, **notes)
    thief = {"class_name": "Thief", "hp": 4, "purse": 50 * GP}
    nyx, kit = gm.character("Nyx", player="Bo", xp=1150, **thief), gm.character("Kit", player="Cy", level=4, **thief)
    sage = gm.character("Sage", player="Di", class_name="Magic-user", purse=9000 * GP)
    gm.follower(nyx, "Wat", hp=4, **notes)
    gm.item(sage, "Staff")
    gm.item(sage, "Staff", **{"true_name": "SECRET of power", "charges": 9, **notes} if secrets else {})
    gm.start_session()
    gm.do(market.buy, osric, {"Oil": 2}, dice={"shortage": [1]})
    gm.order(osric, "arena")
    gm.order(sage, "research", ResearchPlan("Frost Lance", level=1, approved=True))
    if secrets:
        gm.order(nyx, "assassination", AssassinationPlan("SECRET target", hit_dice=1))
        gm.order(kit, "theft", TheftPlan())
        gm.order(kit, "racketeering", until_stopped=True)
        gm.do(items.record_item, osric, ItemSheet("SECRET dagger", secret=True))
        gm.do(people.gain_or_spend, osric, -7 * GP, "SECRET bribe", True)
        gm.do(people.gain_or_spend, None, 11 * GP, "SECRET windfall", True)
        gm.do(add_dated_note, 9, "SECRET ambush")
    gm.do(add_dated_note, 10, "Market day", secret=False)
    crimes = {"bounty": [3], "skill": [8, 8], "save": [1], "hit_die": [3]} if secrets else {}
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[12], **crimes)
    bout = gm.queue(osric)[0].id
    if secrets:
        gm.do(rulings.set_stakes, bout, Stakes(gm.ruling(bout).stakes.purse, bet=100 * GP))
    gm.do(rulings.fight, bout, 1, dice={"initiative": [6, 1], "attack": [19, 1], "damage": [2]})
    if secrets:
        gm.do(chronicle.add_note, chronicle.Note("SECRET clue"))
    return gm


def finish_twin(gm):
    """Osric wins, and so does any bet, and the session ends."""
    gm.do(rulings.end_bout, gm.queue(1)[0].id, rulings.Ending.WON)
    gm.do(session.end_session)


def start_again(gm):
    gm.start_session()


def go_below(gm):
    """With Kit, who may have to break off a racket for it."""
    gm.do(delve.leave_on_delve, [1, 3], overrule=True)


SCENES = (finish_twin, start_again, go_below)
