"""A declaration in words."""

from rules import battlefield
from rules.classic.actions import Action, Declaration, Move
from rules.classic.arms import BITE, weapons
from rules.classic.chores import CHORES
from rules.classic.ledger import sheet_of
from rules.classic.manoeuvres import MANOEUVRES, attempt_with, manoeuvre_of
from rules.classic.modifiers import FIRES, Angle, Called, Fire
from rules.state import Fighter, State
from rules.words import dice_count

DEFENDS = {Move.DODGE: "dodges", Move.BLOCK: "blocks", Move.PARRY: "parries"}


def describe(state: State, fighter: Fighter, declaration: Declaration) -> str:
    """For example: parries (5 dice); strikes at Edmond (sword, 2 dice, riposte)."""
    said = [_action(state, fighter, action, declaration.split) for action in declaration.actions]
    if declaration.step:
        said.insert(0, f"moves{battlefield.heading(state, declaration.step)}")
    return "; ".join(said) or "does nothing"


def choices(attack: Action) -> list[str]:
    """Whatever sets it apart from a plain attack."""
    flags = {
        FIRES[attack.fire].label.lower(): attack.fire is not Fire.SINGLE,
        f"called shot: {attack.called}": attack.called is not Called.NONE,
        f"from the {attack.angle}": attack.angle is not Angle.FRONT,
        "chimerical": attack.chimerical,
    }
    return [flag for flag, on in flags.items() if on]


def _action(state: State, fighter: Fighter, action: Action, split: bool) -> str:
    target = state[action.target].name if action.target else ""
    details = []
    if action.move is Move.ATTACK:
        weapon = weapons(sheet_of(fighter))[action.weapon]
        if weapon.name in (*MANOEUVRES, BITE.name):
            manoeuvre = manoeuvre_of(weapon)
            said = f"{manoeuvre.attempt or manoeuvre.verb} {target}"
        else:
            said = f"{attempt_with(weapon)} {target}"
            details.append(weapon.name.lower())
        details += choices(action)
    elif action.move in CHORES:
        said = CHORES[action.move].words(state, fighter, action)
    elif action.move is Move.BREAK_FREE:
        said = "tries to break free"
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
