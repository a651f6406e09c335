"""One Classic fighter's round: each declared action and what has become of it."""

from enum import StrEnum

from msgspec.structs import replace

from rules import supplied
from rules.classic.actions import Action, Declaration
from rules.classic.modifiers import Cover
from rules.classic.sheet import Sheet
from rules.data import Data
from rules.geometry import Goal
from rules.referee import Referee
from rules.state import Fighter


class Stage(StrEnum):
    PENDING = "pending"
    HELD = "held"  # waiting to come between two turns, as a riposte does
    STARTED = "started"  # on show, and not yet rolled
    USED = "used"
    DROPPED = "dropped"


class Slot(Data, frozen=True):
    """`rolled` counts the dice of a split's pool that the action took."""

    action: Action
    stage: Stage = Stage.PENDING
    rolled: int = 0

    @property
    def live(self) -> bool:
        return self.stage not in (Stage.USED, Stage.DROPPED)


class Stance(Data, frozen=True):
    """The part of a ledger that lasts from round to round."""

    prone: bool = False
    cover: Cover = Cover.NONE
    holding: str = ""
    aiming_at: str = ""
    aim: int = 0  # dice
    opponents: int | None = None  # the GM's count


class Ledger(Data, supplied.Ledger, frozen=True, tag="classic"):
    slots: tuple[Slot, ...] = ()
    willpower_spent: bool = False
    ignoring_wounds: bool = False
    acted: bool = False
    abort_rolled: bool = False
    full_defences: int = 0
    closed_with: tuple[str, ...] = ()  # the targets of close attacks made
    closed_with_before: tuple[str, ...] = ()  # last round's, where there is no declaration phase
    stance: Stance = Stance()
    kept_hold: bool = False
    step: Goal | None = None  # the declared half run, until it is made
    moved: float = 0  # yards
    spent: dict[str, int] = {}  # by pool, what counts against its limit
    dazed: bool = False  # this round's turn is lost
    dazed_next: bool = False


def sheet_of(fighter: Fighter) -> Sheet:
    assert isinstance(fighter.sheet, Sheet)
    return fighter.sheet


def ledger_of(fighter: Fighter) -> Ledger:
    assert isinstance(fighter.ledger, Ledger)
    return fighter.ledger


def stance_of(fighter: Fighter) -> Stance:
    return ledger_of(fighter).stance


def supposing(fighter: Fighter, declaration: Declaration) -> Ledger:
    """The ledger with this declaration entered."""
    return replace(
        ledger_of(fighter),
        slots=tuple(Slot(action) for action in declaration.actions),
        ignoring_wounds=declaration.ignore_wounds,
        step=declaration.step,
    )


def pose(referee: Referee, fighter_id: str, **changes: object) -> None:
    note(referee, fighter_id, stance=replace(stance_of(referee[fighter_id]), **changes))


def note(referee: Referee, fighter_id: str, **changes: object) -> None:
    referee.update(fighter_id, ledger=replace(ledger_of(referee[fighter_id]), **changes))


def mark(referee: Referee, fighter_id: str, index: int, **changes: object) -> None:
    slots = list(ledger_of(referee[fighter_id]).slots)
    slots[index] = replace(slots[index], **changes)
    note(referee, fighter_id, slots=tuple(slots))


def spend_willpower(referee: Referee, fighter_id: str, points: int = 1) -> None:
    """Spend the round's one point or, with -1, give it back."""
    sheet = sheet_of(referee[fighter_id])
    left = min(sheet.willpower_points - points, sheet.willpower)
    referee.update(fighter_id, sheet=replace(sheet, willpower_points=left))
    note(referee, fighter_id, willpower_spent=points > 0)


def drop(referee: Referee, fighter_id: str, indices: list[int]) -> None:
    """Give up these actions. A Willpower point declared for one of them comes back."""
    for index in indices:
        slot = ledger_of(referee[fighter_id]).slots[index]
        if slot.live:
            mark(referee, fighter_id, index, stage=Stage.DROPPED)
            if slot.action.willpower:
                spend_willpower(referee, fighter_id, -1)
