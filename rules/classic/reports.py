"""A Classic roll as it is shown."""

from msgspec.structs import replace

from rules import telling
from rules.classic.rolls import Result, clamped
from rules.log import Part
from rules.pools import Pool
from rules.shapes import RollReport
from rules.state import Fighter
from rules.words import dice_count


def report(
    roller: Fighter,
    label: str,
    result: Result,
    pool: Pool,
    difficulty: Pool | None = None,
    extras: tuple[str, ...] = (),
) -> Part:
    """Everybody sees the faces and the public terms. Only the owner sees the pool's parts."""
    summary = dice_count(pool.total) if pool.total > 0 else "No dice"
    notes = (*pool.public_terms("dice"), *extras)
    if difficulty:
        summary += f" · difficulty {clamped(difficulty.total)}"
        notes += difficulty.public_terms("difficulty")
    verdict = "Botch" if result.botch else str(result.successes)
    outward = RollReport(label, summary, result.faces, verdict, notes)
    return telling.roll(roller, replace(outward, parts=pool.explained), outward)
