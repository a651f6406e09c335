"""A declaration in words."""

from rules.classic.actions import Action, Declaration, Move, verb
from rules.classic.equipment import KICK, PUNCH, Style
from rules.classic.ledger import sheet_of
from rules.classic.pools import weapons
from rules.state import Fighter, State
from rules.words import dice_count

DEFENDS = {Move.DODGE: "dodges", Move.BLOCK: "blocks", Move.PARRY: "parries"}


def describe(state: State, fighter: Fighter, declaration: Declaration) -> str:
    """For example: parries (5 dice); strikes at Edmond (sword, 2 dice, riposte)."""
    said = (_action(state, fighter, action, declaration.split) for action in declaration.actions)
    return "; ".join(said) or "does nothing"


def _action(state: State, fighter: Fighter, action: Action, split: bool) -> str:
    target = state[action.target].name if action.target else ""
    details = []
    if action.move is Move.ATTACK:
        weapon = weapons(sheet_of(fighter))[action.weapon]
        said = f"{verb(weapon)} at {target}"
        if weapon.name not in (PUNCH.name, KICK.name, "Bite"):
            details.append(weapon.name.lower())
        elif weapon.style is Style.NATURAL:
            said = f"{verb(weapon)} {target}"
    elif action.move is Move.OTHER:
        said = f"tries “{action.text}”" + (f" on {target}" if target else "")
    elif action.move is Move.FULL_DEFENCE:
        said = f"only {DEFENDS[action.using]}" if action.using else "only defends"
    else:
        said = DEFENDS[action.move] + (f" {target}’s attack" if target else "")
    flags = {
        dice_count(action.dice): split and action.normal,
        "riposte": action.riposte,
        "reflexive": action.reflexive,
        "extra action": bool(action.power),
    }
    details += [flag for flag, on in flags.items() if on]
    return f"{said} ({', '.join(details)})" if details else said
