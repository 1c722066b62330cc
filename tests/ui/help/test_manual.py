import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QTextDocument
from PySide6.QtTest import QTest

import resources
from app.ui.help.manual import Manual
from app.ui.help.reader import anchor_of
from app.ui.help.sections import sections
from app.ui.preferences import remember
from app.ui.self_test.help import Beside
from app.ui.tabs import tabs_of
from app.ui.theme import DARK
from tests.screen import look

DOCS = resources.manual_folder()


def heading_at(manual):
    return anchor_of(manual.reader.textCursor().block().text())


def click_link(manual, words):
    reader = manual.reader
    cursor = reader.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=reader.cursorRect(cursor).center())


@pytest.fixture
def manual(ui, tmp_path):
    filler = "\n\nWords." * 80
    links = "[the feast](zoo.md#feeding-time), [a lost page](lost.md) and [the web](https://example.org/x)"
    (tmp_path / "index.md").write_text(f"# Start\n\nSee {links}.\n\n![A map](map.png)\n")
    (tmp_path / "zoo.md").write_text(f"# Zoo{filler}\n\n## Feeding time\n\nOwlbears eat first.{filler}")
    (tmp_path / "annex.md").write_text("# Annex\n\n```\n# not a heading\n```\n")
    picture = QImage(3000, 600, QImage.Format.Format_RGB32)
    picture.fill(QColor("#0000ff"))
    picture.save(str(tmp_path / "map.png"))
    manual = Manual(ui.window, tmp_path)
    manual.show()
    manual.turn_to("index.md")
    ui.settle()
    return manual


def test_f1_opens_one_manual_at_each_tabs_page(ui):
    for tab in tabs_of(ui.campaign):
        ui.page.go_to(tab.title)
        ui.press("F1")
        [manual] = ui.window.findChildren(Manual)
        assert (manual.page, heading_at(manual)) == (tab.manual.partition("#")[0], anchor_of(tab.title))
    ui.window.show_welcome()
    ui.press("F1")
    assert ui.find(Manual).page == "index.md"


@pytest.mark.parametrize(
    ("command", "page", "heading"),
    [
        ("Add a character", "guide.md", "party"),
        ("Add a note", "guide.md", "chronicle"),
        ("Pin a card", "today.md", "the-town-board"),
        ("Paste orders", "today.md", "orders-from-a-chat"),
        ("House rules", "house-rules.md", "house-rules"),
        ("Print", "players-and-paper.md", "printing"),
        ("About Basetown", "guide.md", "market"),
    ],
)
def test_f1_in_a_dialog_opens_its_page_over_it(ui, pair, command, page, heading):
    look(ui, "Market")
    ui.press("F1")
    ui.menu(command)
    ui.press("F1")
    [manual] = ui.window.findChildren(Manual)
    assert (manual.page, heading_at(manual), manual.parent()) == (page, heading, ui.top)


def test_f1_follows_the_page_of_the_house_rules(ui):
    ui.menu("House rules")
    ui.top.turn_to_procedures()
    ui.press("F1")
    assert ui.find(Manual).page == "procedures.md"


def test_every_place_in_the_manual_that_the_window_names_is_there():
    source = "".join(file.read_text(encoding="utf-8") for file in (DOCS.parent / "app" / "ui").rglob("*.py"))
    named = set(re.findall(r'"([a-z-]+\.md#[a-z-]+)"', source))
    assert "delves.md#the-return" in named
    assert named - {section.address for section in sections(DOCS)} == set()


@pytest.mark.parametrize("page", sorted(file.name for file in DOCS.glob("*.md")))
def test_every_link_and_picture_of_the_manual_is_there(page):
    def there(target):
        name, _, anchor = target.partition("#")
        file = DOCS / (name or page)
        if not (file.is_file() and anchor):
            return file.is_file()
        return anchor in map(anchor_of, re.findall(r"^#+ (.+)", file.read_text(encoding="utf-8"), re.MULTILINE))

    targets = re.findall(r"\]\((?!https?:)([^) ]+)\)", (DOCS / page).read_text(encoding="utf-8"))
    assert [target for target in targets if not there(target)] == []


def test_a_link_leads_to_its_heading_and_back(manual):
    click_link(manual, "the feast")
    assert (manual.page, heading_at(manual)) == ("zoo.md", "feeding-time")
    assert 0 <= manual.reader.cursorRect().top() < 40
    assert [section.title for section in manual.contents.rows] == ["Start", "Zoo", "Feeding time", "Annex"]
    manual.back.click()
    assert (manual.page, manual.back.isEnabled()) == ("index.md", False)


def test_a_link_out_of_the_manual_goes_nowhere(manual):
    click_link(manual, "a lost page")
    assert manual.remark.text() == "lost.md is not part of this manual."
    click_link(manual, "the web")
    assert (manual.page, QGuiApplication.clipboard().text()) == ("index.md", "https://example.org/x")


def test_a_wide_picture_is_shown_within_the_page(manual):
    shown = manual.reader.viewport().grab().toImage()
    assert shown.pixelColor(shown.width() // 2, 170).name() == "#0000ff"
    assert manual.reader.horizontalScrollBar().maximum() == 0


def test_search(ui, manual, tmp_path):
    beside = Beside(ui.window, tmp_path)
    beside.press("Ctrl+F")
    beside.write("OWLBEARS eat")
    assert [section.address for section in manual.contents.rows] == ["zoo.md#feeding-time"]
    assert heading_at(manual) == "feeding-time"
    beside.write(" gnomes")
    assert "Nothing in the manual has those words." in beside.text()


def test_an_open_manual_follows_the_theme(ui, manual):
    remember("theme", "Dark")
    ui.window.restyle()
    ui.settle()
    title = manual.reader.document().find("Start", 0, QTextDocument.FindFlag.FindCaseSensitively)
    assert (title.charFormat().foreground().color().name(), manual.back.isEnabled()) == (DARK.ink, False)
