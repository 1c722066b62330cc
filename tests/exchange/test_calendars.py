import pytest
from msgspec import structs

from app.actions.downtime.clock import set_date
from app.actions.downtime.notes import NoteSheet, add_dated_note, edit_dated_note
from app.actions.house_rules import change_house_rules
from app.actions.play import undo
from app.exchange.calendars.planning import REWORDED
from app.exchange.house_rules import house_rules_toml
from app.exchange.importing import plan_import
from app.exchange.sources import read_file
from app.views.base import format_day, ruleset, today
from app.views.downtime.notes import Repeats, every_dated_note, notes_between
from rules.calendar_rows import Era, LeapDays, Month
from rules.settings import BadSetting
from tests.gm import dump, replaced


def month(name, days, leap=None, **more):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": days if leap is None else leap, **more}


def note(name, date, repeats=0, **body):
    data = {"startDate": dict(zip(("year", "month", "day"), date, strict=True)), "repeats": repeats}
    return {"name": name, "flags": {"foundryvtt-simple-calendar": {"noteData": data}}, **body}


def simple(**changes):
    return {
        "id": "one",
        "currentDate": {"year": 11, "month": 3, "day": 4},
        "months": [
            month("Rime", 20),
            month("Lamps", 1, intercalary=True),
            month("Lamps", 0, 2, intercalary=True),
            month("Glow", 21, 20),
        ],
        "leapYear": {"rule": "custom", "customMod": 4, "startingYear": 1},
        "weekdays": [{"name": name} for name in ("Ash", "Birch", "Cedar")],
        "year": {"yearZero": 10, "firstWeekday": 1, "postfix": " AU"},
        "moons": [{"name": "Pale"}],
    } | changes


def fantasy(epoch=82, events=(), **year_data):
    usual = {
        "first_day": 2,
        "global_week": ["Ash", "Birch", "Cedar"],
        "timespans": [
            {"name": "Rime", "length": 20},
            {"name": "Hush", "type": "intercalary", "length": 5, "interval": 3, "offset": 1},
            {"name": "Glow", "length": "15"},
        ],
        "leap_days": [
            {"name": "Eve", "timespan": 0, "interval": "1", "intercalary": True, "day": 0},
            {"name": "Long", "timespan": 2, "interval": "!4,2"},
        ],
    }
    return {
        "static_data": {"year_data": usual | year_data},
        "dynamic_data": {"year": 3, "timespan": 0, "day": 5, "epoch": epoch},
        "events": events,
    }


def year_lengths(campaign, *years):
    return [len(ruleset(campaign).calendar.days_of_year(year)) for year in years]


def notes(campaign):
    spell = ruleset(campaign).calendar.format
    return [(spell(note.day), note.text, note.repeats, note.secret) for note in every_dated_note(campaign)]


def test_a_simple_calendar_renames_today_and_lists_what_it_leaves(gm, campaign, bring):
    gm.do(set_date, 40)
    # Year 10 has 41 weekdays, and 24 more have passed in year 11: (1 + 41 + 24) mod 3 is 0.
    assert bring({"calendar": simple()}).splitlines() == [
        "Calendar from Simple Calendar: 2 changed and 2 skipped.",
        "Today is Ash, 5 Glow 11 AU.",
        "Skipped Moons: Pale: Basetown keeps no moons.",
        "Skipped The repeated name Lamps: That month comes in as Lamps (2).",
    ]
    calendar = ruleset(campaign).calendar
    assert today(campaign) == 40
    assert calendar.format_long(calendar.day_number(11, 0, 20) + 1) == "Lamps 11 AU"
    assert year_lengths(campaign, 12, 13) == [42, 43]


@pytest.mark.parametrize(("rule", "lengths"), [("none", [42, 42, 42]), ("gregorian", [43, 42, 43])])
def test_leap_lengths_count_only_under_a_leap_rule(campaign, bring, rule, lengths):
    bring({"calendar": simple(leapYear={"rule": rule})})
    assert year_lengths(campaign, 4, 100, 400) == lengths


def test_notes_come_in_once_as_secret_plain_text_in_the_same_step(campaign, bring):
    written = [
        note("Fair", (11, 0, 2), 3, content="<p>Ale &amp; <b>pies</b></p><script>x()</script><p>Till dusk</p>"),
        note("Debt", (11, 3, 0), pages=[{"text": {"content": "50 gp"}}]),
        note("Never", (11, 0, 25)),
    ]
    export, before = {"exportVersion": 2, "calendars": [simple()], "notes": {"one": written}}, dump(campaign)
    assert "Skipped Never: Rime has 20 days in 11 AU." in bring(export)
    assert bring(export).startswith("Calendar from Simple Calendar: 4 the same already and 3 skipped.")
    assert notes(campaign) == [
        ("3 Rime 11 AU", "Fair\nAle & pies\nTill dusk", "yearly", True),
        ("1 Glow 11 AU", "Debt\n50 gp", "never", True),
    ]
    undo(campaign)
    assert dump(campaign) == before


