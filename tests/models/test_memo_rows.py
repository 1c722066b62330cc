"""A view that read one row outlives writes to the others, and no write to its own."""

import pytest

from app.models import memo
from app.models.town import ItemRecord, PersonRecord
from app.views.base import view
from app.views.people import items_of, person
from rules.refusal import BadInput


def test_a_write_to_one_person_leaves_another_remembered(gm):
    ann, bo = gm.character("Ann"), gm.character("Bo")
    before = person(gm.campaign, bo)
    gm.do(lambda play: play.change(ann, hp=3))
    assert person(gm.campaign, bo) is before
    assert person(gm.campaign, ann).hp == 3


def test_one_owners_rows_outlive_writes_to_anothers_and_follow_a_row_that_comes_changes_or_goes(gm):
    ann, bo, cy = (gm.character(name) for name in ("Ann", "Bo", "Cy"))
    gm.item(cy, "Key")
    before = items_of(gm.campaign, cy)
    assert gm.items(ann) == gm.items(bo) == []
    rope = gm.item(ann, "Cord")
    assert (gm.items(ann), gm.items(bo)) == ([("Cord", 1)], [])
    gm.do(lambda play: play.campaign.change(ItemRecord, rope, owner_id=bo))
    assert (gm.items(ann), gm.items(bo)) == ([], [("Cord", 1)])
    gm.do(lambda play: play.campaign.change(ItemRecord, rope, quantity=2))
    assert gm.items(bo) == [("Cord", 2)]
    gm.do(lambda play: play.campaign.remove(ItemRecord, rope))
    assert gm.items(bo) == []
    assert items_of(gm.campaign, cy) is before


def test_a_refusal_gives_a_row_back_to_its_owner_and_leaves_other_rows_remembered(gm):
    ann, bo = gm.character("Ann"), gm.character("Bo")
    rope, before = gm.item(ann, "Cord"), person(gm.campaign, bo)

    def give_then_refuse(play):
        play.change(ann, hp=3)
        play.campaign.change(ItemRecord, rope, owner_id=bo)
        assert (gm.items(ann), gm.items(bo), gm[ann].hp) == ([], [("Cord", 1)], 3)
        raise BadInput("No.")

    gm.refused("No.", give_then_refuse)
    assert (gm.items(ann), gm.items(bo), gm[ann].hp) == ([("Cord", 1)], [], None)
    assert person(gm.campaign, bo) is before


def test_a_write_to_unknown_rows_forgets_them_all(gm):
    ann = gm.character("Ann")
    person(gm.campaign, ann)
    gm.do(lambda play: play.campaign.execute(PersonRecord.update(hp=5)))
    assert person(gm.campaign, ann).hp == 5


def test_a_row_that_was_missing_is_found_once_it_is_added(gm):
    @view
    def name_of(campaign, person_id):
        try:
            return person(campaign, person_id).name
        except BadInput:
            return None

    next_id = gm.character("Ann") + 1
    assert name_of(gm.campaign, next_id) is None
    gm.character("Bo")
    assert name_of(gm.campaign, next_id) == "Bo"


@pytest.mark.parametrize("count", [2, 60])
def test_a_view_of_many_rows_hears_of_each(gm, count):
    @view
    def hit_points(campaign, ids):
        return [person(campaign, each).hp for each in ids]

    ids = tuple(gm.character(f"Hero {number}", hp=4) for number in range(count))
    assert hit_points(gm.campaign, ids) == [4] * count
    gm.do(lambda play: play.change(ids[-1], hp=9))
    assert hit_points(gm.campaign, ids) == [4] * (count - 1) + [9]


def test_old_answers_are_let_go_as_play_goes_on(gm, monkeypatch):
    monkeypatch.setattr(memo, "USUALLY_REMEMBERED", 10)
    square = view(lambda _, number: number**2)
    gm.campaign.memo = memo.Memo()
    for number in range(25):
        square(gm.campaign, number)
    with gm.campaign.atomic():
        assert [arguments for _, arguments in gm.campaign.memo.answers] == [(number,) for number in range(15, 25)]
