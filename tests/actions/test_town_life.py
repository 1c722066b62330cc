"""The pack that comes with the app, played through the real actions."""

from fractions import Fraction
from random import Random

import pytest

from app.actions.holdings import Opening, open_holdings, pay_in
from app.actions.house_rules import change_house_rules
from app.actions.importing import HoldingSheet, Possession, enter_belongings
from app.actions.marks import MarkSheet, set_mark
from app.actions.packs import add_town_life
from app.actions.procedures import buy_service, roll_table
from app.actions.succession import Death, record_death
from app.actions.wounds import wound
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.downtime.report import reports
from app.views.downtime.standing import busy_spells
from app.views.holdings import all_holdings, holding_title, holdings_of, marks_of, read_names
from app.views.search import search
from app.views.situations import askable_items
from app.views.town_board import open_cards
from app.views.trials import town_life
from rules.downtime.own import KEY
from rules.money import GP
from rules.people import Status
from rules.procedures.chances import row_chances
from rules.procedures.checking import check_procedures
from rules.procedures.definitions import AskingProcedure
from rules.procedures.forms import answers_type, field_of
from rules.procedures.odds import odds_of
from rules.procedures.packs import gathered, switched
from rules.procedures.situation import Situation, answers, example_answers
from rules.rollers import RandomDice
from tests.downtime import DowntimeGM
from tests.gm import replaced
from tests.outputs import players_outputs
from tests.procedures import OSRIC
from tests.stress.invariants import check_everything


class TownGM(DowntimeGM):
    def answered(self, name, given):
        found = next(each for each in self.procedures if isinstance(each, AskingProcedure) and each.name == name)
        return found.id, answers_type(found.asks)(**{field_of(ask): answer for ask, answer in given.items()})

    @property
    def procedures(self):
        return ruleset(self.campaign).procedures

    def buy(self, who, name, rolls=(), subject=None, **given):
        return self.do(buy_service, who, *self.answered(name, given), subject, dice={"roll": rolls}, overrule=False)

    def begin(self, who, name, times=1, **given):
        definition_id, plan = self.answered(name, given)
        return self.order(who, KEY(definition_id), plan, times=times)

    def open(self, who, name, balance=0, **given):
        self.do(open_holdings, [who], *self.answered(name, given), Opening(balance))

    def held(self, who):
        return {holding_title(self.campaign, each): each.balance / GP for each in holdings_of(self.campaign, who)}

    def gold(self, who):
        return self[who].purse / GP

    def change(self, procedures):
        self.do(change_house_rules, replaced(ruleset(self.campaign), "procedures", procedures))

    def events(self, *on):
        every = [replaced(each, "on", each.word != "event" or each.name in on) for each in self.procedures]
        self.change(gathered(every, self.procedures.packs))


@pytest.fixture
def gm(campaign):
    gm = TownGM(campaign)
    gm.do(add_town_life)
    gm.events()
    return gm


@pytest.fixture
def osric(gm):
    return gm.character(level=3, purse=1000 * GP, hp=18)


def test_nothing_in_it_raises_a_warning_and_all_its_odds_are_exact(gm):
    rules = ruleset(gm.campaign)
    names = [[each.name for each in rows] for rows in (rules.market.categories, rules.classes)]
    findings = check_procedures(town_life().procedures, *names)
    assert findings.faults + findings.warnings == []
    for each in rules.procedures:
        asks = getattr(each, "asks", ())
        odds = odds_of(rules.program(each), Situation(OSRIC, 900 * GP, answers(asks, example_answers(asks)), balance=5))
        assert (each.name, odds.exact, sum(odds.results.values())) == (each.name, True, 1)
    assert {each.name: len(each.rows) for each in rules.procedures.table} == {
        "Carousing mishaps": 20, "Inn talk": 12, "A month's trade": 6, "Town events": 20,
    }  # fmt: skip


def test_no_borrowing_to_save_or_invest_pays(gm):
    trade = gm.procedures.table[2]
    shares = [Fraction(percent, 100) for percent in (-50, -10, 0, 5, 10, 40)]
    stake = Situation(OSRIC, balance=100 * GP)
    assert odds_of(ruleset(gm.campaign).program(trade), stake).purse.mean == Fraction(165 * GP, 36)
    assert sum(map(Fraction.__mul__, shares, row_chances(trade))) == Fraction(65, 3600)  # against a loan's 10%