def test_a_later_export_of_the_same_calendar_sets_the_date(campaign, bring):
    bring({"calendar": simple()})
    bring({"calendar": simple(currentDate={"year": 11, "month": 3, "day": 10})})
    assert today(campaign) == 6


def test_a_note_that_was_reworded_here_or_there_does_not_come_in_twice(gm, campaign, bring, tmp_path):
    def export(*texts):
        fairs = [note("Fair", (11, 3, 9), content=text) for text in texts]
        return {"exportVersion": 2, "calendars": [simple()], "notes": {"one": fairs}}

    bring(export("Ale", "Pies"))
    gm.do(edit_dated_note, every_dated_note(campaign)[1].id, NoteSheet("Fair\nHot pies", secret=False, stops=True))
    assert "Note on 10 Glow 11 AU. The campaign has it in other words." in bring(export("Pies", "Ale"))
    bring(export("Poison", "Ale", "Bears"), "later.json")
    assert [text for _, text, *_ in notes(campaign)] == ["Fair\nAle", "Fair\nHot pies", "Fair\nBears"]
    plan = plan_import(campaign, read_file(tmp_path / "later.json", "", campaign), {REWORDED: "Take the file's"})
    assert plan.lines[2].detail == "Note on 10 Glow 11 AU: new words, and GM-only again"
    gm.do(plan.apply)
    assert [(each.text, each.secret, each.stops) for each in every_dated_note(campaign)] == [
        *[("Fair\nAle", True, False), ("Fair\nPoison", True, True), ("Fair\nBears", True, False)]
    ]


def edit_calendar(gm, **changes):
    rules = ruleset(gm.campaign)
    gm.do(change_house_rules, structs.replace(rules, calendar=structs.replace(rules.calendar, **changes)))


def test_a_later_export_leaves_what_the_gm_has_added_to_the_calendar(gm, campaign, bring):
    export = {"exportVersion": 2, "notes": {"one": [note("Tax", (11, 3, 9), 2), note("Fair", (11, 3, 14))]}}
    bring(export | {"calendars": [simple()]})
    feast = LeapDays("Glow", "1", festival="Mud Feast", after=6, numbered=False)
    edit_calendar(gm, leap_days=(*ruleset(campaign).calendar.leap_days, feast), eras=(Era("New Reign", 11),))
    edited, noted = ruleset(campaign).calendar, notes(campaign)
    assert [each[:2] for each in noted] == [("10 Rime 11 AU", "Tax"), ("15 Glow 11 AU", "Fair")]
    told = bring(export | {"calendars": [simple(currentDate={"year": 11, "month": 3, "day": 10})]})
    assert "differs from the campaign's: Leap days and Eras." in told
    assert (ruleset(campaign).calendar, notes(campaign)) == (edited, noted)
    assert (today(campaign), format_day(campaign, today(campaign))) == (7, "11 Glow 11 AU")


def test_a_later_export_with_a_month_more_is_taken(campaign, bring):
    bring({"calendar": simple()})
    bring({"calendar": simple(months=[*simple()["months"], month("Dusk", 9)])})
    assert (ruleset(campaign).calendar.months[-1].name, format_day(campaign, 0)) == ("Dusk", "5 Glow 11 AU")


def test_a_later_export_with_a_month_more_does_not_undo_an_edit(gm, campaign, bring):
    bring({"calendar": simple()})
    first, *others, last = ruleset(campaign).calendar.months
    edit_calendar(gm, months=(Month("Dawn", 3), first, *others, structs.replace(last, name="Ember")), leap_days=())
    assert format_day(campaign, 0) == "5 Ember 11 AU"
    later = simple(currentDate={"year": 11, "month": 3, "day": 10})
    bring({"calendar": later | {"months": [*later["months"], month("Dusk", 9), month("Dark", 9)]}})
    assert format_day(campaign, today(campaign)) == "11 Ember 11 AU"


def test_a_weekly_note_keeps_its_weekday_when_a_month_grows(gm, campaign):
    gm.do(set_date, 40)
    gm.do(add_dated_note, 42, "Market", repeats=Repeats.WEEKLY)
    thaw, *others = ruleset(campaign).calendar.months
    edit_calendar(gm, months=(structs.replace(thaw, days=30), *others))
    [market] = every_dated_note(campaign)
    assert (ruleset(campaign).calendar.date(market.day).weekday, format_day(campaign, 40)) == (0, "13 Sowing, year 1")


