import pytest

from app.actions import underground
from app.actions.chronicle import Wording, reword
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime.clock import advance
from app.actions.downtime.orders import give_order
from app.actions.haul import add_find, hide_find
from app.actions.items import sell_item
from app.actions.people import gain_or_spend
from app.actions.play import perform, undo
from app.actions.secrecy import confide, set_secret
from app.actions.succession import Death, record_death
from app.exchange.printouts.recap import recap
from app.views.base import next_undo, ruleset
from app.views.chronicle import entries, entry
from app.views.downtime.projects import shelved_by
from app.views.people import format_audience
from app.views.public.bulletin import Disclosure, Part
from app.views.public.delves import (
    PublicDeath,
    PublicFind,
    PublicLight,
    PublicShare,
    latest_return,
    public_graveyard,
    public_parties,
    public_stash,
)
from app.views.public.known import shown_purse
from app.views.public.news import bulletin
from app.views.public.rosters import known_gear
from app.views.public.statement import player_statement
from app.views.stash import stash
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script
from tests.outputs import players_outputs

EVERYTHING = Disclosure(purses=True, morale=True, alignment=True)
SESSIONS = range(9)


@pytest.fixture
def party(gm):
    osric, nyx = gm.character("Osric", purse=5000 * GP, hp=8), gm.character("Nyx", class_name="Thief", hp=4)
    people = osric, gm.follower(osric, "Wat"), nyx, gm.follower(nyx, "Hob", class_name="Fighter")
    gm.item(osric, "Torches")
    gm.start_session()
    return people


def all_that_players_get(campaign):
    return (
        bulletin(campaign, EVERYTHING, ~Part(0), SESSIONS),
        public_parties(campaign, EVERYTHING),
        latest_return(campaign),
        public_stash(campaign),
    )


def test_the_players_see_who_is_below_their_light_and_the_known_haul(gm, party):
    delve = gm.do(leave_on_delve, party)
    for line in ("3 rubies 500 each", "sword (really cursed -1)", "secret gem 50"):
        gm.do(add_find, delve, line)
    gm.do(underground.kindle, delve, ruleset(gm.campaign).delve.lights[0])
    gm.do(underground.next_turn, delve)
    gm.do(record_death, party[1], Death("A pit"))
    [shown] = public_parties(gm.campaign, Disclosure())
    assert (shown.name, shown.turn, shown.minutes_below, shown.treasure) == ("Osric's party", 2, 10, 1500 * GP)
    assert [(who.name, who.morale) for who in shown.members] == [("Osric", None), ("Nyx", None), ("Hob", None)]
    assert (shown.deaths, shown.lights) == (
        (PublicDeath("Wat", "archer", "A pit"),),
        (PublicLight("Torch", "Osric", 5, True),),
    )
    assert shown.haul == (PublicFind("rubies ×3", "valuable", "1,500 gp"), PublicFind("sword", "thing", ""))
    gm.do(set_secret, next(entry.id for entry in entries(gm.campaign) if "A pit" in entry.text), True)
    assert "A pit" not in repr(public_parties(gm.campaign, Disclosure()))


def test_a_return_is_kept_as_figures(gm, party):
    osric, _, _, hob = party
    delve = gm.do(leave_on_delve, party)
    report = DelveReport(
        ReturnFigures(2, 2000 * GP), {hob: "A dart"}, takers={gm.do(add_find, delve, "idol 600"): osric}
    )
    gm.do(return_from_delve, report, dice={"hit_die": [3], "morale": [12]})
    shown = latest_return(gm.campaign)
    assert (shown.treasure, shown.xp) == (2600 * GP, 2600)
    assert (shown.deaths, shown.quitters) == ((PublicDeath("Hob", "Fighter", "A dart"),), ("Wat",))
    assert shown.haul == (
        PublicFind("idol", "valuable", "600 gp", "taken", "Osric"),
        PublicFind("coins", "coins", "2,000 gp"),
    )
    assert shown.shares == (
        PublicShare("Osric", 700 * GP, 600 * GP, 1300, None),
        PublicShare("Nyx", 1300 * GP, 0, 1300, 2),
    )


