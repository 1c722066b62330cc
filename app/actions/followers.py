"""Entering, correcting, moving and dismissing followers."""

from typing import Any

from msgspec import structs

from app.actions.causes import secrets_following
from app.actions.people import add_person, class_of, columns_of, correct, take_out_of_play
from app.actions.play import Play
from app.views.chronicle import Topic
from app.views.followers import check_room
from app.views.sheets import follower_sheet
from rules.fields import validate
from rules.people import Person, Rank, Status
from rules.refusal import BadInput
from rules.sheets import FollowerSheet


def _columns(play: Play, sheet: FollowerSheet) -> dict[str, Any]:
    validate(sheet)
    calling = class_of(play, sheet.class_name) if sheet.class_name else None
    columns = columns_of(play, sheet, calling, sheet.level) | {"rank": Rank.RETAINER if calling else Rank.HENCHMAN}
    columns["kind_id"] = columns.pop("kind")
    if row := play.rules.hiring.hireling(sheet.kind):
        usual = {"kin": row.kin, "fee": row.fee, "morale": row.morale, "ac": row.ac, "weapon": row.attack}
        columns |= {name: value for name, value in usual.items() if columns.get(name) in (None, "")}
        columns["kind_id"] = row.id
    elif not (calling or sheet.kind):
        raise BadInput("A follower needs a kind or a class.", "kind")
    return {name: value for name, value in columns.items() if value is not None or name not in ("fee", "morale")}


def _follower(play: Play, follower_id: int) -> Person:
    follower = play.person(follower_id)
    if follower.rank is Rank.CHARACTER:
        raise BadInput(f"{follower.name} is a character, not a follower.")
    return follower


def add_follower(play: Play, sheet: FollowerSheet, *, topic: Topic = "") -> int:
    """For a campaign already under way: nothing is rolled, and the master may be over their limit."""
    play.name_step(f"Add {sheet.name}")
    master = play.living(sheet.master_id) if sheet.master_id else None
    if master and master.rank is not Rank.CHARACTER:
        raise BadInput("Only a character can be a master.", "master_id")
    follower_id = add_person(play, **_columns(play, sheet))
    play.pay(follower_id, sheet.purse, "Starting purse")
    calling = play.person(follower_id).calling
    play.log(
        f"{sheet.name} ({calling}) joins {master.name if master else 'the party'}.", about=follower_id, topic=topic
    )
    return follower_id


def edit_follower(play: Play, follower_id: int, sheet: FollowerSheet) -> None:
    follower = _follower(play, follower_id)
    if sheet.master_id and sheet.master_id != follower.master_id:
        play.require(check_room(play.campaign, play.person(sheet.master_id)))
    if sheet.kind != follower.kind and not sheet.class_name and play.rules.hiring.hireling(sheet.kind):
        # The old kind's figures go with it, unless the GM has typed others.
        blanks = {"fee": None, "morale": None, "ac": None, "weapon": ""}
        stale = {name: blank for name, blank in blanks.items() if getattr(sheet, name) == getattr(follower, name)}
        sheet = structs.replace(sheet, **stale)
    with secrets_following(play, follower_id):
        correct(play, follower, _columns(play, sheet), follower_sheet(follower), sheet)


def move_follower(play: Play, follower_id: int, master_id: int) -> None:
    follower, master = play.living(_follower(play, follower_id).id), play.person(master_id)
    if follower.master_id == master_id:
        raise BadInput(f"{follower.name} follows {master.name} already.", "master_id")
    play.name_step(f"Move {follower.name}")
    play.require(check_room(play.campaign, master))
    with secrets_following(play, follower_id):
        play.change(follower_id, master_id=master_id)
    play.log(f"{follower.name} now follows {master.name}.", about=follower_id)


def dismiss(play: Play, follower_id: int) -> None:
    follower = play.living(_follower(play, follower_id).id)
    play.name_step(f"Dismiss {follower.name}")
    take_out_of_play(play, follower_id, Status.DISMISSED, "Dismissed")
    play.log(f"{follower.name} is dismissed.", about=follower_id)
