import pytest

from app.exchange.house_rules import house_rules_toml
from app.views.base import ruleset as rules_of
from app.views.house_rules import shipped_calendars
from rules.settings import with_value


def test_house_rules_travel_whole_in_one_file(gm, campaign, ruleset, bring):
    mine = with_value(ruleset, ("town", "name"), 'Château "Nord"')
    mine = with_value(mine, ("promotion", "price"), 1234_56)
    mine = with_value(mine, ("calendar",), shipped_calendars()[1])
    assert bring(house_rules_toml(mine)).splitlines()[1] == "Today, 1 Thaw, year 1, becomes 1 January 1200."
    assert rules_of(campaign) == mine
    assert bring(house_rules_toml(mine)) == "House-rules file: 1 the same already."
    bring(house_rules_toml(ruleset))
    assert rules_of(campaign) == ruleset


def test_a_setting_that_is_left_out_stays(gm, campaign, bring):
    gm.house_rule("promotion.hesitation", 3)
    assert bring('[promotion]\nprice = "50 gp"') == "House-rules file: 1 changed."
    assert (rules_of(campaign).promotion.price, rules_of(campaign).promotion.hesitation) == (50_00, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[promotion]\nprice = 50", 'Promotion › Price: Write money with its coin, like "20 gp".'),
        ("[town]\narena = false", "Town: There is no setting “arena”. There are name and has_arena."),
        ("[town]\nhas_arena = 7", "Town › The town has an arena: The town has an arena is yes or no, not “7”."),
        ('[morale]\ndie = "2d"', "Morale › Morale dice: “2d” is not dice."),
        ("[hiring]\nrows = [{least = 5}]", "Hiring › Hiring table › row 1 › Kind: Kind is needed."),
        ("[hiring]\nrows = 5", "Hiring › Hiring table: A list was expected."),
        ("[hiring]\nspecial_on = 9", "Hiring › Special on: This overlaps the hiring table"),
        ("[town]\nname = Harbour", "It is not valid TOML: Invalid value (at line 2, column 8)."),
        ("[town]\nname = " + "[" * 5000, "It is nested too deeply"),
        ("[town]\n" + "a." * 5000 + "b = 1", "It is nested too deeply"),
        ("[town]\nname = {" + "a." * 5000 + "b = 1}", "It is nested too deeply"),
    ],
    ids=range(11),
)
def test_a_bad_setting_is_named(refusal, text, reason):
    assert refusal(text, "rules.toml").startswith(f"rules.toml: {reason}")
