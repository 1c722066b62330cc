"""The GM's dated notes."""

from collections.abc import Hashable
from typing import Annotated

from msgspec import Meta, Struct, structs

from app.actions.play import Play
from app.models.downtime import NoteRecord
from app.views.downtime.notes import (
    DAYS_SEARCHED,
    DatedNote,
    Repeats,
    dated_note,
    days_from,
    every_dated_note,
    first_days,
    recurrences,
)
from rules.calendar import Calendar
from rules.calendar_edits import nearest_date
from rules.fields import Prose, about, validate

__all__ = ["NoteSheet", "Repeats", "add_dated_note", "edit_dated_note", "remove_dated_note"]

DAYS_AROUND = 400  # in which a note looks for its weekday, or its day of the month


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
    """Through an edit of the calendar. One that repeats within the year keeps its weekday, or its day of the month."""
    for note in every_dated_note(play.campaign):
        day = nearest_date(edited, play.rules.calendar, note.day)
        if note.repeats in (Repeats.WEEKLY, Repeats.MONTHLY):
            day = _nearest_recurrence(play, note, edited, day, DAYS_AROUND)
        _move(play, note, day)


def redate_repeating_notes(play: Play, calendar: Calendar, start: int) -> None:
    """In this calendar they keep their dates. Those that began with the campaign now begin in the year of `start`."""
    if not (notes := [note for note in every_dated_note(play.campaign) if note.repeats is not Repeats.NEVER]):
        return
    began, begins = days_from(play.rules.calendar, min(0, play.today)), first_days(calendar, start)
    for note in notes:
        if note.day <= began.get(key := _recurrence(play, note), note.day - 1):
            _move(play, note, begins.get(key, note.day))
        elif key in begins:
            _move(play, note, _nearest_recurrence(play, note, calendar, note.day, DAYS_SEARCHED))


def _recurrence(play: Play, note: DatedNote) -> Hashable:
    return recurrences(play.rules.calendar.date(note.day))[note.repeats]


def _nearest_recurrence(play: Play, note: DatedNote, calendar: Calendar, day: int, reach: int) -> int:
    key, near = _recurrence(play, note), (day + way * days for days in range(reach) for way in (1, -1))
    return next((each for each in near if recurrences(calendar.date(each))[note.repeats] == key), day)


def _move(play: Play, note: DatedNote, day: int) -> None:
    if day != note.day:
        play.campaign.change(NoteRecord, note.id, day=day)
