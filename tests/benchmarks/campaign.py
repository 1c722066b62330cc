"""Builds a campaign by playing real actions: python -m tests.benchmarks.campaign FILE --sessions N"""

import argparse
import sys
from pathlib import Path
from random import Random

from msgspec import structs

from app.actions import (
    chronicle,
    delve,
    followers,
    haul,
    hiring,
    holdings,
    items,
    market,
    party,
    people,
    procedures,
    promotion,
    services,
    town_board,
    turns,
    underground,
)
from app.actions.downtime import clock, law, notes, orders, rulings
from app.actions.downtime.scheduler import try_again
from app.actions.files import FileFault, create_campaign
from app.actions.packs import add_town_life
from app.actions.play import perform
from app.actions.session import end_session, start_session
from app.views.base import ruleset, today
from app.views.defaults import name_lists
from app.views.delve import usual_party
from app.views.delvers import parties, went
from app.views.downtime.agenda import doers, open_stops
from app.views.downtime.offers import offers
from app.views.downtime.orders import orders_of
from app.views.holdings import holdings_of
from app.views.people import items_of, roster
from app.views.session import acting, session
from app.views.town_board import CardKind
from rules.downtime.thieving import Verdict
from rules.money import GP
from rules.people import Alignment, Kin, Rank
from rules.procedures.forms import first_answers
from rules.refusal import BadInput, Refused
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from rules.sheets import CharacterSheet
from rules.stops import StopReason

PLAYERS = ("Ann", "Bo", "Cass", "Dev", "Eli", "Fay")
WORDS = "the a goblin stair door idol altar whisper key under beyond map rival cult well flooded bronze third level"
TOWN_TURNS = 20
RETIRING_LEVEL = 9
SERVICES = ("Temple healing", "Rumours at the inn")
FINDS = ("3 rubies 50 each", "silver censer 60", "400 sp", "ivory comb 25", "2 pearls 100 each", "120 gp")


def _usual_answers(play, name):
    for each in play.rules.procedures:
        if each.name == name:
            return each.id, first_answers(each.asks, ())
    raise BadInput(f"The campaign has no {name}.")


def buy_service(play, buyer_id, name):
    procedures.buy_service(play, buyer_id, *_usual_answers(play, name))


def open_holding(play, owner_ids, name):
    balance = 100 * GP if name == "Bank account" else 0
    holdings.open_holdings(play, owner_ids, *_usual_answers(play, name), holdings.Opening(balance))


