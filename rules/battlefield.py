"""Distance and movement, for any rule set. With no battlefield, moves are only told in yards."""

from rules.geometry import Goal, Point, Reach
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State

REACH = 2  # yards: close combat, and point-blank range
ARMS_LENGTH = 1.5  # where a move towards somebody stops
SPOT, ELSEWHERE = "spot", "elsewhere"


def place_of(state: State, fighter: Fighter) -> Point | None:
    return fighter.at if state.battlefield else None


def distance(state: State, one: Fighter, other: Fighter) -> float | None:
    """None with no battlefield: the form then asks for the range."""
    here, there = place_of(state, one), place_of(state, other)
    return here.distance(there) if here and there else None


def within(state: State, one: Fighter, other: Fighter, yards: float = REACH) -> bool:
    """With no battlefield, everybody is."""
    return (distance(state, one, other) or 0) <= yards


def reach_of(state: State, fighter: Fighter, yards: float) -> Reach | None:
    here = place_of(state, fighter)
    return Reach(here, yards) if here else None


def goals(state: State, fighter: Fighter) -> tuple[Option, ...]:
    """Where the fighter can head, enemies first. `read_goal` reads a key back."""
    others = [f for f in state.fighters if f.visible and f.id != fighter.id]
    others.sort(key=lambda other: other.side == fighter.side)
    return (
        *(Option(f"to:{other.id}", f"Towards {other.name}") for other in others),
        *(Option(f"from:{other.id}", f"Away from {other.name}") for other in others),
        Option(SPOT, "To a spot on the map")
        if state.battlefield
        else Option(ELSEWHERE, "Elsewhere"),
    )


def key_of(goal: Goal) -> str:
    if goal.fighter:
        return f"{'from' if goal.away else 'to'}:{goal.fighter}"
    return SPOT if goal.spot else ELSEWHERE


def read_goal(key: str, spot: str = "", field: str = "") -> Goal:
    way, _, fighter_id = key.partition(":")
    if fighter_id:
        return Goal(fighter_id, away=way == "from")
    return Goal(spot=Point.read(spot, field)) if key == SPOT else Goal()


def check_goal(state: State, fighter: Fighter, goal: Goal, field: str = "") -> None:
    if all(option.key != key_of(goal) for option in goals(state, fighter)):
        lost = "That fighter is not there." if goal.fighter else "Say where."
        spot = (
            " Tap the map or pick from the list." if state.battlefield else " Pick from the list."
        )
        raise Refused(lost + spot, field)


def heading(state: State, goal: Goal) -> str:
    """Words to follow "moves", with their leading space. A spot is never put into words."""
    other = state.find(goal.fighter)
    if other is None or not other.visible:
        return ""
    return f" {'away from' if goal.away else 'towards'} {other.name}"


def travel(state: State, fighter: Fighter, goal: Goal, yards: float) -> tuple[Point | None, float]:
    """Where a move of at most that many yards ends, and how far that is."""
    here = place_of(state, fighter)
    if here is None:
        return None, yards
    other = state.find(goal.fighter)
    there = goal.spot or (place_of(state, other) if other and other.visible else None)
    if there is None:
        return here, 0
    if goal.away:
        return here.towards(there, -yards), yards
    gone = max(min(yards, here.distance(there) - (0 if goal.spot else ARMS_LENGTH)), 0)
    return here.towards(there, gone), gone
