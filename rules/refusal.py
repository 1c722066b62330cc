"""Why something may not be done."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import ParamSpec

from msgspec import Struct

P = ParamSpec("P")


class Refusal(Struct, frozen=True):
    reason: str
    final: bool = False  # The GM may overrule any other refusal.
    field: str = ""  # The form field at fault, if there is one.
    codes: tuple[str, ...] = ()  # One for each objection in it. They stay the same when a name or a figure changes.


class Refused(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal


class BadInput(Refused):
    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(Refusal(reason, final=True, field=field))


Objections = Iterator[str | Refusal | None]


def never(reason: str, field: str = "") -> Refusal:
    """A refusal that cannot be overruled."""
    return Refusal(reason, final=True, field=field)


def objection(code: str, reason: str) -> Refusal:
    """One that the GM may overrule for good, as for an order that repeats. A code has no spaces."""
    return Refusal(reason, codes=(code,))


def check(objections: Callable[P, Objections]) -> Callable[P, Refusal | None]:
    """Turns a generator of objections into one refusal, so that the GM sees everything that they would overrule.

    A final refusal ends the generator, so later lines may rely on what it guards.
    """

    @wraps(objections)
    def checked(*args: P.args, **kwargs: P.kwargs) -> Refusal | None:
        found: list[Refusal] = []
        for raised in filter(None, objections(*args, **kwargs)):
            found.append(Refusal(raised) if isinstance(raised, str) else raised)
            if found[-1].final:
                return found[-1]
        codes = tuple(code for each in found for code in each.codes or (each.reason,))
        return Refusal(" ".join(each.reason for each in found), codes=codes) if found else None

    return checked
