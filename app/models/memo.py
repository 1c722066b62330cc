"""What the views have worked out. An answer is kept until a table that it was read from is written to."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from app.models.schema import TABLES

T = TypeVar("T")
MOST_REMEMBERED = 500
_NAMES = frozenset(table._meta.table_name for table in TABLES)


@lru_cache(maxsize=1024)
def _tables_in(sql: str) -> tuple[str, ...]:
    """A column that is named like a table counts too, which only makes an answer forgotten sooner."""
    return tuple(dict.fromkeys(word for word in re.findall(r"\w+", sql) if word in _NAMES))


class Memo:
    def __init__(self) -> None:
        self.answers: dict[Hashable, tuple[Any, set[str]]] = {}  # each with the tables behind it
        self._readers: defaultdict[str, set[Hashable]] = defaultdict(set)
        self._read: set[str] = set()  # by the view that is running

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        outer, known = self._read, self.answers.get(key)
        if known is None:
            self._read = tables = set[str]()
            try:
                known = work_out(), tables
            finally:
                self._read = outer
                outer |= tables  # also after a refusal, which the outer view may catch
            if len(self.answers) >= MOST_REMEMBERED:
                self.clear()
            self.answers[key] = known
            for table in tables:
                self._readers[table].add(key)
        else:
            outer |= known[1]
        answer: T = known[0]
        return answer

    def note(self, sql: str) -> None:
        """Is told of every statement. A write names its table first, and nothing cascades."""
        tables = _tables_in(sql)
        self._read.update(tables)
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            for key in self._readers.pop(tables[0], ()) if tables else ():
                self.answers.pop(key, None)
        elif not sql.startswith("SELECT"):
            self.clear()

    def clear(self) -> None:
        self.answers.clear()
        self._readers.clear()
