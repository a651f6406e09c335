"""Whose move it is. It is worked out from the fighters each time, and never stored."""

from collections.abc import Iterator
from operator import attrgetter

from rules.model.base import Data, remembered
from rules.model.display import Question
from rules.model.state import Fighter, Mode, Paused, Phase, State
from rules.registry import ruleset_of


class Turn(Data, frozen=True, gc=True):
    fighter: Fighter
    number: int  # the pass


def questions(state: State) -> tuple[tuple[Paused, Question], ...]:
    if not state.paused:
        return ()
    return tuple((p, question) for p in state.paused if (question := state.question_of(p)))


def mid_turn(state: State) -> bool:
    return bool(state.paused) and any(holds_play_up(state, q) for _, q in questions(state))


def unfinished(state: State) -> list[Fighter]:
    """Hidden fighters whose turns have stopped at a question, which the next round would drop."""
    asked = (state[question.fighter] for _, question in questions(state) if not question.aside)
    return [fighter for fighter in asked if fighter.hidden]


def holds_play_up(state: State, question: Question) -> bool:
    """Play never waits on a question about a hidden fighter."""
    return not question.aside and not state[question.fighter].hidden


@remembered
def undeclared(state: State) -> tuple[Fighter, ...]:
    """Those who may still declare in this round, slowest first."""
    if state.phase not in (Phase.DECLARE, Phase.RESOLVE):
        return ()
    return tuple([f for f in state.order[::-1] if not f.declared and not f.next_pass and f.active])


@remembered
def due_to_declare(state: State) -> tuple[Fighter, ...]:
    """Those whose declarations play is waiting for."""
    if state.phase is Phase.DECLARE:
        waiting = tuple([fighter for fighter in undeclared(state) if not fighter.hidden])
        return waiting if state.mode is Mode.ALL_AT_ONCE else waiting[:1]
    turn = up_next(state)
    return (turn.fighter,) if turn and not turn.fighter.declared else ()


@remembered
def queue(state: State) -> tuple[Turn, ...]:
    """The turns to come: pass by pass, fastest first, with those who delay at the end of theirs."""
    return tuple(_upcoming(state))


@remembered
def first_turn(state: State) -> Turn | None:
    """The head of the `queue`, found without making the rest."""
    return next(_upcoming(state), None)


def _upcoming(state: State) -> Iterator[Turn]:
    if state.phase is not Phase.RESOLVE:
        return
    later = []
    for fighter in state.order:
        if fighter.next_pass or fighter.delayed:
            later.append(fighter)
        elif _takes_turns(state, fighter):
            yield Turn(fighter, 0)
    turns, later_pass = [], ruleset_of(state).later_pass
    for fighter in later:
        if _takes_turns(state, fighter):
            number = later_pass(state, fighter) if fighter.next_pass else 0
            if number is not None:
                turns.append(Turn(fighter, number))
    yield from sorted(turns, key=attrgetter("number", "fighter.delayed"))


def _takes_turns(state: State, fighter: Fighter) -> bool:
    if not fighter.active or (fighter.hidden and not fighter.declared):
        return False
    return not (state.paused and _is_acting(state, fighter))


def _is_acting(state: State, fighter: Fighter) -> bool:
    return any(p.task.actor == fighter.id and not p.task.aside for p in state.paused)


def turn_of(state: State, fighter_id: str) -> Turn:
    """The next turn of a fighter who is in the `queue`."""
    if (first := first_turn(state)) and first.fighter.id == fighter_id:
        return first
    return next(turn for turn in queue(state) if turn.fighter.id == fighter_id)


def up_next(state: State) -> Turn | None:
    """The visible turn that the next press plays; none in the middle of one."""
    if mid_turn(state):
        return None
    if (first := first_turn(state)) is None or not first.fighter.hidden:
        return first
    return next((turn for turn in queue(state) if not turn.fighter.hidden), None)


def round_is_over(state: State) -> bool:
    return state.phase is Phase.RESOLVE and not mid_turn(state) and up_next(state) is None


def has_a_turn_to_come(state: State, fighter: Fighter) -> bool:
    """Whether the fighter will still act in this round, or is acting now."""
    if round_is_over(state) or not fighter.active:
        return False
    acting = _is_acting(state, fighter)
    return acting or not fighter.next_pass or any(t.fighter.id == fighter.id for t in queue(state))


def may_delay(state: State, turn: Turn) -> bool:
    """A fighter may wait once, if somebody whom they can see has a turn to wait for."""
    if turn.number or turn.fighter.delayed:
        return False
    own = turn.fighter.group or turn.fighter.id
    for other in reversed(state.order):
        yet_to_act = not (other.next_pass or other.delayed) and _takes_turns(state, other)
        if yet_to_act and not other.hidden and (other.group or other.id) != own:
            return True
    return False
