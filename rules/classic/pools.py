"""Which dice an action rolls, and at what difficulty."""

from collections.abc import Iterable

from rules.classic.actions import BREAKING_FREE, DEFENCES, Action, Move
from rules.classic.arms import parrying_weapon, weapons
from rules.classic.equipment import ABILITY_FOR
from rules.classic.ledger import Ledger, Stage
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.rolls import STANDARD
from rules.classic.sheet import Sheet
from rules.pools import Pool


def is_close_attack(sheet: Sheet, action: Action) -> bool:
    return action.move is Move.ATTACK and not weapons(sheet)[action.weapon].ranged


def less_hindrances(pool: Pool, sheet: Sheet, *, wounds: bool, armour: bool) -> Pool:
    if wounds:
        pool = pool.plus(sheet.level.name, -sheet.level.penalty)
    return pool.plus(sheet.armour.name, -sheet.armour.penalty) if armour and sheet.armour else pool


def trait_pool(sheet: Sheet, traits: Iterable[str], ledger: Ledger) -> Pool:
    """Traits, Potence and unspent Celerity, less wounds and armour. Willpower ignores wounds."""
    traits = tuple(traits)
    pool = Pool()
    for trait in traits:
        pool = pool.plus(
            trait.title(), sheet.willpower if trait == "willpower" else sheet.rating(trait)
        )
    if "strength" in traits:
        pool = pool.plus("Potence", sheet.potence)
    for power in sheet.powers:
        if power.quickens and "dexterity" in traits:
            bought = sum(slot.action.power == power.name for slot in ledger.slots)
            pool = pool.plus(power.name, max(power.most - bought, 0))
    wounds = not ledger.ignoring_wounds and traits != ("willpower",)
    return less_hindrances(pool, sheet, wounds=wounds, armour="dexterity" in traits)


def defence_pool(sheet: Sheet, defence: Move, ledger: Ledger) -> Pool:
    dodge = "dodge" if sheet.rating("dodge") else "athletics"
    ability = {Move.DODGE: dodge, Move.BLOCK: "brawl", Move.PARRY: "melee"}[defence]
    return trait_pool(sheet, ("dexterity", ability), ledger)


def defences(sheet: Sheet) -> list[Move]:
    return [move for move in DEFENCES if move is not Move.PARRY or parrying_weapon(sheet)]


def best_defence(sheet: Sheet, among: Iterable[Move], ledger: Ledger) -> Move | None:
    return max(among, key=lambda move: defence_pool(sheet, move, ledger).total, default=None)


def base_pool(sheet: Sheet, action: Action, ledger: Ledger) -> Pool:
    """The pool that a split compares: before any dice from the weapon or the situation."""
    if action.move is Move.ATTACK:
        weapon = weapons(sheet)[action.weapon]
        traits = (manoeuvre_of(weapon).attribute, ABILITY_FOR[weapon.style])
        return trait_pool(sheet, traits, ledger)
    if not action.rolls:
        return Pool()
    if not action.defends:
        breaking = action.move is Move.BREAK_FREE
        return trait_pool(sheet, BREAKING_FREE if breaking else action.traits, ledger)
    defence: Move | None = action.move
    if action.move is Move.FULL_DEFENCE:
        defence = action.using or best_defence(sheet, defences(sheet), ledger)
    return defence_pool(sheet, defence or Move.DODGE, ledger)


def shared_pool(sheet: Sheet, actions: Iterable[Action], ledger: Ledger) -> Pool:
    """The dice that a split shares out: the lowest of its actions' pools."""
    return min((base_pool(sheet, action, ledger) for action in actions), key=lambda p: p.total)


def share(sheet: Sheet, ledger: Ledger, index: int) -> int | None:
    """The dice that a split's action has now; None for an action that is not in a split.

    If the pool has shrunk, the loss comes off the dice not yet rolled, last declared first.
    """
    split = {i: slot for i, slot in enumerate(ledger.slots) if slot.action.dice}
    if index not in split:
        return None
    left = shared_pool(sheet, (slot.action for slot in split.values()), ledger).total
    left -= sum(slot.rolled for slot in split.values() if slot.stage is Stage.USED)
    left -= sum(slot.action.dice for i, slot in split.items() if i < index and slot.live)
    return max(0, min(split[index].action.dice, left))


def action_pool(sheet: Sheet, ledger: Ledger, index: int) -> Pool:
    action = ledger.slots[index].action
    pool = base_pool(sheet, action, ledger)
    if (dice := share(sheet, ledger, index)) is not None:
        pool = pool.plus("Rest of the split", dice - pool.total)
    return pool


def standard_difficulty() -> Pool:
    return Pool().plus("Standard", STANDARD)


def at_new_target(difficulty: Pool, action: Action) -> Pool:
    return difficulty if action.power else difficulty.plus("New target", 1, public=True)


def initiative_rating(sheet: Sheet) -> Pool:
    pool = Pool().plus("Wits", sheet.rating("wits"))
    if sheet.initiative is None:
        pool = pool.plus("Dexterity", sheet.rating("dexterity"))
    else:
        pool = pool.plus("Initiative", sheet.initiative)
    for power in sheet.powers:
        pool = pool.plus(power.name, power.most * power.quickens)
    return less_hindrances(pool, sheet, wounds=True, armour=True)
