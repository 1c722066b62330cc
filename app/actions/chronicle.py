"""Free notes, and correcting any entry."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from app.actions.play import Play
from app.models.schema import CAUSED_TABLES
from app.models.town import EntryRecord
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
    public_text: Annotated[Prose | None, about("The players read", "Leave it empty to tell them nothing.")] = None


def add_note(play: Play, note: Note) -> int:
    validate(note)
    play.name_step(f"Add a {note.kind.lower()}")
    return play.log(note.text, secret=note.secret, kind=note.kind)


def reword(play: Play, entry_id: int, wording: Wording) -> None:
    """Where the players have words of their own, they never get the GM's."""
    validate(wording)
    play.name_step("Reword an entry")
    told = None if chronicle.entry(play.campaign, entry_id).public_text is None else wording.public_text or ""
    play.campaign.change(EntryRecord, entry_id, text=wording.text, public_text=told)


def remove_note(play: Play, entry_id: int) -> None:
    campaign = play.campaign
    caused = (campaign.id_where(table, entry_id=entry_id) for table in CAUSED_TABLES)
    has_followed = campaign.id_where(EntryRecord, cause_id=entry_id) or any(caused)
    if has_followed or not chronicle.entry(campaign, entry_id).is_note:
        raise BadInput("Only a note can be removed. An action can be undone, reworded or hidden.")
    play.name_step("Remove a note")
    campaign.remove(EntryRecord, entry_id)
