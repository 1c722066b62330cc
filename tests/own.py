"""A GM with short ways to write and use procedures of their own."""

import json

from msgspec import structs

from app.actions import holdings, procedures
from app.actions.house_rules import change_house_rules
from app.actions.succession import Death, record_death
from app.views.base import ruleset, state
from app.views.chronicle import entries
from app.views.downtime.agenda import open_stops
from app.views.holdings import holding_title, holdings_of, marks_of
from app.views.public.bulletin import Disclosure
from app.views.public.events import public_event
from app.views.situations import askable_items
from rules.audience import PUBLIC
from rules.downtime.own import KEY
from rules.money import GP
from rules.procedures.forms import answers_type, field_of
from tests.downtime import DowntimeGM


def toml(kind, name, steps="", *, asks=None, **fields):
    """One definition. `asks` gives each name its kind."""
    lines = [f"{field.rstrip('_')} = {json.dumps(value)}" for field, value in fields.items()]
    if asks:
        lines.append(f"asks = [{', '.join(f'{{ name = {n!r}, kind = {k!r} }}' for n, k in asks.items())}]")
    return "\n".join([f"[[{kind}]]", f"name = {name!r}", f"steps = {json.dumps(steps)}", *lines, ""])


class OwnGM(DowntimeGM):
    def answers(self, kind, name, given):
        definition = next(each for each in getattr(ruleset(self.campaign).procedures, kind) if each.id == name)
        return answers_type(definition.asks)(**{field_of(ask): value for ask, value in (given or {}).items()})

    def buy(self, buyer, name="It", answers=None, **how):
        return self.do(procedures.buy_service, buyer, name, self.answers("service", name, answers), **how)

    def run(self, buyer, steps, more="", **how):
        """Buys a service with these steps."""
        self.define(toml("service", "It", steps, takes_turn=False) + more)
        return self.buy(buyer, **how)

    def begin(self, person_id, name="It", answers=None, **how):
        return self.order(person_id, KEY(name), self.answers("activity", name, answers), **how)

    def open(self, owner_id, name, answers=None, overrule=False, **how):
        given = self.answers("holding", name, answers)
        self.do(holdings.open_holdings, [owner_id], name, given, holdings.Opening(**how), overrule=overrule)
        return holdings_of(self.campaign, owner_id)[-1].id

    def kill(self, person_id, estate="no one"):
        self.do(record_death, person_id, Death(), dice={"estate": [str(estate)]})

    def thing(self, person_id, name):
        return next(item for item in askable_items(self.campaign, person_id) if item.name == name)

    def gold(self, owner_id):
        return (state(self.campaign).fund if owner_id is None else self[owner_id].purse) / GP

    def held(self, owner_id):
        found = holdings_of(self.campaign, owner_id)
        return [(holding_title(self.campaign, each), each.balance / GP) for each in found]

    def marks(self, person_id):
        return {mark.name: mark.amount for mark in marks_of(self.campaign, person_id).values()}

    @property
    def paused(self):
        return [stop.text for stop in open_stops(self.campaign)]

    def heard(self, reader=PUBLIC):
        """All that the players, or one of them, can read in the chronicle."""
        told = (public_event(self.campaign, each, Disclosure(), reader) for each in reversed(entries(self.campaign)))
        return [event.text for event in told if event]

    def days_of(self, text):
        return [entry.day for entry in reversed(entries(self.campaign)) if entry.text.startswith(text)]

    def switch(self, on):
        """Every definition."""
        own = ruleset(self.campaign).procedures
        for each in own:
            own = own.with_one(structs.replace(each, on=on))
        self.do(change_house_rules, structs.replace(ruleset(self.campaign), procedures=own))
