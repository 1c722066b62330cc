"""Named numbers on a person or the town. Only the GM sees them."""

from typing import Annotated

from msgspec import Struct

from app.actions.play import Play
from app.models.procedures import MarkRecord
from app.views.holdings import MarkPart, left_after, mark_parts, marks_of, parts_named
from rules.fields import Name, about, between, validate
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.words import counted

MOST_MARK = 10**12
MOST_PARTS = 1000


class MarkSheet(Struct, frozen=True):
    name: Annotated[Name, about("Mark")] = ""
    amount: Annotated[int, between(-MOST_MARK, MOST_MARK), about("Amount", "0 takes the mark away.")] = 1
    days: Annotated[int | None, between(1, 36_500), about("For (days)", "Leave empty for good.")] = None


def _bearer(play: Play, person_id: int | None) -> str:
    return "The town" if person_id is None else play.person(person_id).name


def add_mark(play: Play, person_id: int | None, name: str, amount: int, days: int | None = None) -> None:
    """Unlogged."""
    lapses = None if days is None else play.today + days
    part = next((part for part in parts_named(play.campaign, person_id, name) if part.lapses == lapses), None)
    if abs(total := amount + (part.amount if part else 0)) > MOST_MARK:
        raise BadInput(f"A mark stays within {MOST_MARK:,}.")
    if part:
        play.campaign.change(MarkRecord, part.id, amount=total)
    elif len(mark_parts(play.campaign, person_id)) >= MOST_PARTS:
        raise BadInput(f"{_bearer(play, person_id)} can have at most {MOST_PARTS:,} marks.")
    else:
        play.campaign.add(MarkRecord, person_id=person_id, name=name, amount=amount, lapses=lapses)


def remove_mark(play: Play, person_id: int | None, name: str) -> None:
    """Unlogged."""
    for part in parts_named(play.campaign, person_id, name):
        play.campaign.remove(MarkRecord, part.id)


def log_mark(play: Play, person_id: int | None, name: str, days: int | None = None) -> None:
    mark = marks_of(play.campaign, person_id).get(key(name))
    now = f"is marked {mark.name}" + f" {mark.amount:,}" * (mark.amount != 1) if mark else f"is no longer marked {name}"
    parts = parts_named(play.campaign, person_id, name)
    part = sum(each.amount for each in parts if days and each.lapses == play.today + days)
    lasts = f", {f'{part:,} of it ' * (part != mark.amount)}for {counted(days, 'day')}" if days and mark else ""
    play.log(f"{_bearer(play, person_id)} {now}{lasts}.", about=person_id, topic="downtime", secret=True)


def set_mark(play: Play, person_id: int | None, sheet: MarkSheet) -> None:
    """In place of what they had of it. None stands for the town."""
    validate(sheet)
    play.name_step(f"Mark {_bearer(play, person_id)}")
    remove_mark(play, person_id, sheet.name)
    if sheet.amount:
        add_mark(play, person_id, sheet.name, sheet.amount, sheet.days)
    log_mark(play, person_id, sheet.name, sheet.days)


def lapse(play: Play, part_id: int) -> None:
    if part := play.campaign.row(MarkRecord, MarkPart, part_id):
        play.campaign.remove(MarkRecord, part_id)
        if left := left_after(play.campaign, part):
            text = f"{_bearer(play, part.person_id)}'s {part.name} partly wears off, to {left:,}."
            play.log(text, about=part.person_id, topic="downtime", secret=True)
        else:
            log_mark(play, part.person_id, part.name)
