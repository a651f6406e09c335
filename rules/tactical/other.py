"""Other action: free text with an optional roll. The GM sets its dice, then its effect."""

from collections.abc import Mapping

from rules import conditions, declarations, effects, telling
from rules.data import Data
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.tactical import acting, follow, pools
from rules.tactical.actions import Do, Step
from rules.tactical.budget import INSTANT, MOVEMENT, REFLEXIVE
from rules.tactical.deed import Deed, anybody
from rules.tactical.ledger import sheet_of
from rules.words import successes_count

ESCAPE = "escape"
WAYS = {
    "instant": ("As the Instant", INSTANT),
    ESCAPE: ("As an Instant that followers cannot match: a ladder, a car", INSTANT),
    "movement": ("As a Movement", MOVEMENT),
    "reflexive": ("As a Reflexive action", REFLEXIVE),
}
ROLL = Option("roll", "Roll")


def _attempt(referee: Referee, actor: Fighter, step: Step) -> None:
    if step.target not in ("", actor.id):
        actor = declarations.act_openly(referee, actor.id)
    headline = effects.tried(referee.state, actor.id, step.text, step.target)
    referee.open_card(actor.id, headline, *declarations.caption(actor))
    if step.traits:
        referee.push(SetModifier(actor.id, step))
    else:
        _judge(referee, actor, step, 0, "")


class SetModifier(Data, Task, frozen=True, tag="tactical.set-modifier"):
    actor: str
    step: Step

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if not actor.alert:
            return None
        blank = Blank("dice", "Dice to add or take", ROLL.key, "0", (-10, 10))
        text = f"How hard is it for {actor.name} to “{self.step.text}”?"
        detail = OTHER.pool(actor, self.step).explained
        return Question(actor.id, text, (ROLL,), detail, (blank,), for_gm=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        actor, step = referee[self.actor], self.step
        pool = OTHER.pool(actor, step).plus("The GM", int(values["dice"]), public=True)
        result = acting.roll_step(referee, actor, step, "Roll", pool)
        successes, verdict = result.successes, result.said
        target = referee.state.find(step.target)
        if step.resist and successes and target and target.visible:
            pool = conditions.modified(
                pools.trait_pool(sheet_of(target), step.resist), target, "dice"
            )
            against, report = acting.throw(referee, target, f"{target.name} resists", pool)
            referee.show(actor.id, acting.shown(target, report))
            successes = max(successes - against.successes, 0)
            verdict = f"it wins by {successes_count(successes)}" if successes else "it is resisted"
        referee.show(actor.id, telling.about(actor, verdict.capitalize(), "outcome"))
        _judge(referee, actor, step, successes, verdict)

    def run(self, referee: Referee) -> None:
        referee.close_card(self.actor)


def _judge(referee: Referee, actor: Fighter, step: Step, successes: int, verdict: str) -> None:
    if step.how == ESCAPE and (successes or not step.traits):
        follow.shake_off(referee, actor)
    referee.push(effects.PickEffect(actor.id, step.text, step.target, successes, verdict))


def _says(state: State, fighter: Fighter, step: Step) -> str:
    return f"tries “{step.text}”" + (f" on {state[step.target].name}" if step.target else "")


OTHER = Deed(
    Do.OTHER,
    "Other action",
    lambda state, fighter, step: WAYS[step.how][1],
    _says,
    ways=lambda state, fighter: [Option(key, label) for key, (label, _) in WAYS.items()],
    targets=anybody,
    target_optional=True,
    fields=("text", "traits", "resist"),
    traits=lambda fighter, step: step.traits,
    play=_attempt,
)
