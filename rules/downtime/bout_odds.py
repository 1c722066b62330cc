"""The chance of each ending of a bout, from where it stands.

How long one side takes to fell the other does not depend on the blows that come back, so the last two standing run a
race. Only the fighter's hit points need following, and only while several opponents stand.
"""

from collections.abc import Iterator
from functools import lru_cache

from rules.dice import read_formula
from rules.distribution import distribution_of
from rules.downtime.bout import MOST_HP, Bout, Combat, Ending, Gladiator, needed_to_hit

NEGLIGIBLE = 1e-8
MOST_WORK = 1_500_000  # multiplications: about a tenth of a second
Chances = list[float]  # of 0, 1, 2 and so on


class _TooLong(Exception):
    pass


@lru_cache(maxsize=64)
def bout_odds(bout: Bout, combat: Combat) -> dict[Ending, float] | None:
    """None for a bout too long to work out."""
    if bout.ending:
        return {ending: float(ending is bout.ending) for ending in Ending}
    try:
        return _Reckoner(combat).endings(bout.sides[0], [rival for rival in bout.opponents if rival.hp_left])
    except _TooLong:
        return None


@lru_cache(maxsize=8)
def _tie(initiative_die: str) -> float:
    rolls = distribution_of(read_formula(initiative_die))
    return sum(rolls.between(total, total) ** 2 for total in rolls.totals)


@lru_cache(maxsize=64)
def _damages(die: str) -> dict[int, float]:
    """The chance of each damage that someone could survive."""
    rolls = distribution_of(read_formula(die))
    chances = {1: rolls.at_most(1)}
    chances |= {total: rolls.between(total, total) for total in range(2, min(rolls.totals[-1], MOST_HP) + 1)}
    return {damage: chance for damage, chance in chances.items() if chance > NEGLIGIBLE}


def _left(gladiator: Gladiator) -> Chances:
    return [0.0] * gladiator.hp_left + [1.0]


def _mixed(one: Chances, other: Chances, part: float) -> Chances:
    """`one`, plus that part of `other`, which is no longer."""
    return [mine + part * theirs for mine, theirs in zip(one, other, strict=False)] + one[len(other) :]


class _Reckoner:
    def __init__(self, combat: Combat) -> None:
        self.combat, self.work = combat, 0
        self.tie = _tie(combat.initiative_die)
        self.lead = (1 - self.tie) / 2

    def endings(self, fighter: Gladiator, rivals: list[Gladiator]) -> dict[Ending, float]:
        hp = _left(fighter)
        while len(rivals) > 1:
            hp, rivals = self._after_felling_the_first(fighter, hp, rivals), rivals[1:]
        won = drawn = 0.0
        standing, rival_standing = sum(hp), 1.0
        race = zip(self._falls(rivals[0], fighter, hp), self._falls(fighter, rivals[0], _left(rivals[0])), strict=True)
        while standing * rival_standing > NEGLIGIBLE:
            falls, fells = next(race)
            standing, rival_standing = standing - falls, rival_standing - fells
            won += fells * (standing + falls * self.lead)
            drawn += fells * falls * self.tie
        return {Ending.WON: won, Ending.LOST: max(0.0, 1 - won - drawn), Ending.DRAWN: drawn}

    def _after_felling_the_first(self, fighter: Gladiator, hp: Chances, rivals: list[Gladiator]) -> Chances:
        after, unfelled = [0.0] * len(hp), 1.0
        rounds = self._falls(fighter, rivals[0], _left(rivals[0]))
        while unfelled * sum(hp) > NEGLIGIBLE:
            self._spend(len(hp) * len(rivals))
            for rival in reversed(rivals):
                hit = self._hit(rival, fighter)
                spared, hp = hp, _mixed([chance * (1 - hit) for chance in hp], self._struck(hp, rival.damage), hit)
            fells = next(rounds)  # With the lead, the fighter is spared the blow of the one who falls.
            after = _mixed(_mixed(after, spared, fells * self.lead), hp, fells * (1 - self.lead))
            unfelled -= fells
        return after

    def _falls(self, striker: Gladiator, target: Gladiator, hp: Chances) -> Iterator[float]:
        """The chance that the target falls to this striker in each round, without end."""
        hit, standing = self._hit(striker, target), sum(hp)
        to_go: Chances = []  # that the next hit fells them, or the one after it, and so on
        while standing > NEGLIGIBLE:
            hp = self._struck(hp, striker.damage)
            to_go.append(standing - (standing := sum(hp)))
        while True:
            yield hit * to_go[0] if to_go else 0.0
            self._spend(len(to_go) + 10)
            to_go = [now + hit * (later - now) for now, later in zip(to_go, [*to_go[1:], 0.0], strict=False)]

    def _struck(self, hp: Chances, die: str) -> Chances:
        """The hit points left after a hit. Those who fall drop out of the list."""
        damages, after = _damages(die), [0.0] * (len(hp) - 1)
        self._spend(len(hp) * (len(damages) + 1))
        for damage, chance in damages.items():
            after = _mixed(after, hp[damage:], chance)
        return [0.0, *after[1:]]

    def _hit(self, striker: Gladiator, target: Gladiator) -> float:
        return distribution_of(read_formula(self.combat.attack_die)).at_least(
            needed_to_hit(striker, target, self.combat)
        )

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise _TooLong
