import pytest

from app.actions.play import perform, redo, undo
from app.models import journal, patches, storage
from app.models.journal import PatchRecord
from app.models.town import ONLY_ROW, CampaignRecord, EntryRecord, SessionRecord
from tests.gm import Script, dump
from tests.spoiling import note, notes


def patch_texts(campaign):
    return [text for (text,) in campaign.execute(PatchRecord.select(PatchRecord.changes))]


def check_both_ways(campaign, before):
    after = dump(campaign)
    for reverse, expected in [(undo, before), (redo, after)] * 2:
        reverse(campaign)
        assert dump(campaign) == expected
        assert storage.same_rows(campaign.content, campaign.connection)


def test_a_step_grows_with_what_differs_and_not_with_what_was_written(gm, campaign):
    def long_advance(play):
        for day in range(1, 1001):
            campaign.change(CampaignRecord, ONLY_ROW, today=day)
            play.log(f"Day {day}")

    gm.do(long_advance)
    assert patch_texts(campaign) == ['[["=","campaign",{"1":{"today":0}}],["-","entry",1,1000]]']


def test_a_long_joined_step_is_reversed_a_patch_at_a_time(campaign, monkeypatch):
    monkeypatch.setattr(patches, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(journal, "PATCH_BYTES", 100)
    note(campaign, *"abcdefgh")
    before, step = dump(campaign), None

    def stride(play, number):
        play.campaign.remove(EntryRecord, number * 2)
        play.campaign.change(EntryRecord, 1, text=f"changed {number}")
        play.campaign.change(CampaignRecord, ONLY_ROW, today=number)
        for text in ('["a list"]', "a\0b", "é 🎲 \\ '", "12", ""):
            play.log(text)

    for number in range(1, 8):
        step = perform(campaign, lambda play, number=number: stride(play, number), Script(), join=step).step
    check_both_ways(campaign, before)


def test_rows_that_swap_or_hand_on_a_unique_value(gm, campaign):
    gm.do(lambda play: [campaign.add(SessionRecord, number=number, day=0) for number in (1, 2, 3)])
    before = dump(campaign)

    def shuffle(play):
        for row_id, number in ((1, 9), (2, 1), (1, 2)):
            campaign.change(SessionRecord, row_id, number=number)
        campaign.remove(SessionRecord, 3)
        campaign.add(SessionRecord, number=3, day=5)

    gm.do(shuffle)
    check_both_ways(campaign, before)


def test_steps_that_are_too_old_or_overtaken_leave_no_patches(campaign, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_STEPS", 3)
    note(campaign, *"abcde")
    undo(campaign)
    note(campaign, "f")
    assert len(patch_texts(campaign)) == 3
    while undo(campaign):
        pass
    assert notes(campaign) == ["a", "b"]


@pytest.mark.parametrize("smuggled", ['["-","sitting",1,9]', '["+","entry",9,9,["id) SELECT 9 --"],[[9]]]'])
def test_a_file_cannot_smuggle_in_a_query(campaign, smuggled):
    note(campaign, "kept")
    with campaign.transaction():
        campaign.execute(PatchRecord.update(changes=f"[{smuggled}]"))
    with pytest.raises(ValueError, match="The undo history names"):
        undo(campaign)
    assert notes(campaign) == ["kept"]
