"""Multiple opponents: +1 difficulty for each in close combat after the first, at most +4."""

from collections.abc import Callable

from rules.classic import holds
from rules.classic.actions import Action, Move
from rules.classic.house import house_of
from rules.classic.ledger import ledger_of, sheet_of, stance_of
from rules.classic.pools import is_close_attack
from rules.pools import Pool
from rules.state import Fighter, State

MOST = 4


def count(state: State, fighter: Fighter, readable: Callable[[Fighter], bool]) -> int:
    """`readable` says whose declarations to count, besides the attacks that have been made."""
    if (ruled := stance_of(fighter).opponents) is not None:
        return ruled
    own = _close_targets(state, fighter, declared=True)
    return sum(
        other.id in own or fighter.id in _close_targets(state, other, declared=readable(other))
        for other in state.fighters
        if other.side != fighter.side
        and other.visible
        and other.active
        and not ledger_of(other).dazed
    )


def harder(
    difficulty: Pool,
    state: State,
    fighter: Fighter,
    action: Action,
    readable: Callable[[Fighter], bool] = lambda _: True,
) -> Pool:
    spared = action.move is Move.OTHER and house_of(state).opponents_spare_other_actions
    if action.reflexive or spared:
        return difficulty
    opponents = count(state, fighter, readable)
    penalty = min(max(opponents - 1, 0), MOST)
    return difficulty.plus(f"{opponents} opponents", penalty, public=True)


def _close_targets(state: State, fighter: Fighter, *, declared: bool) -> set[str]:
    ledger, sheet = ledger_of(fighter), sheet_of(fighter)
    coming = (s.action for s in ledger.slots if declared and s.live)
    return {
        *([held.id] if (held := holds.held_by(state, fighter)) else []),
        *ledger.closed_with,
        *ledger.closed_with_before,
        *(action.target for action in coming if is_close_attack(sheet, action)),
    }
