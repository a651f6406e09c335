"""What a rule set's demo is made from."""

from dataclasses import dataclass
from pathlib import Path

from rules.commands import DoNow
from rules.geometry import Point
from rules.supplied import Sheet


@dataclass(frozen=True)
class Part:
    """`initiative_die` is fixed for the first round, so that a demo always opens the same way."""

    name: str
    sheet: Sheet
    initiative_die: int
    npc: bool = False
    at: Point | None = None


@dataclass(frozen=True)
class Demo:
    title: str
    cast: tuple[Part, ...]
    picture: Path | None = None
    yards_wide: int = 0
    props: tuple[tuple[str, DoNow], ...] = ()  # what is done for the part of each name
