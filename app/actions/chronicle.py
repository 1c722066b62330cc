"""Free notes, and correcting or revealing any entry."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from app.actions.play import Play
from app.models.town import EntryRecord, LedgerRecord
from app.views import chronicle
from rules.fields import Prose, about, validate
from rules.refusal import BadInput

Words = Annotated[Prose, Meta(min_length=1), about("Text")]


class NoteKind(StrEnum):
    NOTE = "Note"
    QUOTE = "Quote"
    CLUE = "Clue"
    DEATH = "Death"


class Note(Struct, frozen=True):
    text: Words
    kind: Annotated[NoteKind, about("Kind")] = NoteKind.NOTE
    secret: Annotated[bool, about("GM only")] = True


class Wording(Struct, frozen=True):
    text: Words


def _entry(play: Play, entry_id: int) -> chronicle.Entry:
    if found := chronicle.entry(play.campaign, entry_id):
        return found
    raise BadInput("That entry is no longer in the chronicle.")


def add_note(play: Play, note: Note) -> int:
    validate(note)
    play.name_step(f"Add a {note.kind.lower()}")
    return play.log(note.text, secret=note.secret, kind=note.kind)


def reword(play: Play, entry_id: int, wording: Wording) -> None:
    validate(wording)
    play.name_step("Reword an entry")
    play.campaign.change(EntryRecord, _entry(play, entry_id).id, text=wording.text)


def set_secret(play: Play, entry_id: int, secret: bool) -> None:
    play.name_step("Hide an entry" if secret else "Reveal an entry")
    play.campaign.change(EntryRecord, _entry(play, entry_id).id, secret=secret)
    play.campaign.change_where(LedgerRecord, {"entry_id": entry_id}, secret=secret)


def remove_note(play: Play, entry_id: int) -> None:
    if not _entry(play, entry_id).kind or play.campaign.id_where(LedgerRecord, entry_id=entry_id):
        raise BadInput("Only a note can be removed. An action can be undone, reworded or hidden.")
    play.name_step("Remove a note")
    play.campaign.remove(EntryRecord, entry_id)
