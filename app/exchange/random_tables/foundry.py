"""Foundry's RollTable, with the fields of old versions and of new ones."""

import re
from typing import Annotated, Any

import msgspec

from app.exchange.html_text import plain_text
from app.exchange.random_tables.found import FoundTable, Span, dice_in, found_row, spans_by_weight
from rules.dice import read_formula
from rules.refusal import BadInput

Whole = Annotated[int, msgspec.Meta(gt=-(10**6), lt=10**6)]
SECRET_SECTION = re.compile(r"""(?is)<section [^<>]{0,200}?class=["']secret["'][^<>]{0,200}>(.*?)(?:</section>|$)""")
LINK = re.compile(r"@\w++\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
INLINE_ROLL = re.compile(r"\[\[(?:/\w++ )?([^\[\]#]*+)[^\[\]]*+\]\](?:\{([^{}]*+)\})?")


def tables_in_foundry(document: Any) -> list[FoundTable]:
    """One table, a list of them, or an adventure or compendium that holds such a list."""
    if isinstance(document, dict) and "results" not in document:
        held = (document.get(name) for name in ("tables", "entries", "items"))
        document = next((each for each in held if isinstance(each, list)), [])
    found = document if isinstance(document, list) else [document]
    return [_table(each) for each in found if _is_table(each)]


def _is_table(document: Any) -> bool:
    if not isinstance(document, dict) or not isinstance(results := document.get("results"), list):
        return False
    marks = {"range", "weight", "rangeL"}
    return all(isinstance(each, dict) for each in results) and any(marks & each.keys() for each in results)


def _words(value: Any) -> str:
    if not isinstance(value, str):
        return ""
    told, secrets = SECRET_SECTION.sub("", value), plain_text("".join(SECRET_SECTION.findall(value)))
    text = plain_text(told) + f" GM: {secrets}" * bool(secrets)
    for marks in (LINK, INLINE_ROLL):
        text = marks.sub(lambda found: (found[2] or found[1]).strip(), text)
    return text.strip()


def _text(result: dict[str, Any]) -> str:
    parts = dict.fromkeys(_words(result.get(field)) for field in ("name", "text", "description"))
    return ": ".join(filter(None, parts))


def _range(result: dict[str, Any]) -> Span | None:
    ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
    if ends == [None, None]:
        return None
    try:
        return Span(*msgspec.convert(ends, tuple[Whole, Whole], strict=False))
    except msgspec.ValidationError:
        raise BadInput(f"The range of “{_text(result)[:40]}” is not two whole numbers.") from None


def _weight(result: dict[str, Any]) -> int:
    try:
        return max(0, msgspec.convert(result.get("weight", 1), Whole, strict=False))
    except msgspec.ValidationError:
        raise BadInput(f"“{_text(result)[:40]}” has neither a range nor a whole number as its weight.") from None


def _table(document: dict[str, Any]) -> FoundTable:
    results, formula, remarks = document["results"], _words(document.get("formula")), []
    spans = [span for result in results if (span := _range(result))]
    dice = dice_in(formula)
    if len(spans) < len(results) or len(set(spans)) == 1 < len(spans):  # Foundry has yet to work out its ranges.
        results = [result for result in results if _weight(result)]
        spans, dice = spans_by_weight(list(map(_weight, results))), ""
        remarks.append("Its rows go by their weights.")
    elif formula:
        try:
            dice = dice if read_formula(formula) == read_formula(dice) else formula
        except BadInput:
            remarks.append(f"Foundry rolls it with “{formula[:40]}”, which cannot be rolled here.")
    rows = [found_row(span, _text(result)) for span, result in zip(spans, results, strict=True)]
    name, about = " ".join(_words(document.get("name")).split())[:110], _words(document.get("description"))
    return FoundTable(name, dice, rows, about[:2000], document.get("replacement") is False, remarks)
