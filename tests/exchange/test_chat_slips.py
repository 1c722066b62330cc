"""A slip in a chat is shown in red, and never loses or bends an order unseen."""

import pytest

from app.actions.people import gain_or_spend
from app.exchange.orders.chat import ChatReader
from app.views.downtime.orders import all_orders
from app.views.people import roster
from tests.downtime import DowntimeGM
from tests.own import toml

DOCKS = "Did you mean Working the docks? Write the character's name, a colon and that."
LEFT_OVER = "If it goes with the order above, put it on that line, after a comma."
UNDER = "It stands under “{}”. If it is meant, delete that line."
TAKEN_BACK = "It may take back the order in line 1. Leave only what stands."
MISSPELT = "There is no activity “rackteering”. Did you mean Racketeering?"


@pytest.fixture
def read(gm):
    gm.character("Magpie", class_name="Thief", player="Priya")
    gm.character("Vesper", class_name="Magic-user")

    def read(text):
        lines = ChatReader(gm.campaign).read(text)
        return [line.wanted.key if line.wanted else line.problem for line in lines if line.wanted or line.problem]

    return read


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "Magpie:\n- rackteering\n- theft",
            [MISSPELT, "theft"],
        ),
        ("Magpie:\n* buy a sword\n* theft", ["theft"]),
        ("Magpie:\n- racketeering\n~~Vesper:~~\n- theft", ["racketeering"]),
        ("Magpie:\n- ~~racketeering~~\n- theft", ["theft"]),
        ("Priya: if the guard is away, Magpie will steal", []),
        ("[14:05] Priya: > Magpie will steal", []),
        ("Magpei:\n- theft", ["Nobody is called Magpei. Did you mean Magpie?"]),
        ("[14:05] Priya: Magpie wants to steal", ["theft"]),
        ("~~Magpie: theft~~\nMagpie: ~~theft~~ racketeering", ["racketeering"]),
        ("Vesper: research Frost Bolt secret", ["If “Frost Bolt secret” is the spell, put it in quotes."]),
        ("Magpie: theft\n\n-----Original Message-----\nMagpie: racketeering", ["theft"]),
        ("Vesper: research Frost Bolt\n(keep it secret from the others)", ["research", LEFT_OVER]),
        (f"Magpie: theft\n{'_' * 32}\nFrom: Priya\nMagpie: racketeering", ["theft"]),
        ("For example:\nMagpie: racketeering\n\nMagpie: theft", [UNDER.format("For example:"), "theft"]),
        ("Last week's:\n\nMagpie: racketeering\nThis week:\nMagpie: theft", [UNDER.format("Last week's:"), "theft"]),
        ("Magpie: racketeering\nPriya: sorry I meant theft", ["racketeering", TAKEN_BACK]),
        ("Magpie: racketeering\nBo: ha\nPriya: scratch that", ["racketeering", TAKEN_BACK]),
        (
            "Magpie: theft\nBo: Friday instead?\nBo: don't forget that\nVesper: research Correction",
            ["theft", "research"],
        ),
        ("Sorry I missed last session, my orders:\nMagpie: theft", ["theft"]),
        ("Priya: never mind\nMagpie: theft", ["theft"]),
        ("~Magpie: racketeering~\nMagpie: theft", ["theft"]),
        ("Magpie: theft\ntwice", ["theft", LEFT_OVER]),
        ("Magpie: theft\nPriya: is the secret door still open", ["theft"]),
        ("Vesper: research is too expensive", ["If “is too expensive” is the spell, put it in quotes."]),
        ("Vesper: project, smokehouse 40 gp", ["If “smokehouse 40 gp” is the name, put it in quotes."]),
    ],
)
def test_a_slip(read, text, found):
    assert read(text) == found


def test_a_name_in_a_list_heads_its_own_orders(gm):
    magpie, nix = (gm.character(name, class_name="Thief") for name in ("Magpie", "Nix"))
    lines = ChatReader(gm.campaign).read("Magpie:\n- racketeering\n- Nix\n  - theft")
    found = [(line.wanted.person_id, line.wanted.key) for line in lines if line.wanted]
    assert found == [(magpie, "racketeering"), (nix, "theft")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Magpie: dock work", [DOCKS]),
        ("Priya: Magpie does dock work for 2 weeks", [DOCKS]),
        (
            "Priya: sorry I missed it. Vesper researches Grey Mist",
            ["If there is an order in it, give that a line of its own."],
        ),
        ("Vesper does research all the time lol", ["If it is an order, write “Vesper: research all the time lol”."]),
        ("Priya: Magpie is gonna steal", ["theft"]),
        ("Priya: Magpie works the docks x2", ["own:Working the docks"]),
        ("Magpie: the work at the docks was hard on us all", []),
        ("Priya: I'll steal too", ["Priya is a player. Start with the character's name."]),
    ],
)
def test_an_order_in_other_words_is_not_passed_over(gm, read, text, found):
    DowntimeGM(gm.campaign).define(toml("activity", "Working the docks", "gain 1"))
    assert read(text) == found


def test_a_spoiler_of_several_lines_makes_each_of_its_orders_secret(gm):
    gm.character("Osric")
    lines = ChatReader(gm.campaign).read("||Osric: arena\nOsric: drill\nOsric: arena, openly||\nOsric: drill")
    assert [line.wanted.timing.secret for line in lines] == [True, True, False, None]


@pytest.mark.parametrize(
    ("above", "secret"), [("(secret, GM only)", True), ("Subject: SECRET\nHi", True), ("a secret door!", None)]
)
def test_a_line_above_can_ask_for_secrecy(gm, above, secret):
    gm.character("Osric")
    assert ChatReader(gm.campaign).read(f"{above}\nOsric: arena")[-1].wanted.timing.secret is secret


def test_a_sum_may_come_before_the_activity(gm, read):
    gm.character("Odo", class_name="Cleric")
    [line] = ChatReader(gm.campaign).read('Odo spends 300gp on recruiting, "the Lamp".')
    assert (line.wanted.plan.spending, read("Magpie spends 300gp on a horse")) == (300_00, [])


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Jess (DM, don't tell the others)\nVesper: learn Web", True),
        ("Sam: Vesper learns Web", False),
        ("Magpie does some racketeering until I say stop", True),
    ],
)
def test_a_file_of_such_lines_is_a_list_of_orders(gm, read, bring, text, secret):
    gm.do(lambda play: [gain_or_spend(play, who, 5000_00, "") for who in roster(gm.campaign).people])
    bring(text, "chat.txt")
    assert [order.secret for order in all_orders(gm.campaign)] == [secret]


def test_one_orders_secrecy_does_not_spread_to_the_next(gm, read):
    lines = ChatReader(gm.campaign).read("Magpie: theft (secret)\nVesper: learn Web")
    assert [line.wanted.timing.secret for line in lines] == [True, None]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Magpei will steal", ["Nobody is called Magpei. Did you mean Magpie?"]),
        ("[14:05] Cy: Vespr learns Web", ["Nobody is called Vespr. Did you mean Vesper?"]),
        ("Magpie will stael", ["There is no activity “stael”. Did you mean Theft?"]),
        ("Magpie will be late", []),
        ("Magpie will protect Vesper", []),
        ("Vesper will search the room", []),
        ("Everyone will steal something in the end", []),
        ("Vespers learns nothing", []),
    ],
)
def test_a_slip_in_an_order_with_no_colon(read, text, found):
    assert read(text) == found
