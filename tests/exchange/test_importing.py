import pytest

from app.exchange.importing import import_file
from app.views.people import roster
from rules.refusal import Refused
from tests.workbooks import ods, xlsx, zipped

PRICES = [["Item", "Price"], ["Chalk", 1]]


def one_sheet(rows):
    shared = f"<sst><si><t>{'x' * 30_000}</t></si></sst>"
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return xlsx(parts={"xl/sharedStrings.xml": shared, "xl/worksheets/One.xml": sheet}, One=[])


NO_GOOD = {
    "empty": (lambda: b"", "There is nothing in it."),
    "prose": (lambda: "Dear diary, today we lost the mule.", "It is not a party sheet, price list, calendar"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "It is a picture."),
    "noise": (lambda: bytes(range(256)) * 4, "It is not text that Basetown can read."),
    "PDF": (lambda: b"%PDF-1.7\n1 0 obj", "It is a PDF. Copy its table"),
    "web page": (lambda: "<!DOCTYPE html>\n<table><tr><td>Item, Price", "It is a web page."),
    "rich text": (lambda: r"{\rtf1\ansi Item}", "It is a rich-text document."),
    "Word": (lambda: zipped({"word/document.xml": "<a/>"}), "It is a Word document."),
    "Writer": (lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "It is an OpenDocument text"),
    "Numbers": (lambda: zipped({"Index/Document.iwa": ""}), "It is a Numbers or Pages file."),
    "gzip": (lambda: b"\x1f\x8b\x08\0", "It is an archive."),
    "Foundry database": (lambda: b"\0!items!" + bytes.fromhex("57fb808b247547db"), "It is part of a Foundry database"),
    "campaign": (lambda: b"SQLite format 3\0", "It is a campaign"),
    "only a header": (lambda: "Item,Price\n", "It has no rows below the column names."),
    "no price": (lambda: "Item,Category\nChalk,Oil", "A price list needs a column for Price."),
    "no name": (lambda: "Player,Class\nAnn,F", "A party sheet needs a column for Name."),
    "too big": (lambda: b"x" * (20 * 2**20 + 1), "It is larger than 20 MB"),
    "too long": (lambda: "Item,Price\n" + "a,1\n" * 50_001, "It has more than 50,000 rows"),
    "too long a page": (lambda: "|Item|Cost|\n|-|-|\n\n" + "a " * 2**20, "It is a Markdown page of more than 2 MB"),
    "too many tables": (lambda: "|Item|Cost|\n|-|-|\n|a|1|\n\n" * 101, "It has more than 100 tables"),
    "too many goods": (lambda: "[[market.goods]]\n" * 60_000, "It has more than 50,000 rows"),
    "too many people": (lambda: "Name,Class\n" + "a,F\n" * 10_001, "It has 10,001 rows, and a campaign can have"),
    "too deep": (lambda: "[" * 100_000, "It is nested more than 100 deep"),
    "too deep inside": (lambda: '{"calendar":' + "[" * 150 + "]" * 150 + "}", "It is nested more than 100 deep"),
    "cut short": (lambda: '{"calendar": {"mon', "It is damaged or cut short."),
    "other JSON": (lambda: '{"actors": []}', "It is JSON, but not a calendar or"),
    "other zip": (lambda: zipped({"a.txt": "a"}), "It is a zip archive."),
    "cut workbook": (lambda: xlsx(One=PRICES)[:300], "It is damaged or cut short."),
    "stray cell below": (lambda: xlsx("XFD1048576", One=PRICES), "It has more than 50,000 rows"),
    "stray cell beside": (lambda: xlsx("XFD40000", One=PRICES), "It has more than 1,000 columns"),
    "old Excel": (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "It is an old Excel or Word file, or has a password."),
    "old calendar": (lambda: '{"monthSettings": []}', "It is from version 1 of Simple Calendar."),
    "repeated text": (lambda: ods([["x" * 30_000]], repeated=40_000), "It unpacks to more than 200 MB"),
    "shared text": (lambda: one_sheet('<row><c t="s"><v>0</v></c></row>' * 8000), "It unpacks to more than 200 MB"),
    "cells without places": (lambda: one_sheet('<row r="900000"><c><v>1</v></c></row>'), "It has more than 50,000"),
    "many wide sheets": (lambda: xlsx("ALL3000", One=PRICES, Two=PRICES), "It has more than 5,000,000 cells"),
    "repeated rows": (lambda: ods(PRICES, repeated=500_000), "It has more than 50,000 rows"),
}


@pytest.mark.parametrize("case", NO_GOOD)
def test_a_file_that_is_no_good_is_refused_by_name(refusal, case):
    content, reason = NO_GOOD[case]
    assert refusal(content(), "odd.dat").startswith(f"odd.dat: {reason}")


@pytest.mark.parametrize(("name", "reason"), [("home", "It is not a file."), ("gone.csv", "It cannot be read")])
def test_a_path_that_is_no_file_is_refused(campaign, tmp_path, name, reason):
    (tmp_path / "home").mkdir(exist_ok=True)
    with pytest.raises(Refused, match=f"^{name}: {reason}"):
        import_file(campaign, tmp_path / name)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Добрыня", "utf-16-le"), ("Добрыня", "cp1251"), ("Łukasz Świątek", "cp1250"), ("Zoë Müller", "cp1252")],
)
def test_names_keep_their_letters(campaign, bring, name, encoding):
    said = bring(f"Name,Player,Class,CHA\n{name},Ann,Fighter,12\n".encode(encoding))
    assert [who.name for who in roster(campaign).characters] == [name]
    assert (f"text: {name}." in said) == (encoding != "utf-16-le")


def test_an_encoding_can_be_given(campaign, refusal, tmp_path):
    sheet = "Name,Player,Class,CHA\nZoë Müller,Ann,Fighter,12\n".encode("mac-roman")
    assert refusal(sheet).endswith("Give --encoding cp1252, or --encoding mac-roman.")
    for encoding, reason in (("utf-8", "It is not utf-8 text."), ("elvish", "There is no encoding “elvish”.")):
        with pytest.raises(Refused, match=reason):
            import_file(campaign, tmp_path / "sheet.csv", encoding)
    import_file(campaign, tmp_path / "sheet.csv", "macroman")
    assert [who.name for who in roster(campaign).characters] == ["Zoë Müller"]


def test_what_was_assumed_or_passed_over_is_said(bring):
    assert "read as Western European text" in bring("Item,Price\nÉpée,3".encode("cp1252"))
    both = xlsx(Shop=PRICES, Crew=[["Name", "Class"], ["Nyx", "T"]])
    assert "The sheet “Crew” is a party sheet too." in bring(both)
    assert bring("Name,Player,Class,Cha\nNyx,Ben,T,9").splitlines()[1] == (
        "Where the sheet does not say, a new character is level 1, Neutral and without gold."
    )
