"""Packs: in, out, and again."""

import tracemalloc
from random import Random

import pytest
from msgspec import structs

import resources
from app.actions.house_rules import change_house_rules
from app.actions.packs import add_town_life
from app.exchange.importing import plan_import
from app.exchange.packs import merge_pack, pack_in, pack_toml
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.planning import merge_tables, random_tables_in
from app.exchange.sources import read_pasted
from app.views.base import ruleset
from app.views.defaults import default_ruleset
from app.views.trials import town_life
from rules.procedures.definitions import PackHeading
from rules.procedures.packs import switched, with_needs
from rules.refusal import BadInput
from tests.exchange.test_random_tables import FORMS
from tests.gm import replaced

NIGHTS = """
[pack]
name = "Nights out"
author = "Anon"

[[service]]
name = "Cards"
cost = "5 gp"
steps = 'stake = 5; table "Luck"'
asks = [{ name = "room", kind = "choice", choices = { "Front" = 1, "Back" = 2 } }]

[[service]]
name = "Bath"
cost = "1 gp"

[[table]]
name = "Luck"
dice = "d6"
rows = [{ from = 1, text = "Lost." }, { from = 5, text = "Won.", steps = "gain stake x 2" }]
"""


def own(gm):
    return ruleset(gm.campaign).procedures


def edit(gm, definition, **changes):
    changed = own(gm).with_one(structs.replace(definition, **changes))
    gm.do(change_house_rules, replaced(ruleset(gm.campaign), "procedures", changed))


def preview(gm, text, answers=None):
    plan = plan_import(gm.campaign, read_pasted(text), answers)
    return plan, {line.what: line.verdict for line in plan.lines}


def test_a_pack_comes_in_once(gm, bring):
    assert bring(NIGHTS, "n.toml") == "Pack: 3 added.\nNights out, by Anon."
    assert {(each.pack, each.edited) for each in own(gm)} == {("Nights out", False)}
    assert bring(NIGHTS, "n.toml").startswith("Pack: 3 the same already.")


def test_definitions_with_no_heading_are_a_pack_named_for_the_file(gm, bring):
    bring('[[service]]\nname = "Bath"', "Comforts.toml")
    assert [heading.name for heading in own(gm).packs] == ["Comforts"]


def test_a_newer_pack_changes_all_but_what_the_gm_has_edited(gm, bring):
    bring(NIGHTS, "n.toml")
    edit(gm, own(gm).service[0], cost="7 gp")
    edit(gm, own(gm).service[1], on=False)
    newer = NIGHTS.replace('"5 gp"', '"6 gp"').replace('"1 gp"', '"2 gp"')
    told = bring(newer, "n.toml")
    assert "Skipped Cards: Your service is kept. The new one differs in cost (7 gp → 6 gp)." in told
    assert [(each.cost, each.on) for each in own(gm).service] == [("7 gp", True), ("2 gp", False)]
    gm.do(preview(gm, newer, {"You have edited the service “Cards”.": "Take the new one"})[0].apply)
    assert (own(gm).service[0].cost, own(gm).service[0].edited) == ("6 gp", False)


def test_the_gms_own_namesake_is_kept_and_one_of_another_kind_stands_beside(gm, bring):
    bring('[[service]]\nname = "Bath"\ncost = "9 gp"\n[[activity]]\nname = "Cards"', "mine.toml")
    bring(NIGHTS, "n.toml")
    assert [(each.name, each.cost) for each in own(gm).service] == [("Bath", "9 gp"), ("Cards (Nights out)", "5 gp")]
    assert preview(gm, NIGHTS)[1] == {"Cards (Nights out)": "Same", "Bath": "Skip", "Luck": "Same"}


def test_it_follows_a_renaming_and_keeps_what_it_no_longer_has(gm, bring):
    bring(NIGHTS, "n.toml")
    edit(gm, own(gm).table[0], name="Fortune")
    shorter = NIGHTS.replace('[[service]]\nname = "Bath"\ncost = "1 gp"', "")
    assert preview(gm, shorter)[1] == {"Cards": "Same", "Fortune": "Same", "Bath": "Skip"}


