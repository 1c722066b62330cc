import datetime
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import resources
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.calendar_spans import Date
from rules.leap_years import leap_years
from rules.refusal import BadInput

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def shipped(name):
    return msgspec.toml.decode(resources.read_text(name), type=dict[str, Calendar])["calendar"]


PLAIN, GREGORIAN = shipped("ruleset/calendar.toml"), shipped("calendars/gregorian.toml")
FEASTS = Calendar(
    "Feasts",
    (Month("Dawn", 10), Month("Lamps", 1, festival=True), Month("Dusk", 10), Month("Spare", 4, every="3")),
    ("A", "B", "C"),
    (LeapDays("Dusk", "2", festival="Fools", after=2),),
)

terms = st.tuples(st.sampled_from(["", "", "!", "+", "!+"]), st.integers(1, 12)).map(lambda t: f"{t[0]}{t[1]}")
leap_rules = st.lists(terms, min_size=1, max_size=4).map(",".join)
offsets = st.integers(-5, 5)


@st.composite
def calendars(draw):
    months = [Month("Always", draw(st.integers(7, 40)))]
    for number in range(draw(st.integers(0, 4))):
        every = draw(st.just("1") | leap_rules)
        months.append(Month(f"M{number}", draw(st.integers(0, 40)), draw(st.booleans()), None, every, draw(offsets)))
    names, after = st.sampled_from([month.name for month in months]), st.none() | st.integers(0, 50)
    added = st.builds(LeapDays, names, leap_rules, offsets, st.integers(1, 3), st.sampled_from(["", "Feast"]), after)
    taken = st.builds(LeapDays, st.just("Always"), leap_rules, offsets, st.integers(-2, -1))
    return Calendar(
        "Generated",
        tuple(draw(st.permutations(months))),
        tuple("abcdefghij"[: draw(st.integers(1, 10))]),
        tuple(draw(st.lists(added | taken, max_size=3))),
        year_zero=draw(st.booleans()),
        start_year=draw(st.integers(1, 3000)),
        start_day=draw(st.integers(1, 5)),
    )


@quick
@given(calendars(), st.integers(-800_000, 800_000))
def test_a_day_number_becomes_a_date_and_comes_back(calendar, day):
    date = calendar.date(day)
    assert calendar.day_number(date.year, date.month, date.day) == day


@quick
@given(calendars(), st.integers(-4, -1) | st.integers(1, 900_000))
def test_years_follow_each_other_and_the_week_runs_on(calendar, year):
    start = calendar.days_of_year(year).start
    dates = [calendar.date(day) for day in range(start - 1, start + 400)]
    named = [(date.year, date.month, date.day) for date in dates]
    assert named == sorted(set(named))
    assert all(date.day in (1, before.day + 1) for before, date in pairwise(dates))
    weekdays = [date.weekday for date in dates if date.weekday is not None]
    assert weekdays == [(weekdays[0] + n) % len(calendar.weekdays) for n in range(len(weekdays))]


@quick
@given(leap_rules, offsets)
def test_the_first_term_that_divides_the_year_decides(rule, offset):
    def leaps(year):
        fitting = [t for t in rule.split(",") if (year - (0 if "+" in t else offset)) % int(t.lstrip("!+")) == 0]
        return int(bool(fitting) and "!" not in fitting[0])

    picked = leap_years(rule, offset)
    assert [picked.at(year) for year in range(-30, 90)] == [leaps(year) for year in range(-30, 90)]
    assert picked.before(90) - picked.before(-30) == sum(map(leaps, range(-30, 90)))


@settings(quick, max_examples=300)
@given(st.dates())
def test_the_gregorian_agrees_with_datetime(real):
    day = (real - datetime.date(1200, 1, 1)).days
    assert GREGORIAN.date(day) == Date(real.year, real.month - 1, real.day, real.weekday())
    assert GREGORIAN.day_number(real.year, real.month - 1, real.day) == day


def test_spelling():
    assert PLAIN.format(0) == "1 Thaw, year 1"
    assert PLAIN.format(2 * 336 + 8) == "9 Thaw, year 3"
    assert PLAIN.format_short(28) == "1 Sowing"
    assert GREGORIAN.format(59) == "29 February 1200"
    assert GREGORIAN.format(GREGORIAN.day_number(1, 0, 1) - 1) == "31 December −1"


def test_festivals_stand_outside_the_week():
    days = range(FEASTS.day_number(2, 0, 10), FEASTS.day_number(2, 2, 5))
    assert [(FEASTS.format_short(day), FEASTS.weekday_name(day)) for day in days] == [
        ("10 Dawn", "C"), ("Lamps", ""), ("1 Dusk", "A"), ("2 Dusk", "B"), ("Fools", ""), ("4 Dusk", "C"),
    ]  # fmt: skip
    assert [len(FEASTS.days_of_year(year)) for year in (1, 2, 3, 6)] == [21, 22, 25, 26]


@pytest.mark.parametrize(("restart", "weekday"), [(False, "B"), (True, "A")])
def test_a_month_may_restart_the_week(restart, weekday):
    assert msgspec.structs.replace(FEASTS, weeks_restart=restart).weekday_name(11) == weekday


def test_a_shifted_calendar_renames_a_day():
    assert GREGORIAN.format(100) == "10 April 1200"
    shifted = GREGORIAN.calling(100, GREGORIAN.day_number(2022, 1, 1))
    assert (shifted.format(100), shifted.weekday_name(100)) == ("1 February 2022", "Tuesday")


@pytest.mark.parametrize(
    ("calendar", "date", "reason"),
    [
        (GREGORIAN, (1900, 1, 29), "February has 28 days in 1900."),
        (GREGORIAN, (0, 0, 1), "This calendar has no year 0."),
        (PLAIN, (1, 12, 1), "This calendar has 12 months."),
        (PLAIN, (10**7, 0, 1), "Years run from −1,000,000 to 1,000,000."),
        (FEASTS, (1, 3, 1), "There is no Spare in 1."),
    ],
)
def test_a_date_that_does_not_exist_is_refused(calendar, date, reason):
    with pytest.raises(BadInput) as refused:
        calendar.day_number(*date)
    assert str(refused.value) == reason
