"""A workbook brings each secret back no less secret than it was."""

from contextlib import closing

import pytest

from app.actions import holdings
from app.actions.files import create_campaign
from app.actions.play import perform
from app.actions.procedures import buy_service
from app.actions.secrecy import set_secret
from app.actions.succession import Death, record_death
from app.exchange.export_workbook import export_workbook
from app.exchange.importing import import_file
from app.exchange.printouts.statement import player_called
from app.models.town import EntryRecord
from app.views.chronicle import entries
from app.views.holdings import holdings_of
from app.views.public.delves import public_graveyard
from app.views.public.statement import player_statement
from rules.money import GP
from tests.gm import Script
from tests.own import OwnGM, toml


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


@pytest.fixture
def moved(gm, tmp_path):
    with closing(create_campaign(tmp_path / "New.basetown", "New")) as new:

        def move():
            (path := tmp_path / "all.xlsx").write_bytes(export_workbook(gm.campaign))
            import_file(new, path)
            return OwnGM(new)

        yield move


def known_to_ann(gm):
    [affairs] = player_statement(gm.campaign, player_called(gm.campaign, "Ann")).people
    return affairs.who.purse, affairs.xp, [line.name for line in affairs.holdings]


@pytest.mark.parametrize(("gm_only", "known"), [(True, (0, "0/2,000")), (False, (77 * GP, "55/2,000"))])
def test_gains_stay_the_gms_or_their_players(gm, moved, gm_only, known):
    osric = gm.character(player="Ann")
    gm.define(toml("service", "Job", "gain 77; xp 55", takes_turn=False))
    answers = gm.answers("service", "Job", {})
    perform(
        gm.campaign, lambda play: buy_service(play, osric, "Job", answers, None, not gm_only), Script(), secret=gm_only
    )
    purse, xp, _ = known_to_ann(moved())
    assert (purse, xp.split()[1]) == known


def test_a_holding_with_anything_hidden_from_its_owner_comes_in_hidden(gm, moved):
    osric = gm.character(player="Ann", purse=500 * GP)
    gm.define(toml("holding", "Bank") + toml("holding", "Den") + toml("holding", "Curse"))
    bank = gm.open(osric, "Bank")
    perform(gm.campaign, lambda play: holdings.pay_in(play, bank, 400 * GP), Script(), secret=True)
    gm.open(osric, "Den", secret=True)
    gm.open(osric, "Curse")
    gm.do(set_secret, entries(gm.campaign)[0].id, True)
    new = moved()
    assert (new.held(1), known_to_ann(new)[2]) == ([("Bank", 400), ("Den", 0), ("Curse", 0)], ["Den (secret)"])


def test_a_hidden_cause_of_death_stays_hidden_and_an_open_one_open(gm, moved):
    gm.character()
    for name, cause in (("Hob", "A pit"), ("Wat", "Poisoned by Mira")):
        gm.do(record_death, gm.character(name), Death(cause))
    gm.do(set_secret, entries(gm.campaign)[0].id, True)
    new = moved()
    assert sorted((each.name, each.how) for _, each in public_graveyard(new.campaign)) == [
        ("Hob", "A pit"),
        ("Wat", ""),
    ]
    assert [text for text in new.heard() if "Poisoned" in text] == []


def test_a_sheet_can_make_a_debt_secret(gm, bring):
    for debt in ("200 gp to the cult", "200 gp to the cult (secret)"):
        bring(f"Name,Player,Class,Debts\nOsric,Ann,Fighter,{debt}\n")
    assert [held.audience for held in holdings_of(gm.campaign, 1)] == [gm[1].player_id]


def test_that_hides_nothing_else_of_what_caused_the_debt(gm, bring):
    osric = gm.character(player="Ann")
    gm.run(osric, 'gain 200\nowe 200 to "Inn"')
    heard = gm.heard()
    bring("Name,Debts\nOsric,200 gp to Inn (secret)\n")
    assert ([held.audience for held in holdings_of(gm.campaign, osric)], gm.heard()) == ([gm[osric].player_id], heard)


def test_the_partys_hidden_savings_stay_hidden(gm, moved):
    gm.character()
    gm.define(toml("holding", "Bank"))
    bank = gm.open(None, "Bank", balance=10 * GP)
    perform(gm.campaign, lambda play: holdings.edit_holding(play, bank, 310 * GP, {}), Script(), secret=True)
    new = moved()
    assert (new.held(None), [text for text in new.heard() if "310" in text]) == ([("Bank", 310)], [])


def test_a_cause_of_death_whose_entry_is_gone_is_not_told(gm):
    gm.do(record_death, gm.character(), Death("Poisoned by Mira"))
    with gm.campaign.transaction():
        gm.campaign.change(EntryRecord, entries(gm.campaign)[0].id, topic="routine")
    assert [each.how for _, each in public_graveyard(gm.campaign)] == [""]
