"""The round: initiative, declare, resolve. `settle` plays on until somebody must be asked."""

from rules.engine import conditions, declarations, groups, initiative, messages, turns
from rules.engine.referee import Referee
from rules.engine.turns import Turn
from rules.model.base import replace
from rules.model.conditions import Status
from rules.model.state import NO_ADJUSTMENT, Cue, Fighter, Mode, Phase, State


def start_round(referee: Referee) -> None:
    state = referee.state
    first = state.phase is Phase.SET_UP
    for fighter in turns.unfinished(state):
        referee.tell(messages.about(fighter, f"The rest of {fighter.name}’s turn is dropped."))
    for fighter in () if first else state.order:
        conditions.run_down(referee, fighter)
    referee.change(
        round=state.round + 1,
        mode=state.next_mode,
        phase=Phase.RESOLVE if state.next_mode is Mode.DECLARE_AND_RESOLVE else Phase.DECLARE,
        fighters=tuple(f for f in referee.state.fighters if f.fled or not (f.left and f.copy)),
        kept=tuple(roll for roll in state.kept if roll.round > state.round),
        paused=tuple(p for p in state.paused if p.task.aside and not state[p.task.actor].left),
        cards=(),
    )
    afresh = [_afresh(referee, fighter, first=first) for fighter in referee.state.fighters]
    referee.change(fighters=tuple(afresh))
    unrolled = [fighter.id for fighter in referee.state.order if not fighter.initiative]
    rolls = [roll for fighter_id in unrolled for roll in initiative.roll(referee, fighter_id)]
    lead = _who_leads(referee.state) if referee.worded else ""
    line = messages.public(f"Round {referee.state.round} begins.{lead}", "round")
    referee.tell(line, *rolls, topic="new-round")
    for fighter in referee.state.order:
        if tasks := referee.ruleset.upkeep(referee.state, referee[fighter.id]):
            referee.play(tasks)


def _afresh(referee: Referee, fighter: Fighter, *, first: bool) -> Fighter:
    """The fighter as a round finds them."""
    state, adjustment = referee.state, fighter.adjustment
    previous, sealed = fighter.previous, fighter.previous_sealed
    if (declared := fighter.declared) and not declared.compelled:
        previous, sealed = declared.declaration, not declared.revealed
    return replace(
        fighter,
        initiative=fighter.initiative if first or state.options.house.keep_initiative else None,
        surprised=fighter.surprised and (first or fighter.surprise_lasts),
        surprise_lasts=False,
        previous=previous,
        previous_sealed=sealed,
        ledger=referee.ruleset.new_ledger(state, fighter),
        declared=None,
        adjustment=replace(adjustment, next_round=False)
        if adjustment.next_round
        else NO_ADJUSTMENT,
        next_pass=0,
        late=False,
        delayed=False,
        quiet=False,
        cue=Cue.NONE,
    ).succeeding(fighter)


def _who_leads(state: State) -> str:
    seen = [fighter for fighter in state.order if fighter.visible and fighter.active]
    if not seen:
        return ""
    first = [seen[0], *(fighter for fighter in seen[1:] if groups.together(seen[0], fighter))]
    return f" {groups.names_of(first)[0]} {'have' if first[1:] else 'has'} the initiative."


def end_fight(referee: Referee) -> None:
    for fighter in referee.state.fighters:
        if fighter.declared:
            declarations.lose(referee, fighter.id)
    for fighter in referee.state.fighters:
        conditions.set_all(referee, fighter.id, tuple(c for c in fighter.conditions if c.outlasts))
    referee.change(phase=Phase.OVER, paused=(), cards=(), held=False)
    referee.tell(messages.public("The fight is over.", "round"))


def call(referee: Referee, fighter_id: str) -> None:
    """Press Next: the fighter's turn starts once any hidden fighters ahead of it have played."""
    referee.clear_cards()
    referee.state = referee.state.calling(fighter_id)


