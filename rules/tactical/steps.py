"""Playing one step, and giving one up."""

from rules import declarations, telling
from rules.data import Data
from rules.log import Part
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Option, Words
from rules.state import Fighter
from rules.supplied import Task
from rules.tactical import acting, legal
from rules.tactical.actions import Step
from rules.tactical.deeds import DEEDS
from rules.tactical.defence import with_instant_freed
from rules.tactical.ledger import (
    ledger_of,
    with_willpower_spent,
)

GO_ON = "go-on"
LET_GO = Option("let-go", "Let it go")


def take(referee: Referee, fighter_id: str, step: Step) -> None:
    """Pay for a step and play it, or say why it can no longer be done."""
    actor, deed = referee[fighter_id], DEEDS[step.do]
    try:
        actor = referee.put(legal.taken(referee.state, actor, step))
    except Refused as refusal:
        let_go(referee, actor, step, refusal.sentence)
        return
    if deed.play:
        deed.play(referee, actor, step)
    else:
        predicate = deed.wording(referee.state, actor, step)
        acting.begin(referee, actor, predicate)
        acting.finish(referee, actor, predicate)


def let_go(referee: Referee, actor: Fighter, step: Step, why: str) -> None:
    """Give up a step that has left the list. Only its owner learns why."""
    if step == ledger_of(actor).instant:
        actor = with_instant_freed(actor)
    referee.put(with_willpower_spent(actor, -1) if step.willpower else actor)
    said = f"lets an action go: {DEEDS[step.do].label}"
    declarations.display(referee, actor.id, said)
    outward = telling.about(actor, f"{actor.name} {said}.")
    referee.tell(Part(Words(f"{actor.name} {said}. {why}"), actor.owner, outward))


class Take(Data, Task, frozen=True, tag="tactical.take"):
    actor: str
    step: Step

    def run(self, referee: Referee) -> None:
        if referee[self.actor].alert:
            take(referee, self.actor, self.step)
