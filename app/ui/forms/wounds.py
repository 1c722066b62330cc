"""Wounding and healing by hand."""

from typing import Annotated

from msgspec import Struct

from app.actions.wounds import wound
from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.views.base import ruleset
from rules.fields import about
from rules.people import Person
from rules.sheets import Hp


class Injury(Struct, frozen=True):
    lost: Annotated[Hp | None, about("Hit points lost")] = None
    healed: Annotated[Hp | None, about("Hit points healed")] = None


def open_wound(runner: ActionRunner, who: Person) -> None:
    has = f"{who.name} has {who.hp_left} of {who.hp} hp." if who.hp is not None else f"Lost so far: {who.wounds} hp."
    FormDialog(
        runner,
        f"Wound or heal {who.name}",
        StructForm(Injury),
        lambda play, typed: wound(play, who.id, (typed.lost or 0) - (typed.healed or 0)),
        verb="Record",
        note=f"{has} A day in town heals {ruleset(runner.campaign).abilities.daily_healing}.",
        manual_page="party.md#wounds",
    ).open()
