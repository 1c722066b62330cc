import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.actions.downtime.batch import WantedOrder
from app.actions.packs import add_town_life
from app.actions.play import undo
from app.exchange.importing import import_file
from app.exchange.orders.chat import MOST_LINES, ChatReader
from app.exchange.orders.planning import order_in_words, review
from app.views.base import today
from app.views.downtime.offers import Timing
from app.views.downtime.orders import all_orders, catalogue, doer_for
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.learning import LearningPlan
from rules.money import GP
from rules.order_lines.writing import line_to_send
from rules.refusal import BadInput
from tests.downtime import DowntimeGM
from tests.gm import dump

OWN = """
[[activity]]
name = "Asking a sage"
steps = "say \\"{question}\\""
asks = [{ name = "question", kind = "text" }]

[[activity]]
name = "Carousing"
days = "7 x weeks"
cost = "stake"
steps = "xp size"
asks = [
    { name = "size", label = "Where?", kind = "choice", choices = { "A tavern" = 6, "The whole town" = 10 } },
    { name = "weeks", kind = "number" },
    { name = "stake", kind = "money" },
]
"""
MONTH = """Ann — Today at 14:02
Ann: send me your orders, name, class, level
[14:03] Bo: Nix: Racketeering
nix - theft, uncommon, 2 times
[03/01/2027, 14:05:11] Cy: Zalthus: learn Web, level 2
03/01/2027, 14:06 - Dee: **Emmet**: congregation, the Lantern, 1,000 gp
Osric:
- train Wat
- arena x2
Éowyn: carouse, the whole town, 2 weeks, 50 gp
Thrain: project, a smokehouse, building, 40 gp, 12 days; then drill militia
Ann: lol, see you all on Friday
"""


@pytest.fixture
def gm(campaign):
    gm, rich = DowntimeGM(campaign), {"purse": 9000 * GP, "level": 4}
    osric = gm.character("Osric", player="Ann", **rich)
    gm.character("Nix", player="Bo", class_name="Thief", **rich)
    gm.character("Zalthus", player="Cy", class_name="Magic-user", **rich)
    gm.character("Brother Emmet", player="Dee", class_name="Cleric", **rich)
    gm.character("Éowyn", player="Eli", **rich)
    gm.character("Thrain Oakenkeg", player="Fay", class_name="Dwarf", **rich)
    gm.follower(osric, "Wat")
    gm.follower(osric, "Hob Tanner", class_name="Fighter")
    gm.define(OWN)
    return gm


def understood(gm, text):
    return [
        f"{gm[line.wanted.person_id].name}: {order_in_words(gm.campaign, line.wanted)}" if line.wanted else line.problem
        for line in ChatReader(gm.campaign).read(text)
    ]


