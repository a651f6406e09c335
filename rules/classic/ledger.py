"""One Classic fighter's round: each declared action and what has become of it."""

from enum import StrEnum

from msgspec.structs import replace

from rules import supplied
from rules.classic.actions import Action
from rules.classic.sheet import Sheet
from rules.data import Data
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


class Ledger(Data, supplied.Ledger, frozen=True, tag="classic"):
    slots: tuple[Slot, ...] = ()
    willpower_spent: bool = False
    ignoring_wounds: bool = False
    acted: bool = False
    abort_rolled: bool = False
    full_defences: int = 0
    closed_with: tuple[str, ...] = ()  # the targets of close attacks made
    closed_with_before: tuple[str, ...] = ()  # last round's, where there is no declaration phase


def sheet_of(fighter: Fighter) -> Sheet:
    assert isinstance(fighter.sheet, Sheet)
    return fighter.sheet


def ledger_of(fighter: Fighter) -> Ledger:
    assert isinstance(fighter.ledger, Ledger)
    return fighter.ledger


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
