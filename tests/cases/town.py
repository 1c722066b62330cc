"""Runs the cases of role order, the market, hiring and services."""

from app.actions.hiring import hire
from app.actions.items import record_item
from app.actions.market import buy
from app.actions.party import PlayerSheet, edit_player
from app.actions.services import repair, silver
from app.actions.session import Tallies, correct_tallies, set_sold_out, start_session
from app.views.base import ruleset
from app.views.followers import bands
from app.views.hiring import hiring_quotes
from app.views.people import item
from app.views.session import places, session, sold_out
from rules.fields import row_for
from rules.hiring import NOBODY, Drinks
from rules.money import GP
from rules.people import Alignment
from rules.sheets import ItemSheet


def roles(run, given):
    gm, came = run.gm, []
    for player in given["players"]:
        came.append(gm.character(f"{player['name']}'s hero", player=player["name"], charisma=player["charisma"]))
        gm.do(edit_player, gm[came[-1]].player_id, PlayerSheet(player["name"], player.get("was_caller", False)))
    run.act(start_session, came)
    order = places(run.campaign)
    return {
        "order": [place.player.name for place in order],
        "roles": {role.name: place.player.name for place in order for role in place.roles},
    }


def _in_town(run, given, **sheet):
    character = run.gm.character(purse=given["purse_cp"], **sheet)
    run.gm.start_session()
    return character


def purchase(run, given):
    buyer = _in_town(run, given)
    for category in given["sold_out"]:
        run.gm.do(set_sold_out, category, True)
    run.act(buy, buyer, given["basket"])
    return {"purse_cp": run.gm[buyer].purse, "sold_out": sold_out(run.campaign)}


def hiring(run, given):
    gm, rules = run.gm, ruleset(run.campaign).hiring
    sheet = {"class_name": given["master_class"], "level": given["level"], "charisma": given["charisma"]}
    master = _in_town(run, given, alignment=Alignment(given["alignment"]), **sheet)
    for number in range(given["followers"]):
        gm.follower(master, f"Old hand {number}")
    gm.do(correct_tallies, Tallies(given["attempts"], 0, True))
    drinks, wanted = Drinks(given["drinks_gp"] * GP, "1d8"), ""  # refused, unless the price is on offer
    for quote in hiring_quotes(run.campaign, master):
        if quote.drinks.price == drinks.price:
            drinks, run.odds = quote.drinks, quote.odds
    if "take_row" in given and given["take_row"] < rules.special_on:
        kind = row_for(rules.rows, given["take_row"]).name
        if given["take_row"] < rules.rows[0].least:
            run.choose("take", NOBODY)
        elif "special" in run.dice.answers:  # The player looks at who came, and then chooses.
            run.choose("take", f"1 {kind}")
        else:
            wanted = kind
    new = run.act(hire, master, drinks, wanted)
    hired = [
        {"kind": who.kind, "hp": who.hp, "alignment": who.alignment, "morale": row.morale, "fee_cp": row.fee}
        for row in bands(run.campaign)[0].followers
        if (who := row.person).id in new
    ]
    return {"purse_cp": gm[master].purse, "locked_out": gm[master].locked_out, "hired": hired}


def silvering(run, given):
    owner = _in_town(run, given)
    goods = next(goods for goods in ruleset(run.campaign).market.goods if goods.name == given["weapon"])
    weapon = run.gm.do(record_item, owner, goods.as_item())
    run.gm.do(correct_tallies, Tallies(0, given["earlier"], True))
    run.act(silver, owner, weapon)
    assert item(run.campaign, weapon).silvered
    return {"purse_cp": run.gm[owner].purse, "silver_left": session(run.campaign).silver_left}


def repairing(run, given):
    owner = _in_town(run, given)
    gear = run.gm.do(record_item, owner, ItemSheet("Gear", price=given["price_cp"], notches=given["notches"]))
    run.act(repair, owner, gear)
    return {"purse_cp": run.gm[owner].purse, "notches": item(run.campaign, gear).notches}


RUNNERS = {"roles": roles, "purchase": purchase, "hire": hiring, "silver": silvering, "repair": repairing}
