"""From characters to fighters."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase

from encounters.keys import new_slug
from encounters.models import Character, Entrant
from rules.state import Fighter, Side

MOST_COPIES = 30


def usual_side(character: Character) -> Side:
    return Side.FOES if character.npc else Side.PARTY


def fighters_for(entrants: Iterable[Entrant], present: Sequence[Fighter] = ()) -> list[Fighter]:
    """One of a character is the character itself. More than one of an NPC are numbered copies."""
    taken = {fighter.name for fighter in present}
    seen = {fighter.name for fighter in present if not fighter.hidden}
    ids = {fighter.id for fighter in present}
    fighters = []
    for entrant in entrants:
        character = entrant.character
        passing = character.pk is None
        hidden = entrant.hidden and character.npc
        # A number on a visible one would give away a hidden one of the same name.
        namesakes = taken if hidden else seen
        again = character.name in namesakes if passing else character.slug in ids
        copies = character.npc and (entrant.count > 1 or again)
        group = new_slug() if entrant.grouped and entrant.count > 1 else ""
        names = (f"{character.name} {mark}" for mark in _marks(hidden=hidden))
        for _ in range(entrant.count if copies else 1):
            name = next(name for name in names if name not in taken) if copies else character.name
            taken.add(name)
            fighters.append(
                Fighter(
                    new_slug() if copies else character.slug,
                    name,
                    character.sheet,
                    Side(entrant.side),
                    npc=character.npc,
                    copy=copies or passing,
                    group=group,
                    asks=not (group or character.quick),
                    hidden=hidden,
                    surprised=entrant.surprised,
                )
            )
    return fighters


def _marks(*, hidden: bool) -> Iterator[str]:
    """Hidden copies take letters, so that they leave no gap in the visible ones' numbers."""
    if not hidden:
        return map(str, count(1))
    return ("".join(mark) for size in count(1) for mark in product(ascii_uppercase, repeat=size))
