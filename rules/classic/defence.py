"""Which defence answers an attack, and aborting to one."""

from msgspec.structs import replace

from rules import declarations, telling
from rules.classic import arms, legal, pools, reports
from rules.classic.actions import FULL_DEFENCE, Move
from rules.classic.equipment import Weapon
from rules.classic.ledger import Slot, drop, ledger_of, note, sheet_of, spend_willpower
from rules.classic.rolls import odds
from rules.classic.sheet import WILLPOWER, Sheet
from rules.data import Data
from rules.log import Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Option
from rules.state import Declared, Fighter
from rules.words import dice_count, percent
from rules.wounds import Harm

BY_POINT, BY_ROLL, ON_THE_SPOT = "point", "roll", "defend"


class Guard(Data, frozen=True):
    """The slot that answers an attack, and the defence that it rolls."""

    index: int
    move: Move


def stops(sheet: Sheet, defence: Move, weapon: Weapon) -> bool:
    if defence is Move.DODGE:
        return True
    if weapon.ranged:
        return False
    if defence is Move.BLOCK:
        return weapon.harm is Harm.BASHING or bool(sheet.armour or sheet.fortitude)
    return arms.parrying_weapon(sheet) is not None


def best_against(fighter: Fighter, weapon: Weapon, using: Move | None = None) -> Move | None:
    sheet = sheet_of(fighter)
    among = (m for m in ([using] if using else pools.defences(sheet)) if stops(sheet, m, weapon))
    return pools.best_defence(sheet, among, ledger_of(fighter))


def guard_against(defender: Fighter, attacker: str, weapon: Weapon) -> Guard | None:
    """The declared defence that answers: one kept for this attacker, else the first that can.

    A full defence comes last, so that an extra defence bought beside it is not wasted.
    """
    guards = []
    for index, slot in enumerate(ledger_of(defender).slots):
        action = slot.action
        full = action.move is Move.FULL_DEFENCE
        kept_for = "" if full else action.target
        if not (slot.live and action.defends and kept_for in ("", attacker)):
            continue
        if move := best_against(defender, weapon, action.using if full else action.move):
            guards.append(((not kept_for, full, index), Guard(index, move)))
    return min(guards, key=lambda ranked: ranked[0])[1] if guards else None


def guard_pool(defender: Fighter, guard: Guard) -> Pool:
    sheet, ledger = sheet_of(defender), ledger_of(defender)
    if ledger.slots[guard.index].action.move is not Move.FULL_DEFENCE:
        return pools.action_pool(sheet, ledger, guard.index)
    pool = pools.defence_pool(sheet, guard.move, ledger)
    return pool.plus("Earlier attacks", -ledger.full_defences, public=True)


def may_declare_on_the_spot(defender: Fighter) -> bool:
    """Attacked before a turn for which nothing is declared yet, as in Declare and resolve."""
    return defender.active and defender.declared is None and not defender.next_pass


def ways_to_defend(defender: Fighter, weapon: Weapon) -> list[Option]:
    """How a fighter with no declared defence for this attack can still get one, if at all."""
    sheet, ledger = sheet_of(defender), ledger_of(defender)
    move = best_against(defender, weapon) or Move.DODGE
    dice = pools.defence_pool(sheet, move, ledger).total
    if dice <= 0 or ledger.acted or defender.next_pass:
        return []
    gain = f"{move.capitalize()} with {dice_count(dice)}"
    if may_declare_on_the_spot(defender):
        return [Option(ON_THE_SPOT, "Full defence", f"{gain}; it takes the turn")]
    chance = percent(odds(sheet.willpower).success)
    tried = "The roll has been tried this round." if ledger.abort_rolled else ""
    ways = [
        Option(BY_POINT, "Spend Willpower to abort", gain, _point_closed(defender)),
        Option(BY_ROLL, "Roll Willpower to abort", f"{chance} to succeed", tried),
    ]
    return ways if any(not way.closed for way in ways) else []


def defend(referee: Referee, defender_id: str, way: str) -> list[Part]:
    """Take one of `ways_to_defend`. Returns what there is to show on the attack's card."""
    defender = referee[defender_id]
    if way == ON_THE_SPOT:
        declarations.commit(referee, defender_id, FULL_DEFENCE)
        declarations.reveal(referee, defender_id)
        return []
    if way == BY_POINT:
        _abort(referee, defender_id)
        spend_willpower(referee, defender_id)
        said = f"{defender.name} spends Willpower and aborts to a defence."
        referee.tell(telling.about(defender, said))
        return [telling.about(defender, said, "aside")]
    note(referee, defender_id, abort_rolled=True)
    pool = Pool().plus(WILLPOWER, sheet_of(defender).willpower)
    label = f"{defender.name} rolls to abort"
    result, shown = reports.rolled(referee, defender, label, pool, pools.standard_difficulty())
    if result.successes:
        _abort(referee, defender_id)
        said = "passes the Willpower roll and aborts to a defence"
    else:
        said = f"{'botches' if result.botch else 'fails'} the Willpower roll to abort"
    referee.tell(telling.about(defender, f"{defender.name} {said}."), shown)
    return [shown]


def _point_closed(defender: Fighter) -> str:
    ledger = ledger_of(defender)
    if any(slot.live and slot.action.normal and slot.action.willpower for slot in ledger.slots):
        return ""  # that point comes back with the action that is given up
    return legal.willpower_closed(defender)


def _abort(referee: Referee, defender_id: str) -> None:
    """Trade the normal actions for a full defence. Extra and reflexive ones are kept."""
    declarations.reveal(referee, defender_id, "Given up:")
    slots = ledger_of(referee[defender_id]).slots
    drop(referee, defender_id, [i for i, slot in enumerate(slots) if slot.action.normal])
    defender = referee[defender_id]
    note(referee, defender_id, slots=(*ledger_of(defender).slots, Slot(FULL_DEFENCE.actions[0])))
    note(referee, defender_id, step=None)
    declared = defender.declared or Declared(FULL_DEFENCE, "", defender.owner, revealed=True)
    referee.update(defender_id, declared=replace(declared, summary="aborts to a full defence"))
