"""The tags beside a fighter's name. None names anybody else, who might have hidden since."""

from rules.classic import holds
from rules.classic.ledger import ledger_of, sheet_of
from rules.classic.modifiers import COVERS, Cover
from rules.state import Fighter, State


def badges(state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    stance = ledger.stance
    shown = {
        sheet.form: bool(sheet.form) and (private or not fighter.npc),
        "Prone": stance.prone,
        COVERS[stance.cover].label: stance.cover is not Cover.NONE,
        "Held": bool(holds.holder_of(state, fighter)),
        "Holding": bool(holds.held_by(state, fighter)),
        "Disarmed": bool(sheet.dropped),
        "Dazed": ledger.dazed or ledger.dazed_next,
        f"Aiming +{stance.aim}" if private else "Aiming": stance.aim > 0,
        f"Opponents: {stance.opponents}": private and stance.opponents is not None,
        **{f"{w.name} {w.rounds}/{w.clip}": private for w in sheet.weapons if w.counted},
    }
    return tuple(badge for badge, on in shown.items() if on and fighter.standing)
