"""The stored ruleset, and the copies of its downtime part that orders began under."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

# Format 1 left out whatever stood at these figures.
_HIRELING = {"kin": "human", "alignment": None, "band": None, "plural": ""}
_LEFT_OUT: dict[str, dict[str, Any]] = {
    "market.categories": {"reminder": ""},
    "market.goods": {"category": "General gear", "pack": 1, "detail": "", "edged": False},
    "hiring.rows": _HIRELING,
    "hiring.specials": _HIRELING,
    "calendar": {"leap_days": [], "first_weekday": 1, "weeks_restart": False, "year_label": "#", "year_zero": True}
    | {"start_year": 1, "start_day": 1},
    "calendar.months": {"festival": False, "first_weekday": None, "every": "1", "offset": 0},
    "calendar.leap_days": {"offset": 0, "days": 1, "festival": "", "after": None},
    "classes": {"fights": False, "thieves": False, "casts": False},
}

_SCORES = ((3, -3, -20), (4, -2, -20), (6, -1, -10), (9, 0, 0), (13, 1, 5), (16, 2, 10), (18, 3, 10))

# What format 2 adds, as `add_settings` takes it.
ADDED: dict[str, Any] = {
    **{
        f"{table}.id": lambda row: row["name"]
        for table in ("classes", "hiring.rows", "hiring.specials", "market.categories", "market.goods")
    },
    # These switches are off, since an update never changes a running game.
    "abilities": {"constitution": False, "strength": False, "prime_requisite": False},
    "abilities.scores": [dict(zip(("least", "modifier", "xp_bonus"), row, strict=True)) for row in _SCORES],
    "abilities.unarmoured": 9,
    "abilities.daily_healing": 2,
    "calendar.eras": [],
    "calendar.months.first_day": 1,
    "calendar.leap_days.numbered": True,
    "procedures": {kind: [] for kind in ("service", "activity", "event", "holding", "table", "packs")},
}


def upgrade(file: Connection) -> None:
    file.execute("ALTER TABLE campaign DROP COLUMN ruleset_digest")
    left_out = {f"{group}.{name}": value for group, values in _LEFT_OUT.items() for name, value in values.items()}
    add_settings(file, left_out | ADDED)


def add_settings(file: Connection, settings: Mapping[str, Any]) -> None:
    """Gives each dotted path its value where it has none. A path through a table reaches every row.

    A value is plain JSON, or a function of the group or row that it goes in.
    """
    for table, top in (("ruleset", ""), ("terms", "downtime.")):
        for row_id, text in file.execute(f"SELECT id, text FROM {table}").fetchall():
            stored = json.loads(text)
            for path, value in settings.items():
                if path.startswith(top):
                    _add(stored, path.removeprefix(top).split("."), value)
            compact = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
            file.execute(f"UPDATE {table} SET text = ? WHERE id = ?", [compact, row_id])


def _add(stored: Any, path: list[str], value: Any) -> None:
    for group in stored if isinstance(stored, list) else [stored]:
        if path[1:]:
            _add(group[path[0]], path[1:], value)
        elif path[0] not in group:
            group[path[0]] = value(group) if callable(value) else json.loads(json.dumps(value))
