"""A campaign that 1.0.0 saved with orders that were made secret after they began. Never save it again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from app.actions.downtime import orders
from app.actions.downtime.clock import advance
from app.actions.downtime.edits import MeansSheet, edit_means
from app.views.chronicle import entries
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.standing import standing
from app.views.levels import secret_levels
from app.views.people import items_of
from app.views.public.attainments import known_spells
from rules.audience import PUBLIC
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.theft import TheftPlan
from rules.money import GP
from rules.rollers import RandomDice
from tests.outputs import players_outputs
from tests.own import OwnGM
from tests.stress.invariants import check_everything

MASON, SMITH, SAGE, OSRIC, _, PUPIL, BRAND, CATO, NYX, AGNES, PIERS, HUGH, EDDA, KIT, JOAN, TAM, UNA = range(1, 18)
HUGHS = ["Hugh starts working on a mill, for 100 gp.", "Hugh finishes a mill (magic item)."]
TAMS = ["Tam starts training 1 pupil, for 425 gp.", "Tam's lessons end: Una gains 800 XP."]
AGNESS = [
    "Agnes founds a congregation of the Moon, spending 500 gp a month on recruiting.",
    "Agnes's recruiting brings nobody.",
    "Agnes spends 500 gp on recruiting for the Moon.",
]
UNAS = "Una reaches level 2 and gains 2 hp."


@pytest.fixture
def gm(open_saved):
    return OwnGM(open_saved(Path(__file__).with_name("in-play-1") / "secrets.basetown"))


def heard_of(gm, *names):
    told = (text for text in gm.heard() if " joins" not in text and not text.startswith(("Session", "Time passes")))
    return [text for text in told if not names or any(name in text for name in names)]


def test_all_that_the_players_can_read_after_the_upgrade(gm):
    assert heard_of(gm) == [
        "Mason starts working on a well, for 100 gp.",
        "Mason finishes a well (building).",
        AGNESS[0],
        "Piers starts working on a barn, for 100 gp.",
        HUGHS[0],
        TAMS[0],
        "Cato (Fighter) dies.",
        "Joan gains 500 gp: A gift.",
        *reversed(HUGHS),
        *(TAMS[1], UNAS, AGNESS[1], TAMS[0], AGNESS[2]),
        *reversed(HUGHS),
        "Kit is charged with brawling.",
        "Tried for brawling, Kit is found guilty and fined 5 gp.",
        "Nyx (Thief) dies: A fall.",
        "The party leaves on a delve: Guy and Dob.",
    ]
    check_everything(gm.campaign)


def test_no_output_has_a_word_of_the_secrets_and_the_gm_loses_none(gm):
    words = ("tunnel", "a ring", "trapdoor", "Frost Lance", "the reeve", "a vault", "bribed", "Thief 2", "Fees come")
    words += ("Killed fighting", "Osric's lessons", "under Osric", "Challenger")
    shown, kept = repr(players_outputs(gm.campaign)), "\n".join(entry.text for entry in entries(gm.campaign))
    assert [word for word in words if word in shown] == []
    assert [word for word in words if word not in kept] == ["under Osric"]


def test_the_levels_and_items_that_came_of_a_hidden_order_are_secret(gm):
    assert [who for who in range(1, 18) if secret_levels(gm.campaign, gm[who])] == [PUPIL, BRAND, NYX]
    assert [[item.secret for item in items_of(gm.campaign, who)] for who in (SMITH, HUGH)] == [[True, True], [False]]


def test_hiding_an_order_that_was_running_hides_all_that_has_come_of_it(gm):
    before = heard_of(gm)
    for who in (HUGH, TAM):
        gm.do(orders.set_order_secret, gm.queue(who)[0].id, True)
    assert heard_of(gm, "Hugh", "Tam", "Una") == []
    assert (items_of(gm.campaign, HUGH)[0].secret, len(secret_levels(gm.campaign, gm[UNA]))) == (True, 1)
    check_everything(gm.campaign)
    for who in (HUGH, TAM):
        gm.do(orders.set_order_secret, gm.queue(who)[0].id, False)
    assert (heard_of(gm), items_of(gm.campaign, HUGH)[0].secret) == (before, False)


def test_hiding_an_order_that_was_revealed_leaves_no_word_of_it(gm):
    gm.do(orders.set_order_secret, gm.queue(PIERS)[0].id, True)
    assert heard_of(gm, "Piers") == []


def test_revealing_an_order_that_was_hidden_shows_all_its_runs(gm):
    gm.do(orders.set_order_secret, gm.queue(MASON)[0].id, False)
    runs = ["Mason starts working on a tunnel, for 100 gp.", "Mason finishes a tunnel (building)."]
    assert heard_of(gm, "tunnel") == (runs * 4)[:-1]


def test_hiding_a_congregation_hides_its_earlier_months(gm):
    gm.order(AGNES, "congregation", RecruitingPlan("the Moon", 500 * GP), secret=True)
    assert (heard_of(gm, "Agnes"), "the Moon" in repr(players_outputs(gm.campaign))) == ([], False)


def test_an_overruled_objection_stays_overruled(gm):
    while gm.today < 54:
        gm.do(advance, 54, dice=RandomDice(Random(1)))
    assert [(order.state, order.began) for order in gm.queue(EDDA)] == [("running", 54)]


def test_a_skill_die_too_large_to_count_is_quoted_and_rolled_and_can_be_cleared(gm):
    assert standing(gm.campaign, KIT).skill_die == "1000d1000"
    quote = estimate(gm.campaign, KIT, "theft", TheftPlan(), Timing()).quote
    assert (quote.odds, quote.gain.partition(". ")[2]) == ({}, "The check is 1000d1000 against 6.")
    gm.order(KIT, "theft", TheftPlan())
    gm.play_until(41)
    assert [run[0] for run in gm.past_runs(KIT)] == ["theft"]
    gm.do(edit_means, KIT, MeansSheet(0, None, 0))
    assert standing(gm.campaign, KIT).skill_die is None


def test_a_spell_is_as_secret_as_the_entry_in_which_it_was_learned(open_saved, tmp_path):
    (folder := tmp_path / "old").mkdir()
    path = shutil.copy(Path(__file__).with_name("in-play-1") / "secrets.basetown", folder)
    told = [("Web", "learns Web, a spell of level 1", 0), ("Dawn", "discovers Dawn after 3 weeks of research", 1)]
    told.append(("Doom", "knows Doom, a spell of level 1", 1))
    with closing(sqlite3.connect(path)) as file, file:
        for name, deed, secret in told:
            file.execute("INSERT INTO spell VALUES (NULL, ?, ?, 1, 0)", [SAGE, name])
            entry = [SAGE, f"Sage {deed}.", secret]
            file.execute("INSERT INTO entry VALUES (NULL, 1, 99, '', ?, ?, '', ?, '', 'downtime')", entry)
    assert [spell.name for spell in known_spells(open_saved(Path(path)), SAGE, PUBLIC)] == ["Web"]
