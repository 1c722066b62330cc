from fractions import Fraction
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from app.actions.downtime import clock
from app.actions.downtime.notes import add_dated_note
from app.ui.downtime.month import lay_out
from app.ui.downtime.order_form import OrderDialog
from app.ui.downtime.report import ReportDialog
from app.ui.prompts import Prompt
from app.views.base import format_day, next_undo
from app.views.downtime.agenda import agenda
from app.views.downtime.notes import notes_between
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.orders import order
from app.views.people import items_of
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.training import TrainingPlan
from rules.money import GP
from tests.gm import dump
from tests.patience import wait_until

DRILL = MilitiaPlan(4, "spear", emergency=True)
LEFT = Qt.MouseButton.LeftButton


def starts(gm, person_id):
    return [(planned.run.order.activity, planned.start) for planned in agenda(gm.campaign, person_id).orders]


def test_a_click_on_a_free_stretch_gives_an_order_that_can_be_dragged_and_cancelled(gm, tab, qtbot):
    osric = gm.character()
    tab.panel.refresh()
    tab.click(osric, 10, Qt.KeyboardModifier.ShiftModifier)
    tab.press("Give the order")
    assert starts(gm, osric) == [("arena", 10)]
    viewport = tab.timeline.viewport()
    qtbot.mousePress(viewport, LEFT, pos=tab.point(osric, 12))
    qtbot.mouseMove(viewport, tab.point(osric, 17))
    qtbot.mouseRelease(viewport, LEFT, pos=tab.point(osric, 17))
    tab.click(osric, 9)
    tab.dialog.activities.pick("project")
    tab.fill(name="a hut")
    tab.press("Give the order")
    assert starts(gm, osric) == [("project", 0), ("arena", 15)]
    tab.click(osric, 16)
    tab.key("Delete")
    assert starts(gm, osric) == [("project", 0)]


def test_orders_are_given_by_keyboard_alone(gm, tab):
    gm.character()
    sly = gm.character("Sly", class_name="Thief")
    tab.panel.refresh()
    tab.key("Down")
    for _ in range(2):
        tab.key("Return")
        tab.key("R", tab.dialog.focusWidget())
        tab.key("Return", tab.dialog.focusWidget())
    assert starts(gm, sly) == [("racketeering", 0), ("racketeering", 28)]


def test_the_form_quotes_first_and_can_stay_open_for_another_order(gm, tab):
    sly = gm.character("Sly", class_name="Thief", level=5)
    tab.panel.refresh()
    tab.press("Give an order…")
    form = tab.dialog
    form.activities.pick("theft")
    tab.fill(particular="silk", times=2)
    assert form.quote.odds.chances == [
        ("Stolen", Fraction(3, 10)),
        ("The thief fails, but gets away", Fraction(7, 30)),
        ("The thief is caught and charged", Fraction(7, 15)),
    ]
    assert form.quote.when.text().endswith("7 days, 2 times")
    tab.press("Give, and another")
    form.activities.pick("arena")
    assert form.guard.reason.text() == "Only fighters can do this, and Sly is not one."
    tab.press("Do it anyway")
    assert (tab.dialog, starts(gm, sly)) == (None, [("theft", 0), ("arena", 14)])


def test_bad_input_shows_beside_its_field_and_changes_nothing(gm, tab):
    gm.character()
    tab.panel.refresh()
    before = dump(gm.campaign)
    tab.press("Give an order…")
    tab.dialog.activities.pick("project")
    editors = tab.dialog.form.fields.editors
    tab.fill(days="soon")
    tab.press("Give the order")
    assert editors["days"].problem.text() == "“soon” is not a number."
    tab.fill(days=3)
    tab.press("Give the order")
    assert (editors["name"].problem.text(), dump(gm.campaign)) == ("Name is needed.", before)


def test_a_refused_order_stops_time_and_is_mended_from_the_banner(gm, tab):
    osric = gm.character()
    gm.order(osric, "project", ProjectPlan("a tower", ProjectKind.OTHER, 50 * GP), wait=3)
    tab.press("Month")
    assert (type(tab.dialog), gm.today) == (ReportDialog, 3)
    tab.press("Close")
    assert tab.panel.banner.text.text() == "Osric cannot start working on a tower. That costs 50 gp; Osric has 0 gp."
    tab.press("Review the order…")
    tab.fill(cost=0)
    tab.press("Save")
    tab.panel.banner.carry_on.click()
    assert (gm.today, gm.past_runs(osric)) == (28, [("project", 3, 10, "finished")])


