"""The GM's dated notes."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from app.actions.play import Play
from app.models.downtime import NoteRecord
from app.views.downtime.notes import Repeats, dated_note
from rules.fields import Prose, about, validate

__all__ = ["NoteSheet", "Repeats", "add_dated_note", "edit_dated_note", "remove_dated_note"]


class NoteSheet(Struct, frozen=True):
    text: Annotated[Prose, Meta(min_length=1), about("Note")] = ""
    repeats: Annotated[Repeats, about("Repeats", "By the campaign's calendar.")] = Repeats.NEVER
    secret: Annotated[bool, about("GM only", "Untick it to reveal the note to the players.")] = True
    stops: Annotated[bool, about("Stop the clock on that day")] = False


def add_dated_note(
    play: Play, day: int, text: str, *, secret: bool = True, repeats: str = Repeats.NEVER, stops: bool = False
) -> int:
    """Notes live on the calendar, and not in the chronicle."""
    sheet = NoteSheet(text, Repeats(repeats), secret, stops)
    validate(sheet)
    play.name_step("Add a dated note")
    return play.campaign.add(NoteRecord, day=day, **structs.asdict(sheet))


def edit_dated_note(play: Play, note_id: int, sheet: NoteSheet) -> None:
    validate(sheet)
    play.name_step("Edit a dated note")
    play.campaign.change(NoteRecord, dated_note(play.campaign, note_id).id, **structs.asdict(sheet))


def remove_dated_note(play: Play, note_id: int) -> None:
    play.name_step("Remove a dated note")
    play.campaign.remove(NoteRecord, dated_note(play.campaign, note_id).id)
