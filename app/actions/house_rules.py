"""Changing the campaign's ruleset."""

from contextlib import suppress

from msgspec import structs

from app.actions.holdings import join_deposits_to_the_bank
from app.actions.play import Play
from app.models.downtime import NoteRecord
from app.models.procedures import HoldingRecord
from app.views.base import Campaign, ruleset
from app.views.downtime.notes import Repeats
from app.views.house_rules import every_dated_note
from app.views.people import roster
from rules.calendar import Calendar
from rules.calendar_edits import is_edit_of, keeping_today, same_date
from rules.house_rules import check_classes_kept, check_procedures_of, check_ruleset, settled
from rules.ids import by_id, with_ids
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.settings import differences, procedure_changes

MOST_LISTED = 12


def check_house_rules(campaign: Campaign, rules: Ruleset) -> None:
    """Raises BadSetting, naming the field, or BadProcedure."""
    check_ruleset(rules, ruleset(campaign))
    check_procedures_of(settled(rules, ruleset(campaign)), ruleset(campaign))
    if rules.classes != ruleset(campaign).classes:
        check_classes_kept(with_ids(rules, ruleset(campaign)), roster(campaign).people.values())


def change_house_rules(play: Play, rules: Ruleset, keep_dates: bool = True) -> None:
    """Followers and activities under way carry their own terms. An import sets the dates itself, and keeps none."""
    rules = settled(rules, play.rules)
    check_house_rules(play.campaign, rules)
    if keep_dates and is_edit_of(rules.calendar, play.rules.calendar):
        rules = structs.replace(rules, calendar=keeping_today(rules.calendar, play.rules.calendar, play.today))
        _keep_dates_of_notes(play, rules.calendar)
    if changes := [
        *map(str, differences(play.rules, rules)),
        *map(": ".join, procedure_changes(play.rules.procedures, rules.procedures)),
    ]:
        play.name_step("Change the house rules")
        before = by_id(play.rules.procedures.holding)
        for holding in rules.procedures.holding:  # It keeps that name if its definition is ever removed.
            if (old := before.get(holding.id)) and old.name != holding.name:
                play.campaign.change_where(HoldingRecord, {"definition_id": holding.id}, name=holding.name)
        play.set_rules(rules)
        join_deposits_to_the_bank(play)
        more = f" And {len(changes) - MOST_LISTED} more." if len(changes) > MOST_LISTED else ""
        # GM-only, since the figures include morale and the odds of secret work.
        play.log(f"The house rules change. {'. '.join(changes[:MOST_LISTED])}.{more}", topic="correction", secret=True)


def _keep_dates_of_notes(play: Play, edited: Calendar) -> None:
    """A weekly one keeps its weekday instead, and one whose date is gone keeps its day."""
    old = play.rules.calendar
    for note in every_dated_note(play.campaign):
        with suppress(BadInput):
            day = same_date(edited, old, note.day)
            if note.repeats is Repeats.WEEKLY:
                near = sorted(range(day - len(old.weekdays), day + len(old.weekdays)), key=lambda d: abs(d - day))
                day = next((each for each in near if edited.date(each).weekday == old.date(note.day).weekday), day)
            if day != note.day:
                play.campaign.change(NoteRecord, note.id, day=day)