def test_a_refused_order_can_be_dropped_so_that_the_next_starts(gm, tab):
    osric = gm.character()
    gm.order(osric, "project", ProjectPlan("a tower", ProjectKind.OTHER, 50 * GP), wait=3)
    gm.order(osric, "militia", DRILL)
    gm.advance(3)
    tab.panel.refresh()
    tab.press("Review the order…")
    tab.press("Drop the order")
    assert starts(gm, osric) == [("militia", 3)]


def test_cancelling_research_warns_first(gm, tab):
    nyx = gm.character("Nyx", class_name="Magic-user", purse=9000 * GP)
    gm.order(nyx, "research", ResearchPlan("Frost Lance", approved=True))
    tab.page(nyx, "Orders")
    tab.press("Cancel order")
    [(reason, anyway)] = tab.refusals
    assert (reason, len(gm.queue(nyx))) == (
        "Nyx is researching Frost Lance. Breaking off loses the 500 gp paid (the library stays). "
        "All progress on the research is lost.",
        1,
    )
    anyway()
    assert gm.queue(nyx) == []


def test_time_stops_for_each_real_die_and_is_still_one_step(gm, tab, qtbot):
    sly = gm.character(class_name="Thief")
    gm.order(sly, "theft", TheftPlan(), times=2)
    before = dump(gm.campaign)
    tab.runner.set_table_rolls(True)
    tab.press("Month")
    for day in (0, 7):
        wait_until(qtbot, lambda: isinstance(tab.dialog, Prompt))
        assert gm.today == day
        assert f"It is {format_day(gm.campaign, day + 7)}." in [each.text() for each in tab.dialog.findChildren(QLabel)]
        qtbot.keyClicks(tab.dialog.focusWidget(), "8")
        tab.key("Return", tab.dialog.focusWidget())
    wait_until(qtbot, lambda: isinstance(tab.dialog, ReportDialog))
    assert (gm.today, [past[3] for past in gm.past_runs(sly)]) == (28, ["stolen", "stolen"])
    tab.runner.undo()
    assert dump(gm.campaign) == before


@pytest.fixture
def press_during_an_advance(monkeypatch, when_shown, qtbot):
    """Holds the clock before the first `clock.carry_on`, which is the second stride, until the button is pressed."""

    def arrange(words, date):
        def press(dialog):
            wait_until(qtbot, lambda: dialog.date.text() == f"It is {date}.")
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)  # as if typed ahead
            assert dialog.isVisible()
            [found] = [each for each in dialog.findChildren(QPushButton) if each.text() == words]
            found.click()

        held, carry_on = Event(), clock.carry_on
        pressed = when_shown(press, once=held.is_set)

        def after_the_press(*arguments, **options):
            held.set()
            assert pressed.wait(30)
            return carry_on(*arguments, **options)

        monkeypatch.setattr(clock, "carry_on", after_the_press)

    return arrange


def test_a_long_advance_can_be_stopped_and_carried_on_as_one_step(gm, tab, press_during_an_advance):
    gm.order(gm.character(), "militia", DRILL, until_stopped=True)
    before = next_undo(gm.campaign)
    press_during_an_advance("Stop here  (Esc)", format_day(gm.campaign, 70))
    tab.panel.advancer.advance(1400)
    assert (gm.today, type(tab.dialog)) == (70, ReportDialog)
    tab.dialog.carry_on.click()
    assert (gm.today, tab.dialog.windowTitle()) == (1400, "1 Thaw, year 1 to " + format_day(gm.campaign, 1400))
    tab.runner.undo()
    assert (gm.today, next_undo(gm.campaign)) == (0, before)


def test_a_long_advance_can_be_stopped_with_nothing_changed(gm, tab, press_during_an_advance):
    gm.order(gm.character(), "militia", DRILL, until_stopped=True)
    before = dump(gm.campaign)
    press_during_an_advance("Stop, and go back", format_day(gm.campaign, 70))
    tab.panel.advancer.advance(14_000)
    assert (dump(gm.campaign), tab.dialog) == (before, None)


def test_going_back_undoes_nothing_that_is_not_the_advance(gm, tab, press_during_an_advance):
    gm.order(gm.character(), "militia", DRILL, until_stopped=True)
    gm.do(clock.advance, 1400, 1)
    gm.character("Brann")
    before = dump(gm.campaign)
    press_during_an_advance("Stop, and go back", format_day(gm.campaign, gm.today))
    tab.panel.advancer.carry_on()
    assert (dump(gm.campaign), tab.dialog) == (before, None)


