"""The chronicle's record of an edit."""

from msgspec import Struct

from app.actions.play import Play
from rules.changes import format_changes


def log_corrections(play: Play, subject: str, before: Struct, after: Struct, about: int | None = None) -> None:
    """GM-only, since the figures may be ones that the players do not see."""
    if changes := format_changes(before, after):
        play.log(f"The GM corrects {subject}: {changes}.", about=about, secret=True, topic="correction")