@pytest.mark.parametrize("fate", ["sold", "taken", "stashed"])
def test_hidden_knowledge_changes_nothing_that_the_players_get(gm, party, fate):
    start = next_undo(gm.campaign)

    def play_through(hidden):
        delve = gm.do(leave_on_delve, party)
        gm.do(add_find, delve, "1001 gp 1 cp")
        sword = gm.do(add_find, delve, "sword" + " (really cursed -1, 3 charges) (hates elves)" * hidden)
        crown = [gm.do(add_find, delve, "crown 5000 gp 3 cp")] if hidden else []
        for find in crown:
            gm.do(hide_find, delve, find, True)
            gm.do(add_find, delve, "the ghost 700 xp (secret)")
        seen = [all_that_players_get(gm.campaign)]
        takers = dict.fromkeys([sword, *crown * (fate == "taken")], party[0])
        report = DelveReport(ReturnFigures(1), stashed=frozenset(crown * (fate == "stashed")), takers=takers)
        gm.do(return_from_delve, report, dice=Script({"morale": [2]}, ("hit_die",)))
        seen.append(all_that_players_get(gm.campaign))
        for item in stash(gm.campaign):
            gm.do(sell_item, item.id, 1, item.price)
        assert gm[party[2]].level == 1 + hidden
        seen.append(all_that_players_get(gm.campaign))
        while next_undo(gm.campaign) != start:
            undo(gm.campaign)
        return seen

    assert play_through(True) == play_through(False)


def hide(gm, words):
    gm.do(set_secret, next(entry.id for entry in entries(gm.campaign) if words in entry.text), True)


def test_the_return_leaves_out_what_is_hidden_afterwards(gm):
    osric = gm.character()
    delve = gm.do(leave_on_delve, [osric], overrule=True)
    idol, _, _ = (gm.do(add_find, delve, line) for line in ("idol 500", "crown 900", "1000 gp"))
    gm.do(return_from_delve, DelveReport(ReturnFigures(1), takers={idol: osric}), dice={"hit_die": [4]})
    told = latest_return(gm.campaign)
    assert ([find.title for find in told.haul], told.shares[0].level) == (["idol", "crown", "coins"], 2)
    for words in ("takes idol", "sells crown", "reaches level 2"):
        hide(gm, words)
    told = latest_return(gm.campaign)
    assert ([find.title for find in told.haul], told.treasure, told.shares[0].level) == (["coins"], 1000 * GP, None)


def test_a_delve_that_is_played_in_secret_is_on_no_page(gm):
    osric, _ = gm.character(), gm.character("Nyx")
    gm.house_rule("delve.real_time", True)
    before = players_outputs(gm.campaign)
    for action in (
        lambda play: leave_on_delve(play, [osric]),
        lambda play: return_from_delve(play, DelveReport(ReturnFigures(5))),
    ):
        perform(gm.campaign, action, Script(), overrule=True, secret=True)
        assert players_outputs(gm.campaign) == before
    gm.do(advance, 5)
    assert [entry.secret for entry in entries(gm.campaign) if "back in town" in entry.text] == [True]


def test_a_cause_of_death_is_told_only_as_the_players_chronicle_has_it(gm):
    gm.do(record_death, gm.character(purse=0), Death("poison (GM: Nyx did it)"))
    assert [death.how for _, death in public_graveyard(gm.campaign)] == ["poison"]
    assert "Nyx" not in repr(players_outputs(gm.campaign))
    gm.do(reword, entries(gm.campaign)[0].id, Wording("Osric is poisoned.", "Osric is lost."))
    assert [death.how for _, death in public_graveyard(gm.campaign)] == [""]


def test_secret_coins_do_not_wipe_out_a_purse_that_is_known_to_be_overdrawn(gm):
    osric = gm.character(purse=0)
    gm.do(gain_or_spend, osric, -500 * GP, "An idol", overrule=True)
    gm.do(gain_or_spend, osric, 900 * GP, "A bribe", True)
    assert shown_purse(gm.campaign, gm[osric]) == -500 * GP


@pytest.fixture
def secret_haul(gm):
    """Osric, Nyx and the entry of the secret lines, which bring Nyx a level."""
    osric, nyx = gm.character("Osric", player="Ana", hp=8), gm.character("Nyx", player="Bo", class_name="Thief", hp=4)
    delve = gm.do(leave_on_delve, [osric, nyx], overrule=True)
    _, crown, _, _ = (
        gm.do(add_find, delve, each) for each in ("200 gp", "secret crown 600", "secret 2000 gp", "secret map")
    )
    gm.do(return_from_delve, DelveReport(ReturnFigures(1), takers={crown: osric}), dice={"hit_die": [3]})
    return osric, nyx, next(entry.id for entry in entries(gm.campaign) if "also holds" in entry.text)


