"""Loans within the party."""

import pytest
from msgspec import structs

from app.actions import holdings
from app.actions.downtime.law import Accusation, bring_charge, record_verdict
from app.actions.holdings import DebtSheet
from app.actions.party import edit_character
from app.actions.people import gain_or_spend
from app.actions.play import FUND, undo
from app.actions.revival import revive
from app.actions.secrecy import set_secret
from app.actions.succession import Death, record_death
from app.exchange.importing import import_file
from app.views.briefing.needs import needs
from app.views.chronicle import entries
from app.views.debts import holdings_in_force
from app.views.holdings import holdings_of
from app.views.public.known import known_purse
from app.views.public.statement import player_statement
from app.views.sheets import character_sheet
from rules.audience import GM_ONLY, PUBLIC
from rules.downtime.thieving import Verdict
from rules.money import GP
from tests.own import OwnGM


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


@pytest.fixture
def osric(gm):
    return gm.character("Osric the Bold", player="Ann", purse=500 * GP)


@pytest.fixture
def maud(gm):
    return gm.character("Sister Maud", player="Dee", purse=100 * GP)


def repay(gm, debtor, gold):
    gm.do(holdings.pay_in, holdings_of(gm.campaign, debtor)[0].id, gold * GP)


def listed_for(gm, person_id):
    [affairs] = player_statement(gm.campaign, gm[person_id].player_id).people
    return [(line.name, line.price) for line in affairs.holdings]


