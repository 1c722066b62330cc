"""A statement has its player's own secrets, and nobody else's."""

from contextlib import closing
from random import Random

import pytest

from app.actions import holdings, items, marks, people
from app.actions.awards import award_xp_to
from app.actions.chronicle import Wording, reword
from app.actions.downtime import clock
from app.actions.files import create_campaign
from app.actions.play import Cause
from app.actions.secrecy import confide, set_secret, share
from app.actions.session import end_session
from app.actions.succession import Death, hand_on_estate, record_death
from app.actions.town_board import pin_rumour
from app.exchange.printouts.recap import recap
from app.exchange.printouts.statement import player_called, statement_text
from app.views.chronicle import entries
from app.views.downtime.standing import congregation_of
from app.views.public.bulletin import Disclosure
from app.views.public.orders import public_downtime
from app.views.public.statement import player_statement
from rules.audience import GM_ONLY
from rules.awards import XpGrant
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.sheets import ItemSheet
from tests.audience import SCENES, twin
from tests.downtime import DowntimeGM
from tests.outputs import players_outputs, private_outputs
from tests.own import OwnGM, toml

ANN, BO, CY, DI = 1, 2, 3, 4
PAWNING = """
[[activity]]
name = "Pawning"
asks = [{ name = "thing", kind = "item" }]
steps = "take thing"

[[activity]]
name = "Holding court"
who = "level >= 3"
steps = "gain 1"

[[activity]]
name = "Scribing"
asks = [{ name = "rank", kind = "number" }]
who = "casts and rank <= level"
steps = "gain 1"

[[activity]]
name = "Lying low"
who = 'mark("SECRET heat") > 0'
steps = "gain 1"
"""


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


def privately(play, player_id, deed):
    with play.caused_by(Cause(None, player_id)):
        deed(play)


def test_it_tells_a_players_people_and_ends_with_the_lines_to_send(gm):
    nyx = gm.character("Nyx", player="Bo", class_name="Thief", hp=4, ac=7, purse=50 * GP, notes="SECRET grudge")
    gm.character("Osric", player="Ann")
    gm.follower(nyx, "Wat", hp=3)
    gm.item(nyx, "Dagger", true_name="SECRET of venom", charges=3)
    gm.do(items.record_item, nyx, ItemSheet("SECRET tick", secret=True))
    gm.do(people.gain_or_spend, nyx, 9 * GP, "SECRET bounty", True)
    gm.do(holdings.add_debt, nyx, holdings.DebtSheet("the Guild", 20 * GP))
    gm.order(nyx, "racketeering")
    gm.do(privately, 1, lambda play: (play.log("A man in grey asks after Nyx."), pin_rumour(play, "The vault is open")))
    told, _, lines = statement_text(gm.campaign, 1).partition("WHAT YOU CAN DO")
    assert told.split("\n\n") == [
        "Statement for Bo\nTest · 1 Thaw, year 1",
        "Nyx (Thief 1): 4 hp · AC 7\n  Purse 50 gp · XP 0/1,200\n• Gear: Dagger\n• Debt to the Guild: 20 gp\n"
        "• Running rackets (secret)\n  until 1 Sowing · 28 days to go",
        "Wat (archer · Nyx's henchman): 3 hp · AC 7\n  Fee 5 gp a delve",
        "KNOWN ONLY TO YOU\n• 1 Thaw, year 1: Nyx starts running rackets.\n• A man in grey asks after Nyx.\n"
        "• The vault is open",
        "COINS SO FAR",
        "Nyx\n• 0 gp (before these)\n• +50 gp (Nyx (Thief 1) joins, played by Bo)",
        "",
    ]
    assert [line.split(",")[0] for line in lines.split("\n")[3:-1]] == [
        f"Nyx: {title}" for title in ("Assassination", "Theft", "Racketeering", "Congregation", "Project")
    ]


