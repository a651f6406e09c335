"""What the two rule sets' builders share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from encounters.forms.npcs import QuickSheet
from encounters.forms.sheets import MOST_ROWS
from encounters.importers.notes import Notes
from encounters.importers.vocabulary import ATTRIBUTES
from rules.classic.equipment import Weapon as ClassicWeapon
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.supplied import Sheet
from rules.tactical.equipment import Weapon as TacticalWeapon
from rules.words import listed

ORDINARY = 2

Weapon = TypeVar("Weapon", ClassicWeapon, TacticalWeapon)


def attributes(notes: Notes, names: Sequence[str]) -> dict[str, int]:
    if missing := [name.title() for name in names if name not in notes.ratings]:
        notes.guesses.append(f"Not given, so taken as {ORDINARY}: {listed(missing)}.")
    return {name: notes.value(name, ORDINARY) for name in names}


def is_ready_made(notes: Notes) -> bool:
    return "attack" in notes.ratings and not ATTRIBUTES & notes.ratings.keys()


def from_pools(notes: Notes, form: type[QuickSheet], traits: Mapping[str, str]) -> Sheet:
    """A quick NPC's sheet. `traits` names the rating that fills each of the form's fields."""
    usual = {name: field.initial for name, field in form.base_fields.items()}
    given = {name: notes.value(t) for name, t in traits.items() if t in notes.ratings}
    quick = form(usual | given)
    for name, errors in quick.errors.items():
        rating = notes.ratings[traits[name]]
        raise Refused(f"{rating.place}: {traits[name].title()} is {rating.value}. {errors[0]}")
    notes.guesses.append("It has pools and no Attributes, so its traits were worked backwards.")
    if missing := [f"{t.title()} {usual[name]}" for name, t in traits.items() if name not in given]:
        notes.guesses.append(f"Not given, so taken as usual: {listed(missing)}.")
    return quick.sheet()


def leave_out_others(notes: Notes, used: Iterable[str]) -> None:
    kept = set(used)
    others = [(t, r) for t, r in notes.ratings.items() if t not in kept and r.value]
    notes.left_out[:0] = [f"{trait.title()} {rating.written}" for trait, rating in others]


def points_and_rating(notes: Notes, trait: str) -> tuple[int, int]:
    """People write both 4/6 and 6/4, and the points are never the larger."""
    rating = notes.ratings[trait]
    numbers = (rating.value, *rating.more)
    if rating.value > min(numbers):
        said = f"{trait.title()} {rating.written}"
        notes.guesses.append(f"{said} was read as {min(numbers)} points left of {max(numbers)}.")
    return min(numbers), max(numbers)


def told_apart(notes: Notes, weapons: Sequence[Weapon]) -> tuple[Weapon, ...]:
    """As many as a sheet holds. A second Knife is Knife 2."""
    kept: dict[str, Weapon] = {}
    for weapon in weapons[:MOST_ROWS]:
        name, number = weapon.name, 1
        while name.casefold() in kept:
            number += 1
            name = f"{weapon.name[: LONGEST_LABEL - 3].strip()} {number}"
        kept[name.casefold()] = replace(weapon, name=name)
    notes.left_out += [weapon.name for weapon in weapons[MOST_ROWS:]]
    return tuple(kept.values())


def rated(traits: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name.title()}\N{NO-BREAK SPACE}{rating}" for name, rating in traits)
