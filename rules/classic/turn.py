"""When each declared action comes: on the turn, as a riposte, or in a later pass."""

from collections.abc import Mapping, Sequence

from rules.classic.actions import holds
from rules.classic.actions.grappling import LetGo
from rules.classic.actions.movement import HalfRun
from rules.classic.actions.spec import Starting
from rules.classic.actions.table import ACTIONS
from rules.classic.declaration import drafts, legal, offers, wording
from rules.classic.declaration.obstacles import OPEN_TO_THE_HELD, obstacle
from rules.classic.declaration.types import Action, Declaration, Move
from rules.classic.house_rules import house_of
from rules.classic.ledger import (
    Progress,
    Slot,
    drop,
    fighters_of,
    ledger_of,
    sheet_of,
    slots_with,
    update_ledger,
    update_slot,
)
from rules.engine import declarations, messages
from rules.engine.conditions import Purpose
from rules.engine.messages import ally_mark
from rules.engine.referee import Referee
from rules.engine.targets import is_among, standing_others
from rules.model.base import Data, remembered, replace
from rules.model.conditions import Status
from rules.model.display import Option, Question, Words
from rules.model.log import Part
from rules.model.ruleset_types import Task
from rules.model.state import Fighter, State

END_OF_ROUND = legal.MOST_ACTIONS + 1
PENDING, HELD = Progress.PENDING, Progress.HELD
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
        if slot.stage is PENDING:
            found[index] = number
    return found


def later_pass(state: State, fighter: Fighter) -> int | None:
    for slot in ledger_of(fighter).slots:
        if slot.stage is PENDING and not slot.action.defends:
            return max(min(passes(state, fighter).values()), fighter.next_pass)
    return None


def tasks(state: State, fighter: Fighter, number: int) -> list[Task]:
    """What the fighter does in that pass, in order."""
    ledger, found = ledger_of(fighter), list[Task]()
    if number == 0:
        if holds.held_by(state, fighter) and not _keeps_hold(fighter):
            found.append(LetGo(fighter.id))
        if ledger.half_run:
            found.append(HalfRun(fighter.id))
    due = [Act(fighter.id, index) for index, its in passes(state, fighter).items() if its <= number]
    return [*found, *due]


def _keeps_hold(fighter: Fighter) -> bool:
    return any(s.live and holds.keeps_up(fighter, s.action) for s in ledger_of(fighter).slots)


def held_action_due(state: State) -> "Act | None":
    if not [slot for f in fighters_of(state) for slot in f.ledger.slots if slot.stage is HELD]:
        return None
    for fighter in state.order:
        for index, slot in enumerate(ledger_of(fighter).slots):
            due = slot.stage is HELD and not _yet_to_act(state, slot.action)
            if due and all(paused.task.actor != fighter.id for paused in state.paused):
                return Act(fighter.id, index)
    return None


def _yet_to_act(state: State, action: Action) -> bool:
    """Whether it is a riposte whose target's turn is still to come."""
    target = state[action.target]
    return action.riposte and target.visible and target.active and not target.next_pass


def _waits(state: State, action: Action) -> bool:
    return action.riposte and action.move is Move.ATTACK and _yet_to_act(state, action)


