import csv
import io
import subprocess
import sys

import pytest

from app import __version__
from app.cli import main


def table(capsysbinary, path, name):
    capsysbinary.readouterr()
    assert main(["export", str(path), name]) == 0
    return list(csv.DictReader(io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig"))))


def test_new_import_and_export(tmp_path, capsysbinary):
    path, sheet = tmp_path / "Vallée du nord.basetown", tmp_path / "party.csv"
    sheet.write_text("Name;Player;Class;Lvl;Cha;Gold\nZoë;Ann;MU;2;15;0,35\n", encoding="utf-8")
    assert main(["new", str(path)]) == 0
    assert table(capsysbinary, path, "party") == []
    assert main(["import", str(path), str(sheet)]) == 0
    [row] = table(capsysbinary, path, "PARTY")
    assert [row[key] for key in ("name", "class", "level", "charisma", "gold")] == [
        "Zoë",
        "Magic-user",
        "2",
        "15",
        "0.35",
    ]


def test_the_sample_is_the_same_every_time(tmp_path, capsysbinary):
    one, other = tmp_path / "one.basetown", tmp_path / "other.basetown"
    assert [main(["new", str(path), "--sample"]) for path in (one, other)] == [0, 0]
    assert len(table(capsysbinary, one, "party")) == 6
    assert table(capsysbinary, one, "chronicle") == table(capsysbinary, other, "chronicle")


@pytest.mark.parametrize(
    "words",
    [
        ["new", "taken.basetown"],
        ["new", "nowhere/new.basetown"],
        ["export", "taken.basetown", "party"],
        ["export", "missing.basetown", "party"],
        ["export", "taken.basetown", "spells"],
        ["import", "missing.basetown", "taken.basetown"],
        ["--colour"],
    ],
    ids=" ".join,
)
def test_an_error_is_one_line_and_touches_no_file(tmp_path, words):
    (folder := tmp_path / "folder").mkdir()
    (folder / "taken.basetown").write_text("Mine")
    ran = subprocess.run([sys.executable, "-m", "app", *words], cwd=folder, capture_output=True)
    assert (ran.returncode != 0, ran.stdout, len(ran.stderr.splitlines())) == (True, b"", 1)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"taken.basetown": "Mine"}


def test_the_version():
    assert subprocess.check_output([sys.executable, "-m", "app", "--version"], text=True) == f"Basetown {__version__}\n"
