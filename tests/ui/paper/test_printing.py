import re
import shutil
import subprocess
from itertools import pairwise

import pytest
from msgspec import structs
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QGuiApplication, QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QLineEdit

from app.actions import chronicle, delve, market, session
from app.exchange.printouts.documents import Document, Request, Who, printout
from app.exchange.printouts.templates import hp_boxes
from app.ui.paper.pages import pages
from app.ui.widgets import keys
from app.views.base import ruleset
from rules.money import GP
from tests.audience import LONG, MARKUP, crowd
from tests.downtime import DowntimeGM
from tests.patience import wait_until

A4, LETTER = QSizeF(595, 842), QSizeF(612, 792)
NAMES = (LONG, MARKUP, "Brand", "Aldith", "Emmet", "Magpie", "Vesper", "Thrain")


def pages_of(campaign, request, paper):
    return list(pages(printout(campaign, request), "", paper))


def text_of(laid_out):
    return "\n".join(part.document.toPlainText() for page in laid_out for part in page.parts if part.index == 0)


@pytest.fixture
def dialog(ui, gm):
    crowd(gm, NAMES)
    gm.do(chronicle.add_note, chronicle.Note("SECRET clue"))
    ui.runner.changed.emit()
    ui.press("Ctrl+P")
    return ui.top


@pytest.fixture
def save(dialog, qtbot):
    def as_pdf(path):
        dialog.save_pdf(path)
        wait_until(qtbot, lambda: not dialog.busy)
        return dialog.outcome.text()

    return as_pdf


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_a_pdf_is_on_the_paper_chosen(ui, dialog, save, tmp_path, paper, size):
    ui.fill({"Paper": paper})
    assert save(tmp_path / "roster.pdf") == "2 pages saved as roster.pdf."
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", (tmp_path / "roster.pdf").read_bytes())
    assert [(float(width), float(height)) for width, height in boxes] == [size, size]
    ui.press("Esc", "Ctrl+P")
    assert ui.top.paper.value == paper


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_another_reader_finds_the_pdf_sound_and_the_names_as_typed(save, tmp_path):
    save(tmp_path / "roster.pdf")
    read = subprocess.run(["pdftotext", "-raw", tmp_path / "roster.pdf", "-"], capture_output=True, encoding="utf-8")
    letters = "".join(read.stdout.split())
    assert (read.stderr, MARKUP in letters, LONG.replace(" ", "") in letters) == ("", True, True)
    assert letters.count("□") == 8 * 12 + 30 * 4


def test_the_chooser_offers_a_name_and_saves_there(ui, dialog, qtbot, tmp_path):
    ui.click("Save as PDF")
    assert ui.top.findChild(QLineEdit, "fileNameEdit").text() == "Test roster.pdf"
    ui.top.accept()
    wait_until(qtbot, lambda: dialog.outcome.text() == "2 pages saved as Test roster.pdf.")
    assert (tmp_path / "Test roster.pdf").read_bytes().startswith(b"%PDF")


def test_the_copy_is_the_players_each_time_the_dialog_opens(ui, dialog):
    ui.fill({"Printout": "Chronicle"})
    assert "SECRET" not in text_of(dialog.preview.pages)
    ui.fill({"For": "The GM"})
    assert "GM only: Note: SECRET clue" in text_of(dialog.preview.pages)
    assert dialog.preview.pages[0].footer == "Test · Chronicle of session 1 · GM's copy"
    ui.press("Esc", "Ctrl+8", "Ctrl+P")
    assert ui.top.request == Request(Document.CHRONICLE, session=1)


def test_a_file_that_cannot_be_written_is_told_and_nothing_is_lost(gm, save, tmp_path):
    assert save(tmp_path / "nowhere" / "roster.pdf").startswith("roster.pdf cannot be saved: ")
    before = gm.campaign.path.read_bytes()
    assert save(gm.campaign.path).startswith("Test.basetown is not a PDF, so it is left alone.")
    assert gm.campaign.path.read_bytes() == before


def test_stopping_leaves_the_old_pdf(dialog, tmp_path):
    (path := tmp_path / "roster.pdf").write_bytes(b"old")
    dialog.save_pdf(path)
    dialog._step()
    dialog.leave.click()
    assert (dialog.outcome.text(), dialog.isVisible(), path.read_bytes()) == ("Stopped.", True, b"old")


@pytest.mark.parametrize(("wanted", "told"), [("2", "1 page printed."), ("9", "The printout has no such pages.")])
def test_a_printer_gets_the_pages_asked_for(dialog, qtbot, tmp_path, wanted, told):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageRanges(QPageRanges.fromString(wanted))
    dialog.print_on(printer)
    wait_until(qtbot, lambda: not dialog.busy)
    assert (dialog.outcome.text(), (tmp_path / "printed.pdf").exists()) == (told, wanted == "2")


@pytest.mark.parametrize("document", [Document.ROSTER, Document.DOWNTIME, Document.CHRONICLE])
@pytest.mark.parametrize("for_gm", [False, True])
def test_awkward_names_print_as_typed_within_the_margins(qapp, gm, document, for_gm):
    crowd(gm, NAMES)
    gm.follower(8, "W" * 80)
    laid_out = pages_of(gm.campaign, Request(document, for_gm=for_gm), A4)
    assert LONG in text_of(laid_out)
    assert MARKUP in text_of(laid_out)
    documents = [part.document for page in laid_out for part in page.parts]
    assert all(each.size().width() <= each.pageSize().width() + 1 for each in documents)


def extent(part):
    """The top and bottom of its text, from the top of its page."""
    document, above = part.document, part.index * part.document.pageSize().height()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    rects = [document.documentLayout().blockBoundingRect(block) for block in blocks if block.text()]
    return min(rect.top() for rect in rects) - above, max(rect.bottom() for rect in rects) - above


