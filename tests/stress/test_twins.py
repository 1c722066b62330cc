"""Two campaigns play the same random actions in the open, and one plays random secrets as well.

Whatever reaches the players is the same from both. A step after which the rules themselves make a secret public, by a
charge for instance, is taken back in both.
"""

from collections import Counter
from contextlib import closing
from random import Random

import pytest
from msgspec import structs

from app.actions.downtime import clock
from app.actions.files import FileFault, create_campaign
from app.actions.play import perform, undo
from app.actions.secrecy import set_secret
from app.exchange.printouts.statement import statement_text
from app.models.queries import Statement
from app.views.base import next_undo, state
from app.views.people import roster
from rules.money import GP
from rules.refusal import Refused
from rules.rollers import RandomDice
from tests.benchmarks.campaign import Club
from tests.downtime import DowntimeGM
from tests.outputs import players_outputs
from tests.stress.moves import PACK, Arguments, NothingToActOn, all_actions
from tests.stress.size import sized
from tests.stress.values import Values

ACTIONS = all_actions()
names = str.split
# Played in secret from the start, or else in the open and then hidden.
HIDEABLE = names("""
    awards.award_xp_to awards.gain_together awards.give_together awards.spend_together chronicle.add_note
    holdings.add_debt holdings.lend_coins holdings.open_holdings holdings.repay items.record_item market.buy
    marks.set_mark orders.give_order people.gain_or_spend people.give_coins procedures.buy_service procedures.roll_table
    edits.add_spell services.silver town_board.pin_card
""")
# Played with nothing but a secret tick of their own, or on the GM's side of the screen alone.
TICKED = {"notes.add_dated_note": {"secret": True}, "procedures.reset_table": {}}
# Played with no word of secrecy, on something that is secret already.
FOLLOWING = names("""
    congregation.disband_congregation congregation.edit_congregation haul.remove_find haul.split_find
    holdings.close_holding holdings.edit_holding holdings.pay_in items.add_notches items.give_item items.identify
    items.sell_item items.use_up items.wear_off_silver notes.remove_dated_note orders.cancel_order orders.move_order
    orders.shift_order orders.stop_repeating projects.abandon projects.set_aside projects.take_up
    recurring.drop_later_steps rulings.add_opponent rulings.edit_gladiator rulings.end_bout rulings.fight
    rulings.give_ruling rulings.remove_opponent rulings.set_stakes town_board.remove_card town_board.set_card_done
""")
# How to find the secret rows that a parameter may name.
SECRET_ROWS = {
    "order_id": 'SELECT id FROM "order" WHERE audience',
    "item_id": "SELECT id FROM item WHERE secret",
    "holding_id": "SELECT id FROM holding WHERE audience",
    "later_id": "SELECT id FROM later WHERE audience",
    "note_id": "SELECT id FROM note WHERE secret",
    "card_id": "SELECT id FROM card WHERE audience",
    "find_id": "SELECT id FROM find WHERE secret",
    "shelved_id": "SELECT id FROM shelved WHERE audience",
    "person_id": "SELECT id FROM congregation WHERE audience",
}
# These change what is secret, or carry a secret part that both twins then have: a note, a true name, a tick.
SECRECY_ITSELF = names("""
    batch.give_orders haul.add_find haul.change_find haul.hide_find items.edit_item law.record_verdict
    notes.edit_dated_note orders.change_order orders.set_order_secret secrecy.confide secrecy.set_secret
    town_board.edit_card town_board.set_card_secret
""")
# What they do is in plain sight of the table.
NO_SECRET_SIDE = names("""
    awards.gain_level chronicle.remove_note chronicle.reword clock.advance clock.carry_on clock.set_date
    delve.leave_on_delve delve.return_from_delve edits.disband_militia edits.edit_means
    edits.edit_militia edits.remove_spell followers.add_follower followers.dismiss followers.move_follower hiring.hire
    house_rules.change_house_rules law.bring_charge law.release packs.add_town_life party.add_character
    party.edit_player party.rename_campaign party.retire people.bring_back promotion.promote revival.revive
    recurring.set_event_day scheduler.try_again services.repair session.correct_tallies
    session.end_session session.join_session session.leave_session session.move_seat session.set_sold_out
    session.start_session succession.hand_on_estate succession.record_death turns.end_visit turns.give_turn
    turns.pass_turn turns.start_visit underground.check_morale underground.desert underground.kindle
    underground.lose_light underground.next_turn underground.set_burning wounds.wound
""")
# What the rules make public, whatever brought it about.
IN_PLAIN_SIGHT = (
    "SELECT today, session, fund < 0 FROM campaign",
    "SELECT id, status, wounds, wounds >= hp, ac, purse > 100000, purse < 0 FROM person",
    "SELECT id, charge, held_since, jailed_until FROM standing WHERE charge != '' OR jailed_until IS NOT NULL",
    "SELECT turn_id, passes, silver_left FROM session",
    "SELECT category FROM shortage ORDER BY 1",
    "SELECT id, person_id, level FROM level WHERE NOT audience",
    # An open order that has had to wait for a secret one, or to do without its energy or library.
    'SELECT id, position, state, began, due, step FROM "order" WHERE NOT audience',
    """SELECT id FROM "order" WHERE NOT audience AND state = 'queued' AND person_id IN (SELECT person_id FROM busy
    UNION SELECT id FROM standing WHERE lesson_id)""",
    """SELECT own.id FROM "order" own JOIN "order" ahead USING (person_id)
    WHERE NOT own.audience AND own.state = 'queued' AND ahead.audience AND ahead.position < own.position""",
    # Or a pupil whom the GM has put in two places at once.
    'SELECT standing.id FROM standing JOIN "order" ON "order".id = lesson_id WHERE NOT audience',
    "SELECT person_id, began, ended, result FROM pastrun WHERE NOT audience ORDER BY 1, 2, 3",
    "SELECT person_id, began, until FROM busy WHERE NOT audience",
    "SELECT id, faith, congregants, energy, tended, spent FROM congregation WHERE NOT audience",
    "SELECT table_id, used FROM usedrows",
    # What secret energy has paid, a payment that shows a secret level, and a loss that secret XP has made room for.
    "SELECT sum(amount) FROM ledger JOIN entry ON entry.id = entry_id WHERE topic = 'order' AND NOT entry.audience",
    "SELECT count(*) FROM entry WHERE topic = 'payment' AND NOT audience",
    "SELECT sum(xp) FROM award WHERE xp < 0 AND NOT audience",
    # What the GM does in the open after a warning that it shows a secret level.
    "SELECT count(*) FROM entry WHERE text LIKE 'The GM overrules: %In the open, this would show%'",
    # Later steps name these by id, which a secret made in the same step may have shifted.
    "SELECT id FROM item WHERE NOT secret",
    "SELECT id FROM holding WHERE NOT audience",
    "SELECT id FROM card WHERE NOT audience",
    "SELECT id FROM shelved WHERE NOT audience",
    "SELECT figures FROM entry WHERE NOT audience AND (figures LIKE '%spell_id%' OR figures LIKE '%company_id%')",
)
WEIGHTS = {"orders.give_order": 8, "clock.advance": 12, "session.start_session": 4, "delve.return_from_delve": 3}
WEIGHTS |= {"items.record_item": 4, "awards.award_xp_to": 2, "delve.leave_on_delve": 2}


