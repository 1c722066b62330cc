import json

import pytest

from app.actions.play import redo, undo
from app.models.migrations import format_version
from app.views.session import session
from tests.benchmarks.campaign import Club
from tests.formats.saved import SAVED, content, saved
from tests.gm import dump
from tests.stress.invariants import check_everything

# By the version that a migration leads to: the tables and columns that it rewrites or drops. Each has its own test.
REWRITTEN = {
    2: {
        "step",
        "person.kind",
        "person.class_name",
        "ruleset.text",
        "terms.text",
        "sqlite_sequence",
        "campaign.ruleset_digest",
        "entry.secret",
        "order.secret",
        "order.overruled",
        "report",
        "standing",
        "stint.secret",
        "entry.topic",
        "ledger.secret",
    }
}
RENAMED = {"stint": "pastrun", "tally": "congregationmonth"}

pytestmark = pytest.mark.parametrize("version", SAVED)


@pytest.fixture
def opened(open_saved, version):
    return open_saved(saved(version)[0])


def schema(campaign):
    query = "SELECT tbl_name, name, type FROM sqlite_master ORDER BY 1, 2"
    parts = campaign.database.execute_sql(query).fetchall()
    columns = 'SELECT name, type, "notnull" FROM pragma_table_info(?) ORDER BY 1'
    return {part: campaign.database.execute_sql(columns, [part[1]]).fetchall() for part in parts}


def test_the_whole_content_survives(opened, version):
    rewritten = {name for later, names in REWRITTEN.items() if later > version for name in names}
    found = content(opened.connection)
    for table, rows in json.loads(saved(version)[1].read_text()).items():
        if table not in rewritten:
            kept = [column for column in rows[0] if f"{table}.{column}" not in rewritten]
            assert [[row[column] for column in kept] for row in found[RENAMED.get(table, table)]] == [
                [row[column] for column in kept] for row in rows
            ], table
    check_everything(opened)


def test_the_tables_are_those_of_a_new_campaign(opened, campaign):
    """If this fails, a model has changed without a migration."""
    assert schema(opened) == schema(campaign)


def test_the_saved_undo_history_plays_unless_an_upgrade_has_cleared_it(opened, version):
    before, steps = dump(opened), 0
    while undo(opened):
        steps += 1
    left = [table for table, rows in dump(opened).items() if rows]
    assert left == ["campaign", "ruleset"] if version == format_version() else steps == 0
    for _ in range(steps):
        redo(opened)
    assert dump(opened) == before


def test_this_format_has_its_saved_campaign(version):
    assert SAVED[version - 1] == version and SAVED[-1] == format_version()


def test_play_carries_on(opened):
    club = Club(opened)
    for _ in range(2):
        club.play_session()
    assert (session(opened).number, session(opened).ended) == (5, True)
    check_everything(opened)
