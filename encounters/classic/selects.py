"""The lists on one action of the declaration form."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from msgspec.structs import replace

from encounters.forms.choices import GoalField, Select, goal_field, keeping, named, trait_selects
from rules import battlefield
from rules.classic import arms, body, legal, modifiers, movement, offers, pools
from rules.classic.actions import Action, Declaration, Move
from rules.classic.equipment import Band, Weapon
from rules.classic.ledger import sheet_of
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.modifiers import Modifier
from rules.classic.sheet import USUAL_TRAITS
from rules.geometry import Goal, in_yards
from rules.shapes import Option
from rules.state import Fighter, State
from rules.words import dice_count, signed

E = TypeVar("E", bound=StrEnum)
FAVOURITE = "favourite"


def moves(fighter: Fighter, offered: list[offers.Offer], index: int, action: Action) -> Select:
    chosen = offers.key_of(action)
    listed = (o for o in offered if o.key == chosen or not (o.rare and o.closed))
    options = (
        *(Option(offer.key, offer.label, closed=offer.closed) for offer in listed),
        *(Option(f"{FAVOURITE}:{kept.name}", kept.name) for kept in sheet_of(fighter).favourites),
    )
    return Select(f"{index}-move", "Action", options, chosen)


def aim(state: State, fighter: Fighter, index: int, action: Action) -> tuple[Select, ...]:
    """Whom or what the action is about."""
    sheet, others = sheet_of(fighter), offers.targets(state, fighter)
    if action.move in offers.AIMED:
        options = tuple(Option(o.id, _with_distance(state, fighter, o)) for o in others)
        return (
            Select(f"{index}-target", "Target", keeping(options, action.target), action.target),
        )
    if action.move is Move.OTHER:
        options = (Option("", "No target"), *named(legal.subjects(state), action.target))
        return (Select(f"{index}-subject", "Target", options, action.target),)
    if action.move is Move.FULL_DEFENCE:
        only = (Option(move, f"Only {move}") for move in pools.defences(sheet))
        options = (Option("", "The best for each attack"), *only)
        return (Select(f"{index}-using", "Defence", options, action.using or ""),)
    if action.defends:
        options = (Option("", "The first attack"), *named(others, action.target, "’s attack"))
        return (Select(f"{index}-against", "Against", options, action.target),)
    if action.move is Move.COVER:
        options = tuple(Option(cover, m.label) for cover, m in modifiers.COVERS.items())
        return (Select(f"{index}-cover", "Cover", options, action.cover),)
    if action.move is Move.HEAL:
        counts = range(1, max(body.mendable(sheet), 1) + 1)
        options = tuple(Option(str(n), f"{n} level{'s' * (n > 1)}") for n in counts)
        return (Select(f"{index}-levels", "Levels", options, str(action.levels)),)
    return ()


def details(state: State, fighter: Fighter, index: int, action: Action) -> tuple[Select, ...]:
    """What is always on show under the action."""
    sheet = sheet_of(fighter)
    if action.move is Move.ATTACK:
        weapon = arms.weapons(sheet)[action.weapon]
        if weapon.ranged and not state.battlefield:
            return (Select(f"{index}-band", "Range", _bands(weapon), action.band),)
    if action.move is not Move.OTHER:
        return ()
    own = trait_selects(f"{index}-trait", "Pool", "No roll", sheet.trait_names(), action.traits)
    if not (action.target and action.traits):
        return own
    resist = trait_selects(f"{index}-resist", "Resisted by", "Nothing", USUAL_TRAITS, action.resist)
    return (*own, *resist)


def more(fighter: Fighter, index: int, action: Action) -> tuple[Select, ...]:
    """What waits behind More."""
    if action.move is not Move.ATTACK:
        return ()
    weapon, found = arms.weapons(sheet_of(fighter))[action.weapon], []
    if weapon.automatic:
        fires = _modifiers(f"{index}-fire", "Fire", modifiers.FIRES, action.fire)
        closed = (arms.too_few_rounds(weapon, [fire]) for fire in modifiers.FIRES)
        options = (replace(o, closed=why) for o, why in zip(fires.options, closed, strict=True))
        found.append(replace(fires, options=tuple(options)))
    if manoeuvre_of(weapon).harms:
        shots = modifiers.CALLED_SHOTS
        found.append(_modifiers(f"{index}-called", "Called shot", shots, action.called))
    return (*found, _modifiers(f"{index}-angle", "From the", modifiers.ANGLES, action.angle))


def goal(state: State, fighter: Fighter, index: int, action: Action) -> GoalField | None:
    if action.move not in movement.PACES:
        return None
    yards = movement.speed(sheet_of(fighter), action.move)
    return goal_field(state, fighter, f"{index}-goal", action.goal or Goal(), yards)


def step(state: State, fighter: Fighter, draft: Declaration) -> GoalField | None:
    """The half run. One that has become impossible stays, so that it can be taken back."""
    yards = movement.stride(state, fighter)
    travels = any(action.move in movement.PACES for action in draft.normal)
    if draft.step is None and (travels or not yards):
        return None
    field = goal_field(state, fighter, "step", draft.step or Goal(), yards)
    options = (Option("", "Stay put"), *field.select.options)
    label = f"Move first, up to {in_yards(yards)}"
    select = Select("step", label, options, field.select.chosen if draft.step else "")
    return GoalField(select, field.spot, field.reach if draft.step else None)


def _with_distance(state: State, fighter: Fighter, other: Fighter) -> str:
    yards = battlefield.distance(state, fighter, other)
    return other.name if yards is None else f"{other.name}, {yards:g} yd"


def _modifiers(name: str, label: str, table: Mapping[E, Modifier], chosen: E) -> Select:
    return Select(name, label, tuple(Option(k, _said(m)) for k, m in table.items()), chosen)


def _said(modifier: Modifier) -> str:
    effects = {
        f"+{dice_count(modifier.dice)}": modifier.dice,
        f"difficulty {signed(modifier.difficulty)}": modifier.difficulty,
        f"damage {signed(modifier.damage)}": modifier.damage,
    }
    said = ", ".join(effect for effect, size in effects.items() if size)
    return f"{modifier.label}: {said}" if said else modifier.label


def _bands(weapon: Weapon) -> tuple[Option, ...]:
    yards = weapon.range
    return (
        Option(Band.POINT_BLANK, "Within 2 yards"),
        Option(Band.IN_RANGE, f"Within {yards} yards" if yards else "Within range"),
        Option(Band.LONG, f"Up to {2 * yards} yards" if yards else "Up to twice the range"),
    )
