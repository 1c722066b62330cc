"""Eras, and days numbered round a festival."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.calendar import Calendar
from rules.calendar_rows import Era, LeapDays, Month
from rules.house_rules import check_setting
from rules.refusal import BadInput
from rules.settings import field_at

SMALL = Calendar("Small", (Month("Frost", 10), Month("Bloom", 10)), ("Ash", "Birch", "Cedar"), year_zero=False)


def small(**changes):
    return structs.replace(SMALL, **changes)


def test_days_are_numbered_round_an_unnumbered_festival():
    calendar = small(leap_days=(LeapDays("Frost", "2", 1, 2, "Lanterns", 6, numbered=False),))
    assert [calendar.format_long(day) for day in range(5, 9)] == [
        "Cedar, 6 Frost 1",
        "1 Lanterns 1",
        "2 Lanterns 1",
        "Ash, 7 Frost 1",
    ]
    assert [calendar.day_number(1, 0, 7), calendar.day_number(1, 0, 2, "Lanterns")] == [8, 7]
    for date, reason in [
        ((1, 0, 11), "Frost has 10 days in 1."),
        ((1, 0, 3, "Lanterns"), "Lanterns has 2 days in 1."),
        ((2, 0, 1, "Lanterns"), "There is no Lanterns in 2."),
    ]:
        with pytest.raises(BadInput, match=reason):
            calendar.day_number(*date)


def test_a_festival_takes_a_number_unless_told_otherwise():
    calendar = small(leap_days=(LeapDays("Frost", "1", festival="Lanterns", after=6),))
    assert [calendar.format_short(day) for day in range(5, 8)] == ["6 Frost", "Lanterns", "8 Frost"]


def test_a_months_days_may_count_from_another_number():
    calendar = small(months=(Month("Frost", 3, first_day=0), Month("Bloom", 1, first_day=9)))
    assert [calendar.format_short(day) for day in range(4)] == ["0 Frost", "1 Frost", "2 Frost", "9 Bloom"]
    with pytest.raises(BadInput, match="Frost has days 0 to 2 in 1"):
        calendar.day_number(1, 0, 3)


def test_each_era_writes_its_years_its_own_way():
    eras = (
        Era("New Reign", 101, 11, first_year=1),
        Era("Before Kings", unsigned=True),
        Era("Age of Kings", 1),
        Era("The Long Peace", 120, first_year=0),
        Era("Return", 130, first_year=1, label="# AR"),
    )
    calendar = small(eras=eras)
    dates = [(-44, 0, 1), (101, 0, 10), (101, 1, 1), (112, 0, 1), (120, 0, 1), (131, 0, 1)]
    days = [calendar.day_number(*date) for date in dates]
    assert [calendar.format(day) for day in days] == [
        "1 Frost 44 Before Kings",
        "10 Frost 101",
        "1 Bloom, year 1 of the New Reign",
        "1 Frost, year 12 of the New Reign",
        "1 Frost, year 0 of The Long Peace",
        "1 Frost 2 AR",
    ]
    assert [calendar.format_month(day) for day in days[1:3]] == [
        "Frost, 101 · Age of Kings",
        "Bloom, year 1 of the New Reign",
    ]


def test_an_era_may_cut_the_year_before_it_short():
    calendar = small(eras=(Era("New Reign", 3, first_year=1, cut=13),))
    assert [len(calendar.days_of_year(year)) for year in (1, 2, 3)] == [20, 13, 20]
    assert [calendar.format_long(day) for day in (32, 33)] == [
        "Cedar, 3 Bloom 2",
        "Ash, 1 Frost, year 1 of the New Reign",
    ]


years = st.integers(-6, 6).filter(bool)
eras = st.builds(
    Era,
    st.just("Era"),
    years,
    st.integers(1, 20),
    st.none() | st.integers(-2, 2),
    cut=st.none() | st.integers(1, 25),
)
festivals = st.builds(
    LeapDays,
    st.sampled_from(["Frost", "Bloom"]),
    st.sampled_from(["1", "2", "3"]),
    days=st.integers(1, 2),
    festival=st.sampled_from(["", "Fools", "Lanterns"]),
    after=st.none() | st.integers(0, 10),
    numbered=st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(eras, max_size=3), st.lists(festivals, max_size=3), st.booleans())
def test_every_date_is_typed_back_to_its_day_and_the_week_never_jumps(eras, festivals, year_zero):
    calendar = small(eras=tuple(eras), leap_days=tuple(festivals), year_zero=year_zero)
    dates = {day: calendar.date(day) for day in range(-150, 150)}
    for day, date in dates.items():
        era = calendar.era_of(day)
        year = calendar.year_from_era(calendar.year_in_era(date.year, era), era)
        assert calendar.day_number(year, date.month, date.day, date.festival) == day
    weekdays = [date.weekday for date in dates.values() if date.weekday is not None]
    assert {(after - before) % 3 for before, after in pairwise(weekdays)} == {1}
    assert (dates[0].year, dates[0].month) == (1, 0)


@pytest.mark.parametrize(
    ("eras", "reason"),
    [
        ([Era("A", 5), Era("B", 5)], "A starts on that day too."),
        ([Era("A"), Era("B")], "A starts on that day too."),
        ([Era("A", 0)], "This calendar has no year 0."),
        ([Era("A", 5, 21)], "That year has 20 days."),
        ([Era("A", 5, label="AR")], "Put # where the year's number goes."),
        ([Era("A", first_year=1)], "Give the year in which it starts."),
        ([Era("A", cut=1)], "Give the year in which it starts."),
        ([Era("A", 5, cut=21)], "The year before has only 20 days."),
    ],
)
def test_an_era_that_makes_no_sense_is_refused(eras, reason):
    with pytest.raises(BadInput, match=reason):
        check_setting(field_at(("calendar",)), small(eras=tuple(eras)), ("calendar",))


@pytest.mark.parametrize(("start", "later", "year"), [(100, (), 44), (-100, (), -44), (100, (Era("New", 1),), -44)])
def test_a_year_with_no_minus_is_read_within_its_era_and_near_the_campaign(start, later, year):
    calendar = small(eras=(old := Era("Old", unsigned=True), *later), start_year=start)
    assert calendar.year_from_era(44, old) == year
