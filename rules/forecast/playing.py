"""Playing one fight to its end: the autopilot chooses, and `apply` does the rest."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from rules.autopilot.choosing import choose
from rules.dice import SIDES
from rules.engine import prompts, turns
from rules.engine.apply import apply
from rules.engine.prompts import Prompt, PromptKind
from rules.errors import Refused
from rules.forecast.setting_up import USUAL
from rules.model.base import Data
from rules.model.commands import ByAutopilot, Command, Declare, End, SetStealth
from rules.model.log import Entry
from rules.model.state import Phase, Side, State

MOST_ROUNDS = 50
MOST_COMMANDS = 500  # for each fighter in one round, so that a fault cannot spin for ever
MOST_TURNS_KEPT = 600
FACE_OF_BYTE = bytes(byte % SIDES + 1 for byte in range(256))
UNFAIR_BYTES = bytes(range(250, 256))  # they would favour the low faces


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Result(Data, frozen=True):
    """How one fight went for the party. `fell` has those who were ever down, the dead included."""

    number: int
    ending: Ending
    round: int
    fell: frozenset[str]
    died: frozenset[str]
    declarations: int


class Frame(Data, frozen=True, gc=True):
    """The fight with a turn on its stage, and what was logged since the frame before."""

    state: State
    entries: tuple[Entry, ...]


class Replay(Data, frozen=True, gc=True):
    """A very long fight is `cut_short`: it has its first frames, and its last."""

    result: Result
    frames: tuple[Frame, ...]
    cut_short: bool


class SeededDice:
    """Each fight has dice of its own, so it goes the same whichever process plays it."""

    def __init__(self, seed: int, number: int) -> None:
        self._source = Random(f"{seed}/{number}")
        self._faces = b""

    def throw(self, count: int) -> tuple[int, ...]:
        while len(self._faces) < count:
            self._faces += self._source.randbytes(256).translate(FACE_OF_BYTE, UNFAIR_BYTES)
        thrown, self._faces = self._faces[:count], self._faces[count:]
        return tuple(thrown)


Onlooker = Callable[[State, list[Entry]], None]


def play(start: State, seed: int, number: int, onlooker: Onlooker | None = None) -> Result:
    """`start` is `on_autopilot`. Only for an onlooker, who sees each command, is it worded."""
    state, dice, worded = start, SeededDice(seed, number), onlooker is not None
    fell: set[str] = set()
    standing: list[str] | None = None
    declarations = commands = 0
    while True:
        prompt = _next_prompt(state)
        # In the middle of a turn, a power may yet undo a fall.
        if state.phase is Phase.RESOLVE and prompt.kind is not PromptKind.QUESTION:
            before, standing = standing, [f.id for f in state.fighters if f.standing]
            if standing != before:
                fell.update(fighter.id for fighter in state.fighters if fighter.current.down)
                if ending := _ending(state):
                    break
        if prompt.kind is PromptKind.ROUND:
            commands = 0
            if state.round >= start.round + MOST_ROUNDS:
                ending = Ending.DRAWN
                break
        if (commands := commands + 1) > MOST_COMMANDS * len(state.fighters):
            raise Refused("The autopilot could not finish a round of this fight.")
        command = _command(state, prompt, start.round, worded=worded)
        declarations += isinstance(getattr(command, "command", command), Declare)
        state, entries = apply(state, command, dice, worded=worded)
        if onlooker:
            onlooker(state, entries)
    died = frozenset(fighter.id for fighter in state.fighters if fighter.current.dead)
    return Result(number, ending, state.round, died | fell, died, declarations)


def replay(start: State, seed: int, number: int) -> Replay:
    """The same fight as `play` gives, with its words."""
    frames: list[Frame] = []
    logged: list[Entry] = []
    latest = start

    def watch(state: State, entries: list[Entry]) -> None:
        nonlocal latest
        logged.extend(entries)
        shown = frames[-1].state.cards if frames else start.cards
        if state.cards and state.cards != shown and not turns.mid_turn(state):
            if len(frames) < MOST_TURNS_KEPT:
                frames.append(Frame(state, tuple(logged)))
            logged.clear()
        latest = state

    result = play(start, seed, number, watch)
    over, entries = apply(latest, End(), SeededDice(seed, number))
    cut_short = len(frames) == MOST_TURNS_KEPT
    return Replay(result, (*frames, Frame(over, (*logged, *entries))), cut_short)


def _next_prompt(state: State) -> Prompt:
    """Play never waits for a hidden fighter or an aside, so those are answered first."""
    if state.paused or [fighter for fighter in state.fighters if fighter.hidden]:
        for prompt in prompts.open_prompts(state):
            hidden = prompt.kind is PromptKind.DECLARE and state[prompt.fighter].hidden
            if hidden or prompt.kind is PromptKind.QUESTION:
                return prompt
    due = prompts.first_due(state)
    assert due is not None
    return due


def _command(state: State, prompt: Prompt, first_round: int, *, worded: bool) -> Command:
    if prompt.kind is PromptKind.ROUND and state.round > first_round:
        # One who has had a whole round to strike from hiding, and has not, could never be beaten.
        for fighter in state.order:
            if fighter.hidden:
                return SetStealth(fighter.id, hidden=False)
    temperament = state[prompt.fighter].temperament if prompt.fighter else None
    decision = choose(state, prompt, temperament or USUAL)
    if worded and prompt.kind in (PromptKind.DECLARE, PromptKind.QUESTION):
        return ByAutopilot(prompt.fighter, decision.command, decision.reason)
    return decision.command


def _ending(state: State) -> Ending | None:
    sides = {fighter.side for fighter in state.fighters if fighter.standing}
    if Side.PARTY not in sides:
        return Ending.LOST if sides else Ending.DRAWN
    return Ending.WON if len(sides) == 1 else None
