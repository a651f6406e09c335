"""Classic's side of what the GM can do in any rule set."""

from rules.classic import costs, pools, reports
from rules.classic.actions import Declaration
from rules.classic.damage import Hit, RollSoak, wound
from rules.classic.ledger import drop, ledger_of, note, sheet_of, spend_willpower
from rules.classic.rolls import STANDARD
from rules.pools import FreeRoll, Pool
from rules.referee import Referee
from rules.shapes import RollReport
from rules.state import Fighter
from rules.words import successes_count
from rules.wounds import Harm


def withdraw(referee: Referee, fighter: Fighter) -> None:
    ledger = ledger_of(fighter)
    unused = Declaration(tuple(slot.action for slot in ledger.slots if slot.live))
    drop(referee, fighter.id, list(range(len(ledger.slots))))
    if ledger.ignoring_wounds:
        spend_willpower(referee, fighter.id, -1)
    costs.refund(referee, fighter.id, unused)
    note(referee, fighter.id, slots=(), ignoring_wounds=False, step=None)


def hurt(
    referee: Referee, actor: Fighter, victim: Fighter, harm: Harm, levels: int, *, soak: bool
) -> None:
    hit = Hit(actor.id, victim.id, harm, f"hurts {victim.name}")
    if soak:
        referee.push(RollSoak(actor.id, hit, levels))
    else:
        wound(referee, actor.id, hit, levels)


def free_roll(referee: Referee, roller: Fighter | None, wanted: FreeRoll) -> tuple[RollReport, str]:
    pool, difficulty = Pool(), Pool().plus("Standard", wanted.difficulty or STANDARD)
    if roller and wanted.traits:
        pool = pools.trait_pool(sheet_of(roller), wanted.traits, ledger_of(roller))
        pool, difficulty = reports.conditioned(roller, pool, difficulty)
    pool = pool.plus("Dice", wanted.dice)
    result, report = reports.throw(referee, roller, wanted.label, pool, difficulty)
    failure = "a botch" if result.botch else "a failure"
    return report, successes_count(result.successes) if result.successes else failure
