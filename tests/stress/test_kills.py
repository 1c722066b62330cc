"""A child process plays real actions and is killed at a random moment, again and again."""

import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from app.actions.files import open_campaign
from app.models import backups
from tests.benchmarks.campaign import build
from tests.stress.invariants import check_tables
from tests.stress.size import sized
from tests.stress.victim import ACKNOWLEDGED, COMMITTING, digest


def play_and_kill(path, random):
    """The whole lines that the child printed. Half the kills are aimed at a commit, which is over in a moment."""
    command = [sys.executable, "-m", "tests.stress.victim", path, str(random.randrange(10**9))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        lines = [child.stdout.readline() for _ in range(random.randint(2, 25))]
        aimed = random.random() < 0.5
        while aimed and lines[-1] and not lines[-1].startswith(COMMITTING):
            lines.append(child.stdout.readline())
        time.sleep(random.uniform(0, 0.002 if aimed else 0.05))
        assert child.poll() is None, "The child stopped by itself."
        child.kill()
        return [line.split() for line in (*lines, *child.stdout) if line.endswith("\n")]


@pytest.mark.parametrize("seed", range(sized(1, 10)))
def test_no_acknowledged_action_is_lost_and_none_is_half_applied(tmp_path, seed):
    path, random, seen = tmp_path / "Killed.basetown", Random(seed), Counter()
    build(path, 2, seed)
    with closing(open_campaign(path)) as campaign:
        found = digest(campaign)
    for _ in range(sized(8, 20)):
        acknowledged = pending = found
        for word, *content in play_and_kill(path, random):
            acknowledged, pending = (pending, pending) if word == ACKNOWLEDGED else (acknowledged, *content)
        seen["left a journal"] += path.with_name(f"{path.name}-journal").exists()
        with closing(open_campaign(backups.latest_path(backups.folder_of(path)))) as latest:
            assert digest(latest) in (acknowledged, pending)
        with closing(open_campaign(path)) as campaign:
            campaign.claim()
            found = digest(campaign)
            assert found in (acknowledged, pending)
            check_tables(campaign)
        seen["between commits" if pending == acknowledged else "kept" if found == pending else "rolled back"] += 1
    assert all(backups.is_sound(backup.path) for backup in backups.listed(backups.folder_of(path)))
    print(dict(seen))
