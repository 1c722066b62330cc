"""Each tool's own way of counting. Expected weekdays are worked out in the comments, by that tool's rules."""

import json

import pytest

from app.actions.downtime.clock import set_date
from app.exchange.calendars.planning import calendar_planner
from app.exchange.questions import ImportQuestions
from app.views.base import ruleset, today
from app.views.downtime.notes import notes_between
from tests.exchange.test_calendars import fantasy, month, note, notes, year_lengths

WEEK = [{"name": name} for name in ("Ash", "Birch", "Cedar", "Elm", "Fir")]
TWO_MONTHS = [{"name": "Frost", "length": 10}, {"name": "Bloom", "length": 10}]


def days(campaign, first, stop):
    """From today."""
    return [ruleset(campaign).calendar.format_long(today(campaign) + day) for day in range(first, stop)]


def skipped(summary):
    return [line.removeprefix("Skipped ").split(":")[0] for line in summary.splitlines() if line.startswith("Skipped")]


def simple(months=None, today=(10, 0, 0), notes=(), **more):
    months = months or [month("Frost", 10, 11), month("Bloom", 10)]
    date = dict(zip(("year", "month", "day"), today, strict=True))
    return {"calendar": {"currentDate": date, "months": months, "weekdays": WEEK, **more}, "notes": list(notes)}


@pytest.mark.parametrize(
    ("start", "zero", "year", "weekday"),
    [
        (0, 0, 10, "Elm"),  # 200 days, the leap days of 4 and 8, and one for year 0
        (1, 0, 10, "Fir"),  # The leap days of 1, 5 and 9, and still one for year 0
        (0, 4, 10, "Cedar"),  # 120 days, and the leap days of 4 and 8
        (0, 12, 10, "Ash"),  # 40 days back, with no leap day
    ],
)
def test_simple_calendars_weekday_is_kept_even_where_it_miscounts(bring, start, zero, year, weekday):
    leap = {"rule": "custom", "customMod": 4, "startingYear": start}
    assert f"Today is {weekday}, 1 Frost 10." in bring(
        simple(today=(year, 0, 0), leapYear=leap, year={"yearZero": zero})
    )


@pytest.mark.parametrize(("offset", "after"), [(6, 7), (7, 8)])
def test_a_month_split_round_a_festival_is_joined(campaign, bring, offset, after):
    halves = month("Frost", 6), month("Frost", 4, numericRepresentationOffset=offset)
    months = [halves[0], month("Lantern Night", 1, intercalary=True), halves[1], month("Bloom", 10)]
    bring(simple(months, (10, 2, 0), [note("Lamps", (10, 1, 0)), note("Sowing", (10, 3, 1))]))
    assert days(campaign, -2, 1) == ["Ash, 6 Frost 10", "Lantern Night 10", f"Birch, {after} Frost 10"]
    assert [(date, text) for date, text, *_ in notes(campaign)] == [
        ("Lantern Night 10", "Lamps"),
        ("2 Bloom 10", "Sowing"),
    ]


def test_a_yearly_note_keeps_its_number_after_a_leap_festival(campaign, bring):
    months = [
        month("Frost", 6),
        month("Leap", 0, 1, intercalary=True),
        month("Frost", 4, numericRepresentationOffset=6),
    ]
    bring(simple(months, notes=[note("Fair", (10, 2, 0), 3)], leapYear={"rule": "custom", "customMod": 4}))
    found = map(ruleset(campaign).calendar.format, notes_between(campaign, 0, 31))
    assert list(found) == ["7 Frost 10", "7 Frost 11", "7 Frost 12"]


def test_halves_that_cannot_be_joined_keep_their_numbers_and_are_listed(bring):
    between = month("Feast", 1, intercalary=True, intercalaryInclude=True)
    summary = bring(simple([month("Frost", 6), between, month("Frost", 4, numericRepresentationOffset=6)], (10, 2, 1)))
    assert ("8 Frost (2) 10." in summary, skipped(summary)) == (True, ["The repeated name Frost"])


@pytest.mark.parametrize(("repeats", "first"), [(1, "3 Frost 10"), (2, "3 Frost 10"), (3, "3 Bloom 10")])
def test_a_repeating_note_dated_later_falls_from_the_start_and_comes_in_once(campaign, bring, repeats, first):
    fair = note("Goose fair", (15, 1, 2), repeats)
    bring(simple(notes=[fair]))
    bring(simple(today=(16, 0, 0), notes=[fair]))
    assert [date for date, *_ in notes(campaign)] == [first]