def test_the_temple_heals_and_charges_double_in_a_fever(gm, osric):
    gm.start_session()
    gm.refused("find nothing in Osric", buy_service, osric, *gm.answered("Temple healing", {"rite": "Light wounds"}))
    gm.do(wound, osric, 12)
    assert gm.buy(osric, "Temple healing", [3], rite="Light wounds") == "On the mend"
    assert (gm[osric].wounds, gm.gold(osric)) == (8, 975)
    gm.do(set_mark, None, MarkSheet("Fever", 1))
    assert gm.buy(osric, "Temple healing", [6], rite="Serious wounds") == "Whole again"
    assert gm.gold(osric) == 775


@pytest.mark.parametrize("days", [12, 13])
def test_the_dead_are_raised_within_twelve_days(gm, days):
    friend, dead = gm.character(purse=3000 * GP), gm.character("Wren", level=2, hp=9)
    gm.do(record_death, dead, Death("A pit"), dice=RandomDice(Random(1)))
    gm.advance(days)
    if days == 13:
        gm.refused("only within 12 days", buy_service, friend, *gm.answered("Raising the dead", {}), dead)
        return
    gm.buy(friend, "Raising the dead", subject=dead)
    assert (gm[dead].status, gm[dead].hp_left, gm.gold(friend)) == (Status.ACTIVE, 1, 1000)
    assert [spell.until for spell in busy_spells(gm.campaign, dead)] == [12 + 14]


def test_an_item_is_identified(gm, osric):
    gm.item(osric, "Bone wand", true_name="Wand of cold")
    gm.start_session()
    gm.buy(osric, "Identifying", thing=askable_items(gm.campaign, osric)[0])
    assert (gm.items(osric), gm.gold(osric)) == ([("Wand of cold", 1)], 900)


def test_a_rumour_is_pinned_and_only_the_gm_knows_if_it_is_true(gm, osric):
    gm.start_session()
    gm.buy(osric, "Rumours at the inn", [5])
    assert [card.text for card in open_cards(gm.campaign)] == ["The walking dead cannot abide fennel."]
    assert [entry.secret for entry in entries(gm.campaign) if "easy to track" in entry.text] == [True]
    gm.refused("this session already", buy_service, osric, *gm.answered("Rumours at the inn", {}))


def test_the_bank_pays_half_a_percent(gm, osric):
    gm.buy(osric, "The bank", deposit=400 * GP)
    gm.advance(56)
    assert (gm.held(osric), gm.gold(osric)) == ({"Bank account": 404.01}, 599)


def test_a_loan_takes_its_interest_until_it_is_paid_off(gm, osric):
    gm.refused("250 gp a level", buy_service, osric, *gm.answered("The moneylender", {"sum": 751 * GP}))
    gm.buy(osric, "The moneylender", sum=400 * GP)
    gm.advance(28)
    assert (gm.held(osric), gm.gold(osric)) == ({"Loan": -420}, 1358)
    gm.do(pay_in, holdings_of(gm.campaign, osric)[0].id, 430 * GP)
    gm.advance(28)
    assert (gm.held(osric), gm.gold(osric)) == ({}, 938)


def test_three_missed_months_bring_the_bailiffs_and_the_debt_stops_growing(gm):
    poor = gm.character()
    gm.open(poor, "Loan", -1000 * GP)
    gm.advance(56)
    assert gm.held(poor) == {"Loan": -1210}
    gm.advance(280)
    assert gm.held(poor) == {"Debt to the bailiffs": -1663.75}
    gm.refused("owes the bailiffs", buy_service, poor, *gm.answered("The moneylender", {"sum": GP}))


def test_a_venture_pays_out_and_loses(gm, osric):
    gm.buy(osric, "Investing", stake=1000 * GP)
    gm.advance(56, roll=[7, 2])
    assert (gm.held(osric), gm.gold(osric)) == ({"Venture": 500}, 50)


def test_carousing_gives_xp_only_for_what_is_paid(gm):
    who = gm.character(level=3, purse=250 * GP)
    xp = gm[who].xp
    gm.begin(who, "Carousing", spree="Every tavern in town")
    gm.advance(2, roll=[7])
    assert (gm[who].xp - xp, gm.gold(who), gm.held(who)) == (250, 0, {"Debt to the innkeeper": -100})


