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


def check(objections: Callable[P, Objections]) -> Callable[P, Refusal | None]:
    """Turns a generator of objections into one refusal, so that the GM sees everything that they would overrule.

    A final refusal ends the generator, so later lines may rely on what it guards.
    """

    @wraps(objections)
    def checked(*args: P.args, **kwargs: P.kwargs) -> Refusal | None:
        reasons = []
        for objection in objections(*args, **kwargs):
            if isinstance(objection, Refusal) and objection.final:
                return objection
            if objection:
                reasons.append(objection if isinstance(objection, str) else objection.reason)
        return Refusal(" ".join(reasons)) if reasons else None

    return checked
