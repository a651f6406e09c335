"""The choices around a Move: where to run, and whether to shake a follower off first."""

from collections.abc import Mapping

from rules.engine import battlefield
from rules.engine.referee import Referee
from rules.model.base import Data, replace
from rules.model.display import Blank, Option, Question
from rules.model.geometry import Goal, in_yards
from rules.model.ruleset_types import Task
from rules.model.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import follow, keeping_up
from rules.tactical.actions.defence import with_instant_freed
from rules.tactical.actions.movement import farthest
from rules.tactical.actions.perform import GO_ON, LET_GO, Take
from rules.tactical.actions.table import ACTIONS
from rules.tactical.declaration import legal, offers
from rules.tactical.declaration.types import EVASIONS, Action, Do
from rules.tactical.ledger import ledger_of, update_ledger, update_stance

MOVE = Option("move", "Move")


def where(state: State, actor: Fighter, action: Action, times: int) -> list[Blank]:
    goals = battlefield.goals(state, actor)
    chosen = battlefield.key_of(action.goal)
    chosen = chosen if any(goal.key == chosen for goal in goals) else goals[0].key
    blanks = [Blank("goal", "Where", MOVE.key, chosen, choices=goals)]
    if reach := battlefield.reach_of(state, actor, times * pools.stride(state, actor)):
        spot = str(action.goal.spot or "")
        blanks.append(Blank("spot", "Spot", MOVE.key, spot, reach=reach, optional=True))
    return blanks


def read_goal(values: Mapping[str, str]) -> Goal:
    return battlefield.read_goal(values["goal"], values.get("spot", ""), "spot")


class StartMove(Data, Task, frozen=True, tag="tactical.set-off", rename={"action": "step"}):
    """A Move. After a Sprint, or if its goal is gone, the player says where to run."""

    actor: str
    action: Action
    told_where: bool = False

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if self.told_where or not actor.alert or actor.away:
            return None
        anywhere = replace(offers.fresh(state, actor, Do.MOVE), times=self.action.times)
        if legal.closed(state, actor, anywhere):
            return None
        # "Not this round" is an answer about attacks, so it does not silence this.
        # Play would not wait for the answer of a hidden fighter, who therefore runs as declared.
        ledger = ledger_of(actor)
        sprinted = ledger.sprinted and ((actor.asks and actor.visible) or ledger.stepwise)
        if not sprinted and not legal.closed(state, actor, self.action):
            return None
        detail = f"Up to {in_yards(farthest(state, actor, self.action))}."
        blanks = tuple(where(state, actor, self.action, self.action.times))
        return Question(actor.id, f"Where does {actor.name} go?", (MOVE, LET_GO), detail, blanks)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == MOVE.key:
            goal = read_goal(values)
            referee.push(StartMove(self.actor, replace(self.action, goal=goal), told_where=True))

    def run(self, referee: Referee) -> None:
        """Followers show themselves and roll their Sprints, and then the Move is made."""
        actor, sprints = referee[self.actor], []
        if not actor.alert or legal.closed(referee.state, actor, self.action):
            referee.push(Take(actor.id, self.action))
            return
        for follower, following in keeping_up.followers(referee.state, actor):
            seen = following.seen or follower.visible
            update_stance(referee, follower.id, follow=replace(following, seen=seen))
            actions = ledger_of(follower).actions
            sprints += [Take(follower.id, action) for action in actions if action.do is Do.SPRINT]
            update_ledger(
                referee, follower.id, actions=tuple(s for s in actions if s.do is not Do.SPRINT)
            )
        referee.push(*sprints, Evade(actor.id, self.action))


class Evade(Data, Task, frozen=True, tag="tactical.evade"):
    """Somebody who is followed may turn an unspent Instant into a Feint or a Shove."""

    actor: str
    move: Action

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        actions = self._actions(state)
        if not actions or not actor.alert or not actor.wants_asking:
            return None
        promised = ledger_of(actor).budget.promised
        lost = "It takes the place of the declared Instant" if promised else ""
        options = (
            Option(key, f"{ACTIONS[s.do].label}: {state[s.target].name}", lost)
            for key, s in actions.items()
        )
        return Question(
            actor.id, f"{actor.name} is being followed", (Option(GO_ON, "Just move"), *options)
        )

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        self.run(referee)
        if choice != GO_ON:
            action = self._actions(referee.state)[choice]
            referee.put(with_instant_freed(referee[self.actor]))
            referee.push(Take(self.actor, action))

    def run(self, referee: Referee) -> None:
        referee.push(Take(self.actor, self.move))

    def _actions(self, state: State) -> dict[str, Action]:
        actor = with_instant_freed(state[self.actor])
        if ledger_of(actor).budget.movements < self.move.times:
            return {}  # the Move itself needs the Instant
        enemies = (f for f in follow.known_followers(state, actor) if f.side != actor.side)
        actions = (Action(do, enemy.id) for enemy in enemies for do in EVASIONS)
        return {f"{s.do}-{s.target}": s for s in actions if not legal.closed(state, actor, s)}
