import pytest

from app.actions.downtime.law import record_verdict, release
from app.views.downtime.engagements import Engagement, engagements
from app.views.downtime.orders import Stage
from app.views.downtime.standing import crimes
from app.views.people import items_of
from rules.downtime.theft import TheftPlan
from rules.downtime.thieving import Verdict
from rules.money import GP
from rules.refusal import Refused


@pytest.fixture
def sly(gm):
    sly = gm.character("Sly", class_name="Thief", purse=100 * GP)
    gm.order(sly, "theft", TheftPlan(), times=2)
    gm.advance(28, skill=[1], escape=[5], charge=[6])
    return sly


def test_a_charge_is_public_and_the_crime_is_not(gm, sly):
    public = gm.campaign.database.execute_sql("SELECT text, sums FROM entry WHERE NOT audience AND day = 7").fetchall()
    assert public == [("Sly is charged with robbery.", "")]
    assert engagements(gm.campaign) == {sly: Engagement("held for robbery", held=True)}


def test_orders_wait_for_the_verdict_and_then_for_the_jail_term(gm, sly):
    gm.advance(3)
    gm.do(record_verdict, sly, Verdict(fine=30 * GP, jail_days=10, note="Branded."))
    gm.advance(17, skill=[6])
    assert gm.past_runs(sly) == [("theft", 0, 7, "charged"), ("jail", 7, 20, "freed"), ("theft", 20, 27, "stolen")]
    [crime] = crimes(gm.campaign, sly)
    assert (crime.charge, crime.verdict, crime.note) == (
        "robbery",
        "found guilty, fined 30 gp and jailed for 10 days",
        "Branded.",
    )
    [load] = items_of(gm.campaign, sly)
    assert (gm[sly].purse, load.name, load.price, load.secret) == (70 * GP, "Load of common goods", 100 * GP, True)


def test_an_acquittal_or_an_early_release_starts_the_next_order(gm, sly):
    gm.do(record_verdict, sly, Verdict(jail_days=10))
    gm.do(release, sly)
    assert gm.queue(sly)[0].state is Stage.RUNNING
    gm.order(sly, "racketeering")
    gm.advance(7, skill=[1], escape=[5], charge=[1])
    gm.do(record_verdict, sly, Verdict(acquitted=True))
    assert (gm.queue(sly)[0].activity, gm.queue(sly)[0].state) == ("racketeering", Stage.RUNNING)


@pytest.mark.parametrize(
    ("verdict", "reason"), [(Verdict(True, fine=1), "no fine and no jail"), (Verdict(fine=101 * GP), "Sly has 100 gp")]
)
def test_an_impossible_verdict_is_refused(gm, sly, verdict, reason):
    with pytest.raises(Refused, match=reason):
        gm.do(record_verdict, sly, verdict)


def test_rackets_count_across_orders_and_a_break_resets_them(gm):
    sly = gm.character(class_name="Thief")
    gm.order(sly, "racketeering")
    gm.advance(28)
    gm.order(sly, "racketeering")
    gm.advance(29, trouble=[6])
    gm.order(sly, "racketeering")
    gm.advance(28)
    assert [past[3] for past in gm.past_runs(sly)] == ["unnoticed"] * 3
