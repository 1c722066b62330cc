import json
import shutil
from contextlib import closing

import pytest

from app.actions.files import open_campaign
from app.actions.play import redo, undo
from app.models.migrations import format_version
from app.views.session import session
from tests.benchmarks.campaign import Club
from tests.formats.saved import content, saved
from tests.gm import dump
from tests.stress.invariants import check_everything

VERSIONS = range(1, format_version() + 1)
# By the version that a migration leads to: what it does to the record of a saved campaign's content.
EXPECTED_CHANGES = {}


@pytest.fixture
def opened(tmp_path, version):
    with closing(open_campaign(shutil.copyfile(saved(version)[0], tmp_path / "Saved.basetown"))) as campaign:
        yield campaign


def schema(campaign):
    query = "SELECT tbl_name, name, type FROM sqlite_master ORDER BY 1, 2"
    parts = campaign.database.execute_sql(query).fetchall()
    columns = 'SELECT name, type, "notnull" FROM pragma_table_info(?) ORDER BY 1'
    return {part: campaign.database.execute_sql(columns, [part[1]]).fetchall() for part in parts}


@pytest.mark.parametrize("version", VERSIONS)
def test_the_whole_content_survives(opened, version):
    expected = json.loads(saved(version)[1].read_text())
    for later in VERSIONS[version:]:
        expected = EXPECTED_CHANGES[later](expected) | {"step": []}
    assert content(opened.database.sqlite) == expected
    check_everything(opened)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_tables_are_those_of_a_new_campaign(opened, campaign):
    """If this fails, a model has changed without a migration."""
    assert schema(opened) == schema(campaign)


@pytest.mark.parametrize("version", VERSIONS)
def test_play_carries_on(opened):
    club = Club(opened)
    for _ in range(2):
        club.play_session()
    assert (session(opened).number, session(opened).ended) == (5, True)
    check_everything(opened)


@pytest.mark.parametrize("version", VERSIONS[-1:])
def test_the_saved_undo_history_still_plays(opened):
    before, steps = dump(opened), 0
    while undo(opened):
        steps += 1
    assert [table for table, rows in dump(opened).items() if rows] == ["campaign", "ruleset"]
    for _ in range(steps):
        redo(opened)
    assert dump(opened) == before
