"""Who has hold of whom. It is worked out each time, so a fall or a ruling ends it at once."""

from rules import battlefield
from rules.classic import arms
from rules.classic.actions import Action, Move
from rules.classic.ledger import sheet_of, stance_of
from rules.classic.manoeuvres import MANOEUVRES
from rules.memory import remembered
from rules.state import Fighter, State


def held_by(state: State, holder: Fighter) -> Fighter | None:
    """A hold lasts only while both are in sight, in the fight and within reach."""
    held = state.find(stance_of(holder).holding)
    if held and all(f.visible and f.standing for f in (holder, held)):
        return held if battlefield.within(state, holder, held) else None
    return None


def holder_of(state: State, fighter: Fighter) -> Fighter | None:
    return _holders(state).get(fighter.id)


@remembered
def _holders(state: State) -> dict[str, Fighter]:
    """By whom they hold; of two, the one who joined first."""
    return {held.id: f for f in reversed(state.fighters) if (held := held_by(state, f))}


def grabs(action: Action) -> bool:
    manoeuvre = MANOEUVRES.get(action.weapon)
    return action.move is Move.ATTACK and manoeuvre is not None and manoeuvre.holds


def keeps_up(holder: Fighter, action: Action) -> bool:
    """Ruling: squeezing or biting the one who is held keeps the hold up too, hit or miss."""
    if action.move is not Move.ATTACK:
        return action.move is Move.KEEP_HOLD
    close = grabs(action) or arms.needs_hold(sheet_of(holder), action.weapon)
    return close and action.target == stance_of(holder).holding
