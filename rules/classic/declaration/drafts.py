"""Help with writing a declaration: where to start, sharing out dice, and the odds.

Everything here uses only what the declaring fighter knows.
"""

from collections.abc import Sequence

from rules.classic import pools
from rules.classic.actions import holds, movement, power_row, rolling, spray
from rules.classic.actions.modifiers import Called
from rules.classic.actions.table import ACTIONS
from rules.classic.character import held_weapons
from rules.classic.character.equipment import Band, Fire
from rules.classic.character.manoeuvres import MANOEUVRES, manoeuvre_of
from rules.classic.declaration import legal, offers
from rules.classic.declaration.types import DEFENCES, Action, Declaration, Move
from rules.classic.house_rules import house_of
from rules.classic.ledger import ledger_of, ledger_with, sheet_of, stance_of
from rules.classic.rolls import STANDARD, Odds, clamped
from rules.engine import conditions
from rules.engine.conditions import Purpose
from rules.engine.targets import last_targets, place_in_side, seen_attackers, standing_others
from rules.model.base import Data, remembered, replace
from rules.model.conditions import Status
from rules.model.geometry import Goal
from rules.model.pools import Pool
from rules.model.state import Adjustment, Fighter, State
from rules.powers import choices, triggers


class Prospect(Data, frozen=True, gc=True):
    """What an action would roll as things stand. `fighter` is as they would be by then."""

    fighter: Fighter
    action: Action
    pool: Pool
    difficulty: int
    notes: tuple[str, ...]
    odds: Odds
    index: int
    caveat: str = ""


def opening(state: State, fighter: Fighter) -> Declaration:
    """A legal declaration to start from: the first of these that is open."""
    enemies = any(other.side != fighter.side for other in standing_others(state, fighter))
    attack = new_attack(state, fighter) if enemies else None
    chase = Action(Move.RUN, goal=Goal(attack.target)) if attack else None
    sheet = sheet_of(fighter)
    first = [Action(Move.BREAK_FREE), Action(Move.KEEP_HOLD)]
    if attack and attack.weapon in MANOEUVRES:
        empty = (weapon.name for weapon in sheet.weapons if weapon.counted and not weapon.rounds)
        first += [Action(Move.PICK_UP), *(Action(Move.RELOAD, weapon=name) for name in empty)]
    if fighter.has(Status.FLEEING):
        first.append(flight(state, fighter))
    actions = (*first, attack, chase, Action(Move.STAND), new_defence(state, fighter))
    drafts = (Declaration((action,)) for action in actions if action)
    return next((draft for draft in drafts if legal.allows(state, fighter, draft)), Declaration())


def flight(state: State, fighter: Fighter) -> Action:
    """A run from whoever has put the fighter to flight, or else from the first enemy."""
    feared = conditions.fleeing_from(fighter)
    others = [other.id for other in standing_others(state, fighter)]
    away_from = feared if feared in others else next(iter(others), "")
    return Action(Move.RUN, goal=Goal(away_from, away=True) if away_from else Goal())


def repeated(state: State, fighter: Fighter, previous: Declaration) -> Declaration:
    """The same actions again. Willpower and the half run are left out, as one-offs."""
    actions = (replace(action, willpower=False) for action in previous.actions)
    return fitted(state, fighter, Declaration(tuple(actions)), retarget=False)


def fitted(
    state: State, fighter: Fighter, draft: Declaration, *, retarget: bool = True
) -> Declaration:
    """The draft with every attack aimed at somebody, and the shares adding up to the pool."""
    offered = offers.starts(sheet_of(fighter))
    actions = tuple(
        _completed(state, fighter, action, retarget=retarget)
        for action in draft.actions
        if offers.key_of(action) in offered
    )
    travels = any(action.normal and action.move in movement.PACES for action in actions)
    draft = replace(draft, actions=actions, half_run=None if travels else draft.half_run)
    return with_split(state, fighter, draft)


def _completed(state: State, fighter: Fighter, action: Action, *, retarget: bool) -> Action:
    """Fill in the choices that a newly picked action lacks, and clear those that do not apply."""
    sheet, likely = sheet_of(fighter), likely_target(state, fighter)
    action, spec = power_row.fitted(sheet, action), ACTIONS[action.move]
    allowed = [other.id for other in spec.targets(state, fighter, action)]
    if retarget and spec.needs_target(sheet, action) and action.target not in allowed:
        hostile = spec.purpose_of(sheet, action) is not Purpose.OTHER or action.move is Move.AIM
        action = replace(action, target=likely if hostile else next(iter(allowed), ""))
    if action.move in movement.PACES and action.goal is None and fighter.has(Status.FLEEING):
        action = replace(action, goal=flight(state, fighter).goal)
    if action.move in movement.PACES and action.goal is None:
        action = replace(action, goal=Goal(likely))
    if action.move is Move.ATTACK:
        weapon = held_weapons.weapon_named(sheet, action.weapon)
        if not weapon.automatic:
            action = replace(action, fire=Fire.SINGLE)
        if action.spray:
            action = replace(action, spray=tuple(spray.targets(state, fighter, action)[1:]))
        if not manoeuvre_of(weapon).harms:
            action = replace(action, called=Called.NONE, chimerical=False)
    if action.move is not Move.OTHER and not action.rolls:
        action = replace(action, specialty=False, willpower=False)
    return action


@remembered
def new_attack(state: State, fighter: Fighter) -> Action | None:
    """The first weapon that can get at an enemy; or, if none can, the first."""
    attacks = list(offers.open_actions(state, fighter, Move.ATTACK))
    for attack in attacks:
        near = offers.within_reach(state, fighter, attack)
        if any(other.side != fighter.side for other in near):
            target = likely_target(state, fighter, near)
            return replace(attack, target=target, band=_last_band(fighter, target))
    return replace(attacks[0], target=likely_target(state, fighter)) if attacks else None


