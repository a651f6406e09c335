"""One Tactical fighter's round, and how they stand from one round to the next."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace

from rules import supplied
from rules.data import Data
from rules.geometry import Point
from rules.referee import Referee
from rules.state import Fighter, State
from rules.tactical.actions import Step
from rules.tactical.budget import Budget
from rules.tactical.equipment import FISTS, Carried, Style, Weapon
from rules.tactical.sheet import ARMS, Sheet

FOUND = "*"  # the key of an improvised weapon, whatever the GM calls it


class Posture(StrEnum):
    STANDING = "standing"
    CROUCHED = "crouched"
    PRONE = "prone"


class Position(StrEnum):
    BEHIND = "behind"
    IN_FRONT = "in front"
    SHIELDING = "shielding"


class Follow(Data, frozen=True):
    """It lasts from round to round, but does nothing in one until it is `paid` for."""

    target: str
    position: Position
    movements: int
    gap: float = 0  # with no battlefield
    paid: bool = False
    gone: float = 0  # yards, this round
    seen: bool = False


class Rig(StrEnum):
    BROKEN = "broken"
    WORKS_ONCE = "works once"
    USELESS = "useless"
    REPAIRED = "repaired"


class Device(Data, frozen=True):
    name: str
    as_new: int
    structure: int
    state: Rig = Rig.BROKEN
    successes: int = 0
    rolls: int = 0


class Stance(Data, frozen=True):
    """What carries over from round to round."""

    posture: Posture = Posture.STANDING
    hands: tuple[str, str] = ("", "")  # the good one, then the off hand
    dropped: tuple[str, ...] = ()
    jammed: tuple[str, ...] = ()
    found: Weapon | None = None
    aiming_at: str = ""
    aim: int = 0
    acquired: str = ""
    grappling: str = ""
    immobilised: bool = False
    follow: Follow | None = None
    sprints: int = 0  # rounds running, before this one
    bleeding: int = 0  # rounds since the last point
    devices: tuple[Device, ...] = ()
    lying_at: dict[str, Point] = {}  # those of the dropped that fell on a battlefield


class Ledger(Data, supplied.Ledger, frozen=True, tag="tactical"):
    stance: Stance = Stance()
    budget: Budget = Budget()
    steps: tuple[Step, ...] = ()  # declared, and still to come
    instant: Step | None = None  # the one of them that is binding
    stepwise: bool = False  # the player wants to be asked before each
    dodging: bool = False
    defenses_applied: int = 0
    willpower_spent: bool = False
    speed_change: int = 0
    moves: int = 0
    sprint_tried: bool = False
    sprinted: bool = False
    sprang: bool = False
    improvised_freely: bool = False
    assessed_freely: int = 0
    held_off_from: str = ""  # whom a follower in front kept this fighter from reaching
    owes_stamina_roll: bool = False  # to stay conscious, for a turn that was skipped


def first_stance(sheet: Sheet) -> Stance:
    ready = (
        w.name
        for w in sheet.weapons
        if w.carried is Carried.IN_HAND and w.style is not Style.UNARMED
    )
    good, off = ("" if arm in sheet.limbs else next(ready, "") for arm in ARMS)
    return Stance(Posture.PRONE if sheet.lame else Posture.STANDING, (good, off))


def sheet_of(fighter: Fighter) -> Sheet:
    assert isinstance(fighter.sheet, Sheet)
    return fighter.sheet


def ledger_of(fighter: Fighter) -> Ledger:
    assert isinstance(fighter.ledger, Ledger)
    return fighter.ledger


def stance_of(fighter: Fighter) -> Stance:
    return ledger_of(fighter).stance


def noted(fighter: Fighter, **changes: object) -> Fighter:
    return replace(fighter, ledger=replace(ledger_of(fighter), **changes))


def posed(fighter: Fighter, **changes: object) -> Fighter:
    return noted(fighter, stance=replace(stance_of(fighter), **changes))


def note(referee: Referee, fighter_id: str, **changes: object) -> Fighter:
    return referee.put(noted(referee[fighter_id], **changes))


def pose(referee: Referee, fighter_id: str, **changes: object) -> Fighter:
    return referee.put(posed(referee[fighter_id], **changes))


def with_willpower_spent(fighter: Fighter, points: int = 1) -> Fighter:
    """With the round's one point spent or, for -1, given back."""
    sheet = sheet_of(fighter)
    sheet = replace(sheet, willpower_spent=max(sheet.willpower_spent + points, 0))
    return noted(replace(fighter, sheet=sheet), willpower_spent=points > 0)


def willpower_closed(fighter: Fighter) -> str:
    if ledger_of(fighter).willpower_spent:
        return "Only one Willpower point can be spent in a round."
    return "" if sheet_of(fighter).willpower_points else "There are no Willpower points left."


def without_steps(fighter: Fighter, given_up: Iterable[Step]) -> Fighter:
    """A Willpower point declared for one of them comes back."""
    steps = list(ledger_of(fighter).steps)
    for step in given_up:
        steps.remove(step)
        if step.willpower:
            fighter = with_willpower_spent(fighter, -1)
    return noted(fighter, steps=tuple(steps))


def weapons(fighter: Fighter) -> dict[str, Weapon]:
    """By key: the sheet's, an improvised one, and bare hands."""
    owned = {weapon.name: weapon for weapon in sheet_of(fighter).weapons}
    if found := stance_of(fighter).found:
        owned[FOUND] = found
    owned.setdefault(FISTS.name, FISTS)
    return owned


def in_hand(fighter: Fighter) -> dict[str, Weapon]:
    owned = weapons(fighter)
    return {key: owned[key] for key in stance_of(fighter).hands if key in owned}


def at_hand(fighter: Fighter) -> dict[str, Weapon]:
    """What the fighter can attack with as they are."""
    natural = {k: w for k, w in weapons(fighter).items() if w.style is Style.UNARMED}
    return in_hand(fighter) | natural


def put_away(fighter: Fighter, key: str) -> Fighter:
    hands = tuple("" if held == key else held for held in stance_of(fighter).hands)
    return posed(fighter, hands=hands)


def let_go(fighter: Fighter, key: str, at: Point | None = None) -> Fighter:
    """A weapon in hand falls there, or else at the fighter's feet."""
    return laid_down(fighter, key, at or fighter.at) if key in in_hand(fighter) else fighter


def laid_down(fighter: Fighter, key: str, at: Point | None) -> Fighter:
    fighter = picked_up(put_away(fighter, key), key)
    stance = stance_of(fighter)
    lying_at = stance.lying_at | ({key: at} if at else {})
    return posed(fighter, dropped=(*stance.dropped, key), lying_at=lying_at)


def picked_up(fighter: Fighter, key: str) -> Fighter:
    stance = stance_of(fighter)
    dropped = tuple(other for other in stance.dropped if other != key)
    lying_at = {other: at for other, at in stance.lying_at.items() if other != key}
    return posed(fighter, dropped=dropped, lying_at=lying_at)


def grappler(state: State, fighter: Fighter) -> Fighter | None:
    """Whom the fighter is grappling. It ends by itself when either falls, hides or leaves."""
    other = state.find(stance_of(fighter).grappling)
    if other is None or stance_of(other).grappling != fighter.id:
        return None
    return other if all(f.visible and f.standing for f in (fighter, other)) else None
