"""`view_for`: the one way out for a fight's state.

It builds a view from the facts that the viewer may know, and never filters a full one, so a new
field of the state is hidden until somebody shows it here.
"""

from collections.abc import Container, Mapping

from rules import conditions, declarations, prompts, telling, turns
from rules.catalogue import ruleset_of
from rules.headlines import now_for
from rules.log import Viewer
from rules.memory import remembered
from rules.plans import Plan, flaw, objection, standing
from rules.prompts import Kind, Prompt
from rules.shapes import Health
from rules.state import SECONDS_A_ROUND, Fighter, Mode, Phase, State
from rules.view import Choice, Clock, Desk, Marker, Row, Scene, Sealed, Status, View
from rules.words import some_of

NEAREST = 6


def view_for(
    state: State, viewer: Viewer, plans: Mapping[str, Plan], tokens: Mapping[str, str]
) -> View:
    """`plans` are this round's, by fighter; `tokens` stand in for the open prompts' keys."""
    asked, plans = prompts.open_prompts(state), standing(plans)
    theirs = [prompt for prompt in asked if prompts.is_theirs(prompt, viewer)]
    fighters = [fighter for fighter in state.order if viewer.gm or not fighter.hidden]
    ready = _known_to_be_ready(state, viewer, plans)
    busy = _busy(state, asked)
    seconds = max(state.round - 1, 0) * SECONDS_A_ROUND
    cards = (card.entry.told_to(viewer) for card in state.cards)
    return View(
        Clock(ruleset_of(state).name, state.mode, state.phase, state.round, seconds),
        tuple(_row(state, viewer, f, _status(state, viewer, f, ready, busy)) for f in fighters),
        now_for(state, viewer, asked, ready),
        tuple(_choice(state, viewer, p, tokens[p.key]) for p in theirs if p.options),
        tuple(card for card in cards if card),
        tuple(
            Sealed(f.name, f.declared.summary, f.declared.note, f.id in viewer.fighters)
            for f in fighters
            if f.declared and not f.declared.revealed and f.declared.audience.includes(viewer)
        ),
        tuple(
            _desk(state, viewer, prompt, tokens[prompt.key], plans.get(prompt.fighter))
            for prompt in theirs
            if prompt.kind is Kind.DECLARE
        ),
        _scene(state, viewer, fighters, busy),
    )


def _scene(state: State, viewer: Viewer, seen: list[Fighter], busy: Container[str]) -> Scene | None:
    if state.battlefield is None:
        return None
    markers = [
        Marker(
            f.id,
            f.name,
            f.side,
            f.at,
            f.id in viewer.fighters,
            f.hidden,
            f.sheet.down,
            f.id in busy,
        )
        for f in seen
        if f.at
    ]
    own = next((marker for marker in markers if marker.mine), None)
    apart = [
        (m.name, own.at.distance(m.at)) for m in markers if own and m is not own and not m.down
    ]
    nearest = sorted(apart, key=lambda other: other[1])[:NEAREST]
    return Scene(state.battlefield, tuple(markers), tuple(nearest))


def any_time_for(state: State, viewer: Viewer, fighter: Fighter) -> tuple[Choice, ...]:
    """What the viewer can do with a fighter out of turn."""
    questions = ruleset_of(state).any_time(state, fighter)
    asked = (prompts.asking(f"any-time-{q.options[0].key}", q, due=True) for q in questions)
    return tuple(_choice(state, viewer, p, p.key) for p in asked if prompts.is_theirs(p, viewer))


def _known_to_be_ready(state: State, viewer: Viewer, plans: Mapping[str, Plan]) -> set[str]:
    """That a plan exists is known to its owner and the GM; to all only when all declare at once."""
    at_once = state.mode is Mode.ALL_AT_ONCE and state.phase is Phase.DECLARE
    due = {fighter.id for fighter in turns.due_to_declare(state)}
    return {
        f.id
        for f in turns.undeclared(state)
        if f.id in plans and not f.hidden and (at_once or viewer.controls(f.id))
        if not (f.id in due and objection(state, f, plans[f.id]))
    }


