"""The round: initiative, declare, resolve. `settle` plays on until somebody must be asked."""

from rules import conditions, declarations, initiative, telling, turns
from rules.referee import Referee
from rules.state import Adjustment, Mode, Phase
from rules.turns import Turn


def start_round(referee: Referee) -> None:
    state = referee.state
    first = state.phase is Phase.SET_UP
    for fighter in () if first else state.order:
        conditions.run_down(referee, fighter)
    referee.change(
        round=state.round + 1,
        mode=state.next_mode,
        phase=Phase.RESOLVE if state.next_mode is Mode.DECLARE_AND_RESOLVE else Phase.DECLARE,
        fighters=tuple(f for f in referee.state.fighters if not (f.left and f.copy)),
        kept=tuple(roll for roll in state.kept if roll.round > state.round),
        paused=tuple(p for p in state.paused if p.task.aside and not state[p.task.actor].left),
        cards=(),
    )
    for fighter in referee.state.fighters:
        referee.update(
            fighter.id,
            initiative=fighter.initiative if first or state.options.house.keep_initiative else None,
            surprised=fighter.surprised and first,
            previous=fighter.declared.declaration if fighter.declared else fighter.previous,
            ledger=referee.ruleset.new_ledger(referee.state, fighter),
            declared=None,
            adjustment=Adjustment(),
            next_pass=0,
            late=False,
            delayed=False,
            quiet=False,
        )
    unrolled = [fighter.id for fighter in referee.state.order if not fighter.initiative]
    rolls = [roll for fighter_id in unrolled for roll in initiative.roll(referee, fighter_id)]
    fastest = next((f for f in referee.state.order if f.visible and f.active), None)
    lead = f" {fastest.name} has the initiative." if fastest else ""
    referee.tell(telling.public(f"Round {referee.state.round} begins.{lead}", "round"), *rolls)
    for fighter in referee.state.order:
        referee.play(referee.ruleset.upkeep(referee.state, referee[fighter.id]))


def end_fight(referee: Referee) -> None:
    for fighter in referee.state.fighters:
        if fighter.declared:
            declarations.lose(referee, fighter.id)
    referee.change(phase=Phase.OVER, paused=(), cards=(), held=False)
    referee.tell(telling.public("The fight is over.", "round"))


def call(referee: Referee, fighter_id: str) -> None:
    """A press of Next: the fighter's turn starts as soon as any hidden ones ahead have played."""
    referee.clear_cards()
    referee.change(called=fighter_id)


def play_turn(referee: Referee, turn: Turn) -> None:
    fighter = referee.update(turn.fighter.id, next_pass=turn.number + 1, delayed=False)
    declarations.reveal(referee, fighter.id)
    if tasks := referee.ruleset.turn(referee.state, fighter, turn.number):
        referee.play(tasks)
    elif fighter.declared and not fighter.declared.revealed:
        declarations.display(referee, fighter.id, fighter.declared.summary)


def settle(referee: Referee) -> None:
    steps = (_close_lapsed, _reveal_overdue, _declare_for_the_away, _go_on)
    while any(step(referee) for step in steps):
        pass
    if not turns.mid_turn(referee.state):
        referee.change(called="")


def _close_lapsed(referee: Referee) -> bool:
    """Drop one question or declaration that has become impossible."""
    for paused in referee.state.paused:
        if paused.task.question(referee.state) is None:
            referee.resume(paused)
            return True
    for fighter in referee.state.fighters:
        if fighter.declared and not fighter.declared.lost and not fighter.alert:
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
    for fighter in turns.due_to_declare(referee.state):
        if fighter.away:
            defence = referee.ruleset.best_defence(referee.state, fighter)
            declarations.commit(referee, fighter.id, defence)
            return True
    return False


def _go_on(referee: Referee) -> bool:
    state = referee.state
    if state.phase is Phase.DECLARE and not turns.due_to_declare(state):
        referee.change(phase=Phase.RESOLVE)
        referee.tell(telling.public("Everybody has declared.", "quiet"))
        return True
    if state.phase is not Phase.RESOLVE or state.held or turns.mid_turn(state):
        return False
    if waiting := referee.ruleset.between_turns(state):
        referee.play([waiting])
        return True
    queue = turns.queue(state)
    if not queue or not _needs_no_press(referee, queue[0]):
        return False
    if state.called == queue[0].fighter.id:
        referee.change(called="")
    play_turn(referee, queue[0])
    return True


def _needs_no_press(referee: Referee, turn: Turn) -> bool:
    state, fighter = referee.state, turn.fighter
    if fighter.hidden:
        # It rides on the press before its place, or on the round's first.
        under_way = any(other.next_pass or other.delayed for other in state.order if other.visible)
        return under_way or bool(state.called) or turns.up_next(state) is None
    if fighter.declared is None:
        return False
    nothing_to_show = fighter.declared.revealed and not referee.ruleset.turn(
        state, fighter, turn.number
    )
    return nothing_to_show or state.called == fighter.id
