"""Torches and lamps."""

import re
from typing import Annotated

from rules.fields import BX, OURS, Name, Rules, about, between
from rules.market import Item


class LightSource(Rules, frozen=True):
    name: Annotated[Name, about("Light", "What is lit.", BX)]
    fuel: Annotated[Name, about("Takes", "Lighting it uses up an item with this word in its name.", OURS)]
    turns: Annotated[int, between(1, 1000), about("Turns", "How long it burns.", BX)]


def is_fuel(item: Item, source: LightSource) -> bool:
    """`Torches` and `Flask of oil` are. An oil painting, `Oil of slipperiness` and whatever has a secret are not."""
    named = re.search(rf"(?<!\w){re.escape(source.fuel)}(e?s)?(?!\w| of )", item.name, re.IGNORECASE)
    return bool(named) and not (item.loot or item.secret or item.true_name or item.charges)


def format_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(filter(None, (f"{hours:,} h" * bool(hours), f"{rest} min" * bool(rest or not hours))))