def test_revealing_the_secret_lines_reveals_their_items_shares_and_levels(gm, secret_haul):
    osric, _, hidden = secret_haul
    before = players_outputs(gm.campaign)
    gm.do(set_secret, hidden, False)
    shown = latest_return(gm.campaign)
    assert (shown.treasure, shown.xp, "also holds" in recap(gm.campaign)) == (2800 * GP, 2800, True)
    assert [find.title for find in shown.haul] == ["coins", "crown", "coins", "map"]
    assert shown.shares == (
        PublicShare("Osric", 800 * GP, 600 * GP, 1400, None),
        PublicShare("Nyx", 1400 * GP, 0, 1400, 2),
    )
    assert (public_stash(gm.campaign), known_gear(gm.campaign, osric)) == (("map",), ["crown"])
    hide(gm, "takes")
    assert [find.title for find in latest_return(gm.campaign).haul] == ["coins", "coins", "map"]
    gm.do(set_secret, hidden, True)
    assert players_outputs(gm.campaign) == before


def test_a_player_who_is_told_of_them_learns_nobody_elses_level(gm, secret_haul):
    osric, nyx, hidden = secret_haul

    def levels_told(who):
        return [
            event.text for event in player_statement(gm.campaign, gm[who].player_id).secrets if "level" in event.text
        ]

    gm.do(confide, hidden, gm[osric].player_id)
    assert (levels_told(osric), known_gear(gm.campaign, osric, gm[osric].player_id)) == ([], ["crown"])
    assert format_audience(gm.campaign, entry(gm.campaign, hidden).audience) == "Private to Ana"
    gm.do(confide, hidden, gm[nyx].player_id)
    assert "Osric takes" not in repr(player_statement(gm.campaign, gm[nyx].player_id))
    assert levels_told(nyx) == ["Nyx reaches level 2 and gains 3 hp."]
    gm.do(set_secret, hidden, False)
    assert [share.level for share in latest_return(gm.campaign).shares] == [None, 2]


def test_a_party_that_left_in_secret_returns_so_until_it_is_revealed(gm, party):
    gm.do(leave_on_delve, party)
    left = entries(gm.campaign)[0].id
    gm.do(set_secret, left, True)
    gm.do(return_from_delve, DelveReport(ReturnFigures(1, 1001 * GP)), dice=Script({"morale": [2]}, ("hit_die",)))
    said = str(players_outputs(gm.campaign))
    assert (latest_return(gm.campaign), "1,001" in said, "stays on" in said) == (None, False, False)
    gm.do(set_secret, left, False)
    assert latest_return(gm.campaign).treasure == 1001 * GP


@pytest.mark.parametrize("hidden_first", [True, False])
def test_what_happens_below_is_as_secret_as_the_departure(gm, hidden_first):
    osric = gm.character(purse=50 * GP)
    wat = gm.follower(osric)
    gm.item(osric, "Torches")
    gm.start_session()
    delve = gm.do(leave_on_delve, [osric, wat])
    left = entries(gm.campaign)[0].id
    gm.do(set_secret, left, hidden_first)
    gm.do(underground.kindle, delve, ruleset(gm.campaign).delve.lights[0])
    gm.do(underground.check_morale, wat, dice={"morale": [12]})
    gm.do(underground.desert, wat)
    gm.do(underground.lose_light, delve, 1)
    if not hidden_first:
        gm.do(set_secret, left, True)
    below = ["Osric's torch is lost.", "Wat deserts.", "Wat loses heart.", "Osric lights a torch."]
    assert [(each.text, each.secret) for each in entries(gm.campaign)[:4]] == [(text, True) for text in below]
    gm.do(set_secret, left, False)
    assert [each.secret for each in entries(gm.campaign)[:4]] == [False] * 4


def test_breaking_off_an_order_does_not_tell_of_a_hidden_departure(gm):
    osric = gm.character()
    gm.do(give_order, osric, "militia", MilitiaPlan(5, "spear"))
    gm.do(leave_on_delve, [osric], overrule=True)
    gm.do(set_secret, entries(gm.campaign)[0].id, True)
    assert "Osric breaks off drilling 5 militia." in gm.told(3)
    assert "on a delve" not in str(players_outputs(gm.campaign))


def test_an_order_that_is_broken_off_to_leave_in_secret_ends_unannounced(gm):
    osric = gm.character()
    gm.do(give_order, osric, "militia", MilitiaPlan(5, "spear"))
    perform(gm.campaign, lambda play: leave_on_delve(play, [osric]), Script(), overrule=True, secret=True)
    said = str(players_outputs(gm.campaign))
    assert ("starts drilling" in said, "breaks off" in said) == (True, False)


def test_an_open_project_stays_open_when_it_is_set_aside_to_leave_in_secret(gm):
    osric = gm.character(purse=10 * GP)
    gm.do(give_order, osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, GP, 20))
    gm.do(advance, 3)
    perform(gm.campaign, lambda play: leave_on_delve(play, [osric]), Script(), overrule=True, secret=True)
    assert [(each.rest.days, each.audience) for each in shelved_by(gm.campaign, osric)] == [(17, 0)]
