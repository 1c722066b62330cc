"""The language of the GM's procedures takes a tenth of a second to load, so the window does that on a second thread."""

import sys
from collections.abc import Callable

from app.views.base import Campaign, ruleset
from rules.procedures.definitions import TableDefinition
from rules.ruleset import Ruleset


def awaits_language(campaign: Campaign) -> bool:
    return "rules.procedures.grammar" not in sys.modules and any(ruleset(campaign).procedures)


def load_language(rules: Ruleset, breathe: Callable[[], None]) -> None:
    """Reads the procedures too. Tables may be many, and wait until they are wanted."""
    from rules.procedures.parsing import parse_formula

    parse_formula("1")
    for definition in rules.procedures:
        if not isinstance(definition, TableDefinition):
            breathe()
            rules.program(definition)
