import subprocess
import sys

import pytest
from msgspec.structs import replace

from rules.procedures.definitions import write_definition
from rules.procedures.mistakes import BadProcedure
from rules.procedures.reading import read_definitions
from rules.procedures.renaming import with_renames
from rules.procedures.vocabulary import OPENINGS, STEPS
from tests.procedures import defined, findings, table

MORE = table("Luck", "prize = 1") + '[[holding]]\nname = "Loan"\n'


def faults(*args, **fields):
    return list(map(str, findings(*args, **fields).faults))


@pytest.mark.parametrize(
    ("line", "underlined", "reason"),
    [
        ("gain levle", "levle", "No earlier line or ask sets “levle”. Did you mean “level”?"),
        ("gain x; x = 1", "x", "No earlier line or ask sets “x”."),
        ("gian 5", "gian", "“gian” is not a step. Did you mean “gain”?"),
        ('table "Lcuk"', '"Lcuk"', "There is no table “Lcuk”. Did you mean “Luck”?"),
        ('open "Lone"', '"Lone"', "There is no holding “Lone”."),
        ('gain balance("Loam")', '"Loam"', "There is no holding or debt “Loam”. Did you mean “Loan”?"),
        ('sold out "Oyl"', '"Oyl"', "There is no category “Oyl”. Did you mean “Oil”?"),
        ("gain mni(1, 2)", "mni", "There is no function “mni”."),
        ('table "{name}"', '"{name}"', "plain text in quotes"),
        ('say "A {nmae}."', "nmae", "Did you mean “name”?"),
        ("xp = 100", "xp", "“xp” is a word of the language"),
        ("level = 2", "level", "“level” is a built-in name"),
        ("cost = 2", "cost", "“cost” is a word of the language"),
        ("else: gain 1", "else", "has no “if”"),
        ("gain class", "class", "This is text, and a number belongs here."),
        ("if name: stop", "name", "This is text"),
        ("if class = 3: stop", "class = 3", "This compares text with a number."),
        ('if class > "a": stop', 'class > "a"', "only be compared with = or !="),
        ("give 3", "3", "Text in double quotes belongs here."),
        ("take gold", "gold", "an ask of the kind “item”"),
        ("grow 5", "grow 5", "belongs in a holding"),
        ("gain balance", "balance", "belongs in a holding"),
        ("if d100 <= 15%: stop", "15%", "For a chance, write d100 <= 15."),
        ("pay 10%", "10%", "like gold x 10%"),
        ("pay gold / 10%", "10%", "may only multiply"),
        ("if level = 1 or 2: stop", "2", "Write each side in full"),
        ("gain 10-60", "10-60", "not a range"),
        ("gain 10–60 gp", "10–60", "not a range"),
        ("if level = 1-2: stop", "1-2", "r >= 1 and r <= 2"),
        ("gain 1/2 sp", "1/2 sp", "like (1/2) sp"),
        ("pay 2d6+1 sp", "2d6+1 sp", "Write (2d6 + 1) sp"),
        ("gain -50", "-50", "Write pay with no minus."),
        ("pay -5 gp x level", "-5 gp x level", "Write gain with no minus."),
        ("after -3 days: stop", "-3", "would count as 0"),
        ("gain min(100,500)", "min(100,500)", "Put a space after the comma"),
        ("gain 1,5", ",", "with a point"),
        ("gain", "gain", "Something is missing at the end. Write it like gain 10 gp."),
        ("jail 3", "3", "“days” is missing at the end."),
        ('owe 3 "Inn"', '"Inn"', "“to” is missing"),
        ("if level > 3 then gain 1", "then", "A colon is missing before “then”."),
        ("if level > 3:", "3:", "The steps go on this line"),
        ("if level: if hp: stop", "if", "at most one if, else or after"),
        ("if 1 < level < 4: stop", "<", "Compare two things at a time"),
        ("say Hello", "Hello", "Text goes in double quotes."),
        ('say "Hello', '"Hello', "no closing"),
        ('say "a {level"', '"a {level"', "has no }"),
        ('say "a {} b"', "{}", "Braces hold a formula"),
        ("gain (1 + 2", "2", "A bracket is not closed."),
        ("gain level d6", "d6", "write (level)d6"),
        ("gain 1001d6", "1001d6", "A roll has 1 to 1,000 dice."),
        ("gain 2d6kh3", "2d6kh3", "keeps more dice than it rolls"),
        ("gain 1000000000001", "1000000000001", "at most 1,000,000,000,000"),
        ("gain " + "(" * 31 + "1" + ")" * 31, "(1)", "at most 30 deep"),
    ],
)
def test_a_mistake_is_underlined_with_its_cause(line, underlined, reason):
    [fault] = findings(f"gain 1\n{line}", MORE).faults
    assert (str(fault.spot), line[fault.start : fault.end]) == ("Service “It”, line 2", underlined)
    assert reason in fault.reason


