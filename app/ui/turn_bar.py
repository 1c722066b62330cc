"""Where the game stands, whose turn it is, and what can be done next."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton

from app.ui import turn_commands as steps
from app.ui.action_runner import ActionRunner
from app.ui.menus import Menus
from app.ui.theme import em
from app.ui.widgets.layout import MARGIN, STRETCH, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import ElidedLabel, button, clipped, restyle
from app.views.base import format_day, today, town_name
from app.views.delvers import delvers, parties, party_name
from app.views.followers import slots_used
from app.views.people import roster
from app.views.session import Place, acting, place_after, places, session
from rules.money import money
from rules.words import listed

ROOM_FOR_NEXT = 72  # ems of window
ADD_CHARACTER = "Add a character"
NEXT_STEPS = (
    ADD_CHARACTER,
    *(step.label for step in (steps.START_VISIT, steps.END_SESSION, steps.START_SESSION, steps.COME_BACK)),
)


class TurnBar(QFrame):
    def __init__(self, runner: ActionRunner, menus: Menus) -> None:
        super().__init__()
        self.runner, self.campaign, self._menus = runner, runner.campaign, menus
        self._on_turn = False
        self.setObjectName("turnBar")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.town, self.when = ElidedLabel("", "heading"), ElidedLabel("", "muted")
        self.who, self.detail, self.next = ElidedLabel("", "title"), ElidedLabel(), ElidedLabel("", "muted")
        self.next.setFixedWidth(em(12))
        self.dice = Picker("Who rolls the dice", [(False, "App rolls"), (True, "Table rolls")], 8)
        self.dice.setToolTip("With Table rolls, every roll asks what the real dice show.")
        self.dice.pick(runner.table_rolls)
        self.dice.currentIndexChanged.connect(lambda: runner.set_table_rolls(self.dice.value))
        runner.dice_changed.connect(self._show_dice)
        self.buttons: dict[str, QPushButton] = {}
        leave = self._button(steps.LEAVE.label, symbol="delve")
        options = button("", self._offer_options, tip="What the player screen shows, and where", symbol="down")
        options.setAccessibleName("Player screen options")
        self._screen = self._button("Player screen", symbol="screen")
        secrecy = self._button("In secret")
        secrecy.setText("In secret: new entries are GM only  ×")
        search = self._button("Search", symbol="search")
        top = row(self.town, self.when, STRETCH, secrecy, leave, search, self.dice, row(self._screen, options, gap=2))
        actions = [self._button(step.label, keyed=True) for step in steps.ACTIONS]
        next_steps = [self._button(label) for label in NEXT_STEPS]
        bottom = row(self.who, 4, (self.detail, 1), *actions, *next_steps, 4, self.next)
        self.setLayout(layout := column(top, bottom, gap=6))
        layout.setContentsMargins(MARGIN, 4, MARGIN, 8)

    def _button(self, name: str, *, keyed: bool = False, symbol: str = "") -> QPushButton:
        action = self._menus.named[name]
        key = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        made = button(f"{name}  ({key})" if keyed else name, action.trigger, tip=key, symbol=symbol)
        made.setAccessibleName(name)
        self.buttons[name] = made
        return made

    def _offer_options(self) -> None:
        menu: Any = self._menus.named["Player screen options"].menu()
        menu.popup(self._screen.mapToGlobal(self._screen.rect().bottomLeft()))

    def _show_dice(self) -> None:
        self.dice.pick(self.runner.table_rolls)

    def refresh(self) -> None:
        campaign, now, place = self.campaign, session(self.campaign), acting(self.campaign)
        stage = f"After session {now.number}" if now.ended else f"Session {now.number}"
        self.town.say(town_name(campaign))
        self.when.say(f"{stage if now.number else 'No session yet'}  ·  {format_day(campaign, today(campaign))}")
        *others, likeliest = [*self._show_turn(place), ""] if place else self._show_lull()
        offered = {"Search", "Player screen", *others, likeliest, *["In secret"] * self.runner.in_secret}
        if roster(campaign).characters and steps.LEAVE.offered(self.runner):
            offered.add(steps.LEAVE.label)
        for name, each in self.buttons.items():
            if each.hasFocus() and name not in offered:
                self.setFocus()  # else Qt hands the focus to the next control, which may swallow the one-key commands
            each.setVisible(name in offered)
            restyle(each, "primary", name in (likeliest, "In secret"))
        self._on_turn = place is not None
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """With large text, whose turn it is matters more than who is next."""
        roomy = self.width() >= em(ROOM_FOR_NEXT)
        self.next.setVisible(self._on_turn and roomy)
        self.buttons["Search"].setText("Search" * roomy)

    def _show_turn(self, place: Place) -> list[str]:
        character, following = place.character, place_after(self.campaign, place.character.id)
        roles = [role.name for role in place.roles]
        used, slots = slots_used(self.campaign, character)
        facts = [
            ", ".join([clipped(place.player.name, 14), *roles[:1]]),
            money(character.purse),
            f"{used} of {slots} followers",
        ]
        self.who.say(f"{clipped(character.name, 22)}'s turn", character.name)
        detail = "  ·  ".join(facts + ["locked out"] * character.locked_out)
        self.detail.say(detail, f"{detail}\n{place.player.name} is {listed(roles)}." if roles else "")
        self.next.say(f"Next: {following.character.name}" if following else "")
        return [step.label for step in steps.ACTIONS]

    def _show_lull(self) -> list[str]:
        """Returns the steps to offer, the likeliest last."""
        campaign, ended = self.campaign, session(self.campaign).ended
        offered = [] if ended else [steps.END_SESSION.label]
        if out := parties(campaign):
            in_town = [place.character.name for place in places(campaign) if place.can_act]
            name = party_name(campaign, out[0].id) if in_town else "The party"
            title = f"{len(out)} parties are below" if out[1:] else f"{clipped(name, 30)} is below"
            since = "" if out[1:] else f" since {format_day(campaign, out[0].left_day)}"
            detail = f"{len(delvers(campaign))} out{since}." + f" In town: {listed(in_town)}." * bool(in_town)
            offered, step = offered + [steps.START_VISIT.label] * bool(in_town), steps.COME_BACK.label
            if ended:  # The next session starts in the dungeon.
                offered, step = [step], steps.START_SESSION.label
        elif not roster(campaign).characters:
            title, detail, step = "Gather the party", "Add the characters, or drop in a spreadsheet.", ADD_CHARACTER
        elif not session(campaign).number:
            title, detail, step = "Gather the party", "Add the rest, then start a session.", steps.START_SESSION.label
            offered.append(ADD_CHARACTER)
        elif ended:
            title, step = "Between sessions", steps.START_SESSION.label
            detail = "Give orders on the Downtime tab, or start a session."
        else:
            title, detail, step = "The town visit is over", "Leave on a delve, or end the session.", steps.LEAVE.label
            offered.append(steps.START_VISIT.label)
        self.who.say(title)
        self.detail.say(detail)
        return [*offered, step]