@remembered
def new_defence(state: State, fighter: Fighter) -> Action | None:
    """A parry if it is as good as a dodge; a block, which stops least, only as a last resort."""
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    usable = {move for move in DEFENCES if any(offers.open_actions(state, fighter, move))}
    moves = [move for move in (Move.PARRY, Move.DODGE) if move in usable]
    best = pools.best_defence(sheet, moves or usable & {Move.BLOCK}, ledger)
    return Action(best) if best else None


def likely_target(state: State, fighter: Fighter, among: Sequence[Fighter] = ()) -> str:
    """Whom they hold or aim at, or last round's target, or a seen attacker, or else any enemy."""
    others = among or standing_others(state, fighter)
    held = holds.held_by(state, fighter)
    enemies = [other.id for other in others if other.side != fighter.side]
    before, attackers = last_targets(fighter), seen_attackers(state, fighter)
    for wanted in ({held.id} if held else set(), {stance_of(fighter).aiming_at}, before, attackers):
        if found := next((enemy for enemy in enemies if enemy in wanted), None):
            return found
    place = place_in_side(state, fighter)
    among_all = enemies or [other.id for other in others] or [""]
    return among_all[place % len(among_all)]


def shared_pool(fighter: Fighter, declaration: Declaration) -> Pool:
    ledger = ledger_with(fighter, declaration)
    rolled = [action for action in declaration.normal if action.rolls]
    return pools.shared_pool(sheet_of(fighter), rolled, ledger) if rolled else Pool()


def with_split(state: State, fighter: Fighter, declaration: Declaration) -> Declaration:
    """The declaration with the shares that the campaign's kind of split needs, if any."""
    if house_of(state).falling_pools:
        return _with_shares(declaration, {})
    return shared_out(fighter, declaration)


def shared_out(fighter: Fighter, declaration: Declaration) -> Declaration:
    """The declaration with shares that add up to the pool, changed as little as possible."""
    shares = {i: a.dice for i, a in enumerate(declaration.actions) if a.normal and a.rolls}
    if len(shares) < 2:
        return _with_shares(declaration, {})
    pool = max(shared_pool(fighter, declaration).total, len(shares))
    if not all(0 < share <= pool for share in shares.values()):
        shares = dict.fromkeys(shares, 1)
    while (spare := pool - sum(shares.values())) != 0:
        if spare > 0:
            shares[min(shares, key=shares.__getitem__)] += 1
        else:
            shares[max(reversed(shares), key=shares.__getitem__)] -= 1
    return _with_shares(declaration, shares)


def stepped(declaration: Declaration, index: int, step: int) -> Declaration:
    """Give an action one die more (1) or fewer (-1), and balance it with another of the split."""
    shares = {i: action.dice for i, action in enumerate(declaration.actions) if action.dice}
    others = [i for i in reversed(shares) if i != index]
    if index not in shares or not others:
        return declaration
    other = (max if step > 0 else min)(others, key=shares.__getitem__)
    shares[index] += step
    shares[other] -= step
    return _with_shares(declaration, shares) if all(shares.values()) else declaration


def prospects(state: State, fighter: Fighter, declaration: Declaration) -> list[Prospect | None]:
    """One for each action; None for one with no roll."""
    supposed = replace(fighter, ledger=ledger_with(fighter, declaration))
    supposed = movement.after_half_run(state, supposed, declaration)
    found: list[Prospect | None] = []
    for index, action in enumerate(declaration.actions):
        if not action.rolls:
            found.append(None)
            continue
        ledger = ledger_of(supposed)
        found.append(_prospect(state, supposed, index))
        if not action.defends:
            supposed = replace(supposed, adjustment=Adjustment())
        if not action.defends and not action.reflexive:
            unaimed = replace(ledger, stance=replace(ledger.stance, aim=0))
            supposed = replace(supposed, ledger=unaimed)
    return found


def _prospect(state: State, fighter: Fighter, index: int) -> Prospect:
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    action, caveat = ledger.slots[index].action, ""
    power = power_row.power_of(sheet, action)
    if action.move is Move.ATTACK:
        if power and action.use:
            boost = triggers.with_attack(state, fighter, power, action.use)
            fighter = replace(fighter, conditions=(*fighter.conditions, boost))
        terms = spray.terms(state, fighter, index, known=True)
    else:
        pool, usual = pools.action_pool(sheet, ledger, index), 0
        if power and action.use:
            usual, caveat = choices.known_difficulty(sheet, power, action.use)
        difficulty = Pool().plus("Standard", usual or STANDARD)
        terms = rolling.terms(state, fighter, action, pool, difficulty, known=True)
    pool, level = terms.pool, clamped(terms.difficulty.total)
    chances = (
        Odds(1, 0)
        if terms.sure.total > 0
        else house_of(state).odds(pool.total, level, action.specialty, action.willpower)
    )
    return Prospect(
        fighter,
        action,
        pool,
        level,
        terms.difficulty.public_terms("difficulty"),
        chances,
        index,
        caveat,
    )


def _with_shares(declaration: Declaration, shares: dict[int, int]) -> Declaration:
    actions = (replace(a, dice=shares.get(i, 0)) for i, a in enumerate(declaration.actions))
    return replace(declaration, actions=tuple(actions))


def _last_band(fighter: Fighter, target: str) -> Band:
    """With no battlefield, a target stays at the range that was last declared for it."""
    earlier = fighter.previous.actions if isinstance(fighter.previous, Declaration) else ()
    shots = (a for a in earlier if a.move is Move.ATTACK and a.target == target)
    return next((shot.band for shot in shots), Band.IN_RANGE)
