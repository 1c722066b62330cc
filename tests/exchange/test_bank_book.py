"""A sheet of deposits and withdrawals."""

import pytest

from app.actions.play import undo
from app.exchange.importing import plan_import
from app.exchange.sources import read_pasted
from app.views.holdings import holdings_of
from rules.money import GP
from tests.exchange.test_belongings import held
from tests.gm import dump
from tests.outputs import players_outputs


@pytest.fixture(autouse=True)
def people(gm):
    return gm.character("Odo Marsh", purse=5 * GP), gm.character("Pia")


@pytest.mark.parametrize(
    "sheet",
    [
        "Character,Deposited,Withdrawn\nOdo Marsh,700,250\nPia,40,",
        "The bank\n\nDate;Who;Deposits (gp);Withdrawals (gp)\n1 Thaw;odo;500;\n2 Thaw;Pia;40;\n9 Thaw;Odo;200;-250",
        "Name\tPaid in\tTaken out\tBalance\nOdo\t500\t\t500\nPia\t400 sp\t\t40\nOdo\t\t50\nTotal\t540\t50",
        "Depositor,Deposit,Withdrawal,Notes\nOdo\n,700,\n,,(250),for a horse\nPia\n,40,",
        "Depositor,Deposit,Withdrawal\nOdo,700,250\nPia,40,\n,740,250\nChecked on 3 Thaw",
    ],
)
def test_each_persons_rows_come_to_one_balance_and_no_coins_move(gm, campaign, bring, people, sheet):
    before = dump(campaign)
    assert bring(sheet).startswith("Bank book: 2 added")
    assert (held(campaign, "Odo Marsh"), held(campaign, "Pia")) == ([("Bank", 450 * GP)], [("Bank", 40 * GP)])
    assert gm[people[0]].purse == 5 * GP
    assert bring(sheet).startswith("Bank book: 2 the same already")
    undo(campaign)
    assert dump(campaign) == before


def test_a_longer_book_changes_the_balance(campaign, bring):
    bring(book := "Character,Deposited,Withdrawn\nPia,40,\nParty,9,")
    assert bring(f"{book}\nPia,,15") == "Bank book: 1 changed and 1 the same already."
    assert (held(campaign, "Pia"), held(campaign, None)) == ([("Bank", 25 * GP)], [("Bank", 9 * GP)])


def test_a_balance_that_the_rows_do_not_come_to_is_asked_about(campaign, refusal):
    book = "Character,Deposited,Withdrawn,Balance\nOdo,100,,100\nPia,40,,140"
    assert "The Balance column is not each person's deposits less their withdrawals." in refusal(book)
    [question] = plan_import(campaign, read_pasted(book)).questions
    plans = (plan_import(campaign, read_pasted(book), {question.text: answer}) for answer in question.choices)
    assert [plan.lines[1].detail for plan in plans] == ["Pia's, 140 gp", "Pia's, 40 gp"]


@pytest.mark.parametrize(
    "rows",
    [
        "Pia,40,,\nPia,4731,,secret",
        "Pia,40,,\nGM only\nPia,4731,,",
        "Pia,4771 (secret),,",
        "Secret accounts\nPia\n,4771,,",
    ],
)
def test_one_secret_row_makes_its_account_secret(campaign, bring, people, rows):
    bring(f"Character,Deposited,Withdrawn,Notes\nOdo,7,,\n{rows}")
    assert [[bool(each.audience) for each in holdings_of(campaign, who)] for who in people] == [[False], [True]]
    assert held(campaign, "Pia") == [("Bank", 4771 * GP)]
    assert "4,771" not in repr(players_outputs(campaign))


@pytest.mark.parametrize(("row", "why"), [("Pia,lots,", "Row 2, column B (Deposited)"), ("Mab,4,", "Who is “Mab”?")])
def test_a_bad_row_is_named(refusal, row, why):
    assert why in refusal(f"Character,Deposited,Withdrawn\n{row}")


def test_a_row_under_a_name_that_may_be_the_totals_is_asked_about(refusal):
    asked = refusal("Character,Deposited,Withdrawn\nOdo\n,100,\n,100,\n,200,\nChecked")
    assert "Row 5 has the sum of the deposits above it. What is it?" in asked


def test_a_balance_may_stand_under_a_later_header(refusal):
    book = "Character,Deposited,Withdrawn,Notes\nOdo,7,\nCharacter,Deposited,Withdrawn,Balance\nPia,40,,44"
    assert "The Balance column is not" in refusal(book)


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("Who,Creditor,Drawn,Paid in,Remaining\nPia,Temple,500,100,400", "List of holdings: 1 added."),
        ("Owner,Holding,Deposited,Withdrawn,Balance\nPia,Inn,5,1,4\nPia,Ship,9,,9", "List of holdings: 2 added."),
        ("Character,Class,Deposited,Withdrawn\nMab,Thief,5,1", "Party sheet: 1 added."),
    ],
)
def test_other_sheets_with_such_columns_are_no_bank_books(bring, sheet, told):
    assert bring(sheet).splitlines()[0] == told
