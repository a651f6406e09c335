"""A turn: the declared steps in order, stopping only where the player has a real choice."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import declarations
from rules.data import Data
from rules.geometry import in_yards
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.tactical import legal, offers, pools
from rules.tactical.actions import Do, Step
from rules.tactical.deeds import DEEDS
from rules.tactical.ledger import (
    ledger_of,
    note,
    noted,
    without_steps,
)
from rules.tactical.movement import SPRINT_MOVEMENTS, running_movements
from rules.tactical.reeling import stay_conscious
from rules.tactical.retargeting import Ready
from rules.tactical.setting_off import MOVE, SetOff, read_goal, where
from rules.tactical.steps import GO_ON, LET_GO, Take

DO = Option("do", "Do it")


class StartTurn(Data, Task, frozen=True, tag="tactical.start-turn"):
    actor: str

    def run(self, referee: Referee) -> None:
        actor = referee[self.actor]
        stay_conscious(referee, actor)
        ledger = ledger_of(actor)
        idle = not ledger.steps and not ledger.stepwise
        if idle and actor.declared and referee[actor.id].alert:
            declarations.display(referee, actor.id, actor.declared.summary)


class PlayOn(Data, Task, frozen=True, tag="tactical.play-on"):
    """The next declared step. A player who goes step by step is asked first, and at the end."""

    actor: str

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        ledger = ledger_of(actor)
        if not actor.alert or not ledger.stepwise or actor.away:
            return None
        coming = ledger.steps[0] if ledger.steps else None
        label = f"Go on: {DEEDS[coming.do].label}" if coming else "End the turn"
        options, blanks = [Option(GO_ON, label)], []
        if coming and coming != ledger.instant and not (coming.do is Do.MOVE and ledger.sprinted):
            options.append(Option(LET_GO.key, f"Skip: {DEEDS[coming.do].label}"))
        if not offers.why_closed(state, actor, Do.MOVE):
            most = range(1, ledger.budget.most_movements + 1)
            times = tuple(Option(str(n), in_yards(n * pools.stride(state, actor))) for n in most)
            options.append(MOVE)
            blanks += [Blank("times", "Up to", MOVE.key, "1", choices=times)]
            blanks += where(state, actor, offers.fresh(state, actor, Do.MOVE), len(times))
        if small := tuple(_offer(state, actor, step) for step in self._small(state)):
            options.append(DO)
            blanks.append(Blank("what", "Or", DO.key, small[0].key, choices=small))
        budget = ledger.budget
        detail = f"Movements left: {budget.most_movements}. Defense is {budget.defense}."
        return Question(actor.id, f"{actor.name}’s turn", tuple(options), detail, tuple(blanks))

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        state, actor = referee.state, referee[self.actor]
        steps = ledger_of(actor).steps
        if choice == GO_ON:
            self.run(referee)
            return
        if actor.visible:
            referee.clear_cards()
        if choice == LET_GO.key:
            referee.put(without_steps(actor, [steps[0]]))
            referee.push(self)
        elif choice == MOVE.key:
            move = Step(Do.MOVE, times=int(values["times"]), goal=read_goal(values))
            referee.push(SetOff(actor.id, move, told_where=True), self)
        else:
            step = next(
                s for s in self._small(state) if _offer(state, actor, s).key == values["what"]
            )
            note(referee, actor.id, steps=(*_runs_for(state, actor, step), *steps))
            referee.push(Take(actor.id, step), self)

    def run(self, referee: Referee) -> None:
        actor = referee[self.actor]
        ledger = ledger_of(actor)
        if not actor.alert or not ledger.steps:
            return
        step = ledger.steps[0]
        note(referee, actor.id, steps=ledger.steps[1:])
        if step.do is Do.MOVE:
            # A reaction may have taken one of its Movements since. It goes as far as it still can.
            times = max(min(step.times, ledger.budget.most_movements), 1)
            referee.push(SetOff(actor.id, replace(step, times=times)), self)
        else:
            referee.push(Ready(actor.id, step), self)

    def _small(self, state: State) -> list[Step]:
        actor = state[self.actor]
        sprint = Step(Do.SPRINT)
        steps = offers.small_steps(state, actor)
        running = noted(actor, steps=(*_runs_for(state, actor, sprint), *ledger_of(actor).steps))
        if sprint not in steps and not legal.closed(state, running, sprint):
            steps.insert(0, sprint)
        return steps


def _runs_for(state: State, actor: Fighter, step: Step) -> tuple[Step, ...]:
    """A Sprint that was not declared brings the running that it needs."""
    missing = SPRINT_MOVEMENTS - running_movements(actor) if step.do is Do.SPRINT else 0
    return (replace(offers.fresh(state, actor, Do.MOVE), times=missing),) if missing > 0 else ()


def _offer(state: State, actor: Fighter, step: Step) -> Option:
    deed = DEEDS[step.do]
    said = deed.wording(state, actor, step)
    how = f" ({step.how})" if step.do is Do.JUMP else ""
    label = f"{said[0].upper()}{said[1:]}{how} · {deed.price(state, actor, step).said}"
    return Option(f"{step.do}/{step.how}/{step.target}", label)
