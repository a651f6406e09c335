"""Whose move it is. All of it is worked out from the fighters, so a ruling needs no repair."""

from rules.catalogue import ruleset_of
from rules.data import Data
from rules.memory import remembered
from rules.shapes import Question
from rules.state import Fighter, Mode, Paused, Phase, State


class Turn(Data, frozen=True):
    fighter: Fighter
    number: int  # the pass


@remembered
def questions(state: State) -> list[tuple[Paused, Question]]:
    asked = ((paused, paused.task.question(state)) for paused in state.paused)
    return [(paused, question) for paused, question in asked if question]


def mid_turn(state: State) -> bool:
    return any(holds_play_up(state, question) for _, question in questions(state))


def holds_play_up(state: State, question: Question) -> bool:
    """Play never waits on a question about a hidden fighter."""
    return not question.aside and not state[question.fighter].hidden


@remembered
def undeclared(state: State) -> list[Fighter]:
    """Those who may still declare in this round, slowest first."""
    if state.phase not in (Phase.DECLARE, Phase.RESOLVE):
        return []
    return [f for f in reversed(state.order) if f.active and not f.declared and not f.next_pass]


@remembered
def due_to_declare(state: State) -> list[Fighter]:
    """Those whose declarations play is waiting for."""
    if state.phase is Phase.DECLARE:
        waiting = [fighter for fighter in undeclared(state) if not fighter.hidden]
        return waiting if state.mode is Mode.ALL_AT_ONCE else waiting[:1]
    turn = up_next(state)
    return [turn.fighter] if turn and not turn.fighter.declared else []


@remembered
def queue(state: State) -> list[Turn]:
    """The turns to come: pass by pass, fastest first, with those who delay at the end of theirs."""
    if state.phase is not Phase.RESOLVE:
        return []
    busy = {paused.task.actor for paused in state.paused if not paused.task.aside}
    turns = []
    for fighter in state.order:
        if not fighter.active or fighter.id in busy or (fighter.hidden and not fighter.declared):
            continue
        number = ruleset_of(state).later_pass(state, fighter) if fighter.next_pass else 0
        if number is not None:
            turns.append(Turn(fighter, number))
    return sorted(turns, key=lambda turn: (turn.number, turn.fighter.delayed))


def up_next(state: State) -> Turn | None:
    """The visible turn that the next press plays; none in the middle of one."""
    if mid_turn(state):
        return None
    return next((turn for turn in queue(state) if not turn.fighter.hidden), None)


def round_is_over(state: State) -> bool:
    return state.phase is Phase.RESOLVE and not mid_turn(state) and up_next(state) is None


def may_delay(state: State, turn: Turn) -> bool:
    """A fighter may wait once, if somebody whom they can see has a turn to wait for."""
    others = (t for t in queue(state) if t.fighter.visible and t.fighter.id != turn.fighter.id)
    later = any(t.number == 0 and not t.fighter.delayed for t in others)
    return turn.number == 0 and not turn.fighter.delayed and later
