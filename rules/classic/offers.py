"""What a fighter can start from. The same lists draw the form, check its answer and drive bots."""

from msgspec.structs import replace

from rules.classic import arms, costs, holds, movement, pools
from rules.classic.actions import DEFENCES, Action, Declaration, Move
from rules.classic.chores import CHORES
from rules.classic.equipment import Style
from rules.classic.ledger import Ledger, sheet_of, supposing
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.obstacles import obstacle
from rules.classic.sheet import Sheet
from rules.data import Data
from rules.memory import remembered
from rules.state import Fighter, State

LABELS = {
    Move.FULL_DEFENCE: "Full defence",
    Move.BREAK_FREE: "Break free",
    Move.OTHER: "Other action",
    **{move: chore.label for move, chore in CHORES.items()},
}
AIMED = (Move.ATTACK, Move.AIM)
NOTHING = Declaration()


class Offer(Data, frozen=True):
    """An action to start from. `closed` says why it cannot be declared now.

    One that is `rare` is not worth listing while it is closed.
    """

    key: str
    label: str
    action: Action
    closed: str = ""
    rare: bool = False


def key_of(action: Action) -> str:
    armed = action.move in (Move.ATTACK, Move.RELOAD)
    return f"{action.move}:{action.weapon}" if armed else action.move.value


def label_of(sheet: Sheet, action: Action) -> str:
    if action.move is Move.ATTACK:
        return action.weapon
    if action.move is Move.RELOAD:
        thrown = arms.weapons(sheet)[action.weapon].style is Style.THROWN
        return f"{'Retrieve' if thrown else 'Reload'} {action.weapon.lower()}"
    return LABELS.get(action.move, action.move.capitalize())


@remembered
def starts(sheet: Sheet) -> dict[str, Offer]:
    """One of each action that this sheet has, by its key; closed only for want of dice."""
    actions = [Action(Move.ATTACK, weapon=name) for name in arms.weapons(sheet)]
    actions += [Action(move) for move in (*DEFENCES, Move.FULL_DEFENCE, Move.BREAK_FREE)]
    for move, chore in CHORES.items():
        actions += chore.offered(sheet) if chore.offered else [Action(move)]
    actions.append(Action(Move.OTHER))
    return {
        key_of(a): Offer(
            key_of(a), label_of(sheet, a), a, _no_dice(sheet, a, Ledger()), _rare(sheet, a)
        )
        for a in actions
    }


def offers(state: State, fighter: Fighter, beside: Declaration = NOTHING) -> list[Offer]:
    """`beside` is the rest of the draft, which may ignore wounds, buy actions or go for a hold."""
    matters = beside.ignore_wounds or any(a.power or holds.grabs(a) for a in beside.actions)
    return _offers(state, fighter, beside if matters else NOTHING)


@remembered
def _offers(state: State, fighter: Fighter, beside: Declaration) -> list[Offer]:
    found = []
    for offer in starts(sheet_of(fighter)).values():
        if beside is NOTHING:
            why = _hindered(state, fighter, offer.action, grabbing=False) or offer.closed
        else:
            why = closed(state, fighter, offer.action, beside)
        found.append(offer if why == offer.closed else replace(offer, closed=why))
    return found


def closed(state: State, fighter: Fighter, action: Action, beside: Declaration) -> str:
    grabbing = any(holds.grabs(other) for other in beside.actions)
    hindrance = _hindered(state, fighter, action, grabbing=grabbing)
    return hindrance or _no_dice(sheet_of(fighter), action, supposing(fighter, beside))


def _hindered(state: State, fighter: Fighter, action: Action, *, grabbing: bool) -> str:
    if action.move in AIMED and not targets(state, fighter):
        return "There is nobody to attack."
    if sentence := obstacle(state, fighter, action, grabbing=grabbing):
        return sentence
    if action.move is Move.HEAL:
        return costs.shortfall(fighter, sheet_of(fighter).blood, action.levels)
    return ""


def _no_dice(sheet: Sheet, action: Action, ledger: Ledger) -> str:
    if action.rolls and (pool := pools.base_pool(sheet, action, ledger)).total <= 0:
        return f"That pool has no dice: {pool.explained or 'its traits are at 0'}."
    return ""


@remembered
def targets(state: State, fighter: Fighter) -> list[Fighter]:
    """Everybody visible and standing, enemies first."""
    others = (f for f in state.fighters if f.visible and f.standing and f.id != fighter.id)
    return sorted(others, key=lambda other: other.side == fighter.side)


def within_reach(state: State, fighter: Fighter, action: Action) -> list[Fighter]:
    """The targets whom this action could get at now."""
    sheet, others = sheet_of(fighter), targets(state, fighter)
    if action.move is not Move.ATTACK:
        return others
    if arms.needs_hold(sheet, action.weapon):
        return [other for other in others if other == holds.held_by(state, fighter)]
    weapon = arms.weapons(sheet)[action.weapon]
    return [other for other in others if movement.can_reach(state, fighter, weapon, other)]


def _rare(sheet: Sheet, action: Action) -> bool:
    if action.move is Move.ATTACK:
        return manoeuvre_of(arms.weapons(sheet)[action.weapon]).disarms
    return CHORES[action.move].rare if action.move in CHORES else action.move is Move.BREAK_FREE