def test_days_that_are_added_to_the_past_leave_todays_date_alone(gm, campaign):
    gm.do(set_date, 40)
    edit_calendar(gm, leap_days=(LeapDays("Thaw", "1", days=2, festival="Lamps", after=6, numbered=False),))
    assert (today(campaign), format_day(campaign, 40), format_day(campaign, 0)) == (
        40,
        "13 Sowing, year 1",
        "3 Thaw, year 1",
    )
    edit_calendar(gm, start_day=1)
    assert format_day(campaign, 40) == "11 Sowing, year 1"


def falls_on(campaign, year):
    calendar = ruleset(campaign).calendar
    days = calendar.days_of_year(year)
    return [calendar.format_short(day) for day in notes_between(campaign, days.start, days.stop)]


@pytest.fixture
def holiday(gm, campaign):
    """On 10 Sowing, in a calendar whose even years have a day more before it."""
    edit_calendar(gm, start_year=1501, leap_days=(LeapDays("Thaw", "2"),))
    gm.do(add_dated_note, 37, "Lamp Night", repeats=Repeats.YEARLY)
    assert falls_on(campaign, 1501) == ["10 Sowing"]


def test_holidays_come_along_when_the_date_is_set_before_the_campaigns_first_year(gm, campaign, holiday):
    gm.do(set_date, ruleset(campaign).calendar.day_number(1492, 5, 1))
    assert [falls_on(campaign, year) for year in (1491, 1492, 1501)] == [[], ["10 Sowing"], ["10 Sowing"]]


def test_holidays_keep_their_dates_when_the_campaign_starts_in_another_year(gm, campaign, holiday):
    edit_calendar(gm, start_year=1492)
    assert [falls_on(campaign, year) for year in (1492, 1493)] == [["10 Sowing"], ["10 Sowing"]]


def test_a_repeating_note_that_starts_later_keeps_its_start(gm, campaign):
    gm.do(add_dated_note, 700, "Tribute", repeats=Repeats.WEEKLY)
    edit_calendar(gm, start_day=2)
    gm.do(set_date, -400)
    assert [format_day(campaign, note.day) for note in every_dated_note(campaign)] == ["1 Sowing, year 3"]


@pytest.mark.parametrize(("repeats", "times"), [(Repeats.WEEKLY, 48), (Repeats.MONTHLY, 12)])
def test_a_note_from_the_first_day_of_a_midyear_campaign_comes_along(gm, campaign, repeats, times):
    edit_calendar(gm, start_year=1501, start_day=100)
    gm.do(add_dated_note, 0, "Market", repeats=repeats)
    gm.do(set_date, ruleset(campaign).calendar.day_number(1492, 5, 1))
    assert len(falls_on(campaign, 1493)) == times


def test_a_later_leap_day_note_keeps_its_date(gm, campaign):
    edit_calendar(gm, start_year=1501, leap_days=(LeapDays("Thaw", "4"),))
    gm.do(add_dated_note, ruleset(campaign).calendar.day_number(1508, 0, 29), "Leap", repeats=Repeats.YEARLY)
    edit_calendar(gm, start_year=1503)
    assert [falls_on(campaign, year) for year in (1511, 1512)] == [[], ["29 Thaw"]]


def test_a_monthly_note_keeps_its_day_when_its_first_month_loses_that(gm, campaign):
    gm.do(add_dated_note, 27, "Rent", repeats=Repeats.MONTHLY)
    thaw, *others = ruleset(campaign).calendar.months
    edit_calendar(gm, months=(structs.replace(thaw, days=20), *others))
    assert falls_on(campaign, 1)[:2] == ["28 Sowing", "28 Blossom"]


def test_a_file_that_shortens_the_first_year_leaves_the_house_rules_sound(gm, campaign, bring):
    edit_calendar(gm, start_day=330)
    rules = ruleset(campaign)
    thaw, *others = rules.calendar.months
    bring(house_rules_toml(replaced(rules, "calendar.months", (structs.replace(thaw, days=10), *others))), "r.toml")
    assert (ruleset(campaign).calendar.start_year, ruleset(campaign).calendar.start_day) == (2, 12)


