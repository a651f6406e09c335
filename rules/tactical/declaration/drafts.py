"""Help with writing a declaration: where to start, and what each action would roll.

Everything here uses only what the declaring fighter knows.
"""

from rules.engine import battlefield
from rules.errors import Refused
from rules.model.amounts import in_words, needs_target
from rules.model.base import Data, replace
from rules.model.conditions import Status
from rules.model.geometry import Goal, in_yards
from rules.model.pools import Pool, TraitRoll
from rules.model.powers import PowerRoll
from rules.model.state import Fighter, State
from rules.powers import choices, triggers
from rules.tactical import pools, upkeep
from rules.tactical.actions import attack_pools, power_row, rolling
from rules.tactical.actions.movement import SPRINT_MOVEMENTS
from rules.tactical.actions.table import ACTIONS
from rules.tactical.declaration import legal, offers, uses
from rules.tactical.declaration.types import EVASIONS, STRIKES, Action, Band, Declaration, Do
from rules.tactical.ledger import in_hand, sheet_of
from rules.tactical.rolls import Odds, odds
from rules.text import counted

DONE_ONCE = (
    *(Do.DRAW, Do.GRAB, Do.SHEATHE, Do.DROP, Do.RELOAD, Do.CLEAR_JAM),
    *(Do.STAND, Do.SPRING_UP, Do.CROUCH, Do.DROP_PRONE, Do.POWER),
)
RESISTED = (Do.OVERPOWER, Do.FEINT)


class Prospect(Data, frozen=True):
    """What an action would roll. `whole` counts Defense and armour too, and is for the GM."""

    pool: Pool
    terms: str
    odds: Odds
    caveat: str
    whole: Odds | None = None


def is_legal(state: State, fighter: Fighter, actions: list[Action]) -> bool:
    try:
        legal.check(state, fighter, Declaration(tuple(actions)))
    except Refused:
        return False
    return True


def after(state: State, fighter: Fighter, actions: list[Action]) -> Fighter:
    *_, (_, rehearsed, _) = legal.rehearse(state, fighter, Declaration(tuple(actions)))
    return rehearsed


def opening(state: State, fighter: Fighter) -> Declaration:
    """A legal start: any standing Follow, and an attack with what it takes to make one."""
    actions: list[Action] = []

    def add(*more: Action) -> bool:
        if fits := is_legal(state, fighter, [*actions, *more]):
            actions.extend(more)
        return fits

    def fresh(do: Do) -> Action:
        return offers.fresh(state, after(state, fighter, actions), do)

    if fighter.has(Status.FLEEING):
        add(replace(fresh(Do.MOVE), times=2))
    again = upkeep.follow_again(state, fighter)
    if again and not add(again):
        add(Action(Do.LOWER_DEFENSE), again)
    target = state[offers.likely_target(state, fighter)]
    if not add(fresh(Do.OVERPOWER)) and target.side != fighter.side:
        if not in_hand(fighter):
            add(fresh(Do.DRAW))
        if any(gun.clip and not gun.loaded for gun in in_hand(fighter).values()):
            add(fresh(Do.RELOAD))
        attack = fresh(Do.ATTACK)
        far = attack_pools.band_of(state, after(state, fighter, actions), attack, target) is None
        closed_in = far and add(Action(Do.MOVE, goal=Goal(target.id)), attack)
        if not closed_in and not add(attack):
            add(fresh(Do.CLEAR_JAM))
    if not actions:
        add(Action(Do.DODGE))
    return Declaration(tuple(actions))


def repeated(state: State, fighter: Fighter, previous: Declaration) -> Declaration:
    """The same actions again, less Willpower, a Follow's gap and what is done once, like a Draw."""
    actions = tuple(
        replace(
            action,
            willpower=False,
            yards=0 if action.do is Do.FOLLOW else action.yards,
            no_gap=False,
        )
        for action in previous.actions
    )
    rehearsal = legal.rehearse(state, fighter, Declaration(actions))
    done = {i for i, _, refusal in rehearsal if refusal and actions[i].do in DONE_ONCE}
    return Declaration(tuple(action for i, action in enumerate(actions) if i not in done))


def fitted(state: State, fighter: Fighter, draft: Declaration) -> Declaration:
    """Each action with choices that the ones before it leave open.

    A Feint or Shove comes first, as it is played, and lowering Defense last.
    """
    actions = sorted(draft.actions, key=lambda a: (a.do is Do.LOWER_DEFENSE, a.do not in EVASIONS))
    for index, _ in legal.played_order(Declaration(tuple(actions))):
        rehearsal = legal.rehearse(state, fighter, Declaration(tuple(actions)))
        before = next(before for i, before, _ in rehearsal if i == index)
        chosen = offers.fitted(state, before, actions[index])
        # A choice that nothing can replace is kept, so that the form can say what is wrong with it.
        actions[index] = replace(chosen, how=chosen.how or actions[index].how)
    return Declaration(tuple(actions))


