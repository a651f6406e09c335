"""From characters to fighters."""

from collections.abc import Container, Iterable, Sequence
from itertools import count, product
from string import ascii_uppercase

from encounters.keys import new_slug
from encounters.models import Character, Entrant
from rules import names
from rules.state import Fighter, Side

MOST_COPIES = 30


def usual_side(character: Character) -> Side:
    return Side.FOES if character.npc else Side.PARTY


def fighters_for(entrants: Iterable[Entrant], present: Sequence[Fighter] = ()) -> list[Fighter]:
    """One of a character is the character itself. More than one of an NPC are copies."""
    taken = {fighter.name for fighter in present}
    known = names.known(present)
    ids = {fighter.id for fighter in present}
    fighters = []
    for entrant in entrants:
        character = entrant.character
        passing = character.pk is None
        hidden = entrant.hidden and character.npc
        # A visible one is named as if those whom the players have not met were not there.
        namesakes = taken if hidden else known
        copy = passing or (character.npc and (entrant.count > 1 or character.slug in ids))
        marked = character.npc and (entrant.count > 1 or character.name in namesakes)
        group = new_slug() if entrant.grouped and entrant.count > 1 else ""
        mark = _lettered if hidden else names.numbered
        for _ in range(entrant.count if marked else 1):
            name = mark(character.name, namesakes) if marked else character.name
            taken.add(name)
            namesakes.add(name)
            fighters.append(
                Fighter(
                    new_slug() if copy else character.slug,
                    name,
                    character.sheet,
                    Side(entrant.side),
                    npc=character.npc,
                    copy=copy,
                    group=group,
                    asks=not (group or character.quick),
                    hidden=hidden,
                    unmet=hidden,
                    lettered=hidden and marked,
                    surprised=entrant.surprised,
                )
            )
    return fighters


def _lettered(name: str, taken: Container[str]) -> str:
    """Hidden copies take letters, so that they leave no gap in the visible ones' numbers."""
    marks = ("".join(mark) for size in count(1) for mark in product(ascii_uppercase, repeat=size))
    return next(free for mark in marks if (free := f"{name} {mark}") not in taken)
