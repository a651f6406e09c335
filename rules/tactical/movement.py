"""Moving, sprinting, jumping and posture."""

from collections.abc import Callable

from msgspec.structs import replace

from rules import battlefield, conditions
from rules.geometry import in_yards
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import acting, follow, pools
from rules.tactical.actions import Do, Step
from rules.tactical.budget import MOVEMENT, REFLEXIVE, Cost
from rules.tactical.deed import Deed
from rules.tactical.house import house_of
from rules.tactical.ledger import (
    Posture,
    grappler,
    ledger_of,
    note,
    noted,
    pose,
    posed,
    sheet_of,
    stance_of,
    with_willpower_spent,
)

UPWARD, STANDING, RUNNING = "upward", "standing", "running"
FEET_A_YARD = 3
SPRINT_MOVEMENTS = 2


def farthest(state: State, fighter: Fighter, step: Step) -> int:
    most = pools.stride(state, fighter) * step.times
    return min(step.yards, most) if step.yards and not state.battlefield else most


def running_movements(fighter: Fighter) -> int:
    """Those given to running this round: made, still affordable among the planned, or to Follow."""
    ledger, following = ledger_of(fighter), follow.following(fighter)
    planned = sum(step.times for step in ledger.steps if step.do is Do.MOVE)
    given = following.movements if following else 0
    return ledger.moves + min(planned, ledger.budget.most_movements) + given


def running_possible(fighter: Fighter) -> int:
    """The most Movements that can have gone to running by the end of the round."""
    ledger, following = ledger_of(fighter), follow.following(fighter)
    return ledger.moves + ledger.budget.most_movements + (following.movements if following else 0)


def cuts_sprint_short(before: Fighter, after: Fighter) -> bool:
    """Whether a step would spend one of the two Movements that a rolled Sprint counted on."""
    short = running_possible(after) < SPRINT_MOVEMENTS <= running_possible(before)
    return short and ledger_of(before).sprinted


def _held(state: State, fighter: Fighter, step: Step) -> str:
    return "Nobody moves in a grapple." if grappler(state, fighter) else ""


def _not_upright(state: State, fighter: Fighter, step: Step) -> str:
    if sheet_of(fighter).lame:
        return "A leg is useless."
    upright = stance_of(fighter).posture is Posture.STANDING
    return _held(state, fighter, step) if upright else "Stand first."


def _moved(state: State, fighter: Fighter, step: Step) -> Fighter:
    fighter = noted(fighter, moves=ledger_of(fighter).moves + step.times)
    return posed(fighter, aim=0, aiming_at="")


def _arrived(state: State, fighter: Fighter, step: Step) -> Fighter:
    end, _ = battlefield.travel(state, fighter, step.goal, farthest(state, fighter, step))
    return replace(fighter, at=end or fighter.at)


def _move_says(state: State, fighter: Fighter, step: Step) -> str:
    times = f" ({step.times} Movements)" if step.times > 1 else ""
    return f"moves{battlefield.heading(state, step.goal)}{times}"


def _move(referee: Referee, actor: Fighter, step: Step) -> None:
    before = referee.state
    most = farthest(before, actor, step)
    end, yards = battlefield.travel(before, actor, step.goal, most)
    outcome = "" if yards else "no further to go" if most else "no Speed left"
    if blocker := follow.blocker(before, actor, step.goal, end, yards):
        gap = battlefield.distance(before, actor, blocker) or 0
        end, yards = battlefield.travel(
            before, actor, step.goal, max(gap - battlefield.ARMS_LENGTH, 0)
        )
        outcome = f"cannot get past {blocker.name}"
    # On a battlefield, distance alone says who is in reach.
    held_off = blocker and not before.battlefield and not step.goal.away
    note(referee, actor.id, held_off_from=step.goal.fighter if held_off else "")
    referee.update(actor.id, at=end or actor.at)
    heading = battlefield.heading(before, step.goal)
    predicate = f"moves {in_yards(yards)}{heading}" if yards else f"tries to move{heading}"
    acting.begin(referee, actor, predicate)
    referee.show(actor.id, *(news := follow.draw_along(referee, before, actor.id, yards)))
    acting.finish(referee, actor, predicate, outcome)
    for line in news:
        referee.tell(line)


def _sprint_closed(state: State, fighter: Fighter, step: Step) -> str:
    if ledger_of(fighter).sprint_tried:
        return "A Sprint is rolled once a round."
    if running_movements(fighter) < SPRINT_MOVEMENTS:
        return "A Sprint needs two Movements given to running or to Follow."
    return "A leg is useless." if sheet_of(fighter).lame else _held(state, fighter, step)


