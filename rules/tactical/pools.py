"""Pools, Defense and Speed."""

from collections.abc import Iterable

from rules.pools import Pool
from rules.state import Fighter, State
from rules.tactical.equipment import Style
from rules.tactical.house import house_of
from rules.tactical.ledger import Posture, grappler, in_hand, ledger_of, sheet_of, stance_of
from rules.tactical.sheet import SKILL_NAMES, SKILLS, Merit, Sheet

WILLPOWER_DICE, WILLPOWER_DEFENSE = 3, 2


def trait_pool(sheet: Sheet, traits: Iterable[str]) -> Pool:
    pool = Pool()
    for trait in traits:
        if trait in SKILL_NAMES and not sheet.rating(trait):
            pool = pool.plus(f"No {trait.title()}", -3 if trait in SKILLS["Mental"] else -1)
        pool = pool.plus(trait.title(), sheet.rating(trait))
    return pool.plus("Wounds", -sheet.penalty)


def initiative_rating(sheet: Sheet) -> Pool:
    return trait_pool(sheet, ("dexterity", "composure")).plus(
        "Modifier", sheet.modifiers.initiative
    )


def dodge_value(fighter: Fighter) -> int:
    sheet = sheet_of(fighter)
    armed = any(weapon.style is Style.MELEE for weapon in in_hand(fighter).values())
    values = [2 * (sheet.defense + sheet.defense_boon)]
    if Merit.BRAWLING_DODGE in sheet.merits:
        values.append(sheet.defense + sheet.rating("brawl"))
    if Merit.WEAPONRY_DODGE in sheet.merits and armed:
        values.append(sheet.defense + sheet.rating("weaponry"))
    return max(values)


def can_defend(state: State, fighter: Fighter) -> bool:
    pinned = stance_of(fighter).immobilised and grappler(state, fighter)
    return fighter.alert and not pinned


def defense_value(state: State, fighter: Fighter) -> int:
    """What the fighter's Defense would take from the next attack."""
    sheet, ledger = sheet_of(fighter), ledger_of(fighter)
    if not ledger.budget.defended or not can_defend(state, fighter):
        return 0
    full = dodge_value(fighter) if ledger.dodging else sheet.defense + sheet.defense_boon
    return max(full - ledger.defenses_applied, 0)


def stride(state: State, fighter: Fighter) -> int:
    """The yards that one Movement covers."""
    sheet, ledger, house = sheet_of(fighter), ledger_of(fighter), house_of(state)
    speed = max(sheet.speed + ledger.speed_change, 0)
    if grappler(state, fighter):
        return 0
    if sheet.lame:
        return min(speed, house.lame_speed)
    if ledger.stance.posture is Posture.PRONE:
        return min(speed, house.prone_speed)
    return (
        speed * house.crouched_speed // 100 if ledger.stance.posture is Posture.CROUCHED else speed
    )
