import pytest
from msgspec.structs import replace

from app.actions.house_rules import change_house_rules
from app.exchange.house_rules import house_rules_toml, looks_like_house_rules, plan_house_rules, read_house_rules
from app.views.base import ruleset as rules_of
from app.views.chronicle import entries
from app.views.trials import example_procedures
from rules.procedures.definitions import PackHeading
from rules.refusal import BadInput
from tests.gm import dump, replaced
from tests.procedures import defined, table

MORE = table("Luck", 'open "Loan"') + '[[holding]]\nname = "Loan"'


@pytest.fixture
def rules(gm):
    category = rules_of(gm.campaign).market.categories[0].name
    procedures = defined(f'table "Luck"; sold out "{category}"', MORE, who='class = "thief"')
    gm.do(change_house_rules, replace(rules_of(gm.campaign), procedures=procedures))
    return rules_of(gm.campaign)


def with_row(rows, at, **changes):
    return (*rows[:at], replace(rows[at], **changes), *rows[at + 1 :])


def test_saving_them_is_told_to_the_gm(gm, rules):
    assert entries(gm.campaign, limit=1)[0].text == (
        "The house rules change. Services: added It. Holdings: added Loan. Tables: added Luck."
    )


def test_nothing_is_saved_while_any_has_a_fault(gm, rules):
    before = dump(gm.campaign)
    with pytest.raises(BadInput, match="Table “Luck”, row 1, line 1: There is no holding “Loan”"):
        gm.do(change_house_rules, replaced(rules, "procedures.holding", ()))
    assert dump(gm.campaign) == before


def test_renaming_breaks_no_step(gm, rules):
    old = rules.market.categories[0].name
    goods = tuple(replace(each, category="Wares") if each.category == old else each for each in rules.market.goods)
    market = replace(rules.market, categories=with_row(rules.market.categories, 0, name="Wares"), goods=goods)
    procedures = replace(
        rules.procedures,
        table=with_row(rules.procedures.table, 0, name="Fate"),
        holding=with_row(rules.procedures.holding, 0, name="Debt"),
    )
    classes = with_row(rules.classes, 2, name="Rogue")
    gm.do(change_house_rules, replace(rules, market=market, procedures=procedures, classes=classes))
    saved = rules_of(gm.campaign).procedures
    assert (saved.service[0].steps, saved.service[0].who) == ('table "Fate"; sold out "Wares"', 'class = "Rogue"')
    assert saved.table[0].rows[0].steps == 'open "Debt"'


def test_a_house_rules_file_carries_them_with_their_switches_and_packs(ruleset):
    examples = example_procedures()
    procedures = replace(examples, packs=(PackHeading("Inns", author="Ann", on=False),))
    rules = replace(ruleset, procedures=procedures.with_one(replace(examples.service[1].from_pack("Inns"), on=False)))
    assert read_house_rules(house_rules_toml(rules).decode(), ruleset) == rules


def test_importing_merges_by_name(gm, rules):
    text = '[[service]]\nname = "Sage"\n[[service]]\nname = "it"\nsteps = "gain 1"'
    plan = plan_house_rules(gm.campaign, text)
    assert looks_like_house_rules(text)
    gm.do(plan.apply)
    saved = rules_of(gm.campaign).procedures
    assert [(each.id, each.steps) for each in saved.service] == [("it", "gain 1"), ("Sage", "")]
    assert saved.table == rules.procedures.table