def test_a_part_that_was_only_renamed_takes_the_update(gm, bring):
    bring(NIGHTS, "n.toml")
    edit(gm, own(gm).service[1], name="Hot bath")
    bring(NIGHTS.replace('"1 gp"', '"2 gp"'), "n.toml")
    assert [(each.name, each.cost) for each in own(gm).service] == [("Cards", "5 gp"), ("Hot bath", "2 gp")]


def test_a_renamed_part_is_not_taken_for_a_new_one_of_that_name(gm, bring):
    bring(NIGHTS, "n.toml")
    edit(gm, own(gm).service[1], name="Spa")
    plan, verdicts = preview(gm, NIGHTS + '[[service]]\nname = "Spa"\ncost = "500 gp"')
    assert ([each.text for each in plan.questions], verdicts["Spa"]) == (["You have edited the service “Spa”."], "Skip")


def test_a_pack_that_is_off_stays_off(gm, bring):
    bring(NIGHTS, "n.toml")
    gm.house_rule("procedures", switched(own(gm), "Nights out", False))
    assert "It is switched off" in bring(NIGHTS.replace('"1 gp"', '"2 gp"'), "n.toml")
    assert not any(map(own(gm).is_on, own(gm)))


def test_many_clashes_are_one_question(gm):
    gm.do(add_town_life)
    for service in own(gm).service:
        edit(gm, service, about="Mine")
    text = resources.read_text("packs/town-life.toml")
    assert [question.text for question in preview(gm, text)[0].questions] == ["7 of yours differ."]
    assert preview(gm, text, {"7 of yours differ.": "Take all the new ones"})[0].changes == 7


def test_a_category_that_the_market_lacks_is_asked_about(gm, refusal):
    text = '[[event]]\nname = "Fire"\nevery = 7\nsteps = \'sold out "Candles"\''
    assert "There is no category “Candles”." in refusal(text, "n.toml")
    gm.do(preview(gm, text, {"Which category sells out in place of “Candles”?": "Torches"})[0].apply)
    assert own(gm).event[0].steps == 'sold out "Torches"'


def test_a_likely_slip_is_told(bring):
    assert "Likely a slip: Service “It”, who" in bring('[[service]]\nname = "It"\nwho = \'class = "theif"\'', "n.toml")


def test_a_fault_refuses_it_even_in_a_part_that_would_be_left_out(gm, bring, refusal):
    bring(NIGHTS, "n.toml")
    edit(gm, own(gm).service[1], cost="3 gp")
    assert refusal(NIGHTS.replace('"1 gp"', '"levle"'), "n.toml") == (
        "n.toml: Service “Bath”, cost: No earlier line or ask sets “levle”. Did you mean “level”?"
    )


def test_the_manuals_example_comes_in(bring):
    page = (resources.manual_folder() / "packs.md").read_text(encoding="utf-8")
    assert bring(page.split("```toml")[1].split("```")[0], "n.toml") == "Pack: 2 added.\nNights out."


