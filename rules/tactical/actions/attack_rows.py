"""The rows of the action table for attacking, grappling and aiming."""

import dataclasses
from functools import partial

from rules.engine.conditions import Purpose
from rules.engine.targets import standing_others
from rules.model.display import Option
from rules.model.state import Fighter, State
from rules.powers import choices, secrecy
from rules.powers.effects.extra import Extra
from rules.tactical.actions import attack_pools, gear
from rules.tactical.actions.attack import VERBS, attack
from rules.tactical.actions.spec import ActionSpec
from rules.tactical.character.equipment import ROLLS_WITH, Style, Weapon
from rules.tactical.character.sheet import Limb
from rules.tactical.declaration import uses
from rules.tactical.declaration.budget import INSTANT
from rules.tactical.declaration.types import BURSTS, Action, Burst, Do
from rules.tactical.ledger import (
    FOUND,
    at_hand,
    grappler,
    sheet_of,
    stance_of,
    with_stance,
)

MOST_AIM = 3


def _closed(state: State, fighter: Fighter, action: Action) -> str:
    weapon = attack_pools.weapon_of(fighter, action)
    if action.do is Do.DISABLE_LIMB and action.part not in list(Limb):
        return "Name an arm or a leg."
    if action.all_out and not weapon.style.close:
        return "Only a close attack can be all-out."
    if action.how in stance_of(fighter).jammed:
        return f"The {weapon.name.lower()} is jammed."
    burst = BURSTS[action.burst]
    if action.burst and not weapon.automatic:
        return "Only an automatic weapon fires bursts."
    if sentence := short_of_rounds(weapon, burst):
        return sentence
    if action.also:
        targets = (action.target, *action.also)
        most = max(burst.targets, 1 + uses.further_targets(sheet_of(fighter), action))
        if len(targets) > most or len(set(targets)) < len(targets):
            return f"That {'attack' if action.use else 'fire'} covers at most {most}, each once."
    return _power_closed(fighter, action) if action.use else ""


def short_of_rounds(weapon: Weapon, burst: Burst) -> str:
    if weapon.clip and not weapon.loaded:
        return "The gun is empty."
    if weapon.clip and weapon.loaded < burst.rounds:
        return f"That takes {burst.rounds} rounds, and the gun holds {weapon.loaded}."
    return ""


def _power_closed(fighter: Fighter, action: Action) -> str:
    power = uses.power_of(sheet_of(fighter), action)
    if power is None:
        return ""
    if action.all_out and power.costs_defense:
        return f"{power.name} sacrifices Defense already, so it cannot be all-out."
    single = action.burst or attack_pools.weapon_of(fighter, action).style is Style.THROWN
    if single and any(isinstance(effect, Extra) for effect in power.effects):
        return "No further attack follows a burst or a throw."
    tags = attack_pools.tags_of(fighter, action)
    return choices.closed(fighter, power, uses.choice_of(action).option, tags)


def _fired(state: State, fighter: Fighter, action: Action) -> Fighter:
    weapon = attack_pools.weapon_of(fighter, action)
    if not weapon.clip:
        return fighter
    return gear.with_fired(fighter, action.how, weapon.fired + BURSTS[action.burst].rounds)


def _says(state: State, fighter: Fighter, action: Action, *, own: bool = False) -> str:
    weapon, power = (
        attack_pools.weapon_of(fighter, action),
        uses.power_of(sheet_of(fighter), action),
    )
    names = " and ".join(f.name for f in map(state.find, (action.target, *action.also)) if f)
    armed = action.how == FOUND or weapon.style is not Style.UNARMED
    flags = {
        gear.weapon_name(fighter, action.how): armed,
        f"at the {action.part}": action.part,
        f"{action.burst} burst": action.burst,
        "all-out": action.all_out,
    }
    if power:
        flags[power.name] = own or not secrecy.veiled(fighter, power)
    details = ", ".join(flag for flag, on in flags.items() if on)
    said = f"{VERBS[weapon.style][0]} {names}"
    return f"{said} ({details})" if details else said


def _weapons(state: State, fighter: Fighter) -> list[Option]:
    return [Option(key, weapon.name) for key, weapon in at_hand(fighter).items()]


def _aimed(state: State, fighter: Fighter, action: Action) -> Fighter:
    stance = stance_of(fighter)
    rounds = stance.aim + 1 if stance.aiming_at == action.target else 1
    return with_stance(fighter, aiming_at=action.target, aim=min(rounds, MOST_AIM))


def _nothing_to_aim(state: State, fighter: Fighter, action: Action) -> str:
    close = all(weapon.style.close for weapon in at_hand(fighter).values())
    return "No ranged weapon is in hand." if close else ""


def _already_held(state: State, fighter: Fighter, action: Action) -> str:
    target = state[action.target]
    return f"{target.name} is already in a grapple." if grappler(state, target) else ""


ATTACK = ActionSpec(
    Do.ATTACK,
    "Attack",
    INSTANT,
    _says,
    _closed,
    _weapons,
    targets=standing_others,
    fields=("attack",),
    traits=lambda fighter, action: ROLLS_WITH[attack_pools.weapon_of(fighter, action).style],
    change=_fired,
    own_says=partial(_says, own=True),
    play=attack,
    purpose=Purpose.ATTACK,
)
DISABLE_LIMB = dataclasses.replace(ATTACK, do=Do.DISABLE_LIMB, label="Disable Limb")
GRAPPLE = ActionSpec(
    Do.GRAPPLE,
    "Grapple",
    INSTANT,
    "grabs at {target}",
    _already_held,
    targets=standing_others,
    traits=ROLLS_WITH[Style.UNARMED],
    play=attack,
    purpose=Purpose.ATTACK,
)
AIM = ActionSpec(
    Do.AIM,
    "Take Aim",
    INSTANT,
    "aims at {target}",
    _nothing_to_aim,
    targets=standing_others,
    change=_aimed,
)
