"""Ready-made steps: where the form, a prompt or a bot starts from."""

from msgspec.structs import replace

from rules import battlefield
from rules.declarations import threats
from rules.geometry import Goal
from rules.memory import remembered
from rules.state import Fighter, State
from rules.tactical import legal, shots
from rules.tactical.actions import Do, Step
from rules.tactical.deed import opponents
from rules.tactical.deeds import DEEDS
from rules.tactical.ledger import stance_of
from rules.tactical.sheet import Limb


@remembered
def likely_target(state: State, fighter: Fighter) -> str:
    """Last round's target, or one seen to be attacking, or the nearest, or their opposite."""
    others = opponents(state, fighter)
    enemies = [other for other in others if other.side != fighter.side] or others
    before = fighter.previous.targets() if fighter.previous else frozenset()
    attackers = {attacker for attacker, target in threats(state, fighter) if target == fighter.id}
    allies = [f.id for f in state.fighters if f.side == fighter.side and f.visible]
    place = allies.index(fighter.id) % max(len(enemies), 1) if fighter.id in allies else 0
    return min(
        enemies[place:] + enemies[:place],
        key=lambda enemy: (
            enemy.id != stance_of(fighter).aiming_at,
            enemy.id not in before,
            enemy.id not in attackers,
            battlefield.distance(state, fighter, enemy) or 0,
        ),
        default=fighter,
    ).id


def fitted(state: State, fighter: Fighter, step: Step) -> Step:
    """The step with a choice that is open wherever it has none."""
    deed = DEEDS[step.do]
    ways = [way.key for way in deed.ways(state, fighter) if not way.closed] if deed.ways else [""]
    if step.how not in ways:
        step = replace(step, how=ways[0] if ways else "")
    likely = likely_target(state, fighter)
    allowed = [other.id for other in deed.targets(state, fighter)] if deed.targets else []
    if step.target not in allowed:
        usual = likely if likely in allowed else next(iter(allowed), "")
        step = replace(step, target="" if deed.target_optional else usual)
    if step.do is Do.DISABLE_LIMB and step.part not in list(Limb):
        step = replace(step, part=Limb.RIGHT_ARM.value)
    if "attack" in deed.fields:
        weapon = shots.weapon_of(fighter, step)
        burst = step.burst if weapon.automatic else ""
        also = step.also if burst in ("medium", "long") else ()
        return replace(step, all_out=step.all_out and weapon.style.close, burst=burst, also=also)
    return replace(step, part="", burst="", also=(), all_out=False)


def fresh(state: State, fighter: Fighter, do: Do) -> Step:
    goal = _likely_goal(state, fighter) if "goal" in DEEDS[do].fields else Goal()
    return fitted(state, fighter, Step(do, goal=goal))


def _likely_goal(state: State, fighter: Fighter) -> Goal:
    """With nobody to head for, a spot to change: a battlefield has no "elsewhere"."""
    likely = likely_target(state, fighter)
    return Goal(spot=battlefield.place_of(state, fighter)) if likely == fighter.id else Goal(likely)


def why_closed(state: State, fighter: Fighter, do: Do) -> str:
    """Why no step of this kind is open, whatever is still to be typed into it."""
    step = as_if_typed(fresh(state, fighter, do))
    first = legal.closed(state, fighter, step)
    others = variants(state, fighter, step) if first else []
    return first if all(legal.closed(state, fighter, other) for other in others) else ""


def as_if_typed(step: Step) -> Step:
    return replace(step, text="…") if "text" in DEEDS[step.do].fields else step


def variants(state: State, fighter: Fighter, step: Step) -> list[Step]:
    """The step done in each of its ways, and then to each of its targets."""
    deed = DEEDS[step.do]
    steps = [replace(step, how=way.key) for way in deed.ways(state, fighter)] if deed.ways else []
    if deed.targets:
        steps += [replace(step, target=other.id) for other in deed.targets(state, fighter)]
    return steps


def small_steps(state: State, fighter: Fighter) -> list[Step]:
    """Every Movement and Reflexive action that is open now, and needs nothing typed."""
    steps = []
    for deed in DEEDS.values():
        if {"text", "times"} & set(deed.fields):
            continue
        start = fresh(state, fighter, deed.do)
        hows = [way.key for way in deed.ways(state, fighter)] if deed.ways else [""]
        targets = [other.id for other in deed.targets(state, fighter)] if deed.targets else [""]
        for how in hows:
            if not legal.needs_instant(state, fighter, replace(start, how=how)):
                steps += [replace(start, how=how, target=target) for target in targets]
    return [step for step in steps if not legal.closed(state, fighter, step)]