HEAD = '[pack]\nname = "P"\n'
BAD = {
    "Did you mean “service”?": HEAD + '[[services]]\nname = "A"',
    "Begin each table with [[table]]": HEAD + '[table]\nname = "A"',
    "There is no list in a pack called “services”": '[[services]]\nname = "A"',
    "straight quotes": HEAD + "[[service]]\nname = “A”",
    "like { from = 1, text": HEAD + '[[table]]\nname = "A"\ndice = "d2"\nrows = ["Crows", "Rain"]',
    'double quotes, like "thief"': HEAD + '[[service]]\nname = "A"\nwho = "class = Thief"',
    "Time is counted in days": HEAD + '[[activity]]\nname = "A"\ndays = "1 week"',
    "It has no services": HEAD,
    "There is another service of this name": HEAD + '[[service]]\nname = "A"\n[[service]]\nname = "a"',
    "It is not valid TOML": HEAD + "[[service]]\nname = A",
    "nested too deeply to be a pack": HEAD + "about = " + "[" * 5000 + "]" * 5000,
    "nested too deeply": HEAD + "a." * 50_000 + "a = 1",
    "more than 2 MB": HEAD + "#" * 2**21,
    "at most 2,000 procedures": HEAD + "".join(f'[[service]]\nname = "S{n}"\n' for n in range(2001)),
    "at most 500,000 characters": HEAD + f'[[service]]\nname = "A"\nsteps = "{"gain 1;" * 80_000}"',
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_pack_is_refused_with_its_cause(refusal, reason):
    assert reason in refusal(BAD[reason], "p.toml")


def exported(procedures, *names):
    categories = [each.name for each in default_ruleset().market.categories]
    going = with_needs([each for each in procedures if each.name in names], procedures, categories)
    return pack_toml(PackHeading("Mine"), going).decode(), [each.name for each in going]


def test_each_part_of_town_life_exports_with_what_it_needs_and_reads_back_the_same(gm):
    gm.do(add_town_life)
    for definition in own(gm):
        text, _ = exported(own(gm), definition.name)
        merged = merge_pack(default_ruleset(), pack_in(text, "m.toml"), ImportQuestions()).procedures
        assert merged.named(type(definition), definition.name).digest() == definition.digest()
    assert exported(own(gm), "Investing")[1] == ["Investing", "Venture", "A month's trade"]


def test_a_table_goes_with_a_procedure_that_sets_its_names_and_a_balance_with_its_debt(gm, bring):
    more = (
        '[[service]]\nname = "Tab"\nsteps = \'owe 1 to "Inn"\'\n[[service]]\nname = "Ask"\nwho = \'balance("Inn") = 0\''
    )
    bring(NIGHTS + more, "n.toml")
    assert exported(own(gm), "Luck")[1] == ["Cards", "Luck"]
    assert exported(own(gm), "Ask")[1] == ["Tab", "Ask"]


SCRAPS = (
    *"[]{}\"'=,.#\n\t\\|;-–+0\0é",
    *("[[", "]]", '"""', "true", "inf", "nan", "-1", "1e400", "9" * 30, "9" * 5000, "1979-05-27", "[]", "{}", "00"),
    *("[[table]]\n", "[pack]\n", "from = ", "steps = ", "on = ", 'pack = "x"\n', "d0", "1000d1000", "d%", "null", "²"),
)


def spoilt(text, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text) + 1)
        if random.random() < 0.5 and (equals := text.find("= ", at)) > 0:  # a whole value
            text = text[: equals + 2] + random.choice(SCRAPS) + text[text.find("\n", equals) :]
        else:
            text = text[:at] + random.choice(SCRAPS) + text[at + random.choice((0, 0, 1, 3, 30)) :]
    return text


def read_as_pack(text):
    return merge_pack(default_ruleset(), pack_in(text, "p.toml"), ImportQuestions())


def read_as_tables(text):
    return merge_tables(default_ruleset(), random_tables_in(text, surely=True), "It", ImportQuestions())


@pytest.mark.parametrize(("read", "texts"), [(read_as_pack, [NIGHTS]), (read_as_tables, list(FORMS.values()))])
def test_a_spoilt_file_is_read_or_clearly_refused_in_little_memory(read, texts, tries=600):
    random, outcomes = Random(1), set()
    read(texts[0]), town_life()
    tracemalloc.start()
    try:
        for _ in range(tries):
            text = spoilt(random.choice(texts), random)
            try:
                outcomes.add(bool(read(text)))
            except BadInput as error:
                assert 10 < len(str(error)) < 500, text
                outcomes.add(False)
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
    assert outcomes == {True, False}


def test_a_packs_part_that_was_taken_is_not_called_edited_for_ever(gm):
    gm.do(preview(gm, NIGHTS)[0].apply)
    edit(gm, own(gm).service[1], name="Spa")
    newer = NIGHTS + '[[service]]\nname = "Spa"\ncost = "500 gp"'
    gm.do(preview(gm, newer, {"You have edited the service “Spa”.": "Take the new one"})[0].apply)
    plan, verdicts = preview(gm, newer.replace("500 gp", "600 gp"))
    assert ([each.text for each in plan.questions], verdicts["Spa"]) == ([], "Change")
