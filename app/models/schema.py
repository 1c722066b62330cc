"""Every table of the current format."""

from app.models import delves, downtime, estates, procedures, projects, town, town_board
from app.models.base import Caused, Record
from app.models.descent import SittingRecord
from app.models.journal import PatchRecord, StepRecord

GAME_TABLES: list[type[Record]] = [
    table
    for module in (town, procedures, delves, downtime, estates, projects, town_board)
    for table in vars(module).values()
    if isinstance(table, type) and issubclass(table, Record) and table.__module__ == module.__name__
]
CAUSED_TABLES = [table for table in GAME_TABLES if issubclass(table, Caused)]
TABLES: list[type[Record]] = [*GAME_TABLES, StepRecord, PatchRecord, SittingRecord]
