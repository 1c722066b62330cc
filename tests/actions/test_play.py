from contextlib import closing
from random import Random

import pytest

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.files import open_campaign
from app.actions.hiring import hire
from app.actions.market import buy
from app.actions.people import gain_or_spend
from app.actions.play import perform, redo, undo
from app.models.schema import TABLES
from app.views.base import next_redo, next_undo
from app.views.chronicle import entries
from app.views.delve import usual_party
from app.views.people import person
from rules.dice import Choice, Roll
from rules.money import GP, MOST_COPPER
from rules.rollers import Ask, Tape
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script, dump


def test_undo_names_the_step_and_reverses_all_of_it(gm, osric):
    before = dump(gm.campaign)
    gm.do(buy, osric, {"Oil": 2}, dice={"shortage": [1]})
    after = dump(gm.campaign)
    assert (undo(gm.campaign).label, dump(gm.campaign)) == ("Osric buys Oil", before)
    assert (redo(gm.campaign).label, dump(gm.campaign), redo(gm.campaign)) == ("Osric buys Oil", after, None)


def test_a_new_action_ends_redo_but_one_that_changes_nothing_does_not(gm, osric):
    gm.do(gain_or_spend, osric, 1, "")
    undo(gm.campaign)
    assert perform(gm.campaign, lambda play: None, Script()).step is None
    assert next_redo(gm.campaign).label == "Osric gains 1 cp"
    gm.do(gain_or_spend, osric, 2, "")
    assert next_redo(gm.campaign) is None


def test_undo_goes_back_over_a_thousand_steps_after_reopening(gm):
    osric = gm.character()
    before = dump(gm.campaign)
    gm.campaign.database.pragma("synchronous", "OFF")
    for _ in range(1050):
        gm.do(gain_or_spend, osric, 1, "")
    undo(gm.campaign)
    gm.campaign.close()
    with closing(open_campaign(gm.campaign.path)) as reopened:
        reopened.database.pragma("synchronous", "OFF")
        redo(reopened)
        assert person(reopened, osric).purse == 1050
        for _ in range(1050):
            undo(reopened)
        assert (dump(reopened), next_undo(reopened).label) == (before, "Add Osric")


def test_no_foreign_key_cascades(campaign):
    """A cascade would change rows a second time when undo replays a step."""
    query = "SELECT on_update, on_delete FROM pragma_foreign_key_list(?)"
    found = {row for table in TABLES for row in campaign.database.execute_sql(query, [table._meta.table_name])}
    assert found == {("NO ACTION", "NO ACTION")}


def test_an_overruling_lists_every_objection_for_the_gm_alone(gm, nyx):
    reason = "That costs 600 gp; Nyx has 500 gp (100 gp short). It is Osric's turn."
    assert not gm.refused(reason, buy, nyx, {"Plate mail": 10}).final
    gm.do(buy, nyx, {"Plate mail": 10}, dice={"shortage": [2]}, overrule=True)
    assert [(entry.text, entry.secret) for entry in entries(gm.campaign, limit=2)] == [
        ("Nyx buys Plate mail ×10: 600 gp.", False),
        (f"The GM overrules: {reason}", True),
    ]
    assert (gm[nyx].purse, gm.turn) == (-100 * GP, "Osric")


def test_an_error_half_way_leaves_nothing(gm, osric):
    def fails(play):
        gain_or_spend(play, osric, 5, "")
        raise KeyError

    before = dump(gm.campaign)
    with pytest.raises(KeyError):
        gm.do(fails)
    assert (dump(gm.campaign), gm[osric].purse) == (before, 500 * GP)
    gm.refused("cannot hold or owe more", gain_or_spend, osric, MOST_COPPER, "", overrule=True)


def answer_in_turn(gm, action, *args):
    """The questions asked. Cancel is possible at each, so nothing may have changed by then."""
    before, tape, asked = dump(gm.campaign), Tape(Random(1), table_rolls=True), []
    while True:
        tape.rewind()
        try:
            gm.do(action, *args, dice=tape)
            break
        except Ask as ask:
            question = ask.question
        assert dump(gm.campaign) == before
        asked.append(question.name)
        assert isinstance(question, Roll | Choice)
        highest = isinstance(question, Roll) and question.name != "morale"
        tape.give(question.options[0].key if isinstance(question, Choice) else question.dice.span[1] if highest else 2)
    assert dump(gm.campaign) != before
    undo(gm.campaign)
    assert dump(gm.campaign) == before
    return asked


def test_hiring_can_be_cancelled_at_any_question_and_is_one_step(gm, osric, ruleset):
    asked = answer_in_turn(gm, hire, osric, ruleset.hiring.drinks[2])
    assert asked == ["hire", "special", "band", "take", *["hp"] * 4]


def test_a_return_can_be_cancelled_at_any_question_and_is_one_step(gm, osric, nyx, brand):
    gm.follower(osric, "Hob", class_name="Fighter")
    gm.follower(nyx)
    gm.do(leave_on_delve, usual_party(gm.campaign))
    asked = answer_in_turn(gm, return_from_delve, DelveReport(ReturnFigures(3, 3000 * GP), {osric: "", nyx: ""}))
    assert asked == ["hit_die", "morale", "heir", "estate", "estate", "masterless"]


def test_the_first_name_of_a_step_stands(gm):
    gm.do(lambda play: (play.name_step("Outer"), play.name_step("Inner"), play.log("Done.")))
    assert undo(gm.campaign).label == "Outer"
