"""Spells and militia in a statement."""

import pytest

from app.actions.downtime.edits import SpellSheet, add_spell, disband_militia, remove_spell
from app.actions.secrecy import set_secret, share
from app.exchange.export import export_csv
from app.exchange.printouts.statement import statement_text
from app.views.chronicle import entries
from app.views.downtime.standing import militia, spells
from rules.audience import GM_ONLY
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.money import GP
from tests.downtime import DowntimeGM
from tests.outputs import players_outputs


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


@pytest.fixture
def elf(gm):
    elf = gm.character("Ilvessa", class_name="Elf", purse=9000 * GP)
    gm.start_session()
    return elf


def told(gm):
    return [line for line in statement_text(gm.campaign, 1).splitlines() if "Spells of" in line or "Militia:" in line]


def learn_and_drill(gm, elf, secret):
    gm.order(elf, "learning", LearningPlan("Web", 2), secret=secret)
    gm.order(elf, "militia", MilitiaPlan(3, "spear", True), secret=secret, times=2)
    gm.play_until(200)


@pytest.mark.parametrize("secret", [False, True])
def test_their_own_player_is_told(gm, elf, secret):
    for name in ("Sleep", "Light"):
        gm.do(add_spell, elf, SpellSheet(name))
    learn_and_drill(gm, elf, secret)
    assert told(gm) == ["• Spells of level 1: Light, Sleep", "• Spells of level 2: Web", "• Militia: 6 with the spear"]


def test_what_only_the_gm_knows_of_is_left_out_until_it_is_revealed(gm, elf):
    learn_and_drill(gm, elf, secret=False)
    for given in [entry for entry in entries(gm.campaign) if entry.topic == "order" and not entry.cause_id]:
        gm.do(share, given.id, GM_ONLY)
    assert told(gm) == []
    gm.do(set_secret, next(entry.id for entry in entries(gm.campaign) if "learns Web" in entry.text), False)
    assert told(gm) == ["• Spells of level 2: Web"]


def test_removing_them_does_not_give_them_away(gm, elf):
    learn_and_drill(gm, elf, secret=True)
    before = players_outputs(gm.campaign)
    gm.do(remove_spell, spells(gm.campaign, elf)[0].id)
    gm.do(disband_militia, militia(gm.campaign)[0].id)
    assert (told(gm), players_outputs(gm.campaign)) == (["• Militia: 3 with the spear"], before)


@pytest.mark.parametrize(
    "sheet",
    [
        "Owner,Spell,Level,Secret\nIlvessa,Web,2,\nIlvessa,Knock,2,yes",
        "Owner,Spell,Level,Players know\nIlvessa,Web,2,yes\nIlvessa,Knock,2,no",
        "Owner,Spell,Level\nIlvessa,Web,2\nGM only\nIlvessa,Knock,2",
    ],
)
def test_a_spell_that_a_sheet_marks_comes_in_gm_only(gm, elf, bring, sheet):
    bring(sheet)
    assert [spell.name for spell in spells(gm.campaign, elf)] == ["Knock", "Web"]
    assert (told(gm), "Knock" in repr(players_outputs(gm.campaign))) == (["• Spells of level 2: Web"], False)


def test_a_secret_spell_stays_secret_through_an_export_and_a_new_level(gm, elf, bring):
    learn_and_drill(gm, elf, secret=True)
    bring("Owner,Spell,Level\nIlvessa,Web,3")
    assert told(gm)[0] == "• Spells of level 3: Web"
    exported = export_csv(gm.campaign, "spells")
    gm.do(remove_spell, spells(gm.campaign, elf)[0].id)
    bring(exported)
    assert [(spell.name, spell.level) for spell in spells(gm.campaign, elf)] == [("Web", 3)]
    assert "Web" not in repr(players_outputs(gm.campaign))


def test_a_sheet_hides_a_spell_that_was_known(gm, elf, bring):
    gm.do(add_spell, elf, SpellSheet("Knock", 2))
    sheet = "Owner,Spell,Secret\nIlvessa,Knock,yes"
    assert [bring(sheet), bring(sheet)] == ["List of spells: 1 changed.", "List of spells: 1 the same already."]
    assert (told(gm), "Knock" in repr(players_outputs(gm.campaign))) == ([], False)
