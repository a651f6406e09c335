"""The shapes of what one viewer is shown. They hold only what that viewer may know."""

from typing import Literal

from rules.data import Data
from rules.geometry import Point
from rules.log import Told
from rules.plans import Plan
from rules.prompts import Kind
from rules.shapes import Blank, Health, Meter, Option
from rules.state import Battlefield, Mode, Phase, Side

Status = Literal[
    "", "deciding", "ready", "sealed", "known", "next", "acting", "done", "lost", "out"
]


class Clock(Data, frozen=True):
    ruleset: str
    mode: Mode
    phase: Phase
    round: int
    seconds: int


class Row(Data, frozen=True, cache_hash=True):
    """A fighter in the order. `doing` is their declaration, for a viewer who may read it."""

    id: str
    name: str
    side: Side
    initiative: int | None
    health: Health
    meters: tuple[Meter, ...]
    badges: tuple[str, ...]
    status: Status
    doing: str
    mine: bool
    hidden: bool
    down: bool


class Choice(Data, frozen=True):
    """A prompt that the viewer can answer, unless it is `barred`."""

    token: str
    kind: Kind
    fighter: str
    name: str
    due: bool
    options: tuple[Option, ...]
    text: str
    detail: str
    blanks: tuple[Blank, ...]
    barred: str
    hidden: bool


class Now(Data, frozen=True):
    """What happens now, and whether it is the viewer's move."""

    headline: str
    detail: str = ""
    yours: bool = False


class Sealed(Data, frozen=True):
    """A declaration that is not yet revealed, and that the viewer may read."""

    name: str
    summary: str
    note: str
    mine: bool


class Desk(Data, frozen=True):
    """A fighter for whom the viewer can declare. `readers` would see the declaration."""

    fighter: str
    name: str
    token: str
    due: bool
    early: bool  # it would be kept as a ready plan
    readers: str
    plan: Plan | None
    plan_summary: str
    objection: str
    group: str  # the desks of a group are answered together


class Marker(Data, frozen=True):
    id: str
    name: str
    side: Side
    at: Point
    mine: bool
    hidden: bool
    down: bool
    busy: bool


class Scene(Data, frozen=True):
    """The battlefield. `distances` are from a player's first fighter to the nearest others."""

    battlefield: Battlefield
    markers: tuple[Marker, ...]
    distances: tuple[tuple[str, float], ...]


class View(Data, frozen=True):
    clock: Clock
    rows: tuple[Row, ...]
    now: Now
    choices: tuple[Choice, ...]
    cards: tuple[Told, ...]
    sealed: tuple[Sealed, ...]
    desks: tuple[Desk, ...]
    scene: Scene | None