def test_a_gift_pays_off_no_debt_that_is_secret(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.do(set_secret, entries(gm.campaign)[0].id, True)
    gm.do(holdings.repay, maud, osric, 40 * GP)
    assert gm.held(maud) == [("Debt to Osric the Bold", -150)]
    assert gm.heard()[-1] == "40 gp goes from Sister Maud to Osric the Bold."


def test_a_loan_is_repaid_into_the_lenders_purse(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    assert (gm.gold(osric), gm.gold(maud), gm.heard()[-1]) == (350, 250, "Osric the Bold lends 150 gp to Sister Maud.")
    repay(gm, maud, 50)
    assert (gm.gold(osric), gm.gold(maud)) == (400, 200)
    assert listed_for(gm, osric) == [("Owed by Sister Maud", "100 gp")]
    assert listed_for(gm, maud) == [("Debt to Osric the Bold", "100 gp")]
    gm.do(holdings.close_holding, holdings_of(gm.campaign, maud)[0].id)
    assert (gm.gold(osric), gm.gold(maud), gm.held(maud)) == (500, 100, [])


def test_a_loan_is_one_undo_step(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    assert (undo(gm.campaign).label, gm.gold(osric), gm.held(maud)) == ("Lend 150 gp", 500, [])


def test_the_fund_borrows_and_lends(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, FUND, 80 * GP)
    gm.do(holdings.lend_coins, FUND, maud, 30 * GP)
    repay(gm, maud, 10)
    repay(gm, FUND, 55)
    assert (gm.gold(osric), gm.gold(FUND), gm.gold(maud)) == (475, 5, 120)
    assert (gm.held(FUND), gm.held(maud)) == ([("Debt to Osric the Bold", -25)], [("Debt to the party fund", -20)])


@pytest.mark.parametrize(("typed", "gold"), [("osric the bold", 520), ("Osric", 520), ("the Guild", 500), ("the", 500)])
def test_a_debt_that_is_written_down_finds_its_creditor(gm, osric, maud, typed, gold):
    gm.do(holdings.add_debt, maud, DebtSheet(typed, 60 * GP))
    repay(gm, maud, 20)
    assert (gm.gold(osric), gm.gold(maud)) == (gold, 80)


def test_a_debt_follows_a_new_name(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.do(edit_character, osric, structs.replace(character_sheet(gm.campaign, gm[osric]), name="Sir Osric"))
    repay(gm, maud, 50)
    assert (gm.gold(osric), gm.held(maud)) == (400, [("Debt to Sir Osric", -100)])


def test_what_is_repaid_to_the_dead_waits_with_their_estate(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.kill(osric)
    repay(gm, maud, 50)
    assert needs(gm.campaign)[0].text == "Osric the Bold's estate waits: 400 gp."


def test_or_goes_to_whoever_had_that(gm, osric, maud):
    edda = gm.character("Edda", player="Cy", purse=0)
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.kill(osric, edda)
    repay(gm, maud, 50)
    assert (gm.gold(edda), listed_for(gm, edda)) == (400, [("Owed by Sister Maud", "100 gp")])


def test_an_estate_says_what_it_owes(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.kill(maud)
    assert needs(gm.campaign)[0].text == "Sister Maud's estate waits: 250 gp and 150 gp of debt to Osric the Bold."


def test_a_namesake_is_not_repaid(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    other = gm.character("Osric the Bold", player="Cy", purse=0)
    repay(gm, maud, 50)
    assert (gm.gold(osric), gm.gold(other), listed_for(gm, other)) == (400, 0, [])


def test_hiding_one_loan_leaves_another(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 100 * GP)
    first = entries(gm.campaign)[0].id
    gm.do(holdings.lend_coins, osric, maud, 50 * GP)
    gm.do(set_secret, first, True)
    assert listed_for(gm, maud) == [("Debt to Osric the Bold", "50 gp")]


def test_a_private_debt_that_is_imported_is_repaid_as_both_players_secret(gm, osric, maud, tmp_path):
    (sheet := tmp_path / "party.csv").write_text("Name,Class,Debts\nSister Maud,Fighter,60 gp to Osric (secret)\n")
    for _ in range(2):
        import_file(gm.campaign, sheet)
    repay(gm, maud, 60)
    purses = [player_statement(gm.campaign, gm[who].player_id).people[0].who.purse for who in (osric, maud)]
    assert (purses, gm.held(maud), "pays" in "".join(gm.heard())) == ([560 * GP, 40 * GP], [], False)


@pytest.mark.parametrize("lender_dies", [False, True])
def test_a_debt_to_oneself_lapses_until_the_estate_is_taken_back(gm, osric, maud, lender_dies):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    dead, heir = (osric, maud) if lender_dies else (maud, osric)
    gm.kill(dead, heir)
    assert (gm.gold(heir), listed_for(gm, heir), holdings_in_force(gm.campaign, heir)) == (600, [], [])
    assert gm.heard().count("The debt to Osric the Bold lapses: one purse would both pay it and be paid.") == 1
    gm.do(revive, dead, dice={"reversal": ["back"]})
    assert (gm.gold(maud), listed_for(gm, maud)) == (250, [("Debt to Osric the Bold", "150 gp")])
    assert listed_for(gm, osric) == [("Owed by Sister Maud", "150 gp")]


def test_an_estate_can_pay_its_debts_first(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.do(holdings.add_debt, maud, DebtSheet("The temple", 300 * GP))
    gm.do(record_death, maud, Death(), dice={"estate": ["debts", "fund"]})
    assert (gm.gold(osric), gm.gold(maud), gm.gold(None)) == (500, 0, 0)
    assert [(held.name, held.balance) for held in holdings_of(gm.campaign, None)] == [("The temple", -200 * GP)]


def test_a_debt_to_the_dead_is_owed_to_their_estate(gm, osric, maud):
    nyx = gm.character("Nyx", player="Bo")
    gm.do(holdings.lend_coins, osric, maud, 150 * GP)
    gm.kill(osric, nyx)
    gm.do(holdings.repay, maud, nyx, 50 * GP)
    assert gm.told() == ["Sister Maud pays 50 gp to Osric the Bold's estate."]
    assert listed_for(gm, maud) == [("Debt to Osric the Bold's estate", "100 gp")]


@pytest.mark.parametrize("heirs_player", ["Ann", "Bo"])
def test_coins_that_a_player_spent_in_secret_are_no_secret_from_the_heir(gm, osric, heirs_player):
    heir = gm.character("Hob", player=heirs_player, purse=0)

    def spend(play):
        for amount, audience in ((-200, gm[osric].player_id), (30, GM_ONLY)):
            play.pay(osric, amount * GP, "A secret")
            play.log("Coins move.", audience=audience)

    def known(who):
        return [known_purse(gm.campaign, gm[who], reader) / GP for reader in (PUBLIC, gm[who].player_id)]

    gm.do(spend)
    gm.kill(osric, heir)
    assert (gm.gold(heir), known(heir), known(osric)) == (330, [500, 300], [0, 0])
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm.gold(osric), known(osric), known(heir)) == (330, [500, 300], [0, 0])
    assert gm.campaign.connection.execute("SELECT min(balance) FROM ledger").fetchone() == (0,)


def test_what_is_left_of_a_fine_can_be_owed(gm, maud):
    gm.do(bring_charge, maud, Accusation("heresy"))
    gm.do(record_verdict, maud, Verdict(fine=500 * GP, on_credit=True))
    assert (gm.gold(maud), listed_for(gm, maud)) == (0, [("Debt to the court", "400 gp")])
    assert gm.told() == ["Tried for heresy, Sister Maud is found guilty and fined 500 gp. They owe the court 400 gp."]
    assert gm.heard()[-1] == "Tried for heresy, Sister Maud is found guilty and fined 500 gp."


def test_what_an_heir_paid_of_the_deads_debts_is_not_taken_back(gm, osric, maud):
    had = gm.gold(osric), gm.gold(maud)
    gm.do(holdings.add_debt, osric, DebtSheet("The temple", 210 * GP))
    gm.kill(osric, maud)
    gm.do(holdings.pay_in, holdings_of(gm.campaign, maud)[0].id, 210 * GP)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm.gold(osric), gm.gold(maud)) == (had[0] - 210, had[1])


def test_a_debt_that_was_forgiven_takes_nothing_from_the_estate(gm, osric, maud):
    gm.do(holdings.add_debt, osric, DebtSheet("The temple", 210 * GP))
    gm.kill(osric, maud)
    gm.do(holdings.close_holding, holdings_of(gm.campaign, maud)[0].id, False)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm.gold(osric), gm.gold(maud)) == (500, 100)


@pytest.mark.parametrize("secret", [True, False])
def test_coins_that_are_hidden_or_revealed_later_follow_an_estate(gm, secret):
    osric, nyx, brand = (gm.character(name, player=name[:2], purse=100 * GP) for name in ("Osric", "Nyx", "Brand"))
    gm.do(gain_or_spend, osric, 60 * GP, "A bounty", secret)
    bounty = entries(gm.campaign)[0].id
    gm.kill(osric, nyx), gm.kill(nyx, brand)

    def known():
        return [
            known_purse(gm.campaign, gm[who], reader) // GP
            for who in (osric, nyx, brand)
            for reader in (PUBLIC, gm[who].player_id)
        ]

    gm.do(set_secret, bounty, not secret)
    assert (known(), gm.gold(brand)) == ([0, 0, 0, 0, *[360 if secret else 300] * 2], 360)
    gm.do(revive, nyx, dice={"reversal": ["back"]})
    assert known() == [0, 0, *[260 if secret else 200] * 2, 100, 100]


def test_the_ledger_tells_a_loan_from_a_gift(gm, osric, maud):
    gm.do(holdings.lend_coins, osric, maud, 50 * GP)
    reasons = gm.campaign.connection.execute("SELECT reason FROM ledger ORDER BY id").fetchall()
    assert reasons[-2:] == [("Lent to Sister Maud",), ("Borrowed from Osric the Bold",)]
