"""Taking hold, letting go and breaking free."""

from rules import declarations, names, telling
from rules.classic import holds, pools, reports
from rules.classic.acting import roll_action
from rules.classic.actions import BREAKING_FREE
from rules.classic.ledger import ledger_of, note, pose, sheet_of, stance_of
from rules.data import Data
from rules.referee import Referee
from rules.state import State
from rules.supplied import Task

STILL_HELD = "struggles, and is still held"


def take_hold(referee: Referee, holder_id: str, held_id: str) -> None:
    if referee[holder_id].hidden:
        # Ruling: nobody stays hidden from somebody whom they hold.
        holder = names.unhide(referee, holder_id)
        referee.tell(telling.public(f"{holder.name} appears."))
    pose(referee, holder_id, holding=held_id)
    note(referee, holder_id, kept_hold=True)
    pose(referee, held_id, holding="")


def lapsed_hold(state: State) -> "LetGo | None":
    """One that a fall or a ruling has ended, and that must not return when both are back."""
    lapsed = (f for f in state.fighters if stance_of(f).holding and not holds.held_by(state, f))
    return next((LetGo(holder.id) for holder in lapsed), None)


class LetGo(Data, Task, frozen=True, tag="classic.let-go"):
    """The hold has lapsed, or the holder's turn has come with no action that keeps it up."""

    actor: str

    def run(self, referee: Referee) -> None:
        holder = referee[self.actor]
        if held := holds.held_by(referee.state, holder):
            declarations.display(referee, holder.id, f"lets go of {held.name}")
            referee.tell(telling.deed(holder, held, f"lets go of {held.name}."))
        pose(referee, holder.id, holding="")


class BreakFree(Data, Task, frozen=True, tag="classic.break-free"):
    actor: str
    index: int
    holder: str

    def run(self, referee: Referee) -> None:
        actor = referee[self.actor]
        headline = telling.about(actor, f"{actor.name} tries to break free", "headline")
        referee.open_card(actor.id, headline, *declarations.caption(actor))
        pool = pools.action_pool(sheet_of(actor), ledger_of(actor), self.index)
        difficulty = pools.standard_difficulty()
        result, shown = roll_action(referee, actor.id, self.index, "Break free", pool, difficulty)
        referee.show(actor.id, shown)
        if result.successes:
            referee.push(HoldOn(actor.id, self.holder, result.successes))
        else:
            _end(referee, actor.id, "botches, and is still held" if result.botch else STILL_HELD)


class HoldOn(Data, Task, frozen=True, tag="classic.hold-on"):
    """The holder resists. Ruling: a tie keeps the hold."""

    actor: str
    holder: str
    successes: int

    def run(self, referee: Referee) -> None:
        holder = referee[self.holder]
        pool = pools.trait_pool(sheet_of(holder), BREAKING_FREE, ledger_of(holder))
        terms = reports.conditioned(holder, pool, pools.standard_difficulty())
        result, shown = reports.rolled(referee, holder, f"{holder.name} holds on", *terms)
        referee.show(self.actor, shown)
        free = self.successes > result.successes
        if free:
            pose(referee, holder.id, holding="")
        _end(referee, self.actor, f"breaks free of {holder.name}" if free else STILL_HELD)


def _end(referee: Referee, actor_id: str, outcome: str) -> None:
    actor = referee[actor_id]
    referee.show(actor_id, telling.about(actor, f"{actor.name} {outcome}", "outcome"))
    referee.close_card(actor_id, telling.about(actor, f"{actor.name} {outcome}."))
