"""The coin of a bare number, where a title, heading or note names one, and how far that reaches."""

import re
from collections.abc import Sequence

from msgspec import Struct

from app.exchange.questions import ImportQuestions
from rules.money import COINS

SHORT = {COINS[coin]: coin for coin in ("gp", "sp", "cp", "ep", "pp")}
_COIN = r"([gscep]\.?p|gold|silver|copper|electrum|platinum)(?: pieces| coins)?"
_END = r"(?=$|[^\w\s]| unless| except| each)"
STATED = re.compile(rf"(?i)(?:\b(?:prices?|costs?|values?|amounts?)\b[^.]{{0,30}}?\bin |\((?:in )?){_COIN}{_END}")
HINTED = re.compile(rf"(?i)(?:\bin {_COIN}{_END}|(?<![\d½])(?<![\d½] )\b([scep]p)\b|\b(silver) (?:standard|pieces))")


class CoinNote(Struct, frozen=True):
    coin: str
    text: str
    sure: bool
    place: str = ""  # of the numbers that it may not reach: "under “Weapons”"

    def doubted(self, place: str = "") -> "CoinNote":
        """It may not reach this far, unless it says that it covers all."""
        return CoinNote(self.coin, self.text, self.sure and bool(re.search(r"(?i)\ball\b", self.text)), place)

    def settle(self, questions: ImportQuestions) -> str:
        if self.sure:
            return self.coin
        numbers = f"the bare numbers {self.place}".rstrip()
        return questions.ask(
            f"“{self.text[:60]}” names {self.coin}. Which coin are {numbers} in?",
            {coin: coin for coin in dict.fromkeys((self.coin, *SHORT.values()))},
            "Name the coin in the column's header, like Price (sp).",
        )


def coin_note(text: str) -> CoinNote | None:
    text = " ".join(text[:1000].split())
    stated = [SHORT[COINS[coin.casefold().replace(".", "")]] for coin in STATED.findall(text)]
    hinted = [SHORT[COINS["".join(coin).casefold().replace(".", "")]] for coin in HINTED.findall(text)]
    named = list(dict.fromkeys((*stated, *hinted)))
    other = next((coin for coin in named if coin != "gp"), "gp")
    return CoinNote(other, text, sure=other == "gp" or (bool(stated) and len(named) == 1)) if named else None


def sheet_note(near: Sequence[str], far: Sequence[str]) -> CoinNote | None:
    """What a table's own titles and footnotes say or, failing that, the rest of its page."""
    notes = [note for text in near if (note := coin_note(text))]
    notes = notes or [note.doubted() for text in far if (note := coin_note(text)) and note.coin != "gp"]
    if len({note.coin for note in notes}) > 1:
        odd = next(note for note in notes if note.coin != "gp")
        return CoinNote(odd.coin, odd.text, sure=False)
    return max(notes, key=lambda note: note.sure, default=None)
