"""Help with writing a declaration: where to start, and what each step would roll.

Everything here uses only what the declaring fighter knows.
"""

from msgspec.structs import replace

from rules import battlefield
from rules.data import Data
from rules.geometry import Goal, in_yards
from rules.pools import Pool
from rules.refused import Refused
from rules.state import Fighter, State
from rules.tactical import acting, legal, offers, pools, shots, upkeep
from rules.tactical.actions import Band, Declaration, Do, Step
from rules.tactical.attack import STRIKES
from rules.tactical.deeds import DEEDS
from rules.tactical.ledger import in_hand
from rules.tactical.movement import SPRINT_MOVEMENTS
from rules.tactical.rolls import Odds, odds

RESISTED = (Do.OVERPOWER, Do.FEINT)


class Prospect(Data, frozen=True):
    """What a step would roll. `whole` is an attack after Defense and armour, for the GM alone."""

    pool: Pool
    terms: str
    odds: Odds
    caveat: str
    whole: Odds | None = None


def is_legal(state: State, fighter: Fighter, steps: list[Step]) -> bool:
    try:
        legal.check(state, fighter, Declaration(tuple(steps)))
    except Refused:
        return False
    return True


def after(state: State, fighter: Fighter, steps: list[Step]) -> Fighter:
    *_, (_, rehearsed, _) = legal.rehearse(state, fighter, Declaration(tuple(steps)))
    return rehearsed


def opening(state: State, fighter: Fighter) -> Declaration:
    """A legal start: any standing Follow, and an attack with what it takes to make one."""
    steps: list[Step] = []

    def add(*more: Step) -> bool:
        if fits := is_legal(state, fighter, [*steps, *more]):
            steps.extend(more)
        return fits

    def fresh(do: Do) -> Step:
        return offers.fresh(state, after(state, fighter, steps), do)

    again = upkeep.follow_again(state, fighter)
    if again and not add(again):
        add(Step(Do.LOWER_DEFENSE), again)
    target = state[offers.likely_target(state, fighter)]
    if not add(fresh(Do.OVERPOWER)) and target.side != fighter.side:
        if not in_hand(fighter):
            add(fresh(Do.DRAW))
        if any(gun.clip and not gun.loaded for gun in in_hand(fighter).values()):
            add(fresh(Do.RELOAD))
        attack = fresh(Do.ATTACK)
        far = shots.band_of(state, after(state, fighter, steps), attack, target) is None
        closed_in = far and add(Step(Do.MOVE, goal=Goal(target.id)), attack)
        if not closed_in and not add(attack):
            add(fresh(Do.CLEAR_JAM))
    if not steps:
        add(Step(Do.DODGE))
    return Declaration(tuple(steps))


def with_sprint(state: State, fighter: Fighter, steps: list[Step]) -> list[Step]:
    """A Sprint brings the two Movements of running that it needs, if they are not there yet."""
    runs = [step for step in steps if step.do in (Do.MOVE, Do.FOLLOW)]
    missing = SPRINT_MOVEMENTS - sum(step.times for step in runs)
    if missing <= 0:
        return steps
    if not runs:
        return [replace(offers.fresh(state, fighter, Do.MOVE), times=missing), *steps]
    return [replace(s, times=s.times + missing) if s is runs[0] else s for s in steps]


def warning(state: State, fighter: Fighter, step: Step) -> str:
    """What is legal to declare, since others may move, but would not work as things stand."""
    target = state.find(step.target)
    if step.do not in STRIKES or target is None or not target.visible:
        return ""
    return shots.out_of_reach(state, fighter, step, target)


def prospect(state: State, fighter: Fighter, step: Step, *, gm: bool) -> Prospect | None:
    """With the fighter as they would be just before it. None if it names what is not on offer."""
    deed = DEEDS[step.do]
    try:
        legal.check_choices(state, fighter, step)
    except Refused:
        return None
    if not deed.rolls(fighter, step):
        return None
    if step.do not in STRIKES:
        pool = acting.boosted(deed.pool(fighter, step), fighter, step, known=True)
        caveat = "before what they resist with" if step.do in RESISTED else ""
        return Prospect(pool, acting.terms(pool.total), odds(pool.total), caveat)
    target, weapon = state[step.target], shots.weapon_of(fighter, step)
    band = shots.band_of(state, fighter, step, target) or (
        Band.POINT_BLANK if weapon.style.close else Band.LONG
    )
    own = shots.own_pool(state, fighter, step, target, band)
    pool = acting.boosted(own, fighter, step, known=True)
    meets = shots.meets_defense(weapon, band)
    caveat = "before their Defense and armour" if meets else "before their armour"
    if (yards := battlefield.distance(state, fighter, target)) is not None:
        caveat = f"at {in_yards(yards)}, {caveat}"
    whole = None
    if gm and fighter.npc:
        defense = pools.defense_value(state, target) if meets else 0
        against = shots.resistance(state, weapon, step, target, defense)
        whole = odds(acting.boosted(own, fighter, step).total + against.total, weapon.again)
    terms = acting.terms(pool.total, weapon.again)
    return Prospect(pool, terms, odds(pool.total, weapon.again), caveat, whole)
