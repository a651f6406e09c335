"""Rolling a declared action: the step that attacks, defences and other actions share."""

from msgspec.structs import replace

from rules.classic import opponents, pools, reports
from rules.classic.actions import Move
from rules.classic.ledger import Stage, ledger_of, mark, note, pose, sheet_of
from rules.classic.rolls import Result
from rules.log import Part
from rules.pools import Pool
from rules.referee import Referee
from rules.state import Adjustment


def adjusted(pool: Pool, difficulty: Pool, adjustment: Adjustment) -> tuple[Pool, Pool]:
    reason = adjustment.reason or "The GM"
    return (
        pool.plus(reason, adjustment.dice, public=True),
        difficulty.plus(reason, adjustment.difficulty, public=True),
    )


def roll_action(
    referee: Referee, fighter_id: str, index: int, label: str, pool: Pool, difficulty: Pool
) -> tuple[Result, Part]:
    """Roll the action in that slot, with everything that the moment adds, and use it up."""
    fighter = referee[fighter_id]
    ledger = ledger_of(fighter)
    action = ledger.slots[index].action
    difficulty = opponents.harder(difficulty, referee.state, fighter, action)
    if not action.defends:
        pool, difficulty = adjusted(pool, difficulty, fighter.adjustment)
        referee.update(fighter_id, adjustment=Adjustment())
    result, report = reports.throw(
        referee,
        fighter,
        label,
        *reports.conditioned(fighter, pool, difficulty),
        specialty=action.specialty,
        willpower=action.willpower,
    )
    use_up(referee, fighter_id, index)
    return result, reports.shown(fighter, report)


def use_up(referee: Referee, fighter_id: str, index: int) -> None:
    fighter = referee[fighter_id]
    ledger = ledger_of(fighter)
    action = ledger.slots[index].action
    if action.move is Move.FULL_DEFENCE:
        # It stays for the next attack; its Willpower point does not.
        note(referee, fighter_id, full_defences=ledger.full_defences + 1)
        mark(referee, fighter_id, index, action=replace(action, willpower=False))
    else:
        rolled = pools.share(sheet_of(fighter), ledger, index) or 0
        mark(referee, fighter_id, index, stage=Stage.USED, rolled=rolled)
    if not action.reflexive:
        note(referee, fighter_id, acted=True)
        if action.move is not Move.AIM:
            pose(referee, fighter_id, aiming_at="", aim=0)
