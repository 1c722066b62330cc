"""Runs the cases of a haul, and of a bout's odds."""

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime.rulings import edit_gladiator
from app.actions.followers import dismiss
from app.actions.haul import add_find
from app.actions.items import sell_item
from app.actions.party import retire
from app.views.base import state
from app.views.downtime.bouts import odds_of_bout
from app.views.stash import stash
from rules.downtime.bout import Gladiator
from rules.settlement import DelveReport, ReturnFigures
from tests.downtime import DowntimeGM


def haul(run, given):
    gm, purse = run.gm, given["purse_cp"]
    pcs = [gm.character(f"Hero {n}", purse=purse, charisma=18) for n in range(given["pcs"])]
    master = pcs[0] if pcs else gm.character("Stay-at-home")
    retainers = [
        gm.follower(master, f"Squire {n}", class_name="Fighter", purse=purse) for n in range(given["retainers"])
    ]
    party = pcs + retainers
    gm.start_session()
    delve = gm.do(leave_on_delve, party)
    gm.do(add_find, delve, f"{given.get('coins_cp', 0)} cp")
    gm.do(add_find, delve, f"monsters {given.get('monster_xp', 0)} xp")
    valuables = {gm.do(add_find, delve, f"jewel {each['value_cp']} cp"): each for each in given.get("valuables", ())}
    stashed = frozenset(find for find, each in valuables.items() if each["fate"] == "stash")
    takers = {find: party[each["taker"]] for find, each in valuables.items() if each["fate"] == "take"}
    run.act(return_from_delve, DelveReport(ReturnFigures(1), stashed=stashed, takers=takers))
    if given.get("sell_stash"):
        for index in given.get("retire", ()):
            gm.do(retire if index < len(pcs) else dismiss, party[index])
        for item in stash(run.campaign):
            for _ in range(item.quantity):  # Like jewels share a line, but each is sold in turn.
                run.act(sell_item, item.id, 1, item.price)
    return {
        "xp": [gm[who].xp for who in party],
        "purses_cp": [gm[who].purse for who in party],
        "fund_cp": state(run.campaign).fund,
    }


def bout_odds(run, given):
    gm = DowntimeGM(run.campaign)
    order_id = gm.order(gm.character(hp=1), "arena")
    gm.advance(7, purse=[1], opponent=[1])
    for index, side in enumerate(("fighter", "opponent")):
        run.act(edit_gladiator, order_id, index, Gladiator(side, 1, **given[side]))
    chances = odds_of_bout(run.campaign, order_id)
    return {ending.value: round(1000 * chance) for ending, chance in chances.items()}


RUNNERS = {"haul": haul, "bout_odds": bout_odds}
