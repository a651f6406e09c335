"""From one round to the next: a fresh budget, bleeding, and a Follow that is offered again."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import telling
from rules.data import Data
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import Fighter, Mode, State
from rules.supplied import Task
from rules.tactical import follow, legal
from rules.tactical.actions import Do, Step
from rules.tactical.health import BLEEDS_EVERY
from rules.tactical.ledger import (
    Ledger,
    first_stance,
    grappler,
    ledger_of,
    pose,
    sheet_of,
    stance_of,
)
from rules.wounds import Harm

KEEP, STOP = Option("keep", "Keep following"), Option("stop", "Stop")


def new_ledger(state: State, fighter: Fighter) -> Ledger:
    if fighter.ledger is None:
        return Ledger(first_stance(sheet_of(fighter)))
    old = ledger_of(fighter)
    stance = replace(old.stance, sprints=old.stance.sprints + 1 if old.sprinted else 0)
    if stance.follow:
        there = state.find(stance.follow.target)
        again = replace(stance.follow, paid=False, gone=0)
        stance = replace(stance, follow=again if there and there.visible else None)
    if not grappler(state, fighter):
        stance = replace(stance, grappling="", immobilised=False)
    return Ledger(stance)


def follow_again(state: State, fighter: Fighter) -> Step | None:
    """Last round's Follow, if it can be paid for again."""
    last = stance_of(fighter).follow
    if last is None or last.paid:
        return None
    return Step(Do.FOLLOW, last.target, last.position, last.movements)


def tasks(state: State, fighter: Fighter) -> list[Task]:
    sheet = sheet_of(fighter)
    found: list[Task] = [Bleed(fighter.id)] if sheet.dying and not sheet.stable else []
    # With no declaration phase, the target's turn may come before the follower could declare.
    if state.mode is Mode.DECLARE_AND_RESOLVE and follow_again(state, fighter):
        found.append(FollowAgain(fighter.id))
    return found


class Bleed(Data, Task, frozen=True, tag="tactical.bleed"):
    actor: str

    def run(self, referee: Referee) -> None:
        rounds = stance_of(referee[self.actor]).bleeding + 1
        fighter = pose(referee, self.actor, bleeding=rounds % BLEEDS_EVERY)
        if rounds == BLEEDS_EVERY:
            sheet = sheet_of(fighter).hurt(Harm.LETHAL, 1)
            referee.update(fighter.id, sheet=sheet)
            said = "bleeds to death" if sheet.dead else "bleeds: one lethal turns aggravated"
            referee.tell(telling.private(fighter, f"{fighter.name} {said}.", "wound"))


class FollowAgain(Data, Task, frozen=True, tag="tactical.follow-again"):
    actor: str

    def question(self, state: State) -> Question | None:
        fighter, step = state[self.actor], self._step(state)
        if step is None or not fighter.wants_asking:
            return None
        text = f"Does {fighter.name} keep following {state[step.target].name}?"
        short = step.times > ledger_of(fighter).budget.movements
        detail = "It takes the Instant too, unless Defense is lowered first." if short else ""
        return Question(fighter.id, text, (KEEP, STOP), detail)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == KEEP.key:
            self.run(referee)
        else:
            pose(referee, self.actor, follow=None)

    def run(self, referee: Referee) -> None:
        if step := self._step(referee.state):
            follow.start_openly(referee, legal.taken(referee.state, referee[self.actor], step))

    def _step(self, state: State) -> Step | None:
        fighter = state[self.actor]
        step = follow_again(state, fighter)
        return step if step and fighter.alert and not legal.closed(state, fighter, step) else None
