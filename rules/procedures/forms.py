"""A procedure's asks as a struct, from which its form is made like any other."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct, defstruct

from rules.dice import Choices
from rules.fields import Copper, Line, about, between
from rules.procedures.definitions import AskDefinition, AskKind
from rules.procedures.situation import AskedItem, Names, answers
from rules.refusal import BadInput
from rules.words import capital

Asks = tuple[AskDefinition, ...]
_TYPES: dict[AskKind, Any] = {
    AskKind.NUMBER: Annotated[int, between(-(10**9), 10**9)],
    AskKind.MONEY: Copper,
    AskKind.TEXT: Line,
    AskKind.ITEM: AskedItem,
    AskKind.CHOICE: str,
}


def field_of(name: str) -> str:
    """Apart from the fields that mean something in any plan."""
    return f"ask_{name.lower()}"


@lru_cache(maxsize=4096)
def answers_type(asks: Asks) -> type[Struct]:
    """Each field is None until it is answered."""
    fields = [
        (field_of(ask.name), Annotated[_TYPES[ask.kind] | None, about(ask.label or capital(ask.name))], None)
        for ask in asks
    ]
    return defstruct("Answers", fields, frozen=True)


def first_answers(asks: Asks, items: Sequence[AskedItem]) -> Struct:
    picked = {name: choices[0][0] for name, choices in ask_choices(asks, items).items() if choices}
    return answers_type(asks)(**picked)


def ask_choices(asks: Asks, items: Sequence[AskedItem]) -> Choices:
    things = [(item, item.name) for item in items]
    return {
        field_of(ask.name): things if ask.kind is AskKind.ITEM else [(label, label) for label in ask.choices]
        for ask in asks
        if ask.kind in (AskKind.ITEM, AskKind.CHOICE)
    }


def read_answers(asks: Asks, text: str) -> Struct:
    """An answer that no longer fits its ask, since the GM has changed that, is left open."""
    stored, fitting = msgspec.json.decode(text), {}
    for ask in asks:
        try:
            fitting[field_of(ask.name)] = msgspec.convert(stored.get(field_of(ask.name)), _TYPES[ask.kind])
        except msgspec.ValidationError:
            continue
    return answers_type(asks)(**fitting)


def names_of(asks: Asks, answered: Struct, items: Sequence[AskedItem] | None = None) -> Names:
    """Raises BadInput for an ask with no answer, and for an item that is not among `items`."""
    given = {ask.name: getattr(answered, field_of(ask.name), None) for ask in asks}
    for name, answer in given.items():
        if isinstance(answer, AskedItem) and items is not None and all(item.id != answer.id for item in items):
            raise BadInput(f"They no longer have the {answer.name}.", field_of(name))
    try:
        return answers(asks, {name: answer for name, answer in given.items() if answer is not None})
    except BadInput as error:
        raise BadInput(str(error), field_of(error.refusal.field)) from None
