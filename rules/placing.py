"""Switching the battlefield on, and putting fighters on it."""

from itertools import count

from rules import telling
from rules.geometry import Point
from rules.log import Part
from rules.referee import Referee
from rules.state import Battlefield, Fighter, Side, State

COLUMNS = {Side.PARTY: 6, Side.FOES: 12, Side.RIVALS: 20, Side.BYSTANDERS: 26}
HIDDEN_COLUMN = 16
SPACING, FILE = 3, 6  # yards between two fighters, and fighters in a column


def set_battlefield(referee: Referee, battlefield: Battlefield | None) -> None:
    before = referee.state.battlefield
    referee.change(battlefield=battlefield)
    place_newcomers(referee)
    said = "changes" if before and battlefield else "lays out" if battlefield else "puts away"
    referee.tell(telling.public(f"The GM {said} the battlefield.", "quiet"))


def place_newcomers(referee: Referee) -> None:
    if referee.state.battlefield:
        for fighter in referee.state.fighters:
            if fighter.at is None:
                referee.update(fighter.id, at=_free_place(referee.state, fighter))


def place(referee: Referee, fighter: Fighter, at: Point) -> Part:
    referee.update(fighter.id, at=at)
    return telling.private(fighter, f"The GM moves {fighter.name} on the battlefield.")


def _free_place(state: State, fighter: Fighter) -> Point:
    """The side's next empty place. A visible fighter never steps around a hidden one."""
    taken = {f.at for f in state.fighters if not f.left and f.hidden == fighter.hidden}
    column = HIDDEN_COLUMN if fighter.hidden else COLUMNS[fighter.side]
    backwards = -1 if fighter.side is Side.PARTY else 1
    places = (
        Point(column + backwards * 2 * (n // FILE), 4 + SPACING * (n % FILE)) for n in count()
    )
    return next(place for place in places if place not in taken)
