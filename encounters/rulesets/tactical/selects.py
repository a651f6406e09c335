"""The choices on one step of the declaration form. `fighter` is as they are just before it."""

from collections.abc import Iterator

from encounters.forms import power_choices
from encounters.forms.choices import Detail, Select, keeping, named, trait_selects
from encounters.forms.targets import Chooser, Targets
from encounters.forms.tiles import Tiles
from encounters.rulesets.tactical import action_tiles, explanations
from rules.engine.targets import standing_others
from rules.model.base import replace
from rules.model.display import Option
from rules.model.geometry import in_yards
from rules.model.powers import Power
from rules.model.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import attack_pools, attack_rows
from rules.tactical.actions.table import ACTIONS, spec_of
from rules.tactical.character.sheet import TRAITS, Limb
from rules.tactical.declaration import legal, uses
from rules.tactical.declaration.types import (
    AIMED_AT,
    BURSTS,
    MOST_CONCEALMENT,
    STRIKES,
    Action,
    Band,
    Do,
)
from rules.tactical.ledger import sheet_of
from rules.text import counted


def main(who: Chooser, index: int, action: Action) -> Iterator[Tiles | Targets | Select]:
    """How, and at whom. A list with nothing to pick is left out, and the step's error says why."""
    state, fighter = who.state, who.fighter
    spec, power = spec_of(fighter, action), uses.power_of(sheet_of(fighter), action)
    if "attack" in spec.fields and who.detail is not Detail.LINE:
        yield action_tiles.choice_of_weapon(fighter, index, action)
    elif ways := tuple(spec.ways(state, fighter)) if spec.ways else ():
        yield Select(f"{index}-how", "How", keeping(ways, action.how), action.how, spread=True)
    targets = spec.targets(state, fighter) if spec.targets else ()
    if targets or spec.target_optional:
        measured = targets if state.battlefield and action.do in STRIKES else ()
        yield who.targets(
            f"{index}-target",
            targets,
            action.target,
            nobody="No target" if spec.target_optional else "",
            too_far={t.id for t in measured if not attack_pools.band_of(state, fighter, action, t)},
            spread=power is not None and power_choices.has_choices(power),
        )
    if action.do is Do.DISABLE_LIMB:
        limbs = tuple(Option(limb, limb.capitalize()) for limb in Limb)
        yield Select(f"{index}-part", "Limb", limbs, action.part, spread=True)


def details(state: State, fighter: Fighter, index: int, action: Action) -> Iterator[Select]:
    """What is always on show under those."""
    if "attack" in spec_of(fighter, action).fields:
        yield from _attack_details(state, fighter, index, action)
    else:
        yield from _pools(fighter, index, action)
    if power := uses.power_of(sheet_of(fighter), action):
        yield from _power_lists(state, fighter, index, power, action)


def more(fighter: Fighter, index: int, action: Action) -> Iterator[Select]:
    """What waits behind an attack's More."""
    if action.do is Do.ATTACK:
        parts = (Option(part, part.capitalize(), f"−{n}") for part, (n, _) in AIMED_AT.items())
        options = (Option("", "Anywhere"), *parts)
        rule = explanations.AIMED_AT
        yield Select(f"{index}-part", "Aimed at", options, action.part, True, rule=rule)
    if not attack_pools.weapon_of(fighter, action).style.close:
        covers = (Option(str(n), f"−{n}" if n else "None") for n in range(MOST_CONCEALMENT + 1))
        chosen, rule = str(action.concealment), explanations.CONCEALMENT
        yield Select(f"{index}-concealment", "Concealment", tuple(covers), chosen, True, rule=rule)


def movements(state: State, fighter: Fighter, index: int, action: Action) -> Select:
    stride = pools.stride(state, fighter)
    counts = range(1, legal.MOST_MOVEMENTS + 1)
    options = tuple(Option(str(n), f"×{n}", f"{n * stride} yd") for n in counts)
    return Select(f"{index}-movements", "Movements", options, str(action.times), spread=True)


def _power_lists(
    state: State, fighter: Fighter, index: int, power: Power, action: Action
) -> Iterator[Select]:
    """The further targets leave out the first, and stop at as many as there are blows for."""
    full = len(action.also) >= uses.further_targets(sheet_of(fighter), action)
    for found in power_choices.selects(state, fighter, index, power, uses.choice_of(action)):
        if found.ticked is None:
            yield found
        elif others := [option for option in found.options if option.key != action.target]:
            closed = "No more targets." if full else ""
            yield replace(found, options=tuple(replace(other, closed=closed) for other in others))


def _attack_details(state: State, fighter: Fighter, index: int, action: Action) -> Iterator[Select]:
    weapon = attack_pools.weapon_of(fighter, action)
    if not weapon.style.close and not state.battlefield:
        limits = zip(Band, (2, weapon.short, weapon.medium, weapon.long), strict=True)
        bands = tuple(Option(band, band.capitalize(), in_yards(n)) for band, n in limits)
        yield Select(f"{index}-band", "Range", bands, action.band, True, rule=explanations.RANGE)
    if weapon.automatic:
        bursts = tuple(
            Option(
                key,
                f"{key.capitalize()} +{b.dice}" if key else "None",
                counted(b.rounds, "round"),
                attack_rows.short_of_rounds(weapon, b) if key else "",
            )
            for key, b in BURSTS.items()
        )
        yield Select(f"{index}-burst", "Burst", bursts, action.burst, True, rule=explanations.BURST)
    room = BURSTS.get(action.burst, BURSTS[""]).targets - 1
    for n, chosen in enumerate((*action.also, "")[:room]):
        taken = {action.target, *action.also} - {chosen}
        others = (other for other in standing_others(state, fighter) if other.id not in taken)
        options = (Option("", "Nobody"), *named(others, chosen))
        yield Select(f"{index}-also-{n}", "Also at", options, chosen)


def _pools(fighter: Fighter, index: int, action: Action) -> Iterator[Select]:
    fields = ACTIONS[action.do].fields
    if "traits" in fields:
        own = sheet_of(fighter).trait_names()
        yield from trait_selects(f"{index}-trait", "Pool", "No roll", own, action.traits)
    if "resist" in fields and action.target and action.traits:
        yield from trait_selects(f"{index}-resist", "Resisted by", "Nothing", TRAITS, action.resist)
