"""An attack's arithmetic: its range, its pool, and what the target takes from it."""

from rules import battlefield
from rules.geometry import in_yards
from rules.pools import Pool
from rules.state import Fighter, State
from rules.tactical import follow, pools
from rules.tactical.actions import AIMED_AT, BURSTS, RANGE_PENALTY, Band, Do, Step
from rules.tactical.equipment import COVERS, FISTS, ROLLS_WITH, Armour, Style, Weapon
from rules.tactical.house import house_of
from rules.tactical.ledger import Posture, ledger_of, sheet_of, stance_of, weapons
from rules.wounds import Harm

PRONE_DICE = OFF_HAND = ALL_OUT = 2


def weapon_of(fighter: Fighter, step: Step) -> Weapon:
    return FISTS if step.do is Do.GRAPPLE else weapons(fighter).get(step.how, FISTS)


def band_of(state: State, attacker: Fighter, step: Step, target: Fighter) -> Band | None:
    """The battlefield decides it, or else the form did. None is out of reach."""
    weapon = weapon_of(attacker, step)
    yards = battlefield.distance(state, attacker, target)
    if yards is None:
        return Band.POINT_BLANK if weapon.style.close else step.band
    limits = {Band.POINT_BLANK: battlefield.REACH}
    if not weapon.style.close:
        limits |= {Band.SHORT: weapon.short, Band.MEDIUM: weapon.medium, Band.LONG: weapon.long}
    return next((band for band, limit in limits.items() if yards <= limit), None)


def out_of_reach(state: State, attacker: Fighter, step: Step, target: Fighter) -> str:
    band, weapon = band_of(state, attacker, step, target), weapon_of(attacker, step)
    if band is None:
        yards = in_yards(battlefield.distance(state, attacker, target) or 0)
        return (
            f"{target.name} is {yards} away, out of {'reach' if weapon.style.close else 'range'}."
        )
    if band is Band.LONG and stance_of(attacker).acquired != target.id:
        return f"At long range, {target.name} must first be acquired."
    if weapon.style.close and ledger_of(attacker).held_off_from == target.id:
        return f"A follower keeps {attacker.name} from {target.name}."
    return ""


def meets_defense(weapon: Weapon, band: Band) -> bool:
    return not weapon.style.shot or band is Band.POINT_BLANK


def own_pool(state: State, attacker: Fighter, step: Step, target: Fighter, band: Band) -> Pool:
    """All that the attacker knows of it: everything but Defense, armour and an unseen shield."""
    weapon, stance = weapon_of(attacker, step), stance_of(attacker)
    pool = pools.trait_pool(sheet_of(attacker), ROLLS_WITH[weapon.style])
    pool = pool.plus(weapon.name, weapon.dice).plus("Improvised", -weapon.makeshift)
    if weapon.style is not Style.UNARMED and step.how == stance.hands[1]:
        pool = pool.plus("Off hand", -OFF_HAND)
    pool = pool.plus("All-out", ALL_OUT * step.all_out, public=True)
    if step.part:
        pool = pool.plus(step.part.capitalize(), -AIMED_AT[step.part][0], public=True)
    posture = stance_of(target).posture
    prone = PRONE_DICE * (posture is Posture.PRONE)
    pool = pool.plus("Prone target", prone if band is Band.POINT_BLANK else -prone, public=True)
    if weapon.style.close:
        return pool
    pool = pool.plus("Aim", stance.aim * (stance.aiming_at == target.id))
    pool = pool.plus(f"{band.capitalize()} range", -RANGE_PENALTY[band], public=True)
    pool = pool.plus("Burst", BURSTS[step.burst].dice, public=True)
    pool = pool.plus("Several targets", -(len(step.also) + 1) * bool(step.also), public=True)
    crouch = house_of(state).crouch_penalty * (posture is Posture.CROUCHED)
    cover = "Crouched target" if crouch > step.concealment else "Concealment"
    return pool.plus(cover, -max(crouch, step.concealment), public=True)


def armour_met(target: Fighter, step: Step) -> Armour | None:
    """An aimed attack gets past armour that does not cover the part. A hold needs no gap."""
    armour = sheet_of(target).armour
    if armour is None or step.do is Do.GRAPPLE:
        return None
    return armour if not step.part or AIMED_AT[step.part][1] in COVERS[armour.covers] else None


def resistance(state: State, weapon: Weapon, step: Step, target: Fighter, defense: int) -> Pool:
    """What the target takes from the attack, as negative terms. It is the target's secret."""
    pool = Pool().plus("Defense", -defense)
    if armour := armour_met(target, step):
        pool = pool.plus(armour.name, -(armour.ballistic if weapon.style.shot else armour.general))
    if not weapon.style.close and follow.shielded(state, target):
        pool = pool.plus("Shielded", -house_of(state).shield_penalty)
    return pool


def harm_of(weapon: Weapon, step: Step, target: Fighter) -> Harm:
    armour = armour_met(target, step)
    softened = sheet_of(target).vampire or (armour is not None and armour.bulletproof)
    bullets = weapon.style is Style.GUN and weapon.harm is Harm.LETHAL
    return Harm.BASHING if bullets and softened else weapon.harm
