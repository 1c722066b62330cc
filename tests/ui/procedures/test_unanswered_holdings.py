"""Imported holdings, and the answers that they bring or lack."""

import pytest

from app.actions.holdings import edit_holding
from app.actions.packs import add_town_life
from app.actions.party import retire
from app.actions.play import perform
from app.actions.secrecy import set_secret
from app.exchange.importing import import_file
from app.ui.procedures.holding_forms import open_holding_sheet
from app.views.briefing.needs import needs
from app.views.chronicle import entries
from app.views.holdings import described_holding, holdings_of
from app.views.public.statement import player_statement
from rules.money import GP
from tests.gm import Script
from tests.own import OwnGM, toml
from tests.screen import look

ROOMS = '{ name = "rooms", label = "Rooms", kind = "choice", choices = { Garret = 2, House = 20 } }'
DIGS = f'[[holding]]\nname = "Digs"\nevery = 7\nasks = [{ROOMS}]\nsteps = "pay rooms"\n'


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def bring(gm, tmp_path, *lines):
    (sheet := tmp_path / "held.csv").write_text("\n".join(["Owner,Holding,Balance", *lines]))
    import_file(gm.campaign, sheet)


@pytest.mark.parametrize("how", ["dead", "retired"])
def test_today_does_not_ask_about_the_holding_of_someone_out_of_play(gm, tmp_path, how):
    osric = gm.character()
    gm.character("Maud")
    gm.define(DIGS)
    bring(gm, tmp_path, "Osric,Digs,0")
    gm.kill(osric) if how == "dead" else gm.do(retire, osric)
    assert [need.text for need in needs(gm.campaign) if "no answer" in need.text] == []


def test_answering_one_holding_runs_nothing_else(gm, ui, tmp_path):
    osric, maud = gm.character(purse=100 * GP), gm.character("Maud", purse=100 * GP)
    tax = {"every": 7, "for_": "each character"}
    gm.define(DIGS + toml("event", "Tax", 'pay 30 / town("Rate")', **tax))
    bring(gm, tmp_path, "Osric,Digs,0")
    gm.advance(7)
    gm.define(DIGS + toml("event", "Tax", "pay 30", **tax))
    ui.runner.changed.emit()
    open_holding_sheet(ui.runner, holdings_of(gm.campaign, osric)[0])
    ui.fill({"Rooms": "House"})
    ui.click("Save")
    assert (gm.gold(osric), gm.gold(maud)) == (80, 100)


def test_a_second_import_gives_a_holding_its_answer_and_a_third_changes_nothing(gm, tmp_path):
    osric = gm.character(purse=100 * GP)
    gm.define(DIGS)
    bring(gm, tmp_path, "Osric,Digs,0", "Osric,Digs (Garret),0")
    gm.advance(7)
    for lines in (("Osric,Digs (Garret),0", "Osric,Digs (House),0"), ("Osric,Digs,0",)):
        bring(gm, tmp_path, *lines)
        held = [described_holding(gm.campaign, each) for each in holdings_of(gm.campaign, osric)]
        assert (held, gm.paused, gm.gold(osric)) == (["Digs (House)", "Digs (Garret)"], [], 98)


def test_a_number_below_nothing_is_no_answer(gm, tmp_path):
    osric = gm.character(purse=100 * GP)
    gm.do(add_town_life)
    bring(gm, tmp_path, 'Osric,"Mercenaries (Archers, -12)",0')
    assert [each.definition_id for each in holdings_of(gm.campaign, osric)] == ["Mercenaries (Archers, -12)"]


def test_a_statement_has_the_answers_that_its_player_knows_and_the_next_day(gm, tmp_path):
    heads = '{ name = "heads", label = "How many?", kind = "number" }'
    gm.define(f'[[holding]]\nname = "Band"\nevery = 7\nasks = [{heads}]\nsteps = "pay 1\\nheads = heads - 1"\n')
    osric = gm.character(purse=100 * GP)
    bring(gm, tmp_path, "Osric,Band (9),0")
    [band] = holdings_of(gm.campaign, osric)

    def told():
        [line] = player_statement(gm.campaign, gm[osric].player_id).people[0].holdings
        return line.name, line.detail

    gm.advance(7)
    assert told() == ("Band (8)", "next reckoning on 15 Thaw")
    [run] = [entry for entry in entries(gm.campaign) if entry.topic == "payment"]
    gm.do(set_secret, run.id, True)
    perform(gm.campaign, lambda play: edit_holding(play, band.id, 0, {"heads": 5}), Script({}), secret=True)
    assert told()[0] == "Band (9)"
    gm.do(edit_holding, band.id, 0, {"heads": 4})
    assert told()[0] == "Band (4)"


def held_line(gm, who):
    return player_statement(gm.campaign, gm[who].player_id).people[0].holdings[0].name


def test_a_statement_names_no_item_in_a_holding_and_no_change_that_a_run_left_untold(gm):
    gm.define(toml("holding", "Band", "heads = heads + level", every=7, asks={"heads": "number", "thing": "item"}))
    osric = gm.character()
    gm.item(osric, "Crown")
    gm.open(osric, "Band", {"heads": 10, "thing": gm.thing(osric, "Crown")})
    gm.advance(7)
    [band] = holdings_of(gm.campaign, osric)
    assert (described_holding(gm.campaign, band), held_line(gm, osric)) == ("Band (11, Crown)", "Band (10)")


def test_an_open_edit_of_one_answer_does_not_tell_a_secret_edit_of_another(gm):
    gm.define(toml("holding", "Band", "pay 1", every=7, asks={"heads": "number", "mules": "number"}))
    osric = gm.character()
    band = gm.open(osric, "Band", {"heads": 9, "mules": 1})
    perform(gm.campaign, lambda play: edit_holding(play, band, 0, {"heads": 5}), Script({}), secret=True)
    gm.do(edit_holding, band, 0, {"mules": 2})
    assert held_line(gm, osric) == "Band (9, 2)"


def test_the_downtime_banner_opens_the_form_with_the_asks_apart_from_what_the_steps_keep(gm, ui, tmp_path):
    osric = gm.character(purse=500 * GP)
    gm.do(add_town_life)
    bring(gm, tmp_path, "Osric,Mercenaries,0")
    gm.play_until(28)
    look(ui, "Downtime")
    ui.click("Give one")
    assert ui.text().splitlines()[2:] == [
        "Its terms",
        "Balance",
        "Troops",
        "How many?",
        "Kept by its steps",
        "Wage",
        "Gone",
    ]
    ui.fill({"Troops": "Archers", "How many?": "3"})
    ui.click("Save")
    assert (described_holding(gm.campaign, holdings_of(gm.campaign, osric)[0]), gm.paused) == (
        "Mercenaries (Archers, 3)",
        [],
    )
