import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QTreeView, QWidget

from app.actions.items import record_item
from app.actions.sample import play_sample
from app.ui.preferences import remember
from app.ui.tabs import tabs_of
from app.ui.theme import DARK, LIGHT, TEXT_SIZES, colours, em
from app.views.stash import STASH
from rules.money import GP
from rules.sheets import ItemSheet
from tests.audience import LONG, MARKUP
from tests.screen import look, rows

FORMS = ("Add a character", "Add a note", "Graveyard", "Promote", "Leave on a delve", "House rules", "Print")


def contrast(one, other):
    """As WCAG defines it."""

    def luminance(name):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(theme):
    texts, grounds = (
        ("ink", "muted", "brass", "accent", "good", "bad"),
        ("paper", "card", "stripe", "hover", "selection"),
    )
    pairs = [(text, ground, 4.5) for text in texts for ground in grounds]
    pairs += [
        ("on_accent", "accent", 4.5),
        ("on_accent", "accent_hover", 4.5),
        ("edge", "paper", 3),
        ("edge", "card", 3),
    ]
    assert [pair for pair in pairs if contrast(getattr(theme, pair[0]), getattr(theme, pair[1])) < pair[2]] == []


def screens(ui):
    for tab in tabs_of(ui.campaign):
        look(ui, tab.title)
        yield tab.title
    for form in FORMS:
        ui.menu(form)
        yield form
        ui.top.reject()
    ui.press("L", "Enter", "A")
    for line in (f"{'W' * 100} 500", "2 idols <b>9</b> (really <i>"):
        ui.write(line)
        ui.press("Enter")
    yield "Delve"
    ui.click("Back from the delve")
    yield ui.top.windowTitle()


def showing(ui, kind):
    return [widget for widget in ui.top.findChildren(kind) if widget.isVisible()]


def test_every_control_has_a_name_and_is_reached_by_tab(ui):
    play_sample(ui.campaign)
    for screen in screens(ui):
        controls = {
            widget
            for widget in showing(ui, QWidget)
            if widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        }
        unnamed = [c for c in controls if not (c.accessibleName() or (isinstance(c, QAbstractButton) and c.text()))]
        assert unnamed == [], screen
        reached = set()
        for _ in range(len(controls) + 2):
            ui.top.focusNextChild()
            reached.add(ui.top.focusWidget())
        assert controls - reached == set(), screen


def test_no_table_of_the_sample_scrolls_sideways_at_1280_by_720(ui):
    play_sample(ui.campaign)
    wide = [
        (screen, table.accessibleName())
        for screen in screens(ui)
        for table in showing(ui, QTreeView)
        if table.horizontalScrollBar().isVisible()
    ]
    assert wide == []


@pytest.mark.parametrize("name", [MARKUP, LONG, "W" * 80])
def test_an_awkward_name_stays_text_and_everything_fits_1280_by_720(ui, gm, name):
    master = gm.character(name, player=name, purse=9_999_999 * GP, notes=name)
    for owner in (master, gm.follower(master, name, delves=1), gm.follower(master, name, class_name="Elf")):
        gm.do(record_item, owner, ItemSheet(name, price=GP, notches=1, edged=True))
    gm.character("Nyx", charisma=3)
    gm.start_session()
    look(ui)
    assert rows(ui, "Characters")[0][:2] == [name, name]
    for screen in screens(ui):
        assert ui.page.width() <= 1280 and ui.page.height() <= 720, screen
        assert ui.top.width() <= 1280 and ui.top.height() <= 750, screen
        assert not [
            label
            for label in showing(ui, QLabel)
            if name in label.text() and label.textFormat() != Qt.TextFormat.PlainText
        ]


def test_the_theme_and_the_text_size_change_at_once(ui, pair):
    menu = ui.window.menus.named["Theme"].menu()
    menu.aboutToShow.emit()
    menu.actions()[2].trigger()
    ui.press("Ctrl+=")
    assert (em(1), ui.page.turn_bar.detail.font().pixelSize()) == (15, 15)
    ui.press(*["Ctrl+="] * 6)
    assert (colours(), em(1), ui.page.turn_bar.detail.font().pixelSize()) == (DARK, 26, 26)
    ui.press("P")
    assert (ui.page.latest.isVisible(), ui.window.statusBar().currentMessage()) == (False, "Osric passes.")
    ui.press(*["Ctrl+-"] * 7)
    assert (em(1), ui.page.latest.isVisible()) == (13, True)


def test_the_largest_text_pushes_nothing_off_the_screen(ui):
    play_sample(ui.campaign)
    remember("text_size", TEXT_SIZES[-1])
    ui.window.restyle()
    ui.menu("House rules")
    page = ui.top.turn_to_procedures()
    page.open(page.rules.procedures.table[0])
    ui.settle()
    assert ui.top.size() == ui.top.size().boundedTo(ui.top.room)
    ui.top.reject()
    ui.settle()
    ui.press("F5")
    ui.click("No PIN")
    assert (ui.window.taken_over, ui.window.width()) == (True, 1280)


def test_the_party_tab_shows_only_what_is_in_use(ui, gm):
    def showing_now():
        panel = look(ui)
        hidden = [spec.title for place, spec in enumerate(panel.table.specs) if panel.table.isColumnHidden(place)]
        return hidden, panel.stash.isVisible()

    gm.character("Osric")
    assert showing_now() == (["HP", "AC"], False)
    gm.character("Nyx", hp=4)
    gm.do(record_item, STASH, ItemSheet("Idol"))
    assert showing_now() == (["AC"], True)
