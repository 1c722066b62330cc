"""What holds for every campaign, whatever has been played."""

import inspect
import pkgutil
from functools import cache
from importlib import import_module

import app.views
from app.models import storage
from app.models.memo import Memo
from app.views import sheets
from app.views.people import items_of, roster
from rules.fields import validate
from rules.money import MOST_COPPER
from rules.people import Rank

# Each query finds the rows that break its rule.
BREACHES = {
    "a purse equals its ledger": "SELECT id FROM person WHERE purse != "
    "(SELECT coalesce(sum(amount), 0) FROM ledger WHERE person_id = person.id)",
    "the fund equals its ledger": "SELECT id FROM campaign WHERE fund != "
    "(SELECT coalesce(sum(amount), 0) FROM ledger WHERE person_id IS NULL)",
    "each balance is the sum so far": "SELECT id FROM (SELECT id, balance, "
    "sum(amount) OVER (PARTITION BY person_id ORDER BY id) AS so_far FROM ledger) WHERE balance != so_far",
    "a purse is within the limit": f"SELECT id FROM person WHERE abs(purse) > {MOST_COPPER}",
    "an item is at least one thing": "SELECT id FROM item WHERE quantity < 1 OR notches < 0",
    "only characters have players": "SELECT id FROM person WHERE rank != 'character' AND player_id IS NOT NULL",
    "only a character is a master": "SELECT follower.id FROM person follower JOIN person master "
    "ON master.id = follower.master_id WHERE master.rank != 'character' OR follower.rank = 'character'",
    "just those out of play have an end": "SELECT id FROM person WHERE (status = 'active') != (ended_day IS NULL)",
    "a player has one seat": "SELECT player_id FROM seat GROUP BY player_id HAVING count(*) > 1",
    "a seat's character is its player's": "SELECT seat.id FROM seat JOIN person ON person.id = character_id "
    "WHERE person.player_id IS NOT seat.player_id",
    "only the latest session is under way": "SELECT number FROM session, campaign "
    "WHERE NOT ended AND number != campaign.session",
    "the turn is with a seated player's character": "SELECT number FROM session WHERE turn_id IS NOT NULL AND turn_id "
    "NOT IN (SELECT person.id FROM seat JOIN person USING (player_id) WHERE status = 'active')",
    "a person is in one party at most": "SELECT person_id FROM delver GROUP BY person_id HAVING count(*) > 1",
    "no party returns before it left": "SELECT delve.id FROM delve, campaign "
    "WHERE left_day > ifnull(returned_day, today)",
    "only a party below has lights": "SELECT light.id FROM light JOIN delve ON delve.id = delve_id "
    "WHERE returned_day IS NOT NULL",
    "only what is stashed has finders": "SELECT id FROM item WHERE owner_id IS NOT NULL AND delve_id IS NOT NULL",
    "only those in play have orders": 'SELECT "order".id FROM "order" JOIN person ON person.id = person_id '
    "WHERE status != 'active'",
    "a person does one thing at a time": "SELECT person_id FROM \"order\" WHERE state NOT IN ('queued', 'paused') "
    "AND NOT beside GROUP BY person_id HAVING count(*) > 1",
    "no result is overdue": 'SELECT "order".id FROM "order", campaign WHERE state = \'running\' AND due < today',
    "every reference holds": "SELECT * FROM pragma_foreign_key_check",
}


@cache
def all_views():
    """Those that need only the campaign, and those that need a person too."""
    found = {("campaign",): [], ("campaign", "person_id"): [], ("campaign", "master_id"): []}
    for info in pkgutil.walk_packages(app.views.__path__, "app.views."):
        for name, view in inspect.getmembers(import_module(info.name), inspect.isfunction):
            needs = tuple(p.name for p in inspect.signature(view).parameters.values() if p.default is p.empty)
            if view.__module__ == info.name and not name.startswith("_") and needs in found:
                found[needs].append(view)
    return found


def check_tables(campaign):
    for rule, query in BREACHES.items():
        assert campaign.database.execute_sql(query).fetchall() == [], f"Broken: {rule}"


def check_memo(campaign, known_right=None):
    """Whatever the views still remember is what they would work out afresh."""
    memo = campaign.memo
    campaign.memo = Memo()
    for key, remembered in memo.answers.items():
        if (known_right or {}).get(key) is not remembered:
            read, arguments, *named = key
            assert read(campaign, *arguments, **dict(named)) == remembered[0], f"Stale: {read.__name__}"
    campaign.memo = memo


def check_everything(campaign):
    check_tables(campaign)
    assert storage.same_rows(campaign.content, campaign.connection), "The spare differs from the file."
    for view in all_views()["campaign",]:
        view(campaign)
    for who in roster(campaign).people.values():
        is_character = who.rank is Rank.CHARACTER
        for view in all_views()["campaign", "person_id"] + all_views()["campaign", "master_id"] * is_character:
            view(campaign, who.id)
        # Play must not carry a figure past its limit, or its sheet could not be saved again.
        validate(sheets.character_sheet(campaign, who) if is_character else sheets.follower_sheet(who))
        for item in items_of(campaign, who.id):
            validate(item.sheet)
