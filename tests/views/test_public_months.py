"""The calendar that the players see."""

from app.actions.town_board import CardSheet, pin_card
from app.views.public.months import public_months


def test_only_an_open_card_marks_its_day(gm):
    gm.do(pin_card, CardSheet("The fair", days=3, secret=False))
    gm.do(pin_card, CardSheet("The ambush", days=5))
    this, _ = public_months(gm.campaign)
    assert [day.number for week in this.weeks for day in week if day and day.noted] == [4]
    assert ("The fair" in repr(this), "The ambush" in repr(this)) == (True, False)
