"""When each declared action comes: on the turn, as a riposte, or in a later pass."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import declarations, telling
from rules.classic import chores, holds, legal, offers
from rules.classic.acting import use_up
from rules.classic.actions import Action, Move
from rules.classic.attack import attack
from rules.classic.grappling import BreakFree, LetGo
from rules.classic.house import house_of
from rules.classic.ledger import Slot, Stage, drop, ledger_of, mark, note
from rules.classic.movement import Step
from rules.classic.obstacles import OPEN_TO_THE_HELD, obstacle
from rules.classic.other import attempt
from rules.data import Data
from rules.log import Part
from rules.referee import Referee
from rules.shapes import Option, Question, Words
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


def tasks(state: State, fighter: Fighter, number: int) -> list[Task]:
    """What the fighter does in that pass, in order."""
    ledger, found = ledger_of(fighter), list[Task]()
    if number == 0:
        kept = any(slot.live and holds.keeps_up(fighter, slot.action) for slot in ledger.slots)
        if holds.held_by(state, fighter) and not kept:
            found.append(LetGo(fighter.id))
        if ledger.step:
            found.append(Step(fighter.id))
    due = (index for index, its in passes(state, fighter).items() if its <= number)
    return [*found, *(Act(fighter.id, index) for index in due)]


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
    """One declared action. If its target is down, gone or out of reach, its owner picks anew."""

    actor: str
    index: int

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if not self._possible(state) or not self._target_is_gone(state) or actor.away:
            return None
        if self._unasked_target(state):
            return None
        action = self._action(state)
        if obstacle(state, actor, action):
            return None
        anybody = action.move is Move.OTHER
        if not any(anybody or other.side != actor.side for other in self._allowed(state)):
            return None
        hint = "+1 difficulty" if action.rolls and not action.power else ""
        options = (Option(other.id, other.name, hint) for other in self._allowed(state))
        there = state[action.target] in offers.targets(state, actor)
        text = f"{actor.name}’s target is {'out of reach' if there else 'down or gone'}"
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
        actor, action = state[self.actor], self._action(state)
        if holds.holder_of(state, actor) and action.move not in OPEN_TO_THE_HELD:
            self._struggle(referee)
        elif reason := obstacle(state, actor, action):
            self._give_up(referee, reason)
        elif self._target_is_gone(state):
            self.answer(referee, self._unasked_target(state) or LET_IT_GO.key, {})
        elif action.move is Move.ATTACK and _yet_to_act(state, action):
            mark(referee, self.actor, self.index, stage=Stage.HELD)
            declarations.display(referee, self.actor, f"waits for {state[action.target].name}")
        else:
            self._start(referee, new_target=False)

    def _unasked_target(self, state: State) -> str:
        """Ruling: a member of a group that is never asked attacks the first enemy that it can."""
        actor = state[self.actor]
        if not actor.group or actor.asks or self._action(state).move is not Move.ATTACK:
            return ""
        return next((other.id for other in self._allowed(state) if other.side != actor.side), "")

    def _start(self, referee: Referee, *, new_target: bool) -> None:
        action = self._action(referee.state)
        mark(referee, self.actor, self.index, stage=Stage.STARTED)
        actor = referee[self.actor]
        if holds.keeps_up(actor, action):
            note(referee, self.actor, kept_hold=True)
        if action.move in chores.CHORES:
            use_up(referee, self.actor, self.index)
            chores.do(referee, self.actor, action)
        elif action.move is Move.BREAK_FREE and (holder := holds.holder_of(referee.state, actor)):
            referee.push(BreakFree(self.actor, self.index, holder.id))
        elif action.move is Move.ATTACK:
            attack(referee, self.actor, self.index, new_target=new_target)
        else:
            attempt(referee, self.actor, self.index, action, new_target=new_target)

    def _struggle(self, referee: Referee) -> None:
        """Ruling: one who is caught after declaring tries to break free instead."""
        slots = ledger_of(referee[self.actor]).slots
        normal = [index for index, slot in enumerate(slots) if slot.action.normal]
        drop(referee, self.actor, normal if self.index in normal else [self.index])
        slots = (*ledger_of(referee[self.actor]).slots, Slot(Action(Move.BREAK_FREE)))
        note(referee, self.actor, slots=slots)
        referee.push(Act(self.actor, len(slots) - 1))

    def _give_up(self, referee: Referee, reason: str) -> None:
        """The reason may be an empty clip or a vampire's bite, so only the owner has it."""
        drop(referee, self.actor, [self.index])
        actor = referee[self.actor]
        declarations.display(referee, actor.id, "cannot act as declared")
        said = f"{actor.name} cannot act as declared."
        referee.tell(Part(Words(f"{said} {reason}"), actor.owner, telling.about(actor, said)))

    def _let_go(self, referee: Referee) -> None:
        drop(referee, self.actor, [self.index])
        actor = referee[self.actor]
        declarations.display(referee, actor.id, "has no target")
        there = referee[self._action(referee.state).target] in offers.targets(referee.state, actor)
        why = "out of reach" if there else "gone"
        referee.tell(telling.about(actor, f"{actor.name} lets an action go: its target is {why}."))

    def _action(self, state: State) -> Action:
        return ledger_of(state[self.actor]).slots[self.index].action

    def _possible(self, state: State) -> bool:
        actor = state[self.actor]
        return actor.alert and ledger_of(actor).slots[self.index].live

    def _allowed(self, state: State) -> list[Fighter]:
        if self._action(state).move is Move.OTHER:
            return legal.subjects(state)
        return offers.within_reach(state, state[self.actor], self._action(state))

    def _target_is_gone(self, state: State) -> bool:
        action = self._action(state)
        target = action.target
        if action.move is Move.ATTACK and _yet_to_act(state, action):
            return False
        return bool(target) and all(other.id != target for other in self._allowed(state))
