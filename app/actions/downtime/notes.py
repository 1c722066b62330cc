"""The GM's dated notes."""

from typing import Annotated

from msgspec import Meta, Struct, structs

from app.actions.play import Play
from app.models.downtime import NoteRecord
from app.views.downtime.notes import DatedNote, Repeats, dated_note, every_dated_note, first_days, recurrences
from rules.calendar import Calendar
from rules.calendar_edits import nearest_date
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


def keep_dates_of_notes(play: Play, edited: Calendar) -> None:
    """Through an edit of the calendar. A weekly one keeps its weekday instead."""
    old = play.rules.calendar
    for note in every_dated_note(play.campaign):
        day = nearest_date(edited, old, note.day)
        if note.repeats is Repeats.WEEKLY:
            near = sorted(range(day - len(old.weekdays), day + len(old.weekdays)), key=lambda d: abs(d - day))
            day = next((each for each in near if edited.date(each).weekday == old.date(note.day).weekday), day)
        _move(play, note, day)


def restart_repeating_notes(play: Play, calendar: Calendar, start: int) -> None:
    """For a campaign that is dated anew: in this calendar they keep their dates, from the year of that day."""
    notes = [note for note in every_dated_note(play.campaign) if note.repeats is not Repeats.NEVER]
    firsts = first_days(calendar, start) if notes else {}
    for note in notes:
        _move(play, note, firsts.get(recurrences(play.rules.calendar.date(note.day))[note.repeats], note.day))


def _move(play: Play, note: DatedNote, day: int) -> None:
    if day != note.day:
        play.campaign.change(NoteRecord, note.id, day=day)
