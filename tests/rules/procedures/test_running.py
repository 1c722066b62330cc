from fractions import Fraction
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.effects import Charge, Experience, Gain, Give, Perish
from rules.procedures import effects as e
from rules.procedures.running import RunFailed, cost_of, days_of, run, why_not
from rules.procedures.situation import NO_ONE, AskedItem, Ratio, answers, live
from rules.refusal import BadInput
from rules.rollers import Ask, RandomDice, Tape
from rules.sheets import ItemSheet
from tests.gm import Script
from tests.procedures import OSRIC, defined, program, ran, situation, table

LOAN = '[[holding]]\nname = "Loan"\n'
RING = AskedItem(7, "Ring", 12_550)
THING = [{"name": "thing", "kind": "item"}]
LUCK = """
[[table]]
name = "Luck"
dice = "d4"
rows = [
    { from = 1, text = "Bad for {name}.", steps = "pay stake", note = "The guild did it." },
    { from = 2, text = "Fair.", steps = "prize = 7" },
    { from = 4, text = "Twice.", steps = 'table "Luck"; table "Luck"' },
]
"""
OMENS = """
[[table]]
name = "Omens"
dice = "d3"
once = true
rows = [{ from = 1, text = "Crows" }, { from = 2, text = "Fog" }, { from = 3, text = "Comet" }]
"""


def osric(**changes):
    return situation(subject=replace(OSRIC, **changes))


@pytest.mark.parametrize(
    ("formula", "rolls", "value"),
    [
        ("1,500 + 0.5", [], Fraction(3001, 2)),
        ("3 gp 5 sp 2cp", [], Fraction(352, 100)),
        ("(2d6 + 1) sp", [4], Fraction(1, 2)),
        ("200 x 10% * 3 × 2 / 8", [], 15),
        ("200 x d6%", [4], 8),
        ("2d6 + 1 x 10", [4], 14),
        ("1D6X100", [4], 400),
        ("2xd6", [4], 8),
        ("d%", [100], 100),
        ("1d4p", [4, 4, 2], 8),
        ("4d6kh3 - 2d20kl1", [18, 1], 17),
        ("d66", [61], 61),
        ("d(66)", [7], 7),
        ("(level)d6 + 2d(level) + (level)d(2)kh1", [18, 6, 2], 26),
        ("(level - 3)d6 + d(0) + d(0 - 2)", [], 0),
        ("min(3, 1, 2) + max(10, 20)", [], 21),
        ("down(-1.5) x 10 + up(1.2)", [], -18),
        ("(1 = 1) + (1 != 1) + (1 < 2) + (2 <= 2) + (1 > 2) + (1 >= 2)", [], 3),
        ("not level", [], 0),
        ("level or d6", [], 1),
        ("wounds and d6", [], 0),
        ("wounds or d6 > 3 and level", [4], 1),
        ('class = "FIGHTER" and kin = "human" and alignment != "Lawful" and name = "osric"', [], 1),
        ("level + hp + wounds + followers", [], 15),
        ("str + int + wis + dex + cha + con", [], 61),
        ("fights + in_town + thieves + casts + dead + days_dead", [], 2),
        ("gold + short", [], 100),
        ("mod(3) x 1000 + mod(8) x 100 + mod(str) x 10 + mod(con)", [], -3098),
        ("level \u2013 1 \u2212 1 \u2014 1", [], 0),
    ],
)
def test_a_formula(formula, rolls, value):
    assert live(ran(f"x = {formula}", rolls).names["x"]) == value


@pytest.mark.parametrize(
    ("steps", "effects"),
    [
        ("pay 30", [Gain(-3000)]),
        ('pay 130; owe short to "The temple"', [Gain(-10_000), e.Owe("The temple", 3000)]),
        ("gain 1 / 3; gain level - 5; pay 0", [Gain(33)]),
        ("xp 100; gain 1; xp -30.9", [Gain(100), Experience(70)]),
        ("xp -500", [Experience(-50)]),
        ('give "Potion"; give 0 "Air"', [Give(ItemSheet("Potion"))]),
        ('give level "Gems" worth 50', [Give(ItemSheet("Gems", 3, 5000, loot=True))]),
        ("hurt 5; heal 2; hurt 100; heal 100; heal 1", [e.Wound(5), e.Wound(-2), e.Wound(8), e.Wound(-11)]),
        ('revive; die "A duel"; die "Again"; revive', [Perish("A duel"), e.Revive()]),
        ('busy 1 day; jail level days; charge "Brawling"', [e.Occupy(1), e.Imprison(3), Charge("Brawling")]),
        ('mark "Seen"', [e.AddMark("Seen", 1, None, False)]),
        ('mark "Luck" - 3 / 2 for 3 days', [e.AddMark("Luck", -1, 3, False)]),
        ('unmark "Wanted"; town unmark "Fog"', [e.RemoveMark("Wanted", False), e.RemoveMark("Fog", True)]),
        ('town mark "Owes {name}" + 2', [e.AddMark("Owes Osric", 2, None, True)]),
        ('sold out "OIL"', [e.SellOut("oil-id")]),
        ('rate = 1 / 3; open "loan" with -500', [e.OpenHolding("loan", -50_000, {"rate": Ratio(1, 3)})]),
        ('say "{{a}} — {gold x 12.345}; # b"', [e.Say("{a} — 1,234.5; # b")]),
        ('note "{mark("Fame")}"; rumor "It’s wet."', [e.Confide("0"), e.Rumour("It’s wet.")]),
        ("gain 1; stop; gain 2\ngain 3", [Gain(100)]),
        ("if level > 5: gain 1\n\n# so\nelse if level > 2: gain 2\nelse if level: gain 3\nelse: gain 4", [Gain(200)]),
    ],
)
def test_a_step(steps, effects):
    assert list(ran(steps, more=LOAN).effects) == effects


