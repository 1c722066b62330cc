"""What the players hear of the GM's own procedures."""

from random import Random

import pytest

from app.actions import holdings, people, procedures, secrecy
from app.actions.downtime.clock import advance
from app.actions.downtime.orders import set_order_secret
from app.actions.play import perform, undo
from app.views.chronicle import entries
from app.views.holdings import holdings_of
from app.views.public.known import known_doing
from app.views.public.town_board import public_cards
from rules.audience import PUBLIC
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.procedures.forms import answers_type
from rules.refusal import Refused
from rules.rollers import Ask, Tape
from tests.gm import Script
from tests.outputs import players_outputs
from tests.own import toml

EVERYTHING = """pay 600; owe short to "A fence"; xp 2500; give "Dagger"; busy 2 days; mark "Sly"; rumour "Hush."
say "Done."; open "Box" with 5
after 1 day: gain 3; say "More.\""""
BOX = toml("holding", "Box", "gain 1", every=2)


def after(gm, days, act):
    """What the players see once the days are up, and what they would have seen without the act."""
    gm.advance(days)
    without = players_outputs(gm.campaign)
    undo(gm.campaign)
    act()
    gm.advance(days)
    return players_outputs(gm.campaign), without


@pytest.mark.parametrize("how", ["by its definition", "this once", "afterwards"])
def test_a_secret_service_and_all_that_follows_it_leave_no_trace(gm, osric, how):
    gm.define(toml("service", "It", EVERYTHING, takes_turn=False, secret=how == "by its definition") + BOX)

    def buy():
        gm.buy(osric, secret=how == "this once", dice={"hit_die": [3]})
        if how == "afterwards":
            root = next(entry for entry in entries(gm.campaign) if entry.text.startswith("It for"))
            gm.do(secrecy.set_secret, root.id, True)

    seen, without = after(gm, 4, buy)
    assert (gm.gold(osric), gm[osric].level, seen) == (5, 2, without)
    assert ("It for Osric: More. +3 gp." in gm.heard(gm[osric].player_id)) == (how != "afterwards")


def test_a_secret_activity_and_a_secret_event_leave_no_trace(gm, osric):
    gm.define(toml("activity", "It", EVERYTHING.replace("2500", "5"), secret=True, cost="1") + BOX)
    seen, without = after(gm, 5, lambda: gm.begin(osric))
    assert (gm.gold(osric), seen) == (5, without)
    seen, without = after(gm, 5, lambda: gm.define(toml("event", "Plot", 'gain 3; say "A."', every=2, secret=True)))
    assert (gm.gold(None), seen) == (6, without)


def test_jail_a_charge_and_a_death_are_public_but_not_their_cause(gm, osric):
    before = len(gm.heard())
    gm.run(osric, 'jail 2 days; charge "Arson"; die "The cult"', secret=True, dice={"estate": ["no one"]})
    told = ["Osric is jailed for 2 days.", "Osric is charged with Arson.", "Osric (Fighter) dies."]
    assert (gm.heard()[before:], gm[osric].fate) == (told, "Died")
    assert "The cause of Osric's death: The cult." in gm.told(5)


def test_a_secret_holding_is_secret_also_when_a_step_opens_it_in_the_open(gm, osric):
    gm.run(osric, 'open "Hush money" with 9', toml("holding", "Hush money", "gain 1", every=1, secret=True))
    [held] = holdings_of(gm.campaign, osric)
    gm.advance(2)
    gm.do(holdings.pay_in, held.id, 2 * GP)
    assert (gm.gold(osric), [text for text in gm.heard() if "Hush" in text]) == (500, [])
    assert held.audience == gm[osric].player_id


def test_a_holding_runs_in_secret_once_its_definition_is_made_secret(gm, osric):
    gm.define(BOX)
    gm.open(osric, "Box")
    gm.define(toml("holding", "Box", "gain 1", every=2, secret=True))
    gm.advance(2)
    assert [text for text in gm.heard() if text.startswith("Box")] == []
    assert [text for text in gm.heard(gm[osric].player_id) if text.startswith("Box")] == ["Box for Osric: +1 gp."]


@pytest.mark.parametrize("steps", ['note "A spy arrives."', 'town mark "Spies"', 'after 1 day: note "A spy."'])
@pytest.mark.parametrize("paying", ["", "gain 1"])
def test_a_run_by_itself_does_not_betray_that_the_gm_was_told_something(gm, osric, steps, paying):
    gm.define(toml("event", "Gate", f"{paying}\nif 1 > 2: gain 1", every=2))
    seen, without = after(gm, 3, lambda: gm.define(toml("event", "Gate", f"{paying}\n{steps}", every=2)))
    assert seen == without


def test_a_secret_debt_stays_apart_from_an_open_one(gm, osric):
    for secret in (False, True, True):
        gm.run(osric, 'owe 5 to "Inn"', secret=secret)
    found = [(held.audience, held.balance) for held in holdings_of(gm.campaign, osric)]
    assert found == [(PUBLIC, -5 * GP), (gm[osric].player_id, -10 * GP)]


