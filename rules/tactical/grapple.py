"""What either side can do once a grapple has taken hold."""

from rules.conditions import UNLABELLED
from rules.referee import Referee
from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import acting, damage
from rules.tactical.actions import Do, Step
from rules.tactical.budget import INSTANT
from rules.tactical.deed import Deed
from rules.tactical.ledger import grappler, in_hand, let_go, pose, sheet_of
from rules.wounds import Harm

BREAK_FREE, HURT, DISARM, IMMOBILISE = "break free", "hurt", "disarm", "immobilise"


def ways(state: State, fighter: Fighter) -> list[Option]:
    keys = (HURT, BREAK_FREE, DISARM, IMMOBILISE) if grappler(state, fighter) else ()
    return [Option(way, way.capitalize()) for way in keys]


def _says(state: State, fighter: Fighter, step: Step) -> str:
    other = grappler(state, fighter)
    whom = other.name if other else "the other"
    verb = "break free of" if step.how == BREAK_FREE else step.how
    return f"tries to {verb} {whom}"


def _overpower(referee: Referee, actor: Fighter, step: Step) -> None:
    other = grappler(referee.state, actor)
    assert other is not None
    predicate = _says(referee.state, actor, step)
    acting.begin(referee, actor, predicate)
    pool = OVERPOWER.pool(actor, step).plus(UNLABELLED, -sheet_of(other).rating("strength"))
    private = damage.in_the_know(referee.state, actor, other) if step.how == HURT else None
    result = acting.roll_step(referee, actor, step, "Overpower", pool, private)
    if not result.successes:
        acting.finish(referee, actor, predicate, result.said)
    elif step.how == HURT:
        deed = f"crushes {other.name}"
        damage.wound(referee, actor, other.id, Harm.BASHING, result.successes, deed)
    else:
        acting.finish(referee, actor, predicate, _win(referee, actor, other, step.how))


def _win(referee: Referee, actor: Fighter, other: Fighter, way: str) -> str:
    if way == BREAK_FREE:
        for fighter in (actor, other):
            pose(referee, fighter.id, grappling="", immobilised=False)
        return "breaks free"
    if way == IMMOBILISE:
        pose(referee, other.id, immobilised=True)
        return f"{other.name} is immobilised"
    held = next(iter(in_hand(other)), "")
    referee.put(let_go(other, held))
    return f"{other.name} is disarmed" if held else f"{other.name} holds nothing"


OVERPOWER = Deed(
    Do.OVERPOWER,
    "In the grapple",
    INSTANT,
    _says,
    ways=ways,
    no_ways="Nobody is being grappled.",
    traits=("strength", "brawl"),
    play=_overpower,
)
