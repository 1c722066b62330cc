"""Sums typed into a field: `1200+3x500`."""

import re
from collections.abc import Callable
from math import prod

from rules.numbers import plain, read_number
from rules.refusal import BadInput

LONGEST_SUM = 300
SUM = re.compile(r"[-−+×*]|[xX](?![a-zA-Z])")


def read_sum(text: str, read_amount: Callable[[str], int]) -> int:
    """In a product, the amount is the factor with a coin, or else the last."""
    if len(typed := plain(text).replace("−", "-")) > LONGEST_SUM:
        raise BadInput("That sum is too long.")
    first, *rest = re.split(r"(?<!\d[eE])([-+])", typed)
    terms = [*([("+", first)] if first else []), *zip(rest[::2], rest[1::2], strict=True)]
    total = 0
    for sign, term in terms:
        factors = [factor.strip() for factor in re.split(r"[×*]|[xX](?![a-zA-Z])", term)]
        if not all(factors):
            raise BadInput(f"“{typed}” is not a finished sum. Write it like 1200+3x500.")
        *times, amount = sorted(factors, key=lambda factor: any(map(str.isalpha, factor)))
        product = read_amount(amount) * prod(map(read_number, times))
        if product.denominator != 1:
            raise BadInput(f"“{term.strip()}” does not come out whole.")
        total += int(product) if sign == "+" else -int(product)
    return total
