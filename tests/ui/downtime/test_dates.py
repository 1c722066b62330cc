import pytest

from app.views.base import format_day
from rules.calendar import Calendar
from rules.calendar_rows import Era, LeapDays, Month

REIGNS = Calendar(
    "Reigns",
    (Month("Frost", 10), Month("Bloom", 10)),
    ("Ash", "Birch", "Cedar", "Elm", "Fir"),
    (LeapDays("Frost", "1", festival="Lantern Night", after=6, numbered=False),),
    start_year=100,
    eras=(Era("Old Kings", unsigned=True), Era("Founding", 1), Era("New Reign", 101, first_year=1)),
)


@pytest.mark.parametrize(
    ("typed", "day", "written"),
    [
        ({"day": 7}, 7, "7 Frost 100"),
        ({"month": "Lantern Night", "era": "New Reign", "year": 2}, 48, "Lantern Night, year 2 of the New Reign"),
        ({"era": "Old Kings", "year": 3}, -103 * 21, "1 Frost 3 Old Kings"),
    ],
)
def test_a_date_is_typed_as_it_is_written(gm, tab, typed, day, written):
    gm.house_rule("calendar", REIGNS)
    tab.panel.ask_date_to_set()
    tab.fill(**typed)
    tab.press("Set the date")
    assert (gm.today, format_day(gm.campaign, gm.today)) == (day, written)
    tab.panel.ask_date_to_set()
    assert tab.dialog.reading.text().endswith(f"{written}: today")


def test_a_calendar_without_eras_asks_for_none(tab):
    tab.panel.ask_date_to_set()
    assert list(tab.dialog.form.editors) == ["day", "month", "year"]


def test_the_month_view_names_the_era_and_the_festival(gm, tab):
    gm.house_rule("calendar", REIGNS)
    tab.panel.view.setCurrentText("Month view")
    month, shown = tab.panel.month_view, []
    for day in (6, 28):
        month.pick(day)
        shown.append((month.title.text(), month.date.text()))
    assert shown == [("Frost, 100 · Founding", "Lantern Night"), ("Frost, year 1 of the New Reign", "Birch 7 Frost")]
