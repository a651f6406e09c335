"""The answer to "what happens now, and is it me?", in the largest type."""

from rules import prompts, turns
from rules.log import Viewer
from rules.prompts import Kind, Prompt
from rules.state import Mode, Phase, State
from rules.view import Now
from rules.words import some_of


def now_for(state: State, viewer: Viewer, asked: list[Prompt], ready: set[str]) -> Now:
    """`ready` holds the fighters whom this viewer knows to have a plan."""
    if state.phase is Phase.OVER:
        return Now("The fight is over", "Wounds and points carry over to the next one.")
    # A prompt that is due never concerns a hidden fighter, so its name is safe to say.
    due = [prompt for prompt in asked if prompt.due]
    prompt = next((p for p in due if prompts.is_theirs(p, viewer)), due[0])
    if prompt.kind is Kind.ROUND:
        return _between_rounds(state, viewer)
    if prompt.kind is Kind.DECLARE:
        return _declaring(state, viewer, [p.fighter for p in due], ready)
    fighter = state[prompt.fighter]
    mine = fighter.id in viewer.fighters
    if state.held:
        return Now("Play is on hold", "" if viewer.gm else "The GM will say when it goes on.")
    if prompt.kind is Kind.TURN:
        again = " again" if fighter.next_pass else ""
        by_gm = "" if prompts.may_press_next(state, viewer) else "The GM presses Next."
        if mine:
            return Now(f"Your turn to act{again}{_as(viewer, fighter.name)}", by_gm, yours=True)
        return Now(f"{fighter.name} acts{again} next")
    if prompt.for_gm:
        return Now("Your ruling", yours=True) if viewer.gm else Now("Waiting for the GM")
    if mine or (viewer.gm and fighter.npc):
        return Now(f"Your choice{_as(viewer, fighter.name)}", yours=True)
    return Now(f"Waiting for {fighter.name}")


def _as(viewer: Viewer, name: str) -> str:
    return "" if len(viewer.fighters) == 1 else f": {name}"


def _between_rounds(state: State, viewer: Viewer) -> Now:
    if state.phase is Phase.SET_UP:
        hint = "Add the fighters, then roll initiative."
        return Now("Setting the scene", hint if viewer.gm else "The GM will roll initiative.")
    headline = f"Round {state.round} is over"
    if not viewer.gm:
        return Now(headline, "The GM decides what comes next.")
    sides = {fighter.side for fighter in state.order if fighter.standing}
    standing = {0: "Nobody is standing.", 1: "Only one side is standing."}.get(len(sides), "")
    return Now(headline, standing, yours=True)


def _declaring(state: State, viewer: Viewer, due: list[str], ready: set[str]) -> Now:
    waiting = [state[fighter] for fighter in due if fighter not in ready]
    if not waiting:
        return Now("Every plan is ready", "" if viewer.gm else "The GM decides when to go on.")
    detail = ""
    if state.mode is Mode.ALL_AT_ONCE and state.phase is Phase.DECLARE:
        detail = "Everybody declares at once, in secret."
    elif state.phase is Phase.DECLARE:
        now = {state[fighter].group or fighter for fighter in due}  # a group declares together
        later = [
            f.name for f in turns.undeclared(state) if f.visible and (f.group or f.id) not in now
        ]
        detail = f"Then {some_of(later)}." if later else "The last to declare acts first."
    if mine := [f.name for f in waiting if f.id in viewer.fighters or (viewer.gm and f.npc)]:
        return Now(f"Your turn to declare{_as(viewer, some_of(mine))}", detail, yours=True)
    return Now(f"Waiting for {some_of([fighter.name for fighter in waiting])}", detail)
