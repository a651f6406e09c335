"""The sums of one attack. The roll, the form's odds and the GM's forecast all use these."""

from rules import battlefield
from rules.classic import arms, holds, modifiers, pools
from rules.classic.actions import Action
from rules.classic.damage import Hit
from rules.classic.equipment import Band, Style, Weapon
from rules.classic.house import house_of
from rules.classic.ledger import ledger_of, sheet_of, stance_of
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.modifiers import Called, Modifier
from rules.classic.sheet import Kind
from rules.pools import Pool
from rules.state import Fighter, State
from rules.wounds import Harm


def weapon_of(attacker: Fighter, action: Action) -> Weapon:
    return arms.weapons(sheet_of(attacker))[action.weapon]


def target_of(state: State, action: Action) -> Fighter | None:
    """A draft may name anybody, and must show nothing of one who is hidden."""
    target = state.find(action.target)
    return target if target and target.visible else None


def band_of(state: State, attacker: Fighter, action: Action) -> Band:
    """By the distance on a battlefield, and otherwise as declared."""
    target, weapon = target_of(state, action), weapon_of(attacker, action)
    yards = battlefield.distance(state, attacker, target) if target else None
    if yards is None:
        return action.band
    if yards <= battlefield.REACH:
        return Band.POINT_BLANK
    return Band.LONG if 0 < weapon.range < yards else Band.IN_RANGE


def attack_roll(state: State, attacker: Fighter, index: int) -> tuple[Pool, Pool]:
    """The pool and the difficulty, before multiple opponents and the GM's adjustment."""
    ledger = ledger_of(attacker)
    action = ledger.slots[index].action
    weapon = weapon_of(attacker, action)
    pool = pools.action_pool(sheet_of(attacker), ledger, index).plus(weapon.name, weapon.accuracy)
    if weapon.ranged and ledger.stance.aiming_at == action.target:
        pool = pool.plus("Aim", ledger.stance.aim)
    difficulty = Pool().plus(weapon.name, weapon.difficulty)
    for modifier in _situation(state, attacker, action):
        pool = pool.plus(modifier.label, modifier.dice, public=True)
        difficulty = difficulty.plus(modifier.label, modifier.difficulty, public=True)
    return pool, difficulty


def damage_pool(state: State, attacker: Fighter, action: Action, successes: int) -> Pool:
    sheet, weapon, pool = sheet_of(attacker), weapon_of(attacker, action), Pool()
    if weapon.style is not Style.GUN:
        wounds = house_of(state).wounds_weaken_damage and not ledger_of(attacker).ignoring_wounds
        pool = pool.plus("Strength", sheet.rating("strength")).plus("Potence", sheet.potence)
        pool = pools.less_hindrances(pool, sheet, wounds=wounds, armour=False)
    called = modifiers.CALLED_SHOTS[action.called]
    pool = pool.plus(weapon.name, weapon.damage).plus(called.label, called.damage, public=True)
    return pool.plus("Extra successes", successes - 1, public=True)


def hit_by(attacker: Fighter, action: Action, target: Fighter) -> Hit:
    weapon = weapon_of(attacker, action)
    deed = f"{manoeuvre_of(weapon).verb} {target.name}"
    return hit_with(attacker, weapon, target, deed, action)


def hit_with(
    source: Fighter, weapon: Weapon, victim: Fighter, deed: str, action: Action | None = None
) -> Hit:
    """The kind of harm that this weapon does to this victim."""
    sheet, harm = sheet_of(victim), weapon.harm
    to_the_head = action is not None and action.called in (Called.HEAD, Called.EYE)
    bullet = weapon.style is Style.GUN and harm is Harm.LETHAL
    if bullet and sheet.kind is Kind.VAMPIRE and not to_the_head:
        harm = Harm.BASHING
    burns = weapon.silver and sheet.shifted
    chimerical = weapon.chimerical or (action is not None and action.chimerical)
    return Hit(source.id, victim.id, Harm.AGGRAVATED if burns else harm, deed, chimerical, burns)


def _situation(state: State, attacker: Fighter, action: Action) -> list[Modifier]:
    target = target_of(state, action)
    found = [modifiers.ANGLES[action.angle], modifiers.CALLED_SHOTS[action.called]]
    if target and holds.holder_of(state, target):
        found.append(modifiers.HELD)
    if weapon_of(attacker, action).ranged:
        found += [modifiers.BANDS[band_of(state, attacker, action)], modifiers.FIRES[action.fire]]
        if target:
            # Ruling: lying down adds nothing to cover, which is always the better of the two.
            stance = stance_of(target)
            shelter = [modifiers.COVERS[stance.cover], *[modifiers.PRONE] * stance.prone]
            found.append(max(shelter, key=lambda modifier: modifier.difficulty))
    return found
