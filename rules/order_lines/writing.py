"""Writes an order as a line that reads back as the same order."""

import re
from typing import Any

from rules.downtime.activity import Activity, Doer
from rules.fields import Kind
from rules.money import money
from rules.order_lines.slots import BLANKS, PlanSlot, folded, slots_of

PLAIN = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
NOT_PLAIN = re.compile(
    r"\b(and|then|once|twice|thrice|times|please|pls|thanks|thank|secret|secretly|openly|public|stopped|notice)\b",
    re.IGNORECASE,
)


def line_to_send(activity: Activity[Any], doer: Doer) -> str:
    """`Zalthus: Learning a spell, <spell>, level <number>`. The player fills in what is between angle brackets."""
    plan, parts = activity.first_plan(doer), [f"{doer.name}: {activity.title}"]
    for slot in slots_of(activity, doer):
        field, value = slot.field, getattr(plan, slot.field.name)
        unknown = value is None and field.name.startswith("ask_")
        if field.kind in (Kind.LIST, Kind.GROUP) or (slot.leads and not value):
            parts.append(f"<{slot.label}>")
        elif unknown or slot.is_spell_level or (value == 0 and field.kind is Kind.MONEY):
            parts.append(f"{slot.label} <{BLANKS.get(field.kind, slot.label)}>")
        elif slot.choices is not None:
            parts.append(f"{slot.label} <{' or '.join(name for _, name in slot.choices)}>")
        elif field.kind is not Kind.SWITCH and value:
            parts.append(_written(slot, value))
    return ", ".join(parts)


def details_of(activity: Activity[Any], doer: Doer, plan: Any) -> str:
    """`goods: Uncommon, particular: silk`"""
    first, slots, parts = activity.first_plan(doer), slots_of(activity, doer), []
    for slot in slots:
        value, usual = getattr(plan, slot.field.name), getattr(first, slot.field.name)
        if slot is slots[0] and slot.leads and value and _needs_no_label(value, slots):
            parts.append(value)
        elif value is not None and (value != usual or (value and slot.field.kind is not Kind.SWITCH)):
            parts.append(_written(slot, value))
    return ", ".join(parts)


def _needs_no_label(text: str, slots: list[PlanSlot]) -> bool:
    names = (name for slot in slots for name in (*slot.labels, *(folded(name) for _, name in slot.choices or ())))
    if _quoted(text) != text or (text.islower() and text.count(" ") > 2):
        return False
    return {word for name in names for word in name.split()}.isdisjoint(folded(text).split())


def _written(slot: PlanSlot, value: Any) -> str:
    kind = slot.field.kind
    if slot.choices is not None:
        names = dict(slot.choices)
        picked = value if kind is Kind.LIST else [value]
        return f"{slot.label}: {' and '.join(_quoted(str(names.get(each, each))) for each in picked)}"
    if kind is Kind.SWITCH:
        return slot.label if value else f"not {slot.label}"
    if kind is Kind.TEXT:
        return f"{slot.label}: {_quoted(value)}"
    return f"{slot.label} {money(value) if kind is Kind.MONEY else value}"


def _quoted(text: str) -> str:
    if PLAIN.fullmatch(text) and not NOT_PLAIN.search(text):
        return text
    return f"“{text}”" if '"' in text else f'"{text}"'