def test_nothing_in_the_open_shows_a_level_gained_in_secret(gm, osric):
    more = toml("holding", "Rent", "pay level", every=1) + toml("service", "Bath", cost="level", takes_turn=False)
    more += '[[table]]\nname = "Tips"\ndice = "d2"\nrows = [{ from = 1, steps = "gain level" }]'
    gm.run(osric, "xp 2500", more, secret=True, dice={"hit_die": [3]})
    gm.open(osric, "Rent")
    gm.advance(1)
    assert (gm.gold(osric), [text for text in gm.heard() if text.startswith("Rent")]) == (498, [])
    reason = "In the open, this would show the level that Osric gained in secret."
    gm.refused(reason, lambda play: procedures.buy_service(play, osric, "Bath", gm.answers("service", "Bath", {})))
    gm.refused(reason, procedures.roll_table, "Tips", osric)
    gm.do(procedures.roll_table, "Tips", osric, secret=True, dice={"roll": [1]})
    assert gm.gold(osric) == 500


@pytest.mark.parametrize(("steps", "secret"), [("gain d6", False), ('note "{d6} guards"', True)])
def test_an_activitys_dice_are_secret_if_it_has_a_note(gm, osric, steps, secret):
    gm.define(toml("activity", "It", steps))
    gm.begin(osric)
    with pytest.raises(Ask) as asked:
        gm.do(advance, 1, dice=Tape(Random(1), table_rolls=True))
    assert asked.value.secret == secret


def test_what_hangs_on_a_secret_level_can_be_ordered_and_bought_in_secret(gm, osric):
    more = toml("activity", "Nap", "gain level") + toml("service", "Bath", cost="level", takes_turn=False)
    gm.run(osric, "xp 2500", more, secret=True, dice={"hit_die": [3]})
    with pytest.raises(Refused, match="In the open, this would show the level"):
        gm.begin(osric, "Nap")
    gm.begin(osric, "Nap", secret=True)
    bath = gm.answers("service", "Bath", {})
    perform(gm.campaign, lambda play: procedures.buy_service(play, osric, "Bath", bath), Script(), secret=True)
    assert (gm.gold(osric), len(gm.queue(osric))) == (498, 1)


def test_an_order_that_a_secret_level_holds_up_starts_when_it_is_made_secret(gm, osric):
    more = toml("activity", "Nap", "gain level", days="3")
    gm.define(more)
    gm.begin(osric, "Nap", wait=1)
    gm.run(osric, "xp 2500", more, secret=True, dice={"hit_die": [3]})
    gm.advance(1)
    [held_up] = gm.queue(osric)
    assert held_up.reason.startswith("In the open, this would show the level")
    gm.do(set_order_secret, held_up.id, True)
    assert [(order.under_way, order.reason) for order in gm.queue(osric)] == [(True, "")]


def test_revealing_a_secret_holdings_opening_reveals_its_runs(gm, osric):
    gm.define(toml("holding", "Box", "gain 1", every=2, secret=True))
    gm.open(osric, "Box")
    gm.advance(2)
    gm.do(secrecy.set_secret, holdings_of(gm.campaign, osric)[0].entry_id, False)
    assert [text for text in gm.heard() if text.startswith("Box")] == ["Box for Osric: +1 gp."]


def test_the_players_are_not_told_of_a_secret_service(gm, osric):
    gm.define(toml("service", "Bathing") + toml("service", "Fencing", secret=True))
    shown = repr(players_outputs(gm.campaign))
    assert ("Bathing" in shown, "Fencing" in shown) == (True, False)


def test_hiding_the_result_of_an_order_hides_the_order_from_all_but_its_player(gm, osric):
    gm.define(toml("activity", "Napping", 'say "Yawns."; say "Snores."'))
    before = gm.heard()
    gm.begin(osric, "Napping")
    gm.advance(1)
    snores = next(entry.id for entry in entries(gm.campaign) if entry.text == "Snores.")
    gm.do(secrecy.set_secret, snores, False)
    gm.do(secrecy.set_secret, snores, True)
    assert gm.heard()[:-1] == before
    assert gm.heard(gm[osric].player_id)[-4:-1] == ["Osric starts napping.", "Napping for Osric: Yawns.", "Snores."]


def test_a_share_of_the_purse_does_not_tell_the_players_what_it_holds(gm, osric):
    gm.do(people.gain_or_spend, osric, 1000 * GP - gm[osric].purse, "Hoard", True)
    gm.define(toml("service", "Tithe", "pay gold x 10%; xp 5", takes_turn=False))
    gm.do(procedures.buy_service, osric, "Tithe", answers_type(())())
    [told] = entries(gm.campaign, limit=1)
    assert (told.text, told.public_text) == ("Tithe for Osric: −100 gp, +5 XP.", "Tithe for Osric: +5 XP.")


def test_a_rumour_heard_twice_is_one_card_for_the_players(gm, osric):
    gm.run(osric, 'rumour "A barge lies sunk."')
    gm.buy(osric)
    assert [card.text for card in public_cards(gm.campaign)] == ["A barge lies sunk."]


def test_being_kept_busy_in_secret_hides_nothing_that_is_done_in_the_open(gm, osric):
    pupil = gm.character("Nyx")
    gm.run(osric, "busy 3 days")
    for who in (osric, pupil):
        gm.run(who, "busy 5 days", secret=True)
    gm.order(gm.character("Ida", level=5, purse=5000 * GP), "training", TrainingPlan((pupil,)), overrule=True)
    doing = [known_doing(gm.campaign, gm[who]) for who in (osric, pupil)]
    assert doing == ["busy until 4 Thaw", "training under Ida until 1 Sowing"]