def with_sprint(state: State, fighter: Fighter, actions: list[Action]) -> list[Action]:
    """A Sprint brings the two Movements of running that it needs, if they are not there yet."""
    runs = [action for action in actions if action.do in (Do.MOVE, Do.FOLLOW)]
    missing = SPRINT_MOVEMENTS - sum(action.times for action in runs)
    if missing <= 0:
        return actions
    if not runs:
        return [replace(offers.fresh(state, fighter, Do.MOVE), times=missing), *actions]
    return [replace(s, times=s.times + missing) if s is runs[0] else s for s in actions]


def warning(state: State, fighter: Fighter, action: Action) -> str:
    """What is legal to declare, since others may move, but would not work as things stand."""
    target = state.find(action.target)
    if action.do not in (*STRIKES, Do.POWER) or target is None or not target.visible:
        return ""
    if action.do is Do.POWER:
        return power_row.out_of_range(state, fighter, action)
    return attack_pools.out_of_reach(state, fighter, action, target)


def prospect(state: State, fighter: Fighter, action: Action, *, gm: bool) -> Prospect | None:
    """With the fighter as they would be just before it. None if it names what is not on offer."""
    spec = ACTIONS[action.do]
    try:
        legal.check_choices(state, fighter, action)
    except Refused:
        return None
    if not spec.rolls(fighter, action):
        return None
    if action.do is Do.POWER:
        return _power_prospect(fighter, action)
    if action.do not in STRIKES:
        pool = rolling.action_pool(fighter, action, spec, known=True)
        caveat = "before what they resist with" if action.do in RESISTED else ""
        return Prospect(pool, rolling.terms(pool.total), odds(pool.total), caveat)
    further = uses.further_attacks(sheet_of(fighter), action)
    if power := uses.power_of(sheet_of(fighter), action):
        lent = triggers.with_attack(state, fighter, power, uses.choice_of(action))
        fighter = replace(fighter, conditions=(*fighter.conditions, lent))
    target, weapon = state[action.target], attack_pools.weapon_of(fighter, action)
    band = attack_pools.band_of(state, fighter, action, target) or (
        Band.POINT_BLANK if weapon.style.close else Band.LONG
    )
    own = attack_pools.own_pool(state, fighter, action, target, band)
    pool = attack_pools.final_pool(own, fighter, action, target, None)
    meets = attack_pools.meets_defense(weapon, band) and not attack_pools.ambushes(fighter)
    unknown = {"Defense": meets, "armour": action.do is not Do.GRAPPLE}
    counts = " and ".join(name for name, applies in unknown.items() if applies)
    caveat = counts and f"before their {counts}"
    if not weapon.style.close:
        caveat += ", or a shield"
    if (yards := battlefield.distance(state, fighter, target)) is not None:
        caveat = f"at {in_yards(yards)}, {caveat}".removesuffix(", ")
    if further and action.do is not Do.GRAPPLE:
        caveat += f"; then {counted(len(further), 'more attack')}"
    whole = None
    if gm and fighter.npc:
        tags = attack_pools.tags_of(fighter, action)
        defense = pools.defense_value(state, target, tags) if meets else 0
        impact = attack_pools.impact_of(fighter, action, target)
        against = attack_pools.resistance(state, weapon, target, impact, defense)
        rolled = attack_pools.final_pool(own, fighter, action, target, impact)
        whole = odds(rolled.total + against.total, weapon.again)
    terms = rolling.terms(pool.total, weapon.again)
    return Prospect(pool, terms, odds(pool.total, weapon.again), caveat, whole)


def _power_prospect(fighter: Fighter, action: Action) -> Prospect:
    power = power_row.known(fighter, action)
    roll = power.roll or PowerRoll()
    less, caveat = choices.known_difficulty(sheet_of(fighter), power, uses.choice_of(action))
    if needs_target(roll.difficulty):
        caveat = f"before {in_words(roll.difficulty)} is taken off"
    tags = ("power", power.name.lower())
    wanted = TraitRoll(
        power.name, roll.traits, less, 0, action.specialty, action.willpower, roll.unhindered, tags
    )
    pool = rolling.power_pool(fighter, wanted, known=True)
    return Prospect(pool, rolling.terms(pool.total), odds(pool.total), caveat)
