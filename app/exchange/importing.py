"""The one door for imports: plan what a file would do, and apply that as one step."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

from msgspec import structs

from app.actions.files import back_up
from app.actions.play import Action, Play, perform
from app.exchange.files import ALPHABETS, OLD_MAC, decode, read_bytes
from app.exchange.house_rules import looks_like_house_rules, read_house_rules
from app.exchange.plan import Change, Plan, PlanLine, held_back
from app.exchange.questions import ImportQuestions, Unanswered
from app.exchange.random_tables.in_workbook import with_random_tables
from app.exchange.sheets.planning import plan_sheets
from app.exchange.sources import NOT_KNOWN, Source, naming, read_file
from app.views.base import Campaign, ruleset
from rules.house_rules import check_ruleset
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.ruleset import Ruleset
from rules.words import capital, counted, listed

MOST_LISTED = 20


def house_rules_in(path: Path, base: Ruleset) -> Ruleset:
    with naming(path.name):
        text = decode(read_bytes(path))[0]
        if not looks_like_house_rules(text):
            raise BadInput("It is not a house-rules file.")
        rules = read_house_rules(text, base)
        check_ruleset(rules)
        return rules


def plan_import(campaign: Campaign, source: Source, answers: Mapping[str, str] | None = None) -> Plan:
    questions = ImportQuestions(answers)
    with naming(source.name):
        try:
            plan = (
                source.planner(campaign, questions)
                if source.planner
                else plan_sheets(campaign, source.tables, questions)
            )
            if source.random_tables:
                plan = with_random_tables(plan, ruleset(campaign), source.random_tables, questions)
        except Unanswered as error:
            plan = Plan("import", [held_back(error, source.name)], lambda _: None)
    return structs.replace(plan, remarks=[*plan.remarks, *source.remarks], questions=list(questions.asked.values()))


def prepare(campaign: Campaign, source: Source, plan: Plan) -> Action[None]:
    """Backs the campaign up, and gives the action that applies the plan."""
    back_up(campaign, "Before an import")

    def bring_in(play: Play) -> None:
        play.name_step(f"Import {source.name}")
        plan.apply(play)
        play.log(
            f"Imported from {source.name}, a {plan.kind}: {plan.tally(done=True)}.", topic="correction", secret=True
        )

    return bring_in


def import_file(campaign: Campaign, path: Path, encoding: str = "") -> str:
    """All of the file or none of it: only the window can ask the GM a question, or about importing a part."""
    source = read_file(path, encoding, campaign)
    with naming(source.name):
        if source.tables and source.tables[0].fields and sum(map(bool, source.tables[0].keys)) < 2:
            raise BadInput(NOT_KNOWN)
        if source.encoding == OLD_MAC and not encoding:  # Its letters never outrank those of Windows by much.
            raise BadInput(f"It may be Windows or old Mac text. Give --encoding cp1252, or --encoding {OLD_MAC}.")
    plan = plan_import(campaign, source)
    if held := plan.held:
        where = f"{held[0].sheet}: " if held[0].sheet else ""
        more = f" {counted(len(held) - 1, 'other row has', 'other rows have')} a problem." if held[1:] else ""
        ask = " File > Import asks about this." if held[0].verdict is Change.UNCLEAR else ""
        raise BadInput(f"{source.name}: {where}{held[0].detail}{ask}{more} Nothing was imported.")
    if plan.changes:
        perform(campaign, prepare(campaign, source, plan), RandomDice(Random()))
    return "\n".join(
        (
            f"{capital(plan.kind)}: {plan.tally(done=True)}.",
            *plan.remarks,
            *([_alphabet(source.encoding, plan)] if source.encoding and not encoding else []),
            *_some([f"{question.text} Taken as: {question.answer}." for question in plan.questions if question.answer]),
            *_some([_skipped(line) for line in plan.having(Change.SKIP)]),
        )
    )


def names_as_read(plan: Plan) -> str:
    """The names that another alphabet would change."""
    return listed(list(dict.fromkeys(line.what for line in plan.lines if not line.what.isascii()))[:3])


def _alphabet(encoding: str, plan: Plan) -> str:
    names = f": {names}" if (names := names_as_read(plan)) else ""
    return (
        f"The file is not Unicode, so it was read as {ALPHABETS.get(encoding, encoding)} text{names}. "
        "If that is wrong, undo the import in the window and give --encoding."
    )


def _skipped(line: PlanLine) -> str:
    place = filter(None, (line.sheet, f"row {line.row}" if line.row else "", line.what))
    return f"Skipped {', '.join(place)}: {line.detail}"


def _some(lines: list[str]) -> list[str]:
    return lines if len(lines) <= MOST_LISTED else [*lines[:MOST_LISTED], f"And {len(lines) - MOST_LISTED:,} more."]
