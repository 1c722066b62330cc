"""How wide a table's columns are."""

from collections.abc import Callable, Sequence

from app.ui.theme import em

LEAST_SHARE = 7  # ems
FULL_SHARE = 20
MOST_GROWN = 40
NOT_WORTH_A_GAP = 12


def fit_columns(set_widths: Sequence[int], room: int, needed: Callable[[int], int]) -> list[int]:
    """Columns with no set width share what is left over. Rather than crush them, the table scrolls sideways.

    With room to spare, they stop a little past their text, so that a name stays near its figures, and columns whose
    text is cut short grow. The widths may then add up to less than the room.
    """
    sharing = [place for place, width in enumerate(set_widths) if not width]
    left, widths = room - sum(set_widths), list(set_widths)
    if not sharing:
        return widths
    roomy = left > em(FULL_SHARE) * len(sharing)
    wanted = {place: max(em(FULL_SHARE), needed(place)) for place in sharing} if roomy else {}
    if not roomy or sum(wanted.values()) >= left:
        share = max(em(LEAST_SHARE), left // len(sharing))
        return [width or share for width in widths]
    widths = [wanted.get(place, width) for place, width in enumerate(widths)]
    for place, width in enumerate(set_widths):
        if width:
            widths[place] += max(0, min(min(needed(place), em(MOST_GROWN)) - width, room - sum(widths)))
    if sharing[-1] == len(widths) - 1 or room - sum(widths) < em(NOT_WORTH_A_GAP):
        widths[sharing[-1]] += room - sum(widths)
    return widths
