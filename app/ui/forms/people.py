"""Forms for characters, followers and players."""

from typing import Annotated

from msgspec import Struct

from app.actions import followers, party
from app.actions.succession import Death, record_death
from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.views.base import ruleset, state
from app.views.followers import slots_used
from app.views.people import Player, person, roster
from app.views.sheets import character_sheet, follower_sheet
from rules.dice import Choices
from rules.fields import about
from rules.people import ABILITIES, Person, Rank
from rules.sheets import CharacterSheet, FollowerSheet

NEEDED = ("name", "player", "class_name", "level", "charisma", "alignment", "purse")
EXTRAS = ("xp", "xp_bonus", "hp", "wounds", "ac", "weapon", "notes")
WHO = ("name", "master_id", "kind", "alignment", "hp", "wounds", "ac", "weapon", "purse")
SERVICE = ("morale", "morale_change", "delves")
HENCHMAN = {"Who": WHO, "Service": ("fee", *SERVICE, "hesitation", "xp", "passed_check", "barred", "notes")}
RETAINER = {"Who": WHO, "Service": ("class_name", "level", "xp", "xp_bonus", *SERVICE, "notes"), "Abilities": ABILITIES}


class NewMaster(Struct, frozen=True):
    master_id: Annotated[int, about("New master")]


def _classes(runner: ActionRunner) -> Choices:
    return {"class_name": [(calling.name, calling.name) for calling in ruleset(runner.campaign).classes]}


def _character_form(runner: ActionRunner, start: CharacterSheet | None) -> StructForm[CharacterSheet]:
    abilities = (*ABILITIES[:-1], *(["locked_out"] if start else []))
    extras = tuple(name for name in EXTRAS if start or name != "wounds")
    sections = {"Character": NEEDED, "If you like": extras, "Other abilities": abilities}
    form = StructForm(start or CharacterSheet, _classes(runner), sections)
    form.editors["player"].suggest([player.name for player in roster(runner.campaign).players.values()])
    return form


def open_new_character(runner: ActionRunner, player: str = "") -> None:
    def show(character_id: int) -> None:
        runner.tab_wanted.emit("Party", character_id)
        if dialog.wants_another:
            open_new_character(runner)

    form = _character_form(runner, None)
    dialog = FormDialog(
        runner,
        "New character",
        form,
        party.add_character,
        verb="Add",
        width=62,
        on_done=show,
        manual_page="guide.md#party",
    )
    dialog.offer_another("Add, and another")
    if player:
        form.editors["player"].set_value(player)
    dialog.open()


def _masters(runner: ActionRunner, but: int | None = None) -> list[tuple[int | None, str]]:
    masters = [pc for pc in roster(runner.campaign).characters if pc.id != but]
    return [(pc.id, "{} ({} of {})".format(pc.name, *slots_used(runner.campaign, pc))) for pc in masters]


def _follower_form(runner: ActionRunner, start: FollowerSheet) -> StructForm[FollowerSheet]:
    hiring, masters = ruleset(runner.campaign).hiring, _masters(runner)
    if start.master_id and start.master_id not in dict(masters):
        masters.append((start.master_id, f"{person(runner.campaign, start.master_id).name} (gone)"))
    kinds = [(row.name, row.name) for row in hiring.hirelings] + [("", "none")] * bool(start.class_name)
    choices = {**_classes(runner), "master_id": [*masters, (None, "Nobody")], "kind": kinds}
    return StructForm(start, choices, RETAINER if start.class_name else HENCHMAN)


def open_new_follower(runner: ActionRunner, rank: Rank, master_id: int | None) -> None:
    rules, retainer = ruleset(runner.campaign), rank is Rank.RETAINER
    start = FollowerSheet(
        name="", master_id=master_id, kind=rules.hiring.rows[0].name, class_name=rules.classes[0].name * retainer
    )
    note = "For someone who already follows the party. Nothing is rolled, and empty figures come from their kind."
    form, width = _follower_form(runner, start), 66 if retainer else 50
    FormDialog(runner, f"Enter a {rank}", form, followers.add_follower, verb="Add", note=note, width=width).open()


def open_sheet(runner: ActionRunner, who: Person) -> None:
    if who.rank is Rank.CHARACTER:
        form = _character_form(runner, character_sheet(runner.campaign, who))
        FormDialog(
            runner, who.name, form, lambda play, new: party.edit_character(play, who.id, new), width=62, subject=who.id
        ).open()
    else:
        theirs, width = _follower_form(runner, follower_sheet(who)), 66 if who.class_name else 50
        FormDialog(
            runner,
            who.name,
            theirs,
            lambda p, new: followers.edit_follower(p, who.id, new),
            width=width,
            subject=who.id,
        ).open()


def open_move(runner: ActionRunner, who: Person) -> None:
    form = StructForm(NewMaster, {"master_id": _masters(runner, but=who.master_id)})
    title = f"Move {who.name}"
    FormDialog(
        runner, title, form, lambda play, to: followers.move_follower(play, who.id, to.master_id), verb="Move"
    ).open()


def open_death(runner: ActionRunner, who: Person) -> None:
    form, title = StructForm(Death), f"{who.name} has died"
    FormDialog(
        runner,
        title,
        form,
        lambda play, death: record_death(play, who.id, death),
        verb="Record",
        width=36,
        manual_page="party.md#the-dead",
    ).open()


def open_player(runner: ActionRunner, player: Player) -> None:
    form = StructForm(party.PlayerSheet.of(player))
    FormDialog(runner, player.name, form, lambda play, new: party.edit_player(play, player.id, new)).open()


def open_rename_campaign(runner: ActionRunner) -> None:
    form = StructForm(party.CampaignSheet(state(runner.campaign).name))
    FormDialog(runner, "Rename the campaign", form, party.rename_campaign, note="The file keeps its name.").open()
