"""Those who answer the Dice port: a random generator, and a tape of the GM's answers."""

from bisect import bisect_right
from itertools import accumulate
from random import Random
from typing import Any

from rules.dice import Blanks, Choice, Dice, Pick, Pool, Question, Roll, Rolled

SECRET_ROLLS = ("morale", "alignment")  # The players know neither figure.


class RandomDice(Dice):
    """Rolls every die and takes the usual answer to every choice."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random

    def answer(self, question: Question) -> Any:
        match question:
            case Roll(standing=standing) if standing:
                drawn = self.random.randrange(sum(standing.values()))
                return list(standing)[bisect_right(list(accumulate(standing.values())), drawn)]
            case Roll():
                return sum(times * pool.total(self.faces(pool)) for pool, times in question.dice.pools)
            case Pick():
                return self.random.randrange(question.among)
            case Choice():
                return question.options[0].key
            case Blanks():
                return question.start

    def faces(self, pool: Pool) -> list[int]:
        return pool.faces(self.random)


class Ask(Exception):
    """The tape ran out: roll back, put the question to the GM, and run the action again."""

    def __init__(self, question: Roll | Choice | Blanks, rolled: list[Rolled]) -> None:
        self.question = question
        self.rolled = rolled
        self.secret = question.name in SECRET_ROLLS  # to be rolled behind the screen
        self.date = ""  # if the action has moved the clock


class Tape(RandomDice):
    """Replays the answers so far. The app's own rolls go on the tape too, so that a re-run does not re-roll."""

    def __init__(self, random: Random, table_rolls: bool) -> None:
        super().__init__(random)
        self.table_rolls = table_rolls
        self._answers: list[Any] = []
        self._asked_at: list[int] = []
        self._position = 0

    def rewind(self) -> None:
        self._position = self.told = 0
        self.rolled = []

    def answer(self, question: Question) -> Any:
        if self._position == len(self._answers):
            if not isinstance(question, Pick) and (self.table_rolls or not isinstance(question, Roll)):
                # A form follows from the roll before it. To other questions, a finished matter's rolls are noise.
                raise Ask(question, self.rolled[0 if isinstance(question, Blanks) else self.told :])
            self._answers.append(super().answer(question))
        self._position += 1
        return self._answers[self._position - 1]

    def give(self, answer: Any) -> None:
        self._asked_at.append(len(self._answers))
        self._answers.append(answer)

    def roll_for_the_gm(self, roll: Roll) -> None:
        self.give(super().answer(roll))

    @property
    def can_go_back(self) -> bool:
        return bool(self._asked_at)

    def back(self) -> None:
        del self._answers[self._asked_at.pop() :]
