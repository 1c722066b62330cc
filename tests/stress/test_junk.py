"""Generated junk gets a clear refusal or a sound value from every reader, and never any other error."""

import json
import re
from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.actions.files import FileFault, create_campaign, open_campaign
from app.exchange.house_rules import house_rules_toml
from app.exchange.importing import import_file
from app.views.base import ruleset
from rules.dice import MOST_DICE, MOST_SIDES, read_formula
from rules.fields import fields_of
from rules.money import MOST_COPPER, money, read_money
from rules.refusal import Refused
from rules.sheets import CharacterSheet, ItemSheet
from tests.benchmarks.campaign import build
from tests.gm import dump
from tests.stress import inputs
from tests.stress.invariants import check_everything
from tests.stress.size import sized
from tests.stress.values import AWKWARD, Values

BITS = (*"0129.,-+−x×*%dp '\t\0²٣½e", "gp", "sp", "cp", "and", "000", "9" * 30, "9" * 5000, "inf", "\ud800", "\xa0")
JUNK = st.text() | st.lists(st.sampled_from(BITS), max_size=8).map("".join)
JSON_JUNK = (
    None,
    True,
    -1,
    0,
    1.5,
    10**9,
    10**30,
    -(10**9),
    "",
    "x",
    "7",
    "9" * 5000,
    "\0",
    "\ud800",
    [],
    {},
    [[]],
    [None],
)
PYTHON_TALK = re.compile(r"Traceback|NoneType|object at 0x|Error\b|<class")
many = settings(max_examples=sized(200, 20_000))


def refused_clearly(read, *arguments):
    """The value, or None after a refusal that a GM could read."""
    try:
        return read(*arguments)
    except Refused as refused:
        reason = str(refused)
        assert 5 < len(reason) < 1000 and not PYTHON_TALK.search(reason), reason
        return None


@many
@given(JUNK, st.booleans())
def test_money(text, decimal_comma):
    if (copper := refused_clearly(read_money, text, decimal_comma)) is not None:
        assert abs(copper) <= MOST_COPPER
        assert read_money(money(copper)) == copper


@many
@given(JUNK)
def test_dice(text):
    if formula := refused_clearly(read_formula, text):
        assert all(1 <= pool.number <= MOST_DICE and 1 <= pool.sides <= MOST_SIDES for pool, _ in formula.pools)


@many
@given(JUNK, st.sampled_from(fields_of(CharacterSheet) + fields_of(ItemSheet)))
def test_form_fields(text, field):
    if (value := refused_clearly(field.read, text)) is not None:
        assert field.read(field.show(value)) == value


def garble_bytes(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        at, junk = random.randrange(len(data) + 1), random.choice((*BITS, *AWKWARD, *'",;\n[]{}='))
        junk = random.choice((junk.encode(errors="surrogatepass"), random.randbytes(2), b""))
        data[at : at + random.choice((0, 1, 1, 8, 10**6))] = junk
    return bytes(data)


def garble_json(random, node):
    """One value somewhere is of the wrong kind, out of range or missing."""
    if not node or not isinstance(node, dict | list) or random.random() < 0.05:
        return random.choice(JSON_JUNK)
    key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if random.random() < 0.07:
        del node[key]
    else:
        node[key] = garble_json(random, node[key])
    return node


@pytest.mark.parametrize("maker", [*inputs.MAKERS, None], ids=lambda maker: maker.__name__ if maker else "house_rules")
def test_imports(maker, tmp_path):
    random, path, taken = Random(1), tmp_path / "input", 0
    for batch in range(sized(1, 40)):
        with closing(create_campaign(tmp_path / f"{batch}.basetown", "Junk")) as campaign:
            for _ in range(50):
                data = maker(Values(random)).encode() if maker else house_rules_toml(ruleset(campaign))
                if data.startswith(b"{") and random.random() < 0.8:
                    data = json.dumps(garble_json(random, json.loads(data))).encode()
                elif random.random() < 0.9:
                    data = garble_bytes(random, data)
                path.write_bytes(data)
                before = dump(campaign)
                if refused_clearly(import_file, campaign, path) is None:
                    assert dump(campaign) == before
                else:
                    taken += 1
                    check_everything(campaign)
    assert taken, "The junk never got past the front door."


def test_campaign_files(tmp_path):
    """Some damage, such as one letter for another, no check can see. Then every row must still be readable."""
    path, random, refusals = tmp_path / "Junk.basetown", Random(1), 0
    build(path, 3)
    sound = path.read_bytes()
    for _ in range(sized(60, 3000)):
        at, length = random.randrange(len(sound)), random.choice((1, 4, 100, 4096))
        damaged = sound[:at] + random.choice((bytes, random.randbytes))(length) + sound[at + length :]
        path.write_bytes(damaged)
        try:
            with closing(open_campaign(path)) as campaign:
                dump(campaign)
        except FileFault:
            refusals += 1
        assert path.read_bytes() == damaged
    assert refusals
