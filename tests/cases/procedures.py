"""The cases of the GM's own procedures."""

from app.actions.downtime import clock
from app.actions.downtime.orders import give_order
from app.actions.holdings import Opening, open_holdings
from app.actions.marks import MarkSheet, set_mark
from app.actions.procedures import buy_service
from app.exchange.importing import plan_import
from app.exchange.sources import read_pasted
from app.views.base import ruleset, today
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.orders import orders_of
from app.views.downtime.standing import busy_spells, standing
from app.views.downtime.timeline import history
from app.views.holdings import holdings_of, marks_of
from app.views.people import items_of
from app.views.procedures import service_quote
from rules.downtime.own import KEY
from rules.procedures.definitions import ActivityDefinition, HoldingDefinition, ServiceDefinition
from rules.procedures.forms import answers_type, field_of
from rules.procedures.odds import odds_of


def import_pack(run, given):
    def read_and_apply(play):
        plan = plan_import(play.campaign, read_pasted(given["pack"]))
        assert (plan.kind, plan.held) == ("pack", [])
        plan.apply(play)

    run.act(read_and_apply)
    return {}


def osric(run, given):
    import_pack(run, given)
    abilities = {"constitution": given.get("con"), "charisma": given.get("cha", 9), "xp_bonus": 0}
    who = run.gm.character(level=given["level"], purse=given["purse_cp"], **abilities)
    for name, amount in given.get("marks", {}).items():
        run.gm.do(set_mark, who, MarkSheet(name, amount))
    run.gm.start_session()
    return who


def begin(run, given, who):
    """Buys the service or orders the activity. Gives a service's result, and the odds that the form showed."""
    procedures = ruleset(run.campaign).procedures
    service = procedures.named(ServiceDefinition, given["run"])
    definition = service or procedures.named(ActivityDefinition, given["run"])
    answers = answers_type(definition.asks)(**{field_of(k): v for k, v in given.get("answers", {}).items()})
    if service:
        quote = service_quote(run.campaign, who, service.id, answers)
        result, trial = run.act(buy_service, who, service.id, answers), (quote.program, quote.situation)
    else:
        found = estimate(run.campaign, who, KEY(definition.id), answers, Timing())
        run.act(give_order, who, KEY(definition.id), answers)
        result, trial = None, found.quote.trial
    return result, odds_of(*trial)


def afterwards(run, who, xp):
    held, items = holdings_of(run.campaign, who), {}
    for item in items_of(run.campaign, who):
        items[item.name] = items.get(item.name, 0) + item.quantity
    return {
        "purse_cp": run.gm[who].purse,
        "xp": run.gm[who].xp - xp,
        "debt_cp": -sum(each.balance for each in held if each.is_debt),
        "balances_cp": [each.balance for each in held if not each.is_debt],
        "items": items,
        "marks": {mark.name.lower(): mark.amount for mark in marks_of(run.campaign, who).values()},
    }


def procedure(run, given):
    who = osric(run, given)
    xp = run.gm[who].xp
    result, odds = begin(run, given, who)
    for order in orders_of(run.campaign, who):
        run.act(clock.advance, order.due)
    now, jailed_until = today(run.campaign), standing(run.campaign, who).jailed_until
    run.odds = odds.results
    return afterwards(run, who, xp) | {
        "result": result or history(run.campaign, who)[-1].result,
        "days": max([now, *(spell.until for spell in busy_spells(run.campaign, who))]),
        "jail_days": 0 if jailed_until is None else jailed_until - now,
        "mean_cp": odds.purse and str(odds.purse.mean),
    }


def time(run, given):
    who = osric(run, given)
    xp = run.gm[who].xp
    for name, balance in given.get("holdings", ()):
        definition = ruleset(run.campaign).procedures.named(HoldingDefinition, name)
        run.gm.do(open_holdings, [who], definition.id, answers_type(definition.asks)(), Opening(balance))
    if "run" in given:
        begin(run, given, who)
    while today(run.campaign) < given["days"]:
        run.act(clock.advance, given["days"])
    return afterwards(run, who, xp)


RUNNERS = {"procedure": procedure, "time": time, "bad_pack": import_pack}
