"""Eras as other tools describe them: a first date, and a template for the year."""

import re
from collections.abc import Iterable

from msgspec import Struct, structs

from app.exchange.calendars.foreign import ForeignDate, LeftOut, checked
from app.exchange.calendars.text import distinct, line
from rules.calendar import Calendar
from rules.calendar_rows import Era
from rules.refusal import BadInput

YEAR = re.compile(r"\{\{(\w{0,20}year)\}\}")
STOCK = re.compile(r"(era )?year \{\{\w+\}\} - \{\{era_name\}\}", re.IGNORECASE)


class ForeignEra(Struct, frozen=True):
    name: str
    start: ForeignDate | None  # None for the earliest
    template: str = ""  # as in Fantasy Calendar: “{{era_year}} {{era_name}}”
    first_year: int = 1  # what `era_year` is in the year of its start
    ends_year: bool = False


def with_eras(calendar: Calendar, sources: Iterable[ForeignEra], left_out: list[LeftOut]) -> Calendar:
    eras: dict[object, Era] = {}
    for source in sources:
        try:
            era = _era(calendar, source)
        except BadInput as error:
            left_out.append((f"The era {line(source.name)}", str(error)))
            continue
        if (other := eras.setdefault(era.start, era)) is not era:
            left_out.append((f"The era {era.name}", f"It starts on the same day as {other.name}."))
    in_order = sorted(eras.values(), key=lambda era: era.start)
    named = zip(in_order, distinct((era.name for era in in_order), "Era"), strict=True)
    return checked(structs.replace(calendar, eras=tuple(structs.replace(era, name=name) for era, name in named)))


def _era(calendar: Calendar, source: ForeignEra) -> Era:
    name, years = line(source.name), YEAR.findall(source.template)
    era = Era(name, label=_label(name, line(source.template)), unsigned=any("abs" in year for year in years))
    if (start := source.start) is None:
        return era
    first_year = source.first_year if any("era" in year for year in years) else None
    days = calendar.days_of_year(calendar.month_in(start.year, start.month).year)
    day = start.day_in(calendar) - days.start + 1
    if not source.ends_year:
        return structs.replace(era, year=start.year, day=day, first_year=first_year)
    year, first_year = calendar.month_of(days.stop).year, None if first_year is None else first_year + 1
    return structs.replace(era, year=year, first_year=first_year, cut=day)


def _label(name: str, template: str) -> str:
    """Empty for the tools' stock wording, and for what a label cannot say: the era then writes years its own way."""
    if STOCK.fullmatch(template) or "nth" in "".join(YEAR.findall(template)):
        return ""
    label = YEAR.sub("#", template).replace("{{era_name}}", name)
    return label if label.count("#") == 1 and YEAR.search(template) and "{{" not in label else ""
