"""Conditions: named states that may change a fighter's rolls, and may be the GM's secret."""

from typing import Literal

from msgspec.structs import replace

from rules import telling
from rules.log import GM_ALONE, Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Words
from rules.state import Condition, Fighter
from rules.words import signed

UNLABELLED = "Adjustment"

Knob = Literal["dice", "difficulty", "soak"]


def modified(
    pool: Pool,
    fighter: Fighter,
    what: Knob,
    *,
    known: bool = False,
) -> Pool:
    """With the fighter's conditions. Secret ones are one unlabelled term, or if `known` none."""
    for condition in fighter.conditions:
        if not condition.secret:
            pool = pool.plus(condition.name, getattr(condition, what), public=True)
    return pool if known else pool.plus(UNLABELLED, in_secret(fighter, what))


def in_secret(fighter: Fighter, what: Knob) -> int:
    return sum(getattr(condition, what) for condition in fighter.conditions if condition.secret)


def badge(condition: Condition) -> str:
    left = f" · {condition.rounds} left" if condition.rounds else ""
    return f"{condition.name}{left}{' · GM only' * condition.secret}"


def add(referee: Referee, fighter: Fighter, condition: Condition) -> Part:
    # A secret one never replaces an open one of its name, which would be seen to go.
    others = (
        c for c in fighter.conditions if (c.name, c.secret) != (condition.name, condition.secret)
    )
    referee.update(fighter.id, conditions=(*others, condition))
    changes = {"dice": condition.dice, "difficulty": condition.difficulty, "soak": condition.soak}
    said = ", ".join(f"{what} {signed(by)}" for what, by in changes.items() if by)
    return _told(fighter, condition, f"is now {condition.name}{f' ({said})' if said else ''}.")


def clear(referee: Referee, fighter: Fighter, condition: Condition) -> Part:
    kept = tuple(c for c in referee[fighter.id].conditions if c != condition)
    referee.update(fighter.id, conditions=kept)
    return _told(fighter, condition, f"is no longer {condition.name}.")


def run_down(referee: Referee, fighter: Fighter) -> None:
    """As a round ends. The round in which a condition came counts as its first."""
    for condition in fighter.conditions:
        if condition.rounds == 1:
            referee.tell(clear(referee, fighter, condition))
    left = (replace(c, rounds=max(c.rounds - 1, 0)) for c in referee[fighter.id].conditions)
    referee.update(fighter.id, conditions=tuple(left))


def _told(fighter: Fighter, condition: Condition, predicate: str) -> Part:
    said = f"{fighter.name} {predicate}"
    return Part(Words(said), GM_ALONE) if condition.secret else telling.about(fighter, said)
