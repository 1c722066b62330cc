"""What has happened, and what is to come: results, the chronicle, the graveyard and the calendar."""

from collections.abc import Iterable

from msgspec import structs

from app.views.public.bulletin import Bulletin, Chapter, Event, PublicResult
from app.views.public.described.delves import death_row
from app.views.public.described.parts import Card, Description, Row, Segment, event_rows, list_of

MOST_ROLLS = 6


def _rolls(event: Event) -> tuple[str, ...]:
    """The last few. A whole bout has more than anyone would read."""
    return tuple(event.sums.split("; ")[-MOST_ROLLS:]) if event.sums else ()


def _result(result: PublicResult) -> Card:
    first = Row(result.told.text, notes=_rolls(result.told), tone="strong")
    return Card(None, (first, *(Row(event.text, notes=_rolls(event)) for event in result.sequel)))


def results(news: Bulletin) -> Description:
    """In a town visit they come one by one, and the latest has the page. An advance brings one for everybody."""
    shown = news.results[:1] if news.turn else news.results
    earlier = event_rows(result.told for result in news.results[len(shown) :])
    latest = Segment("", tuple(map(_result, shown)), "There are no results yet.")
    return Description("Results", (latest, list_of("Before that", earlier, aside=True)))


def session_title(number: int) -> str:
    return f"Session {number}" if number else "Before the first session"


def chronicle(chapters: Iterable[Chapter], *, headed: bool = True) -> Description:
    told = tuple(
        list_of(session_title(chapter.session) * headed, event_rows(chapter.events, with_sums=True), folded=at > 0)
        for at, chapter in enumerate(chapters)
    )
    return Description("Chronicle", told or (Segment("", (), "Nothing has been written yet."),))


def graveyard(news: Bulletin) -> Description:
    graves = (structs.replace(death_row(death), date=date) for date, death in news.graveyard)
    return Description("Graveyard", (list_of("", graves, empty="Nobody lies here yet."),))


def calendar(news: Bulletin) -> Description:
    months = tuple(Card(Row(month.title), tuple(event_rows(month.dates)), month=month) for month in news.months)
    return Description("Calendar", (Segment("", months),))
