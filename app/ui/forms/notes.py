"""Forms for the chronicle's free notes."""

from typing import Annotated

from msgspec import Struct

from app.actions.chronicle import Note, Wording, add_note, reword
from app.actions.secrecy import confide
from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.views.chronicle import Entry
from app.views.people import player_of, players
from rules.fields import about

HINT = "Ctrl+Enter saves."


def open_new_note(runner: ActionRunner) -> None:
    FormDialog(
        runner,
        "Add a note",
        StructForm(Note),
        add_note,
        verb="Add",
        note=HINT,
        width=36,
        manual_page="guide.md#chronicle",
    ).open()


def open_reword(runner: ActionRunner, entry: Entry) -> None:
    asked = None if entry.public_text is not None else {"": ["text"]}
    form = StructForm(Wording(entry.text, entry.public_text), sections=asked)
    FormDialog(runner, "Reword", form, lambda play, new: reword(play, entry.id, new), note=HINT, width=36).open()


class Confidant(Struct, frozen=True):
    player_id: Annotated[int, about("Player")]


def open_confide(runner: ActionRunner, entry: Entry) -> None:
    everyone = players(runner.campaign)
    knows = everyone.get(entry.audience)
    likely = knows or everyone.get(player_of(runner.campaign, entry.person_id))
    choices = [(player.id, player.name) for player in everyone.values()]
    form = StructForm(Confidant(likely.id) if likely else Confidant, {"player_id": choices})
    others = f"Only one player can have it, so it leaves {knows.name}'s." if knows else "The other players see nothing."
    note = f"It goes in their private statement, with all that came of it. {others}"
    FormDialog(
        runner,
        "Tell one player",
        form,
        lambda play, to: confide(play, entry.id, to.player_id),
        verb="Tell them",
        note=note,
        manual_page="secrets.md#afterwards",
    ).open()
