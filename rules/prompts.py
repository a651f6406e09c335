"""What can be answered now, and by whom. One list draws the buttons and checks the answers."""

from enum import StrEnum

from rules import turns
from rules.catalogue import ruleset_of
from rules.data import Data
from rules.log import Viewer
from rules.memory import remembered
from rules.refused import Refused
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, Mode, Paused, Phase, State


class Kind(StrEnum):
    ROUND = "round"  # the GM starts the next round
    DECLARE = "declare"  # answered by a declaration, or before it is due by a ready plan
    TURN = "turn"  # Next
    STEP_IN = "step-in"  # a fighter who delayed, or a hidden one, acts between two turns
    QUESTION = "question"  # a rule set's own


class Prompt(Data, frozen=True):
    """`key` stays the same for as long as the prompt is open. Play waits if it is `due`."""

    key: str
    kind: Kind
    fighter: str = ""
    options: tuple[Option, ...] = ()
    due: bool = True
    for_gm: bool = False
    text: str = ""
    detail: str = ""
    blanks: tuple[Blank, ...] = ()


NEXT = Option("next", "Next")
DELAY = Option("delay", "Delay", "Act between any two later turns")
SKIP = Option("skip", "Skip", "No action this round")
ACT_NOW = Option("now", "Act now")


@remembered
def open_prompts(state: State) -> list[Prompt]:
    found = [*_questions(state), *_turns(state), *_declarations(state)]
    if state.phase is not Phase.OVER and not any(prompt.due for prompt in found):
        found.insert(0, _round(state))
    return found


def question_key(paused: Paused) -> str:
    return f"question/{paused.serial}"


def may_declare_now(state: State, fighter_id: str) -> bool:
    if state[fighter_id].hidden or invited_to_declare(state, fighter_id):
        return True
    return any(fighter.id == fighter_id for fighter in turns.due_to_declare(state))


def keeps_as_plan(state: State, fighter_id: str) -> bool:
    """Whether a declaration made now waits as a ready plan, rather than being committed."""
    at_once = state.mode is Mode.ALL_AT_ONCE and state.phase is Phase.DECLARE
    return not state[fighter_id].hidden and (at_once or not may_declare_now(state, fighter_id))


def invited_to_declare(state: State, fighter_id: str) -> bool:
    return any(q.invites_declaration and q.fighter == fighter_id for _, q in turns.questions(state))


def offering(state: State, fighter: Fighter, choice: str) -> Question:
    """The group of things that can be done with the fighter at any time that holds this one."""
    for question in ruleset_of(state).any_time(state, fighter):
        if any(option.key == choice for option in question.options):
            return question
    raise Refused("That cannot be done now.")


def is_theirs(prompt: Prompt, viewer: Viewer) -> bool:
    return viewer.gm or (not prompt.for_gm and prompt.fighter in viewer.fighters)


def barred(state: State, prompt: Prompt, viewer: Viewer) -> str:
    """Why the viewer cannot answer a prompt of theirs just now, if they cannot."""
    starts_play = prompt.kind in (Kind.ROUND, Kind.TURN, Kind.STEP_IN)
    if state.held and (starts_play or (prompt.kind is Kind.QUESTION and not viewer.gm)):
        return "Play is on hold." if viewer.gm else "The GM is holding play."
    return ""


def options_for(state: State, prompt: Prompt, viewer: Viewer) -> tuple[Option, ...]:
    if prompt.kind is Kind.TURN and not may_press_next(state, viewer):
        return tuple(option for option in prompt.options if option in (DELAY, SKIP))
    return prompt.options


def may_press_next(state: State, viewer: Viewer) -> bool:
    return viewer.gm or not state.options.gm_keeps_next


def _round(state: State) -> Prompt:
    label = "Roll initiative" if state.phase is Phase.SET_UP else "Next round"
    start = Option("round", label, closed="" if state.order else "Add a fighter first.")
    return Prompt(f"round/{state.round}", Kind.ROUND, options=(start,), for_gm=True)


def asking(key: str, question: Question, *, due: bool) -> Prompt:
    return Prompt(
        key,
        Kind.QUESTION,
        question.fighter,
        question.options,
        due,
        question.for_gm,
        question.text,
        question.detail,
        question.blanks,
    )


def _questions(state: State) -> list[Prompt]:
    return [
        asking(question_key(paused), question, due=turns.holds_play_up(state, question))
        for paused, question in turns.questions(state)
    ]


def _turns(state: State) -> list[Prompt]:
    if turns.mid_turn(state):
        return []
    found = []
    up_next = turns.up_next(state)
    for turn in turns.queue(state):
        fighter = turn.fighter
        name = f"{state.round}/{fighter.id}/{turn.number}/{fighter.delayed:d}"
        if up_next and fighter.id == up_next.fighter.id:
            if fighter.declared:
                own = ruleset_of(state).ways_to_start(state, fighter)
                options = (NEXT, *own, *[DELAY] * turns.may_delay(state, turn), SKIP)
                found.append(Prompt(f"turn/{name}", Kind.TURN, fighter.id, options))
        elif fighter.hidden or fighter.delayed:
            found.append(Prompt(f"step-in/{name}", Kind.STEP_IN, fighter.id, (ACT_NOW,), due=False))
    return found


def _declarations(state: State) -> list[Prompt]:
    due = {fighter.id for fighter in turns.due_to_declare(state)}
    return [
        Prompt(f"declare/{state.round}/{f.id}", Kind.DECLARE, f.id, due=f.id in due)
        for f in turns.undeclared(state)
    ]
