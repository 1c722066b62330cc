"""Checks that a campaign which an earlier release saved comes whole through an upgrade."""

import csv
import io
import subprocess
from pathlib import Path

from checks import AWKWARD_NAME, expect, new_campaign, passed
from product import NAME, VERSION
from tools import Command, fail_unless, output

EARLIER_CAMPAIGN = AWKWARD_NAME.with_stem("from before")
TABLES = ("party", "followers", "ledger")

Rows = list[dict[str, str]]


def earlier_installer(folder: Path, pattern: str) -> Path:
    found = sorted(folder.glob(pattern))
    fail_unless(len(found) == 1, f"To upgrade from, {folder} must hold one {pattern}. It holds {len(found)}.")
    return found[0]


def exported(command: Command, campaign: Path, table: str) -> Rows:
    printed = subprocess.check_output([*command, "export", campaign, table], stdin=subprocess.DEVNULL)
    return list(csv.DictReader(io.StringIO(printed.decode("utf-8-sig"), newline="")))


def play_earlier(command: Command, campaign: Path) -> dict[str, Rows]:
    """Has the installed release make its sample campaign, and gives what that holds."""
    new_campaign(command, campaign)
    tables = {table: exported(command, campaign, table) for table in TABLES}
    fail_unless(all(tables.values()), "The earlier release exported an empty table.")
    passed(f"{output(*command, '--version')} is installed, and has saved a campaign")
    return tables


def check_whole(command: Command, campaign: Path, before: dict[str, Rows]) -> None:
    expect(output(*command, "--version") == f"{NAME} {VERSION}", f"the command is now {NAME} {VERSION}")
    for table, rows in before.items():
        # A release may add columns.
        now = [{column: row.get(column) for column in rows[0]} for row in exported(command, campaign, table)]
        for old, new in zip(rows, now, strict=False):
            fail_unless(old == new, f"The upgrade changed a row of the {table}:\n{old}\n{new}")
        expect(len(now) == len(rows), f"the {len(rows)} rows of its {table} are as they were")
