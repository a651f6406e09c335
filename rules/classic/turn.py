"""When each declared action comes: on the turn, as a riposte, or in a later pass."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import declarations, telling
from rules.classic import legal
from rules.classic.actions import Action, Move
from rules.classic.attack import attack
from rules.classic.house import house_of
from rules.classic.ledger import Stage, drop, ledger_of, mark
from rules.classic.other import attempt
from rules.data import Data
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import Fighter, State
from rules.supplied import Task

END_OF_ROUND = legal.MOST_ACTIONS + 1
LET_IT_GO = Option("let-go", "Let it go")


def passes(state: State, fighter: Fighter) -> dict[int, int]:
    """The pass of each slot that is still to be played. Defences have none: they wait."""
    found = {}
    normals = extras = 0
    for index, slot in enumerate(ledger_of(fighter).slots):
        action = slot.action
        if action.defends:
            continue
        if action.power:
            extras += 1
            number = extras
        else:
            normals += action.normal
            waits = action.normal and normals > 1 and house_of(state).split_waits
            number = END_OF_ROUND if waits else 0
        if slot.stage is Stage.PENDING:
            found[index] = number
    return found


def held_action_due(state: State) -> "Act | None":
    busy = {paused.task.actor for paused in state.paused}
    for fighter in state.order:
        for index, slot in enumerate(ledger_of(fighter).slots if fighter.id not in busy else ()):
            if slot.stage is Stage.HELD and not _yet_to_act(state, slot.action):
                return Act(fighter.id, index)
    return None


def _yet_to_act(state: State, action: Action) -> bool:
    """Whether it is a riposte whose target's turn is still to come."""
    target = state[action.target]
    return action.riposte and target.visible and target.active and not target.next_pass


class Act(Data, Task, frozen=True, tag="classic.act"):
    """One declared action. If its target has fallen or gone, its owner picks another."""

    actor: str
    index: int

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if not self._possible(state) or not self._target_is_gone(state) or actor.away:
            return None
        action = self._action(state)
        anybody = action.move is Move.OTHER
        if not any(anybody or other.side != actor.side for other in self._allowed(state)):
            return None
        hint = "+1 difficulty" if action.rolls and not action.power else ""
        options = (Option(other.id, other.name, hint) for other in self._allowed(state))
        text = f"{actor.name}’s target is down or gone"
        return Question(actor.id, text, (*options, LET_IT_GO), "Pick another, or let it go.")

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == LET_IT_GO.key:
            self._let_go(referee)
        else:
            action = replace(self._action(referee.state), target=choice)
            mark(referee, self.actor, self.index, action=action)
            self._start(referee, new_target=True)

    def run(self, referee: Referee) -> None:
        state = referee.state
        if not self._possible(state):
            return
        action = self._action(state)
        if self._target_is_gone(state):
            self._let_go(referee)
        elif action.move is Move.ATTACK and _yet_to_act(state, action):
            mark(referee, self.actor, self.index, stage=Stage.HELD)
            declarations.display(referee, self.actor, f"waits for {state[action.target].name}")
        else:
            self._start(referee, new_target=False)

    def _start(self, referee: Referee, *, new_target: bool) -> None:
        action = self._action(referee.state)
        mark(referee, self.actor, self.index, stage=Stage.STARTED)
        if action.move is Move.ATTACK:
            attack(referee, self.actor, self.index, new_target=new_target)
        else:
            attempt(referee, self.actor, self.index, action, new_target=new_target)

    def _let_go(self, referee: Referee) -> None:
        drop(referee, self.actor, [self.index])
        actor = referee[self.actor]
        declarations.display(referee, actor.id, "has no target")
        referee.tell(telling.about(actor, f"{actor.name} lets an action go: its target is gone."))

    def _action(self, state: State) -> Action:
        return ledger_of(state[self.actor]).slots[self.index].action

    def _possible(self, state: State) -> bool:
        actor = state[self.actor]
        return actor.alert and ledger_of(actor).slots[self.index].live

    def _allowed(self, state: State) -> list[Fighter]:
        if self._action(state).move is Move.OTHER:
            return legal.subjects(state)
        return legal.targets(state, state[self.actor])

    def _target_is_gone(self, state: State) -> bool:
        target = self._action(state).target
        return bool(target) and all(other.id != target for other in self._allowed(state))
