"""What a GM has struck out of a workbook does not come in."""

import pytest

from app.views.base import ruleset
from app.views.people import items_of, roster
from tests.workbooks import OPEN, written, zipped

HEADER = ["Player", "Name", "Class", "Gold", "Gear"]


def excel(book, sheet):
    struck = book.add_format({"font_strikeout": True})
    sheet.write_row(0, 0, HEADER)
    sheet.write_row(1, 0, ["Ann", "Osric", "Fighter", 10, "sword"])
    sheet.write_row(2, 0, ["Bo", "Wat", "Thief", 20, "dagger"], struck)
    sheet.write_row(3, 0, ["", "Edda", "Cleric", 30])
    sheet.write_rich_string(3, 4, "mace, ", struck, "lantern,", " crowbar")
    sheet.write_row(4, 0, ["Cy", "", "Elf", 40])
    sheet.write(4, 1, "Ilvessa", struck)
    sheet.write_row(5, 0, ["", "Nix", "Thief"])
    sheet.write(5, 3, 50, struck)
    sheet.write_comment(1, 1, "Owes the temple")


def libre_office():
    def cell(text, style=""):
        styled = style and f' table:style-name="{style}"'
        return f'<table:table-cell office:value-type="string"{styled}><text:p>{text}</text:p></table:table-cell>'

    note = "<office:annotation><text:p>Owes the temple</text:p></office:annotation><text:p>"
    gear = 'mace, <text:span text:style-name="span">lantern,</text:span><text:s/>crowbar'
    rows = [
        [cell(text, "plain") for text in HEADER],
        [cell("Ann"), cell("Osric").replace("<text:p>", note), cell("Fighter"), cell("10", "plain"), cell("sword")],
        [cell(text, "gone") for text in ("Bo", "Wat", "Thief", "20", "dagger")],
        ["<table:table-cell/>", cell("Edda"), cell("Cleric"), cell("30", "plain"), cell(gear)],
        [cell("Cy"), cell("Ilvessa", "out"), cell("Elf"), cell("40", "plain")],
        ["<table:table-cell/>", cell("Nix"), cell("Thief"), cell("50")],  # in its column's style
    ]
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:text-line-through-{how}/></style:style>'
        for name, how in (("out", 'style="solid"'), ("span", 'type="single"'), ("plain", 'style="none"'))
    )
    child = '<style:style style:name="gone" style:parent-style-name="out"/>'
    columns = "<table:table-column/>" * 3 + '<table:table-column table:default-cell-style-name="out"/>'
    lines = "".join(f"<table:table-row>{''.join(cells)}</table:table-row>" for cells in rows)
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text", "style"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "styles.xml": f"<office:document-styles {spaces}>{styles}</office:document-styles>",
            "content.xml": f"<office:document-content {spaces}>{child}<office:body><office:spreadsheet>"
            f'<table:table table:name="One">{columns}{lines}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


@pytest.mark.parametrize("book", [written(excel), libre_office()], ids=["xlsx", "ods"])
def test_struck_rows_names_cells_and_words_are_left_out(campaign, bring, book):
    said = bring(book)
    party = roster(campaign)
    assert [(party.player_name(who), who.name, who.purse) for who in party.characters] == [
        ("Ann", "Osric", 10_00),
        ("Bo", "Edda", 30_00),
        ("Cy", "Nix", 0),
    ]
    assert sorted(item.name for item in items_of(campaign, party.characters[1].id)) == ["Crowbar", "Mace"]
    assert "row 3, Wat: Struck out in the workbook." in said
    assert "row 5, Ilvessa: Struck out in the workbook." in said
    assert "Struck out, and left out: “Ilvessa” and “50”." in said
    assert "Comments on cells are not imported." in said


def test_a_struck_price_gives_way_to_the_one_after_it(campaign, bring):
    def write(book, sheet):
        sheet.write_column(0, 0, ["Item", "Lute"])
        sheet.write(0, 1, "Price")
        sheet.write_rich_string(1, 1, book.add_format({"font_strikeout": True}), "25", " 20")

    bring(written(write))
    assert [(goods.name, goods.price) for goods in ruleset(campaign).market.goods[-1:]] == [("Lute", 20_00)]


def test_a_struck_name_leaves_out_its_column_of_a_turned_sheet(campaign, bring):
    def write(book, sheet):
        sheet.write_column(0, 0, ["Name", "Class", "Level", "XP"])
        sheet.write_column(0, 1, ["Osric", "Fighter", 1, 10])
        sheet.write_column(1, 2, ["Thief", 1, 20])
        sheet.write(0, 2, "Wat", book.add_format({"font_strikeout": True}))

    assert "Wat: Struck out in the workbook." in bring(written(write))
    assert [who.name for who in roster(campaign).characters] == ["Osric"]


def test_what_is_struck_out_changes_nothing_round_it(campaign, bring):
    def write(book, sheet):
        struck = book.add_format({"font_strikeout": True})
        sheet.write_row(0, 0, ["Player", "Name", "Class", "Gear"])
        sheet.write_row(1, 0, ["Ann", "Osric", "Fighter"])
        sheet.write_rich_string(1, 3, "sword", struck, ", mace, ", "dagger")
        sheet.write(2, 3, "torch", struck)
        sheet.write(3, 3, "lantern")
        sheet.write_row(4, 1, ["Kay", "Thief"])
        sheet.write(5, 0, "Bo", struck)
        sheet.write_row(5, 1, ["Edda", "Cleric"])

    bring(written(write))
    party = roster(campaign)
    assert {who.name: party.player_name(who) for who in party.characters} == {"Osric": "Ann", "Kay": "Ann", "Edda": ""}
    assert [item.name for item in items_of(campaign, 1)] == ["Sword", "Dagger", "Lantern"]
