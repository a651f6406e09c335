"""Asking a player what their own dice show."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.model.base import Data
from rules.model.display import Blank, Option, Question
from rules.model.rolls import MOST_SUCCESSES, Call, Outcome, Rolled, read_faces
from rules.model.ruleset_types import Task
from rules.model.state import Fighter, State

if TYPE_CHECKING:
    from rules.engine.referee import Referee

FACES = Option("faces", "These faces")
SUCCESSES = Option("successes", "This many", "On the dice alone")
ROLL_FOR_ME = Option("roll-for-me", "Roll for me")


def throws_real_dice(state: State, fighter: Fighter) -> bool:
    absent = fighter.away or (fighter.temperament and not fighter.run_by_gm)
    return state.options.real_dice and fighter.real_dice and fighter.visible and not absent


def is_throwing(state: State, fighter: Fighter) -> bool:
    """Whether a turn has stopped for this fighter's dice."""
    tasks = (paused.task for paused in state.paused if not paused.task.aside)
    return any(isinstance(task, AwaitDice) and task.call.roller == fighter.id for task in tasks)


class AwaitDice(Data, Task, frozen=True, gc=True, tag="await-dice"):
    """Holds a task that has stopped at a roll of real dice, and runs it again with the faces.

    `choice` and `values` are the task's own answer, if any, and `earlier` its rolls so far.
    """

    actor: str
    task: Task
    call: Call
    earlier: tuple[Rolled, ...] = ()
    choice: str = ""
    values: dict[str, str] = {}

    @property
    def aside(self) -> bool:
        return self.task.aside

    @property
    def spares(self) -> str:
        return self.task.spares

    def question(self, state: State) -> Question | None:
        roller = state[self.call.roller]
        if not throws_real_dice(state, roller):
            return None
        blanks = (
            Blank("faces", "Faces, with spaces between", FACES.key, longest=400),
            Blank("successes", "Or just the successes", SUCCESSES.key, span=(0, MOST_SUCCESSES)),
        )
        text = f"{self.call.label}: throw {self.call.terms}"
        options = (FACES, SUCCESSES, ROLL_FOR_ME)
        # A free roll holds nobody up, so no headline tells the GM whose it is.
        whose = f"For {roller.name}" if self.aside else ""
        return Question(roller.id, text, options, whose, blanks=blanks, aside=self.aside)

    def answer(self, referee: "Referee", choice: str, values: Mapping[str, str]) -> None:
        outcome = Outcome()
        if choice == FACES.key:
            outcome = Outcome(read_faces(values["faces"], self.call.dice), real=True)
        elif choice == SUCCESSES.key:
            outcome = Outcome(successes=int(values["successes"]), real=True)
        call, asked_for = self.call, self.call.dice if outcome.faces else 0
        latest = Rolled(referee.state.round, call.roller, call.label, outcome, asked_for)
        self._again(referee, (*self.earlier, latest))

    def run(self, referee: "Referee") -> None:
        self._again(referee, self.earlier)

    def _again(self, referee: "Referee", rolls: tuple[Rolled, ...]) -> None:
        # A ruling made in the meantime may have closed the choice that led to this roll.
        question = self.task.question(referee.state)
        still_open = {o.key for o in question.options if not o.closed} if question else set()
        if self.choice and self.choice not in still_open:
            referee.push(self.task)
        else:
            referee.perform(self.task, self.choice, self.values, rolls)
