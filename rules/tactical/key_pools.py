"""The numbers that the GM reads at a glance: two attacks, Defense, armour and Speed."""

from rules.engine import conditions
from rules.model.conditions import Stat
from rules.model.display import KeyPool
from rules.model.pools import Pool
from rules.model.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import attack_pools
from rules.tactical.declaration.types import Action, Do
from rules.tactical.ledger import at_hand, sheet_of

MOST_ATTACKS = 2


def of(state: State, fighter: Fighter) -> list[KeyPool]:
    attacks = (_attack(fighter, key) for key in list(at_hand(fighter))[:MOST_ATTACKS])
    dodge = pools.dodge_value(fighter, sheet_of(fighter).defense)
    defense = pools.defense_value(state, fighter)
    return [
        *attacks,
        KeyPool("Defense", defense, f"Dodge {dodge}", "What it takes from the next attack."),
        _armour(fighter),
        KeyPool("Speed", pools.stride(state, fighter), "yards", "What one Movement covers."),
    ]


def _attack(fighter: Fighter, key: str) -> KeyPool:
    action = Action(Do.ATTACK, how=key)
    weapon = attack_pools.weapon_of(fighter, action)
    pool = attack_pools.pool_at_a_glance(fighter, action, known=False)
    return KeyPool(weapon.name, max(pool.total, 0), weapon.harm, pool.explained)


def _armour(fighter: Fighter) -> KeyPool:
    general = ballistic = conditions.modified(Pool(), fighter, Stat.SOAK)
    if worn := sheet_of(fighter).armour:
        general = general.plus(worn.name, worn.general)
        ballistic = ballistic.plus(worn.name, worn.ballistic)
    note = f"{max(ballistic.total, 0)} ballistic"
    return KeyPool("Armour", max(general.total, 0), note, general.explained)
