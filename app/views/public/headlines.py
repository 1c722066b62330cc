"""The latest things that mattered."""

from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, today, view
from app.views.chronicle import Entry
from app.views.highlights import highlights, is_major, rank
from app.views.public.bulletin import Disclosure, Event, PublicResult
from app.views.public.events import IS_TOLD, entries_of_two_sessions, latest_entries, public_events

OPENINGS = ("haul", "delve", "result", "law")  # Each begins a new matter, as a note does.
SEQUELS = ("level", "death", "law")
LOOKED_AT = 40
MOST_LATELY = 6
MOST_RESULTS = 10  # one for each at a large table


def _news(campaign: Campaign) -> list[Entry]:
    return latest_entries(campaign, ("", *OPENINGS, "level", "death"), LOOKED_AT)


@view
def headline(campaign: Campaign) -> str:
    """Of the latest matter, the two weightiest things: a return, and who died on it. A lesser deed serves for a day."""
    matter: list[Entry] = []
    for entry in _news(campaign):
        if matter and entry.day != matter[0].day:
            break
        if not (matter or is_major(entry) or entry.day == today(campaign)):
            continue
        matter.append(entry)
        if (entry.topic in OPENINGS and not entry.is_remark) or (entry.kind and entry.topic != "death"):
            break
    major = sorted((each for each in matter if is_major(each)), key=lambda each: (rank(each), each.is_remark))
    chosen = sorted(major[:2] or matter[:1], key=lambda each: each.id)
    led_to = chosen[1:] and chosen[0].person_id == chosen[1].person_id and chosen[1].topic != "death"
    if chosen[1:] and chosen[0].topic != "haul" and not led_to:
        chosen = major[:2]  # The weightier first, since the end may be cut off.
    return " ".join(each.public_text or each.text for each in chosen)


@view
def lately(campaign: Campaign) -> tuple[Event, ...]:
    return public_events(campaign, highlights(_news(campaign)[::-1], MOST_LATELY)[::-1], Disclosure())


@view
def latest_results(campaign: Campaign, disclosure: Disclosure) -> tuple[PublicResult, ...]:
    """The newest first, each with what came of it."""
    groups: list[list[Entry]] = []
    open_group: list[Entry] = []
    for entry in reversed(entries_of_two_sessions(campaign, ("result", *SEQUELS), LOOKED_AT)):
        first = open_group[0] if open_group else None
        follows = entry.topic in SEQUELS or entry.is_remark
        if first and follows and (entry.day, entry.person_id) == (first.day, first.person_id):
            open_group.append(entry)
        elif entry.topic == "result":
            groups.append(open_group := [entry])
        elif not (first and entry.cause_id == first.id):
            open_group = []
    told = (public_events(campaign, group, disclosure) for group in reversed(groups[-MOST_RESULTS:]))
    return tuple(PublicResult(first, tuple(rest)) for first, *rest in told)


_last_told = prepared(
    lambda: EntryRecord.select(EntryRecord.id).where(IS_TOLD).order_by(EntryRecord.id.desc()).limit(1)
)
_topics_after = prepared(lambda seen: EntryRecord.select(EntryRecord.topic).where(EntryRecord.id > seen, IS_TOLD))


@view
def bookmark(campaign: Campaign) -> int:
    """Moves only when the players learn something. It is for telling what is new, and is never shown."""
    return int(campaign.scalar(_last_told()) or 0)


def topics_since(campaign: Campaign, seen: int) -> set[str]:
    return {topic for (topic,) in campaign.execute(_topics_after(seen))}
