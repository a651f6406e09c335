"""The choices around a Move: where to run, and whether to shake a follower off first."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import battlefield
from rules.data import Data
from rules.geometry import Goal, in_yards
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.tactical import follow, legal, offers, pools
from rules.tactical.actions import Do, Step
from rules.tactical.deeds import DEEDS
from rules.tactical.defence import with_instant_freed
from rules.tactical.ledger import (
    ledger_of,
    note,
    pose,
)
from rules.tactical.movement import farthest
from rules.tactical.steps import GO_ON, LET_GO, Take

MOVE = Option("move", "Move")


def where(state: State, actor: Fighter, step: Step, times: int) -> list[Blank]:
    goals = battlefield.goals(state, actor)
    chosen = battlefield.key_of(step.goal)
    chosen = chosen if any(goal.key == chosen for goal in goals) else goals[0].key
    blanks = [Blank("goal", "Where", MOVE.key, chosen, choices=goals)]
    if reach := battlefield.reach_of(state, actor, times * pools.stride(state, actor)):
        spot = str(step.goal.spot or "")
        blanks.append(Blank("spot", "Spot", MOVE.key, spot, reach=reach, optional=True))
    return blanks


def read_goal(values: Mapping[str, str]) -> Goal:
    return battlefield.read_goal(values["goal"], values.get("spot", ""), "spot")


class SetOff(Data, Task, frozen=True, tag="tactical.set-off"):
    """A Move. After a Sprint, or if its goal is gone, the player says where to run."""

    actor: str
    step: Step
    told_where: bool = False

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if self.told_where or not actor.alert or actor.away:
            return None
        anywhere = replace(offers.fresh(state, actor, Do.MOVE), times=self.step.times)
        if legal.closed(state, actor, anywhere):
            return None
        # "Not this round" is an answer about attacks, so it does not silence this.
        ledger = ledger_of(actor)
        sprinted = ledger.sprinted and (actor.asks or ledger.stepwise)
        if not sprinted and not legal.closed(state, actor, self.step):
            return None
        detail = f"Up to {in_yards(farthest(state, actor, self.step))}."
        blanks = tuple(where(state, actor, self.step, self.step.times))
        return Question(actor.id, f"Where does {actor.name} go?", (MOVE, LET_GO), detail, blanks)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == MOVE.key:
            goal = read_goal(values)
            referee.push(SetOff(self.actor, replace(self.step, goal=goal), told_where=True))

    def run(self, referee: Referee) -> None:
        """Followers show themselves and roll their Sprints, and then the Move is made."""
        actor, sprints = referee[self.actor], []
        if not actor.alert or legal.closed(referee.state, actor, self.step):
            referee.push(Take(actor.id, self.step))
            return
        for follower, following in follow.followers(referee.state, actor):
            pose(referee, follower.id, follow=replace(following, seen=True))
            steps = ledger_of(follower).steps
            sprints += [Take(follower.id, step) for step in steps if step.do is Do.SPRINT]
            note(referee, follower.id, steps=tuple(s for s in steps if s.do is not Do.SPRINT))
        referee.push(*sprints, Evade(actor.id, self.step))


class Evade(Data, Task, frozen=True, tag="tactical.evade"):
    """Somebody who is followed may turn an unspent Instant into a Feint or a Shove."""

    actor: str
    move: Step

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        steps = self._steps(state)
        if not steps or not actor.alert or not actor.wants_asking:
            return None
        promised = ledger_of(actor).budget.promised
        lost = "It takes the place of the declared Instant" if promised else ""
        options = (
            Option(key, f"{DEEDS[s.do].label}: {state[s.target].name}", lost)
            for key, s in steps.items()
        )
        return Question(
            actor.id, f"{actor.name} is being followed", (Option(GO_ON, "Just move"), *options)
        )

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        self.run(referee)
        if choice != GO_ON:
            step = self._steps(referee.state)[choice]
            referee.put(with_instant_freed(referee[self.actor]))
            referee.push(Take(self.actor, step))

    def run(self, referee: Referee) -> None:
        referee.push(Take(self.actor, self.move))

    def _steps(self, state: State) -> dict[str, Step]:
        actor = with_instant_freed(state[self.actor])
        if ledger_of(actor).budget.movements < self.move.times:
            return {}  # the Move itself needs the Instant
        enemies = (f for f in follow.known_followers(state, actor) if f.side != actor.side)
        steps = (Step(do, enemy.id) for enemy in enemies for do in (Do.FEINT, Do.SHOVE))
        return {f"{s.do}-{s.target}": s for s in steps if not legal.closed(state, actor, s)}
