"""The campaigns that are timed. Those of 50 and 500 sessions end with the same company, so only their pasts differ."""

import shutil
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from app.actions import delve, followers, haul, items, party, town_board
from app.actions.downtime.orders import give_order
from app.actions.files import open_campaign
from app.actions.house_rules import change_house_rules
from app.actions.session import end_session, start_session
from app.views.people import roster
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from rules.people import Alignment
from rules.procedures.definitions import RowDefinition, TableDefinition
from rules.sheets import CharacterSheet, FollowerSheet, ItemSheet
from tests.benchmarks.campaign import FINDS, PLAYERS, Club, build, open_holding

ROOT = Path(__file__).parents[2]
KEPT_IN = ROOT / "build" / "benchmarks"
HISTORY = ("app/models/format_2/*.py", "resources/ruleset/*", "resources/packs/*", "tests/benchmarks/campaign.py")


class Size(NamedTuple):
    """Each player has one character at the table. Two more characters are out on a delve of their own."""

    sessions: int
    players: int
    characters: int
    followers: int
    items: int
    tables: int


SIZES = {
    "50 sessions": Size(50, 6, 8, 24, 100, 5),
    "500 sessions": Size(500, 6, 8, 24, 100, 5),
    "Open table": Size(500, 6, 30, 150, 500, 50),
    "Ten times": Size(500, 60, 300, 1500, 5000, 500),
}


def _kept(name, patterns, make):
    """Made once, and again whenever one of these files changes."""
    texts = [file.read_bytes() for pattern in patterns for file in sorted(ROOT.glob(pattern))]
    path = KEPT_IN / f"{name} {blake2b(b''.join(texts), digest_size=4).hexdigest()}.basetown"
    if not path.exists():
        KEPT_IN.mkdir(parents=True, exist_ok=True)
        for outdated in KEPT_IN.glob(f"{name} *"):
            outdated.unlink()
        make(unfinished := path.with_suffix(".unfinished"))
        unfinished.rename(path)
    return path


def staged(name):
    size = SIZES[name]

    def make(path):
        shutil.copyfile(_kept(f"Past of {size.sessions}", HISTORY, lambda past: build(past, size.sessions - 1)), path)
        with closing(open_campaign(path)) as campaign:
            seat_a_new_company(campaign, size)

    return _kept(name, (*HISTORY, "tests/benchmarks/stage.py"), make)


def seat_a_new_company(campaign, size):
    club = Club(campaign)
    club.do(end_session)
    for who in roster(campaign).in_order():
        club.do(party.retire, who.id) or club.do(followers.dismiss, who.id)
    for step in (_add_tables, _add_people, _add_items, _keep_busy):
        assert club.do(step, size, overrule=True), step
    now = roster(campaign)
    heroes = sorted(who.id for who in now.characters)
    apart = [who.id for hero in heroes[-2:] for who in (now.people[hero], *now.followers_of(hero))]
    assert club.do(delve.leave_on_delve, apart, overrule=True)
    delve_id = club.result
    for line in FINDS:
        club.do(haul.add_find, delve_id, line)
    for _ in range(size.players):
        club.do(town_board.pin_card, town_board.CardSheet(club.words(5, 20), secret=False))
    assert club.do(start_session, heroes[: size.players])


def _add_tables(play, size):
    words, own = Club(play.campaign).words, play.rules.procedures
    for number in range(len(own.table), size.tables):
        rows = [RowDefinition(face, words(5, 15), f"gain d6 x {face}" if face % 4 else "") for face in range(1, 21)]
        own = structs.replace(
            own, table=(*own.table, TableDefinition(name=f"Table {number}", dice="d20", rows=tuple(rows)))
        )
    change_house_rules(play, structs.replace(play.rules, procedures=own))


def _add_people(play, size):
    players = [*PLAYERS, *(f"Player {number}" for number in range(len(PLAYERS), size.players))]
    figures = {"level": 4, "charisma": 17, "alignment": Alignment.LAWFUL, "purse": 9000 * GP, "hp": 18, "ac": 4}
    heroes = []
    for number in range(size.characters):
        calling, player = play.rules.classes[number % len(play.rules.classes)].name, players[number % len(players)]
        sheet = CharacterSheet(name=f"Hero {number}", player=player, class_name=calling, **figures)
        heroes.append(party.add_character(play, sheet))
    for number in range(size.followers):
        rank = {"kind": "archer"} if number < size.followers * 2 / 3 else {"class_name": "Fighter"}
        master = heroes[number % len(heroes)]
        followers.add_follower(play, FollowerSheet(name=f"Follower {number}", master_id=master, delves=2, **rank))


def _add_items(play, size):
    now, goods = roster(play.campaign), play.rules.market.goods
    for who in now.in_order():
        items.record_item(play, who.id, ItemSheet("Sword", price=10 * GP, notches=1, edged=True))
    for number in range(size.items - len(now.people)):
        turn, place = divmod(number, len(now.characters))
        items.record_item(play, now.characters[place].id, goods[turn * 5 % len(goods)].as_item())


def _keep_busy(play, size):
    """Two holdings each, and an order for those who stay at home."""
    heroes = sorted(who.id for who in roster(play.campaign).characters)
    for name in ("Lodgings", "Bank account"):
        open_holding(play, heroes, name)
    for hero in heroes[size.players : -2]:
        give_order(play, hero, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 100 * GP, 60 + hero % 30))
