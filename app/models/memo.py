"""What the views have worked out. An answer is kept until a table that it was read from is written to."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
MOST_REMEMBERED = 2000


class Memo:
    def __init__(self) -> None:
        # Each with the tables behind it. The one that has gone unused the longest comes first, and goes first.
        self.answers: OrderedDict[Hashable, tuple[Any, set[str]]] = OrderedDict()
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
                self._drop(next(iter(self.answers)))
            self.answers[key] = known
            for table in tables:
                self._readers[table].add(key)
        else:
            self.answers.move_to_end(key)
            outer |= known[1]
        answer: T = known[0]
        return answer

    def note_read(self, tables: Iterable[str]) -> None:
        self._read.update(tables)

    def forget(self, tables: Iterable[str]) -> None:
        for table in tables:
            for key in self._readers.pop(table, ()):
                self._drop(key)

    def _drop(self, key: Hashable) -> None:
        for table in self.answers.pop(key)[1]:
            self._readers[table].discard(key)
