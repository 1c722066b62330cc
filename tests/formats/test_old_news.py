"""A campaign saved by 1.0.0 has its hauls and results picked out, as a new one has."""

from app.views.chronicle import entries
from tests.formats.saved import saved


def test_returns_and_results_are_known_for_what_they_are(open_saved):
    told = entries(open_saved(saved(1)[0]))
    hauls, results = ([entry.text for entry in told if entry.topic == topic] for topic in ("haul", "result"))
    assert (len(hauls), hauls[0]) == (3, "The party returns after 3 days, with 2,580 gp and 2,580 XP.")
    assert (len(results), results[3]) == (8, "Tibb beats Challenger (level 1) in the arena, for 600 gp and 100 XP.")
