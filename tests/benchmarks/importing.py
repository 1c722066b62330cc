"""Times the import of 5,000-row sheets, from reading the file to the commit, with the backup."""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from app.actions.files import create_campaign
from app.exchange.importing import import_file
from tests.workbooks import xlsx

ROWS = 5000
ROUNDS = 3
TARGET = 2


def party(bonus=0):
    """Every fifth row is a follower."""
    random = Random(1)
    yield "Name", "Player", "Class", "Lvl", "CHA", "AL", "XP", "Gold", "Notes", "Master"
    for n in range(ROWS):
        calling, score = random.choice(("Fighter", "MU", "thief", "Elf")), f"{random.randint(13, 15)} (+1)"
        figures = random.randint(1, 9), score, random.choice("LNC"), random.randrange(10**5)
        gold, master = f"{random.randrange(5000) + bonus} gp 5 sp", f"Hero {n - 1}" if n % 5 == 4 else ""
        yield f"Hero {n}", f"Player {n // 5}", calling, *figures, gold, f"Note {n}", master


def prices():
    yield "Item", "Category", "Price"
    yield from ((f"Goods {n}", ("Weapons", "Tools")[n % 2], n / 20) for n in range(ROWS))


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def seconds(folder, content, expected, earlier=None):
    folder = Path(tempfile.mkdtemp(dir=folder))
    with closing(create_campaign(folder / "Bench.basetown", "Bench")) as campaign:
        for data in filter(None, (earlier, content)):
            (sheet := folder / "sheet").write_bytes(data)
            began = time.perf_counter()
            summary = import_file(campaign, sheet)
            taken = time.perf_counter() - began
    assert f"{ROWS:,} {expected}." in summary, summary
    return taken


def main():
    cases = {
        "Party sheet, CSV": (ROUNDS, csv(party()), "added"),
        "Party sheet, xlsx": (ROUNDS, xlsx(Party=party()), "added"),
        "Party sheet, changing every row": (1, csv(party(bonus=1)), "changed", csv(party())),
        "Price list, CSV": (ROUNDS, csv(prices()), "added"),
    }
    print(f"| Importing {ROWS:,} rows | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BASETOWN_HOME"] = folder
        for what, (rounds, *case) in cases.items():
            taken = median(seconds(folder, *case) for _ in range(rounds))
            print(f"| {what} | {taken:.2f} s | {TARGET} s: {'met' if taken <= TARGET else '**missed**'} |")


if __name__ == "__main__":
    main()