def test_a_secret_order_and_what_it_brings_are_in_its_own_players_statement(gm):
    nyx = gm.character("Nyx", player="Bo", class_name="Thief", level=4)
    gm.character("Osric", player="Ann")
    gm.start_session()
    gm.order(nyx, "theft", TheftPlan(), times=2)
    gm.do(clock.pass_days, 7, dice=RandomDice(Random(3)))
    own, other = statement_text(gm.campaign, 1), statement_text(gm.campaign, 2)
    assert own.split("\n")[5:13] == [
        *("• Held for burglary", "  since 8 Thaw"),
        *("• Stealing common goods (secret)", "  8 Thaw to 15 Thaw or later", ""),
        "KNOWN ONLY TO YOU",
        "• 1 Thaw, year 1: Nyx starts stealing common goods.",
        "• 8 Thaw, year 1: Nyx is caught stealing common goods.",
    ]
    assert ("Nyx" in other, "KNOWN ONLY" in other) == (False, False)


def test_it_is_the_same_with_and_without_the_secrets_of_others(tmp_path):
    """Ann has a secret bet, and Bo and Cy secret orders. Di has only what the GM keeps from her."""
    plain, secret = twin(tmp_path / "Open.basetown", False), twin(tmp_path / "Secret.basetown", True)
    try:
        for scene in (lambda gm: None, *SCENES):
            scene(plain)
            scene(secret)
            same = [
                who
                for who in (ANN, BO, CY, DI)
                if private_outputs(plain.campaign, who) == private_outputs(secret.campaign, who)
            ]
            assert same == [DI]
            assert "SECRET target" in statement_text(secret.campaign, BO)
            assert [who for who in (ANN, CY, DI) if "SECRET" in statement_text(secret.campaign, who)] == []
    finally:
        plain.campaign.close()
        secret.campaign.close()


def test_one_with_secrets_of_their_own_learns_nothing_of_a_rivals(tmp_path):
    def sent_to_bo(rival_is_at_work):
        with closing(create_campaign(tmp_path / f"{rival_is_at_work}.basetown", "Twins")) as campaign:
            gm = DowntimeGM(campaign)
            kit, nyx = (gm.character(name, class_name="Thief", level=4, purse=9 * GP) for name in ("Kit", "Nyx"))
            gm.start_session()
            if rival_is_at_work:
                gm.order(kit, "theft", TheftPlan())
                gm.do(privately, 1, lambda play: (play.log("Kit shadows Nyx."), pin_rumour(play, "Nyx is rich")))
                gm.do(privately, 1, lambda play: people.gain_or_spend(play, nyx, -5 * GP, "Kit's fingers", False))
                gm.do(privately, 1, lambda play: items.record_item(play, nyx, ItemSheet("Planted ring")))
                gm.do(privately, 1, lambda play: holdings.add_debt(play, nyx, holdings.DebtSheet("Kit", GP)))
            gm.order(nyx, "theft", TheftPlan())
            gm.advance(3)
            return private_outputs(campaign, 2)

    alone = sent_to_bo(False)
    assert "Nyx starts stealing" in alone["statement"]
    assert sent_to_bo(True) == alone


def test_the_lines_to_send_betray_no_secret_item_mark_or_level(gm):
    osric = gm.character("Osric", player="Ann", level=2)
    gm.define(PAWNING)
    gm.item(osric, "Sword")
    before = statement_text(gm.campaign, 1)
    gm.do(items.record_item, osric, ItemSheet("SECRET tick", secret=True))
    gm.do(items.record_item, None, ItemSheet("SECRET idol", secret=True))
    gm.do(lambda play: marks.add_mark(play, osric, "SECRET heat", 1, None))
    gm.do(privately, GM_ONLY, lambda play: award_xp_to(play, [osric], XpGrant(amount=4000)), dice={"hit_die": [3]})
    assert (gm[osric].level, statement_text(gm.campaign, 1)) == (3, before)
    assert before.split("\n")[-3:] == ["Osric: Pawning, <thing>", "Osric: Lying low", ""]


def test_a_player_is_named_in_full(gm):
    gm.character("Osric", player="Ann")
    gm.character("Nyx", player="Annabel")
    assert (player_called(gm.campaign, " ann "), player_called(gm.campaign, "ANNABEL")) == (1, 2)
    with pytest.raises(BadInput, match=r"called “Anna”\. The players are Ann and Annabel"):
        player_called(gm.campaign, "Anna")


