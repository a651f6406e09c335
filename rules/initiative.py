"""Rolling initiative and breaking its ties."""

from msgspec.structs import replace

from rules.log import Part
from rules.referee import Referee
from rules.shapes import Face, RollReport
from rules.state import Initiative


def roll(referee: Referee, fighter_id: str) -> Part:
    """Roll for one fighter. The die is its owner's secret: with the total, it gives the rating."""
    fighter = referee[fighter_id]
    rating = referee.ruleset.initiative(fighter)
    (die,) = referee.dice.throw(1)
    place(referee, fighter_id, Initiative(die + rating.total, rating.total))
    total = str(die + rating.total)
    report = RollReport(fighter.name, "Initiative", (Face(die),), total, parts=rating.explained)
    return Part(report, fighter.owner)


def place(referee: Referee, fighter_id: str, initiative: Initiative) -> None:
    """Give a fighter an initiative, and roll off, unshown, against anybody who has the same.

    A roll-off only adds dice to the end of a fighter's, so the others keep their order.
    """
    referee.update(fighter_id, initiative=initiative)
    while tied := _undecided(referee, fighter_id):
        roller, current = tied
        roll_off = (*current.roll_off, *referee.dice.throw(1))
        referee.update(roller, initiative=replace(current, roll_off=roll_off))


def _undecided(referee: Referee, fighter_id: str) -> tuple[str, Initiative] | None:
    """Who must throw the next die of a roll-off that involves this fighter."""
    rolled = {f.id: f.initiative for f in referee.state.order if f.initiative}
    mine = rolled.pop(fighter_id)
    for other, theirs in rolled.items():
        if all(a == b for a, b in zip(mine.speed, theirs.speed, strict=False)):
            return (fighter_id, mine) if len(mine.speed) <= len(theirs.speed) else (other, theirs)
    return None
