"""Which rows of a table its dice reach, and how likely each is."""

from bisect import bisect_right
from fractions import Fraction
from itertools import pairwise

from rules.dice import Formula, read_formula
from rules.distribution import distribution_of
from rules.odds import can_count, ways
from rules.procedures.definitions import TableDefinition


def row_at(table: TableDefinition, total: int) -> int:
    return max(0, bisect_right(table.rows, total, key=lambda row: row.least) - 1)


def rows_reached(table: TableDefinition, dice: Formula, modifier: int) -> set[int]:
    """Without any die penetrating."""
    if can_count(dice):
        return {row_at(table, total + modifier) for total in ways(dice)}
    least, most = dice.span
    return set(range(row_at(table, least + modifier), row_at(table, most + modifier) + 1))


def row_chances(table: TableDefinition) -> list[Fraction]:
    """With no modifier. They are exact if the dice can be counted."""
    dice = read_formula(table.dice)
    if can_count(dice):
        counts = [0] * len(table.rows)
        for total, count in ways(dice).items():
            counts[row_at(table, total)] += count
        out_of = sum(counts)
        return [Fraction(count, out_of) for count in counts]
    below = [0.0, *(distribution_of(dice).at_most(row.least - 1) for row in table.rows[1:]), 1.0]
    return [Fraction(max(0.0, high - low)) for low, high in pairwise(below)]


def format_chance(chance: Fraction) -> str:
    return "never" if not chance else "<0.1%" if chance < 0.001 else f"{float(chance):.1%}".replace(".0%", "%")