def test_a_wild_night_ends_in_a_mishap(gm, osric):
    gm.begin(osric, "Carousing", spree="A night at the inn")
    gm.advance(2, roll=[8, 4])
    assert (gm.gold(osric), gm.items(osric)) == (912, [("Goat", 1)])


class Loaded(RandomDice):
    """The first roll is given."""

    def __init__(self, first):
        super().__init__(Random(first))
        self.first = [first]

    def answer(self, question):
        return self.first.pop() if self.first else super().answer(question)


@pytest.mark.parametrize("purse", [0, 5000 * GP])
def test_every_row_of_every_table_runs_and_is_told(gm, purse):
    for table in gm.procedures.table:
        who = gm.character(table.name, level=2, hp=9, purse=purse)
        for row in table.rows:
            gm.do(roll_table, table.id, who, dice=Loaded(row.least))
            assert row.text.replace("{name}", table.name) in " ".join(gm.told(8))
    check_everything(gm.campaign)


@pytest.mark.parametrize(("roll", "last"), [(1, "Answer falsely: Who?"), (13, "Answer truly: Who?"), (14, "silent")])
def test_the_sage(gm, osric, roll, last):
    gm.begin(osric, "Consulting a sage", question="Who?", study="A week")
    gm.advance(7, roll=[roll])
    assert last in " ".join(gm.told(3))
    assert gm.gold(osric) == 500


def test_a_scroll_and_a_potion_are_made_or_spoilt(gm):
    mage = gm.character(class_name="Magic-user", level=3, purse=2000 * GP)
    gm.begin(mage, "Writing a scroll", spell="Web", rank=2)
    gm.begin(mage, "Brewing a healing potion", times=2)
    gm.advance(28, roll=[16, 15, 16])
    assert (sorted(gm.items(mage)), gm.gold(mage)) == ([("Potion of healing", 1), ("Scroll of Web", 1)], 0)


def test_a_stronghold_is_built_kept_and_settled(gm):
    lord = gm.character(level=9, purse=17_000 * GP)
    gm.begin(lord, "Building a stronghold", works="A small tower")
    gm.advance(30)
    assert (gm.held(lord), gm.gold(lord)) == ({"Stronghold": 0}, 500)
    gm.advance(56, roll=[12, 5])
    assert (read_names(holdings_of(gm.campaign, lord)[0].names)["settlers"], gm.gold(lord)) == (17, 359.23)


def test_upkeep_is_weekly_and_credit_runs_out(gm):
    gm.events("Weekly upkeep")
    who = gm.character(level=4, purse=30 * GP)
    gm.advance(14)
    assert (gm.gold(who), gm.held(who)) == (0, {"Debt to the innkeeper": -10})
    gm.advance(70)
    assert gm.held(who) == {"Debt to the innkeeper": -50}


def test_lodgings_and_a_specialist_go_when_they_are_not_paid(gm):
    lodger, master = gm.character(purse=7 * GP), gm.character("Wren", purse=150 * GP)
    gm.open(lodger, "Lodgings", rooms="Rooms over a shop (6 gp)")
    gm.open(master, "Specialist", trade="Armourer")
    gm.advance(56)
    assert (gm.held(lodger), gm.held(master)) == ({"Debt to the landlord": -5}, {"Debt to an unpaid specialist": -50})


def test_a_war_doubles_the_wages_of_mercenaries_and_the_unpaid_desert(gm):
    gm.events("News in town")
    captain = gm.character(purse=150 * GP)
    gm.open(captain, "Mercenaries", troops="Archers", heads=20)
    gm.advance(28, roll=[2, 13])
    assert [mark.name for mark in marks_of(gm.campaign, None).values()] == ["War"]
    assert "At roll call the company is 5 short, and stands at 15." in gm.told(4)