def test_later_lines_see_what_earlier_steps_did():
    steps = """
    mark "Fame" + 2; town mark "Fog"; unmark "Wanted"; hurt 4; owe 5 to "Inn"; open "Loan" with -20; xp 9,000
    say "{mark("fame")} {town("Fog")} {mark("Wanted")} {wounds} {balance("inn")} {balance("Loan")} {level}"
    die "Gout"; say "{dead} {in_town}"; revive; say "{dead} {in_town} {wounds}"
    """
    at = situation(marks={"fame": 3, "wanted": 1}, town_marks={"fog": 1}, debts={"inn": -100}, holdings={"loan": -300})
    told = [effect.text for effect in ran(steps, more=LOAN, at=at).effects if isinstance(effect, e.Say)]
    assert told == ["5 2 0 4 −6 −23 3", "1 0", "0 1 11"]


def test_a_purse_that_owes_pays_nothing():
    done = ran("pay 5; x = short", at=situation(purse=-100))
    assert (done.effects, done.names) == ((), {"x": 5})


def test_wounds_are_noted_for_one_whose_hit_points_are_not():
    assert ran("hurt 3", at=osric(hp=0)).effects == (e.Wound(3),)


def test_an_asked_item():
    done = ran(
        'gain value(thing); identify thing; take thing; say "{thing}"', asks=THING, at=situation(names={"thing": RING})
    )
    assert done.effects == (Gain(12_550), e.IdentifyItem(7), e.TakeItem(7), e.Say("Ring"))


def test_answers_of_every_kind():
    asks = [{"name": "N"}, {"name": "stake", "kind": "money"}, {"name": "word", "kind": "text"}]
    asks += [{"name": "size", "kind": "choice", "choices": {"A tavern": 0.1}}]
    procedures = defined('if size = "a tavern": say "{n} {stake} {word} {size} {size x 30}"', asks=asks)
    names = answers(procedures.service[0].asks, {"N": 2, "stake": 1250, "word": "Hi", "size": "A Tavern"})
    assert run(program(procedures), situation(names=names), Script()).effects == (e.Say("2 12.5 Hi A tavern 3"),)
    with pytest.raises(BadInput, match="“N” needs an answer"):
        answers(procedures.service[0].asks, {})


def test_a_holding_grows_and_closes():
    steps = 'n = n + 1; grow balance x 10%; x = balance; y = balance("It")\nif n = 2: close\ngain 1'
    at = situation(balance=-9999, holdings={"it": -20_000}, names={"n": 1, "rate": 4})
    done = ran(steps, kind="holding", every=7, at=at)
    assert done.effects == (e.GrowHolding(-999), e.CloseHolding())
    assert done.names == {
        "n": 2,
        "rate": 4,
        "x": Ratio(-5499, 50),
        "y": Ratio(-20_999, 100),
    }


def test_a_row_tells_its_text_and_shares_names():
    dice = Script({"roll": [3, 4, 1, 3]})
    done = run(program(defined('stake = d6\ntable "Luck" + mod(con)\ngain prize', LUCK)), situation(), dice)
    assert done.effects == (
        e.Say("Twice.", "Luck"),
        e.Say("Bad for Osric.", "Luck"),
        e.Confide("The guild did it."),
        Gain(-300),
        e.Say("Fair.", "Luck"),
        Gain(700),
    )
    assert done.rolls_before == (2, 3, 3, 3, 4, 4)
    assert list(map(str, dice.rolled[:2])) == [
        "It for Osric (stake): d6 = 3",
        "Luck for Osric: d4 (4) + 2 modifier = 6",
    ]


@pytest.mark.parametrize(
    ("steps", "rolls", "result", "told"),
    [
        ("gain 1", [], "done", "done"),
        ('result "A"; result "{level} B"', [], "3 B", "3 B"),
        ('table "Luck"; table "Luck"', [1, 2], "Bad for {name}.", "Bad for Osric."),
        ('result "A"; table "Luck"', [1], "A", "A"),
        ('table "Luck" - d6', [1, 6], "Bad for {name}.", "Bad for Osric."),
    ],
)
def test_the_result(steps, rolls, result, told):
    done = ran(f'stake = 1; {steps}\nif 0 > 1: table "Luck"', rolls, LUCK)
    assert (done.result, done.told) == (result, told)