@pytest.mark.parametrize("own", [True, False])
def test_a_secret_faith_is_named_only_if_its_player_knows_of_it(campaign, own):
    gm = DowntimeGM(campaign)
    ada = gm.character("Ada", class_name="Cleric")
    gm.order(ada, "congregation", RecruitingPlan("the Worm", 0), secret=True)
    if not own:
        gm.do(share, congregation_of(campaign, ada).entry_id, GM_ONLY)
    assert ("the Worm" in repr(private_outputs(campaign, ANN))) == own


def test_it_gives_a_congregations_figures(campaign):
    gm = DowntimeGM(campaign)
    ada = gm.character("Ada", class_name="Cleric", charisma=12, purse=1000 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Lantern", 1000 * GP))
    gm.advance(28, recruits=[4])
    told = player_statement(campaign, gm[ada].player_id).people[0].holdings
    assert [(line.name, line.price) for line in told] == [
        ("Congregation of the Lantern: 10 congregants. Spiritual energy", "20 gp"),
        ("Recruiting, each month", "1,000 gp"),
    ]
    said = statement_text(campaign, gm[ada].player_id) + str(players_outputs(campaign))
    assert ("Ada does no recruiting this month." in said, "Ada has 0 gp" in said) == (True, False)


def test_its_payments_add_up_to_the_purse_and_give_nothing_away(campaign):
    gm = OwnGM(campaign)
    odo = gm.character("Odo", class_name="Cleric", hp=5, purse=100 * GP)
    gm.define(toml("event", "Upkeep", "pay 5 gp x level", every=7, **{"for": "each character"}))
    gm.start_session()
    gm.do(award_xp_to, [odo], XpGrant(amount=1600, secret=True), dice={"hit_die": [4]})
    gm.do(people.gain_or_spend, odo, 9 * GP, "SECRET bounty", True)
    gm.do(people.gain_or_spend, odo, 30 * GP, "SECRET bribe")
    gm.do(reword, entries(campaign)[0].id, Wording("Odo finds a purse."))
    gm.advance(21)
    [affairs] = player_statement(campaign, gm[odo].player_id).people
    assert [(line.name, line.price) for line in affairs.payments] == [
        ("before these", "100 gp"),
        ("Odo finds a purse", "+30 gp"),
        ("Upkeep ×3", "−15 gp"),
    ]
    assert (affairs.who.purse, gm.gold(odo)) == (115 * GP, 109)


def test_a_secret_of_an_earlier_session_is_told_again_when_it_comes_out(gm):
    nyx = gm.character("Nyx")
    gm.start_session()
    gm.do(people.gain_or_spend, nyx, 9 * GP, "A bounty", True)
    hidden = entries(gm.campaign)[0]
    gm.do(end_session), gm.start_session(), gm.do(end_session)
    for secret in (False, True, False):
        gm.do(set_secret, hidden.id, secret)
        assert recap(gm.campaign).count(f"It comes out, from 1 Thaw, year 1: {hidden.text}") == (not secret)
    gm.do(reword, hidden.id, Wording("Nyx is lucky."))
    assert ("bounty" in recap(gm.campaign), "Nyx is lucky." in recap(gm.campaign)) == (False, True)


def test_its_payments_do_not_say_how_many_coins_are_hidden(campaign):
    gm = OwnGM(campaign)
    odo, nyx = gm.character("Odo", player="Ann", purse=100 * GP), gm.character("Nyx", player="Bo", purse=10 * GP)
    gm.start_session()

    def paid(who):
        return [line.price for line in player_statement(campaign, gm[who].player_id).people[0].payments]

    gm.do(people.gain_or_spend, odo, 321 * GP, "")
    later_hidden = entries(campaign)[0].id
    gm.kill(odo, nyx)
    gm.do(set_secret, later_hidden, True)
    assert paid(nyx) == ["10 gp", "+100 gp"]
    gm.do(people.gain_or_spend, nyx, -400 * GP, "")
    assert paid(nyx) == ["10 gp", "+100 gp", "−110 gp"]


def test_a_payment_is_named_though_its_sum_is_kept_from_the_others(campaign):
    gm = OwnGM(campaign)
    odo = gm.character("Odo", purse=100 * GP)
    gm.define(toml("event", "Wall tax", "pay gold x 10%", every=7, **{"for": "each character"}))
    gm.advance(14)
    [affairs] = player_statement(campaign, gm[odo].player_id).people
    assert (affairs.payments[-1].name, affairs.payments[-1].price) == ("Wall tax ×2", "−19 gp")
    assert "Wall tax" not in str(players_outputs(campaign))


def test_research_is_named_without_a_price_that_differs_from_the_sum(campaign):
    gm = OwnGM(campaign)
    ves = gm.character("Vesper", class_name="Magic-user", purse=5000 * GP)
    gm.order(ves, "research", ResearchPlan("Frost Lance", approved=True))
    [affairs] = player_statement(campaign, gm[ves].player_id).people
    assert (affairs.payments[-1].name, affairs.payments[-1].price) == ("Researching Frost Lance", "−1,000 gp")


def test_ministering_is_listed_only_for_one_with_a_known_congregation(campaign):
    gm = OwnGM(campaign)
    people = [gm.character(name, class_name="Cleric", purse=500 * GP) for name in ("Ada", "Bede", "Cuth")]
    gm.order(people[0], "congregation", RecruitingPlan("the Lamp", 100 * GP))
    gm.order(people[1], "congregation", RecruitingPlan("the Moth", 100 * GP), secret=True)
    assert ["Ministering" in doer.may for doer in public_downtime(campaign, Disclosure()).doers] == [True, False, False]


def test_an_orders_payment_is_told_as_it_was_reworded(campaign):
    gm = OwnGM(campaign)
    odo = gm.character("Odo", purse=500 * GP)
    gm.order(odo, "project", ProjectPlan("the SECRET shrine", ProjectKind.BUILDING, 100 * GP, 7))
    gm.do(reword, entries(campaign)[0].id, Wording("Odo builds a shrine."))
    [affairs] = player_statement(campaign, gm[odo].player_id).people
    assert affairs.payments[-1].name == "Odo builds a shrine"


def test_housekeeping_that_one_player_is_told_of_is_in_their_statement(gm):
    nyx = gm.character("Nyx")
    gm.start_session()
    gm.do(items.record_item, nyx, ItemSheet("Key", secret=True))
    gm.do(confide, entries(gm.campaign)[0].id, gm[nyx].player_id)
    assert [event.text for event in player_statement(gm.campaign, gm[nyx].player_id).secrets] == ["Nyx now has Key."]


def test_a_dead_character_and_their_followers_are_listed_while_the_estate_waits(campaign):
    gm = OwnGM(campaign)
    nyx, osric = gm.character("Nyx", player="Bo", purse=50 * GP), gm.character("Osric", player="Ann")
    gm.follower(nyx, "Wat")
    gm.do(record_death, nyx, Death(), dice={"estate": ["later"]})
    own, wat = statement_text(campaign, 1).split("\n\n")[1:3]
    assert own == "Nyx (Fighter 1)\n  Purse 50 gp · XP 0/2,000\n• Dead\n  the estate waits"
    assert wat.startswith("Wat (archer")
    gm.do(hand_on_estate, nyx, dice={"estate": [str(osric)], "masterless": [str(osric)]})
    assert statement_text(campaign, 1).split("\n\n")[1].strip() == "Bo has no character in play."


def test_a_players_own_order_is_listed_behind_a_lesson_that_is_kept_from_them(campaign):
    gm = DowntimeGM(campaign)
    osric, pupil = gm.character(level=4, purse=9000 * GP), gm.character("Wat", player="Bo")
    gm.order(osric, "training", TrainingPlan((pupil,)), secret=True)
    gm.order(pupil, "militia", MilitiaPlan(5, "spear"))
    assert "Drilling 5 militia\n  1 Thaw to 1 Sowing" in statement_text(campaign, gm[pupil].player_id)
    assert "5 militia" not in str(players_outputs(campaign))


def test_a_players_own_order_is_listed_behind_one_that_only_the_gm_knows_of(campaign):
    gm = DowntimeGM(campaign)
    osric = gm.character(purse=10 * GP)
    gm.order(osric, "project", ProjectPlan("a tunnel", ProjectKind.BUILDING, GP, 20))
    gm.do(share, gm.queue(osric)[0].entry_id, GM_ONLY)
    gm.order(osric, "militia", MilitiaPlan(5, "spear"))
    said = statement_text(campaign, gm[osric].player_id)
    assert ("Drilling 5 militia\n  1 Thaw to 1 Sowing" in said, "tunnel" in said) == (True, False)
