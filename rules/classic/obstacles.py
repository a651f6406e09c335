"""What stands in an action's way. It is asked when the action is declared, and when it comes."""

from rules.classic import arms, holds
from rules.classic.actions import Action, Move
from rules.classic.chores import CHORES
from rules.classic.ledger import ledger_of, sheet_of
from rules.state import Fighter, State

# Ruling: the GM judges whether an other action can be done from inside a hold.
OPEN_TO_THE_HELD = (Move.BREAK_FREE, Move.OTHER)


def obstacle(state: State, fighter: Fighter, action: Action, *, grabbing: bool = False) -> str:
    """Why the action cannot be taken now, if it cannot. If `grabbing`, a hold may yet come."""
    sheet, held = sheet_of(fighter), holds.holder_of(state, fighter)
    if ledger_of(fighter).dazed and not action.reflexive:
        return f"{fighter.name} is dazed, and loses this turn."
    if held and action.move not in OPEN_TO_THE_HELD:
        return f"{fighter.name} is held, and must break free."
    if action.move is Move.BREAK_FREE and not held:
        return f"Nobody is holding {fighter.name}."
    if Move.PARRY in (action.move, action.using) and not arms.parrying_weapon(sheet):
        return "A parry needs a weapon in hand."
    if action.move is Move.ATTACK:
        holding = grabbing or holds.held_by(state, fighter)
        if arms.needs_hold(sheet, action.weapon) and not holding:
            return "A vampire’s bite needs a hold."
        return arms.unusable(sheet, arms.weapons(sheet)[action.weapon], action.fire)
    return CHORES[action.move].closed(state, fighter, action) if action.move in CHORES else ""


def can_defend(state: State, fighter: Fighter) -> bool:
    return fighter.alert and not obstacle(state, fighter, Action(Move.DODGE))
