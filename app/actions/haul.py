"""Writing a haul. The chronicle hears of it only on the return, so a line can be made secret until then."""

from typing import Any

from msgspec import structs

from app.actions.play import Play
from app.models.delves import FindRecord
from app.views.delvers import party_below
from app.views.haul import haul
from rules.haul import MOST_FINDS, Find
from rules.haul_lines import read_find
from rules.refusal import BadInput


def _columns(find: Find) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(find).items() if name != "id"}


def write_find(play: Play, delve_id: int, find: Find) -> int:
    return play.campaign.add(FindRecord, delve_id=delve_id, **_columns(find))


def _make_room(play: Play, delve_id: int) -> None:
    if len(haul(play.campaign, party_below(play.campaign, delve_id).id)) >= MOST_FINDS:
        raise BadInput(f"A haul has at most {MOST_FINDS} lines.")


def _find(play: Play, delve_id: int, find_id: int) -> Find:
    for find in haul(play.campaign, party_below(play.campaign, delve_id).id):
        if find.id == find_id:
            return find
    raise BadInput("That line is no longer in the haul.")


def _read(play: Play, line: str) -> Find:
    find = read_find(line)
    return structs.replace(find, secret=True) if play.in_secret else find


def add_find(play: Play, delve_id: int, line: str) -> int:
    find = _read(play, line)
    _make_room(play, delve_id)
    play.name_step(f"Add {find.title} to the haul")
    return write_find(play, delve_id, find)


def change_find(play: Play, delve_id: int, find_id: int, line: str) -> int:
    old, new = _find(play, delve_id, find_id), _read(play, line)
    play.name_step(f"Change {old.title} in the haul")
    play.campaign.change(FindRecord, find_id, **_columns(new))
    return find_id


def remove_find(play: Play, delve_id: int, find_id: int) -> None:
    play.name_step(f"Take {_find(play, delve_id, find_id).title} off the haul")
    play.campaign.remove(FindRecord, find_id)


def hide_find(play: Play, delve_id: int, find_id: int, secret: bool) -> None:
    play.name_step(f"{'Hide' if secret else 'Reveal'} {_find(play, delve_id, find_id).title}")
    play.campaign.change(FindRecord, find_id, secret=secret)


def split_find(play: Play, delve_id: int, find_id: int) -> int:
    """Gives one of several a line of its own, and so a fate of its own."""
    find = _find(play, delve_id, find_id)
    if find.quantity == 1 or not find.is_item:
        raise BadInput("Only a line of several things can be split.")
    _make_room(play, delve_id)
    play.name_step(f"Split {find.title}")
    worth = find.worth // find.quantity
    play.campaign.change(FindRecord, find_id, quantity=find.quantity - 1, worth=find.worth - worth)
    return write_find(play, delve_id, structs.replace(find, quantity=1, worth=worth))
