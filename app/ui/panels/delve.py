"""The Delve tab: what the Quartermaster and the Timekeeper track, and the followers."""

from typing import Annotated

from msgspec import Struct

from app.actions import items, underground
from app.ui.action_runner import ActionRunner
from app.ui.delve.haul_box import FOUND, READ_AS, WORTH, HaulBox
from app.ui.delve.lights import LightBox
from app.ui.delve.standby import ReturnStandby
from app.ui.forms.belongings import open_item
from app.ui.forms.people import open_death
from app.ui.forms.wounds import open_wound
from app.ui.panels.belongings import item_columns
from app.ui.panels.panel import Panel
from app.ui.panels.person_facts import hit_points
from app.ui.theme import em
from app.ui.widgets.actor import indented
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.dialog import FormDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, Label, button
from app.views.base import ruleset
from app.views.delve import morale_below
from app.views.delvers import below, delve_is_known, members, parties, party_below, party_name, went
from app.views.people import items_of
from app.views.session import acting
from rules.dice import format_score, total_of
from rules.fields import Modifier, about
from rules.market import Item
from rules.people import Person, Rank, Status
from rules.words import listed


class MoraleCheck(Struct, frozen=True):
    modifier: Annotated[Modifier, about("Add to the score", "For this check only.")] = 0


def _follows(who: Person) -> bool:
    return who.rank is not Rank.CHARACTER


class DelvePanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.standby = ReturnStandby(runner, self)
        self.party = Picker("Which party", letters=18)
        self.heading, self.facts = Label("", "heading"), ElidedLabel("", "muted")
        self.home = self.people = Table("Below", self._columns(), lambda who: who.id, "Nobody is left.")
        self.gear = Table("Carried", item_columns(self.campaign)[:-1], lambda item: item.id, "No items are entered.")
        self.lights = LightBox(runner, lambda: self.people.current.id if self.people.current else None)
        self.haul = HaulBox(runner, (FOUND, READ_AS, WORTH))
        self.haul.line.setPlaceholderText("Add to the haul  (A)")
        self.back = button("This party is back…", lambda: self.begin_again("return"), tip="K")
        top = row(self.heading, self.party, (self.facts, 1), self.back)
        of_people = CommandBar(self.people, self._people_commands(), keys_shown=True)
        of_gear = CommandBar(self.gear, self._gear_commands(), keys_shown=True)
        left = column(top, (self.people, 5), row(of_people, STRETCH), (self.gear, 2), row(of_gear, STRETCH), gap=6)
        right = boxed(column(self.lights, (self.haul, 1), gap=10))
        right.setFixedWidth(em(31))
        self.setLayout(row((left, 1), right, gap=14))
        of_people.take_keys_in(self)
        of_gear.take_keys_in(self)
        for keys, handler in (("E", self.lights.next_turn), ("I", self.lights.light), ("A", self.haul.setFocus)):
            on_key(self, keys, handler)
        on_key(self.people, "Right", self.gear.setFocus)
        on_key(self.gear, "Left", self.people.setFocus)
        self.haul.line.escaped.connect(self.people.setFocus)
        self.party.currentIndexChanged.connect(self.refresh)
        self.people.picked.connect(self._show_gear)

    def _columns(self) -> list[Column[Person]]:
        def morale(who: Person) -> int | None:
            return total_of(morale_below(self.campaign, who)) if _follows(who) else None

        def explained(who: Person) -> str:
            return format_score(morale_below(self.campaign, who)) if _follows(who) else ""

        return [
            Column("Who", self._name, 10.4, tip=lambda who: who.notes),
            Column("", lambda who: who.calling, 7.8, tone=lambda _: "muted"),
            Column("HP", hit_points, 3.4, True, tone=lambda who: "bad" if who.wounds else ""),
            Column("AC", lambda who: who.ac, 2.2, right=True),
            Column("Attack", lambda who: f"+0 {who.weapon}" if who.rank is Rank.HENCHMAN else who.weapon),
            Column("Morale", morale, 3.8, True, explained),
        ]

    def _name(self, who: Person) -> str:
        """A follower who is here without their master stands under nobody."""
        here = below(self.campaign)
        return indented(who) if here.get(who.master_id or 0) == here.get(who.id) else who.name

    def _people_commands(self) -> list[Command[Person]]:
        return [
            Command("Wound…", lambda who: open_wound(self.runner, who), key="W"),
            Command("Morale", lambda who: self.do(underground.check_morale, who.id), _follows, "M"),
            Command("Dies…", lambda who: open_death(self.runner, who), key="D"),
            Command("Deserts", lambda who: self.do(underground.desert, who.id), _follows, "X"),
            Command("Morale, with a modifier…", self._check_morale, _follows, "Shift+M", tucked=True),
        ]

    def _gear_commands(self) -> list[Command[Item]]:
        return [
            Command("Edit…", lambda item: open_item(self.runner, item), key="F2", tucked=True),
            Command("Use one", lambda item: self.do(items.use_up, item.id), key="U"),
            Command("Notch", lambda item: self.do(items.add_notches, item.id), lambda item: item.notchable, "T"),
            Command("Silver worn off", lambda i: self.do(items.wear_off_silver, i.id), lambda i: i.silvered, "O"),
        ]

    def _check_morale(self, who: Person) -> None:
        FormDialog(
            self.runner,
            f"{who.name}'s morale",
            StructForm(MoraleCheck),
            lambda play, typed: underground.check_morale(play, who.id, typed.modifier),
            verb="Roll",
        ).open()

    def refresh(self) -> None:
        campaign, out = self.campaign, parties(self.campaign)
        known, picked = dict(self.party.choices), self.runner.picked_party
        self.party.offer([(delve.id, party_name(campaign, delve.id)) for delve in out])
        if not out:
            return
        if not known:
            self.party.pick(picked)
        elif out[-1].id not in known:  # It has just left.
            self.party.pick(out[-1].id)
        self.runner.picked_party = self.party.value
        delve = party_below(campaign, self.party.value)
        self.standby.expect(delve.id)
        self.party.setVisible(len(out) > 1)
        self.back.setVisible(len(out) > 1 or acting(campaign) is not None)  # else the turn bar offers it
        self.heading.say("Party" if len(out) > 1 else "Below")
        gone = {who.name: who.status for who in went(campaign, delve.id) if who.status is not Status.ACTIVE}
        dead = listed(name for name, status in gone.items() if status is Status.DEAD)
        left = listed(name for name, status in gone.items() if status is not Status.DEAD)
        since = f"since {ruleset(campaign).calendar.format_short(delve.left_day)}"
        hidden = "" if delve_is_known(campaign, delve) else "GM only"
        self.facts.say("  ·  ".join(filter(None, (hidden, dead and f"dead: {dead}", left and f"gone: {left}", since))))
        self.people.show_rows(members(campaign, delve.id))
        self.lights.show_delve(delve)
        self.haul.show_haul(delve.id)

    def _show_gear(self) -> None:
        """What is likeliest to be notched or to lose its silver comes first."""
        carried = items_of(self.campaign, who.id) if (who := self.people.current) else []
        owner_was = self.gear.current and self.gear.current.owner_id
        self.gear.show_rows(sorted(carried, key=lambda item: (not item.silvered, not item.edged, not item.notchable)))
        if who and who.id != owner_was:
            self.gear.pick_from()

    def begin(self, intent: object) -> None:
        if isinstance(intent, int) and intent != self.party.value:
            self.party.pick(intent)
            self.refresh()
        self.setFocus()
        if intent == "return" and self.party.count() == 1:
            self.begin_again(intent)
        elif intent == "return":
            self.party.setFocus()
            self.runner.said.emit("Pick the party that is back, and press K again.")

    def begin_again(self, intent: object) -> None:
        if intent == "return":
            self.standby.open(self.party.value, self.haul.give_up_line())
        else:
            self.begin(intent)
