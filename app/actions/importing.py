"""Applying an import, through the same actions as the forms."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from app.actions.causes import secrets_following
from app.actions.downtime.clock import set_date
from app.actions.downtime.edits import SpellSheet, add_spell
from app.actions.downtime.notes import NoteSheet, add_dated_note, edit_dated_note
from app.actions.followers import add_follower, edit_follower
from app.actions.holdings import add_holding, edit_holding, tell_anew
from app.actions.house_rules import change_house_rules
from app.actions.items import add_item, edit_item, several
from app.actions.party import add_character, edit_character
from app.actions.people import take_out_of_play
from app.actions.play import FUND, Cause, Play
from app.actions.secrecy import share
from app.models.downtime import SpellRecord
from app.models.procedures import HoldingRecord
from app.models.town import ONLY_ROW, AwardRecord, CampaignRecord, LevelRecord, PlayerRecord, SessionRecord
from app.views.base import state
from app.views.chronicle import entries_with, entry
from app.views.debts import creditor_called
from app.views.downtime.notes import DatedNote, Repeats
from app.views.downtime.standing import LEARNED
from app.views.holdings import DEBT, holding, holding_definitions
from app.views.lots import SILVERED
from app.views.public.delves import FATE_TOLD
from rules.audience import GM_ONLY, PUBLIC
from rules.calendar import Calendar
from rules.classes import CharacterClass
from rules.market import MarketRules
from rules.money import money
from rules.people import Status
from rules.procedures.definitions import Procedures
from rules.procedures.merging import merged_by_name
from rules.procedures.situation import Names
from rules.sheets import CharacterSheet, FollowerSheet, ItemSheet
from rules.words import capital, counted, listed


class SecretGains(Struct, frozen=True):
    """The part of someone's figures that the players do not know of."""

    gold: int = 0
    xp: int = 0
    levels: int = 0
    hp: int = 0
    untold: bool = False  # Nor does their own player.


class Entrant(Struct, frozen=True, eq=False):
    person_id: int | None  # None for someone new
    sheet: CharacterSheet | FollowerSheet
    new_master: "Entrant | None" = None  # an earlier entrant, who has no id yet
    keeps_xp: bool = False  # The sheet gives both another level and the XP, which the level must not raise.
    status: Status = Status.ACTIVE  # of someone new
    fate: str = ""
    secret_fate: bool = False
    ended_day: int | None = None
    in_secret: SecretGains | None = None  # of someone new
    last_called: int | None = None  # of a new character's player


class HoldingSheet(Struct, frozen=True):
    name: str  # of its definition, or of a debt's creditor
    definition_id: str
    balance: int
    secret: bool = False
    names: Names | None = None
    last_ran: int | None = None
    untold: bool = False  # Its owner's player does not know of it either.

    @property
    def title(self) -> str:
        return f"Debt to {self.name}" if self.definition_id == DEBT else self.name


class Possession(Struct, frozen=True):
    """Something that a sheet says someone has."""

    owner: int | Entrant | None  # None for the party
    thing: ItemSheet | SpellSheet | HoldingSheet
    old_id: int | None = None  # of the one that it corrects
    researched: bool = False
    secret: bool = False  # of a spell, or of an item's silver


class NewNote(Struct, frozen=True):
    day: int
    text: str
    repeats: Repeats
    replaces: DatedNote | None = None


def add_classes(play: Play, classes: Sequence[CharacterClass]) -> None:
    if classes:
        change_house_rules(play, structs.replace(play.rules, classes=(*play.rules.classes, *classes)))


