"""A run in a sentence, for the chronicle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.effects import Effect, Experience, Gain, Give, Perish
from rules.money import money, signed_money
from rules.procedures import effects
from rules.procedures.mentions import mentions
from rules.procedures.program import Program
from rules.procedures.running import DONE, RunResult
from rules.words import capital, counted, signed

ROUTINE = (Gain, effects.GrowHolding)
UNSEEN = (effects.Confide, effects.AddMark, effects.RemoveMark, effects.RunLater, effects.UseRows)  # by the players


class Summary(Struct, frozen=True):
    told: str  # the result or, if there is none, the first thing said
    text: str
    public_text: str | None  # without the coins, if they may hang on a purse, which the players do not know
    effects: tuple[Effect, ...]  # less what the text has told
    coins: int
    routine: bool  # As far as the players can tell, coins moved, or a balance, and nothing else happened.
    humdrum: bool = False  # It is routine, or would be but for a debt or some healing.

    @property
    def unseen(self) -> bool:
        return self.routine and all(isinstance(effect, UNSEEN) for effect in self.effects)


def summarise(heading: str, steps: Program, ran: RunResult, cost: int = 0) -> Summary:
    """Marks and notes are the GM's, so they are left out."""
    rest = _with_notes_on_rumours(ran.effects)
    first = next((effect for effect in rest if isinstance(effect, effects.Say)), None)
    routine = ran.result == DONE and all(isinstance(effect, ROUTINE + UNSEEN) for effect in rest)
    humdrum = ran.result == DONE and all(map(_is_humdrum, rest))
    told = ran.told if ran.result != DONE else first.text if first else ""
    if first and first.text == told:
        rest.remove(first)
    if not any(isinstance(effect, effects.Revive) for effect in rest):
        rest.sort(key=lambda effect: isinstance(effect, Perish))  # The estate is what the whole run has left.
    coins = sum(effect.amount for effect in rest if isinstance(effect, Gain)) - cost
    text = _sentences(heading, told, ", ".join([*[signed_money(coins)] * bool(coins), *_changes(rest)]))
    public_text = None
    if ran.fell_short or (coins and "gold" in mentions(steps)):
        public_text = _sentences(heading, told, ", ".join(_changes(rest, with_sums=not ran.fell_short)))
    return Summary(told, text, public_text, tuple(rest), coins, routine, humdrum)


def by_the_level(heading: str, ran: RunResult, summary: Summary, level: int) -> str:
    """The summary of a run that has a `per_level`, in words that are the same at any level."""
    per_level = ran.per_level or 0
    fixed = summary.coins - per_level * level
    coins = [*[signed_money(fixed)] * bool(fixed), f"{signed_money(per_level)} a level"]
    return _sentences(heading, summary.told, ", ".join([*coins, *_changes(summary.effects)]))


def _sentences(heading: str, *parts: str) -> str:
    ended = [part if part.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{part}." for part in parts if part]
    return f"{heading}: {' '.join([ended[0], *map(capital, ended[1:])])}" if ended else f"{heading}."


def _is_humdrum(effect: Effect) -> bool:
    healing = isinstance(effect, effects.Wound) and effect.amount < 0
    return healing or isinstance(effect, (*ROUTINE, *UNSEEN, effects.Owe))


def _with_notes_on_rumours(found: Sequence[Effect]) -> list[Effect]:
    """A rumour keeps the note of its row, which is told before the row's steps, or else a note that comes next."""
    noted = list(found)
    places = [at for at, effect in enumerate(found) if isinstance(effect, effects.Telling)]
    told = [None, None, *(found[at] for at in places), None]
    for number, at in enumerate(places):
        match told[number : number + 4]:
            case [effects.Say(table=table), effects.Confide(note), effects.Rumour(text), _] if table:
                noted[at] = effects.Rumour(text, note)
            case [_, _, effects.Rumour(text), effects.Confide(note)]:
                noted[at] = effects.Rumour(text, note)
    return noted


def _changes(found: Sequence[Effect], *, with_sums: bool = True) -> Iterator[str]:
    """The sum that could not be paid would tell what the purse held."""
    totals: Counter[type] = Counter()
    for effect in found:
        match effect:
            case Give(item):
                yield item.name + (f" ×{item.quantity:,}" if item.quantity > 1 else "")
            case effects.Owe(creditor, amount):
                yield f"{money(amount)} owed to {creditor}" if with_sums else f"in debt to {creditor}"
            case Experience(amount) | effects.Wound(amount) | effects.GrowHolding(amount):
                totals[type(effect)] += amount
    if totals[Experience]:
        yield f"{signed(totals[Experience])} XP"
    if wounds := totals[effects.Wound]:
        yield f"{counted(abs(wounds), 'hit point')} {'lost' if wounds > 0 else 'regained'}"
    if totals[effects.GrowHolding] and with_sums and effects.CloseHolding() not in found:
        yield f"{signed_money(totals[effects.GrowHolding])} on the balance"