def test_the_party_can_hold_all_but_lodgings(gm):
    for name, given in {"Bank account": {}, "Loan": {}, "Specialist": {"trade": "Spy"}}.items():
        gm.open(None, name, {"Loan": -100 * GP}.get(name, 200 * GP), **given)
    gm.open(None, "Mercenaries", troops="Archers", heads=2)
    gm.open(None, "Stronghold", works="A keep")
    gm.open(None, "Venture", 100 * GP)
    gm.advance(28, roll=[5])
    assert [each.paused for each in all_holdings(gm.campaign) if each.paused] == []
    assert gm.held(None)["Bank account"] == 201


def test_switching_it_off_leaves_history_balances_and_running_orders_whole(gm, osric):
    gm.events("Weekly upkeep")
    gm.buy(osric, "The bank", deposit=400 * GP)
    gm.begin(osric, "Carousing", spree="A night at the inn")
    gm.advance(1)
    history, xp = entries(gm.campaign), gm[osric].xp
    gm.change(switched(gm.procedures, "Town life", False))
    assert entries(gm.campaign)[1:] == history
    gm.advance(60, roll=[5])
    assert (gm.held(osric), gm.gold(osric), gm[osric].xp - xp) == ({"Bank account": 400}, 549, 50)
    gm.do(pay_in, holdings_of(gm.campaign, osric)[0].id, -200 * GP)
    gm.change(switched(gm.procedures, "Town life", True))
    gm.advance(23)  # The months that it was off are not made up for.
    assert (gm.held(osric), gm.gold(osric)) == ({"Bank account": 201}, 704)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_year_of_it_stays_sane(gm, seed):
    gm.events("Weekly upkeep", "News in town")
    saver, rake, debtor, lord = (
        gm.character(name, level=level, hp=12, purse=gold * GP)
        for name, level, gold in (("Saver", 2, 4000), ("Rake", 3, 6000), ("Debtor", 1, 0), ("Lord", 9, 30_000))
    )
    xp = gm[rake].xp
    gm.buy(saver, "The bank", deposit=1000 * GP)
    gm.buy(saver, "Investing", stake=1000 * GP)
    gm.open(saver, "Lodgings", rooms="A garret (2 gp)")
    gm.buy(debtor, "The moneylender", sum=250 * GP)
    gm.begin(rake, "Carousing", times=20, spree="A night at the inn")
    gm.begin(lord, "Building a stronghold", works="A small tower")
    gm.open(lord, "Mercenaries", troops="Heavy foot", heads=20)
    gm.play_until(364, RandomDice(Random(seed)))
    check_everything(gm.campaign)
    assert not [entry.text for entry in entries(gm.campaign) if "is paused" in entry.text]
    assert gm.held(saver)["Bank account"] == 1066.93
    assert 1375 <= gm.gold(saver) <= 3000
    assert 0 < gm[rake].xp - xp <= 6000 - gm.gold(rake)
    assert (gm.gold(debtor), gm.held(debtor)["Debt to the innkeeper"]) == (0, -50)
    assert -500 < gm.held(debtor)["Debt to the bailiffs"] < -250
    assert 8000 < gm.gold(lord) < 13_500


@pytest.mark.parametrize(
    ("name", "paid", "left"),
    [("Loan", 400, {}), ("Loan", 399, {"Loan": -1}), ("Bank account", 400, {"Bank account": 0})],
)
def test_a_loan_goes_once_it_is_repaid(gm, osric, name, paid, left):
    gm.open(osric, name, -400 * GP)
    gm.do(pay_in, holdings_of(gm.campaign, osric)[0].id, paid * GP)
    assert (gm.held(osric), gm.gold(osric)) == (left, 1000 - paid)


def test_a_holding_says_what_it_is_and_is_found_by_that(gm):
    gm.open(gm.character(), "Mercenaries", troops="Archers", heads=12)
    assert [hit.text for hit in search(gm.campaign, "archers") if hit.group == "Holdings and debts"] == [
        "Mercenaries (Archers, 12)"
    ]


def test_the_report_gives_a_banks_interest_and_the_recap_does_not(gm):
    osric = gm.character(purse=1000 * GP)
    gm.start_session()
    gm.do(enter_belongings, [Possession(osric, HoldingSheet("Bank account", "Bank account", 200 * GP))], {})
    gm.play_until(28)
    told = [line.text for report in reports(gm.campaign) for line in report.lines]
    assert any("Bank account, +1 gp on its balance" in text for text in told)
    assert "on its balance" not in repr(players_outputs(gm.campaign))
