"""Importable files with random contents."""

import csv
import io
import json


def _sheet(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def party_sheet(values):
    pick = values.random.choice
    rows = [
        (
            values.text(),
            values.text(),
            pick(("Fighter", "MU", "thief", "Elf")),
            values.number(1, 100, 5),
            values.number(3, 18, 15),
            pick(("L", "Neutral", "chaotic")),
            f"{values.number(0, 10**9, 900)} gp",
        )
        for _ in range(pick((1, 2, 3)))
    ]
    return _sheet([("Name", "Player", "Class", "Level", "Cha", "Alignment", "Gold"), *rows])


def price_list(values):
    categories = ("Weapons", "Rope", "", "Livestock")
    rows = [(values.text(), values.random.choice(categories), f"{values.number(0, 10**9, 90)} sp") for _ in range(3)]
    return _sheet([("Item", "Category", "Price"), *rows])


def _months(values):
    return [(f"{values.text(100)} {n}", values.number(1, 1000, 40)) for n in range(values.random.randint(1, 14))]


def simple_calendar(values):
    months = [
        {
            "name": name,
            "numberOfDays": days,
            "numberOfLeapYearDays": days + values.chance(0.2),
            "intercalary": values.chance(0.1),
        }
        for name, days in _months(values)
    ]
    calendar = {
        "name": values.text(),
        "months": months,
        "weekdays": _weekdays(values),
        "leapYear": {
            "rule": values.random.choice(("none", "gregorian", "custom")),
            "customMod": values.number(1, 99, 7),
        },
        "year": {"numericRepresentation": 12, "firstWeekday": 0, "yearZero": 0, "postfix": " AU"},
        "currentDate": {"year": values.number(-9999, 999_999, 2000), "month": 0, "day": 0},
    }
    return json.dumps({"exportVersion": 2, "calendars": [calendar], "notes": {}})


def fantasy_calendar(values):
    year = {
        "first_day": 1,
        "overflow": values.chance(0.5),
        "global_week": [f"Day {n}" for n in range(values.number(1, 100, 9))],
        "timespans": [
            {"name": name, "type": "month", "length": days, "interval": 1, "offset": 0}
            for name, days in _months(values)
        ],
        "leap_days": [{"name": "Leap", "intercalary": values.chance(0.5), "timespan": 0, "interval": "400,!100,4"}],
    }
    return json.dumps(
        {
            "name": values.text(),
            "static_data": {"year_data": year, "settings": {"year_zero_exists": values.chance(0.5)}},
            "dynamic_data": {"year": values.number(1, 999_999, 2000), "timespan": 0, "day": 1},
            "events": [{"name": values.text(), "description": "<p>Feast</p>", "data": {"date": [3, 0, 1]}}],
        }
    )


def _weekdays(values):
    return [{"name": f"Day {n}"} for n in range(values.number(1, 100, 9))]


def calendarium(values):
    year = values.number(1, 999_999, 2000)
    static = {
        "weekdays": _weekdays(values),
        "months": [{"name": name, "length": days} for name, days in _months(values)],
        "leapDays": [{"timespan": 0, "interval": [{"interval": 4}], "intercalary": values.chance(0.5), "after": 1}],
        "eras": [{"name": values.text(), "date": {"year": year, "month": 0, "day": 1}, "endsYear": values.chance(0.3)}],
    }
    events = [{"name": values.text(), "date": {"year": [None, None], "month": 0, "day": 1}}]
    return json.dumps({"static": static, "current": {"year": year, "month": 0, "day": 1}, "events": events})


def calendaria(values):
    return json.dumps(
        {
            "years": {"yearZero": values.number(0, 999_999, 2000), "leapYear": {"leapInterval": 4, "leapStart": 0}},
            "months": {"values": {name: {"name": name, "days": days + 1} for name, days in _months(values)}},
            "days": {"values": _weekdays(values)},
            "festivals": [{"name": values.text(), "month": 0, "dayOfMonth": 0, "countsForWeekday": values.chance(0.5)}],
            "eras": [{"name": "Reign", "abbreviation": "R", "startYear": 1}],
        }
    )


def seasons_and_stars(values):
    months = [{"name": name, "days": days} for name, days in _months(values)]
    return json.dumps(
        {
            "year": {"epoch": 0, "currentYear": values.number(-9999, 999_999, 2000), "startDay": 0},
            "months": months,
            "weekdays": _weekdays(values),
            "intercalary": [{"name": "Feast", "after": months[0]["name"], "leapYearOnly": values.chance(0.5)}],
            "events": [{"name": values.text(), "recurrence": {"type": "fixed", "month": 1, "day": 1}}],
        }
    )


MAKERS = (party_sheet, price_list, simple_calendar, fantasy_calendar, calendarium, calendaria, seasons_and_stars)