def test_a_date_that_an_edit_removes_gives_way_to_the_last_before_it(gm, campaign, holiday):
    gm.do(set_date, 27)
    thaw, sowing, *others = ruleset(campaign).calendar.months
    edit_calendar(gm, months=(structs.replace(thaw, days=20), structs.replace(sowing, days=8), *others))
    assert (format_day(campaign, today(campaign)), falls_on(campaign, 1501)) == ("20 Thaw, year 1501", ["8 Sowing"])


def test_a_late_first_day_gives_way_to_a_shorter_year_but_cannot_be_typed(gm, campaign):
    with pytest.raises(BadSetting, match="That year has 336 days") as refused:
        edit_calendar(gm, start_day=337)
    assert refused.value.place == ("calendar", "start_day")
    edit_calendar(gm, start_day=330)
    was, (thaw, *others) = format_day(campaign, 0), ruleset(campaign).calendar.months
    edit_calendar(gm, months=(structs.replace(thaw, days=10), *others))
    assert (format_day(campaign, 0), ruleset(campaign).calendar.start_day) == (was, 312)


def test_a_fantasy_calendar_agrees_with_its_epoch(campaign, bring):
    # Years 1 and 2 have 35 and 36 weekdays, and 3 more have passed: (1 + 71 + 3) mod 3 is 0.
    assert bring(fantasy()).splitlines() == ["Calendar from Fantasy Calendar: 2 changed.", "Today is Ash, 5 Rime 3."]
    assert year_lengths(campaign, 1, 2, 3, 4) == [41, 37, 36, 41]
    assert ruleset(campaign).calendar.format_long(-4) == "Eve 3"


def test_an_epoch_that_disagrees_is_reported(bring):
    assert "The file counts 90 days up to today, but its months and leap days give 82." in bring(fantasy(epoch=90))


def test_an_older_fantasy_calendar_keeps_its_events_and_apostrophes(campaign, bring):
    older = fantasy(global_week=["Da&#39;ash", "Birch", "Cedar"])
    event = {"name": "Lamp&#39;s Eve", "description": "Ale&lt;br&gt;Pies", "data": {"date": [2, 0, 3]}}
    older["static_data"]["event_data"] = {"events": [event]}
    assert "Today is Da'ash, 5 Rime 3." in bring(older)
    assert notes(campaign) == [("3 Rime 2", "Lamp's Eve\nAle\nPies", "never", True)]


def test_events_come_in_if_they_are_dates(campaign, bring):
    def event(name, *conditions, date=()):
        return {"name": name, "description": None, "data": {"conditions": conditions, "date": date}}

    glow, ninth = ["Month", "0", ["2"]], ["Day", "0", ["9"]]
    events = [event("Once", date=[2, 0, 3]), event("Feast", glow, ["&&"], ninth), event("Either", glow, ["||"], ninth)]
    summary = bring(fantasy(events=[*events, event("After", glow, ["&&"], ["Day", "2", ["9"]])]))
    assert notes(campaign) == [("3 Rime 2", "Once", "never", True), ("9 Glow 3", "Feast", "yearly", True)]
    assert [line.split(":")[0] for line in summary.splitlines()[2:]] == ["Skipped Either", "Skipped After"]


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ({"calendar": simple(weekdays=[])}, "Calendar › Weekdays: It needs at least 1 row."),
        ({"calendar": simple(months=[month("Rime", 0)])}, "At least one month must have days in every year."),
        ({"calendar": simple(months=[month("Rime", "many")])}, "$.calendar.months[0].numberOfDays"),
        ({"calendar": simple(months=[month("Rime", 5)])}, "Its current date does not exist."),
        ({"calendar": simple(months=[month("Rime", 5)] * 101)}, "It has more than 100 rows"),
        ({"calendars": []}, "It holds no calendar."),
        (fantasy(leap_days=[{"timespan": 0, "interval": "0"}]), "“0” is not a leap rule."),
        (fantasy(leap_days=[{"timespan": 7, "interval": "4"}]), "is in a month that the calendar does not have."),
    ],
)
def test_a_calendar_that_makes_no_sense_is_refused(refusal, document, reason):
    assert reason in refusal(document, "calendar.json")


def test_a_house_rules_file_renames_today_as_its_preview_says_and_only_once(gm, campaign, bring):
    gm.do(set_date, 40)
    rules = ruleset(campaign)
    thaw, *others = rules.calendar.months
    longer = structs.replace(rules.calendar, months=(structs.replace(thaw, days=30), *others))
    file = house_rules_toml(structs.replace(rules, calendar=longer))
    assert "becomes 11 Sowing, year 1" in bring(file, "rules.toml")
    assert format_day(campaign, 40) == "11 Sowing, year 1"
    assert "the same already" in bring(file, "rules.toml")
