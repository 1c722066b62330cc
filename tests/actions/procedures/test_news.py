"""What the GM's procedures make news of."""

import pytest

from app.actions.people import gain_or_spend
from app.actions.session import end_session
from app.actions.succession import Death, record_death
from app.views.briefing.last_session import last_session
from app.views.downtime.offers import offers
from app.views.downtime.report import reports
from app.views.public.bulletin import Disclosure, Part
from app.views.public.described.history import results
from app.views.public.headlines import headline
from app.views.public.news import bulletin
from app.views.town_board import open_cards
from rules.downtime.militia import MilitiaPlan
from rules.downtime.own import KEY
from rules.refusal import Refused
from tests.own import toml

TALK = """
[[table]]
name = "Talk"
dice = "d2"
rows = [{ from = 1, text = "A carter talks.", steps = 'rumour "The dragon is dead."', note = "False." }]
"""


def cards(gm):
    page = results(bulletin(gm.campaign, Disclosure(), Part.RESULTS))
    return [[row.text for row in card.rows] for card in page.segments[0].cards]


def test_a_rumour_keeps_the_note_of_its_row_or_the_next(gm, osric):
    gm.run(
        osric,
        'rumour "It will rain."; table "Talk"; note "Else."; rumour "Rats."; note "True."',
        TALK,
        dice={"roll": [1]},
    )
    assert {card.text: card.note for card in open_cards(gm.campaign)} == {
        "It will rain.": "",
        "Rats.": "True.",
        "The dragon is dead.": "False.",
    }


def test_every_result_of_an_advance_is_shown_with_its_story_and_arrears_are_none(gm):
    people = [gm.character(name, hp=20, wounds=19) for name in ("Ada", "Bram", "Cole", "Dot", "Eve", "Finn")]
    upkeep = toml("event", "Upkeep", 'pay 5; heal 1\nif short: owe short to "The inn"', every=1, for_="each character")
    gm.define(upkeep + toml("activity", "It", 'result "Fun"; say "{name} sings."', days="2"))
    for who in people:
        gm.begin(who)
    gm.advance(20)
    names = [gm[who].name for who in reversed(people)]
    assert cards(gm) == [[f"It for {name}: Fun.", f"{name} sings."] for name in names]
    assert "Upkeep for Ada: in debt to The inn." in gm.heard()


def test_a_return_from_the_dead_is_told_wherever_the_death_is(gm, osric, nyx):
    gm.kill(nyx)
    gm.define(toml("service", "It", "revive" + '; say "Bells."' * 6, for_others=True, takes_turn=False))
    gm.buy(osric, subject_id=nyx)
    assert "Nyx returns from the dead." in [entry.text for entry in last_session(gm.campaign)]
    assert "Nyx returns from the dead." in headline(gm.campaign)


def test_an_activity_is_not_offered_to_one_whom_no_answer_would_help(gm, osric):
    mage = gm.character("Zal", class_name="Magic-user", level=3)
    terms = {"who": "casts and rank <= level", "why_not": "Too hard.", "asks": {"rank": "number"}}
    gm.define(toml("activity", "It", "gain 1", **terms))
    assert [each.why_not for who in (osric, mage) for each in offers(gm.campaign, who) if each.key == KEY("It")] == [
        "Too hard.",
        "",
    ]
    for who in (osric, mage):
        with pytest.raises(Refused, match=r"^Too hard\.$"):
            gm.begin(who, answers={"rank": 4})


def test_a_remark_is_never_recalled_without_its_result(gm):
    people = [gm.character(name) for name in ("Ada", "Bram", "Cole", "Dot", "Eve", "Finn")]
    gm.start_session()
    for who in people:
        gm.run(who, 'result "Fun"; say "It was late."')
    assert [entry.text for entry in last_session(gm.campaign)] == [f"It for {gm[who].name}: Fun." for who in people[1:]]


def test_the_results_of_downtime_are_still_shown_in_the_next_session(gm, osric):
    gm.run(osric, 'result "Fun"')
    gm.do(end_session)
    gm.start_session()
    assert cards(gm) == [["It for Osric: Fun."]]


def test_a_death_leads_the_headline_when_the_news_before_it_is_anothers(gm, osric):
    nyx = gm.character("Nyx", purse=5)
    gm.run(osric, 'result "Fun"')
    gm.kill(nyx)
    assert headline(gm.campaign) == "Nyx (Fighter) dies. It for Osric: Fun."


def test_a_death_leads_the_headline_and_not_the_work_that_it_ends(gm, osric):
    gm.order(osric, "militia", MilitiaPlan(5, "spear"))
    gm.do(record_death, osric, Death(), dice={"estate": ["no one"]})
    assert headline(gm.campaign) == "Osric (Fighter) dies. Osric breaks off drilling 5 militia (out of play)."


def test_a_death_stops_the_clock_and_the_report_says_that_a_sum_counts_secret_coins(gm, osric):
    nyx = gm.character("Nyx")
    gm.do(gain_or_spend, osric, 1000, "Found", True)
    gm.define(toml("event", "Plague", 'if name = "Osric": die "Plague"', every=7, **{"for": "each character"}))
    assert ([stop.text for stop in gm.advance(28, estate=[str(nyx)]).stops], gm.today) == (["Osric has died."], 7)
    assert [each.totals.secret for each in reports(gm.campaign) if each.totals.person_id == nyx] == [True]
