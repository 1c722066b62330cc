"""What the table is busy with before anything is done. The window says so, and the player screen follows."""

from msgspec import Struct


class Shopping(Struct, frozen=True):
    services: bool = False


class Enlisting(Struct, frozen=True):
    master_id: int
    rolled: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()  # the keys of those who have come, once the die is rolled


class Promoting(Struct, frozen=True):
    master_id: int
    henchman_id: int


Business = Shopping | Enlisting | Promoting
