import csv
import io
import re
import zipfile
from contextlib import closing

from msgspec import structs
from python_calamine import CalamineWorkbook

from app.actions.downtime.clock import advance, set_date
from app.actions.downtime.edits import SpellSheet, add_spell
from app.actions.downtime.notes import add_dated_note
from app.actions.downtime.orders import give_order
from app.actions.experience import gain_xp
from app.actions.files import create_campaign
from app.actions.followers import dismiss
from app.actions.holdings import DebtSheet, Opening, add_debt, edit_holding, open_holdings
from app.actions.items import record_item
from app.actions.party import retire
from app.actions.people import gain_or_spend
from app.actions.session import end_session
from app.exchange.export import TABLES, export_csv, rows_of
from app.exchange.export_workbook import export_workbook
from app.exchange.importing import import_file
from app.views.base import ruleset, state
from app.views.downtime.offers import Timing
from app.views.holdings import all_holdings
from app.views.people import roster
from app.views.public.known import as_known, known_purse, known_xp
from rules.audience import PUBLIC
from rules.calendar_rows import Era
from rules.downtime.activity import NoPlan
from rules.market import Category, Goods
from rules.procedures.definitions import HoldingDefinition, Procedures, RowDefinition, TableDefinition
from rules.procedures.forms import answers_type
from rules.procedures.situation import Ratio
from rules.sheets import ItemSheet
from tests.outputs import players_outputs

FORMULAS = ("=1+1", "+2", "-", "@x", "'=kept", "—", "#REF!", "<b>R&D</b>", '"Lucky" Jim', "None", "Dead")


def rows(campaign, table):
    data = export_csv(campaign, table)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def awkward_party(gm):
    osric = gm.character(
        'Öz, "the; Bold"', purse=-35, notes="two\nmarket = busy\t!", strength=17, ac=-1, locked_out=True
    )
    gm.follower(osric, morale_change=-1, delves=3, hesitation=2, barred=True, passed_check=False, hp=4, fee=7_50)
    gm.follower(osric, kind="dwarf")
    gm.follower(osric, "Brok", kind="dwarf", class_name="Dwarf", level=2, xp=2300, purse=1234_00)
    gm.follower(osric, "Total", kind="hireling")
    gm.follower(osric, "Hild", kind="", class_name="Cleric")
    for level, player in enumerate(("Ann", "Ben", "Ann"), 1):
        gm.follower(gm.character("Twin", player=player, level=level), "Tib", hp=level)
    gm.follower(gone := gm.character("Gone"), "Stray")
    gm.do(retire, gone)
    for text in FORMULAS:
        gm.follower(gm.character(text, player=text, notes=text, weapon=text), f"{text}.")
    for owner in (None, *roster(gm.campaign).people):
        gm.do(record_item, owner, ItemSheet("Sword (rusty), 2 x", 2, 10_05, notches=owner or 0, edged=True))
    gm.do(record_item, gone, ItemSheet("Ring", secret=True, true_name="Ring of +1", charges=0, notes="a\n_x0041_"))
    gm.do(
        record_item, gm.character("Party", player="", charisma=None, hp=9, wounds=4), ItemSheet("6 torches", loot=True)
    )
    gm.do(add_spell, osric, SpellSheet("Sleep, deep (2)", 4))
    gm.do(dismiss, gm.follower(osric, "Tib"))
    gm.do(gain_or_spend, None, 1234_05, "Dues")
    omens = (
        RowDefinition(1, "-", "pay d6\nif short: jail 2 days", "=x"),
        RowDefinition(4, "{name} (really) {{grins}}"),
    )
    table, vault = TableDefinition(name="Total", dice="d6", rows=omens, once=True), HoldingDefinition(name="Vault")
    gm.house_rule("procedures", Procedures(table=(table,), holding=(vault,)))
    gm.do(add_debt, osric, DebtSheet("=The temple (secret)", 200_05))
    gm.do(open_holdings, [osric, None], "Vault", answers_type(())(), Opening(3000_00, secret=True))
    gm.do(edit_holding, all_holdings(gm.campaign)[-1].id, 0, {"months": Ratio(1, 3), "who": "Zoë"})
    extra = tuple(Goods(text, 1_20, "Oil", 3, text, True) for text in (*FORMULAS, "Total", "GEAR"))
    market = ruleset(gm.campaign).market
    gm.house_rule("market.categories", (*market.categories, Category("Siege weapons"), Category("Herbs")))
    own = Goods("Ram", 50_00, "Siege weapons"), Goods("Rue", 1, "Herbs"), Goods("Sage", 2, "Herbs")
    gm.house_rule("market.goods", (*market.goods, *extra, *own))


def test_exports_import_again_to_the_same_tables(gm, campaign, tmp_path):
    awkward_party(gm)
    with closing(create_campaign(tmp_path / "Other.basetown", "Other")) as other:
        for table in ("party", "followers", "gone", "items", "spells", "holdings", "prices", "tables"):
            (path := tmp_path / f"{table}.csv").write_bytes(export_csv(campaign, table))
            count = 1 if table == "tables" else len(rows(campaign, table))
            assert import_file(campaign, path).split(": ")[1] == f"{count} the same already."
            import_file(other, path)
            assert rows(other, table) == rows(campaign, table)