def test_with_real_dice_only_the_total_that_stands_is_asked_for():
    tape, luck = Tape(Random(1), table_rolls=True), program(defined('stake = 1; table "Luck"', LUCK))
    tape.give(4)
    with pytest.raises(Ask) as asked:
        run(luck, situation(), tape)
    assert asked.value.question.standing == {1: 1, 2: 1, 3: 1}
    with pytest.raises(BadInput, match="4 is rolled over here"):
        asked.value.question.checked(4)


def test_a_once_table_gives_every_row_and_then_starts_again():
    omens, used, seen, dice = program(defined(more=OMENS), "Omens"), {}, [], RandomDice(Random(3))
    for _ in range(30):
        done = run(omens, situation(used_rows=used), dice)
        seen.append(done.result)
        used = {"omens": done.effects[-1].used}
    assert [sorted(seen[at : at + 3]) for at in range(0, 30, 3)] == [["Comet", "Crows", "Fog"]] * 10


def test_a_table_for_no_one_tells_its_row_and_notes_what_it_leaves_undone():
    more = table("T", 'jail 2 days; rumour "R"', dice="d1").replace("steps", 'text = "{name}!", steps')
    assert run(program(defined(more=more), "T"), situation(subject=NO_ONE), Script({"roll": [1]})).effects == (
        e.Say("someone!", "T"),
        e.Rumour("R"),
        e.Confide("It was rolled for no one, so this was not done: jail 2 days"),
    )


def test_the_gm_is_asked():
    steps = 'if ask("Did {name} save?"): gain 1\nelse: pay 1'
    assert [ran(steps, answers=[said]).effects for said in ("yes", "no")] == [(Gain(100),), (Gain(-100),)]
    with pytest.raises(Ask) as asked:
        run(program(defined(steps)), situation(), Tape(Random(), table_rolls=False))
    assert asked.value.question.label == "Did Osric save?"


def test_later_steps_are_stored_with_their_names_and_tables():
    [later] = ran('stake = d6 / 4\nafter level days: table "Luck"; gain 2\nstake = 0', [5], LUCK + OMENS).effects
    later = msgspec.json.decode(msgspec.json.encode(later), type=e.RunLater)
    assert (later.days, [table.name for table in later.program.tables]) == (3, ["Luck"])
    done = run(later.program, situation(names=later.names), Script({"roll": [1]}))
    assert done.effects[2:] == (Gain(-125), Gain(200))


def test_cost_days_and_who():
    fields = {"cost": "25 gp x level / 7", "days": "level - 5", "who": "level > 3"}
    plain, worded = (program(defined("", kind="activity", **fields, why_not=why)) for why in ("", "{name} is green."))
    assert (cost_of(plain, situation()), days_of(plain, situation()), days_of(plain, osric(level=9))) == (1071, 0, 4)
    assert [why_not(plain, situation()), why_not(worded, situation()), why_not(worded, osric(level=4))] == [
        "It is not for Osric: it needs level > 3.",
        "Osric is green.",
        None,
    ]


FAN = "".join(table(f"T{n}", f'table "T{n + 1}";' * 9 * (n < 9), dice="d1") for n in range(10))


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ("gain 1\ngain 1 / wounds", "It, line 2: It divides by zero."),
        ("x = 1,000,000 x 1,000,000 + 1", "It, line 1: A number has grown past 1,000,000,000,000."),
        ("x = 1 / 3\n" + "x = x x x\n" * 20, "too fine"),
        ('x = "ab"\n' + 'x = "{x}{x}"\n' * 20, "A text has grown past 10,000 characters."),
        ("gain (level x 400)d6", "A roll has 1 to 1,000 dice."),
        ("jail 40,000 days", "It comes to 40,000 days, and the most is 36,500."),
        ('x = 1\nif level: x = "a"\ngain x', "“a” is not a number."),
        ('table "T0"', "A run can take at most 10,000 steps."),
        ("x = 1000d6 + 1000d6\n" * 200, "This is too much for one run to work out."),
    ],
    ids=range(9),
)
def test_a_run_that_breaks_a_limit_says_why(steps, why):
    with pytest.raises(RunFailed) as failure:
        run(program(defined(steps, FAN)), situation(), RandomDice(Random(1)))
    assert why in str(failure.value)


@pytest.mark.parametrize("steps", ["xp 1", "gain level", 'gain mark("A")'])
def test_the_party_cannot_stand_in_for_a_character(steps):
    with pytest.raises(RunFailed, match="It needs a character"):
        ran(steps, kind="holding", every=1, at=situation(subject=None, balance=0))


def test_the_deepest_formula_in_the_deepest_table_is_worked_out():
    deepest = "max(0, 1 + 1 x " * 30 + "1" + ")" * 30
    tables = FAN.replace("'" * 6, f"'gain {deepest}; stop'")
    assert ran('table "T0"', [1] * 10, tables).effects == (Gain(3100),)