def test_cards_follow_on_a_page_and_only_a_long_one_is_split(qapp, gm):
    crowd(gm, NAMES)
    for number in range(40):
        gm.follower(3, f"Porter {number}")
    laid_out = pages_of(gm.campaign, Request(Document.ROSTER), A4)
    split = {part.document.toPlainText().split()[0] for page in laid_out for part in page.parts if part.index}
    gaps = [extent(below)[0] - extent(above)[1] for page in laid_out for above, below in pairwise(page.parts)]
    assert (split, [10 < gap < 30 for gap in gaps]) == ({"Brand"}, [True] * 7)


def test_the_delves_roster_has_those_who_went_with_stat_lines_and_hp_boxes(qapp, gm):
    osric = gm.character("Osric", player="Ann", hp=7, ac=3, weapon="Sword", purse=50 * GP)
    gm.character("Nyx")
    wat = gm.follower(osric, "Wat", hp=3)
    gm.follower(osric, "Idle", hp=3)
    gm.start_session()
    gm.do(delve.leave_on_delve, [osric, wat])
    text = text_of(pages_of(gm.campaign, Request(Document.ROSTER, who=Who.BELOW), A4))
    assert [line.strip() for line in text.split("\n") if line.strip()][3:] == [
        *(
            "Osric  Fighter 1 · Ann",
            "Sword · 2 of 4 followers",
            "On the delve · Caller, Quartermaster, Sergeant, Chronicler",
            "Lawful · Cha 10",
        ),
        *("7 hp · AC 3", "□□□□□ □□"),
        *("Wat  archer · bow 1d6", "Fee 5 gp", "3 hp · AC 7", "□□□"),
    ]
    assert hp_boxes(1000).endswith("□□□□□ +880")


@pytest.mark.parametrize("paper", [A4, LETTER], ids=["A4", "Letter"])
def test_the_price_list_is_one_page_and_a_long_one_loses_nothing(ui, gm, paper):
    assert len(pages_of(gm.campaign, Request(Document.PRICES), paper)) == 1
    goods = ruleset(gm.campaign).market.goods
    gm.house_rule("market.goods", (*goods, *(structs.replace(goods[-1], name=f"Curio {n}") for n in range(300))))
    text = text_of(pages_of(gm.campaign, Request(Document.PRICES), paper))
    assert re.findall(r"Curio (\d+)", text) == [str(n) for n in range(300)]


def test_the_chronicle_prints_one_session_or_all(qapp, gm):
    gm.character()
    for _ in range(14):
        gm.start_session()
        gm.do(session.end_session)
    for number, expected in ((3, [3]), (None, range(1, 15))):
        text = text_of(pages_of(gm.campaign, Request(Document.CHRONICLE, session=number), A4))
        assert re.findall(r"Session (\d+) begins", text) == [str(n) for n in expected]


def test_copy_recap(ui, gm):
    QGuiApplication.clipboard().setText("as it was")
    ui.press("Ctrl+Shift+C")
    assert ui.window.statusBar().currentMessage() == "There is nothing to recap yet."
    assert QGuiApplication.clipboard().text() == "as it was"
    who = gm.character(MARKUP, player="Ann", purse=50 * GP)
    gm.start_session()
    gm.do(market.buy, who, {"Oil": 2}, dice={"shortage": [3]})
    gm.do(chronicle.add_note, chronicle.Note("SECRET clue"))
    gm.do(chronicle.add_note, chronicle.Note("Mind the step", chronicle.NoteKind.QUOTE, secret=False))
    gm.do(session.end_session)
    DowntimeGM(gm.campaign).order(who, "arena")
    ui.press("Ctrl+Shift+C")
    assert QGuiApplication.clipboard().text().split("\n") == [
        "Test: session 1",
        "",
        "What happened",
        f"• Session 1 begins. Ann is Caller; the order is {MARKUP}.",
        "• Quote: Mind the step",
        "",
        "Trade",
        f"• {MARKUP} buys Oil ×2: 4 gp.",
        "",
        "It is now 1 Thaw, year 1.",
        f"• {MARKUP}: Fighting in the arena, until 8 Thaw · 7 days to go",
    ]


def test_a_macs_panel_is_run_to_its_end_and_preview_gets_the_whole_job(dialog, tmp_path, monkeypatch):
    target = tmp_path / "preview.pdf"

    def open_in_preview(panel):
        panel.printer().setOutputFileName(str(target))
        return 1

    monkeypatch.setattr(keys, "SYSTEM", "darwin")
    monkeypatch.setattr(QPrintDialog, "exec", open_in_preview)
    dialog.choose_printer()
    pdf = target.read_bytes()  # with no turn of the event loop
    sheets = len(re.findall(rb"/Type /Page\b", pdf))
    assert (pdf.rstrip()[-5:], dialog.busy, sheets > 1) == (b"%%EOF", False, True)
    assert dialog.outcome.text() == f"{sheets} pages printed."


def test_a_statement_is_saved_as_a_pdf_for_the_player_picked(ui, dialog, save, tmp_path):
    ui.fill({"For": "The GM"})
    ui.fill({"Printout": "Statement", "What it covers": "Player 2"})
    text = text_of(dialog.preview.pages)
    assert (dialog.reader.isVisible(), dialog.request.for_gm) == (False, False)
    assert [name for name in (*NAMES, "SECRET") if name in text] == ["Brand"]
    assert dialog.preview.pages[0].footer == "Test · Statement for Player 2"
    assert save(tmp_path / "brand.pdf") == "1 page saved as brand.pdf."