class Club:
    """Six players who meet for years: they shop, hire, delve, die, retire and fill the weeks between."""

    def __init__(self, campaign, seed=1):
        self.campaign, self.random, self.actions = campaign, Random(seed), 0
        self.cards, self.result = [], None

    def do(self, action, *args, overrule=False):
        """A refusal is part of play: the table tries something else."""
        try:
            done = perform(self.campaign, lambda play: action(play, *args), RandomDice(self.random), overrule=overrule)
        except FileFault:
            raise
        except Refused:
            return False
        self.actions, self.result = self.actions + 1, done.result
        return True

    def play_session(self):
        self.gather()
        self.visit_town()
        self.go_delving()
        self.keep_house()
        self.give_orders()
        self.let_time_pass()
        self.do(end_session)

    def gather(self):
        for pc in roster(self.campaign).characters:
            if pc.level >= RETIRING_LEVEL:
                self.do(party.retire, pc.id)
        for stray in roster(self.campaign).followers_of(None):
            self.do(followers.dismiss, stray.id)
        now = roster(self.campaign)
        for player in PLAYERS:
            if player not in map(now.player_name, now.characters):
                self.do(party.add_character, self.new_character(player))
        self.do(start_session, [pc.id for pc in roster(self.campaign).characters])

    def new_character(self, player):
        pick = self.random.choice
        return CharacterSheet(
            name=pick(name_lists()[Kin.HUMAN].names.split()),
            player=player,
            class_name=pick(ruleset(self.campaign).classes).name,
            charisma=self.random.randint(7, 17),
            alignment=pick(list(Alignment)),
            purse=self.random.randint(8, 30) * 10 * GP,
            hp=self.random.randint(3, 8),
            ac=5,
        )

    def visit_town(self, turns_taken=TOWN_TURNS):
        for _ in range(turns_taken):
            if place := acting(self.campaign):
                self.take_turn(place.character)

    def take_turn(self, pc):
        rules, pick = ruleset(self.campaign), self.random.choice
        gear = items_of(self.campaign, pc.id)
        band = [who for who in roster(self.campaign).followers_of(pc.id) if who.rank is Rank.HENCHMAN]
        wishes = [(market.buy, {pick(rules.market.goods).name: self.random.randint(1, 2)}) for _ in range(4)]
        wishes += [(hiring.hire, pick(rules.hiring.drinks))] * 2
        wishes += [(promotion.promote, who.id) for who in band if who.delves > 2][:1]
        wishes += [(services.repair, item.id) for item in gear if item.notches][:1]
        wishes += [(services.silver, item.id) for item in gear if item.edged and self.random.random() < 0.1][:1]
        wishes += [(buy_service, pick(SERVICES))]
        self.random.shuffle(wishes)
        if not any(self.do(action, pc.id, what) for action, what in wishes[:3]):
            self.do(turns.pass_turn)

    def words(self, least, most):
        return " ".join(self.random.choices(WORDS.split(), k=self.random.randint(least, most))).capitalize()

    def go_delving(self):
        going, now = usual_party(self.campaign), roster(self.campaign)
        apart = {who.id for pc in now.characters[:2] for who in (pc, *now.followers_of(pc.id))}
        for ticked in (set(going) & apart, set(going) - apart) if self.random.random() < 0.25 else (going,):
            self.do(delve.leave_on_delve, ticked)
        for pc in roster(self.campaign).characters:
            if gear := items_of(self.campaign, pc.id):
                item = self.random.choice(gear)
                self.do(items.add_notches if item.edged else items.use_up, item.id, 1 if item.edged else item.quantity)
            for item in items_of(self.campaign, pc.id)[12:]:
                self.do(items.sell_item, item.id, item.quantity, item.price // 2)
        for kind in self.random.sample(list(chronicle.NoteKind)[:3], 2):
            self.do(chronicle.add_note, chronicle.Note(self.words(6, 40), kind, self.random.random() < 0.5))
        for out in parties(self.campaign):
            self.do(underground.next_turn, out.id)
            for line in self.random.sample(FINDS, 3):
                self.do(haul.add_find, out.id, line)
            below = went(self.campaign, out.id)
            dead = {who.id: self.words(3, 6) for who in below if self.random.random() < 0.04}
            treasure = self.random.randint(100, 700) * GP * sum(who.level for who in below)
            figures = ReturnFigures(self.random.randint(1, 3), treasure)
            self.do(delve.return_from_delve, DelveReport(figures, dead), out.id)
        giver, taker = (self.random.choice([None, *roster(self.campaign).people]) for _ in range(2))
        self.do(people.give_coins, giver, taker, self.random.randint(1, 20) * GP)

    def keep_house(self):
        """Everyone has lodgings, and a few a bank account too. A card goes up, and an old one is done."""
        for pc in roster(self.campaign).characters:
            if len(holdings_of(self.campaign, pc.id)) < 1 + pc.id % 2:
                self.do(open_holding, [pc.id], "Bank account" if holdings_of(self.campaign, pc.id) else "Lodgings")
        self.do(procedures.roll_table, "Town events")
        sheet = town_board.CardSheet(self.words(5, 20), self.random.choice(list(CardKind)), secret=False)
        self.do(town_board.pin_card, sheet)
        self.cards.append(self.result)
        if len(self.cards) > 8:
            self.do(town_board.set_card_done, self.cards.pop(0), True)

    def give_orders(self):
        idle = [who for who in doers(self.campaign) if not orders_of(self.campaign, who.id)]
        for who in self.random.sample(idle, min(3, len(idle))):
            offer = self.random.choice([offer for offer in offers(self.campaign, who.id) if not offer.why_not])
            plan = offer.activity.first_plan(offer.doer)
            blanks = {"spell": self.words(2, 3), "name": self.words(2, 3), "faith": "the Lantern", "approved": True}
            plan = structs.replace(plan, **{name: blanks[name] for name in plan.__struct_fields__ if name in blanks})
            self.do(orders.give_order, who.id, offer.key, plan)
        if self.random.random() < 0.3:
            self.do(notes.add_dated_note, today(self.campaign) + self.random.randint(1, 30), self.words(3, 9))

    def let_time_pass(self):
        until = today(self.campaign) + self.random.choice((7, 14, 14, 28))
        self.rule_on_what_waits()
        while today(self.campaign) < until and self.do(clock.advance, until, overrule=True):
            self.rule_on_what_waits()

    def rule_on_what_waits(self):
        for stop in open_stops(self.campaign):
            if stop.reason is StopReason.RULING:
                self.do(rulings.fight, stop.order_id)
                self.do(rulings.end_bout, stop.order_id)
            elif stop.reason is StopReason.VERDICT:
                self.do(law.record_verdict, stop.person_id, Verdict(jail_days=self.random.randint(1, 20)))
            elif stop.reason is StopReason.FAILED:
                self.do(try_again)
            else:
                self.do(orders.cancel_order, stop.order_id, overrule=True)


def build(path, sessions, seed=1, progress=lambda number: None):
    """Ends early in the last session's town visit. Gives the number of actions played."""
    clubs = []

    def fill(campaign):
        clubs.append(club := Club(campaign, seed))
        club.do(add_town_life)
        while session(campaign).number < sessions - 1:
            club.play_session()
            progress(session(campaign).number)
        club.gather()
        club.visit_town(len(PLAYERS))

    create_campaign(path, f"{sessions} sessions", fill).close()
    return clubs[0].actions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sessions", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()

    def progress(number):
        if sys.stderr.isatty():
            print(f"Session {number} of {asked.sessions}", end="\r", file=sys.stderr)

    try:
        actions = build(asked.file, max(1, asked.sessions), asked.seed, progress)
    except Refused as refused:
        sys.exit(str(refused))
    print(f"{asked.sessions} sessions, {actions:,} actions, {asked.file.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
