"""Campaigns that Basetown 1.0.0 itself saved in mid-play, and what 1.0.0 makes of today's. Never save them again."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from app.actions.delve import return_from_delve
from app.actions.downtime import rulings
from app.actions.files import open_campaign
from app.actions.haul import add_find
from app.actions.items import sell_item
from app.actions.play import undo
from app.actions.underground import kindle
from app.models import backups, storage
from app.models.descent import Kinship
from app.views.backups import missing_play
from app.views.base import ruleset
from app.views.delvers import below
from app.views.downtime.standing import congregations
from app.views.stash import stash
from rules.money import GP
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from tests.downtime import DowntimeGM
from tests.gm import dump
from tests.spoiling import note, sql, sync
from tests.stress.invariants import check_everything

FOLDER = Path(__file__).with_name("in-play-1")


@pytest.fixture
def resume(open_saved):
    def open_it(name):
        gm = DowntimeGM(open_saved(FOLDER / f"{name}.basetown"))
        check_everything(gm.campaign)
        return gm

    return open_it


def test_running_orders_end_on_their_days(resume):
    gm, (mason, osric, wat, agnes) = resume("orders"), range(1, 5)
    assert (gm.today, [gm[who].purse for who in (mason, osric, agnes)]) == (10, [800 * GP, 575 * GP, 4000 * GP])
    gm.play_until(31)
    assert [run[:3] for run in gm.past_runs(mason)] == [("project", day, day + 7) for day in (0, 7, 14)]
    assert [run[:3] for run in gm.past_runs(osric)] == [("training", 0, 28)]
    assert (gm[mason].purse, gm[agnes].purse, gm[wat].xp) == (700 * GP, 3000 * GP, 1000)
    assert [congregation.faith for congregation in congregations(gm.campaign)] == ["the Sun"]
    check_everything(gm.campaign)


def test_a_waiting_bout_is_fought(resume):
    gm = resume("bout")
    [order] = gm.queue(1)
    assert [(side.name, side.hp) for side in gm.ruling(order.id).sides] == [("Osric", 9), ("Challenger", 37)]
    for action in (rulings.fight, rulings.end_bout):
        gm.do(action, order.id, dice=RandomDice(Random(1)))
    assert (gm.queue(1), gm.past_runs(1)) == ([], [("arena", 0, 7, "lost")])
    check_everything(gm.campaign)


def test_a_party_below_comes_home(resume):
    gm = resume("below")
    before = dump(gm.campaign)
    assert (sorted(below(gm.campaign)), gm.items(1)) == ([1, 2, 3], [("Plate mail", 1)])
    gm.do(return_from_delve, DelveReport(ReturnFigures(2, 1000 * GP)), dice=RandomDice(Random(1)))
    assert (gm.today, list(below(gm.campaign)), gm[1].purse, gm[2].purse) == (2, [], 595 * GP, 500 * GP)
    check_everything(gm.campaign)
    undo(gm.campaign)
    assert dump(gm.campaign) == before


def test_a_party_below_lights_a_torch_and_stashes_a_find(resume):
    gm = resume("below")
    gm.item(2, "Torches")
    gm.do(kindle, 1, ruleset(gm.campaign).delve.lights[0])
    report = DelveReport(ReturnFigures(2), stashed=frozenset([gm.do(add_find, 1, "idol 1000")]))
    gm.do(return_from_delve, report, dice=RandomDice(Random(1)))
    gm.do(sell_item, stash(gm.campaign)[0].id, 1, 1000 * GP)
    assert (gm[1].purse, gm[2].purse, gm.items(2)) == (595 * GP, 500 * GP, [("Torches", 5)])
    check_everything(gm.campaign)


def test_two_computers_upgrade_one_file_to_the_same_campaign(tmp_path):
    def upgraded(name, source, change=""):
        sql(change)(path := shutil.copyfile(FOLDER / f"{source}.basetown", tmp_path / name))
        open_campaign(path).close()
        return backups.descent_at(path)

    first = upgraded("desk", "orders")
    assert first.kinship(upgraded("laptop", "orders")) is Kinship.SAME
    assert first.kinship(upgraded("later", "orders", "UPDATE campaign SET today = 11")) is Kinship.DIVERGED
    assert first.kinship(upgraded("other", "bout")) is Kinship.UNRELATED


def test_a_format_1_file_that_syncs_over_an_upgraded_one_is_told_of(resume):
    campaign = resume("orders").campaign
    note(campaign, "one", "two")
    campaign.close()
    sync(FOLDER / "orders.basetown", campaign.path)
    with closing(open_campaign(campaign.path)) as again:
        missing = missing_play(again)
    assert (missing.kinship, missing.lacking, missing.at_least) == (Kinship.OLDER, 2, False)


@pytest.mark.parametrize("upgraded", [False, True])
def test_the_header_has_all_that_1_0_0_reads_before_it_says_newer(campaign, resume, upgraded):
    """It checks the application id and the length, and then the version, before it reads any table."""
    path = resume("orders").campaign.path if upgraded else campaign.path
    header = storage.header_of(path)
    page_size, pages, version = (int.from_bytes(header[part]) for part in (slice(16, 18), slice(28, 32), slice(60, 64)))
    assert (header[:16], header[68:72], header[18:20]) == (b"SQLite format 3\0", b"BTOW", b"\1\1")
    assert (page_size * pages, version) == (path.stat().st_size, 2)
