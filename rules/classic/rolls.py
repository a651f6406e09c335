"""Classic dice: successes, 1s and botches, and their exact odds."""

from collections import Counter
from functools import lru_cache

from rules.data import Data
from rules.dice import SIDES, Dice
from rules.shapes import Face

STANDARD = 6
EASIEST, HARDEST = 2, 10


class Result(Data, frozen=True):
    successes: int
    botch: bool = False
    faces: tuple[Face, ...] = ()


class Odds(Data, frozen=True):
    success: float
    botch: float


def clamped(difficulty: int) -> int:
    return max(EASIEST, min(HARDEST, difficulty))


def roll(
    dice: Dice,
    pool: int,
    difficulty: int = STANDARD,
    specialty: bool = False,
    willpower: bool = False,
) -> Result:
    """Roll an action. A pool of 0 or less fails without a roll, even with Willpower.

    >>> from rules.dice import ScriptedDice
    >>> result = roll(ScriptedDice([7, 8, 1]), 3)
    >>> result.successes, result.botch
    (1, False)
    """
    if pool <= 0:
        return Result(0)
    faces = dice.throw(pool)
    worths = [_worth(face, clamped(difficulty), specialty) for face in faces]
    botch = not willpower and max(worths) <= 0 and min(worths) < 0
    return Result(max(sum(worths), 0) + willpower, botch, _shown(faces, worths))


def roll_effect(dice: Dice, pool: int, *, ones_subtract: bool) -> Result:
    """Roll damage or soak, which never botch and take neither a specialty nor Willpower."""
    faces = dice.throw(max(pool, 0))
    worths = [_worth(face, STANDARD, False) if ones_subtract or face > 1 else 0 for face in faces]
    return Result(max(sum(worths), 0), False, _shown(faces, worths))


@lru_cache(maxsize=4096)
def odds(
    pool: int, difficulty: int = STANDARD, specialty: bool = False, willpower: bool = False
) -> Odds:
    """The exact chances of at least one success, and of a botch, for `roll`."""
    if pool <= 0:
        return Odds(0, 0)
    if willpower:
        return Odds(1, 0)
    die = Counter(_worth(face, clamped(difficulty), specialty) for face in range(1, SIDES + 1))
    botches = (die[0] + die[-1]) ** pool - die[0] ** pool
    successes = sum(_ways(pool, difficulty, specialty, True)[1:])
    return Odds(successes / SIDES**pool, botches / SIDES**pool)


def spread(pool: int, difficulty: int, specialty: bool, ones_subtract: bool) -> list[float]:
    """The chance of no successes, of one, of two and so on."""
    ways = _ways(pool, difficulty, specialty, ones_subtract)
    throws = sum(ways)
    return [count / throws for count in ways]


@lru_cache(maxsize=4096)
def _ways(pool: int, difficulty: int, specialty: bool, ones_subtract: bool) -> tuple[int, ...]:
    """How many throws give each number of successes, found by adding one die at a time."""
    worths = (_worth(face, clamped(difficulty), specialty) for face in range(1, SIDES + 1))
    die = Counter(worth if ones_subtract else max(worth, 0) for worth in worths)
    ways = Counter({0: 1})
    for _ in range(pool):
        ways, before = Counter(), ways
        for total, count in before.items():
            for worth, faces in die.items():
                ways[total + worth] += count * faces
    none = sum(count for total, count in ways.items() if total <= 0)
    return (none, *(ways[total] for total in range(1, max(ways) + 1)))


def _worth(face: int, difficulty: int, specialty: bool) -> int:
    if face == 1:
        return -1
    return 2 if specialty and face == SIDES else int(face >= difficulty)


def _shown(faces: tuple[int, ...], worths: list[int]) -> tuple[Face, ...]:
    return tuple(
        Face(face, "hit" if worth > 0 else "cancel" if worth < 0 else "miss")
        for face, worth in sorted(zip(faces, worths, strict=True), reverse=True)
    )
