"""What either side can do once a grapple has taken hold."""

from rules.engine import conditions
from rules.engine.conditions import UNLABELLED, Purpose
from rules.engine.referee import Referee
from rules.model.base import Data
from rules.model.display import Option
from rules.model.pools import Pool
from rules.model.ruleset_types import Task
from rules.model.state import Fighter, State
from rules.model.wounds import Harm
from rules.tactical.actions import damage, rolling
from rules.tactical.actions.spec import ActionSpec
from rules.tactical.declaration.budget import INSTANT
from rules.tactical.declaration.types import Action, Do
from rules.tactical.ledger import fighters_of, grappler, in_hand, let_go, sheet_of, update_stance

BREAK_FREE, HURT, DISARM, IMMOBILISE = "break free", "hurt", "disarm", "immobilise"


def ways(state: State, fighter: Fighter) -> list[Option]:
    keys = (HURT, BREAK_FREE, DISARM, IMMOBILISE) if grappler(state, fighter) else ()
    return [Option(way, way.capitalize(), closed=_forbidden(fighter, way)) for way in keys]


def _forbidden(fighter: Fighter, way: str) -> str:
    return conditions.forbids(fighter, Purpose.MOVE if way == BREAK_FREE else Purpose.ATTACK)


def _says(state: State, fighter: Fighter, action: Action) -> str:
    other = grappler(state, fighter)
    whom = other.name if other else "the other"
    verb = "break free of" if action.how == BREAK_FREE else action.how
    return f"tries to {verb} {whom}"


def _overpower(referee: Referee, actor: Fighter, action: Action) -> None:
    other = grappler(referee.state, actor)
    assert other is not None
    predicate = _says(referee.state, actor, action)
    rolling.begin(referee, actor, predicate, other.id)
    less = Pool().plus(UNLABELLED, -sheet_of(other).rating("strength"))
    private = damage.in_the_know(referee.state, actor, other) if action.how == HURT else None
    result = rolling.roll_action(referee, actor, action, "Overpower", OVERPOWER, less, private)
    if not result.successes:
        rolling.finish(referee, actor, predicate, result.said)
    elif action.how == HURT:
        deed = f"crushes {other.name}"
        damage.wound(referee, actor, other.id, Harm.BASHING, result.successes, deed)
    else:
        rolling.finish(referee, actor, predicate, _win(referee, actor, other, action.how))


def _win(referee: Referee, actor: Fighter, other: Fighter, way: str) -> str:
    if way == BREAK_FREE:
        for fighter in (actor, other):
            update_stance(referee, fighter.id, grappling="", immobilised=False)
        return "breaks free"
    if way == IMMOBILISE:
        update_stance(referee, other.id, immobilised=True)
        return f"{other.name} is immobilised"
    held = next(iter(in_hand(other)), "")
    referee.put(let_go(other, held))
    return f"{other.name} is disarmed" if held else f"{other.name} holds nothing"


def lapsed(state: State) -> "Release | None":
    """The task that clears a grapple which a ruling has ended, so that it cannot return."""
    for fighter in fighters_of(state):
        if fighter.ledger.stance.grappling and not grappler(state, fighter):
            return Release(fighter.id)
    return None


class Release(Data, Task, frozen=True, tag="tactical.release"):
    actor: str

    def run(self, referee: Referee) -> None:
        update_stance(referee, self.actor, grappling="", immobilised=False)


OVERPOWER = ActionSpec(
    Do.OVERPOWER,
    "In the grapple",
    INSTANT,
    _says,
    ways=ways,
    no_ways="Nobody is being grappled.",
    traits=("strength", "brawl"),
    play=_overpower,
    purpose=None,
)