READINGS = {
    "nix - theft, uncommon, 2 times": "Nix: Theft, goods: Uncommon, 2 times",
    "NIX — steal uncommon goods twice, openly.": "Nix: Theft, goods: Uncommon, 2 times, openly",
    "<Bo> @Nix: theft (uncommon), particular: silk": "Nix: Theft, goods: Uncommon, particular: silk",
    "Nix: Nix: racketeering until stopped": "Nix: Racketeering, until stopped",
    "1. Nix: racketeering, in 3 days (edited)": "Nix: Racketeering, in 3 days",
    "Zalthus: learn Web level 2": "Zalthus: Learning a spell, Web, level 2",
    "Zalthus: learn Spell Turning, 3rd level": "Zalthus: Learning a spell, spell: Spell Turning, level 3",
    'Zalthus: learn "Fire, then Ice 2x"': 'Zalthus: Learning a spell, spell: "Fire, then Ice 2x", level 1',
    "Zalthus: research Frost Lance, 2 boosts": "Zalthus: Researching a spell, Frost Lance, level 1, boosts 2",
    "Osric: train Wat and hob": "Osric: Training followers, pupils: Wat and Hob Tanner",
    "Osric: drill, 9 recruits, spear, emergency": "Osric: Drilling militia, recruits 9, weapon: spear, emergency",
    "Osric: drill, emergency": "Osric: Drilling militia, recruits 16, weapon: spear, emergency",
    "Nix: assassinate the toll-keeper, 2 HD": "Nix: Assassination, the toll-keeper, hit dice 2",
    "eowyn: Carousing, tavern, for 2 weeks, 1,200 gp": "Éowyn: Carousing, size: A tavern, weeks 2, stake 1,200 gp",
    "Zalthus: learn Fireball": "Zalthus: Learning a spell, Fireball, level 3",
    "Zalthus: learn Hold Person": "Zalthus: Learning a spell, Hold Person, level 3",
    "Emmet: learn Hold Person": "Brother Emmet: Learning a spell, Hold Person, level 2",
    "Zalthus: research Web, level 1": "Zalthus: Researching a spell, Web, level 1",
    "Zalthus: learn Web and Knock": "If “Web and Knock” is the spell, put it in quotes.",
    "Zalthus: learn Web from the scroll": "If “Web from the scroll” is the spell, put it in quotes.",
    "||Zalthus: research Soul Trap||, level 2": "Zalthus: Researching a spell, Soul Trap, level 2, secret",
    "Zalthus: secretly learn Web": "Zalthus: Learning a spell, Web, level 2, secret",
    "Zalthus: learn Web this week": "If “Web this week” is the spell, put it in quotes.",
    "Zalthus: research Frost. See you": "If “Frost. See you” is the spell, put it in quotes.",
    "Zalthus: research Wall of teeth": "Zalthus: Researching a spell, Wall of teeth, level 1",
    "Zalthus: learn Invisibilty": "Did you mean Invisibility? If the spell is “Invisibilty”, put it in quotes.",
    "Osric goes to the arena twice": "Osric: Arena, 2 times",
    "Zalthus learns Web": "Zalthus: Learning a spell, Web, level 2",
    "Zalthus is learning Web": "Zalthus: Learning a spell, Web, level 2",
    "Zalthus learns fast": "If it is an order, write “Zalthus: learn fast”.",
    "Zalthus secretly learns Sleep": "Zalthus: Learning a spell, Sleep, level 1, secret",
    "Zalthus learns Light and Shield": "If “Light and Shield” is the spell, put it in quotes.",
    "Osric trains Wat": "Osric: Training followers, pupils: Wat",
    "Thrain Oakenkeg fights in the arena": "Thrain Oakenkeg: Arena",
    "Nix steals the show": "",
    "Nix (Bo): racketeering": "Nix: Racketeering",
    "Thrain: project: build a mill, 9 days": "Thrain Oakenkeg: Project, build a mill, kind: building, days 9",
    "Nyx: theft": "Nobody is called Nyx. Did you mean Nix?",
    "Gandalf: Arena": "Nobody is called Gandalf.",
    "Bo: theft, common": "Bo is a player. Start with the character's name.",
    "Wat: arena": "Wat is a henchman, and takes no orders.",
    "Nix: racketering": "There is no activity “racketering”. Did you mean Racketeering?",
    "Nix: racketeering is risky": "“is risky” is not understood. Racketeering takes “2 times” or “in 3 days”.",
    "Nix: racketeering, 2 times, 3 times": "“3 times” goes against what it says elsewhere.",
    "Nix: racketeering, 0 times": "Times runs from 1 to 1,000.",
    "Zalthus: learn": "Spell is needed.",
    "Zalthus: Learning a spell, <spell>, level 1": "<spell> is still to be filled in.",
    "Nix: I'll steal uncommon goods, thanks! 😀": "Nix: Theft, goods: Uncommon",
    "Nix racketeering, twice": "Nix: Racketeering, 2 times",
    "Zalthus: Learning a spell, <Web>, lvl 2": "Zalthus: Learning a spell, Web, level 2",
    "Osric: project, a wall, other, 2 weeks": "Osric: Project, a wall, kind: other, days 14",
    "Osric: Asking a sage, Who built the stair?": 'Osric: Asking a sage, question: "Who built the stair?"',
    "Osric, Thrain: arena": "Give each of them a line of their own.",
    "Osric and Thrain: arena": "Give each of them a line of their own.",
    "Zalthus: research says we should go left": "If “says we should go left” is the spell, put it in quotes.",
    "Zalthus: learn Web?": "",
    "Nix: theft?": "",
    "> Nix: theft": "",
    "Nix: lol": "",
    "Thrain goes carousing, tavern": "Thrain Oakenkeg: Carousing, size: A tavern",
    "Brother Emmet will minister": "Brother Emmet: Ministering",
    "Nix will steal the show": "“the show” is not among the choices for goods: Common or Uncommon.",
    "Nix will be late": "",
    "Bo: training was fun last time": "",
}


def test_each_way_of_writing_an_order(gm):
    assert {line: understood(gm, line)[0] for line in READINGS} == READINGS


def test_namesakes_must_be_told_apart(gm):
    other = gm.character("Nix", player="Gil")
    assert understood(gm, "Nix: arena") == ["“Nix” could be Nix (Bo) or Nix (Gil)."]
    assert ChatReader(gm.campaign).read("Nix (Gil): arena")[0].wanted.person_id == other


def test_a_month_for_six_goes_in_from_a_file_as_one_step_and_only_once(gm, tmp_path):
    before, file = dump(gm.campaign), tmp_path / "orders.txt"
    file.write_text(MONTH, encoding="utf-8")
    told = import_file(gm.campaign, file)
    assert told.splitlines()[0] == "List of orders: 9 added and 3 skipped."
    assert "Ann: lol, see you all on Friday" in told
    assert [(order.person_id, order.activity, order.times) for order in all_orders(gm.campaign)] == [
        (1, "training", 1),
        (1, "arena", 2),
        (2, "racketeering", 1),
        (2, "theft", 2),
        (3, "learning", 1),
        (5, "own:Carousing", 1),
        (6, "project", 1),
        (6, "militia", 1),
    ]
    assert import_file(gm.campaign, file).splitlines()[0] == "List of orders: 9 the same already and 3 skipped."
    undo(gm.campaign)
    assert dump(gm.campaign) == before