def test_the_workbook_imports_into_an_empty_campaign_as_the_same_party(gm, campaign, tmp_path):
    gm.house_rule("classes", (*(classes := ruleset(campaign).classes), structs.replace(classes[0], id="", name="Monk")))
    gm.character("Li", player="Lee", class_name="Monk")
    gm.start_session()
    gm.do(end_session)
    gm.do(set_date, 400)
    awkward_party(gm)
    (path := tmp_path / "all.xlsx").write_bytes(export_workbook(campaign))
    with closing(create_campaign(tmp_path / "Other.basetown", "Other")) as other:
        import_file(other, path)
        for table in set(TABLES) - {"ledger", "chronicle", "calendar"}:
            assert rows(other, table) == rows(campaign, table)
        assert (state(other).session, state(other).today, state(other).fund) == (1, 400, 1234_05)
        assert ruleset(other) == ruleset(campaign)
        assert re.fullmatch(r"Set of sheets: \d+ the same already\.", import_file(other, path).splitlines()[0])


def test_what_was_gained_in_secret_is_still_secret_after_the_move(gm, campaign, tmp_path):
    nix = gm.character("Nix", purse=10_00, hp=4)

    def in_secret(play):
        play.name_step("Steal")
        play.pay(nix, 777_00, "Theft")
        play.pay(None, 55_00, "Their cut")
        play.log("Nix steals.", secret=True)
        gain_xp(play, nix, 2100)

    gm.do(in_secret, dice={"hit_die": [5]})
    (path := tmp_path / "all.xlsx").write_bytes(export_workbook(campaign))
    with closing(create_campaign(tmp_path / "Other.basetown", "Other")) as other:
        import_file(other, path)
        (who,) = roster(other).characters
        assert (who.purse, who.xp, who.level, who.hp, state(other).fund) == (787_00, 2100, 2, 9, 55_00)
        known = as_known(other, who)
        assert (known_purse(other, who), known_xp(other, who, PUBLIC), known.level, known.hp) == (10_00, 0, 1, 4)
        assert known_purse(other, None) == 0
        assert not re.search("Fighter 2|787|777", repr(players_outputs(other)))


def test_the_workbook_holds_text_and_numbers_and_no_formula(gm, campaign):
    awkward_party(gm)
    data = io.BytesIO(export_workbook(campaign))
    with zipfile.ZipFile(data) as book:
        assert [name for name in book.namelist() if re.search(rb"<f[ >]|<hyperlink", book.read(name))] == []
    book = CalamineWorkbook.from_filelike(io.BytesIO(data.getvalue()))
    party = book.get_sheet_by_name("Party", load_merged_cells=False).to_python()
    assert (party[2][0], party[2][7]) == ('Öz, "the; Bold"', -0.35)
    assert {"=1+1", "+2", "@x"} <= {row[0] for row in party}


def test_a_workbooks_history_may_be_longer_than_an_import(gm, campaign, tmp_path, monkeypatch):
    gm.character()
    long = lambda campaign, table: ([n, n] for n in range(51_000)) if table == "ledger" else rows_of(campaign, table)  # noqa: E731
    monkeypatch.setattr("app.exchange.export_workbook.rows_of", long)
    (path := tmp_path / "all.xlsx").write_bytes(export_workbook(campaign))
    assert "the same already." in import_file(campaign, path)


def test_no_cell_is_a_formula(gm, campaign):
    awkward_party(gm)
    gm.do(add_dated_note, 3, "=SUM(A1)")
    cells = {cell for table in TABLES for row in rows(campaign, table) for cell in row.values()}
    assert {cell for cell in cells if cell.startswith(("=", "+", "-", "@"))} == {"-0.35", "-1", "-200.05"}
    assert {"'=1+1", "'=SUM(A1)"} <= cells


def test_orders_are_exported_and_can_be_given_again_elsewhere(gm, campaign, tmp_path, refusal):
    nix = gm.character("Nix", class_name="Thief")
    for timing in (Timing(times=2, secret=False), Timing(until_stopped=True)):
        gm.do(give_order, nix, "racketeering", NoPlan(), timing)
    assert [(row["owner"], row["name"], row["details"], row["state"]) for row in rows(campaign, "orders")] == [
        ("Nix", "Racketeering", "2 times, openly", "running"),
        ("Nix", "Racketeering", "until stopped, secret", "queued"),
    ]
    with closing(create_campaign(tmp_path / "Other.basetown", "Other")) as other:
        for table in ("party", "orders"):
            (path := tmp_path / f"{table}.csv").write_bytes(export_csv(campaign, table))
            import_file(other, path)
        assert rows(other, "orders") == rows(campaign, "orders")
    gm.do(advance, 1)
    assert import_file(campaign, path).startswith("List of orders: 2 the same already.")
    assert "Row 2: No activity follows “Nix”." in refusal("Character,Order\nNix,Napping")


def test_the_ledger_and_chronicle_run_oldest_first(gm, campaign):
    gm.do(gain_or_spend, gm.character(purse=10_00), -35, "Ale", secret=True)
    assert [list(row.values()) for row in rows(campaign, "ledger")] == [
        ["0", "1 Thaw, year 1", "Osric", "10", "10", "Starting purse", "no"],
        ["0", "1 Thaw, year 1", "Osric", "-0.35", "9.65", "Ale", "yes"],
    ]
    assert rows(campaign, "chronicle")[-1]["text"] == "Osric spends 3 sp 5 cp: Ale."


def test_the_calendar_has_a_row_for_each_day_of_the_year(gm, campaign):
    gm.do(add_dated_note, 29, "Fair")
    days = [list(row.values()) for row in rows(campaign, "calendar")]
    assert len(days) == 336
    assert days[0] == ["1", "Thaw", "1", "Firstday", "yes", "", ""]
    assert days[29] == ["1", "Sowing", "2", "Forgeday", "", "Fair", ""]
    gm.house_rule("calendar.eras", (Era("Before the Fall", unsigned=True),))
    assert rows(campaign, "calendar")[0]["era"] == "Before the Fall"
