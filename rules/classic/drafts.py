"""Help with writing a declaration: where to start, sharing out dice, and the odds.

Everything here uses only what the declaring fighter knows.
"""

from msgspec.structs import replace

from rules.classic import legal, opponents, pools
from rules.classic.acting import adjusted
from rules.classic.actions import Action, Declaration, Move
from rules.classic.ledger import Ledger, Slot, ledger_of, sheet_of
from rules.classic.rolls import Odds, clamped, odds
from rules.data import Data
from rules.declarations import threats
from rules.pools import Pool
from rules.state import Adjustment, Fighter, State


class Prospect(Data, frozen=True):
    """What an action would roll as things stand."""

    pool: Pool
    difficulty: int
    notes: tuple[str, ...]
    odds: Odds


def opening(state: State, fighter: Fighter) -> Declaration:
    """A legal declaration to start from: an attack on an enemy, or failing that a defence."""
    enemies = any(other.side != fighter.side for other in legal.targets(state, fighter))
    action = (new_attack(state, fighter) if enemies else None) or new_defence(state, fighter)
    return Declaration((action,) if action else ())


def new_attack(state: State, fighter: Fighter) -> Action | None:
    offered = (o for o in legal.offers(state, fighter) if o.action.weapon and not o.closed)
    offer = next(offered, None)
    return replace(offer.action, target=likely_target(state, fighter)) if offer else None


def new_defence(state: State, fighter: Fighter) -> Action | None:
    """A parry if it is as good as a dodge; a block, which stops least, only as a last resort."""
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    usable = {o.action.move for o in legal.offers(state, fighter) if not o.closed}
    moves = [move for move in (Move.PARRY, Move.DODGE) if move in usable]
    best = pools.best_defence(sheet, moves or usable & {Move.BLOCK}, ledger)
    return Action(best) if best else None


def likely_target(state: State, fighter: Fighter) -> str:
    """Last round's target; else somebody seen to be attacking; else their opposite number."""
    others = legal.targets(state, fighter)
    enemies = [other.id for other in others if other.side != fighter.side]
    before = fighter.previous.targets() if fighter.previous else frozenset()
    attackers = {attacker for attacker, target in threats(state, fighter) if target == fighter.id}
    for wanted in (before, attackers):
        if found := next((enemy for enemy in enemies if enemy in wanted), None):
            return found
    allies = [f.id for f in state.fighters if f.side == fighter.side and f.visible]
    place = allies.index(fighter.id) if fighter.id in allies else 0
    choices = enemies or [other.id for other in others] or [""]
    return choices[place % len(choices)]


def shared_pool(fighter: Fighter, declaration: Declaration) -> Pool:
    ledger = Ledger(ignoring_wounds=declaration.ignore_wounds)
    rolling = [action for action in declaration.normal if action.rolls]
    return pools.shared_pool(sheet_of(fighter), rolling, ledger) if rolling else Pool()


def shared_out(fighter: Fighter, declaration: Declaration) -> Declaration:
    """With shares that add up to the pool. Those that already do are kept, or else nearly."""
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
    """One die more (1) or fewer (-1) on an action, from the richest other or to the poorest."""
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
    sheet = sheet_of(fighter)
    slots = tuple(Slot(action) for action in declaration.actions)
    ledger = replace(ledger_of(fighter), slots=slots, ignoring_wounds=declaration.ignore_wounds)
    supposed, adjustment = replace(fighter, ledger=ledger), fighter.adjustment

    def readable(other: Fighter) -> bool:
        seen = other.declared
        return bool(seen and (seen.revealed or fighter.id in seen.audience.fighters))

    found: list[Prospect | None] = []
    for index, action in enumerate(declaration.actions):
        if not action.rolls:
            found.append(None)
            continue
        pool = pools.action_pool(sheet, ledger, index)
        difficulty = pools.base_difficulty(sheet, action)
        difficulty = opponents.harder(difficulty, state, supposed, action, readable)
        if not action.defends:
            pool, difficulty = adjusted(pool, difficulty, adjustment)
            adjustment = Adjustment()
        notes = (*pool.public_terms("dice"), *difficulty.public_terms("difficulty"))
        chances = odds(pool.total, difficulty.total, action.specialty, action.willpower)
        found.append(Prospect(pool, clamped(difficulty.total), notes, chances))
    return found


def _with_shares(declaration: Declaration, shares: dict[int, int]) -> Declaration:
    actions = (replace(a, dice=shares.get(i, 0)) for i, a in enumerate(declaration.actions))
    return replace(declaration, actions=tuple(actions))
