"""Forms for the chronicle's free notes."""

from app.actions.chronicle import Note, Wording, add_note, reword
from app.ui.desk import Desk
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.views.chronicle import Entry

HINT = "Ctrl+Enter saves."


def open_new_note(desk: Desk) -> None:
    FormDialog(desk, "Add a note", StructForm(Note), add_note, verb="Add", note=HINT, width=36).open()


def open_reword(desk: Desk, entry: Entry) -> None:
    form = StructForm(Wording(entry.text))
    FormDialog(desk, "Reword", form, lambda play, new: reword(play, entry.id, new), note=HINT, width=36).open()
