"""Rolling initiative and breaking its ties."""

from msgspec.structs import replace

from rules import telling
from rules.log import Part
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Face, RollReport
from rules.state import Fighter, Initiative


def roll(referee: Referee, fighter_id: str) -> list[Part]:
    """Roll for one fighter. The die is its owner's secret: with the total, it gives the rating."""
    fighter = referee[fighter_id]
    if shared := next((f.initiative for f in _group(referee, fighter) if f.initiative), None):
        referee.update(fighter_id, initiative=shared)
        return []
    rating = referee.ruleset.initiative(fighter)
    (die,) = referee.throw(fighter, "Initiative", 1, "1 die").throw(1)
    place(referee, fighter_id, Initiative(die + rating.total, rating.total))
    total = str(die + rating.total)
    report = RollReport(fighter.name, "Initiative", (Face(die),), total, parts=rating.explained)
    return [Part(report, fighter.owner)]


def place(referee: Referee, fighter_id: str, initiative: Initiative) -> None:
    """Give a fighter an initiative, and roll off, unshown, against anybody who has the same.

    A roll-off only adds dice to the end of a fighter's, so the others keep their order.
    """
    referee.update(fighter_id, initiative=initiative)
    while tied := _undecided(referee, fighter_id):
        roller, current = tied
        die = referee.throw(referee[roller], "Roll-off", 1, "1 die").throw(1)
        roll_off = (*current.roll_off, *die)
        for fighter in (referee[roller], *_group(referee, referee[roller])):
            if fighter.initiative == current:
                referee.update(fighter.id, initiative=replace(current, roll_off=roll_off))


def reorder(referee: Referee, fighter: Fighter, other: Fighter, *, after: bool) -> Part:
    if other.initiative is None or other.id == fighter.id:
        raise Refused("Pick another fighter, once initiative is rolled.")
    if other.hidden and not fighter.hidden:
        raise Refused(f"{other.name} is hidden, and its initiative would give it away.")
    base = replace(other.initiative, roll_off=())
    level = [
        f.id
        for f in referee.state.order
        if f.id != fighter.id and f.initiative and replace(f.initiative, roll_off=()) == base
    ]
    level.insert(level.index(other.id) + after, fighter.id)
    for rank, fighter_id in enumerate(reversed(level), 1):
        referee.update(fighter_id, initiative=replace(base, roll_off=(rank,)))
    way = "after" if after else "before"
    return telling.about(fighter, f"The GM puts {fighter.name} just {way} {other.name}.")


def _group(referee: Referee, fighter: Fighter) -> list[Fighter]:
    mates = (f for f in referee.state.order if f.group == fighter.group and f.id != fighter.id)
    return list(mates) if fighter.group else []


def _undecided(referee: Referee, fighter_id: str) -> tuple[str, Initiative] | None:
    """Who must throw the next die of a roll-off that involves this fighter."""
    rolled = {f.id: f.initiative for f in referee.state.order if f.initiative}
    mine = rolled.pop(fighter_id)
    for mate in _group(referee, referee[fighter_id]):
        rolled.pop(mate.id, None)
    for other, theirs in rolled.items():
        if all(a == b for a, b in zip(mine.speed, theirs.speed, strict=False)):
            return (fighter_id, mine) if len(mine.speed) <= len(theirs.speed) else (other, theirs)
    return None
