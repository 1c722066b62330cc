"""A row's class and level, or its kind of henchman."""

import re
from functools import cache
from typing import Any

from msgspec import structs

from app.exchange.sheets.gm_only import BRACKET
from app.exchange.sheets.party_rows import FOLLOWER_WORDS, FOLLOWERS
from app.exchange.sheets.rows import SheetRow
from app.exchange.sheets.shorthand import TIDY, ClassNames
from rules.classes import CharacterClass
from rules.ruleset import Ruleset
from rules.words import capital, listed, squeezed


class Callings:
    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.classes = rules, {calling.name: calling for calling in rules.classes}
        self._with_level = cache(ClassNames(rules.classes).with_level)

    @property
    def added(self) -> list[CharacterClass]:
        """The classes that the GM has chosen to add."""
        return list(self.classes.values())[len(self.rules.classes) :]

    def of_character(self, record: SheetRow) -> dict[str, Any]:
        calling, level = self._stated(record, typed := record.text("class_name"))
        if calling is None and typed:
            calling, level = self._unknown(record, typed, level)
        return self._values(record, calling, level)

    def of_follower(self, record: SheetRow) -> dict[str, Any]:
        """A class and a level make a retainer. Any other word in the class column is a kind of henchman."""
        typed, kind = record.text("class_name"), record.value("kind") or ""
        calling, level = self._stated(record, typed)
        said = {squeezed(word) for word in (kind, record.text("rank"), typed)}
        if kind and not typed and not said & {"henchman", "henchwoman"}:  # `Retainer (Fighter)`
            named, stated = self._stated(record, kind)
            if named and stated:
                calling, level, kind = named, stated, ""
        hireling = self.rules.hiring.hireling(typed)
        hired = level == 0 or said & {"henchman", "henchwoman"} or (level is None and hireling)
        values: dict[str, Any] = {"kind": "" if kind.casefold() in FOLLOWER_WORDS[1:] else kind}
        if calling and not (hired and not level):
            values |= self._values(record, calling, level)
        elif typed and level and not (hired or hireling or FOLLOWERS.fullmatch(typed)):
            values |= self._values(record, *self._unknown(record, typed, level))
        elif typed or level == 0:
            with record.within("class_name"):
                word = record.table.fields["kind"].read(typed)
            values = {"kind": word if kind.casefold() in ("", *FOLLOWER_WORDS) and word else kind, "class_name": ""}
            values["level"] = 1
        if row := self.rules.hiring.hireling(values["kind"]):
            values["kind"] = row.name
        return values

    def level_for(self, class_name: str, xp: int) -> int:
        return 1 + sum(xp >= needed for needed in self.classes[class_name].xp) if class_name in self.classes else 1

    def _stated(self, record: SheetRow, typed: str) -> tuple[str | None, int | None]:
        calling, beside = self._with_level(typed)
        if calling is None and typed:
            calling, beside = self._with_level(FOLLOWERS.sub("", typed))
        if TIDY["level"](record.text("level")).strip() in ("0", "0.0", "0,0"):
            return calling, 0
        level = record.value("level", TIDY["level"])
        if beside is not None and level not in (None, beside):
            raise record.fault("level", f"This is {level}, but the class column says level {beside}.")
        return calling, beside if level is None else level

    def _unknown(self, record: SheetRow, typed: str, level: int | None) -> tuple[str, int | None]:
        with record.within("class_name"):
            record.table.fields["class_name"].check(typed)
        if BRACKET.search(typed) and (plain := BRACKET.sub("", typed)).strip() and not re.search(r"\d", typed):
            record.asides["class_name"] = [*record.asides.get("class_name", ()), *BRACKET.findall(typed)]
            typed = plain  # The players would see `Warlock (poses as a cleric)`.
        if beside := re.fullmatch(r"(\D+?)\W*(\d{1,2})\W*", typed):
            typed, level = beside[1], int(beside[2]) if level is None else level
        with record.within("class_name"):
            name = capital(record.table.fields["class_name"].read(typed))
        name = next((calling.name for calling in self.added if squeezed(calling.name) == squeezed(name)), name)
        if plainly := self._with_level(name)[0]:
            return plainly, level
        known = self.rules.classes
        calling = record.questions.ask(
            f"What class is “{name}”?",
            {calling.name: calling for calling in known}
            | {f"A new class, like {like.name}": structs.replace(like, id="", name=name) for like in known},
            f"The classes are {listed(calling.name for calling in known)}; House rules can add another.",
        )
        return self.classes.setdefault(calling.name, calling).name, level

    def _values(self, record: SheetRow, calling: str | None, level: int | None) -> dict[str, Any]:
        if level is not None and (level == 0 or "level" not in record.given):  # Else its own column has checked it.
            with record.within("level" if record.text("level") else "class_name"):
                record.table.fields["level"].check(level)
        return {key: value for key, value in (("class_name", calling), ("level", level)) if value}
