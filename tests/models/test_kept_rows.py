import pytest

from app.actions.party import retire
from app.actions.people import bring_back, gain_or_spend
from app.actions.play import undo
from app.views.people import roster
from rules.refusal import BadInput


def purses(gm):
    return [(who.name, who.purse) for who in roster(gm.campaign).people.values()]


def test_the_roster_reads_again_only_whoever_was_written_to(gm):
    _, bram, _ = (gm.character(name) for name in ("Ada", "Bram", "Cole"))
    roster(gm.campaign)
    gm.do(lambda play: play.change(bram, notes="Tall"))
    read = []
    gm.campaign.connection.set_trace_callback(read.append)
    assert roster(gm.campaign).people[bram].notes == "Tall"
    assert [sql.endswith(f'."id" IS {bram})) ORDER BY "t1"."id"') for sql in read if not sql.startswith("EXPLAIN")] == [
        True
    ]


def test_the_roster_follows_leaving_returning_undo_and_a_refusal(gm):
    ada, bram = gm.character("Ada"), gm.character("Bram")
    gm.do(retire, ada)
    assert purses(gm) == [("Bram", 0)]
    gm.do(bring_back, ada), gm.do(gain_or_spend, bram, 5, "A tip")
    assert purses(gm) == [("Ada", 0), ("Bram", 5)]

    def pay_then_refuse(play):
        play.pay(ada, 9, "Nothing")
        assert purses(gm) == [("Ada", 9), ("Bram", 5)]
        raise BadInput("No.")

    with pytest.raises(BadInput):
        gm.do(pay_then_refuse)
    undo(gm.campaign)
    assert purses(gm) == [("Ada", 0), ("Bram", 0)]
