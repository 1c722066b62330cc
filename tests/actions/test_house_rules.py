import pytest

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.house_rules import change_house_rules
from app.actions.play import undo
from app.actions.promotion import promote
from app.actions.session import end_session
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.downtime.offers import offers
from app.views.session import seats
from rules.people import Status
from rules.promotion import Reaction
from rules.settings import BadSetting
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import dump, replaced


def rule(gm, path, value):
    gm.do(change_house_rules, replaced(ruleset(gm.campaign), path, value))


def test_a_change_is_one_step_and_leaves_followers_and_history_alone(gm, campaign):
    gm.follower(gm.character())
    before = dump(campaign)
    rule(gm, "hiring.rows", tuple(replaced(row, "fee", 1) for row in ruleset(campaign).hiring.rows))
    after = dump(campaign)
    assert {table for table in after if after[table] != before[table]} == {"ruleset", "entry"}
    assert after["entry"][:-1] == before["entry"]
    assert entries(campaign)[0].text == "The house rules change. Hiring › Hiring table: changed 5 rows."
    assert undo(campaign).label == "Change the house rules"
    assert dump(campaign) == before


def test_a_class_in_use_cannot_be_removed(gm, campaign):
    gm.character("Nyx", class_name="Thief")
    classes = ruleset(campaign).classes
    rule(gm, "classes", classes[2:])
    with pytest.raises(BadSetting, match=r"^Classes: Thief cannot be removed: it is the class of Nyx\.$"):
        rule(gm, "classes", classes[3:])


@pytest.mark.parametrize("switch", [False, True])
def test_has_arena(gm, campaign, switch):
    rule(gm, "town.has_arena", switch)
    open_to = [offer.key for offer in offers(campaign, gm.character()) if not offer.why_not]
    assert ("arena" in open_to) is switch


@pytest.mark.parametrize(("switch", "callers"), [(False, "ABAA"), (True, "ABAB")])
def test_keep_rotating(gm, campaign, switch, callers):
    rule(gm, "role_order.keep_rotating", switch)
    gm.character("A", charisma=15)
    gm.character("B", charisma=9)
    seen = ""
    for _ in callers:
        gm.start_session()
        seen += gm[seats(campaign)[0].character_id].name
        gm.do(end_session)
    assert seen == callers


@pytest.mark.parametrize(
    ("switch", "dice", "status"), [(False, {}, Status.ACTIVE), (True, {"morale": [12]}, Status.LEFT)]
)
def test_retainers_roll(gm, switch, dice, status):
    rule(gm, "morale.retainers_roll", switch)
    retainer = gm.follower(master := gm.character(), class_name="Thief")
    gm.start_session()
    gm.do(leave_on_delve, {master, retainer})
    gm.do(return_from_delve, DelveReport(ReturnFigures(1)), dice=dice)
    assert gm[retainer].status is status


@pytest.mark.parametrize(("switch", "answer"), [(False, Reaction.HESITATES), (True, Reaction.BARRED)])
def test_no_charisma(gm, switch, answer):
    rule(gm, "promotion.no_charisma", switch)
    henchman = gm.follower(master := gm.character(charisma=18, purse=100_00), delves=1)
    gm.start_session()
    assert gm.do(promote, master, henchman, dice={"reaction": [3]}) is answer


@pytest.mark.parametrize("switch", [False, True])
def test_barred_for_a_session(gm, switch):
    rule(gm, "promotion.barred_for_a_session", switch)
    henchman = gm.follower(master := gm.character(purse=100_00), delves=1)
    gm.start_session()
    gm.do(promote, master, henchman, dice={"reaction": [3]})
    assert gm[henchman].barred
    gm.do(end_session)
    gm.start_session()
    assert gm[henchman].barred is not switch


def test_a_figure_out_of_bounds_is_refused_by_the_action_itself(gm, ruleset):
    gm.refused("Days in a month runs from 1 to 365.", change_house_rules, replaced(ruleset, "downtime.common.month", 0))
