"""Money is an integer number of copper pieces."""

import re

from rules.numbers import LONGEST, plain, read_number
from rules.refusal import BadInput

PP, GP, EP, SP, CP = 500, 100, 50, 10, 1
MOST_COPPER = 1_000_000_000 * GP
COINS = {"gp": GP, "g": GP, "gold": GP, "sp": SP, "s": SP, "silver": SP, "cp": CP, "c": CP, "copper": CP}
COINS |= {"pp": PP, "platinum": PP, "ep": EP, "electrum": EP}
WHOLE_COINS = re.compile(r"(\d{1,8}) ?([pgesc]p)(?: (\d{1,8}) ?([pgesc]p))?")
PLAIN_GOLD = re.compile(r"(\d{1,8})(?:\.(\d\d?))?(?: gp)?")
FRACTIONS = {"½": ".5", "1/2": ".5", "¼": ".25", "1/4": ".25", "¾": ".75", "3/4": ".75"}


def money(copper: int) -> str:
    gold, rest = divmod(abs(copper), GP)
    coins = ((gold, "gp"), (rest // SP, "sp"), (rest % SP, "cp"))
    return ("−" if copper < 0 else "") + (" ".join(f"{count:,} {coin}" for count, coin in coins if count) or "0 gp")


def plain_gold(copper: int) -> str:
    """A bare number of gp, as a spreadsheet wants it: `0.35`."""
    gold, rest = divmod(abs(copper), GP)
    return ("-" if copper < 0 else "") + f"{gold}.{rest:02}".rstrip("0").rstrip(".")


def read_money(text: str, decimal_comma: bool = False) -> int:
    """Reads `12`, `12.5`, `3 gp 5 sp` and the like. A bare number is gold."""
    if usual := WHOLE_COINS.fullmatch(text):  # Long sheets are full of these.
        return int(usual[1]) * COINS[usual[2]] + (int(usual[3]) * COINS[usual[4]] if usual[3] else 0)
    if usual := PLAIN_GOLD.fullmatch(text):
        return int(usual[1]) * GP + int((usual[2] or "").ljust(2, "0"))
    typed = plain(text)
    if len(typed) > LONGEST:
        raise BadInput("That is too long for a sum of money.")
    unsigned = typed.lower()[typed.startswith(("-", "−", "+")) :]
    if decimal_comma and (unclear := re.match(r"[1-9]\d{0,2},\d{3}(?![\d,.])", unsigned)):
        raise BadInput(f"“{typed}” can be read two ways. Write {unclear[0].replace(',', '')}, or at most two decimals.")
    unsigned = re.sub(r"(\d)? ?([½¼¾]|\b(1/[24]|3/4)\b)", lambda part: (part[1] or " 0") + FRACTIONS[part[2]], unsigned)
    unsigned = re.sub(
        r"\b(and|each|pieces?|coins?)\b|(?<=[pgesc]p)s\b|(?<=[a-z]),|(?<!\de)(?<=[a-z]) ?[+&]", " ", unsigned
    )
    words = re.split(r"(?!e[-+]\d)([a-z]+)\.?", re.sub(r"^([pgesc]p)\s*([\d.,\s]+)$", r"\2\1", unsigned))
    *pairs, tail = words if len(words) > 1 else [unsigned, "gp", ""]
    amounts = [amount.strip().removeprefix(", ") for amount in pairs[::2]]
    if tail.strip() or not all(coin in COINS for coin in pairs[1::2]) or not all(map(_is_amount, amounts)):
        raise BadInput((f"“{typed}” is not money. " if typed else "") + "Write it like 12, 12.5 or 3 gp 5 sp.")
    copper = sum(read_number(n, decimal_comma) * COINS[coin] for n, coin in zip(amounts, pairs[1::2], strict=True))
    if copper.denominator != 1:
        raise BadInput(f"“{typed}” is not a whole number of copper pieces.")
    if copper > MOST_COPPER:
        raise BadInput(f"The most that can be typed is {money(MOST_COPPER)}.")
    return -int(copper) if typed[0] in "-−" else int(copper)


def _is_amount(text: str) -> bool:
    return bool(re.match(r"\.?\d", text))


def signed_money(copper: int) -> str:
    return "+" * (copper > 0) + money(copper)


def cannot_pay(payer: str, purse: int, price: int) -> str | None:
    if price > max(purse, 0):
        short = f" ({money(price - purse)} short)" if purse else ""
        return f"That costs {money(price)}; {payer} has {money(purse)}{short}."
    return None
