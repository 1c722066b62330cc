"""A pack as a file, and what it would do to a campaign's own procedures."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePath

import tomli_w
from msgspec import Struct, structs

from app.actions.house_rules import change_house_rules
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.toml_files import opens_as_toml, read_toml
from rules.fields import fields_of
from rules.ids import with_ids
from rules.procedures.checking import Findings, check_procedures
from rules.procedures.definitions import KINDS, Definition, PackHeading, Procedures, TableDefinition, write_definition
from rules.procedures.mistakes import BadProcedure, Mistake
from rules.procedures.packs import HEADING, Pack, gathered, heading_of, read_pack, write_pack
from rules.procedures.reading import LIST_WORDS
from rules.procedures.renaming import with_renames
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.words import listed

LONGEST_PACK = 2 * 1024 * 1024
MOST_WARNINGS = 10
MOST_ASKED_SINGLY = 4
MOST_CATEGORIES_ASKED = 20
PREAMBLE = "# A Basetown pack. Bring it into a campaign with File > Import.\n\n"
KEEP, TAKE = "Keep mine", "Take the new one"


def _has_section(text: str, words: Iterable[str]) -> bool:
    named = "|".join(words)
    return bool(re.search(rf"(?im)^[ \t]*+(\[\[?[ \t]*+({named})\b[\w. ]*+\]|({named})\.[\w.]++[ \t]*+=)", text))


def looks_like_pack(text: str) -> bool:
    """It has a pack's heading, or definitions and nothing else that house rules have."""
    if not opens_as_toml(text):
        return False
    settings = [*(field.name for field in fields_of(Ruleset)), "packs"]
    lists = [f"{word}s?" for word in LIST_WORDS]
    if not re.search(r"(?im)^[ \t]*+(\[services\]|services\.)", text):  # `[[services]]` is a slip in a pack.
        settings.remove("services")
    return _has_section(text, [HEADING]) or (_has_section(text, lists) and not _has_section(text, settings))


def pack_in(text: str, file_name: str) -> Pack:
    if len(text) > LONGEST_PACK:
        raise BadInput("It is a pack of more than 2 MB, the most that can be imported.")
    return read_pack(read_toml(text, "a pack"), PurePath(file_name).stem[:120].strip() or "Pack")


def pack_toml(heading: PackHeading, definitions: Iterable[Definition]) -> bytes:
    return (PREAMBLE + tomli_w.dumps(write_pack(heading, definitions), multiline_strings=True)).encode()


class Merger(Struct, frozen=True):
    """The campaign's procedures as they would be, and how that reads in a preview."""

    procedures: Procedures
    lines: list[PlanLine]
    remarks: list[str]

    def plan(self, kind: str) -> Plan:
        return Plan(
            kind,
            self.lines,
            lambda play: change_house_rules(play, structs.replace(play.rules, procedures=self.procedures)),
            self.remarks,
        )


def merge_pack(rules: Ruleset, pack: Pack, questions: ImportQuestions) -> Merger:
    """Raises BadProcedure for any fault in the pack, even in a part that would be left out."""
    own, known = rules.procedures, heading_of(rules.procedures, pack.name)
    heading = structs.replace(pack.heading, name=known.name, on=known.on) if known else pack.heading
    new, findings = _checked(rules, _as_named_here(own, pack.procedures, heading.name), questions)
    merged = {_place(each): each for each in own}
    lines, pairs = [], [(merged.get(_place(each)), each) for each in new]
    sent = set(map(_place, pack.procedures))
    clashes = {_place(each) for old, each in pairs if old and _is_the_gms(old, each, heading.name, sent)}
    keeps = _keeper(len(clashes), questions)
    for old, definition in pairs:
        place = _place(definition)
        verdict, detail, merged[place] = _merged(old, definition, heading.name, keeps if place in clashes else None)
        lines.append(PlanLine(verdict, definition.name, detail))
    for old in (old for old, _ in pairs if old and _is_mistaken(old, sent) and merged[_place(old)] is not old):
        if not merged[first := (old.word, key(old.id))].id:  # The part that it was at first has come again.
            merged[first] = structs.replace(merged[first], id=old.id)
            merged[_place(old)] = structs.replace(merged[_place(old)], id="")
    arriving = set(map(_place, new))
    gone = [each for each in own if each.pack == heading.name and _place(each) not in arriving]
    lines += [PlanLine(Change.SKIP, each.name, f"This {each.word} is not in the file, and stays.") for each in gone]
    packs = {each.name: each for each in (*own.packs, heading)}
    in_use = {each.pack for each in merged.values()}
    procedures = with_ids(gathered(merged.values(), (each for each in packs.values() if each.name in in_use)), own)
    if findings.faults or any(line.verdict is Change.SKIP for line in lines):  # What stays must suit what comes.
        require_no_faults(rules, procedures)
    warnings = [each for each in findings.warnings if (each.spot.kind, key(each.spot.name)) in arriving]
    return Merger(
        procedures, lines, [*_about(heading), *(f"Likely a slip: {each}" for each in warnings[:MOST_WARNINGS])]
    )


def _place(definition: Definition) -> tuple[str, str]:
    return definition.word, key(definition.name)