def _busy(state: State, asked: list[Prompt]) -> dict[str, Status]:
    busy: dict[str, Status] = {p.task.actor: "acting" for p in state.paused if not p.task.aside}
    for prompt in asked:
        if prompt.due and not prompt.for_gm:
            busy[prompt.fighter] = "next" if prompt.kind is Kind.TURN else "deciding"
    return busy


def _status(
    state: State, viewer: Viewer, fighter: Fighter, ready: set[str], busy: dict[str, Status]
) -> Status:
    declared = fighter.declared
    if fighter.id in ready and not prompts.invited_to_declare(state, fighter.id):
        return "ready"
    if fighter.id in busy:
        return busy[fighter.id]
    if fighter.next_pass:
        return "done"
    if declared is None:
        return "" if fighter.active else "out"
    if declared.lost:
        return "lost"
    return "known" if declared.revealed or declared.audience.includes(viewer) else "sealed"


def _row(state: State, viewer: Viewer, fighter: Fighter, status: Status) -> Row:
    declared = fighter.declared
    readable = bool(declared and (declared.revealed or declared.audience.includes(viewer)))
    return _row_for(state, fighter, status, viewer.gm, fighter.id in viewer.fighters, readable)


@remembered
def _row_for(
    state: State, fighter: Fighter, status: Status, gm: bool, mine: bool, readable: bool
) -> Row:
    """Most viewers stand alike to most fighters, and so share a row."""
    viewer = Viewer(gm, frozenset([fighter.id] if mine else []))
    shows_tracks = ruleset_of(state).shows_tracks(state)
    health = telling.health(state, fighter, shows_tracks=shows_tracks).seen_by(viewer)
    assert isinstance(health, Health)
    declared = fighter.declared
    flags = {
        "Hidden": fighter.hidden,
        "Surprised": fighter.surprised,
        "From next round": fighter.late,
        "Delaying": fighter.delayed and fighter.active,
        "Away": fighter.away and (not fighter.npc or viewer.gm),
    }
    own = viewer.controls(fighter.id)
    badges = (
        *(flag for flag, on in flags.items() if on),
        *ruleset_of(state).badges(state, fighter, private=own),
        *(conditions.badge(c) for c in fighter.conditions if viewer.gm or not c.secret),
    )
    return Row(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        initiative=fighter.initiative.total if fighter.initiative else None,
        health=health,
        meters=fighter.sheet.meters() if own else (),
        badges=badges,
        status=status,
        doing=declared.summary if declared and readable else "",
        mine=mine,
        hidden=fighter.hidden,
        down=fighter.sheet.down,
    )


def _choice(state: State, viewer: Viewer, prompt: Prompt, token: str) -> Choice:
    return Choice(
        token=token,
        kind=prompt.kind,
        fighter=prompt.fighter,
        name=state[prompt.fighter].name if prompt.fighter else "",
        due=prompt.due,
        options=prompts.options_for(state, prompt, viewer),
        text=prompt.text,
        detail=prompt.detail,
        blanks=prompt.blanks,
        hidden=bool(prompt.fighter) and state[prompt.fighter].hidden,
        barred=prompts.barred(state, prompt, viewer),
    )


def _desk(state: State, viewer: Viewer, prompt: Prompt, token: str, plan: Plan | None) -> Desk:
    fighter = state[prompt.fighter]
    if plan and not plan.visible_to(viewer, fighter.id):
        plan = None
    doubt = objection(state, fighter, plan) if plan else ""
    # An illegal plan may name somebody who has since hidden or left.
    summary = ""
    if plan and not flaw(state, fighter, plan):
        summary = ruleset_of(state).describe(state, fighter, plan.declaration)
    return Desk(
        fighter=fighter.id,
        name=fighter.name,
        token=token,
        due=prompt.due or prompts.invited_to_declare(state, fighter.id),
        early=prompts.keeps_as_plan(state, fighter.id),
        readers=some_of([other.name for other in reversed(declarations.readers(state, fighter))]),
        plan=plan,
        plan_summary=summary,
        objection=doubt,
        group=fighter.group and f"{fighter.group}/{fighter.hidden}",
    )
