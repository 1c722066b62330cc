import pytest
from msgspec import structs

from rules.roles import Attendee, next_to_act, role_order, roles_at


@pytest.mark.parametrize(
    ("last_called", "usual", "rotating"),
    [
        ((None, None, None, None), [1, 2, 3, 0], [1, 2, 3, 0]),
        ((None, 1, 2, None), [3, 1, 2, 0], [3, 1, 2, 0]),
        ((None, 0, 2, 3), [0, 1, 2, 3], [0, 1, 2, 3]),
        ((2, 4, 3, 1), [1, 2, 3, 0], [3, 1, 2, 0]),
        ((0, 4, 0, 1), [1, 2, 3, 0], [2, 1, 3, 0]),
    ],
)
def test_who_calls_with_and_without_rotation(ruleset, last_called, usual, rotating):
    party = [
        Attendee(number, *figures) for number, figures in enumerate(zip((9, 16, 16, 12), last_called, strict=True))
    ]
    both = ruleset.role_order, structs.replace(ruleset.role_order, keep_rotating=True)
    assert [[each.player_id for each in role_order(party, rules)] for rules in both] == [usual, rotating]


def test_spare_roles_go_round_again_and_an_eighth_player_has_none(ruleset):
    def dealt(players):
        return [" ".join(role.name for role in roles_at(n, players, ruleset.role_order)) for n in range(players)]

    assert dealt(5) == ["Caller Note-taker", "Mapper Chronicler", "Quartermaster", "Timekeeper", "Sergeant"]
    assert dealt(8)[5:] == ["Note-taker", "Chronicler", ""]


@pytest.mark.parametrize(
    ("current", "held", "following"),
    [(None, (), 5), (5, (), 3), (8, (), 5), (5, (3,), 8), (5, (3, 8), 5), (5, (3, 5, 8), None)],
)
def test_the_turn_goes_round_and_passes_over_the_held(current, held, following):
    assert next_to_act([5, 3, 8], current, held) == following