def _sprint(referee: Referee, actor: Fighter, step: Step) -> None:
    acting.begin(referee, actor, "sprints")
    stamina = sheet_of(actor).rating("stamina")
    if stance_of(actor).sprints >= stamina + house_of(referee.state).extra_sprints:
        pool = conditions.modified(pools.trait_pool(sheet_of(actor), ("stamina",)), actor, "dice")
        wind, report = acting.throw(referee, actor, "Stamina", pool)
        referee.show(actor.id, acting.shown(actor, report))
        if not wind.successes:
            if step.willpower:
                referee.put(with_willpower_spent(actor, -1))
            acting.finish(referee, actor, "tries to sprint", "too winded")
            return
    result = acting.roll_step(referee, actor, step, "Sprint", SPRINT.pool(actor, step))
    change = ledger_of(actor).speed_change + result.successes
    note(referee, actor.id, speed_change=change, sprinted=True)
    acting.finish(referee, actor, "sprints", f"Speed +{result.successes} this round")


def _jumps(state: State, fighter: Fighter) -> list[Option]:
    running = [Option(RUNNING, "After a run")] if ledger_of(fighter).moves else []
    return [*running, Option(STANDING, "From standing"), Option(UPWARD, "Upward")]


def _jump(referee: Referee, actor: Fighter, step: Step) -> None:
    acting.begin(referee, actor, "jumps")
    successes = acting.roll_step(referee, actor, step, "Jump", JUMP.pool(actor, step)).successes
    each = {UPWARD: 1, STANDING: 2, RUNNING: 4}[step.how]
    feet = each * successes
    if successes and step.how == RUNNING:
        feet += sheet_of(actor).size
    if step.how != UPWARD:
        end, _ = battlefield.travel(referee.state, actor, step.goal, feet / FEET_A_YARD)
        referee.update(actor.id, at=end or actor.at)
    way = " up" if step.how == UPWARD else battlefield.heading(referee.state, step.goal)
    distance = "1 foot" if feet == 1 else f"{feet} feet"
    acting.finish(referee, actor, f"jumps{way}", distance if feet else "no distance")


def _taking(posture: Posture) -> Callable[[State, Fighter, Step], Fighter]:
    return lambda state, fighter, step: posed(fighter, posture=posture)


def _cannot_stand(state: State, fighter: Fighter, step: Step) -> str:
    if sheet_of(fighter).lame:
        return "A leg is useless."
    return "Already standing." if stance_of(fighter).posture is Posture.STANDING else ""


def _cannot_drop(state: State, fighter: Fighter, step: Step) -> str:
    return "Already prone." if stance_of(fighter).posture is Posture.PRONE else ""


def _cannot_crouch(state: State, fighter: Fighter, step: Step) -> str:
    return "" if stance_of(fighter).posture is Posture.STANDING else "Already down."


def _cannot_spring(state: State, fighter: Fighter, step: Step) -> str:
    if not house_of(state).quick_stand:
        return "The GM has not allowed it."
    if ledger_of(fighter).sprang:
        return "It is tried once a round."
    return _cannot_stand(state, fighter, step)


def _spring_up(referee: Referee, actor: Fighter, step: Step) -> None:
    predicate = "tries to spring up"
    acting.begin(referee, actor, predicate)
    result = acting.roll_step(referee, actor, step, "Spring up", SPRING_UP.pool(actor, step))
    try:
        budget = ledger_of(actor).budget.pay(REFLEXIVE if result.successes else MOVEMENT)
    except Refused:
        acting.finish(referee, actor, predicate, "stays down")
        return
    note(referee, actor.id, budget=budget)
    pose(referee, actor.id, posture=Posture.STANDING)
    acting.finish(
        referee, actor, predicate, "up at once" if result.successes else "it takes a Movement"
    )


MOVE = Deed(
    Do.MOVE,
    "Move",
    lambda state, fighter, step: Cost(movements=step.times),
    _move_says,
    _held,
    fields=("times", "goal", "yards"),
    change=_moved,
    hope=_arrived,
    play=_move,
)
SPRINT = Deed(
    Do.SPRINT,
    "Sprint",
    REFLEXIVE,
    "sprints",
    _sprint_closed,
    traits=("strength", "athletics"),
    change=lambda state, fighter, step: noted(fighter, sprint_tried=True),
    play=_sprint,
)
JUMP = Deed(
    Do.JUMP,
    "Jump",
    MOVEMENT,
    "jumps",
    _not_upright,
    _jumps,
    fields=("goal",),
    traits=("strength", "athletics"),
    change=lambda state, fighter, step: posed(fighter, aim=0, aiming_at=""),
    play=_jump,
)
STAND = Deed(Do.STAND, "Stand", MOVEMENT, "stands", _cannot_stand, change=_taking(Posture.STANDING))
SPRING_UP = Deed(
    Do.SPRING_UP,
    "Spring up",
    REFLEXIVE,
    "tries to spring up",
    _cannot_spring,
    traits=("dexterity", "athletics"),
    change=lambda state, fighter, step: noted(fighter, sprang=True),
    hope=_taking(Posture.STANDING),
    play=_spring_up,
)
DROP_PRONE = Deed(
    Do.DROP_PRONE,
    "Drop Prone",
    REFLEXIVE,
    "drops prone",
    _cannot_drop,
    change=_taking(Posture.PRONE),
)
CROUCH = Deed(
    Do.CROUCH,
    "Crouch",
    REFLEXIVE,
    "crouches",
    _cannot_crouch,
    change=_taking(Posture.CROUCHED),
)
