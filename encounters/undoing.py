"""Finding the steps that an undo takes back, and the dice that they had rolled."""

from dataclasses import dataclass

from encounters.fights import Fight
from encounters.models import Step
from rules.refused import Refused
from rules.throws import Rolled


@dataclass(frozen=True)
class Retreat:
    """`undone` is newest first. `to` is the step before them all."""

    undone: list[Step]
    to: Step

    @property
    def rolls(self) -> tuple[Rolled, ...]:
        """In the order in which they will come again, with any that were already waiting to."""
        rolled = (roll for step in reversed(self.undone) for roll in step.state.rolled)
        return (*rolled, *self.undone[0].state.kept)


def retreat(fight: Fight, through: int) -> Retreat:
    """Back from the latest step to just before the one whose number is `through`."""
    undone = [fight.step]
    while (parent := undone[-1].parent) is not None and undone[-1].origin >= through:
        earlier = fight.encounter.steps.get(number=parent)
        if undone[-1].origin == through:
            return Retreat(undone, earlier)
        undone.append(earlier)
    raise Refused("There is nothing to undo.")
