"""The templates in resources/templates. Whatever a user typed is escaped."""

from functools import cache
from typing import TYPE_CHECKING

import resources

if TYPE_CHECKING:
    from jinja2 import Environment

MOST_BOXES = 120
BOXES_A_GROUP = 5


def hp_boxes(hp: int, ticked: int = 0) -> str:
    """In fives, for counting at a glance."""
    boxes = ("■" * min(ticked, hp, MOST_BOXES)).ljust(min(hp, MOST_BOXES), "□")
    groups = " ".join(boxes[at : at + BOXES_A_GROUP] for at in range(0, len(boxes), BOXES_A_GROUP))
    return f"{groups} +{hp - MOST_BOXES:,}" if hp > MOST_BOXES else groups


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, select_autoescape

    loader = FileSystemLoader(resources.FOLDER / "templates")
    environment = Environment(loader=loader, autoescape=select_autoescape(), trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(hp_boxes=hp_boxes)
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)
