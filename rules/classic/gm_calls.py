"""Classic's side of what the GM can do in any rule set."""

from rules.classic import legal
from rules.classic.actions import Declaration
from rules.classic.damage import Hit, RollSoak, wound
from rules.classic.ledger import drop, ledger_of, note, sheet_of, spend_willpower
from rules.pools import FreeRoll
from rules.referee import Referee
from rules.shapes import RollReport
from rules.state import Fighter
from rules.wounds import Harm


def withdraw(referee: Referee, fighter: Fighter) -> None:
    ledger = ledger_of(fighter)
    unused = Declaration(tuple(slot.action for slot in ledger.slots if slot.live))
    drop(referee, fighter.id, list(range(len(ledger.slots))))
    if ledger.ignoring_wounds:
        spend_willpower(referee, fighter.id, -1)
    sheet = sheet_of(referee[fighter.id])
    refund = legal.costs(sheet, unused)
    for pool in sheet.resources:
        sheet = sheet.with_points(pool.name, min(pool.points + refund[pool.name], pool.maximum))
    referee.update(fighter.id, sheet=sheet)
    note(referee, fighter.id, slots=(), ignoring_wounds=False)


def hurt(
    referee: Referee, actor: Fighter, victim: Fighter, harm: Harm, levels: int, *, soak: bool
) -> None:
    hit = Hit(actor.id, victim.id, harm, f"hurts {victim.name}")
    if soak:
        referee.push(RollSoak(actor.id, hit, levels))
    else:
        wound(referee, actor.id, hit, levels)


def free_roll(referee: Referee, roller: Fighter | None, wanted: FreeRoll) -> tuple[RollReport, str]:
    raise NotImplementedError
