"""`view_for`: the one way out for a fight's state.

It builds a view from the facts that the viewer may know, and never filters a full one, so a new
field of the state is hidden until somebody shows it here.
"""

from collections.abc import Mapping

from rules.engine import conditions, declarations, groups, prompts, turns
from rules.engine.plans import Plan, flaw, objection, standing
from rules.engine.prompts import Prompt, PromptKind
from rules.model.base import remembered_by_value
from rules.model.log import Viewer
from rules.model.state import SECONDS_A_ROUND, Fighter, Mode, Phase, State
from rules.registry import ruleset_of
from rules.text import some_of
from rules.view.at_hand import at_hand
from rules.view.cards import cards_for
from rules.view.headlines import now_for
from rules.view.rows import busy_in, rows_for, sealed_for
from rules.view.scene import scene_for
from rules.view.types import AtHand, Choice, Clock, Declarer, Scene, Sealed, ToldCard, View


def view_for(
    state: State, viewer: Viewer, plans: Mapping[str, Plan], tokens: Mapping[str, str]
) -> View:
    """`plans` are this round's, by fighter; `tokens` stand in for the open prompts' keys."""
    asked, plans = prompts.open_prompts(state), standing(plans)
    theirs = [prompt for prompt in asked if prompts.is_theirs(prompt, viewer)]
    ready = _known_to_be_ready(state, viewer, plans) if plans else set()
    seconds = max(state.round - 1, 0) * SECONDS_A_ROUND
    cards, sealed, scene, hands = _whatever_the_plans(state, viewer)
    return View(
        Clock(ruleset_of(state).name, state.mode, state.phase, state.round, seconds),
        rows_for(state, viewer, ready),
        now_for(state, viewer, asked, ready),
        tuple(_choice(state, viewer, p, tokens[p.key]) for p in theirs if p.options),
        cards,
        sealed,
        tuple(
            _declarer(state, viewer, prompt, tokens[prompt.key], plans.get(prompt.fighter))
            for prompt in theirs
            if prompt.kind is PromptKind.DECLARE
            if prompt.due or prompt.fighter in plans or not _left_to_autopilot(state, prompt)
        ),
        scene,
        hands,
    )


@remembered_by_value
def _whatever_the_plans(
    state: State, viewer: Viewer
) -> tuple[tuple[ToldCard, ...], tuple[Sealed, ...], Scene | None, tuple[AtHand, ...]]:
    """Every plan and every preview of a form asks for the view of the same state again."""
    cards = cards_for(state, viewer)
    sealed = (
        Sealed(
            f.id,
            f.name,
            f.declared.summary_for(own=viewer.controls(f.id)),
            f.declared.note,
            f.id in viewer.fighters,
        )
        for f in sealed_for(state, viewer)
        if f.declared
    )
    own = [f for f in state.order if f.id in viewer.fighters and (viewer.gm or not f.hidden)]
    hands = (at_hand(state, fighter) for fighter in own if state.phase is not Phase.OVER)
    return cards, tuple(sealed), scene_for(state, viewer, cards, busy_in(state)), tuple(hands)


def plans_known_to(state: State, viewer: Viewer, plans: Mapping[str, Plan]) -> dict[str, Plan]:
    """No other plan makes any difference to the viewer's view."""
    at_once = state.mode is Mode.ALL_AT_ONCE
    return {who: plan for who, plan in plans.items() if at_once or viewer.controls(who)}


def _left_to_autopilot(state: State, prompt: Prompt) -> bool:
    """Whether nobody need be shown the form. On Hold, a person may have to answer an attack."""
    piloted = state[prompt.fighter].declares_by_itself
    return piloted and not prompts.invited_to_declare(state, prompt.fighter)


def any_time_for(state: State, viewer: Viewer, fighter: Fighter) -> tuple[Choice, ...]:
    """What the viewer can do with a fighter out of turn."""
    questions = ruleset_of(state).any_time(state, fighter)
    asked = (prompts.asking(f"any-time-{q.options[0].key}", q, due=True) for q in questions)
    return tuple(_choice(state, viewer, p, p.key) for p in asked if prompts.is_theirs(p, viewer))


def _known_to_be_ready(state: State, viewer: Viewer, plans: Mapping[str, Plan]) -> set[str]:
    """Who has a ready plan. Its owner and the GM know; in All at once, everybody does."""
    at_once = state.mode is Mode.ALL_AT_ONCE and state.phase is Phase.DECLARE
    due = {fighter.id for fighter in turns.due_to_declare(state)}
    return {
        f.id
        for f in turns.undeclared(state)
        if f.id in plans and not f.hidden and (at_once or viewer.controls(f.id))
        if not (f.id in due and objection(state, f, plans[f.id]))
    }


def _choice(state: State, viewer: Viewer, prompt: Prompt, token: str) -> Choice:
    return Choice(
        token=token,
        kind=prompt.kind,
        fighter=prompt.fighter,
        name=_name_on(state, prompt),
        due=prompt.due,
        options=prompts.options_for(state, prompt, viewer),
        text=prompt.text,
        detail=prompt.detail,
        blanks=prompt.blanks,
        hidden=bool(prompt.fighter) and state[prompt.fighter].hidden,
        barred=prompts.barred(state, prompt, viewer),
    )


def _name_on(state: State, prompt: Prompt) -> str:
    if prompt.kind in (PromptKind.TURN, PromptKind.STEP_IN):
        return groups.name_in_play(state, state[prompt.fighter])
    return state[prompt.fighter].name if prompt.fighter else ""


def _declarer(
    state: State, viewer: Viewer, prompt: Prompt, token: str, plan: Plan | None
) -> Declarer:
    fighter = state[prompt.fighter]
    if plan and not plan.visible_to(viewer, fighter.id):
        plan = None
    doubt = objection(state, fighter, plan) if plan else ""
    # An illegal plan may name somebody who has since hidden or left.
    summary = ""
    if plan and not (doubt and flaw(state, fighter, plan)):
        summary = ruleset_of(state).describe(state, fighter, plan.declaration, own=True)
        summary += ", with Willpower" if plan.declaration.willpower_points else ""
    faster = [] if viewer.gm else declarations.readers(state, fighter)
    readers = [other for other in faster if not (other.run_by_gm and other.current.down)]
    return Declarer(
        fighter=fighter.id,
        name=fighter.name,
        token=token,
        due=prompt.due or prompts.invited_to_declare(state, fighter.id),
        early=prompts.keeps_as_plan(state, fighter.id),
        readers=some_of(groups.names_of(reversed(readers))),
        plan=plan,
        plan_summary=summary,
        objection=doubt,
        group=fighter.group and f"{fighter.group}/{fighter.hidden}",
        compelled=conditions.compelled(fighter),
    )
