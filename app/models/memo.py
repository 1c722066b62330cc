"""What the views have worked out. An answer is kept until something that it was read from is written to."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
USUALLY_REMEMBERED, MOST_REMEMBERED = 2000, 20_000  # The tabs of a company of 1,800 need about 12,000.
TRIMMED_AT_ONCE = 20
MOST_SOURCES = 40  # An answer that was read from more than this hangs on their whole tables instead.
WHOLE, UNKNOWN_ROWS, ANY_OWNER = "the whole table", "rows that are not known", "whose rows are whose"
Owner = tuple[str, int]  # a column and an id: the rows that refer to that id
Source = tuple[str, int | Owner | str]  # a table, and a row's id, an owner's rows or one of those three


class Memo:
    def __init__(self) -> None:
        # Each with its sources. The one that has gone unused the longest comes first, and goes first.
        self.answers: OrderedDict[Hashable, tuple[Any, set[Source]]] = OrderedDict()
        self._readers: defaultdict[Source, set[Hashable]] = defaultdict(set)
        self._read: set[Source] | None = None  # by the view that is running
        self.kept: dict[str, tuple[dict[int, Any], set[int]]] = {}  # by table: rows, and the ids written to since

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        known = self.answers.get(key)
        if known is None:
            known = self._work_out(key, work_out)
        else:
            self.answers.move_to_end(key)
            if self._read is not None:
                self._read |= known[1]
        answer: T = known[0]
        return answer

    def _work_out(self, key: Hashable, work_out: Callable[[], object]) -> tuple[Any, set[Source]]:
        outer, self._read = self._read, (sources := set[Source]())
        try:
            answer = work_out()
        finally:
            if len(sources) > MOST_SOURCES:
                sources = {(table, WHOLE) for table, _ in sources}
            self._read = outer
            if outer is not None:
                outer |= sources  # also after a refusal, which the outer view may catch
        if len(self.answers) >= MOST_REMEMBERED:
            self._drop(next(iter(self.answers)))
        known = self.answers[key] = answer, sources
        for source in sources:
            self._readers[source].add(key)
        return known

    def note_read(self, tables: Iterable[str], *only: int | Owner | str) -> None:
        """Of the whole tables, unless `only` says what was looked for."""
        if self._read is not None:
            parts = (*only, UNKNOWN_ROWS) if only else (WHOLE,)
            self._read.update((table, part) for table in tables for part in parts)

    def forget(self, tables: Iterable[str], row_id: int | None = None, owners: Iterable[Owner | str] = ()) -> None:
        """With an id, only that row was written to. It has been given these owners."""
        for table in tables:
            if row_id is None:
                self.kept.pop(table, None)
            elif table in self.kept:
                self.kept[table][1].add(row_id)
            for part in (WHOLE, UNKNOWN_ROWS if row_id is None else row_id, *owners):
                for key in self._readers.pop((table, part), ()):
                    self._drop(key)

    def trim(self) -> None:
        """Called for each action, so that answers about the past do not pile up."""
        for _ in range(min(TRIMMED_AT_ONCE, len(self.answers) - USUALLY_REMEMBERED)):
            self._drop(next(iter(self.answers)))

    def _drop(self, key: Hashable) -> None:
        for source in self.answers.pop(key)[1]:
            if readers := self._readers.get(source):
                readers.discard(key)
                if not readers:
                    del self._readers[source]
