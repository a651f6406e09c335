"""A Tactical fighter's ledger for the round, and the stance that carries over to the next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, TypedDict, Unpack

from rules.engine import battlefield
from rules.engine.referee import Referee
from rules.model import ruleset_types
from rules.model.base import Data, remembered_by_value, replace, varied
from rules.model.display import IN_THE_OPEN, CoverLevel
from rules.model.geometry import Point
from rules.model.sheet import WILLPOWER
from rules.model.state import Fighter, State
from rules.powers import prices
from rules.tactical.character.equipment import Carried, Style, Weapon
from rules.tactical.character.sheet import ARMS, Sheet
from rules.tactical.declaration import uses
from rules.tactical.declaration.budget import Budget
from rules.tactical.declaration.types import Action, Band

COVER_LEVELS = (
    IN_THE_OPEN,
    CoverLevel(1, "Light cover", "in light cover", "Shots at −1"),
    CoverLevel(2, "Partial cover", "in partial cover", "Shots at −2"),
    CoverLevel(3, "Heavy cover", "in heavy cover", "Shots at −3"),
)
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
    gap: float = 0  # yards; a battlefield measures it instead
    paid: bool = False
    gone: float = 0  # yards, this round
    seen: bool = False  # others have watched it happen
    came_from: Point | None = None  # before closing a gap, until the target next moves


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
    sprints: int = 0  # rounds in a row with a Sprint, before this one
    bleeding: int = 0  # rounds since a mark last turned aggravated
    devices: tuple[Device, ...] = ()
    lying_at: dict[str, Point] = {}  # where dropped weapons fell, on a battlefield
    bands: dict[str, Band] = {}  # with no battlefield, the range last declared for each target
    cover: int = 0  # the concealment that every shot at the fighter meets


class Ledger(Data, ruleset_types.Ledger, frozen=True, tag="tactical", rename={"actions": "steps"}):
    stance: Stance = Stance()
    budget: Budget = Budget()
    actions: tuple[Action, ...] = ()  # declared, and still to come
    instant: Action | None = None  # the declared action that needs the Instant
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
    spent: dict[str, int] = {}
    done: tuple[Action, ...] | None = None  # played since declaring; None if no count was kept
    turn_ended: bool = False

    def with_spent(self, spent: dict[str, int]) -> "Ledger":
        return replace(self, spent=spent)


class StanceUpdate(TypedDict, total=False):
    posture: Posture
    hands: tuple[str, str]
    dropped: tuple[str, ...]
    jammed: tuple[str, ...]
    found: Weapon | None
    aiming_at: str
    aim: int
    acquired: str
    grappling: str
    immobilised: bool
    follow: Follow | None
    sprints: int
    bleeding: int
    devices: tuple[Device, ...]
    lying_at: dict[str, Point]
    bands: dict[str, Band]
    cover: int


class LedgerUpdate(TypedDict, total=False):
    stance: Stance
    budget: Budget
    actions: tuple[Action, ...]
    instant: Action | None
    stepwise: bool
    dodging: bool
    defenses_applied: int
    willpower_spent: bool
    speed_change: int
    moves: int
    sprint_tried: bool
    sprinted: bool
    sprang: bool
    improvised_freely: bool
    assessed_freely: int
    held_off_from: str
    owes_stamina_roll: bool
    done: tuple[Action, ...] | None
    turn_ended: bool


def first_stance(sheet: Sheet) -> Stance:
    ready = (
        w.name
        for w in sheet.weapons
        if w.carried is Carried.IN_HAND and w.style is not Style.UNARMED
    )
    good, off = ("" if arm in sheet.limbs else next(ready, "") for arm in ARMS)
    return Stance(Posture.PRONE if sheet.lame else Posture.STANDING, (good, off))


if TYPE_CHECKING:

    class InPlay(Fighter, frozen=True):
        """A fighter whose ledger is known to be this rule set's, so a loop needs no `ledger_of`."""

        ledger: Ledger = Ledger()


# A fighter's parts, with this rule set's types. Nothing in a fight is called more often.
sheet_of: Callable[[Fighter], Sheet] = attrgetter("current")
ledger_of: Callable[[Fighter], Ledger] = attrgetter("ledger")
stance_of: Callable[[Fighter], Stance] = attrgetter("ledger.stance")
fighters_of: Callable[[State], Sequence["InPlay"]] = attrgetter("fighters")


def with_ledger(fighter: Fighter, **changes: Unpack[LedgerUpdate]) -> Fighter:
    return replace(fighter, ledger=replace(ledger_of(fighter), **changes))


def with_stance(fighter: Fighter, **changes: Unpack[StanceUpdate]) -> Fighter:
    ledger = ledger_of(fighter)
    stance = replace(ledger.stance, **changes)
    if stance == ledger.stance:
        return fighter
    return replace(fighter, ledger=replace(ledger, stance=stance))


