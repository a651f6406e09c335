"""A fighter's own powers and effects, for those who control the fighter."""

from collections.abc import Iterator
from typing import Any

from rules.engine import condition_words
from rules.model.amounts import Amount, settled
from rules.model.base import remembered, replace
from rules.model.conditions import Condition, Repeating, Status
from rules.model.state import Fighter, State
from rules.powers import any_time, sentence
from rules.powers.effects.base import EffectData
from rules.text import counted, some_of
from rules.view.types import AtHand, InEffect

MEANINGS = {
    Status.HELPLESS: "no actions or defences",
    Status.LOSES_ACTION: "the next action is lost",
    Status.CANNOT_ATTACK: "no attacks or hostile powers",
    Status.FLEEING: "can only move or defend",
    Status.BERSERK: "can only attack or move, with no wound penalty",
    Status.BURNING: "hurt each round until it is put out",
}


def at_hand(state: State, fighter: Fighter) -> AtHand:
    return AtHand(
        fighter.id,
        fighter.name,
        any_time.pool_buttons(fighter),
        tuple(any_time.shortcuts(state, fighter)),
        tuple(_in_effect(state, fighter)),
    )


def in_words(fighter: Fighter, condition: Condition, *, gm: bool) -> InEffect:
    """Only the GM reads the name of another's power, or the ratings behind what it repeats."""
    own = gm or condition.source == fighter.id
    name = (condition.power or condition.name) if own else condition.name
    changes = replace(condition, statuses=()).all_changes
    parts = [
        *(condition_words.change_in_words(c) for c in changes if c.by or c.how != "add" or c.harm),
        *(f"{w.name.lower()} for +{w.damage} {w.harm}" for w in condition.weapons),
        *(MEANINGS[s] if s == name else f"{s}: {MEANINGS[s]}" for s in condition.statuses),
    ]
    if condition.extra_actions:
        parts.append(counted(condition.extra_actions, "extra action"))
    if Status.BURNING not in condition.statuses:
        parts += (f"{_what_repeats(a) if own else 'acts'} each round" for a in condition.repeating)
    notes = {
        f"{counted(condition.rounds + condition.uncounted, 'round')} left": condition.rounds,
        f"{counted(condition.uses, 'use')} left": condition.uses,
        "GM only": condition.secret,
    }
    said = [", ".join(parts), *(note for note, applies in notes.items() if applies)]
    return InEffect(name, " · ".join(filter(None, said)))


def _what_repeats(again: Repeating) -> str:
    effect = again.effect
    assert isinstance(effect, EffectData)
    fields = {name: getattr(effect, name) for name in effect.__struct_fields__}
    numbers: dict[str, Any] = {
        name: settled(value, again.successes, again.chosen)
        for name, value in fields.items()
        if isinstance(value, Amount)
    }
    return replace(effect, **numbers).said()


def powers_in_words(fighter: Fighter) -> dict[str, str]:
    """By name. An inborn power that comes with a rating which the sheet lacks is left out."""
    sheet = fighter.current
    held = (
        power
        for power in sheet.all_powers.values()
        if power in sheet.powers or not power.rating or sheet.rating(power.rating)
    )
    return {power.name: sentence.with_what_it_leaves(power, sheet) for power in held}


@remembered
def _as_its_player_reads(fighter: Fighter, condition: Condition) -> InEffect:
    return in_words(fighter, condition, gm=False)


def _in_effect(state: State, fighter: Fighter) -> Iterator[InEffect]:
    sheet, kept_up = fighter.current, any_time.kept_up(state, fighter)
    for condition in sheet.permanent:
        if condition.name == sheet.present_form.name:
            yield _as_its_player_reads(fighter, condition)
    for condition in sheet.lasting:
        effect = _as_its_player_reads(fighter, condition)
        endable = condition.endable and condition.source == fighter.id
        yield replace(effect, ending=any_time.ending(condition.power)) if endable else effect
    for power, bearers in kept_up.items():
        if all(bearer.id != fighter.id for bearer in bearers):
            whom = some_of([bearer.name for bearer in bearers])
            yield InEffect(power, f"on {whom}", any_time.ending(power))
