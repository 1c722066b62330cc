import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from app.exchange.house_rules import read_house_rules
from app.models.format_2.ruleset import add_settings
from app.stored_rules import read_ruleset, read_terms
from app.views.base import ruleset as rules_of
from app.views.people import person
from app.views.session import sold_out
from rules.ids import with_ids
from tests.formats.saved import SAVED, saved
from tests.gm import replaced


def paths(plain, above=""):
    """Of every setting. The rows of a table share theirs, and a path that any row lacks is left out."""
    if isinstance(plain, list):
        return set.intersection(*(paths(row, above) for row in plain)) if plain else set()
    parts = plain.items() if isinstance(plain, dict) else ()
    return {path for name, part in parts for path in (above + name, *paths(part, f"{above}{name}."))}


def stored(campaign, table):
    return [text for (text,) in campaign.connection.execute(f"SELECT text FROM {table}")]


@pytest.mark.parametrize("version", SAVED)
def test_an_upgraded_ruleset_holds_every_setting(open_saved, tmp_path, version):
    """If this fails, a setting is new: give it a line in ADDED, in app/models/format_2/ruleset.py."""
    path = shutil.copyfile(saved(version)[0], tmp_path / "old.copy")
    if version == 1:  # Its calendar has no leap days, whose rows would go unchecked.
        with closing(sqlite3.connect(path)) as file, file:
            leap_days = json.dumps([{"month": "Thaw", "every": "4"}])
            file.execute("UPDATE ruleset SET text = json_set(text, '$.calendar.leap_days', json(?))", [leap_days])
    (tmp_path / "old").mkdir()
    campaign = open_saved(path.rename(tmp_path / "old" / "Old.basetown"))
    for table, read in (("ruleset", read_ruleset), ("terms", read_terms)):
        assert stored(campaign, table)
        for text in stored(campaign, table):
            assert paths(json.loads(msgspec.json.encode(read(text)))) - paths(json.loads(text)) == set()


def test_a_new_campaign_stores_even_what_stands_at_a_default(campaign):
    (text,) = stored(campaign, "ruleset")
    assert {"market.goods.pack", "calendar.year_zero", "classes.casts"} <= paths(json.loads(text))


def test_an_upgrade_changes_no_figure(open_saved):
    def kept(old, new):
        if isinstance(old, list):
            return [kept(*rows) for rows in zip(old, new, strict=True)]
        return {name: kept(old[name], new[name]) for name in old} if isinstance(old, dict) else new

    before, campaign = json.loads(saved(1)[1].read_text()), open_saved(saved(1)[0])
    for table in ("ruleset", "terms"):
        old = [json.loads(row["text"]) for row in before[table]]
        assert kept(old, list(map(json.loads, stored(campaign, table)))) == old
    sword = next(goods for goods in rules_of(campaign).market.goods if goods.name == "Sword")
    assert (sword.pack, sword.edged, rules_of(campaign).market.goods[-1].category) == (1, True, "General gear")


def test_a_setting_is_added_to_every_row_and_to_the_terms_of_orders(open_saved):
    campaign = open_saved(saved(1)[0])
    added = {"classes.initial": lambda row: row["name"][0], "downtime.arena.seats": 9, "downtime.arena.xp": 1}
    add_settings(campaign.connection, added)
    rules, terms = (json.loads(stored(campaign, table)[0]) for table in ("ruleset", "terms"))
    assert "".join(row["initial"] for row in rules["classes"]) == "FCTMDEH"
    assert (rules["downtime"]["arena"]["seats"], terms["arena"]["seats"], terms["arena"]["xp"]) == (9, 9, 100)


@pytest.mark.parametrize("spoil", [dict.clear, lambda plain: plain["downtime"].pop("theft")])
def test_a_ruleset_is_not_patched_as_it_is_read(ruleset, spoil):
    plain = json.loads(msgspec.json.encode(ruleset))
    spoil(plain)
    with pytest.raises(msgspec.ValidationError):
        read_ruleset(json.dumps(plain))


def test_a_house_rules_file_of_version_1_imports_and_leaves_newer_settings_alone(ruleset):
    text = Path(__file__).with_name("house-rules-1.toml").read_text(encoding="utf-8")
    assert read_house_rules(text, ruleset) == replaced(
        replaced(ruleset, "promotion.price", 7500), "downtime.arena.xp", 50
    )


def test_the_names_of_version_1_become_ids(open_saved):
    before, campaign = json.loads(saved(1)[1].read_text()), open_saved(saved(1)[0])
    people = [person(campaign, row["id"]) for row in before["person"]]
    assert [(who.class_name, who.kind) for who in people] == [
        (row["class_name"], row["kind"]) for row in before["person"]
    ]
    assert sold_out(campaign) == sorted(row["category"] for row in before["shortage"])
    assert with_ids(rules_of(campaign)) == rules_of(campaign)


def test_the_blows_of_a_bout_under_way_are_grouped_in_rounds(open_saved, tmp_path):
    (tmp_path / "old").mkdir()
    path = shutil.copyfile(saved(1)[0], tmp_path / "old" / "Old.basetown")
    lines = ["A cut-off blow.", "Round 7: A leads (2 to 1).", "A misses.", "B misses.", "Round 8: B leads (3 to 1)."]
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("""UPDATE "order" SET activity = 'arena', ruling = ?""", [json.dumps({"blows": lines})])
    (ruling,) = open_saved(path).connection.execute('SELECT ruling FROM "order"').fetchone()
    rounds = [{"heading": lines[1], "blows": lines[2:4]}, {"heading": lines[4], "blows": []}]
    assert json.loads(ruling) == {"rounds": rounds}
