"""What one fighter knows of a fight. The autopilot judges from this, and never from the state."""

from collections.abc import Hashable

from rules.model.base import Data
from rules.model.state import Fighter, Options

USUAL_LIFE = 7  # the empty boxes of somebody whose track cannot be seen


class Threat(Data, frozen=True, order=True):
    """An attack as an onlooker knows it. `weapon` is blank unless it is one of the listed ones."""

    ranged: bool
    weapon: str = ""


class Aim(Data, frozen=True):
    """An attack in a declaration."""

    target: str
    threat: Threat


class Sighting(Data, frozen=True):
    """What can be told of somebody else by looking, and by reading their declaration."""

    life: int = USUAL_LIFE  # empty boxes, as far as can be told
    pose: Hashable = None  # the rule set's own: posture, cover, and a defence that has been read
    aims: tuple[Aim, ...] | None = ()  # their attacks to come; None if those cannot be read
    habit: Threat | None = None  # how they were last seen to attack
    harmless: bool = False  # something that everybody sees keeps them from attacking


UNSTUDIED = Sighting()


class Enemy(Data, frozen=True):
    """A visible enemy who is standing. One who is `first` has a turn before this fighter's."""

    id: str
    name: str
    yards: float | None
    seen: Sighting = UNSTUDIED
    first: bool = False


class Picture(Data, frozen=True, gc=True):
    """`me` has none of the conditions that the GM keeps secret. `place` is among its own side."""

    me: Fighter
    options: Options
    enemies: tuple[Enemy, ...]
    allies: int  # visible and standing
    lost_allies: int  # down or fled
    place: int
    round: int