def test_simple_calendar_reborn_keeps_its_notes(campaign, bring):
    debt = note("Debt", (10, 1, 0))
    debt["flags"] = {"foundryvtt-simple-calendar-reborn": debt["flags"]["foundryvtt-simple-calendar"]}
    summary = bring(simple() | {"notes": {"default": [debt], "gone": [debt, debt]}})
    assert (notes(campaign), skipped(summary)) == ([("1 Bloom 10", "Debt", "never", True)], ["2 notes"])


def test_a_file_of_several_calendars_asks_which(campaign, refusal):
    document = {"calendars": [simple(name=name)["calendar"] for name in ("Elves", "Men")]}
    assert "Which of its calendars? It may be: Elves or Men." in refusal(document, "both.json")
    plan = calendar_planner(document)(campaign, ImportQuestions({"Which of its calendars?": "Men"}))
    assert plan.lines[0].detail == "Men: 20 days in 10, in weeks of 5 days"


def small_fantasy(today, eras=(), year_zero=False, **year_data):
    file = fantasy(**{"first_day": 1, "timespans": TWO_MONTHS, "leap_days": []} | year_data)
    file["static_data"] |= {"eras": eras, "settings": {"year_zero_exists": year_zero}}
    return file | {"dynamic_data": dict(zip(("year", "timespan", "day", "epoch"), today, strict=False))}


def era(name, date, formatting="", **settings):
    date = dict(zip(("year", "timespan", "day"), date, strict=True))
    return {"name": name, "date": date, "formatting": formatting, "settings": settings}


@pytest.mark.parametrize(
    ("offset", "year_zero", "lengths"),
    [(0, False, {4: 15, 8: 16, 12: 15, 16: 16}), (1, False, {1: 15, 5: 16, 9: 15}), (1, True, {1: 16, 5: 15, 9: 16})],
)
def test_a_leap_day_in_a_leap_month_counts_that_months_appearances(campaign, bring, offset, year_zero, lengths):
    months = [TWO_MONTHS[0], {"name": "Spare", "length": 5, "interval": 4, "offset": offset}]
    bring(small_fantasy((3, 0, 1), (), year_zero, timespans=months, leap_days=[{"timespan": 1, "interval": "2"}]))
    assert year_lengths(campaign, *lengths) == list(lengths.values())


def test_an_unnumbered_festival_of_fantasy_calendar_is_numbered_round(campaign, bring):
    night = {"name": "Night", "timespan": 0, "interval": "1", "intercalary": True, "day": 6, "not_numbered": True}
    assert "counts" not in bring(small_fantasy((1, 0, 8, 7), leap_days=[night]))
    assert days(campaign, -2, 1) == ["Cedar, 6 Frost 1", "Night 1", "Ash, 7 Frost 1"]


@pytest.mark.parametrize(
    ("later", "written"),
    [
        ([], ", year 12 of the New Reign"),
        ([era("Peace", (110, 0, 1), "Year {{era_year}} - {{era_name}}")], ", year 12 of the Peace"),
        ([era("Peace", (110, 0, 1), "Year {{year}} - {{era_name}}")], " 112"),
        ([era("Peace", (110, 0, 1), "{{era_year}} AP", restart=True, use_custom_format=True)], " 3 AP"),
    ],
)
def test_fantasy_calendars_eras_write_the_year(bring, later, written):
    eras = [era("New Reign", (101, 0, 1), restart=True), *later]
    assert f"1 Frost{written}." in bring(small_fantasy((112, 0, 1, 2220), eras))


def test_an_era_that_ends_its_year_agrees_with_the_files_count_of_days(campaign, bring):
    eras = [era("New Reign", (2, 1, 3), restart=True, ends_year=True), era("Lost", (9, 0, 99))]
    summary = bring(small_fantasy((3, 0, 1, 33), eras))
    assert ("counts" in summary, skipped(summary)) == (False, ["The era Lost"])
    assert days(campaign, -1, 1) == ["Cedar, 3 Bloom 2", "Ash, 1 Frost, year 1 of the New Reign"]


def calendarium(events=(), year=3, **static):
    static = {"firstWeekDay": 1, "overflow": True, "weekdays": WEEK, "months": TWO_MONTHS} | static
    return {"name": "Small", "static": static, "current": {"year": year, "month": 1, "day": 4}, "events": events}


