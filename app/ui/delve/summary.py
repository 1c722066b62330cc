"""What came of a delve, for the GM."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from app.actions.delve import Homecoming
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.text import Label
from rules.haul import Disposal, Find
from rules.money import money
from rules.people import Person
from rules.settlement import Division, Settlement, format_portion
from rules.words import listed, marked_secret


def _marked(find: Find) -> str:
    return marked_secret(find.title, find.secret)


def _shares(settled: Settlement, division: Division) -> str:
    takers: dict[str, list[str]] = {}
    for each in settled.survivors:
        if (portion := division.portions.get(each.person.id)) and (portion.coins or portion.xp):
            takers.setdefault(format_portion(portion), []).append(each.person.name)
    return "\n".join(f"{share} for {listed(names)}" for share, names in takers.items())


def _spoils(settled: Settlement) -> dict[str, str]:
    """The shares can be read aloud: they are those that the players are told."""
    known, whole = settled.known, settled.whole
    coins = sum(portion.coins + portion.taken for portion in known.portions.values()) + known.to_fund
    return {
        "Shared out": f"{money(coins)} and {known.xp:,} XP",
        "Each gets": _shares(settled, known),
        "With the secret lines": _shares(settled, whole) if whole.portions != known.portions else "",
        "Sold": listed(_marked(lot.find) for lot in settled.lots if lot.fate is Disposal.SOLD),
        "Taken": listed(f"{_marked(lot.find)} by {lot.taker.name}" for lot in settled.lots if lot.taker),
        "Stashed": listed(_marked(lot.find) for lot in settled.lots if lot.fate is Disposal.STASHED),
    }


class SummaryDialog(Dialog):
    manual_page = "delves.md#the-return"

    def __init__(self, runner: ActionRunner, home: Homecoming) -> None:
        settled, risen = home.settled, {who.id for who in home.risen}
        super().__init__(runner.window, "Home again" if settled.survivors else "Nobody came back", 50)
        groups: dict[str, Sequence[Person]] = {
            "Died": settled.dead,
            "New characters": home.heirs,
            "Levelled up": home.risen,
            "Levelled up in secret": [
                each.person for each in settled.survivors if each.levels_up and each.person.id not in risen
            ],
            "Stayed on": home.stayed,
            "Left for good": home.left,
            "May now be promoted": home.promotable,
        }
        said = _spoils(settled) | {title: listed(who.name for who in people) for title, people in groups.items()}
        self.said = {title: text for title, text in said.items() if text}
        lines = QFormLayout()
        lines.setHorizontalSpacing(em(1.2))
        for title, names in self.said.items():
            heading = Label(title, "strong")
            heading.setAlignment(Qt.AlignmentFlag.AlignTop)
            lines.addRow(heading, Label(names, wrap=True))
        self.fill(lines, footer=self.close_row())