def enter_party(play: Play, entrants: Sequence[Entrant]) -> dict[Entrant, int]:
    """Gives the ids of those who are new."""
    ids: dict[Entrant, int] = {}
    for entrant in entrants:
        sheet = entrant.sheet
        if entrant.new_master:
            sheet = structs.replace(sheet, master_id=ids[entrant.new_master])
        if entrant.person_id is not None:
            _edit(play, entrant.person_id, sheet)
            if entrant.keeps_xp:
                _edit(play, entrant.person_id, sheet)
        else:
            ids[entrant] = _add_with(play, sheet, entrant.in_secret) if entrant.in_secret else _add(play, sheet)
        if entrant.status is not Status.ACTIVE:
            take_out_of_play(play, ids[entrant], entrant.status, entrant.fate or capital(entrant.status))
            if entrant.ended_day is not None:
                play.change(ids[entrant], ended_day=min(entrant.ended_day, play.today))
            text, hidden = f"{sheet.name} is out of play: {entrant.fate or entrant.status}.", entrant.secret_fate
            play.log(text, about=ids[entrant], topic="routine", figures={FATE_TOLD: True}, secret=hidden)
        if entrant.last_called is not None and (player_id := play.person(ids[entrant]).player_id):
            play.campaign.change_where(PlayerRecord, {"id": player_id}, last_called=entrant.last_called)
    return ids


def _add(play: Play, sheet: CharacterSheet | FollowerSheet) -> int:
    """That they are typed in today is no news: they have been playing all along."""
    if isinstance(sheet, CharacterSheet):
        return add_character(play, sheet, topic="routine")
    return add_follower(play, sheet, topic="routine")


def _add_with(play: Play, sheet: CharacterSheet | FollowerSheet, secret: SecretGains) -> int:
    """They join as the players know them, and gain the rest unseen."""
    level, xp = max(1, sheet.level - secret.levels), sheet.xp and max(0, sheet.xp - secret.xp)
    hp = sheet.hp and max(0, sheet.hp - secret.hp)
    who = play.person(_add(play, structs.replace(sheet, purse=sheet.purse - secret.gold, level=level, xp=xp, hp=hp)))
    play.pay(who.id, secret.gold, "Gained in secret")
    text = f"{who.name} brings what they gained in secret."
    play.log(text, about=who.id, audience=play.audience_of(who.id), secret=secret.untold)
    play.record(AwardRecord, person_id=who.id, xp=secret.xp)
    for gained in range(level + 1, sheet.level + 1) if who.level else ():
        part = (secret.hp + gained - level - 1) // (sheet.level - level)  # as evenly as they go
        play.record(LevelRecord, person_id=who.id, level=gained, hp=part)
    play.change(who.id, level=who.level and sheet.level, xp=sheet.xp or who.xp, hp=sheet.hp, wounds=sheet.wounds)
    return who.id


def _edit(play: Play, person_id: int, sheet: CharacterSheet | FollowerSheet) -> None:
    if isinstance(sheet, CharacterSheet):
        edit_character(play, person_id, sheet)
        return
    if sheet.master_id and sheet.master_id != play.person(person_id).master_id:
        # The sheet says who follows whom, even past a master's limit.
        with secrets_following(play, person_id):
            play.change(person_id, master_id=sheet.master_id)
        play.log(f"{sheet.name} now follows {play.person(sheet.master_id).name}.", about=person_id)
    edit_follower(play, person_id, sheet)


def enter_belongings(play: Play, possessions: Sequence[Possession], ids: Mapping[Entrant, int]) -> None:
    new_items: dict[tuple[int | None, bool], list[tuple[ItemSheet, bool]]] = {}
    for possession in possessions:
        owner_id, thing = (
            ids[possession.owner] if isinstance(possession.owner, Entrant) else possession.owner,
            possession.thing,
        )
        if isinstance(thing, SpellSheet):
            _know_spell(play, owner_id or 0, thing, possession)
        elif isinstance(thing, HoldingSheet):
            _hold(play, owner_id, thing, possession.old_id)
        elif possession.old_id:
            edit_item(play, possession.old_id, thing)
        else:
            new_items.setdefault((owner_id, thing.secret), []).append((thing, possession.secret))
    for (owner_id, _), items in new_items.items():
        secretly_silvered = []
        for item, secret_silver in items:
            item_id = add_item(play, owner_id, item)
            if secret_silver and item.silvered:
                secretly_silvered.append((item_id, item))
        names = listed(several(item.name, item.quantity) for item, _ in items)
        play.log(
            f"{play.person(owner_id).name if owner_id else 'The stash'} has {names}.", about=owner_id, topic="routine"
        )
        for item_id, item in secretly_silvered:
            play.mention(item_id, 0, PUBLIC)
            play.log(
                f"{item.name} is silvered.", about=owner_id, topic="routine", figures={SILVERED: True}, secret=True
            )


