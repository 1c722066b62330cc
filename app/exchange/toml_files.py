"""TOML, within limits."""

import re
import tomllib
from typing import Any

from app.exchange.files import MOST_ROWS, TOO_LONG
from rules.refusal import BadInput

TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'
    r"'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
OTHER_ROWS = 5000  # of every table but the goods
DEEPEST = 20  # dotted parts of a key; tomllib's time and memory grow with the square


def opens_as_toml(text: str) -> bool:
    """A sheet whose notes hold a line like `market = busy` does not."""
    return bool(re.match(r"(?:\s++|#.*+)*+(\[|[\w.]+[ \t]*=)", text))


def read_toml(text: str, what: str) -> dict[str, Any]:
    """`what` it should be: `a pack`."""
    bare = TEXT_OR_COMMENT.sub("", text)
    if bare.count("[[") + bare.count("{") > MOST_ROWS + OTHER_ROWS:
        raise BadInput(TOO_LONG)
    try:
        if re.search(rf"(\.[\w \t-]*+){{{DEEPEST}}}", bare):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"It is nested too deeply to be {what}.") from None
    except ValueError as error:
        curly = ' Text goes in straight quotes, "like this", and not curly ones.' * bool(re.search("[“”’]", bare))
        raise BadInput(f"It is not valid TOML: {str(error)[:200]}.{curly}") from None
