"""Forms for the chronicle's free notes."""

from app.actions.chronicle import Note, Wording, add_note, reword
from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.views.chronicle import Entry

HINT = "Ctrl+Enter saves."


def open_new_note(runner: ActionRunner) -> None:
    FormDialog(runner, "Add a note", StructForm(Note), add_note, verb="Add", note=HINT, width=36).open()


def open_reword(runner: ActionRunner, entry: Entry) -> None:
    asked = None if entry.public_text is not None else {"": ["text"]}
    form = StructForm(Wording(entry.text, entry.public_text), sections=asked)
    FormDialog(runner, "Reword", form, lambda play, new: reword(play, entry.id, new), note=HINT, width=36).open()