class SameDice(RandomDice):
    """A roll falls the same in both twins, whatever else has been rolled in either."""

    def __init__(self, step):
        super().__init__(Random())
        self.step, self.asked, self.play = step, Counter(), None

    def answer(self, question):
        about = self.rolled[self.told].label if self.rolled[self.told :] else ""
        name = f"{about} {question.name} {getattr(question, 'label', '')}"
        self.asked[like := (name, self.play.cause.audience)] += 1  # One owner may hold a thing openly and in secret.
        self.random.seed(f"{self.step} {name} {self.asked[like]}")
        return super().answer(question)


def rows(campaign, query):
    return campaign.connection.execute(query).fetchall()


def ids(campaign, query):
    return [row[0] for row in rows(campaign, query)]


class Twins:
    def __init__(self, folder, seed):
        self.random, self.steps, self.done = Random(seed), 0, Counter()
        self.values = Values(self.random, wildness=0)

        def fill(campaign):
            Club(campaign, seed).gather()
            DowntimeGM(campaign).define(PACK)

        self.both = [create_campaign(folder / f"{name}.basetown", "Twins", fill) for name in ("plain", "secret")]
        self.plain, self.secret = self.both

    def close(self):
        for campaign in self.both:
            campaign.close()

    def do(self, campaign, action, secret=False):
        def act(play):
            play.dice.play = play
            action(play)

        try:
            perform(campaign, act, SameDice(self.steps), overrule=True, secret=secret)
        except Refused as refused:
            assert not isinstance(refused, FileFault)
            return False
        return True

    def step(self):
        self.steps += 1
        self.level_the_field()
        before = [next_undo(campaign) for campaign in self.both]
        try:
            name, alike = (self.in_the_open if self.values.chance(0.55) else self.in_secret)()
        except NothingToActOn:
            return
        if alike and all(rows(self.plain, query) == rows(self.secret, query) for query in IN_PLAIN_SIGHT):
            self.done[name] += next_undo(self.secret) != before[1]
            plain, secret = map(players_outputs, self.both)
            for player_id in self.told_alike():
                plain[player_id], secret[player_id] = (statement_text(campaign, player_id) for campaign in self.both)
            for output in plain:
                assert plain[output] == secret[output], f"{output}, after step {self.steps}: {name} {self.given}"
        else:
            self.done["taken back"] += 1
            for campaign, step in zip(self.both, before, strict=True):
                while next_undo(campaign) != step:
                    undo(campaign)

    def told_alike(self):
        """One of the players whose own secrets, if they have any, are the same in both twins."""
        own = 'SELECT audience, text FROM entry UNION ALL SELECT audience, activity FROM "order"'
        plain, secret = (Counter(rows(campaign, own)) for campaign in self.both)
        apart = {audience for audience, _ in (plain - secret) + (secret - plain)}
        alike = [each for each in ids(self.plain, "SELECT id FROM player") if each not in apart]
        return alike and [alike[self.steps % len(alike)]]

    def level_the_field(self):
        """Both give out the same ids next, and no purse is so low that a secret decides what it can pay for."""
        sequences = [dict(rows(campaign, "SELECT name, seq FROM sqlite_sequence")) for campaign in self.both]
        for campaign, own, other in zip(self.both, sequences, reversed(sequences), strict=True):
            with campaign.transaction():
                for table in (table for table, last in other.items() if last > own.get(table, 0)):
                    campaign.execute(Statement("DELETE FROM sqlite_sequence WHERE name = ?", [table]))
                    campaign.execute(Statement("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, other[table]]))
        purses = [(who.id, who.purse) for campaign in self.both for who in roster(campaign).people.values()]
        poor = {owner for owner, purse in [*purses, *((None, state(c).fund) for c in self.both)] if purse < 10**7}

        def enrich(play):
            for owner in sorted(poor, key=lambda owner: owner or 0):
                play.pay(owner, 1_000_000 * GP, "A legacy")
            play.log("There is a legacy.", topic="routine")

        for campaign in self.both if poor else ():
            self.do(campaign, enrich)

    def pick(self, among):
        return self.random.choices(among, [WEIGHTS.get(name, 1) for name in among])[0]

    def in_the_open(self):
        name = self.pick([name for name in ACTIONS if name != "clock.carry_on"])
        self.given = given = Arguments(self.plain, self.values, ACTIONS[name]).given
        if name == "clock.advance":
            return name, self.pass_days()
        told = [ids(campaign, "SELECT id FROM entry WHERE NOT audience") for campaign in self.both]
        if any(given.get(key) in ids(self.plain, query) for key, query in SECRET_ROWS.items() if key != "person_id"):
            raise NothingToActOn
        if given.get("entry_id", told[0][0]) not in told[0] or len(told[0]) != len(told[1]):
            raise NothingToActOn
        theirs = given | {key: told[1][told[0].index(given[key])] for key in given.keys() & {"entry_id"}}
        plain = self.do(self.plain, lambda play: ACTIONS[name](play, **given))
        return name, plain == self.do(self.secret, lambda play: ACTIONS[name](play, **theirs))

    def pass_days(self):
        days = self.random.choice((1, 7, 7, 30))
        plain, secret = (self.do(campaign, lambda play: clock.pass_days(play, days)) for campaign in self.both)
        return plain == secret

    def in_secret(self):
        name = self.pick(HIDEABLE * 2 + FOLLOWING + list(TICKED))
        action = ACTIONS[name]
        self.given = given = Arguments(self.secret, self.values, action).given | TICKED.get(name, {})
        if name in FOLLOWING:
            key = next(key for key in SECRET_ROWS if key in given)
            for _ in range(20):
                self.given = given = Arguments(self.secret, self.values, action).given
                if given[key] in set(ids(self.secret, SECRET_ROWS[key])) - set(ids(self.plain, SECRET_ROWS[key])):
                    break
            else:
                raise NothingToActOn
        thing = getattr(given.get("answers"), "ask_thing", None)
        if thing and thing.id not in ids(self.secret, SECRET_ROWS["item_id"]):  # It would be seen to go.
            raise NothingToActOn
        if given.get("weapon") in ids(self.secret, "SELECT id FROM item WHERE quantity > 1"):  # It splits openly.
            raise NothingToActOn
        later = name in HIDEABLE and self.values.chance(0.5)
        if later and "timing" in given:
            given["timing"] = structs.replace(given["timing"], secret=False)
        last = max(ids(self.secret, "SELECT id FROM entry"))
        self.do(self.secret, lambda play: action(play, **given), secret=name in HIDEABLE and not later)
        new = f"id > {last} AND coalesce(cause_id, 0) <= {last} AND topic != 'law'"
        made = ids(self.secret, f"SELECT id FROM entry WHERE {new}")
        if later and name == "orders.give_order":
            self.pass_days()
        for entry_id in made if later else ():
            self.do(self.secret, lambda play, entry_id=entry_id: set_secret(play, entry_id, True))
        return f"{name} {'hidden later' if later else 'in secret'}", True


def test_every_action_is_played_in_secret_or_named_as_having_no_secret_side():
    named = [*HIDEABLE, *TICKED, *FOLLOWING, *SECRECY_ITSELF, *NO_SECRET_SIDE]
    assert sorted(named) == sorted(ACTIONS)


@pytest.mark.parametrize("seed", range(sized(2, 40)))
def test_secrets_change_nothing_that_the_players_get(tmp_path, seed):
    with closing(Twins(tmp_path, seed)) as twins:
        for _ in range(sized(120, 300)):
            twins.step()
    secrets = sum(count for name, count in twins.done.items() if " " in name) - twins.done["taken back"]
    assert twins.done["taken back"] < secrets and secrets > twins.steps / 10