def _as_named_here(own: Procedures, new: Procedures, pack: str) -> Procedures:
    """It follows the GM's renaming, and gives way where another kind of procedure has its name."""
    renames: dict[str, dict[str, str]] = {}
    kinds = {key(each.name): each.word for each in own if not isinstance(each, TableDefinition)}
    for kind in KINDS:
        first_names = {key(each.id): each for each in own.all(kind) if each.pack == pack}
        present = {key(each.name) for each in own.all(kind) if each.pack == pack}
        arriving = {key(each.name) for each in new.all(kind)}
        for definition in new.all(kind):
            name = key(definition.name)
            if name not in present and name in first_names and key(first_names[name].name) not in arriving:
                renames.setdefault(kind.word, {})[name] = first_names[name].name
            elif kind is not TableDefinition and kinds.get(name, kind.word) != kind.word:
                renames.setdefault(kind.word, {})[name] = f"{definition.name[:70]} ({pack[:45]})"
    named = (structs.replace(each, name=renames.get(each.word, {}).get(key(each.name), each.name)) for each in new)
    return with_renames(gathered(named), renames)


def _findings(rules: Ruleset, procedures: Procedures) -> Findings:
    categories = [category.name for category in rules.market.categories]
    return check_procedures(procedures, categories, [calling.name for calling in rules.classes])


def require_no_faults(rules: Ruleset, procedures: Procedures, only: Collection[tuple[str, str]] | None = None) -> None:
    """`only` in those of these kinds and keys: house rules that are being edited may have mistakes elsewhere."""
    _require_sound(_findings(rules, procedures).faults, only)


def _require_sound(faults: Iterable[Mistake], only: Collection[tuple[str, str]] | None) -> None:
    for fault in faults:
        if only is None or not fault.spot.kind or (fault.spot.kind, key(fault.spot.name)) in only:
            raise BadProcedure(fault)


def _checked(rules: Ruleset, new: Procedures, questions: ImportQuestions) -> tuple[Procedures, Findings]:
    """With this market's categories in place of those that it lacks."""

    def check() -> Findings:
        return _findings(rules, gathered({_place(each): each for each in (*rules.procedures, *new)}.values()))

    findings, categories = check(), {each.name: each.name for each in rules.market.categories}
    lacking = {
        key(fault.unknown): fault for fault in findings.faults if fault.unknown and set(fault.known) == set(categories)
    }
    if lacking and len(lacking) <= MOST_CATEGORIES_ASKED and categories:
        first_names = {key(each.id): each.name for each in rules.market.categories}
        instead = {
            name: first_names.get(name)
            or questions.ask(f"Which category sells out in place of “{fault.unknown}”?", categories, str(fault))
            for name, fault in lacking.items()
        }
        new = with_renames(new, {"category": instead})
        findings = check()
    _require_sound(findings.faults, set(map(_place, new)))
    return new, findings


def _is_the_gms(old: Definition, new: Definition, pack: str, sent: Collection[tuple[str, str]]) -> bool:
    """Whether taking the new one would lose work of theirs."""
    return (old.pack != pack or old.edited or _is_mistaken(old, sent)) and old.digest() != new.digest()


def _is_mistaken(old: Definition, sent: Collection[tuple[str, str]]) -> bool:
    """Whether the GM has renamed one part of the pack to the name of another."""
    first = old.word, key(old.id)
    return first != _place(old) and first in sent and _place(old) in sent


def _keeper(clashes: int, questions: ImportQuestions) -> Callable[[str], bool]:
    for_all = {"Keep all of mine": True, "Take all the new ones": False, "Choose for each": None}
    keeps = questions.offer(f"{clashes:,} of yours differ.", for_all) if clashes > MOST_ASKED_SINGLY else None
    return lambda text: questions.offer(text, {KEEP: True, TAKE: False}) if keeps is None else keeps


def _merged(
    old: Definition | None, new: Definition, pack: str, keeps: Callable[[str], bool] | None
) -> tuple[Change, str, Definition]:
    new = structs.replace(new.from_pack(pack), id=old.id if old else "", on=old.on if old else new.on)
    if old is None:
        return Change.ADD, ". ".join(filter(None, (new.word.capitalize(), new.about))), new
    if old.digest() == new.original:
        return Change.SAME, new.word.capitalize(), new if old.pack == pack else old
    differs = listed(_differences(old, new))
    if keeps:
        whose = "You have edited" if old.pack == pack else "You already have"
        if keeps(f"{whose} the {old.word} “{old.name}”."):
            return Change.SKIP, f"Your {old.word} is kept. The new one differs in {differs}.", old
    return Change.CHANGE, f"The {old.word} changes in {differs}.", new


def _differences(old: Definition, new: Definition) -> Iterator[str]:
    was, now = write_definition(old), write_definition(new)
    for field in dict.fromkeys([*now, *was]):
        if (before := was.get(field, "")) != (after := now.get(field, "")):
            brief = field in ("cost", "days", "every", "dice") and before and after
            yield field.replace("_", " ") + (f" ({before} → {after})" if brief else "")


def _about(heading: PackHeading) -> Iterator[str]:
    credit = ", ".join(filter(None, (heading.author and f"by {heading.author}", heading.licence)))
    yield " ".join(filter(None, (f"{heading.name}, {credit}." if credit else f"{heading.name}.", heading.about[:300])))
    if not heading.on:
        yield "It is switched off, and stays so. Its tick is in House rules, under Your own procedures."
