"""The campaigns that are timed. Each ends with the same party at the table, so that only their pasts differ."""

from contextlib import closing
from hashlib import blake2b
from pathlib import Path

from app.actions import followers, items, party
from app.actions.files import open_campaign
from app.actions.session import end_session, start_session
from app.views.base import ruleset
from app.views.people import roster
from rules.money import GP
from rules.people import Alignment
from rules.sheets import CharacterSheet, FollowerSheet, ItemSheet
from tests.benchmarks.campaign import PLAYERS, Club, build

ROOT = Path(__file__).parents[2]
KEPT_IN = ROOT / "build" / "benchmarks"


def staged(sessions):
    """Built once, and again whenever the tables, the default ruleset or the way of playing changes."""
    sources = ("app/models/town.py", "app/models/downtime.py", "resources/ruleset/*", "tests/benchmarks/campaign.py")
    texts = [file.read_bytes() for pattern in sources for file in sorted(ROOT.glob(pattern))]
    key = blake2b(b"".join(texts) + Path(__file__).read_bytes(), digest_size=4).hexdigest()
    path = KEPT_IN / f"{sessions}-{key}.basetown"
    if not path.exists():
        KEPT_IN.mkdir(parents=True, exist_ok=True)
        for outdated in KEPT_IN.glob(f"{sessions}-*"):
            outdated.unlink()
        build(unfinished := path.with_suffix(".unfinished"), sessions - 1)
        with closing(open_campaign(unfinished)) as campaign:
            seat_a_new_party(campaign, characters=6, followers_in_all=18)
        unfinished.rename(path)
    return path


def seat_a_new_party(campaign, characters, followers_in_all):
    club, rules = Club(campaign), ruleset(campaign)
    club.do(end_session)
    for who in roster(campaign).in_order():
        club.do(party.retire, who.id) or club.do(followers.dismiss, who.id)
    for number, player in enumerate((*PLAYERS, "Gus", "Hal")[:characters]):
        figures = {"level": 4, "charisma": 16, "alignment": Alignment.LAWFUL, "purse": 9000 * GP, "hp": 18, "ac": 4}
        calling = rules.classes[number % len(rules.classes)].name
        club.do(
            party.add_character, CharacterSheet(name=f"{player}'s hero", player=player, class_name=calling, **figures)
        )
    heroes = roster(campaign).characters
    for number in range(followers_in_all):
        rank = {"kind": "archer"} if number < followers_in_all * 2 / 3 else {"class_name": "Fighter"}
        master = heroes[number % characters].id
        club.do(followers.add_follower, FollowerSheet(name=f"Follower {number}", master_id=master, delves=2, **rank))
    for who in roster(campaign).in_order():
        club.do(items.record_item, who.id, ItemSheet("Sword", price=10 * GP, notches=1, edged=True))
        for goods in rules.market.goods[::7] if who in heroes else ():
            club.do(items.record_item, who.id, goods.as_item())
    club.do(start_session, [hero.id for hero in heroes])
