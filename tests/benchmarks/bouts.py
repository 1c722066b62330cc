"""A bout's odds: how long they take, and how far they are from bouts played out."""

import time
from statistics import median

from app.views.defaults import default_ruleset
from rules.downtime.bout_odds import bout_odds
from tests.rules.downtime.test_bout_odds import bout_of, played

PLAYED = 100_000


def bout_figures():
    """The median milliseconds for two fighters of level 14, and the widest gap in points from bouts of level 4."""
    combat, taken = default_ruleset().downtime.arena.combat, []
    for hp in range(50, 90):
        bout = bout_of([(hp, -1, 8, "1d8+2"), (55, 2, 10, "1d8")])
        began = time.perf_counter()
        bout_odds(bout, combat)
        taken.append((time.perf_counter() - began) * 1000)
    bout = bout_of([(18, 3, 16, "1d8+1"), (22, 4, 17, "1d8")])
    shares = played(bout, combat, PLAYED)
    return median(taken), 100 * max(abs(chance - shares[end]) for end, chance in bout_odds(bout, combat).items())
