"""Random tables as GMs have them."""

import json
from datetime import date
from io import BytesIO

import pytest
import xlsxwriter

from app.actions.packs import add_town_life
from app.actions.procedures import roll_table
from app.exchange.export import export_csv
from app.exchange.importing import plan_import
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.planning import random_tables_in
from app.exchange.random_tables.settling import settle
from app.exchange.sources import read_pasted
from app.views.base import ruleset
from rules.procedures.definitions import Procedures

WELL, MILL = "The well is dry", "The mill is haunted"
GOSSIP = ("d6", {1: WELL, 5: MILL})


def tables(campaign):
    return {each.name: shape(each) for each in ruleset(campaign).procedures.table}


def shape(table):
    return table.dice, {row.least: row.text for row in table.rows}


def pasted(text, **answers):
    [found] = random_tables_in(text, surely=True)
    return settle(found, "It", ImportQuestions(answers)).definition


def foundry(*results, **fields):
    return json.dumps({"name": "Gossip", "formula": "1d6", "results": results} | fields)


FORMS = {
    "ranges": f"Gossip\n1-4 {WELL}\n5-6 {MILL}",
    "en dashes and a heading": f"d6 Gossip\n1–4 {WELL}\n5 – 6 {MILL}\n",
    "title over column names": f"Gossip\n\nd6 Result\n1-4: {WELL}\n5-6: {MILL}",
    "dice in the title": f"Gossip (1d6)\n\n1 to 4. {WELL}\n\n5+ {MILL}",
    "wrapped": "Gossip\n1-4 The well\nis dry\n5-6 The mill is haun-\nted\n",
    "numbers on lines of their own": f"Gossip\n1-4\n{WELL}\n5-6\n{MILL}",
    "a page number": f"Gossip\n1-4 {WELL}\n\n37\n\n5-6 {MILL}",
    "prose around": f"Ask at the inn, and listen.\n\nGossip\n1-4 {WELL}\n5-6 {MILL}\n\nRoll once a week.",
    "open ends": f"d6 Gossip\n4 or less {WELL}\n5 or more {MILL}",
    "bullets": "## Gossip\n\n- **1-4** The *well* is dry\n- **5-6** The [mill](mill.md) is haunted",
    "markdown": f"| 1d6 | Gossip |\n|---|---|\n| 1-4 | {WELL} |\n| 5-6 | {MILL} |",
    "markdown, titled": f"## Gossip (d6)\n\n| Roll | Result |\n|--:|---|\n| **1-4** | {WELL} |\n| 5, 6 | {MILL} |",
    "cells": f"d6\tGossip\n1-4\t{WELL}\n5-6\t{MILL}\n",
    "cells that wrap": "d6\tGossip\n1-4\tThe well\nis dry\n5-6\tThe mill is\nhaunted\n",
    "csv with a title": f"Gossip,\n,\nRoll,Result\n1-4,{WELL}\n5-6,{MILL}",
    "from and to": f"From;To;Gossip\n1;4;{WELL}\n5;6;{MILL}",
    "ranges that became dates": f"d6,Gossip\n4-Jan,{WELL}\n05/06/2027,{MILL}",
    "weights": f"Gossip,Weight\n{WELL},4\n{MILL},2",
    "foundry": foundry({"text": WELL, "range": [1, 4]}, {"text": MILL, "range": [5, 6], "weight": 1}),
    "foundry numbers as text": foundry({"text": WELL, "range": ["1", "4"]}, {"text": MILL, "range": [5.0, 6.0]}),
    "rolls last": f"True?,Gossip,d6\nyes,{WELL},1-4\nno,{MILL},5-6",
    "foundry 13": foundry(
        {"name": "", "description": f"<p>{WELL}</p>", "range": [1, 4]},
        {"description": "The @UUID[Scene.abc]{mill} is haunted", "range": [5, 6]},
    ),
    "foundry weights": foundry({"text": WELL, "weight": 4}, {"text": MILL, "weight": 2}, formula=""),
    "foundry before its ranges are set": foundry(
        {"text": WELL, "weight": 4, "range": [1, 1]}, {"text": MILL, "weight": 2, "range": [1, 1]}, formula="1d2"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(campaign, bring, form):
    bring(FORMS[form], "notes.txt")
    assert tables(campaign) == {"Gossip": GOSSIP}
    assert bring(FORMS[form], "notes.txt").startswith("Random table: 2 the same already.")


def test_a_numbered_list_takes_the_name_of_its_file(campaign, bring):
    assert bring(f"1. {WELL}\n2. {MILL}\n3. A tax, a toll\n4. Wolves\n", "Omens.txt") == (
        "Random table: 4 added.\n“Omens” is a d4 table of 4 rows."
    )
    assert tables(campaign) == {"Omens": ("d4", {1: WELL, 2: MILL, 3: "A tax, a toll", 4: "Wolves"})}


def numbered(numbers):
    return "\n".join(f"{number} Thing" for number in numbers)


@pytest.mark.parametrize(
    ("text", "dice", "lows"),
    [
        ("01-50 A\n51-99 B\n00 C", "d100", [1, 51, 100]),
        ("01–95 A\n96–00 B", "d100", [1, 96]),
        ("00-49 A\n50-99 B", "d100-1", [0, 50]),
        ("1-8 A\n9 B\n0 C", "d10", [1, 9, 10]),
        ("1-8 A\n9-0 B", "d10", [1, 9]),
        ("2 A\n3-11 B\n12 C", "2d6", [2, 3, 12]),
        ("2 or less: A\n3-11: B\n12 or more: C", "2d6", [2, 3, 12]),
        ("3-8 A\n9-18 B", "3d6", [3, 9]),
        ("11-36 A\n41-66 B", "d66", [11, 41]),
        ("1-33 A\n34-66 B", "d6x11+d11-11", [1, 34]),
        ("2d6\n6-\tA\n7-9\tB\n10+\tC", "2d6", [2, 7, 10]),
        ("1. A\n1. B\n1. C", "d3", [1, 2, 3]),
        ("1 A\n3 C\n2 B\n4 D", "d4", [1, 2, 3, 4]),
        ("1 Ash 3 Cedar\n2 Birch 4 Deal", "d4", [1, 2, 3, 4]),
        ("d4\tTree\td4\tTree\n1\tAsh\t3\tCedar\n2\tBirch\t4\tDeal", "d4", [1, 2, 3, 4]),
        ("3 Things in a Cellar\n1 A\n2 B\n3 C", "d3", [1, 2, 3]),
        ("Ash\nBirch\nCedar", "d3", [1, 2, 3]),
        ("- Ash\n- Birch,\n  wrapped\n- Cedar", "d3", [1, 2, 3]),
        (numbered(tens * 10 + units for tens in range(1, 7) for units in range(1, 7)), "d66", None),
    ],
)
def test_the_dice_are_told_from_the_rows(text, dice, lows):
    table = pasted(text)
    assert (table.dice, [row.least for row in table.rows]) == (dice, lows or [int(n[:2]) for n in text.split("\n")])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 You lose\n10 gp and a shoe.\n2 Rain.", ["You lose 10 gp and a shoe.", "Rain."]),
        ("1 You are jailed for\n2 days.\n2 Rain.", ["You are jailed for 2 days.", "Rain."]),
        ("1. Rain.\n2. You are jailed for\n3 days.", ["Rain.", "You are jailed for 3 days."]),
        ("1-3 Rain.\n4 You are jailed for\n5 days.", ["Rain.", "You are jailed for 5 days."]),
        ("1 You meet\n2-5 goblins.\n2 Rain.", ["You meet 2-5 goblins.", "Rain."]),
        ("1 You meet\n2d6 Goblins.\n2 3 wolves", ["You meet 2d6 Goblins.", "3 wolves"]),
        ("1 - Rats\n2 - 3 orcs\n3 - Bats", ["Rats", "3 orcs", "Bats"]),
        ("1 A ﬁne ﬂask\n2 A note: {burn this}", ["A fine flask", "A note: {{burn this}}"]),
        ("d2,Who,Wants\n1,Ada,Gold\n2,Bo,", ["Ada – Wants: Gold", "Bo"]),
    ],
)
def test_a_line_that_begins_with_a_number_need_not_begin_a_row(text, rows):
    assert [row.text for row in pasted(text).rows] == rows


