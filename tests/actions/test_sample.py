from contextlib import closing

from app.actions.files import create_campaign
from app.actions.sample import play_sample
from app.views.chronicle import entries
from app.views.people import roster
from app.views.session import acting
from tests.gm import dump
from tests.stress.invariants import check_everything

DEEDS = (
    *("hires 3 dwarves", "locked out of hiring", "sells out", "silvered", "notches their", "is now a retainer"),
    *("stays on", "has had enough", "dies", "reaches level", "in the arena", "drilled a company", "rackets bring in"),
    *("is acquitted", "learns Light", "spiritual energy", "researching", "stealing", "stalking", "training"),
    *("Carousing for Aldith", "The bank for", "The moneylender for", "Lodgings for", "Rumours at the inn", "upkeep"),
)


def test_the_sample_is_always_the_same_and_shows_every_feature(gm, tmp_path):
    with closing(create_campaign(tmp_path / "Sample.basetown", "Test", play_sample)) as sample:
        check_everything(sample)
        told = " ".join(entry.text for entry in entries(sample))
        assert [deed for deed in DEEDS if deed not in told] == []
        assert (len(roster(sample).characters), acting(sample).character.name) == (6, "Ilvessa")
        play_sample(gm.campaign)
        assert dump(gm.campaign) == dump(sample)
