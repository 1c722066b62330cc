"""JSON, whole or with a document on each line, within limits."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from rules.refusal import BadInput

DEEPEST = 100


def looks_like_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[\[{\]])", text))


def read_json(text: str) -> Any:
    """A document on each line, as in a Foundry pack, comes as a list."""
    try:
        document = _decoded(text)
        _check_depth(document)
    except RecursionError:
        raise BadInput(f"It is nested more than {DEEPEST} deep, the most that can be imported.") from None
    except msgspec.DecodeError as error:
        raise BadInput(f"It is damaged or cut short. {error}.") from None
    return document


def _decoded(text: str) -> Any:
    if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
        with suppress(msgspec.DecodeError):
            return msgspec.json.Decoder().decode_lines(text)
    return msgspec.json.decode(text)


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(DEEPEST):
        nested = (part.values() if isinstance(part, dict) else part for part in level if isinstance(part, dict | list))
        level = [child for children in nested for child in children]
    if level:
        raise RecursionError
