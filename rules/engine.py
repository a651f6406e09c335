"""`apply`: the one way in which a fight changes."""

from msgspec.structs import replace

from rules import declarations, free_rolls, prompts, rounds, rulings, telling, turns
from rules.catalogue import ruleset_of
from rules.commands import Answer, CallForRoll, Command, Declare, DoNow, RollFreely, TableRuling
from rules.dice import Dice
from rules.log import GM, Entry
from rules.prompts import Kind, Prompt
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Question
from rules.state import Phase, State


def apply(state: State, command: Command, dice: Dice) -> tuple[State, list[Entry]]:
    """The fight after a command, and what there is to tell; or `Refused`.

    This asks only whether the rules allow the command. Who may give it is the caller's concern.
    """
    if state.phase is Phase.OVER:
        raise Refused("This fight is over.")
    referee = Referee(replace(state, rolled=()), ruleset_of(state), dice)
    if isinstance(command, Answer):
        _answer(referee, command)
    elif isinstance(command, Declare):
        _declare(referee, command)
    elif isinstance(command, DoNow):
        _do_now(referee, command)
    elif isinstance(command, RollFreely):
        roller = rulings.present(state, command.fighter) if command.fighter else None
        free_rolls.roll_freely(referee, command, roller)
    elif isinstance(command, CallForRoll):
        rollers = [rulings.present(state, fighter) for fighter in command.fighters]
        free_rolls.call_for(referee, command, rollers)
    elif isinstance(command, TableRuling):
        rulings.rule_on_table(referee, command)
    else:
        rulings.rule_on_fighter(referee, command)
    rounds.settle(referee)
    referee.remember_throws()
    return referee.state, referee.log


def _declare(referee: Referee, command: Declare) -> None:
    state = referee.state
    if all(fighter.id != command.fighter for fighter in turns.undeclared(state)):
        raise Refused("That fighter has nothing to declare now.")
    if not prompts.may_declare_now(state, command.fighter):
        raise Refused(f"It is not yet {state[command.fighter].name}’s turn to declare.")
    turn = turns.up_next(state)
    declarations.commit(referee, command.fighter, command.declaration, command.note)
    if command.and_act and not state.held and turn and turn.fighter.id == command.fighter:
        rounds.call(referee, command.fighter)


def _answer(referee: Referee, command: Answer) -> None:
    state = referee.state
    prompt = next((p for p in prompts.open_prompts(state) if p.key == command.prompt), None)
    if prompt is None:
        raise Refused("That has already been answered.")
    if sentence := prompts.barred(state, prompt, GM):
        raise Refused(sentence)
    values = _checked(prompt, command)
    if prompt.kind is Kind.ROUND:
        rounds.start_round(referee)
    elif prompt.kind is Kind.QUESTION:
        paused = next(p for p in state.paused if prompts.question_key(p) == prompt.key)
        referee.resume(paused, command.choice, values)
    else:
        _take_turn(referee, prompt, command.choice)


def _do_now(referee: Referee, command: DoNow) -> None:
    fighter = rulings.present(referee.state, command.fighter)
    question = prompts.offering(referee.state, fighter, command.choice)
    referee.ruleset.do_now(referee, fighter, command.choice, _checked(question, command))


def _checked(asked: Prompt | Question, given: Answer | DoNow) -> dict[str, str]:
    """The blanks that an open option needs, or `Refused`."""
    option = next((option for option in asked.options if option.key == given.choice), None)
    if option is None:
        raise Refused("That is not one of the choices.")
    if option.closed:
        raise Refused(option.closed)
    blanks = (blank for blank in asked.blanks if blank.option == option.key)
    return {blank.key: blank.checked(given.values.get(blank.key, "")) for blank in blanks}


def _take_turn(referee: Referee, prompt: Prompt, choice: str) -> None:
    turn = next(turn for turn in turns.queue(referee.state) if turn.fighter.id == prompt.fighter)
    fighter = turn.fighter
    if choice == prompts.DELAY.key:
        referee.update(fighter.id, delayed=True)
        referee.tell(telling.about(fighter, f"{fighter.name} delays."))
    elif choice == prompts.SKIP.key:
        referee.tell(telling.about(fighter, f"{fighter.name} takes no action."))
        declarations.lose(referee, fighter.id)
        referee.update(fighter.id, next_pass=turn.number + 1, delayed=False)
    elif choice == prompts.ACT_NOW.key:
        if not fighter.hidden:
            referee.clear_cards()
        rounds.play_turn(referee, turn)
    else:
        if choice != prompts.NEXT.key:
            referee.ruleset.do_now(referee, fighter, choice, {})
        rounds.call(referee, fighter.id)