def test_the_window_is_refreshed_once_in_an_advance_of_many_strides(gm, tab):
    gm.order(gm.character(), "militia", DRILL, until_stopped=True)
    days = []
    tab.runner.changed.connect(lambda: days.append(gm.today))
    tab.panel.advancer.advance(400)
    assert days == [400]


def test_next_result_goes_to_the_first_end(gm, tab):
    gm.order(gm.character(), "project", ProjectPlan("a hut", days=11), wait=2)
    tab.panel.refresh()
    tab.press("Next result")
    assert gm.today == 13


def test_impossible_dates_are_refused_and_setting_one_triggers_nothing(gm, tab):
    osric = gm.character()
    gm.order(osric, "militia", DRILL)
    tab.press("To a date…")
    for values, reason in (
        ({"day": 40}, "has 28 days"),
        ({"day": 1}, "only moves forward"),
        ({"year": 102}, "100 years"),
    ):
        tab.fill(**values)
        assert reason in tab.dialog.guard.reason.text() and not tab.dialog.guard.button.isEnabled()
    tab.press("Cancel")
    tab.panel.ask_date_to_set()
    tab.fill(year=3)
    tab.press("Set the date")
    assert (gm.today, gm.past_runs(osric), starts(gm, osric)) == (672, [], [("militia", 672)])


def test_the_month_view_lists_a_day_and_keeps_notes(gm, tab, qtbot):
    gm.order(gm.character(), "militia", DRILL)
    gm.do(add_dated_note, 30, "Next month")
    tab.panel.view.setCurrentText("Month view")
    month = tab.panel.month_view
    qtbot.mouseClick(month.grid, LEFT, pos=month.grid.cell(4).center())
    tab.key("Return", month.grid)
    tab.fill(text="The caravan comes")
    tab.press("Add the note")
    assert tab.cells(month.table) == [["The caravan comes (GM only)"], ["Osric: drilling 4 militia"]]
    month.table.pick_from(0)
    tab.press("Edit")
    tab.fill(secret=False)
    tab.press("Save")
    assert not notes_between(gm.campaign, 4, 5)[4][0].secret
    month.table.pick_from(0)
    tab.press("Remove")
    tab.press("›")
    assert (notes_between(gm.campaign, 0, 28), list(month.grid.happenings)) == ({}, [30])


def test_a_festival_has_a_row_to_itself():
    feast = LeapDays("Thaw", "1", festival="Feast", after=2)
    calendar = Calendar("Odd", (Month("Thaw", 5),), ("A", "B", "C"), (feast,))
    places = lay_out(calendar, calendar.month_of(0))
    assert list(places.values()) == [(0, 0), (0, 1), (1, None), (2, 2), (3, 0), (3, 1)]


def test_a_right_click_on_a_bar_offers_its_commands(gm, tab):
    osric = gm.character()
    gm.order(osric, "militia", DRILL)
    tab.panel.refresh()
    tab.click(osric, 3)
    tab.timeline.customContextMenuRequested.emit(tab.point(osric, 3))
    menu = QApplication.activePopupWidget()
    [cancel] = [action for action in menu.actions() if action.text() == "Cancel order"]
    menu.close()
    cancel.trigger()
    assert starts(gm, osric) == []


def test_a_pupil_shows_the_lessons_that_are_planned(gm, tab):
    osric = gm.character(level=3, purse=900 * GP)
    hob = gm.follower(osric, "Hob", class_name="Fighter")
    gm.order(osric, "militia", DRILL)
    gm.order(osric, "training", TrainingPlan((hob,)))
    tab.panel.refresh()
    assert [(bar.doing, bar.start, bar.end) for bar in tab.timeline.scene.lanes[1].bars] == [
        ("training under Osric", 7, 35)
    ]


def test_the_report_marks_a_total_that_counts_a_secret(gm, tab):
    sly, osric = gm.character("Sly", class_name="Thief"), gm.character(purse=50 * GP)
    gm.order(sly, "racketeering")
    gm.order(osric, "project", ProjectPlan("Censer", ProjectKind.MAGIC_ITEM, 50 * GP))
    tab.panel.refresh()
    tab.press("Month")
    lines = [" ".join(line.split()) for line in tab.dialog.page.toPlainText().splitlines()]
    assert "Sly +100 gp (counting secrets)" in lines
    assert [(item.name, item.price) for item in items_of(gm.campaign, osric)] == [("Censer", 50 * GP)]


