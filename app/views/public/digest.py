"""A session's news with the repetition taken out: routine payments summed up, and like results told once."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from app.models.town import EntryRecord
from app.views.base import Campaign, format_day
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry, entries
from app.views.downtime.report import format_payments
from app.views.public.bulletin import Chapter, Disclosure, Event
from app.views.public.events import public_event
from app.views.public.known import known_figures
from app.views.session import session
from rules.audience import PUBLIC

MOST_ALIKE = 2
LET_OUT = "let_out"  # among an entry's figures: the id of an older one that was revealed


def recent_sessions(campaign: Campaign) -> range:
    """The last that ended, then any that is under way."""
    now = session(campaign)
    return range(now.number if now.ended else max(1, now.number - 1), now.number + 1)


def news_of(campaign: Campaign, number: int) -> Iterator[Entry]:
    """A session's entries in order, with the older secrets that were let out in it, as they now stand."""
    seen = set()
    for entry in reversed(entries(campaign, session=number)):
        old_id = entry.data.get(LET_OUT) if entry.topic == "correction" else None
        if old_id is None:
            yield entry
        elif old_id not in seen and (old := campaign.row(EntryRecord, Entry, old_id)) and old.public_text != "":
            seen.add(old_id)
            text = f"It comes out, from {format_day(campaign, old.day)}: {old.public_text or old.text}"
            yield structs.replace(entry, text=text, topic="", figures="", audience=old.audience)


def digest(campaign: Campaign, number: int) -> Chapter:
    public = (entry for entry in news_of(campaign, number) if not entry.secret)
    return Chapter(number, tuple(condensed(campaign, list(public), PUBLIC)))


def condensed(campaign: Campaign, known: Sequence[Entry], reader: int) -> Iterator[Event]:
    """Of entries that the reader knows of, in order. A run of like ones is told where the last of them stands."""
    news = [entry for entry in known if entry.topic not in HOUSEKEEPING_TOPICS and entry.public_text != ""]
    kinds = [_likeness(entry) for entry in news]
    alike: dict[object, list[Entry]] = {}
    for entry, likeness in zip(news, kinds, strict=True):
        alike.setdefault(likeness, []).append(entry)
    for entry, likeness in zip(news, kinds, strict=True):
        run, told = alike[likeness], public_event(campaign, entry, Disclosure(), reader)
        assert told
        if entry.topic != "payment" and len(run) <= MOST_ALIKE:
            yield structs.replace(told, sums="")
        elif entry is run[-1] and entry.topic == "payment":
            text = format_payments(known_figures(campaign, each, reader) for each in run)
            yield Event(format_day(campaign, entry.day), "", entry.topic, text, "")
        elif entry is run[-1]:
            yield structs.replace(told, text=f"{told.text} (The last of {len(run):,} like it.)", sums="")


def _likeness(entry: Entry) -> object:
    if entry.topic == "payment":
        return entry.topic
    if entry.topic == "result" and "for" in (figures := entry.data) and figures["result"]:
        return entry.person_id, figures["for"], figures["result"]
    repeats = entry.topic in ("order", "downtime") or entry.is_remark
    return (entry.person_id, entry.public_text or entry.text) if repeats else entry.id
