"""Help with writing a declaration: where to start, sharing out dice, and the odds.

Everything here uses only what the declaring fighter knows.
"""

from msgspec.structs import replace

from rules.classic import holds, legal, offers, opponents, pools, strikes
from rules.classic.acting import adjusted
from rules.classic.actions import Action, Declaration, Move
from rules.classic.ledger import ledger_of, sheet_of, stance_of, supposing
from rules.classic.manoeuvres import MANOEUVRES
from rules.classic.reports import conditioned
from rules.classic.rolls import Odds, clamped, odds
from rules.data import Data
from rules.declarations import threats
from rules.geometry import Goal
from rules.memory import remembered
from rules.pools import Pool
from rules.state import Adjustment, Fighter, State


class Prospect(Data, frozen=True):
    """What an action would roll as things stand. `fighter` is as they would be by then."""

    fighter: Fighter
    action: Action
    pool: Pool
    difficulty: int
    notes: tuple[str, ...]
    odds: Odds


def opening(state: State, fighter: Fighter) -> Declaration:
    """A legal declaration to start from: the first of these that is open."""
    enemies = any(other.side != fighter.side for other in offers.targets(state, fighter))
    attack = new_attack(state, fighter) if enemies else None
    chase = Action(Move.RUN, goal=Goal(attack.target)) if attack else None
    sheet = sheet_of(fighter)
    first = [Action(Move.BREAK_FREE), Action(Move.KEEP_HOLD)]
    if attack and attack.weapon in MANOEUVRES:
        empty = (weapon.name for weapon in sheet.weapons if weapon.counted and not weapon.rounds)
        first += [Action(Move.PICK_UP), *(Action(Move.RELOAD, weapon=name) for name in empty)]
    actions = (*first, attack, chase, Action(Move.STAND), new_defence(state, fighter))
    drafts = (Declaration((action,)) for action in actions if action)
    return next((draft for draft in drafts if legal.allows(state, fighter, draft)), Declaration())


@remembered
def new_attack(state: State, fighter: Fighter) -> Action | None:
    """The first weapon that can get at an enemy; or, if none can, the first."""
    open_ = (offer.action for offer in offers.offers(state, fighter) if not offer.closed)
    attacks = [action for action in open_ if action.move is Move.ATTACK]
    for attack in attacks:
        near = offers.within_reach(state, fighter, attack)
        if any(other.side != fighter.side for other in near):
            return replace(attack, target=likely_target(state, fighter, near))
    return replace(attacks[0], target=likely_target(state, fighter)) if attacks else None


@remembered
def new_defence(state: State, fighter: Fighter) -> Action | None:
    """A parry if it is as good as a dodge; a block, which stops least, only as a last resort."""
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    usable = {o.action.move for o in offers.offers(state, fighter) if not o.closed}
    moves = [move for move in (Move.PARRY, Move.DODGE) if move in usable]
    best = pools.best_defence(sheet, moves or usable & {Move.BLOCK}, ledger)
    return Action(best) if best else None


def likely_target(state: State, fighter: Fighter, among: list[Fighter] | None = None) -> str:
    """Whom they hold, or last round's target, or one seen to be attacking, or their opposite."""
    others = among or offers.targets(state, fighter)
    held = holds.held_by(state, fighter)
    enemies = [other.id for other in others if other.side != fighter.side]
    before = fighter.previous.targets() if fighter.previous else frozenset()
    attackers = {attacker for attacker, target in threats(state, fighter) if target == fighter.id}
    for wanted in ({held.id} if held else set(), {stance_of(fighter).aiming_at}, before, attackers):
        if found := next((enemy for enemy in enemies if enemy in wanted), None):
            return found
    allies = [f.id for f in state.fighters if f.side == fighter.side and f.visible]
    place = allies.index(fighter.id) if fighter.id in allies else 0
    choices = enemies or [other.id for other in others] or [""]
    return choices[place % len(choices)]


def shared_pool(fighter: Fighter, declaration: Declaration) -> Pool:
    ledger = supposing(fighter, declaration)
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
    supposed = replace(fighter, ledger=supposing(fighter, declaration))
    supposed, adjustment = legal.after_step(state, supposed, declaration), fighter.adjustment

    def readable(other: Fighter) -> bool:
        seen = other.declared
        return bool(seen and (seen.revealed or fighter.id in seen.audience.fighters))

    found: list[Prospect | None] = []
    for index, action in enumerate(declaration.actions):
        if not action.rolls:
            found.append(None)
            continue
        ledger = ledger_of(supposed)
        if action.move is Move.ATTACK:
            pool, difficulty = strikes.attack_roll(state, supposed, index)
        else:
            pool = pools.action_pool(sheet_of(fighter), ledger, index)
            difficulty = pools.standard_difficulty()
        difficulty = opponents.harder(difficulty, state, supposed, action, readable)
        if not action.defends:
            pool, difficulty = adjusted(pool, difficulty, adjustment)
            adjustment = Adjustment()
        pool, difficulty = conditioned(fighter, pool, difficulty, known=True)
        notes = difficulty.public_terms("difficulty")
        chances = odds(pool.total, difficulty.total, action.specialty, action.willpower)
        found.append(Prospect(supposed, action, pool, clamped(difficulty.total), notes, chances))
        if not action.defends and not action.reflexive:
            unaimed = replace(ledger, stance=replace(ledger.stance, aim=0))
            supposed = replace(supposed, ledger=unaimed)
    return found


def _with_shares(declaration: Declaration, shares: dict[int, int]) -> Declaration:
    actions = (replace(a, dice=shares.get(i, 0)) for i, a in enumerate(declaration.actions))
    return replace(declaration, actions=tuple(actions))
