"""Shapes that the rule sets' declaration forms share, and reading them back."""

from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from django.http import QueryDict

from rules import battlefield
from rules.data import Data
from rules.geometry import Goal, Reach
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State

E = TypeVar("E", bound=StrEnum)


class Select(Data, frozen=True):
    """Drawn by `forms/selects.jinja`."""

    name: str
    label: str
    options: tuple[Option, ...]
    chosen: str


class GoalField(Data, frozen=True):
    """Where to move: a list and, on a battlefield, a spot. Drawn by `forms/selects.jinja`."""

    select: Select
    spot: str
    reach: Reach | None


def named(fighters: Iterable[Fighter], chosen: str, suffix: str = "") -> tuple[Option, ...]:
    """A choice that has fallen or gone stays as a nameless one, so nobody else is picked for it."""
    return keeping(tuple(Option(f.id, f.name + suffix) for f in fighters), chosen)


def keeping(options: tuple[Option, ...], chosen: str) -> tuple[Option, ...]:
    gone = chosen and all(option.key != chosen for option in options)
    return (Option(chosen, "Pick another"), *options) if gone else options


def trait_selects(
    name: str, label: str, none: str, traits: Iterable[str], chosen: tuple[str, ...]
) -> tuple[Select, Select]:
    """A pool of up to two traits, which `read_traits` reads back."""
    options = tuple(Option(trait, trait.title()) for trait in traits)
    first, second, *_ = (*chosen, "", "")
    return (
        Select(f"{name}-1", label, (Option("", none), *options), first),
        Select(f"{name}-2", "Plus", (Option("", "Nothing"), *options), second),
    )


def read_traits(data: QueryDict, name: str) -> tuple[str, ...]:
    return tuple(filter(None, (data.get(f"{name}-1", ""), data.get(f"{name}-2", ""))))


def goal_field(state: State, fighter: Fighter, name: str, goal: Goal, yards: float) -> GoalField:
    reach = battlefield.reach_of(state, fighter, yards)
    chosen = battlefield.SPOT if reach and not goal.fighter else battlefield.key_of(goal)
    select = Select(name, "Where", keeping(battlefield.goals(state, fighter), chosen), chosen)
    return GoalField(select, str(goal.spot or ""), reach)


def read_goal(data: QueryDict, name: str) -> Goal:
    """A spot that is missing or unreadable is no goal, which `check_goal` then asks for."""
    with suppress(Refused):
        return battlefield.read_goal(data.get(name, ""), data.get(f"{name}-spot", ""))
    return Goal()


def member(kind: type[E], typed: str) -> E:
    try:
        return kind(typed)
    except ValueError:
        raise Refused("That is not one of the form’s choices.") from None