@pytest.mark.parametrize("wrap", [lambda one: one, lambda one: [one], lambda one: {"calendars": [one]}])
def test_calendarium_comes_in_from_an_export_or_its_data_file(bring, wrap):
    summary = bring(json.dumps(wrap(calendarium())), "data.json")
    assert summary.splitlines() == ["Calendar from Calendarium: 2 changed.", "Today is Fir, 4 Bloom 3."]


def test_calendariums_gregorian_has_the_real_weekdays(campaign, bring):
    lengths = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    terms = [{"interval": 4}, {"interval": 100, "exclusive": True}, {"interval": 400}]
    file = calendarium(
        year=2024,
        months=[{"name": f"M{number}", "length": length} for number, length in enumerate(lengths, 1)],
        weekdays=[{"name": name} for name in ("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")],
        leapDays=[{"timespan": 1, "interval": terms}],
    )
    assert bring(file).splitlines()[1:] == ["Today is Sun, 4 M2 2024."]
    assert year_lengths(campaign, 1900, 2000, 2024) == [365, 366, 366]


def test_where_calendariums_week_jumps_it_is_said(bring):
    # Years 1, 5 and 9 are leap years, but its weekdays move on after 3, 7 and 11: (1 + 40 + 13) mod 5 is 4.
    summary = bring(calendarium(leapDays=[{"timespan": 1, "interval": [{"interval": 4}], "offset": 1}]))
    assert summary.splitlines()[1:] == [
        "Today is Fir, 4 Bloom 3.",
        "Calendarium's week jumps as year 4 starts. Here it runs on, so weekdays differ from then.",
    ]


@pytest.mark.parametrize(("absolute", "written"), [(False, ", year 2 of the Flood"), (True, " 3")])
def test_calendariums_eras_restart_the_year_unless_it_shows_absolute_years(bring, absolute, written):
    flood = {"name": "Flood", "format": "{{era_name}}", "date": {"year": 2, "month": 0, "day": 1}}
    assert f"4 Bloom{written}." in bring(calendarium(eras=[flood]) | {"displayAbsoluteYear": absolute})


def test_calendariums_events_come_in_if_they_are_dates(campaign, bring):
    always = [None, None]
    dates = {
        "Once": (3, 0, 2),
        "Yearly": (always, 1, 5),
        "Older": (None, 1, 6),
        "Monthly": (always, always, 7),
        "Later": ([5, None], 0, 1),
        "Ends": ([1, 9], 0, 1),
        "Undated": (None, None, None),
    }
    events = [
        {"name": name, "date": dict(zip(("year", "month", "day"), at, strict=True))} for name, at in dates.items()
    ]
    assert skipped(bring(calendarium(events))) == ["Ends", "Undated"]
    assert {text: (date, repeats) for date, text, repeats, _ in notes(campaign)} == {
        "Once": ("2 Frost 3", "never"),
        "Yearly": ("5 Bloom 3", "yearly"),
        "Older": ("6 Bloom 3", "yearly"),
        "Monthly": ("7 Frost 3", "monthly"),
        "Later": ("1 Frost 5", "yearly"),
    }


def calendaria(**more):
    months = {"a": {"name": "Frost", "days": 7, "leapDays": 8}, "b": {"name": "Hush", "days": 1, "type": "intercalary"}}
    years = {"yearZero": 10, "firstWeekday": 1, "leapYear": {"leapStart": 0, "leapInterval": 4}}
    name = "CALENDARIA.Calendar.OldTown.Name"
    return {"name": name, "years": years, "months": {"values": months}, "days": {"values": WEEK}} | more


@pytest.mark.parametrize("older", [False, True])
def test_calendarias_festivals_are_days_of_their_month(campaign, bring, older):
    def on(day, **more):
        return ({"month": 1, "day": day} if older else {"month": 0, "dayOfMonth": day - 1}) | more

    festivals = [on(3, name="Lamps", countsForWeekday=False), on(5, name="Fair")]
    festivals += [on(8, name="Leap", countsForWeekday=False, leapYearOnly=True)]
    now = {"year": 12, "month": 0} | ({"day": 2} if older else {"dayOfMonth": 1})
    bring(calendaria(festivals=festivals, currentDate=now))
    # Years 10 and 11 have 6 weekdays each: (1 + 12 + 1) mod 5 is 4.
    assert days(campaign, 0, 3) == ["Fir, 2 Frost 12", "Lamps 12", "Ash, 4 Frost 12"]
    assert days(campaign, 6, 9) == ["Leap 12", "Hush 12", "Fir, 1 Frost 13"]
    assert (ruleset(campaign).calendar.name, year_lengths(campaign, 11, 12)) == ("Old Town", [8, 9])
    assert notes(campaign) == [("5 Frost 12", "Fair", "yearly", True)]


