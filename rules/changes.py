"""An edit, in words."""

from msgspec import Struct

from rules.fields import Kind, fields_of


def format_changes(before: Struct, after: Struct) -> str:
    """`Level 2 → 3; Gold 5 gp → 12 gp`. Empty if nothing differs."""
    changes = []
    for field in fields_of(type(after)):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old != new:
            unspoken = field.kind is Kind.PROSE or field.name.endswith("_id")
            detail = "changed" if unspoken else f"{field.show(old) or 'none'} → {field.show(new) or 'none'}"
            changes.append(f"{field.title} {detail}")
    return "; ".join(changes)
