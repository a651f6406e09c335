"""What a rule set's demo is made from."""

from dataclasses import dataclass

from rules.supplied import Sheet


@dataclass(frozen=True)
class Part:
    """`initiative_die` is fixed for the first round, so that a demo always opens the same way."""

    name: str
    sheet: Sheet
    initiative_die: int
    npc: bool = False


@dataclass(frozen=True)
class Demo:
    title: str
    cast: tuple[Part, ...]
