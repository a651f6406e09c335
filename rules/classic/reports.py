"""Making a Classic roll, with whatever dice the fighter uses, and showing it."""

from msgspec.structs import replace

from rules import conditions, telling
from rules.classic.rolls import STANDARD, Result, clamped, roll, roll_effect
from rules.log import Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import RollReport
from rules.state import Fighter
from rules.words import dice_count


def conditioned(
    fighter: Fighter, pool: Pool, difficulty: Pool, *, known: bool = False
) -> tuple[Pool, Pool]:
    return (
        conditions.modified(pool, fighter, "dice", known=known),
        conditions.modified(difficulty, fighter, "difficulty", known=known),
    )


def throw(
    referee: Referee,
    roller: Fighter | None,
    label: str,
    pool: Pool,
    difficulty: Pool,
    *,
    specialty: bool = False,
    willpower: bool = False,
) -> tuple[Result, RollReport]:
    """Roll a finished pool. The report holds its parts, which are not for everybody."""
    summary = f"{_size(pool)} · difficulty {clamped(difficulty.total)}"
    dice = referee.throw(roller, label, pool.total, summary + " · 10s count twice" * specialty)
    if dice.successes is None:
        result = roll(dice, pool.total, difficulty.total, specialty, willpower)
    else:
        result = Result(dice.successes + willpower)
    extras = {"Specialty": specialty, "Willpower: +1 success": willpower}
    notes = (
        *pool.public_terms(),
        *(extra for extra, on in extras.items() if on and pool.total > 0),
        *difficulty.public_terms("difficulty"),
        *dice.marks,
    )
    verdict = "Botch" if result.botch else str(result.successes)
    return result, RollReport(label, summary, result.faces, verdict, notes, pool.explained)


def rolled(
    referee: Referee, roller: Fighter, label: str, pool: Pool, difficulty: Pool
) -> tuple[Result, Part]:
    result, report = throw(referee, roller, label, pool, difficulty)
    return result, shown(roller, report)


def rolled_effect(
    referee: Referee, roller: Fighter, label: str, pool: Pool, *, ones_subtract: bool
) -> tuple[Result, Part]:
    """Damage or soak."""
    terms = f"{_size(pool)} · difficulty {STANDARD}" + " · 1s do not count" * (not ones_subtract)
    dice = referee.throw(roller, label, pool.total, terms)
    if dice.successes is None:
        result = roll_effect(dice, pool.total, ones_subtract=ones_subtract)
    else:
        result = Result(dice.successes)
    notes = (*pool.public_terms(), *dice.marks)
    report = RollReport(
        label, _size(pool), result.faces, str(result.successes), notes, pool.explained
    )
    return result, shown(roller, report)


def shown(roller: Fighter, report: RollReport) -> Part:
    """Everybody sees the faces and the public terms. Only the owner sees the pool's parts."""
    return telling.roll(roller, report, replace(report, parts=""))


def _size(pool: Pool) -> str:
    return dice_count(pool.total) if pool.total > 0 else "No dice"
