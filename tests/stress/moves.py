"""Every action that the app has, found by looking, and random arguments for each."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

from msgspec import Struct, structs

import app.actions
from app.actions.downtime import orders, rulings
from app.actions.downtime.batch import WantedOrder
from app.views import delve, sheets
from app.views.base import ruleset, today
from app.views.delvers import members
from app.views.downtime.offers import Timing, offers
from app.views.downtime.orders import Stage, activity_called, all_orders, catalogue, doer_for, order, run_of
from app.views.haul import haul
from app.views.people import items_of, person, roster
from app.views.session import acting
from app.views.situations import askable_items
from rules.downtime.bout import Bout, Ending
from rules.fields import describe
from rules.money import MOST_COPPER
from rules.people import Rank
from rules.procedures.definitions import HoldingDefinition, ServiceDefinition, TableDefinition
from rules.procedures.forms import answers_type, ask_choices
from rules.settings import RULESET
from rules.settlement import DelveReport, ReturnFigures
from rules.sheets import ItemSheet

PACK = Path(__file__).with_name("pack.toml").read_text(encoding="utf-8")


def all_actions():
    """An action takes a Play and names its undo step, or leaves the naming to a neighbour that does."""
    found = {}
    for info in pkgutil.walk_packages(app.actions.__path__, "app.actions."):
        module = import_module(info.name)
        for name, function in inspect.getmembers(module, inspect.isfunction):
            own = function.__module__ == info.name and not name.startswith("_")
            takes_play = function.__code__.co_varnames[:1] == ("play",)
            if own and takes_play and ("name_step" in function.__code__.co_names or module in (orders, rulings)):
                found[f"{info.name.rpartition('.')[2]}.{name}"] = function
    del found["people.correct"]  # a part of two edits
    return found


class NothingToActOn(Exception):
    pass


class Arguments:
    """Gives each parameter a value by its name, from what the window could offer. Failing that, by its type."""

    def __init__(self, campaign, values, action):
        self.campaign, self.values, self.random, self.action = campaign, values, values.random, action
        self.given = {}
        self.hints = get_type_hints(action)
        for name, parameter in list(inspect.signature(action).parameters.items())[1:]:
            if hasattr(self, name):
                self.given[name] = getattr(self, name)()
            elif inspect.isclass(hint := self.hints[name]) and issubclass(hint, Struct):
                self.given[name] = values.new(hint)
            elif hint in (bool, str) and parameter.default in (True, False, "", parameter.empty):
                self.given[name] = values.of(describe(name, hint))
            else:
                assert parameter.default is not parameter.empty, f"Teach Arguments what {name} is, for {action}."

    def pick(self, among):
        if not (among := list(among)):
            raise NothingToActOn
        return self.random.choice(among)

    def row(self, table, likely="1"):
        """Mostly a row that suits the action, but any will do."""
        where = likely if self.values.chance(0.9) else "1"
        return self.pick(self.campaign.database.execute_sql(f'SELECT id FROM "{table}" WHERE {where}'))[0]

    def person_id(self):
        suits = {
            "bring_back": "status != 'active'",
            "revive": "status = 'dead'",
            "hand_on_estate": "status != 'active'",
            "record_verdict": "id IN (SELECT id FROM standing WHERE charge != '')",
            "release": "id IN (SELECT id FROM standing WHERE jailed_until IS NOT NULL)",
            "edit_congregation": "id IN (SELECT id FROM congregation)",
            "disband_congregation": "id IN (SELECT id FROM congregation)",
            "give_order": "status = 'active' AND rank != 'henchman'",
        }
        return self.row("person", suits.get(self.action.__name__, "status = 'active'"))

    def character_id(self):
        return self.row("person", "status = 'active' AND rank = 'character'")

    def follower_id(self):
        return self.row("person", "status = 'active' AND rank != 'character'")

    def henchman_id(self):
        return self.row("person", f"status = 'active' AND master_id = {self.given['master_id']}")

    def master_id(self):
        place = acting(self.campaign)
        return place.character.id if place and self.values.chance(0.7) else self.character_id()

    buyer_id = payer_id = master_id

    def someone(self):
        optional = type(None) in getattr(self.hints[list(self.hints)[len(self.given) + 1]], "__args__", ())
        return None if optional and self.values.chance(0.4) else self.row("person", "status = 'active'")

    from_id = to_id = for_id = owner_id = someone

    def character_ids(self):
        by_player = {pc.player_id: pc.id for pc in roster(self.campaign).characters if self.values.chance(0.9)}
        return list(by_player.values())

    def ticked(self):
        anyone = {who for who in roster(self.campaign).people if self.values.chance(0.7)}
        return self.pick((anyone, delve.usual_party(self.campaign)))

    def event_id(self):
        return self.pick(ruleset(self.campaign).procedures.event).id

    def player_id(self):
        return self.row("player")

    def entry_id(self):
        return self.row("entry", "kind != ''")

    def item_id(self):
        return self.row(
            "item", {"wear_off_silver": "silvered", "identify": "true_name != ''"}.get(self.action.__name__, "1")
        )

    def defined(self, kind):
        self.definition = self.pick(ruleset(self.campaign).procedures.all(kind))
        return self.definition.id

    def service_id(self):
        return self.defined(ServiceDefinition)

    def definition_id(self):
        return self.defined(HoldingDefinition)

    def table_id(self):
        return self.defined(TableDefinition)

    def answers(self):
        asks, things = self.definition.asks, askable_items(self.campaign, self.given.get("buyer_id"))
        choices = {name: self.pick(among)[0] for name, among in ask_choices(asks, things).items()}
        return self.values.new(answers_type(asks), **choices)

    def subject_id(self):
        return self.row("person") if self.definition.for_others else None

    def owner_ids(self):
        return [who for who in (None, *roster(self.campaign).people) if self.values.chance(0.3)]

    def holding_id(self):
        return self.row("holding")

    def later_id(self):
        return self.row("later")

    def balance(self):
        return self.values.number(-MOST_COPPER, MOST_COPPER, 5000)

    def names(self):
        return {"times": self.values.number(0, 100, 5)}

    def spell_id(self):
        return self.row("spell")

    def shelved_id(self):
        return self.row("shelved")

    def company_id(self):
        return self.row("militia")

    def batch(self):
        self.given["person_id"] = self.row("person", "status = 'active' AND rank != 'henchman'")
        self.given["key"] = self.key()
        wanted = WantedOrder(self.given["person_id"], self.given["key"], self.plan(), self.timing())
        self.given.clear()
        return [wanted] * self.pick((1, 2))

    def card_id(self):
        return self.row("card")

    def note_id(self):
        return self.row("note")

    def order_id(self):
        everyone = all_orders(self.campaign)
        waiting = [order for order in everyone if order.state is Stage.WAITING]
        return self.pick(waiting if self.action.__module__ == rulings.__name__ else everyone).id

    def item(self):
        return self.values.new(ItemSheet) if self.values.chance(0.3) else self.row("item", "edged OR notches")

    weapon = item

    def sheet(self):
        classes = [(calling.name, "") for calling in ruleset(self.campaign).classes]
        masters = [(None, ""), *((pc.id, "") for pc in roster(self.campaign).characters)]
        edited = self.given.get("character_id") or self.given.get("follower_id")
        if edited and (who := person(self.campaign, edited)):
            if (who.rank is Rank.CHARACTER) != ("character_id" in self.given):
                raise NothingToActOn
            now = (
                sheets.character_sheet(self.campaign, who)
                if "character_id" in self.given
                else sheets.follower_sheet(who)
            )
            return self.values.changed(now, {"class_name": classes, "master_id": masters})
        picked = {"class_name": self.pick(classes)[0], "master_id": self.pick(masters)[0]}
        if "master_id" in (fields := self.hints["sheet"].__struct_fields__) and self.values.chance(0.6):
            picked |= {"class_name": "", "kind": self.pick(ruleset(self.campaign).hiring.rows).name}
        return self.values.new(self.hints["sheet"], **{name: picked[name] for name in picked if name in fields})

    def basket(self):
        goods = ruleset(self.campaign).market.goods
        return {self.pick(goods).name: self.values.number(1, 9999, 2) for _ in range(self.pick((1, 1, 2, 4)))}

    def category(self):
        return self.pick(ruleset(self.campaign).market.categories).name

    def drinks(self):
        return self.pick(ruleset(self.campaign).hiring.drinks)

    def wanted(self):
        return self.pick(("", "", "archer"))

    def quantity(self):
        return self.values.number(1, 1_000_000, 1)

    notches = rounds = index = quantity

    def amount(self):
        return self.values.number(1, MOST_COPPER, 200_000) * self.pick((1, 1, 1, -1))

    price = amount

    def by(self):
        return self.pick((-1, 1))

    places = by

    def day(self):
        return today(self.campaign) + self.values.number(-40_000, 40_000, 40)

    def until(self):
        return today(self.campaign) + self.values.number(0, 400, 30)

    def stride(self):
        return self.pick((None, None, 1, 3))

    def delve_id(self):
        return self.given.get("delve_id") or self.row("delve", "returned_day IS NULL")

    def find_id(self):
        return self.row("find", f"delve_id = {self.given['delve_id']}")

    def light_id(self):
        return self.row("light", f"delve_id = {self.given['delve_id']}")

    def source(self):
        return self.pick(ruleset(self.campaign).delve.lights)

    def line(self):
        lines = ("{} gp", "3 rubies {} each", "idol {} cp", "sword (really {} charges)", "6 orcs {} xp each", "{}")
        number = self.values.number(0, MOST_COPPER, 900) if self.values.chance(0.9) else self.values.text()
        return self.pick(lines).format(number) + self.pick(("", "", " (secret)", " (really a toad, 2 charges)"))

    def report(self):
        delve_id = self.given["delve_id"] = self.delve_id()
        below, finds = [who.id for who in members(self.campaign, delve_id)], haul(self.campaign, delve_id)
        gear = [item.id for who in below for item in items_of(self.campaign, who)]

        def some(among, chance):
            return [each for each in among if self.values.chance(chance)]

        return DelveReport(
            self.values.new(ReturnFigures, days=self.values.number(0, 100, 5)),
            {who: self.values.text() for who in some(below, self.pick((0, 0.2, 0.2, 1)))},
            frozenset(some(below, 0.1)),
            {item: self.quantity() for item in some(gear, 0.2)},
            {who: self.values.number(2, 12, 10) for who in some(below, 0.2)},
            frozenset(find.id for find in some(finds, 0.4)),
            {find.id: self.pick(below) for find in some(finds, 0.2)},
        )

    def key(self):
        offered = offers(self.campaign, self.given["person_id"])
        return self.pick(offer.key for offer in offered if not offer.why_not or self.values.chance(0.2))

    def plan(self):
        queued = order(self.campaign, self.given["order_id"]) if "order_id" in self.given else None
        doer, key = (queued.person_id, queued.activity) if queued else (self.given["person_id"], self.given["key"])
        if key not in catalogue(self.campaign):
            raise NothingToActOn
        activity, doer = activity_called(self.campaign, key), doer_for(self.campaign, doer, key)
        return self.values.changed(activity.first_plan(doer), {"pupils": (), **activity.choices(doer)})

    def timing(self):
        return self.values.new(Timing) if self.values.chance(0.4) else Timing()

    def typed(self):
        return self.pick((None, *Ending))

    def ruling(self):
        ruling = run_of(self.campaign, order(self.campaign, self.given["order_id"])).ruling
        if isinstance(ruling, Bout):
            return structs.replace(ruling, typed=self.pick(Ending))
        return self.values.changed(ruling)

    def rules(self):
        return self.values.one_setting_changed(RULESET, ruleset(self.campaign))
