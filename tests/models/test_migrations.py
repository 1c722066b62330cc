import shutil
from contextlib import closing

import pytest

from app.actions.files import faults, open_campaign
from app.folders import data_folder
from app.models import backups, migrations
from app.models.migrations import Migration
from app.views.base import next_undo
from tests.gm import dump
from tests.spoiling import note, notes, sql

FAMILY = """
CREATE TABLE guild (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT);
CREATE TABLE member (id INTEGER PRIMARY KEY, guild_id INTEGER REFERENCES guild (id) ON DELETE CASCADE);
INSERT INTO guild (name) VALUES ('Masons'), ('Thieves'), ('Disbanded');
DELETE FROM guild WHERE id = 3;
INSERT INTO member VALUES (1, 1), (2, 1), (3, 2);
"""
CURRENT = migrations.format_version()


def running(*statements):
    return [lambda file, statement=statement: file.execute(statement) for statement in statements]


# SQLite cannot add NOT NULL in place, so the table is copied and the old one dropped.
rebuild_guild = running(
    "CREATE TABLE new_guild (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL)",
    "INSERT INTO new_guild SELECT * FROM guild",
    "DROP TABLE guild",
    "ALTER TABLE new_guild RENAME TO guild",
)
add_dues = running("ALTER TABLE guild ADD COLUMN dues INTEGER")


@pytest.fixture
def old(campaign):
    note(campaign, "Before the upgrade")
    campaign.close()
    sql(FAMILY)(campaign.path)
    return campaign.path


@pytest.fixture
def upcoming(monkeypatch):
    def add(*steps):
        monkeypatch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS | dict(enumerate(steps, CURRENT + 1)))

    return add


def rows(campaign, table):
    return campaign.database.execute_sql(f"SELECT * FROM {table}").fetchall()


def test_migrations_are_numbered_from_two_without_a_gap():
    assert list(migrations.MIGRATIONS) == list(range(2, CURRENT + 1))


def test_a_rebuilt_table_keeps_its_cascading_children_and_its_next_id(old, upcoming):
    with closing(open_campaign(old)) as before:
        content = dump(before)
    upcoming(Migration(rebuild_guild), Migration(add_dues))
    with closing(open_campaign(old)) as campaign:
        assert dump(campaign) == content
        assert rows(campaign, "guild") == [(1, "Masons", None), (2, "Thieves", None)]
        assert rows(campaign, "member") == [(1, 1), (2, 1), (3, 2)]
        assert ("guild", 3) in rows(campaign, "sqlite_sequence")
        assert (campaign.database.pragma("user_version"), campaign.database.pragma("foreign_keys")) == (CURRENT + 2, 1)
        assert next_undo(campaign) is None
        note(campaign, "After it")
        assert notes(campaign) == ["Before the upgrade", "After it"]


def test_the_backup_comes_first(old, upcoming, tmp_path):
    (tmp_path / "original").write_bytes(old.read_bytes())
    upcoming(Migration(rebuild_guild))
    open_campaign(old).close()
    [backup] = backups.listed(backups.folder_of(old))
    assert backup.reason == "Before an upgrade"
    assert backup.path.read_bytes()[100:] == (tmp_path / "original").read_bytes()[100:]


def test_there_is_no_upgrade_without_a_backup(old, upcoming):
    upcoming(Migration(rebuild_guild))
    shutil.rmtree(data_folder() / "backups")
    (data_folder() / "backups").write_text("in the way")
    before = old.read_bytes()
    with pytest.raises(faults.NotBackedUp):
        open_campaign(old)
    assert old.read_bytes() == before


@pytest.mark.parametrize(
    ("last", "why"),
    [
        (Migration(running("UPDATE guild SET nothing_of_the_kind = 1")), "no such column"),
        (Migration(running("DELETE FROM member WHERE id = 1")), "member would go from 3 rows to 2"),
        (Migration(running("DELETE FROM guild WHERE id = 1"), recounts=("guild",)), "a reference would be broken"),
    ],
)
def test_a_failure_in_the_last_migration_undoes_them_all(old, upcoming, last, why):
    upcoming(Migration(rebuild_guild), last)
    before = old.read_bytes()
    with pytest.raises(faults.NotUpgraded, match=why):
        open_campaign(old)
    assert old.read_bytes() == before


def test_reading_an_old_read_only_campaign_upgrades_only_a_draft(old, upcoming):
    upcoming(Migration(add_dues))
    old.chmod(0o444)
    before = old.read_bytes()
    with closing(open_campaign(old, only_reading=True)) as campaign:
        assert rows(campaign, "guild") == [(1, "Masons", None), (2, "Thieves", None)]
    with pytest.raises(faults.ReadOnly):
        open_campaign(old)
    assert old.read_bytes() == before
