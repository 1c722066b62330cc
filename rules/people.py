"""Characters and followers. One person may be a henchman, then a retainer, then a character."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.fields import BX, OURS, Count, Modifier, Rules, about, between, row_for

UNTOLD_FATE = "Died"
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
USUAL_SCORE = 9  # of an ability that is not recorded
Score = Annotated[int, between(3, 18)]
Level = Annotated[int, between(1, 100)]


class Alignment(StrEnum):
    LAWFUL = "Lawful"
    NEUTRAL = "Neutral"
    CHAOTIC = "Chaotic"


class Kin(StrEnum):
    HUMAN = "human"
    DWARF = "dwarf"
    ELF = "elf"
    HALFLING = "halfling"


class Rank(StrEnum):
    CHARACTER = "character"
    RETAINER = "retainer"
    HENCHMAN = "henchman"


class Status(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    DEAD = "dead"
    LEFT = "left"
    DISMISSED = "dismissed"


class Person(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    rank: Rank
    status: Status
    player_id: int | None
    master_id: int | None
    kin: Kin
    kind_id: str  # the hiring row that a follower came from, or else what the GM typed
    class_id: str  # empty for a henchman
    kind: str = ""  # This and the next are what the house rules call those today.
    class_name: str = ""
    level: int
    xp: int
    xp_bonus: int
    alignment: Alignment
    strength: int | None
    intelligence: int | None
    wisdom: int | None
    dexterity: int | None
    constitution: int | None
    charisma: int
    charisma_unknown: bool = False
    hp: int | None
    wounds: int = 0
    ac: int | None
    weapon: str
    notes: str
    purse: int
    locked_out: bool
    fee: int  # the table's figure, before the master's level
    morale: int  # the table's figure
    morale_change: int
    delves: int
    passed_check: bool
    hesitation: int
    barred: bool
    ended_day: int | None
    fate: str

    @property
    def hp_left(self) -> int | None:
        return None if self.hp is None else max(0, self.hp - self.wounds)

    def level_due(self, next_level_xp: int | None) -> bool:
        """Only XP typed in by hand reaches a level without bringing it."""
        return next_level_xp is not None and self.xp >= next_level_xp

    @property
    def calling(self) -> str:
        """`Fighter 3`, or a henchman's kind."""
        return self.kind if self.rank is Rank.HENCHMAN else f"{self.class_name} {self.level}"


class CharismaRow(Rules, frozen=True):
    least: Annotated[Score, about("From score", "The lowest Charisma in this row.", BX)]
    modifier: Annotated[Modifier, about("Modifier", "Added to hiring and promotion rolls.", OURS)]
    most_followers: Annotated[Count, about("Most followers", "Henchmen and retainers together.", BX)]


CharismaTable = Annotated[tuple[CharismaRow, ...], Meta(min_length=1, max_length=16)]


def charisma_modifier(master: Person, table: CharismaTable) -> int:
    return row_for(table, master.charisma).modifier


def most_followers(master: Person, table: CharismaTable) -> int:
    return row_for(table, master.charisma).most_followers


def no_free_slot(master: Person, followers: int, table: CharismaTable) -> str | None:
    if followers >= (most := most_followers(master, table)):
        return f"{master.name} has no free follower slot: Charisma {master.charisma} allows {most}."
    return None


def short_names(name: str) -> set[str]:
    """The words of a lower-case name that someone may be called by: `maud` or `sister`, for `sister maud`."""
    return {word for word in name.split() if len(word) > 2} - {"the"}
