"""The GM's edits to spell lists, libraries, skill dice and militia."""

from typing import Annotated

from msgspec import Struct, structs

from app.actions.corrections import log_corrections
from app.actions.play import Play
from app.actions.standing import set_standing
from app.models.downtime import MilitiaRecord, SpellRecord
from app.views.downtime.standing import LEARNED, KnownSpell, Standing, spells, standing
from rules.downtime.learning import SpellLevel
from rules.fields import Copper, Die, Line, Modifier, Name, Quantity, about, validate
from rules.refusal import BadInput
from rules.words import counted


class MeansSheet(Struct, frozen=True):
    library: Annotated[Copper, about("Arcane library", "What it is worth.")]
    skill_die: Annotated[Die | None, about("Thief skill die", "Leave empty for the die of their level.")]
    skill_modifier: Annotated[Modifier, about("Thief skill modifier")]


class SpellSheet(Struct, frozen=True):
    name: Annotated[Name, about("Spell")] = ""
    level: SpellLevel = 1


class MilitiaSheet(Struct, frozen=True):
    number: Annotated[Quantity, about("Warriors")]
    weapon: Annotated[Name, about("Weapon")]
    detail: Annotated[Line, about("Notes")]


def means_of(record: Standing) -> MeansSheet:
    return MeansSheet(record.library, record.skill_die, record.skill_modifier)


def edit_means(play: Play, person_id: int, sheet: MeansSheet) -> None:
    validate(sheet)
    name, before = play.person(person_id).name, means_of(standing(play.campaign, person_id))
    play.name_step(f"Edit {name}")
    if sheet != before:
        set_standing(play, person_id, **structs.asdict(sheet))
        log_corrections(play, name, before, sheet, person_id)


def add_spell(play: Play, person_id: int, sheet: SpellSheet) -> None:
    validate(sheet)
    name = play.person(person_id).name
    if any(spell.name.casefold() == sheet.name.casefold() for spell in spells(play.campaign, person_id)):
        raise BadInput(f"{name} knows {sheet.name} already.", "name")
    play.name_step(f"Add {sheet.name}")
    figures = {LEARNED: play.campaign.add(SpellRecord, person_id=person_id, **structs.asdict(sheet))}
    play.log(f"{name} knows {sheet.name}, a spell of level {sheet.level}.", about=person_id, figures=figures)


def remove_spell(play: Play, spell_id: int) -> None:
    """GM-only, since it may have been learned in secret."""
    spell = play.campaign.row(SpellRecord, KnownSpell, spell_id)
    if spell is None:
        raise BadInput("That spell is no longer on the list.")
    play.name_step(f"Remove {spell.name}")
    play.campaign.remove(SpellRecord, spell_id)
    text = f"{play.person(spell.person_id).name} no longer knows {spell.name}."
    play.log(text, about=spell.person_id, secret=True)


def edit_militia(play: Play, company_id: int, sheet: MilitiaSheet) -> None:
    validate(sheet)
    before = _company(play, company_id)
    play.name_step("Edit a militia company")
    if sheet != before:
        play.campaign.change(MilitiaRecord, company_id, **structs.asdict(sheet))
        log_corrections(play, "a militia company", before, sheet)


def disband_militia(play: Play, company_id: int) -> None:
    """GM-only, since it may have been drilled in secret."""
    company = _company(play, company_id)
    play.name_step("Disband a militia company")
    play.campaign.remove(MilitiaRecord, company_id)
    play.log(f"A company of {counted(company.number, 'warrior')} with the {company.weapon} disbands.", secret=True)


def _company(play: Play, company_id: int) -> MilitiaSheet:
    if found := play.campaign.row(MilitiaRecord, MilitiaSheet, company_id):
        return found
    raise BadInput("That company is no longer there.")