def without_aim(fighter: Fighter) -> Fighter:
    stance = stance_of(fighter)
    return with_stance(fighter, aim=0, aiming_at="") if stance.aim or stance.aiming_at else fighter


def update_ledger(referee: Referee, fighter_id: str, **changes: Unpack[LedgerUpdate]) -> Fighter:
    fighter = referee[fighter_id]
    return referee.put(replace(fighter, ledger=replace(ledger_of(fighter), **changes)))


def update_stance(referee: Referee, fighter_id: str, **changes: Unpack[StanceUpdate]) -> Fighter:
    return referee.put(with_stance(referee[fighter_id], **changes))


def with_willpower_spent(fighter: Fighter, points: int = 1) -> Fighter:
    """With the round's one point spent or, for -1, given back."""
    sheet = sheet_of(fighter)
    sheet = varied(sheet, willpower_spent=max(sheet.willpower_spent + points, 0))
    return with_ledger(replace(fighter, sheet=sheet), willpower_spent=points > 0)


def willpower_closed(fighter: Fighter) -> str:
    ledger = ledger_of(fighter)
    if ledger.willpower_spent or ledger.spent.get(WILLPOWER):
        return "Only one Willpower point can be spent in a round."
    return "" if sheet_of(fighter).willpower_points else "There are no Willpower points left."


def without_actions(fighter: Fighter, given_up: Iterable[Action]) -> Fighter:
    """The fighter with these actions given up. What was paid for them comes back."""
    actions = list(ledger_of(fighter).actions)
    for action in given_up:
        actions.remove(action)
        fighter = refunded(fighter, action)
    return with_ledger(fighter, actions=tuple(actions))


def paid_for(fighter: Fighter, action: Action) -> Fighter:
    """With the Willpower point and the power's price, which go with the declaration."""
    if action.use:
        fighter = prices.paid(fighter, uses.bill(sheet_of(fighter), action))
    return with_willpower_spent(fighter) if action.willpower else fighter


def refunded(fighter: Fighter, action: Action) -> Fighter:
    fighter = prices.refunded(fighter, uses.bill(sheet_of(fighter), action))
    return with_willpower_spent(fighter, -1) if action.willpower else fighter


def weapons(fighter: Fighter) -> Mapping[str, Weapon]:
    """By key: the sheet's, any from a power or a form, an improvised one, and bare hands."""
    sheet, found = sheet_of(fighter), stance_of(fighter).found
    return sheet.weapons_with({FOUND: found}) if found else sheet.usual_weapons


def in_hand(fighter: Fighter) -> dict[str, Weapon]:
    owned = weapons(fighter)
    return {key: owned[key] for key in stance_of(fighter).hands if key in owned}


def at_hand(fighter: Fighter) -> Mapping[str, Weapon]:
    """What the fighter can attack with as they are."""
    stance = stance_of(fighter)
    return _at_hand(sheet_of(fighter), stance.hands, stance.found)


@remembered_by_value
def _at_hand(sheet: Sheet, hands: tuple[str, str], found: Weapon | None) -> Mapping[str, Weapon]:
    owned = sheet.weapons_with({FOUND: found} if found else {})
    natural = {key: weapon for key, weapon in owned.items() if weapon.style is Style.UNARMED}
    return MappingProxyType({key: owned[key] for key in hands if key in owned} | natural)


def put_away(fighter: Fighter, key: str) -> Fighter:
    good, off = ("" if held == key else held for held in stance_of(fighter).hands)
    return with_stance(fighter, hands=(good, off))


def let_go(fighter: Fighter, key: str, at: Point | None = None) -> Fighter:
    """A weapon in hand falls there, or else at the fighter's feet."""
    return laid_down(fighter, key, at or fighter.at) if key in in_hand(fighter) else fighter


def laid_down(fighter: Fighter, key: str, at: Point | None) -> Fighter:
    fighter = picked_up(put_away(fighter, key), key)
    stance = stance_of(fighter)
    lying_at = stance.lying_at | ({key: at} if at else {})
    return with_stance(fighter, dropped=(*stance.dropped, key), lying_at=lying_at)


def picked_up(fighter: Fighter, key: str) -> Fighter:
    stance = stance_of(fighter)
    dropped = tuple(other for other in stance.dropped if other != key)
    lying_at = {other: at for other, at in stance.lying_at.items() if other != key}
    return with_stance(fighter, dropped=dropped, lying_at=lying_at)


def grappler(state: State, fighter: Fighter) -> Fighter | None:
    """Whom the fighter is grappling. It lasts only while both are up, in sight and within reach."""
    grappling = stance_of(fighter).grappling
    other = state.find(grappling) if grappling else None
    if other is None or stance_of(other).grappling != fighter.id:
        return None
    both_there = all(f.visible and f.standing for f in (fighter, other))
    return other if both_there and battlefield.within(state, fighter, other) else None
