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
        "weekdays": [{"name": f"Day {n}"} for n in range(values.number(1, 100, 9))],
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


MAKERS = (party_sheet, price_list, simple_calendar, fantasy_calendar)
