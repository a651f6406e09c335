"""Looking and talking: Survey, Investigate, acquiring a target, orders and negotiation."""

from collections.abc import Mapping

from rules import telling
from rules.data import Data
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.tactical import acting
from rules.tactical.actions import Do, Step
from rules.tactical.budget import INSTANT, MOVEMENT, REFLEXIVE
from rules.tactical.deed import Deed, anybody, choices, opponents
from rules.tactical.ledger import pose

LOCATE, IDENTIFY = "locate", "identify"
LONGEST_ANSWER = 400
TELL, ALOUD = Option("tell", "Tell them privately"), Option("aloud", "Nothing in private")


class AnswerPrivately(Data, Task, frozen=True, tag="tactical.answer"):
    actor: str
    about: str

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if actor.left or actor.npc:
            return None
        blank = Blank("words", "What they notice", TELL.key, longest=LONGEST_ANSWER)
        text = f"What does {actor.name} notice?"
        return Question(actor.id, text, (TELL, ALOUD), self.about, (blank,), for_gm=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == TELL.key:
            actor = referee[self.actor]
            said = f"The GM tells {actor.name}: “{values['words']}”"
            referee.open_card(actor.id, telling.private(actor, said, "headline"))
            referee.close_card(actor.id, telling.private(actor, said, "line"))

    def run(self, referee: Referee) -> None:
        """An NPC needs no telling."""


def _rolled(referee: Referee, actor: Fighter, step: Step, deed: Deed) -> str:
    predicate = deed.wording(referee.state, actor, step)
    acting.begin(referee, actor, predicate)
    rolls = deed.rolls(actor, step)
    said = (
        acting.roll_step(referee, actor, step, deed.label, deed.pool(actor, step)).said
        if rolls
        else ""
    )
    acting.finish(referee, actor, predicate, said)
    return said


def _look(referee: Referee, actor: Fighter, step: Step) -> None:
    said = _rolled(referee, actor, step, SURVEY if step.do is Do.SURVEY else INVESTIGATE)
    referee.push(AnswerPrivately(actor.id, said.capitalize()))


def _acquire(referee: Referee, actor: Fighter, step: Step) -> None:
    predicate = ACQUIRE.wording(referee.state, actor, step)
    acting.begin(referee, actor, predicate)
    result = acting.roll_step(referee, actor, step, "Acquire", ACQUIRE.pool(actor, step))
    if result.successes:
        pose(referee, actor.id, acquired=step.target)
    acting.finish(referee, actor, predicate, "acquired" if result.successes else result.said)


def _investigates(state: State, fighter: Fighter, step: Step) -> str:
    things = [state[step.target].name if step.target else "", step.text and f"“{step.text}”"]
    return f"studies {': '.join(filter(None, things))}"


def _negotiate(referee: Referee, actor: Fighter, step: Step) -> None:
    _rolled(referee, actor, step, NEGOTIATE)


SURVEY = Deed(
    Do.SURVEY,
    "Survey Surroundings",
    MOVEMENT,
    "looks around",
    traits=("wits", "composure"),
    play=_look,
)
INVESTIGATE = Deed(
    Do.INVESTIGATE,
    "Investigate",
    INSTANT,
    _investigates,
    targets=anybody,
    target_optional=True,
    fields=("text",),
    traits=("wits", "investigation"),
    play=_look,
)
ACQUIRE = Deed(
    Do.ACQUIRE,
    "Acquire Long-Range Target",
    INSTANT,
    "picks out {target}",
    ways=choices(LOCATE, IDENTIFY),
    targets=opponents,
    traits=lambda fighter, step: ("wits", "composure" if step.how == LOCATE else "investigation"),
    play=_acquire,
)
NEGOTIATE = Deed(
    Do.NEGOTIATE,
    "Negotiate",
    INSTANT,
    lambda state, fighter, step: f"says “{step.text}”",
    fields=("text", "traits"),
    traits=lambda fighter, step: step.traits,
    play=_negotiate,
)
ORDERS = Deed(
    Do.ORDERS,
    "Give Orders",
    REFLEXIVE,
    lambda state, fighter, step: f"shouts “{step.text}”",
    fields=("text",),
)
