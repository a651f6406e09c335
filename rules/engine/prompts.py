"""What can be answered now, and by whom. One list draws the buttons and checks the answers."""

from enum import StrEnum

from rules.engine import groups, turns
from rules.errors import Refused
from rules.model.base import Data, remembered
from rules.model.display import Blank, Option, Question
from rules.model.log import Viewer
from rules.model.state import Fighter, Mode, Paused, Phase, State
from rules.registry import ruleset_of
from rules.text import listed


class PromptKind(StrEnum):
    ROUND = "round"  # the GM starts the next round
    DECLARE = "declare"  # answered by a declaration, or before it is due by a ready plan
    TURN = "turn"  # Next
    STEP_IN = "step-in"  # a fighter who delayed, or a hidden one, acts between two turns
    QUESTION = "question"  # a rule set's own


class Prompt(Data, frozen=True):
    """`key` stays the same for as long as the prompt is open. Play waits if it is `due`."""

    key: str
    kind: PromptKind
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
def open_prompts(state: State) -> tuple[Prompt, ...]:
    found = [*_questions(state), *_turns(state), *_declarations(state)]
    has_rounds = state.phase not in (Phase.OVER, Phase.BETWEEN)
    if has_rounds and not any(prompt.due for prompt in found):
        found.insert(0, _round(state))
    return tuple(found)


@remembered
def first_due(state: State) -> Prompt | None:
    """The first of `open_prompts` that play waits for, found without making the rest."""
    if turns.mid_turn(state):
        return next(prompt for prompt in _questions(state) if prompt.due)
    if due := turns.due_to_declare(state):
        return _declaration(state, due[0], due=True)
    if turn := turns.up_next(state):
        return _turn(state, turn)
    return next((prompt for prompt in open_prompts(state) if prompt.due), None)


def with_key(state: State, key: str) -> Prompt | None:
    if (first := first_due(state)) and first.key == key:
        return first
    return next((prompt for prompt in open_prompts(state) if prompt.key == key), None)


def question_key(paused: Paused) -> str:
    return f"question/{paused.serial}"


def may_declare_now(state: State, fighter_id: str) -> bool:
    fighter = state[fighter_id]
    due = fighter.hidden or fighter in turns.due_to_declare(state)
    return due or invited_to_declare(state, fighter_id)


def keeps_as_plan(state: State, fighter_id: str) -> bool:
    """Whether a declaration made now waits as a ready plan, rather than being committed."""
    at_once = state.mode is Mode.ALL_AT_ONCE and state.phase is Phase.DECLARE
    return not state[fighter_id].hidden and (at_once or not may_declare_now(state, fighter_id))


def invited_to_declare(state: State, fighter_id: str) -> bool:
    return any(q.invites_declaration and q.fighter == fighter_id for _, q in turns.questions(state))


def offering(state: State, fighter: Fighter, choice: str) -> Question:
    """The out-of-turn question that has this choice among its options, or `Refused`."""
    for question in ruleset_of(state).any_time(state, fighter):
        if any(option.key == choice for option in question.options):
            return question
    raise Refused("That cannot be done now.")


def is_theirs(prompt: Prompt, viewer: Viewer) -> bool:
    return viewer.gm or (not prompt.for_gm and prompt.fighter in viewer.fighters)


def barred(state: State, prompt: Prompt, viewer: Viewer) -> str:
    """Why the viewer cannot answer a prompt of theirs just now, if they cannot."""
    if not state.held:
        return ""
    starts_play = prompt.kind in (PromptKind.ROUND, PromptKind.TURN, PromptKind.STEP_IN)
    if starts_play or (prompt.kind is PromptKind.QUESTION and not viewer.gm):
        return "Play is on hold." if viewer.gm else "The GM is holding play."
    return ""


def options_for(state: State, prompt: Prompt, viewer: Viewer) -> tuple[Option, ...]:
    if prompt.kind is PromptKind.TURN and not may_press_next(state, viewer):
        return tuple(option for option in prompt.options if option in (DELAY, SKIP))
    return prompt.options


def may_press_next(state: State, viewer: Viewer) -> bool:
    return viewer.gm or not state.options.gm_keeps_next


def _round(state: State) -> Prompt:
    label = "Roll initiative" if state.phase is Phase.SET_UP else "Next round"
    names = [fighter.name for fighter in turns.unfinished(state)]
    hint = f"Drops the rest of the turn of {listed(names)}" if names else ""
    start = Option("round", label, hint, closed="" if state.order else "Add a fighter first.")
    return Prompt(f"round/{state.round}", PromptKind.ROUND, options=(start,), for_gm=True)


def asking(key: str, question: Question, *, due: bool) -> Prompt:
    return Prompt(
        key,
        PromptKind.QUESTION,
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
        if up_next and fighter.id == up_next.fighter.id:
            if fighter.declared:
                found.append(_turn(state, turn))
        elif fighter.hidden or (fighter.delayed and groups.speaks_for_all(state, turn)):
            key = f"step-in/{_name(state, turn)}"
            found.append(Prompt(key, PromptKind.STEP_IN, fighter.id, (ACT_NOW,), due=False))
    return found


def _turn(state: State, turn: turns.Turn) -> Prompt:
    own = ruleset_of(state).ways_to_start(state, turn.fighter)
    delay = [DELAY] if turns.may_delay(state, turn) else []
    options = (NEXT, *own, *delay, SKIP)
    return Prompt(f"turn/{_name(state, turn)}", PromptKind.TURN, turn.fighter.id, options)


def _name(state: State, turn: turns.Turn) -> str:
    return f"{state.round}/{turn.fighter.id}/{turn.number}/{turn.fighter.delayed:d}"


def _declarations(state: State) -> list[Prompt]:
    due = {fighter.id for fighter in turns.due_to_declare(state)}
    return [_declaration(state, f, due=f.id in due) for f in turns.undeclared(state)]


def _declaration(state: State, fighter: Fighter, *, due: bool) -> Prompt:
    return Prompt(f"declare/{state.round}/{fighter.id}", PromptKind.DECLARE, fighter.id, due=due)
