"""Changing the campaign's ruleset."""

from msgspec import structs

from app.actions.downtime.notes import keep_dates_of_notes, redate_repeating_notes
from app.actions.holdings import join_deposits_to_the_bank
from app.actions.play import Play
from app.models.procedures import HoldingRecord
from app.views.base import Campaign, ruleset
from app.views.people import roster
from rules.calendar import Calendar
from rules.calendar_edits import check_first_day, is_edit_of, keeping_today
from rules.house_rules import check_classes_kept, check_procedures_of, check_ruleset, settled
from rules.ids import by_id, with_ids
from rules.ruleset import Ruleset
from rules.settings import differences, procedure_changes

MOST_LISTED = 12


def check_house_rules(campaign: Campaign, rules: Ruleset) -> None:
    """Raises BadSetting, naming the field, or BadProcedure."""
    check_ruleset(rules, ruleset(campaign))
    check_first_day(rules.calendar, ruleset(campaign).calendar)
    check_procedures_of(settled(rules, ruleset(campaign)), ruleset(campaign))
    if rules.classes != ruleset(campaign).classes:
        check_classes_kept(with_ids(rules, ruleset(campaign)), roster(campaign).people.values())


def change_house_rules(play: Play, rules: Ruleset, keep_dates: bool = True) -> None:
    """Followers and activities under way carry their own terms. An import sets the dates itself, and keeps none."""
    rules = settled(rules, play.rules)
    check_house_rules(play.campaign, rules)
    # Either way, a first day that is now past the end of its year runs on into the next.
    calendar = _keeping_dates(play, rules.calendar) if keep_dates else rules.calendar.calling(0, 0)
    rules = structs.replace(rules, calendar=calendar)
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


def _keeping_dates(play: Play, new: Calendar) -> Calendar:
    """Moves the notes, and gives the calendar to keep."""
    old = play.rules.calendar
    if is_edit_of(new, old):
        new = keeping_today(new, old, play.today)
        keep_dates_of_notes(play, new)
    elif new != old and (new.name, len(new.months)) == (old.name, len(old.months)):
        redate_repeating_notes(play, new, min(0, play.today))
    return new