@pytest.mark.parametrize(
    "text",
    [
        f"1. {WELL} (F)\n2. {MILL} (GM: by owls)",
        f"d2,Rumour,True?\n1,{WELL},False\n2,{MILL},GM: by owls",
        f"| d2 | Rumour | GM notes |\n|-|-|-|\n| 1 | {WELL} | False |\n| 2 | {MILL} | GM: by owls |",
    ],
)
def test_what_is_for_the_gm_is_not_read_out(text):
    assert [(row.text, row.note) for row in pasted(text).rows] == [(WELL, "False"), (MILL, "by owls")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("d8\n1-2 A\n4-6 B", "The d8 table “t” has no row for 3 and 7–8."),
        ("1-3 A\n3-6 B", "In “t”, rows overlap at 3."),
        ("6 or less A\n7-9 B\n10+ C", "“t” runs from 6 to 10. Which dice?"),
        (foundry({"text": "A", "range": [None, 4]}), "The range of “A” is not two whole numbers."),
        ("1-3 A\n6-4 B", "In “t”, 6–4 runs backwards."),
        ("d6,Omen\n1-3,A\nfour,B\n5-6,C", "“four”, under d6, is not a roll."),
        ("d6\n1-3 A\n4-99999 B", "can span at most 10,000 numbers"),
        (numbered(range(1, 1002)), "at most 1,000 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_named_and_nothing_comes_in(refusal, text, reason):
    assert reason in refusal(text, "t.txt")


@pytest.mark.parametrize(
    ("answers", "rows"),
    [
        (("The earlier row", "Nothing happens"), {1: "A", 4: "B", 6: "Nothing happens."}),
        (("The later row", "The row above comes up"), {1: "A", 3: "B"}),
        (("Both rows", "The row above comes up"), {1: "A", 3: "A\nB", 4: "B"}),
    ],
)
def test_the_gm_says_what_becomes_of_an_overlap_and_a_gap(gm, answers, rows):
    source, given = read_pasted("d6 Omens\n1-3 A\n3-5 B"), {}
    for answer in answers:
        given[plan_import(gm.campaign, source, given).questions[-1].text] = answer
    gm.do(plan_import(gm.campaign, source, given).apply)
    assert tables(gm.campaign) == {"Omens": ("d6", rows)}


def test_a_page_gives_its_random_tables_and_not_its_other_ones(campaign, bring):
    bring(
        "---\ntitle: Nights\n---\n# Nights\n\n| Place | Most |\n|---|---|\n| Village | 100 gp |\n| Town | 500 gp |\n\n"
        "## Mishaps (2d6)\n\n| Roll | Result |\n|--:|--|\n| **2-6** | **Fined.** Pay 2d6 × 10 gp. |\n"
        "| **7-12** | Ill. |\n\n"
        "## Luck\n\n| d4 | Result |\n|--|--|\n| 1-3 | None |\n| 4 | Some |\n",
        "nights.md",
    )
    assert tables(campaign) == {
        "Mishaps": ("2d6", {2: "Fined. Pay 2d6 × 10 gp.", 7: "Ill."}),
        "Luck": ("d4", {1: "None", 4: "Some"}),
    }


def test_lists_one_below_another_are_tables_of_their_own(campaign, bring):
    bring("d2 Weather\n1 Rain.\n2 Sun.\nd3 Wind\n1 None.\n2 Some.\n3 Much.\n", "t.txt")
    assert tables(campaign) == {
        "Weather": ("d2", {1: "Rain.", 2: "Sun."}),
        "Wind": ("d3", {1: "None.", 2: "Some.", 3: "Much."}),
    }


def test_a_workbook_with_a_range_that_became_a_date_and_a_hidden_column(campaign, bring):
    with xlsxwriter.Workbook(content := BytesIO(), {"default_date_format": "d-mmm"}) as book:
        sheet = book.add_worksheet("Gossip")
        for number, cells in enumerate([("d6", "Result", "Why"), (date(2027, 4, 1), WELL, "Moles"), ("5-6", MILL)]):
            sheet.write_row(number, 0, cells)
        sheet.set_column(2, 2, options={"hidden": True})
    bring(content.getvalue(), "t.xlsx")
    assert (tables(campaign), ruleset(campaign).procedures.table[0].rows[0].note) == ({"Gossip": GOSSIP}, "Moles")


def test_a_numbered_party_sheet_or_price_list_is_no_random_table(campaign, bring):
    assert bring("#,Item,Price\n1,Kettle,2 gp\n2,Ladle,1 gp").startswith("Price list: 2 added.")
    assert read_pasted("1\tOsric\tFighter\t3\n2\tWren\tThief\t2").tables


def test_a_namesake_is_kept_unless_the_gm_replaces_its_rows_and_then_its_steps_stay(gm, bring):
    bring(f"d6,Gossip,Steps\n1-4,{WELL},gain 1\n5-6,{MILL},")
    source = read_pasted(f"Gossip\n1-2 {WELL}\n3-4 Wolves")
    assert "“Gossip 2” is a d4 table of 2 rows." in plan_import(gm.campaign, source).remarks
    gm.do(plan_import(gm.campaign, source, {"You already have the table “Gossip”.": "Replace its rows"}).apply)
    [table] = ruleset(gm.campaign).procedures.table
    assert (table.dice, [(row.text, row.steps) for row in table.rows]) == ("d4", [(WELL, "gain 1"), ("Wolves", "")])


def test_pasted_text_stays_text_when_it_is_rolled(gm, bring):
    bring('1. {gold} "and" <b>{1/0}</b> # more\n2. B', "Odd.txt")
    gm.do(roll_table, "Odd", dice={"roll": [1]})
    assert '{gold} "and" <b>{1/0}</b> # more' in gm.told()[0]


def test_exported_tables_come_back(gm, bring):
    gm.do(add_town_life)
    before, sheet = ruleset(gm.campaign).procedures, export_csv(gm.campaign, "tables")
    gm.house_rule("procedures", Procedures())
    assert bring(sheet) == "Sheet of random tables: 4 added."
    assert [each.digest() for each in ruleset(gm.campaign).procedures.table] == [each.digest() for each in before.table]


@pytest.mark.parametrize(
    ("after", "note"),
    [
        (" (False - he is in hiding)", "False - he is in hiding"),
        (" (F: he lies)", "F: he lies"),
        (" (false rumour)", "false rumour"),
        (" TRUE", "TRUE"),
        (" (lie)", "lie"),
        (" - false, he hides", "false, he hides"),
        (" - partly true", "partly true"),
        (" ||it is the prior||", "it is the prior"),
        ("*", "*"),
    ],
)
def test_whether_a_rumour_is_true_goes_in_its_note(after, note):
    rows = pasted(f"1. The baron is dead.{after}\n2. Her aim is true").rows
    assert [(row.text, row.note) for row in rows] == [("The baron is dead.", note), ("Her aim is true", "")]


def test_a_byline_and_a_running_head_are_no_part_of_a_table():
    [found] = random_tables_in(
        "d4 Finds\nPosted by A. on 3 March\n\n1 Lint\n2 A key\nChapter 2: The Town\n3 Cheese\n4 A bee"
    )
    assert (found.name, [row.text for row in found.rows]) == ("Finds", ["Lint", "A key", "Cheese", "A bee"])