def play_turn(referee: Referee, turn: Turn) -> None:
    if turn.fighter.has(Status.LOSES_ACTION):
        _lose_action(referee, turn.fighter)
    fighter = referee.update(turn.fighter.id, next_pass=turn.number + 1, delayed=False)
    declarations.reveal(referee, fighter.id)
    if tasks := referee.ruleset.turn(referee.state, fighter, turn.number):
        referee.play(tasks)
    elif fighter.declared and not fighter.declared.revealed:
        declarations.display(referee, fighter.id, fighter.declared.summary)


def _lose_action(referee: Referee, fighter: Fighter) -> None:
    declarations.lose(referee, fighter.id)
    conditions.clear_status(referee, fighter.id, Status.LOSES_ACTION)
    declarations.display(referee, fighter.id, "loses the action")
    referee.tell(messages.about(fighter, f"{fighter.name} loses the action."))


def settle(referee: Referee) -> None:
    while (
        _close_lapsed(referee)
        or _reveal_overdue(referee)
        or _declare_for_the_away(referee)
        or _go_on(referee)
    ):
        pass
    if referee.state.called and not _press_still_counts(referee.state):
        referee.state = referee.state.calling("")


def _press_still_counts(state: State) -> bool:
    """It outlasts a question; and a group's waits for a member who declares as they act."""
    if turns.mid_turn(state):
        return True
    turn = turns.up_next(state)
    if turn is None or state.held:
        return False
    return turn.fighter.id == state.called and bool(turn.fighter.group)


def _close_lapsed(referee: Referee) -> bool:
    """Drop one question or declaration that has become impossible."""
    state = referee.state
    for paused in state.paused:
        if state.question_of(paused) is None:
            referee.resume(paused)
            return True
    for fighter in state.fighters:
        lapsed = fighter.declared and not fighter.declared.lost and not fighter.alert
        if lapsed and all(paused.task.spares != fighter.id for paused in state.paused):
            declarations.lose(referee, fighter.id)
            return True
    return False


def _reveal_overdue(referee: Referee) -> bool:
    """Reveal one declaration whose moment passed while its owner was hidden."""
    for fighter in referee.state.fighters:
        declared = fighter.declared
        overdue = declared and not declared.revealed and (fighter.next_pass or declared.lost)
        if overdue and fighter.visible:
            declarations.reveal(referee, fighter.id)
            return True
    return False


def _declare_for_the_away(referee: Referee) -> bool:
    anybody_away = [fighter for fighter in referee.state.fighters if fighter.away]
    for fighter in turns.due_to_declare(referee.state) if anybody_away else ():
        if fighter.away:
            defence = referee.ruleset.best_defence(referee.state, fighter)
            declarations.commit(referee, fighter.id, defence)
            return True
    return False


def _go_on(referee: Referee) -> bool:
    state = referee.state
    if state.phase is Phase.DECLARE:
        if turns.due_to_declare(state):
            return False
        referee.change(phase=Phase.RESOLVE)
        count = sum(fighter.visible and bool(fighter.declared) for fighter in state.order)
        said = f"All {count} have declared." if count > 2 else "Everybody has declared."
        referee.tell(messages.public(said, "quiet"), topic="all-declared")
        return True
    if state.phase is not Phase.RESOLVE or state.held or turns.mid_turn(state):
        return False
    if waiting := referee.ruleset.between_turns(state):
        referee.play([waiting])
        return True
    turn = turns.first_turn(state)
    if turn is None or not _needs_no_press(referee, turn):
        return False
    if state.called == turn.fighter.id:
        referee.state = state.calling(groups.next_member(state, turn))
    play_turn(referee, turn)
    return True


def _needs_no_press(referee: Referee, turn: Turn) -> bool:
    state, fighter = referee.state, turn.fighter
    if fighter.hidden:
        # A hidden turn is played by the press for the turn before it, or by the round's first.
        under_way = any(other.next_pass or other.delayed for other in state.order if other.visible)
        return under_way or bool(state.called) or turns.up_next(state) is None
    if fighter.declared is None:
        return False
    if state.called == fighter.id:
        return True
    return fighter.declared.revealed and not referee.ruleset.turn(state, fighter, turn.number)
