"""A declared step whose target has fallen, hidden or moved out of reach."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.data import Data
from rules.geometry import Goal
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import State
from rules.supplied import Task
from rules.tactical import grapple, legal, pools, shots
from rules.tactical.actions import Do, Step
from rules.tactical.attack import STRIKES
from rules.tactical.deeds import DEEDS
from rules.tactical.ledger import (
    ledger_of,
)
from rules.tactical.setting_off import MOVE, SetOff
from rules.tactical.steps import LET_GO, Take, let_go


class Ready(Data, Task, frozen=True, tag="tactical.ready"):
    """Any step but a Move. If its target is gone or out of reach, the player may change it."""

    actor: str
    step: Step

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        trouble, ways = self._trouble(state, self.step), self._ways(state)
        if not actor.alert or not trouble or not ways or not actor.asks or actor.away:
            return None
        options = (*(Option(key, label) for key, (label, _) in ways.items()), LET_GO)
        return Question(actor.id, f"{actor.name} cannot do as declared", options, trouble)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        actor = referee[self.actor]
        if choice == LET_GO.key:
            let_go(referee, actor, self.step, self._trouble(referee.state, self.step))
            return
        step = self._ways(referee.state)[choice][1]
        if step.do is Do.MOVE:
            referee.push(SetOff(actor.id, step, told_where=True), self)
        else:
            referee.push(Take(actor.id, step))

    def run(self, referee: Referee) -> None:
        state, actor = referee.state, referee[self.actor]
        if not actor.alert:
            return
        if not self._trouble(state, self.step):
            referee.push(Take(actor.id, self._pruned(state)))
            return
        # A fighter who is never asked takes the first way out that hurts no friend.
        ways = self._ways(state).items()
        fair = (k for k, (_, s) in ways if not s.target or state[s.target].side != actor.side)
        self.answer(referee, LET_GO.key if actor.away else next(fair, LET_GO.key), {})

    def _pruned(self, state: State) -> Step:
        """A burst goes on without those of its other targets that cannot be shot at."""
        alone = replace(self.step, also=())
        there = (t for t in self.step.also if not self._trouble(state, replace(alone, target=t)))
        return replace(self.step, also=tuple(there))

    def _trouble(self, state: State, step: Step) -> str:
        actor = state[self.actor]
        trouble = legal.closed(state, actor, replace(step, also=()))
        if not trouble and step.do in STRIKES:
            return shots.out_of_reach(state, actor, step, state[step.target])
        return trouble

    def _ways(self, state: State) -> dict[str, tuple[str, Step]]:
        """Closing the gap, another target or, for one who has been seized, the grapple."""
        actor, step, deed = state[self.actor], self.step, DEEDS[self.step.do]
        ways = {}
        target = state.find(step.target)
        near = Step(Do.MOVE, goal=Goal(step.target))
        if target and step.do in STRIKES and not legal.closed(state, actor, replace(step, also=())):
            far = shots.band_of(state, actor, step, target) is None
            if far and pools.stride(state, actor) and not legal.closed(state, actor, near):
                ways[MOVE.key] = (f"Move towards {target.name}", near)
        for other in deed.targets(state, actor) if deed.targets and step.target else ():
            if not self._trouble(state, changed := replace(step, target=other.id, also=())):
                ways[f"at-{other.id}"] = (f"{deed.label}: {other.name}", changed)
        if step == ledger_of(actor).instant:
            for way in grapple.ways(state, actor):
                instead = Step(Do.OVERPOWER, how=way.key, willpower=step.willpower)
                ways[f"grapple-{way.key}"] = (f"In the grapple: {way.key}", instead)
        return ways
