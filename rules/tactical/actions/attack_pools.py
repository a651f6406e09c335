"""An attack's arithmetic: its range, its pool, and what the target takes from it."""

from functools import lru_cache

from rules.engine import battlefield, conditions
from rules.model.base import Data, remembered_by_value, replace
from rules.model.conditions import Stat
from rules.model.geometry import REACH, in_yards
from rules.model.pools import NO_DICE, Pool
from rules.model.state import Fighter, State
from rules.model.wounds import Harm
from rules.tactical import pools
from rules.tactical.actions import keeping_up, rolling
from rules.tactical.character.equipment import COVERS, FISTS, ROLLS_WITH, Armour, Style, Weapon
from rules.tactical.character.sheet import Sheet
from rules.tactical.declaration.types import AIMED_AT, BURSTS, RANGE_PENALTY, Action, Band, Do
from rules.tactical.house_rules import house_of
from rules.tactical.ledger import (
    FOUND,
    Posture,
    Stance,
    in_hand,
    ledger_of,
    sheet_of,
    stance_of,
    weapons,
)

PRONE_DICE = OFF_HAND = ALL_OUT = 2
GRAPPLE = Do.GRAPPLE  # in Python 3.11, looking up an enum's member takes as long as three calls


class Impact(Data, frozen=True):
    """How an attack meets its target, whatever is rolled. It is the target's secret."""

    tags: tuple[str, ...]  # the attack's, with "armoured" if it meets any armour
    harm: Harm
    protection: Pool  # the armour that is worn, and what powers and forms give


def weapon_of(fighter: Fighter, action: Action) -> Weapon:
    if action.do is GRAPPLE:
        return FISTS
    owned = weapons(fighter) if action.how == FOUND else sheet_of(fighter).usual_weapons
    return owned.get(action.how, FISTS)


def other_hand(fighter: Fighter, action: Action) -> str:
    """The key of a second weapon in hand, if it is of the same sort as the attack's."""
    held = in_hand(fighter)
    alike = (k for k, w in held.items() if action.how in held and w.style is held[action.how].style)
    return next((key for key in alike if key != action.how), "")


def off_handed(fighter: Fighter, action: Action) -> bool:
    in_off_hand = action.how == stance_of(fighter).hands[1]
    return in_off_hand and weapon_of(fighter, action).style is not Style.UNARMED


def tags_of(fighter: Fighter, action: Action) -> tuple[str, ...]:
    """What a power's `only` can ask of an attack."""
    weapon, grapple = weapon_of(fighter, action), action.do is GRAPPLE
    two_weapons = all(stance_of(fighter).hands) and bool(other_hand(fighter, action))
    return _tags(weapon, grapple, action.part, off_handed(fighter, action), two_weapons)


@lru_cache(maxsize=1024)
def _tags(
    weapon: Weapon, grapple: bool, part: str, off_hand: bool, two_weapons: bool
) -> tuple[str, ...]:
    flags = {
        "close" if weapon.style.close else "ranged": True,
        "grapple": grapple,
        "aimed" if part else "unaimed": True,
        part: part,
        "off hand": off_hand,
        "two weapons": two_weapons,
    }
    # A "Wooden stake" is a stake, but a "Gun butt" is no gun.
    name = weapon.name.lower()
    words = (word for word in (name, *name.split()) if word not in list(Style))
    held = (tag for tag, holds in flags.items() if holds)
    return ("attack", *ROLLS_WITH[weapon.style], weapon.style, *words, *held)


def band_of(state: State, attacker: Fighter, action: Action, target: Fighter) -> Band | None:
    """The battlefield decides it, or else the form did. None is out of reach."""
    weapon = weapon_of(attacker, action)
    yards = battlefield.distance(state, attacker, target)
    if yards is None:
        return Band.POINT_BLANK if weapon.style.close else action.band
    limits = {Band.POINT_BLANK: REACH}
    if not weapon.style.close:
        limits |= {Band.SHORT: weapon.short, Band.MEDIUM: weapon.medium, Band.LONG: weapon.long}
    return next((band for band, limit in limits.items() if yards <= limit), None)


def last_band(attacker: Fighter, target: str, otherwise: Band) -> Band:
    """With no battlefield, the range last declared for a target, if it can still be shot at."""
    stance = stance_of(attacker)
    band = stance.bands.get(target, otherwise)
    return Band.SHORT if band is Band.LONG and stance.acquired != target else band


def out_of_reach(state: State, attacker: Fighter, action: Action, target: Fighter) -> str:
    band = band_of(state, attacker, action, target)
    if band is None:
        yards = in_yards(battlefield.distance(state, attacker, target) or 0)
        limit = "reach" if weapon_of(attacker, action).style.close else "range"
        return f"{target.name} is {yards} away, out of {limit}."
    if band is Band.LONG and stance_of(attacker).acquired != target.id:
        return f"At long range, {target.name} must first be acquired."
    if ledger_of(attacker).held_off_from == target.id and weapon_of(attacker, action).style.close:
        return f"A follower keeps {attacker.name} from {target.name}."
    return ""


def ambushes(attacker: Fighter) -> bool:
    return attacker.hidden and not attacker.grants_defence


def meets_defense(weapon: Weapon, band: Band) -> bool:
    return not weapon.style.shot or band is Band.POINT_BLANK


def weapon_pool(attacker: Fighter, action: Action) -> Pool:
    """The dice for that weapon in that hand, whoever the target is."""
    pool = _with_weapon(sheet_of(attacker), weapon_of(attacker, action))
    return pool.plus("Off hand", -OFF_HAND) if off_handed(attacker, action) else pool