@pytest.mark.parametrize(("line", "said"), [("Nyx: theft", "Did you mean Nix"), ("Osric: theft", "Only thieves")])
def test_a_file_with_one_bad_line_changes_nothing(gm, tmp_path, line, said):
    before, file = dump(gm.campaign), tmp_path / "orders.txt"
    file.write_text(f"Nix: Racketeering\n{line}\n", encoding="utf-8")
    with pytest.raises(BadInput, match=f"Line 2.*{said}"):
        import_file(gm.campaign, file)
    assert dump(gm.campaign) == before


def test_a_rehearsal_quotes_each_order_after_those_before_it_and_keeps_nothing(gm):
    before, lines = dump(gm.campaign), "Osric: project, a wall, 10 days\nOsric: project, a gate\n"
    lines += "Nix: project, a den, 8000 gp, by others\nNix: project, a boat, 2000 gp"
    read = review(gm.campaign, ChatReader(gm.campaign).read(lines))
    assert [each.estimate.start for each in read[:2]] == [0, 10]
    assert read[3].estimate.refusal.reason == "That costs 2,000 gp; Nix has 1,000 gp (1,000 gp short)."
    assert dump(gm.campaign) == before


def test_the_line_to_send(gm):
    lines = {key: line_to_send(each, doer_for(gm.campaign, 2, key)) for key, each in catalogue(gm.campaign).items()}
    assert lines["racketeering"] == "Nix: Racketeering"
    assert lines["learning"] == "Nix: Learning a spell, <spell>, level <number>"
    assert lines["own:Carousing"] == "Nix: Carousing, size <A tavern or The whole town>, weeks <number>, stake <gp>"
    for line in lines.values():
        [read] = ChatReader(gm.campaign).read(line)
        assert read.problem.endswith("to be filled in.") if "<" in line else read.wanted, line


def test_an_order_reads_back_as_it_was_written(gm):
    reader, words = (
        ChatReader(gm.campaign),
        ["Web", "2", "x2", ",", "level 3", "and", "secret", ":", "-", "(a)", "then"],
    )
    texts = st.lists(st.sampled_from([*words, "learn", "'", ";"]), min_size=1, max_size=4).map(" ".join)
    plans = st.builds(LearningPlan, texts, st.integers(1, 6), st.booleans()) | st.builds(
        AssassinationPlan, texts, st.integers(0, 9), bounty=st.none() | st.integers(0, 10**7)
    )
    timings = st.builds(
        Timing, st.integers(1, 1000), st.just(False), st.none() | st.integers(1, 9), st.none() | st.booleans()
    )

    @settings(max_examples=150)
    @given(plans, timings)
    def check(plan, timing):
        wanted = WantedOrder(2, "learning" if isinstance(plan, LearningPlan) else "assassination", plan, timing)
        assert reader.read(f"Nix: {order_in_words(gm.campaign, wanted)}")[0].wanted == wanted

    check()


def test_a_chat_past_the_limit_is_refused(gm):
    with pytest.raises(BadInput, match="at most 5,000 lines"):
        ChatReader(gm.campaign).read("x\n" * MOST_LINES)


def test_a_sheet_with_a_line_like_an_order_is_still_a_sheet(gm, tmp_path):
    file = tmp_path / "party.csv"
    file.write_text("Name,Notes,Class\nNix,Racketeering,\nWren,Nix: theft,Thief\n", encoding="utf-8")
    assert import_file(gm.campaign, file).startswith("Party sheet: 1 added")


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("Zalthus writes a scroll of Web", "Writing a scroll, Web, rank 2"),
        ("Zalthus: write a scroll, Zap, level 2", "Writing a scroll, Zap, rank 2"),
        ("Zalthus: consult a sage, 2 weeks, who built it", "Consulting a sage, who built it, study: Two weeks"),
    ],
)
def test_town_lifes_orders_are_read_like_the_built_in_ones(gm, line, order):
    gm.define("")
    gm.do(add_town_life)
    assert understood(gm, line) == [f"Zalthus: {order}"]


def test_a_start_allows_for_a_later_line_that_goes_ahead_of_it(gm):
    chat = "Thrain: project, a wall, other, 5 days, in 10 days\nThrain: project, a well, other, 20 days, in 2 days"
    read = review(gm.campaign, ChatReader(gm.campaign).read(chat))
    assert [each.estimate.start - today(gm.campaign) for each in read] == [22, 2]


def test_a_detail_too_many_is_answered_with_the_choices(gm):
    (problem,) = understood(gm, "Éowyn: carouse, a tavern, 2 weeks, 5 gp, loudly")
    assert "Carousing takes size (A tavern or The whole town), weeks, stake" in problem
