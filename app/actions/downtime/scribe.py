"""Writes down what downtime does: in the chronicle, in the report and in each person's standing."""

from functools import cached_property
from typing import Any

import msgspec

from app.actions.play import Play
from app.models.downtime import ReportRecord, StandingRecord, TermsRecord
from app.views.downtime.standing import Standing


class Scribe:
    def __init__(self, play: Play, reporting: bool = False) -> None:
        self.play = play
        self.campaign = play.campaign
        self.reporting = reporting
        self.payers: set[int] = set()  # whose purse or energy has been drawn on since the last look
        self.needs_gm = False  # Something has happened that time stops for.

    def tell(
        self,
        person_id: int,
        text: str,
        *,
        secret: bool = False,
        coin: int = 0,
        reason: str = "",
        xp: int = 0,
        routine: bool = False,
    ) -> None:
        """Moves the coin and logs it. XP is only noted here. What is `routine` stays out of the report."""
        self.play.pay(person_id, coin, reason)
        self.play.log(text, about=person_id, secret=secret, topic="downtime")
        if not routine:
            self.report(person_id, text, secret=secret, coin=coin, xp=xp)

    def report(self, person_id: int, text: str, *, secret: bool = False, coin: int = 0, xp: int = 0) -> None:
        if self.reporting:
            self.campaign.add(
                ReportRecord, person_id=person_id, day=self.play.today, text=text, coin=coin, xp=xp, secret=secret
            )

    def stop_for(self, person_id: int, text: str, *, secret: bool = True) -> None:
        self.needs_gm = True
        self.tell(person_id, text, secret=secret)

    @cached_property
    def terms_id(self) -> int:
        """Today's downtime rules, stored once for everything that starts under them."""
        text = msgspec.json.encode(self.play.rules.downtime).decode()
        stored: int | None = self.campaign.id_where(TermsRecord, text=text)
        return self.campaign.add(TermsRecord, text=text) if stored is None else stored


def set_standing(play: Play, person_id: int, /, **values: Any) -> None:
    if play.campaign.row(StandingRecord, Standing, person_id):
        play.campaign.change(StandingRecord, person_id, **values)
    else:
        play.campaign.add(StandingRecord, id=person_id, **values)


def encoded(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
