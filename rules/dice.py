"""Sources of ten-sided dice. The rules never make randomness; they are handed one of these."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import Protocol

__all__ = ["ScriptedDice"]

SIDES = 10


class Dice(Protocol):
    def throw(self, count: int) -> tuple[int, ...]:
        """The faces of `count` dice."""


class RandomDice:
    """Fair dice: `SystemRandom()` in play, `Random(seed)` in tests."""

    def __init__(self, source: Random) -> None:
        self._source = source

    def throw(self, count: int) -> tuple[int, ...]:
        return tuple(self._source.randint(1, SIDES) for _ in range(count))


class ScriptedDice:
    """Gives the faces it was made with, in order, and raises `ValueError` when they run out.

    >>> dice = ScriptedDice([3, 10, 1])
    >>> dice.throw(2), dice.throw(1)
    ((3, 10), (1,))
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)
        for face in self._faces:
            if face not in range(1, SIDES + 1):
                raise ValueError(f"A ten-sided die cannot show {face!r}.")

    def __len__(self) -> int:
        return len(self._faces)

    def throw(self, count: int) -> tuple[int, ...]:
        if count > len(self):
            raise ValueError(f"The roll needs {count} faces, and the script has {len(self)} left.")
        return tuple(self._faces.popleft() for _ in range(count))
