"""Playing one action, and giving one up."""

import re

from rules.engine import declarations, messages
from rules.engine.referee import Referee
from rules.model.base import Data
from rules.model.display import Option, Words
from rules.model.log import Part
from rules.model.ruleset_types import Task
from rules.model.state import Fighter
from rules.tactical.actions import rolling
from rules.tactical.actions.defence import with_instant_freed
from rules.tactical.actions.table import ACTIONS
from rules.tactical.declaration import course, legal
from rules.tactical.declaration.types import Action
from rules.tactical.ledger import (
    ledger_of,
    refunded,
)

GO_ON = "go-on"
LET_GO = Option("let-go", "Let it go")
# How a refusal ends when it is meant for a form. By the time of the turn, there is no list.
ADVICE = re.compile(r" (Pick one|Pick|Tap the map or pick) from the list\.$")


def take(referee: Referee, fighter_id: str, action: Action) -> None:
    """Pay for an action and play it, or say why it can no longer be done."""
    actor, spec = referee[fighter_id], ACTIONS[action.do]
    after = legal.tried(referee.state, fighter_id, action)
    if isinstance(after, str):
        let_go(referee, actor, action, after)
        return
    actor = course.record(referee, after, action)
    if spec.play:
        spec.play(referee, actor, action)
    else:
        predicate = spec.wording(referee.state, actor, action)
        rolling.begin(referee, actor, predicate, action.target)
        rolling.finish(referee, actor, predicate)


def let_go(referee: Referee, actor: Fighter, action: Action, why: str) -> None:
    """Give up an action that is already off the ledger's list. Only its owner learns why."""
    if action == ledger_of(actor).instant:
        actor = with_instant_freed(actor)
    referee.put(refunded(actor, action))
    course.restate(referee, actor.id)
    why = ADVICE.sub("", why)
    said = f"cannot act as declared: {ACTIONS[action.do].label}"
    declarations.display(referee, actor.id, said)
    outward = messages.about(actor, f"{actor.name} {said}.")
    referee.tell(Part(Words(f"{actor.name} {said}. {why}"), actor.owner, outward))


class Take(Data, Task, frozen=True, tag="tactical.take", rename={"action": "step"}):
    actor: str
    action: Action

    def run(self, referee: Referee) -> None:
        if referee[self.actor].alert:
            take(referee, self.actor, self.action)