class Act(Data, Task, frozen=True, tag="classic.act"):
    """One declared action. If its target is down, gone or out of reach, its owner picks anew."""

    actor: str
    index: int

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if not self._possible(state) or not _target_is_gone(state, self) or actor.away:
            return None
        if self._unasked_target(state):
            return None
        action = self._action(state)
        if obstacle(state, actor, action):
            return None
        any_side = (
            ACTIONS[action.move].purpose_of(sheet_of(actor), action) is Purpose.OTHER
            and action.move is not Move.AIM
        )
        if not any(any_side or other.side != actor.side for other in self._allowed(state)):
            return None
        harder = action.rolls and not action.power and action.move is not Move.POWER
        hint = "+1 difficulty" if harder else ""
        options = (
            Option(f.id, f.name, " · ".join(filter(None, (ally_mark(actor, f), hint))))
            for f in self._allowed(state)
        )
        there = state[action.target] in standing_others(state, actor)
        text = f"{actor.name}’s target is {'out of reach' if there else 'down or gone'}"
        return Question(actor.id, text, (*options, LET_IT_GO), "Pick another, or let it go.")

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == LET_IT_GO.key:
            self._let_go(referee)
        else:
            action = replace(self._action(referee.state), target=choice)
            update_slot(referee, self.actor, self.index, action=action)
            self._restate(referee)
            self._start(referee, new_target=True)

    def run(self, referee: Referee) -> None:
        state = referee.state
        if not self._possible(state):
            return
        actor, action = state[self.actor], self._action(state)
        if holds.holder_of(state, actor) and action.move not in OPEN_TO_THE_HELD:
            self._instead(referee, Action(Move.BREAK_FREE))
        elif self._flees(state):
            self._instead(referee, drafts.flight(state, actor))
        elif reason := obstacle(state, actor, action):
            self._give_up(referee, reason)
        elif _target_is_gone(state, self):
            self.answer(referee, self._unasked_target(state) or LET_IT_GO.key, {})
        elif _waits(state, action):
            update_slot(referee, self.actor, self.index, stage=Progress.HELD)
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
        actor, action = referee[self.actor], self._action(referee.state)
        update_ledger(
            referee,
            self.actor,
            slots=slots_with(ledger_of(actor), self.index, stage=Progress.STARTED),
            under_way=self.index,
            kept_hold=ledger_of(actor).kept_hold or holds.keeps_up(actor, action),
        )
        if play := ACTIONS[action.move].play:
            play(referee, Starting(referee[self.actor], self.index, action, new_target))

    def _flees(self, state: State) -> bool:
        actor = state[self.actor]
        if not (actor.has(Status.FLEEING) and (action := self._action(state)).normal):
            return False
        moves = ACTIONS[action.move].purpose_of(sheet_of(actor), action) is Purpose.MOVE
        return not moves and not obstacle(state, actor, drafts.flight(state, actor))

    def _instead(self, referee: Referee, action: Action) -> None:
        """Ruling: one who is held after declaring tries to break free, and one who flees runs."""
        slots = ledger_of(referee[self.actor]).slots
        normal = [index for index, slot in enumerate(slots) if slot.action.normal]
        drop(referee, self.actor, normal if self.index in normal else [self.index])
        slots = (*ledger_of(referee[self.actor]).slots, Slot(action))
        update_ledger(referee, self.actor, slots=slots)
        self._restate(referee)
        referee.push(Act(self.actor, len(slots) - 1))

    def _give_up(self, referee: Referee, reason: str) -> None:
        """The reason may be an empty clip or a vampire's bite, so only the owner has it."""
        drop(referee, self.actor, [self.index])
        self._restate(referee)
        actor = referee[self.actor]
        declarations.display(referee, actor.id, "cannot act as declared")
        said = f"{actor.name} cannot act as declared."
        referee.tell(Part(Words(f"{said} {reason}"), actor.owner, messages.about(actor, said)))

    def _let_go(self, referee: Referee) -> None:
        drop(referee, self.actor, [self.index])
        self._restate(referee)
        actor = referee[self.actor]
        declarations.display(referee, actor.id, "has no target")
        there = referee[self._action(referee.state).target] in standing_others(referee.state, actor)
        why = "out of reach" if there else "gone"
        referee.tell(messages.about(actor, f"{actor.name} lets an action go: its target is {why}."))

    def _restate(self, referee: Referee) -> None:
        if not referee.worded:
            return
        actor = referee[self.actor]
        kept = tuple(s.action for s in ledger_of(actor).slots if s.stage is not Progress.DROPPED)
        said = wording.describe(referee.state, actor, Declaration(kept)) if kept else "lets it go"
        declarations.restate(referee, actor.id, said)

    def _action(self, state: State) -> Action:
        return ledger_of(state[self.actor]).slots[self.index].action

    def _possible(self, state: State) -> bool:
        actor = state[self.actor]
        return actor.alert and ledger_of(actor).slots[self.index].live

    def _allowed(self, state: State) -> Sequence[Fighter]:
        return offers.within_reach(state, state[self.actor], self._action(state))


@remembered
def _target_is_gone(state: State, act: Act) -> bool:
    actor = state[act.actor]
    action = ledger_of(actor).slots[act.index].action
    if not action.target or _waits(state, action):
        return False
    return not is_among(action.target, offers.within_reach(state, actor, action))
