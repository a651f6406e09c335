"""Ready plans: declarations made early, which are kept outside the fight until their time."""

from collections.abc import Mapping
from enum import StrEnum

from rules import turns
from rules.catalogue import ruleset_of
from rules.commands import Declare
from rules.data import Data
from rules.declarations import threats
from rules.log import Viewer
from rules.refused import Refused
from rules.state import Fighter, State
from rules.supplied import Declaration


class AskIf(StrEnum):
    """Whom a new declaration must target for the plan's owner to be asked again."""

    ME = "me"
    SIDE = "side"
    NEVER = "never"


class Plan(Data, frozen=True):
    """`known` holds the threats, as attacker and target, that its maker had already seen.

    A plan is no step, so it keeps the keys of the `requests` that made, changed or took back this
    fighter's plans in this round. One that is `withdrawn` is kept for those alone.
    """

    declaration: Declaration
    note: str = ""
    ask_if: AskIf = AskIf.NEVER
    known: frozenset[tuple[str, str]] = frozenset()
    by_gm: bool = False
    requests: tuple[str, ...] = ()
    withdrawn: bool = False

    def visible_to(self, viewer: Viewer, fighter_id: str) -> bool:
        return self.by_gm if viewer.gm else fighter_id in viewer.fighters


def standing(plans: Mapping[str, Plan]) -> dict[str, Plan]:
    return {fighter: plan for fighter, plan in plans.items() if not plan.withdrawn}


def flaw(state: State, fighter: Fighter, plan: Plan) -> str:
    """Why the plan has become illegal, if it has."""
    try:
        ruleset_of(state).check(state, fighter, plan.declaration)
    except Refused as refusal:
        return refusal.sentence
    return ""


def objection(state: State, fighter: Fighter, plan: Plan) -> str:
    """Why the plan's owner must be asked before it is committed, if they must."""
    if sentence := flaw(state, fighter, plan):
        return f"The plan no longer works. {sentence}"
    for attacker, target in sorted(threats(state, fighter) - plan.known):
        on_me = target == fighter.id and plan.ask_if is not AskIf.NEVER
        on_my_side = state[target].side == fighter.side and plan.ask_if is AskIf.SIDE
        if on_me or on_my_side:
            threat = f"{state[attacker].name} has targeted {state[target].name}"
            return f"Since you made your plan, {threat}."
    return ""


def due_now(state: State, plans: Mapping[str, Plan]) -> list[Declare]:
    """The plans to commit: those of everybody whom play is waiting for, or none."""
    due, plans = turns.due_to_declare(state), standing(plans)
    if any(f.id not in plans or objection(state, f, plans[f.id]) for f in due):
        return []
    return [Declare(f.id, plans[f.id].declaration, plans[f.id].note) for f in due]
