"""The players' web page stands alone, and keeps users' text as text."""

from html.parser import HTMLParser

from app.actions import chronicle, succession
from app.actions.downtime.notes import add_dated_note
from app.actions.town_board import CardSheet, pin_card
from app.exchange.printouts.web_page import web_page
from rules.money import GP

ATTACK = '"><script src=//x></script><img src=x>'


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts += [text.strip()] * bool(text.strip())

    def under(self, heading):
        return self.texts[len(self.texts) - self.texts[::-1].index(heading) :]


def test_it_has_every_part_and_no_secret_or_purse(gm):
    osric = gm.character("Osric", player="Ann", purse=777 * GP, notes="SECRET grudge")
    gm.start_session()
    gm.do(succession.record_death, gm.follower(osric, "Wat"), succession.Death("A ghoul"))
    gm.do(pin_card, CardSheet("The east stair floods", note="SECRET: false", days=4, secret=False))
    gm.do(pin_card, CardSheet("SECRET plot", days=5))
    gm.do(add_dated_note, 2, "Market day", secret=False)
    gm.do(add_dated_note, 3, "SECRET ambush")
    gm.do(chronicle.add_note, chronicle.Note("SECRET clue"))
    html = web_page(gm.campaign)
    page = Read(html)
    parts = ["Town board", "Rosters", "Downtime", "Prices", "Calendar", "Graveyard", "Chronicle"]
    assert [text for text in page.texts if text in parts] == parts * 2
    assert page.under("Graveyard")[:4] == ["1 Thaw, year 1", "Wat", "archer", "A ghoul"]
    assert page.under("3 Thaw")[:3] == ["Market day", "5 Thaw", "The east stair floods"]
    assert (html.count('class="noted"'), html.count('aria-current="date"')) == (2, 1)
    assert ("SECRET" in html, "777" in html) == (False, False)


def test_it_has_no_script_and_loads_nothing_whatever_was_typed(gm):
    gm.character(ATTACK, player=ATTACK)
    gm.do(pin_card, CardSheet(ATTACK, secret=False))
    html = web_page(gm.campaign)
    page = Read(html)
    assert page.tags.isdisjoint({"script", "img", "link", "iframe", "object", "embed", "form", "base"})
    assert [pair for pair in page.attributes if pair[0] == "src" or pair[0].startswith("on")] == []
    assert {value[0] for name, value in page.attributes if name == "href"} == {"#"}
    assert ("url(" in html, "@import" in html, page.texts.count(ATTACK)) == (False, False, 3)