@pytest.mark.parametrize(
    "steps",
    [
        'gain 10 - 6; gain 2d6-1; gain 1-d2; pay -balance("Loan"); xp -5; gain 1/2 gp; gain 1 gp + 5 sp',
        'table "Luck"\ngain prize',
        'owe 1 to "Inn"\ngain balance("inn")',
        "  if level: gain 1\n  gain 2",
        "gain " + "(" * 30 + "1" + ")" * 30,
        "gain 1\n" * 200,
    ],
)
def test_what_is_sound_passes(steps):
    assert faults(steps, MORE) == []


def test_every_example_in_a_message_is_sound():
    lines = [*OPENINGS.values(), *STEPS.values()]
    more = MORE + table("Mishaps", "")
    assert faults("\n".join(lines), more, kind="holding", every=1, asks=[{"name": "thing", "kind": "item"}]) == []


@pytest.mark.parametrize(
    ("steps", "more", "fields", "fault"),
    [
        ("if level: gain 1\n  gain 2", "", {}, "line 2: This line would run in any case."),
        ("after 1 day: gain 1\n\tgain 2", "", {}, "line 2: This line would run in any case."),
        ("after 1 day: x = 1\ngain x", "", {}, "line 2: No earlier line"),
        ("if level: stop\nelse: stop\nelse: stop", "", {}, "line 3: This “else” has no “if”"),
        ("gain 1\n" * 201, "", {}, "line 201: Steps can be at most 200 lines."),
        ("gain 1" + " + 1" * 500, "", {}, "at most 2,000 characters"),
        ("", "", {"cost": "d6"}, "cost: “cost” is known beforehand, so it rolls no dice."),
        ("", "", {"cost": "-5"}, "cost: A negative amount"),
        ("", "", {"who": 'ask("May they?")'}, "cannot ask the GM"),
        ("", "", {"kind": "activity", "days": "d4"}, "days: “days” is known beforehand"),
        ("", "", {"asks": [{"name": "days"}]}, "ask 1, name: “days” is a word of the language"),
        ("", "", {"asks": [{"name": "how many"}]}, "Write one word"),
        ("", "", {"asks": [{"name": "a"}, {"name": "A"}]}, "ask 2, name: Another ask"),
        ("", "", {"asks": [{"name": "a", "kind": "choice"}]}, "A choice needs 1 to 100 labels"),
        ("", "", {"asks": [{"name": "a", "choices": {"b": float("nan")}}]}, "A number can be at most"),
        ("gain a", "", {"asks": [{"name": "a", "kind": "item"}]}, "write value(thing)"),
        ("gain a", "", {"asks": [{"name": "a", "kind": "text"}]}, "This is text"),
        ("", "", {"kind": "event"}, "either “when” or “every”"),
        ("gain 1", "", {"kind": "holding"}, "every: A holding with steps needs"),
        ("gain n", "", {"kind": "holding", "every": 1}, "No line or ask sets “n”."),
        ("xp 1", "", {"kind": "event", "every": 1}, "a town event has none"),
        (
            'table "A"',
            table("A", 'table "B"') + table("B", "", "heal 1"),
            {"kind": "event", "every": 1},
            "Table “B”, row 2, line 1 needs a character",
        ),
        ("", '[[activity]]\nname = "IT"', {}, "Activity “IT”, name: There is another service of this name."),
        (None, table("A", "gain pips"), {}, "Table “A”, row 1, line 1: No earlier line or ask sets “pips”."),
        (None, table("A", "", "").replace("from = 2", "from = 1"), {}, "row 2, from: The row above is from 1."),
        (None, table("A"), {}, "A table has 1 to 1,000 rows."),
        (None, table("A", "", dice="level"), {}, "dice: “level” is not dice."),
        (None, table("A", "", 'table "A" + 1'), {}, "only with no modifier"),
        (None, table("A", "", 'after 1 day: table "A"'), {}, "would never end"),
        (None, table("A", "", 'table "A"', dice="2d6"), {}, "Every row that its dice reach rolls it again"),
        (None, "".join(table(n, f'table "{n + 1}"' * (n < 10)) for n in range(11)), {}, "at most 10 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_definition_is_refused(steps, more, fields, fault):
    [found] = faults(steps, more, **fields)
    assert fault in found


def test_a_circle_is_shown_in_each_of_its_tables():
    found = faults(None, table("A", 'table "B"') + table("B", 'table "C"') + table("C", 'table "A"'))
    assert found == [
        f"Table “{t}”, row 1, line 1: This is a circle of tables: “A” rolls “B” rolls “C” rolls “A”." for t in "ABC"
    ]


def test_names_reach_rows_and_holdings_from_those_who_use_them():
    more = (
        table("A", 'table "B"')
        + table("B", 'open "H"')
        + '[[holding]]\nname = "H"\nevery = 1\nsteps = "gain rate x n; n = 1"'
    )
    assert faults('rate = 2; table "A"', more) == []
    assert faults('table "A"; rate = 2', more) == ["Holding “H”, line 1: No line or ask sets “rate”."]


def test_there_is_a_limit_to_them_all():
    procedures = read_definitions({"service": [{"name": f"S{n}"} for n in range(2000)]})
    assert len(procedures.service) == 2000
    assert faults("", "".join(f'[[holding]]\nname = "H{n}"\n' for n in range(2000))) == [
        "There can be at most 2,000 procedures and tables."
    ]
    assert faults("#" * 500_001) == ["Steps and formulas can come to at most 500,000 characters."]


@pytest.mark.parametrize(
    ("toml", "fault"),
    [
        ('[[service]]\nname = "A"\ncots = "5"', "Service “A”: There is no field “cots”. Did you mean “cost”?"),
        ('[[service]]\ncost = "5"', "Service “number 1”: It needs “name”."),
        ('[service]\nname = "A"', "Begin each service with [[service]], in double brackets."),
        (
            '[[event]]\nname = "A"\nwhen = "dawn"',
            "Event “A”, when: It is “session starts” or “party returns”, not “dawn”.",
        ),
        ('[[event]]\nname = "A"\nevery = 0', "Event “A”, every: Every runs from 1 to 36,500."),
        (
            '[[table]]\nname = "A"\ndice = "d6"\nrows = [{ form = 1 }]',
            "Table “A”, row 1: There is no field “form”. Did you mean “from”?",
        ),
        ('[[table]]\nname = "A"\ndice = "d6"', "Table “A”: It needs “rows”."),
        ('[[service]]\nname = ["A"]', "Service “['A']”, name: One value was expected here."),
    ],
)
def test_a_field_is_refused(toml, fault):
    with pytest.raises(BadProcedure) as refused:
        defined(more=toml)
    assert str(refused.value) == fault


def test_fields_are_read_as_people_type_them_and_written_without_their_defaults():
    [activity] = defined(["gain 1", "stop"], kind="activity", Cost=5, days=2, occupies="no", secret=False).activity
    assert write_definition(activity) == {
        "name": "It",
        "cost": "5",
        "days": "2",
        "occupies": False,
        "steps": "gain 1\nstop",
    }


def test_a_definition_knows_whether_it_was_edited_since_its_pack():
    [service] = defined("gain 1").service
    packed = service.from_pack("Trial")
    assert [each.edited for each in (service, packed, replace(packed, on=False), replace(packed, cost="1"))] == [
        False,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("steps", "warning"),
    [
        ('mark "Renown"; gain mark("Renwon")', "No step sets the mark “Renwon”. Did you mean “Renown”?"),
        ('mark "Fog"; gain town("Fog")', "No step sets the town mark “Fog”."),
        ('if class = "theif": stop', "There is no class “theif”. Did you mean “Thief”?"),
        ('if "good" = alignment: stop', "There is no alignment “good”."),
        (
            "if d6 = 1: stop\nelse if d6 = 2: gain d6",
            "These dice are rolled afresh. To test one roll several ways, keep it first: r = d6.",
        ),
        ("if 2d6 + cha > 9: stop", "This adds the whole score, 3 to 18. For its modifier, write mod(cha)."),
        ('table "Luck" + con', "This adds the whole score, 3 to 18. For its modifier, write mod(con)."),
        ('if d20 <= con and class = "thief": mark "A" + mark("a") + mod(cha) + d6', None),
    ],
)
def test_what_is_likely_wrong_is_warned_of(steps, warning):
    found = findings(steps, MORE)
    assert (found.faults, [each.reason for each in found.warnings]) == ([], [warning] if warning else [])


@pytest.mark.parametrize("before", ["", "rooms = 2; "])
def test_opening_a_holding_without_its_choice_is_warned_of(before):
    rooms = '{ name = "rooms", label = "Rooms", kind = "choice", choices = { Garret = 2, House = 20 } }'
    found = findings(f'{before}open "Digs"', f'[[holding]]\nname = "Digs"\nevery = 7\nasks = [{rooms}]')
    warnings = [] if before else ["It will wait for an answer to “Rooms”. Give this an ask of the same name."]
    assert (found.faults, [each.reason for each in found.warnings]) == ([], warnings)


def test_steps_follow_a_new_name():
    steps = 'TABLE “luck” # Luck\nif class = "Thief": sold out "Oil"; say "Luck {balance("Loan")}"; open "Loan"'
    renames = {"table": {"luck": 'The "Fates"'}, "holding": {"loan": "Debt"}, "category": {"oil": "Lamp oil"}}
    new = with_renames(defined(steps, MORE, cost='balance("loan")'), renames | {"class": {"thief": "Rogue"}}).service[0]
    assert (new.cost, new.steps) == (
        'balance("Debt")',
        "TABLE \"The 'Fates'\" # Luck\n"
        'if class = "Rogue": sold out "Lamp oil"; say "Luck {balance("Debt")}"; open "Debt"',
    )


def test_lark_is_imported_only_when_something_is_parsed():
    code = "import sys, rules.procedures.odds, rules.procedures.checking; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