def test_the_timeline_is_leafed_through_by_button_and_walked_by_key(gm, tab):
    osric = gm.character()
    tab.panel.refresh()
    firsts = []
    for text in ("›", "›", "‹", "Today"):
        tab.press(text)
        firsts.append(tab.timeline.scene.first)
    assert firsts == [28, 56, 28, 0]
    for key in ("Right", "Right", "Right", "Left", "Return"):
        tab.key(key)
    tab.press("Give the order")
    assert starts(gm, osric) == [("arena", 2)]


def test_a_double_click_on_a_waiting_bar_opens_its_order(gm, tab, qtbot):
    osric = gm.character()
    tab.order(osric, "project", name="Well", cost=1, wait=3)
    qtbot.mouseDClick(tab.timeline.viewport(), LEFT, pos=tab.point(osric, 3))
    tab.fill(wait=5)
    tab.dialog.guard.button.click()
    assert starts(gm, osric) == [("project", 5)]


def test_the_outlined_bar_and_the_picked_row_are_one_order(gm, tab, qtbot):
    osric = gm.character(purse=500 * GP)
    first, second = (gm.order(osric, "project", ProjectPlan(name, ProjectKind.BUILDING, GP, 7)) for name in "ab")
    tab.panel.refresh()
    tab.window.activateWindow()
    assert QTest.qWaitForWindowActive(tab.window)
    pages, table = tab.panel.person_tabs.tabs, tab.panel.person_tabs.queue.table
    pages.setCurrentIndex(5)
    tab.click(osric, 10)
    pages.setCurrentIndex(0)
    assert (tab.timeline.order_id, table.current.run.order.id) == (second, second)
    table.setFocus()
    tab.key("Up", table)
    assert (tab.timeline.order_id, table.current.run.order.id) == (first, first)
    tab.timeline.setFocus()
    tab.key("Delete")
    assert (tab.timeline.order_id, [each.run.order.id for each in table.rows]) == (0, [second])


def test_the_month_view_spells_out_a_long_note(gm, ui):
    text = "The reeve's men come for the tithe, and search every barn on the east road"
    gm.do(add_dated_note, 0, text, secret=False)
    ui.runner.changed.emit()
    ui.menu("Downtime")
    ui.fill({"View": "Month view"})
    assert text in ui.text()


def test_an_emergency_lowers_the_number_of_recruits_unless_that_was_typed(gm, ui):
    OrderDialog(ui.runner, gm.character(level=4), key="militia").open()
    seen = []
    for typed in ("", "", "12"):
        ui.fill({"Recruits": typed} if typed else {})
        ui.click("Emergency")
        seen.append(ui.find(QLineEdit, "Recruits").text())
    assert seen == ["16", "40", "12"]


def test_a_lesson_is_changed_to_another_pupil_and_its_clashes_are_told(gm, ui):
    osric, bo, cy = gm.character(level=4, purse=9000_00), gm.character("Bo"), gm.character("Cy")
    lesson = gm.order(osric, "training", TrainingPlan((bo,)), wait=10)
    gm.order(cy, "militia", MilitiaPlan(5, "spear"))
    OrderDialog(ui.runner, bo, key="militia").open()
    assert "Osric is training 1 pupil from 11 Thaw, so one of the two will have to wait." in ui.text()
    ui.press("Esc")
    OrderDialog(ui.runner, osric, order=order(gm.campaign, lesson)).open()
    assert "will have to wait" not in ui.text()
    pupils = ui.top.form.lists["pupils"]
    pupils.setFocus()
    pupils.pick(cy)
    ui.press("Space")
    assert "Cy is drilling 5 militia from 1 Thaw, so one of the two will have to wait." in ui.text()


def test_two_teachers_who_book_one_pupil_are_told(gm):
    osric, al = (gm.character(name, level=4, purse=9000_00) for name in ("Osric", "Al"))
    lessons = TrainingPlan((gm.character("Bo"),))
    gm.order(osric, "training", lessons, wait=10)
    clashes = [estimate(gm.campaign, al, "training", lessons, Timing(wait=wait)).clash for wait in (0, 40)]
    assert clashes == ["Osric is training 1 pupil from 11 Thaw, so one of the two will have to wait.", ""]
