"""What the `basetown` command does with its arguments."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from app import __version__
from app.ui.launch import launch
from rules.refusal import Refused

if TYPE_CHECKING:
    from app.views.base import Campaign

USAGE = """\
basetown [FILE]                 open the window: on FILE, else the last campaign
       basetown new FILE [--sample]    make an empty campaign, or the sample
       basetown import FILE INPUT      bring in a sheet, calendar, pack, table, house rules or orders
       basetown export FILE TABLE      print party, followers, gone, items, spells, holdings, orders, prices,
                                       tables, hauls, board, ledger, chronicle or calendar as CSV, or workbook as xlsx
       basetown export FILE recap|page print the recap as text, or the players' web page as HTML
       basetown export FILE statement --player NAME
                                       print one player's private statement
       basetown --self-test DIR        play a short session, and save a report and pictures in DIR"""
HANDOUTS = ("recap", "page", "statement")


class Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(prog="basetown", usage=USAGE)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"basetown: {message} (see basetown --help)\n")


def new(arguments: Sequence[str]) -> int:
    from app.actions.files import create_campaign
    from app.actions.sample import play_sample

    parser = Parser()
    parser.add_argument("FILE", type=Path)
    parser.add_argument("--sample", action="store_true", help="play the sample campaign into it")
    given = parser.parse_args(arguments)
    with closing(create_campaign(given.FILE, given.FILE.stem[:120], play_sample if given.sample else None)) as campaign:
        campaign.safeguard()
    return 0


def bring_in(arguments: Sequence[str]) -> int:
    from app.exchange.importing import import_file

    parser = Parser()
    parser.add_argument("FILE", type=Path)
    parser.add_argument("INPUT", type=Path)
    parser.add_argument("--encoding", default="", metavar="NAME", help="of text that is not Unicode, like cp1250")
    given = parser.parse_args(arguments)
    with _opened(given.FILE) as campaign:
        _write(f"{import_file(campaign, given.INPUT, given.encoding)}\n".encode())
    return 0


def export(arguments: Sequence[str]) -> int:
    from app.exchange.export import TABLES, export_csv

    parser = Parser()
    parser.add_argument("FILE", type=Path)
    parser.add_argument("TABLE", choices=[*TABLES, "workbook", *HANDOUTS], type=str.lower)
    parser.add_argument("--player", metavar="NAME", help="whose statement")
    given = parser.parse_args(arguments)
    if (given.TABLE == "statement") != (given.player is not None):
        parser.error("statement needs --player NAME, and nothing else takes it")
    with _opened(given.FILE, only_reading=True) as campaign:
        if given.TABLE == "workbook":
            from app.exchange.export_workbook import export_workbook

            _write(export_workbook(campaign))
        elif given.TABLE in HANDOUTS:
            _write(_handout(campaign, given.TABLE, given.player).encode())
        else:
            _write(export_csv(campaign, given.TABLE))
    return 0


def _handout(campaign: "Campaign", which: str, player: str) -> str:
    from app.exchange.printouts.recap import recap_file
    from app.exchange.printouts.statement import player_called, statement_text
    from app.exchange.printouts.web_page import web_page

    if which == "statement":
        return statement_text(campaign, player_called(campaign, player))
    return web_page(campaign) if which == "page" else recap_file(campaign)


@contextmanager
def _opened(path: Path, *, only_reading: bool = False) -> Iterator["Campaign"]:
    """Says on the error stream what the window would show in a notice."""
    from app.actions.files import open_campaign
    from app.views.backups import missing_play

    with closing(open_campaign(path, only_reading=only_reading)) as campaign:
        missing = missing_play(campaign)
        yield campaign
    if missing:
        print(f"basetown: {missing.summary} Both are kept: open it in the window to choose.", file=sys.stderr)
    for fault in campaign.safekeeping.faults:
        print(f"basetown: {fault}", file=sys.stderr)


def _write(output: bytes) -> None:
    if sys.stdout:  # A windowed Windows program has none.
        sys.stdout.buffer.write(output)
        sys.stdout.flush()


def window(arguments: Sequence[str]) -> int:
    parser = Parser()
    parser.add_argument("FILE", type=Path, nargs="?")
    parser.add_argument("--self-test", type=Path, metavar="DIR")
    parser.add_argument("--version", action="version", version=f"Basetown {__version__}")
    given = parser.parse_args(arguments)
    if given.self_test:
        from app.ui.self_test.run import self_test

        return self_test(given.self_test)
    return launch(given.FILE)


COMMANDS = {"new": new, "import": bring_in, "export": export}


def run(words: Sequence[str]) -> int:
    try:
        return COMMANDS[words[0]](words[1:]) if words[0] in COMMANDS else window(words)
    except BrokenPipeError:  # as under `| head`
        sys.stdout = None
        return 0
    except (Refused, OSError) as error:
        print("basetown:", *str(error).splitlines(), file=sys.stderr)
        return 1