@remembered_by_value
def _with_weapon(sheet: Sheet, weapon: Weapon) -> Pool:
    pool = pools.trait_pool(sheet, ROLLS_WITH[weapon.style])
    return pool.plus(weapon.name, weapon.dice).plus("Improvised", -weapon.makeshift)


def pool_at_a_glance(attacker: Fighter, action: Action, *, known: bool) -> Pool:
    """`weapon_pool` with the attacker's conditions; with `known`, only those that they know of."""
    pool, tags = weapon_pool(attacker, action), tags_of(attacker, action)
    return conditions.modified(pool, attacker, Stat.DICE, tags, known=known)


def usual_dice(sheet: Sheet, weapon: Weapon) -> int:
    """What a plain attack in the good hand starts from, as the sheet's player knows it."""
    tags = _tags(weapon, grapple=False, part="", off_hand=False, two_weapons=False)
    return max(conditions.openly(_with_weapon(sheet, weapon), sheet, Stat.DICE, tags).total, 0)


def own_pool(state: State, attacker: Fighter, action: Action, target: Fighter, band: Band) -> Pool:
    """All that the attacker knows of it: everything but Defense, armour and an unseen shield."""
    weapon, stance = weapon_of(attacker, action), stance_of(attacker)
    pool = weapon_pool(attacker, action).plus("All-out", ALL_OUT * action.all_out, public=True)
    if action.part:
        pool = pool.plus(action.part.capitalize(), -AIMED_AT[action.part][0], public=True)
    if exposed := exposure(state, weapon, action, band, stance_of(target)).terms:
        pool = Pool(pool.terms + exposed)
    if weapon.style.close:
        return pool
    pool = pool.plus("Aim", stance.aim * (stance.aiming_at == target.id))
    pool = pool.plus(f"{band.capitalize()} range", -RANGE_PENALTY[band], public=True)
    pool = pool.plus("Burst", BURSTS[action.burst].dice, public=True)
    several = len(action.also) + 1 if action.also and action.burst else 0
    return pool.plus("Several targets", -several, public=True)


def final_pool(
    own: Pool, attacker: Fighter, action: Action, target: Fighter, impact: Impact | None
) -> Pool:
    """With both fighters' conditions. With no `impact`, only as far as the attacker can know."""
    tags, known = (impact.tags, False) if impact else (tags_of(attacker, action), True)
    pool = rolling.boosted(own, attacker, action, tags, known=known)
    return rolling.veiled(conditions.against(pool, target, Stat.DICE, tags, known=known))


def exposure(state: State, weapon: Weapon, action: Action, band: Band, target: Stance) -> Pool:
    """What the target's posture, cover and concealment add to the attack."""
    if target.posture is Posture.STANDING and not (target.cover or action.concealment):
        return NO_DICE
    prone = PRONE_DICE if target.posture is Posture.PRONE else 0
    pool = Pool().plus("Prone target", prone if band is Band.POINT_BLANK else -prone, public=True)
    if weapon.style.close:
        return pool
    # Ruling: these are three ways to be hard to see, so only the best of them counts.
    hidden_by = {
        "Cover": target.cover,
        "Concealment": action.concealment,
        "Crouched target": house_of(state).crouch_penalty * (target.posture is Posture.CROUCHED),
    }
    best = max(hidden_by, key=hidden_by.__getitem__)
    return pool.plus(best, -hidden_by[best], public=True)


def exposures(
    state: State, weapon: Weapon, action: Action, band: Band, target: Fighter
) -> dict[Posture, int]:
    """The same in dice, for each posture."""
    stances = (replace(stance_of(target), posture=posture) for posture in Posture)
    return {s.posture: exposure(state, weapon, action, band, s).total for s in stances}


def armour_met(target: Fighter, action: Action) -> Armour | None:
    """An aimed attack gets past armour that does not cover the part. A grapple ignores it."""
    armour = sheet_of(target).armour
    if armour is None or action.do is GRAPPLE:
        return None
    return armour if not action.part or AIMED_AT[action.part][1] in COVERS[armour.covers] else None


def impact_of(attacker: Fighter, action: Action, target: Fighter) -> Impact:
    weapon, armour = weapon_of(attacker, action), armour_met(target, action)
    tags, harm, protection = tags_of(attacker, action), weapon.harm, NO_DICE
    if armour:
        worn = armour.ballistic if weapon.style.shot else armour.general
        protection = protection.plus(armour.name, worn)
        if armour.bulletproof and weapon.style is Style.GUN and harm is Harm.LETHAL:
            harm = Harm.BASHING
    harm = conditions.harm_done(harm, attacker, target, tags)
    if action.do is not GRAPPLE:
        protection = conditions.modified(protection, target, Stat.SOAK, (*tags, harm))
    if protection.total > 0:
        return Impact((*tags, "armoured"), harm, protection)
    return Impact(tags, harm, NO_DICE)


def resistance(state: State, weapon: Weapon, target: Fighter, impact: Impact, defense: int) -> Pool:
    """What the target takes from the attack, as negative terms. It is the target's secret."""
    pool = NO_DICE.plus("Defense", -defense)
    for part in impact.protection.terms:
        pool = pool.plus(part.label, -part.value)
    if not weapon.style.close and keeping_up.shielded(state, target):
        pool = pool.plus("Shielded", -house_of(state).shield_penalty)
    return pool