def _know_spell(play: Play, person_id: int, spell: SpellSheet, possession: Possession) -> None:
    if old_id := possession.old_id:  # It stays as secret as it was, unless the sheet hides it.
        play.campaign.change(SpellRecord, old_id, **structs.asdict(spell))
        for told in entries_with(play.campaign, LEARNED) if possession.secret else ():
            if told.data[LEARNED] == old_id and not told.secret:
                share(play, told.id, GM_ONLY)
        text = f"The GM corrects {play.person(person_id).name}'s {spell.name}: level {spell.level}."
        figures = {LEARNED: old_id} if possession.secret else None
        play.log(text, about=person_id, topic="correction", figures=figures, secret=True)
    else:
        with play.caused_by(Cause(None, GM_ONLY) if possession.secret else play.cause):
            add_spell(play, person_id, spell)
    if possession.researched:
        play.campaign.change_where(SpellRecord, {"person_id": person_id, "name": spell.name}, researched=True)


def _hold(play: Play, owner_id: int | None, sheet: HoldingSheet, old_id: int | None) -> None:
    if old_id:
        if sheet.secret and (held := holding(play.campaign, old_id)).entry_id and not held.audience:
            if entry(play.campaign, held.entry_id).topic == "routine":  # An import brought it, and nothing else.
                share(play, held.entry_id, play.audience_of(owner_id))
            else:
                tell_anew(play, held, owner_id)
        edit_holding(play, old_id, sheet.balance, sheet.names or {})
        if sheet.names:  # It may have been waiting for an answer.
            play.campaign.change(HoldingRecord, old_id, paused="")
        return
    if sheet.definition_id == DEBT:
        creditor = creditor_called(play.campaign, sheet.name)
        sheet = structs.replace(sheet, name=creditor.name, names=creditor.names)
    definition = holding_definitions(play.campaign).get(sheet.definition_id)
    secret = sheet.secret or (definition and definition.secret)
    owner = play.person(owner_id).name if owner_id else "The party"
    with play.caused_by(play.cause_for(None if sheet.untold else owner_id, bool(secret) or sheet.untold)):
        play.log(f"{owner} has a holding: {sheet.title}, {money(sheet.balance)}.", about=owner_id, topic="routine")
    holding_id = add_holding(play, owner_id, sheet.definition_id, sheet.name, sheet.balance, sheet.names or {})
    if sheet.last_ran is not None:
        play.campaign.change(HoldingRecord, holding_id, last_ran=min(sheet.last_ran, play.today))


def set_fund(play: Play, copper: int, in_secret: int) -> None:
    if in_secret:
        play.pay(FUND, in_secret, "Gained in secret")
        play.log("The party fund holds what was gained in secret.", secret=True)
    if difference := copper - state(play.campaign).fund:
        play.pay(FUND, difference, "Corrected by the GM")
        play.log("The GM corrects the party fund.", topic="routine")


def count_sessions(play: Play, played: int) -> None:
    """For a campaign that was played elsewhere first."""
    play.campaign.add(SessionRecord, number=played, day=play.today, ended=True)
    play.campaign.change(CampaignRecord, ONLY_ROW, session=played)
    play.log(f"{counted(played, 'session has', 'sessions have')} been played so far.", topic="routine")


def define(play: Play, new: Procedures) -> None:
    if any(new):
        change_house_rules(play, structs.replace(play.rules, procedures=merged_by_name(play.rules.procedures, new)))


def stock_market(play: Play, market: MarketRules) -> None:
    change_house_rules(play, structs.replace(play.rules, market=market))


def adopt_calendar(play: Play, calendar: Calendar, today: int, notes: Sequence[NewNote]) -> None:
    change_house_rules(play, structs.replace(play.rules, calendar=calendar), keep_dates=False)
    set_date(play, today)
    for note in notes:
        if old := note.replaces:  # It is GM-only again, as the new words may be.
            edit_dated_note(play, old.id, NoteSheet(note.text, old.repeats, stops=old.stops))
        else:
            add_dated_note(play, note.day, note.text, repeats=note.repeats)
