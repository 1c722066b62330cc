"""Who may know of something: everyone, the GM alone, or one player and the GM. A player is named by their id."""

PUBLIC, GM_ONLY = 0, -1


def knows(reader: int, audience: int) -> bool:
    return audience in (PUBLIC, reader) or reader == GM_ONLY
