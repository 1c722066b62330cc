"""The chronicle's record of an edit."""

from msgspec import Struct

from app.actions.play import Play
from rules.fields import Kind, fields_of


def log_corrections(play: Play, subject: str, before: Struct, after: Struct, about: int | None = None) -> None:
    """GM-only, since the figures may be ones that the players do not see."""
    changes = []
    for field in fields_of(type(after)):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if old != new:
            unspoken = field.kind is Kind.PROSE or field.name.endswith("_id")
            detail = "changed" if unspoken else f"{field.show(old) or 'none'} → {field.show(new) or 'none'}"
            changes.append(f"{field.title} {detail}")
    if changes:
        play.log(f"The GM corrects {subject}: {'; '.join(changes)}.", about=about, secret=True)