@pytest.mark.parametrize(("long", "written"), [("D MMMM, Y G", "10 NR"), ("D MMMM [yearInEra] G", "3 NR")])
def test_calendarias_eras_follow_its_date_formats(bring, long, written):
    eras = {"a": {"name": "New Reign", "abbreviation": "NR", "startYear": 8}}
    summary = bring(calendaria(eras=eras, dateFormats={"long": long}))
    assert f"Today is Birch, 1 Frost {written}. The file has no current date" in summary


def test_calendarias_notes_come_in_from_an_export_of_its_settings(campaign, bring):
    def written(name, **tests):
        tree = {"children": [{"field": field, "op": "==", "value": value} for field, value in tests.items()]}
        system = {"startDate": {"year": 11, "month": 0, "dayOfMonth": 2}, "conditionTree": tree if tests else None}
        return {"name": name, "content": "<p>Ale</p>", "system": system}

    noted = [written("Once"), written("Yearly", month=1, day=3), written("Moon", moonPhase=2)]
    assert skipped(bring({"settings": {}, "calendarData": calendaria(), "notes": noted})) == ["Moon"]
    assert notes(campaign) == [
        ("3 Frost 11", "Once\nAle", "never", True),
        ("3 Frost 11", "Yearly\nAle", "yearly", True),
    ]


def test_a_leap_rule_that_calendaria_counts_otherwise_is_said(bring):
    summary = bring(calendaria(leapYearConfig={"rule": "custom", "pattern": "4,5,!100"}))
    assert "The leap rule !100,5,4 is counted differently here, first in year 100." in summary


def stars(**more):
    return {
        "translations": {"de": {"label": "Klein"}, "en": {"label": "Small"}},
        "year": {"epoch": 1, "currentYear": 6, "startDay": 2, "suffix": " cy"},
        "leapYear": {"rule": "custom", "interval": 4, "offset": 2, "month": "Bloom", "extraDays": -1},
        "months": [{"name": "Frost", "days": 3}, {"name": "Bloom", "days": 10}],
        "weekdays": WEEK,
        "intercalary": [
            {"name": "Fair", "days": 2, "after": "Frost"},
            {"name": "Eve", "before": "Frost", "leapYearOnly": True, "countsForWeekdays": False},
        ],
    } | more


def test_seasons_and_stars_puts_its_intercalary_days_beside_their_months(campaign, bring):
    events = [
        {"name": "Sowing", "recurrence": {"type": "fixed", "month": 2, "day": 3}},
        {"name": "Moot", "recurrence": {"type": "ordinal", "month": 1}},
    ]
    assert skipped(bring(stars(events=events))) == ["Moot"]
    # Years 1 to 5 have 15 weekdays each, but year 2 has 14: (2 + 74) mod 5 is 1.
    assert days(campaign, 0, 2) + days(campaign, 5, 7) == [
        "Eve 6 cy",
        "Birch, 1 Frost 6 cy",
        "Ash, 2 Fair 6 cy",
        "Birch, 1 Bloom 6 cy",
    ]
    assert (ruleset(campaign).calendar.name, notes(campaign)) == ("Small", [("3 Bloom 6 cy", "Sowing", "yearly", True)])


def test_a_file_with_no_current_date_leaves_today_alone_the_second_time(gm, campaign, bring):
    bring(stars())
    gm.do(set_date, 9)
    assert (bring(stars()).split(": ")[1][:18], today(campaign)) == ("2 the same already", 9)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (stars(intercalary=[{"name": "Fair", "after": "Nowhere"}]), "“Fair” is beside a month that the calendar does"),
        (stars(year={"epoch": 0, "startDay": 0}), "missing required field currentYear"),
        ({"baseCalendar": "gregorian", "variants": {}}, "It holds only variants of a Seasons & Stars calendar."),
        ({"year_len": 365, "month_len": {}}, "It is a donjon calendar"),
        (calendarium(months=[]), "It needs at least 1 row."),
        (calendaria(days={}), "Calendar › Weekdays: It needs at least 1 row."),
    ],
)
def test_a_calendar_that_cannot_come_in_says_why(refusal, document, reason):
    assert reason in refusal(document, "calendar.json")
