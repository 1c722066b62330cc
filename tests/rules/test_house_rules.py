import pytest
from msgspec import structs

from rules.calendar_rows import LeapDays
from rules.fields import Kind, fields_of
from rules.house_rules import check_ruleset
from rules.settings import RULESET, BadSetting, differences, value_at


def changed(part, place, value):
    if not place:
        return value
    step, inner = place[0], changed(value_at(part, place[:1]), place[1:], value)
    return (*part[:step], inner, *part[step + 1 :]) if isinstance(step, int) else structs.replace(part, **{step: inner})


def place_of(path):
    return tuple(int(step) if step.isdigit() else step for step in path.split("."))


def settings_in(field):
    for part in fields_of(field.type):
        yield from [] if part.kind is Kind.GROUP else [part]
        if (inner := part.item or part).kind is Kind.GROUP:
            yield from settings_in(inner)


def test_the_default_is_sound_and_every_setting_has_help_and_an_origin(ruleset):
    check_ruleset(ruleset)
    assert [field.name for field in settings_in(RULESET) if not (field.help and field.origin)] == []


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("hiring.rows.1.least", 5, "overlaps the row above, which starts at 5"),
        ("hiring.locked_out_on", 5, "overlaps the hiring table"),
        ("hiring.special_on", 9, "overlaps the hiring table"),
        ("hiring.alignments.0.least", 2, "leaves a gap: 1d6 can show 1"),
        ("hiring.specials.2.least", 4, "1d3 never reaches this row"),
        ("hiring.specials.0.name", "Archer", "another result of hiring"),
        ("hiring.drinks.1.price", 0, "Another row has this price"),
        ("hiring.drinks.0.die", "1d8p", "penetrating die cannot be used here"),
        ("hiring.rows", (), "at least 1 row"),
        ("promotion.rows.3.least", 6, "overlaps the row above"),
        ("promotion.die", "100d100", "too many dice"),
        ("morale.die", "1d6-9", "never shows more than 0"),
        ("market.shortage_die", "six", "is not dice"),
        ("market.sell_back", 101, "runs from 0 to 100"),
        ("market.goods.1.name", "leather armour", "in the table twice"),
        ("market.goods.0.category", "Hats", "is not a category"),
        ("classes.0.xp", (2000, 2000), "Level 3 must need more XP than level 2"),
        ("downtime.theft.getaway.charges.0.least", 2, "leaves a gap"),
        ("calendar.months.0.every", "4;100", "is not a leap rule"),
        ("calendar.months.0.first_weekday", 8, "The week has 7 days"),
        ("calendar.year_label", "AU", "Put #"),
    ],
)
def test_a_fault_is_refused_at_its_field(ruleset, path, value, reason):
    with pytest.raises(BadSetting, match=reason) as refused:
        check_ruleset(changed(ruleset, place_of(path), value), sound=ruleset)
    assert refused.value.place == place_of(path)


@pytest.mark.parametrize(
    ("leap", "reason"),
    [
        (LeapDays("June", "4"), "Month: There is no month “June”."),
        (LeapDays("Thaw", "4", days=-29), "Days: That takes away more days than Thaw has."),
    ],
)
def test_leap_days_must_fit_their_month(ruleset, leap, reason):
    with pytest.raises(BadSetting) as refused:
        check_ruleset(changed(ruleset, ("calendar", "leap_days"), (leap,)))
    assert str(refused.value) == f"Calendar › Leap days › row 1 › {reason}"


def test_differences_are_spelt(ruleset):
    mine = changed(changed(ruleset, ("promotion", "price"), 50_00), place_of("hiring.rows.2.fee"), 1)
    assert [str(found) for found in differences(ruleset, changed(mine, ("classes",), ruleset.classes[1:]))] == [
        "Hiring › Hiring table: changed archer",
        "Promotion › Price: 100 gp → 50 gp",
        "Classes: removed Fighter",
    ]
