"""The shape of one row of the action table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.memory import remembered
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import Do, Step
from rules.tactical.budget import Cost
from rules.tactical.ledger import sheet_of

Field = Literal["times", "goal", "yards", "text", "traits", "resist", "attack"]


@dataclass(frozen=True)
class Deed:
    """An action or a manoeuvre. Its functions take the fighter as they are at that step.

    `change` is what the deed is sure to do, `hope` what it does if its roll goes well, and
    `play` all that needs dice. A declaration is checked by running through the first two, so
    that drawing a gun opens shooting it; a turn runs the first and the last.
    """

    do: Do
    label: str
    cost: Cost | Callable[[State, Fighter, Step], Cost]
    says: str | Callable[[State, Fighter, Step], str]  # words to follow the fighter's name
    closed: Callable[[State, Fighter, Step], str] = lambda *_: ""
    ways: Callable[[State, Fighter], Sequence[Option]] | None = None  # the choices for `Step.how`
    no_ways: str = ""  # why it is closed when there are none
    targets: Callable[[State, Fighter], list[Fighter]] | None = None
    target_optional: bool = False
    fields: tuple[Field, ...] = ()
    traits: tuple[str, ...] | Callable[[Fighter, Step], tuple[str, ...]] = ()
    change: Callable[[State, Fighter, Step], Fighter] = lambda state, fighter, step: fighter
    hope: Callable[[State, Fighter, Step], Fighter] = lambda state, fighter, step: fighter
    play: Callable[[Referee, Fighter, Step], None] | None = None
    at_once: bool = False  # once declared, it holds from the start of resolution

    def price(self, state: State, fighter: Fighter, step: Step) -> Cost:
        return self.cost if isinstance(self.cost, Cost) else self.cost(state, fighter, step)

    def wording(self, state: State, fighter: Fighter, step: Step) -> str:
        if not isinstance(self.says, str):
            return self.says(state, fighter, step)
        target = state.find(step.target)
        return self.says.replace("{target}", target.name if target else "somebody")

    def rolls(self, fighter: Fighter, step: Step) -> tuple[str, ...]:
        return self.traits if isinstance(self.traits, tuple) else self.traits(fighter, step)

    def pool(self, fighter: Fighter, step: Step) -> Pool:
        return pools.trait_pool(sheet_of(fighter), self.rolls(fighter, step))


@remembered
def opponents(state: State, fighter: Fighter) -> list[Fighter]:
    """Everybody visible and standing, enemies first."""
    others = (f for f in state.fighters if f.visible and f.standing and f.id != fighter.id)
    return sorted(others, key=lambda other: other.side == fighter.side)


def anybody(state: State, fighter: Fighter) -> list[Fighter]:
    """The fallen too, and last the fighter themselves."""
    return sorted((f for f in state.fighters if f.visible), key=lambda f: f.id == fighter.id)


def choices(*keys: str) -> Callable[[State, Fighter], list[Option]]:
    return lambda state, fighter: [Option(key, key.capitalize()) for key in keys]
