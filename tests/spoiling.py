"""Ways to spoil a campaign file, and the least play that shows what a file holds."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from random import Random

import pytest

from app.actions.files import faults, open_campaign
from app.models import backups, storage
from tests.gm import GM


def note(campaign, *texts):
    for text in texts:
        GM(campaign).do(lambda play, text=text: play.log(text))


def notes(campaign):
    return [text for (text,) in campaign.database.execute_sql("SELECT text FROM entry ORDER BY id")]


def saved_notes(path):
    with closing(open_campaign(path)) as campaign:
        return notes(campaign)


def fill_the_disk(campaign):
    campaign.database.pragma("max_page_count", campaign.database.pragma("page_count"))


def sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return spoil


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def zero_a_page(path):
    """The root of the chronicle's index, which opening does not read."""
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE tbl_name = 'entry' AND type = 'index'"
        page = connection.execute(query).fetchall()[0][0]
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def another_database(path):
    path.unlink()
    sql("PRAGMA journal_mode = WAL; CREATE TABLE recipe (name)")(path)


SPOILERS = {
    "text": (rewritten(lambda _: b"name,level\nOsric,3\n"), faults.NotACampaign),
    "noise": (rewritten(lambda _: Random(1).randbytes(9000)), faults.NotACampaign),
    "another program's database": (another_database, faults.NotACampaign),
    "empty": (rewritten(lambda _: b""), faults.Empty),
    "cut in the header": (rewritten(lambda whole: whole[:40]), faults.CutOff),
    "cut in half": (rewritten(lambda whole: whole[: len(whole) // 2]), faults.CutOff),
    "cut by a byte": (rewritten(lambda whole: whole[:-1]), faults.CutOff),
    "noise after the header": (rewritten(lambda old: old[:100] + Random(1).randbytes(len(old) - 100)), faults.Damaged),
    "a page of zeros": (zero_a_page, faults.Damaged),
    "bytes that are not text": (sql("UPDATE entry SET text = CAST(x'ff' AS TEXT)"), faults.Damaged),
    "a lost table": (sql("DROP TABLE ledger"), faults.Damaged),
    "a lost column": (sql("ALTER TABLE item DROP COLUMN notches"), faults.Damaged),
    "a lost row": (sql("DELETE FROM campaign"), faults.Damaged),
    "a broken reference": (sql("UPDATE entry SET person_id = 999"), faults.Damaged),
    "a garbled ruleset": (sql("UPDATE ruleset SET text = '{\"town\": 3}'"), faults.Damaged),
    "a newer version": (sql("PRAGMA user_version = 999"), faults.TooNew),
}


def crash_in_a_write(campaign, text, written=lambda page: True):
    """Closes the campaign as a kill in mid-commit leaves it: a live journal, and only some of the pages written."""
    note_nothing(campaign)
    path, latest = campaign.path, backups.latest_path(backups.folder_of(campaign.path))
    journal, kept = storage.journal_of(path), path.with_name("kept journal")
    campaign.safekeeping.wait()
    before, latest_before = path.read_bytes(), latest.read_bytes()
    GM(campaign).do(lambda play: (play.log(text), os.link(journal, kept)))
    campaign.close()
    after, torn = path.read_bytes(), bytearray(before)
    for start in range(0, len(after), 4096):
        if written(start // 4096):
            torn = torn.ljust(start, b"\0")
            torn[start : start + 4096] = after[start : start + 4096]
    path.write_bytes(torn)
    latest.write_bytes(latest_before)
    kept.replace(journal)


def note_nothing(campaign):
    GM(campaign).do(lambda play: None)


def sync(source, target):
    """As a sync tool does: the campaign moves, and its journal does not."""
    shutil.copyfile(source, arriving := target.with_name("arriving"))
    arriving.replace(target)


@contextmanager
def another_computer(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BASETOWN_HOME", str(home))
        yield


def play_elsewhere(source, *texts):
    """Gives a copy of the campaign that another computer has played on."""
    other = source.parent / "elsewhere" / source.name
    other.parent.mkdir(exist_ok=True)
    shutil.copyfile(source, other)
    with another_computer(other.parent), closing(open_campaign(other)) as campaign:
        note(campaign, *texts)
    return other
