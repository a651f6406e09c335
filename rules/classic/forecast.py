"""The exact odds of a whole attack: the roll, the defence, damage and soak.

It reads the target's sheet and sealed declaration, so it is for the GM alone.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from rules import conditions
from rules.classic import defence, health, obstacles, opponents, pools, strikes
from rules.classic.actions import Move
from rules.classic.drafts import Prospect
from rules.classic.house import house_of
from rules.classic.ledger import ledger_of, sheet_of
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.reports import conditioned
from rules.classic.rolls import STANDARD, spread
from rules.data import Data
from rules.state import Fighter, State


class Throw(Data, frozen=True):
    """One of the four rolls."""

    pool: int = 0
    difficulty: int = STANDARD
    specialty: bool = False
    willpower: bool = False
    ones_subtract: bool = True

    def chances(self, more: int = 0) -> Iterator[tuple[int, float]]:
        """Each number of successes, with its chance."""
        pool = self.pool + more
        chances = spread(pool, self.difficulty, self.specialty, self.ones_subtract)
        return enumerate(chances, self.willpower and pool > 0)


class Forecast(Data, frozen=True):
    wound: float  # the chance of at least one level
    mean: float  # levels, counting misses as none


@lru_cache(maxsize=4096)
def forecast(attack: Throw, guard: Throw, damage: Throw, soak: Throw, halved: bool) -> Forecast:
    """`damage` is the pool that one success gives."""
    rolled: defaultdict[int, float] = defaultdict(float)
    for margin, chance in _margins(dict(attack.chances()), guard).items():
        for successes, then in damage.chances(margin - 1):
            rolled[successes] += chance * then
    unsoaked = _margins(rolled, soak).items()
    levels = [(count // 2 if halved else count, chance) for count, chance in unsoaked]
    return Forecast(sum(p for count, p in levels if count), sum(count * p for count, p in levels))


def of_attack(state: State, prospect: Prospect) -> tuple[Forecast, Move | None] | None:
    """With the declared defence that it would meet. None for what does no damage."""
    attacker, action = prospect.fighter, prospect.action
    target = strikes.target_of(state, action)
    if action.move is not Move.ATTACK or target is None:
        return None
    if not manoeuvre_of(strikes.weapon_of(attacker, action)).harms:
        return None
    house, sheet = house_of(state), sheet_of(target)
    hit = strikes.hit_by(attacker, action, target)
    damage = strikes.damage_pool(state, attacker, action, 1).total
    soaks = conditions.modified(health.soak_pool(sheet, hit.harm, hit.chimerical), target, "soak")
    soak = 0 if hit.unsoakable else soaks.total
    guard, move = _guard(state, prospect, target)
    secret = partial(conditions.in_secret, attacker)
    odds = forecast(
        Throw(
            prospect.pool.total + secret("dice"),
            prospect.difficulty + secret("difficulty"),
            action.specialty,
            action.willpower,
        ),
        guard,
        Throw(damage, ones_subtract=house.ones_subtract_damage),
        Throw(soak, ones_subtract=house.ones_subtract_soak),
        health.halves(sheet, hit.harm),
    )
    return odds, move


def _guard(state: State, prospect: Prospect, target: Fighter) -> tuple[Throw, Move | None]:
    attacker = prospect.fighter
    weapon = strikes.weapon_of(attacker, prospect.action)
    guard = defence.guard_against(target, attacker.id, weapon)
    ambush = attacker.hidden and not attacker.grants_defence
    if guard is None or ambush or not obstacles.can_defend(state, target):
        return Throw(), None
    action = ledger_of(target).slots[guard.index].action
    fighters = tuple(attacker if f.id == attacker.id else f for f in state.fighters)
    supposed = replace(state, fighters=fighters)
    difficulty = opponents.harder(pools.standard_difficulty(), supposed, target, action)
    pool, difficulty = conditioned(target, defence.guard_pool(target, guard), difficulty)
    return Throw(pool.total, difficulty.total, action.specialty, action.willpower), guard.move


def _margins(chances: dict[int, float], against: Throw) -> dict[int, float]:
    """The chance of each margin above 0."""
    margins: defaultdict[int, float] = defaultdict(float)
    for less, then in against.chances():
        for successes, chance in chances.items():
            if successes > less:
                margins[successes - less] += chance * then
    return margins
