"""Classic's answers to the `Ruleset` protocol."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from rules import supplied
from rules.classic import (
    badges,
    body,
    costs,
    gm_calls,
    grappling,
    holds,
    legal,
    pools,
    reflexes,
    rulings,
    turn,
    wording,
)
from rules.classic.actions import FULL_DEFENCE, Action, Declaration, Move
from rules.classic.house import HouseRules
from rules.classic.ledger import (
    Ledger,
    Stage,
    drop,
    ledger_of,
    mark,
    note,
    sheet_of,
    spend_willpower,
    supposing,
)
from rules.classic.sheet import WILLPOWER
from rules.pools import FreeRoll, Pool
from rules.referee import Referee
from rules.shapes import Option, Question, RollReport
from rules.state import Fighter, Mode, NpcHealth, State
from rules.words import listed
from rules.wounds import Harm


class Classic:
    key = "classic"
    name = "Classic"
    npc_health = NpcHealth.WORD
    knobs: tuple[Literal["difficulty", "soak"], ...] = ("difficulty", "soak")

    def house_rules(self) -> HouseRules:
        return HouseRules()

    def shows_tracks(self, state: State) -> bool:
        return True

    def initiative(self, fighter: Fighter) -> Pool:
        return pools.initiative_rating(sheet_of(fighter))

    def new_ledger(self, state: State, fighter: Fighter) -> Ledger:
        if fighter.ledger is None:
            return Ledger()
        last = ledger_of(fighter)
        kept = last.kept_hold and holds.held_by(state, fighter)
        return Ledger(
            closed_with_before=last.closed_with if state.mode is Mode.DECLARE_AND_RESOLVE else (),
            stance=last.stance if kept else replace(last.stance, holding=""),
            dazed=last.dazed_next,
        )

    def upkeep(self, state: State, fighter: Fighter) -> Sequence[supplied.Task]:
        return [body.Regenerate(fighter.id)] if body.regenerates(sheet_of(fighter)) else []

    def badges(self, state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
        return tuple(badges.badges(state, fighter, private=private))

    def any_time(self, state: State, fighter: Fighter) -> Sequence[Question]:
        return [*reflexes.questions(fighter), rulings.question(state, fighter)]

    def do_now(
        self, referee: Referee, fighter: Fighter, choice: str, values: Mapping[str, str]
    ) -> None:
        if choice in rulings.KEYS:
            rulings.rule(referee, fighter, choice, values)
        else:
            reflexes.do(referee, fighter, choice)

    def no_action(self) -> Declaration:
        return Declaration()

    def best_defence(self, state: State, fighter: Fighter) -> Declaration:
        for declaration in (FULL_DEFENCE, Declaration((Action(Move.BREAK_FREE),))):
            if legal.allows(state, fighter, declaration):
                return declaration
        return self.no_action()

    def check(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> None:
        legal.check(state, fighter, _classic(declaration))

    def describe(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> str:
        return wording.describe(state, fighter, _classic(declaration))

    def commit(self, referee: Referee, fighter: Fighter, declaration: supplied.Declaration) -> str:
        declaration = _classic(declaration)
        referee.update(fighter.id, ledger=supposing(fighter, declaration))
        bill = costs.pay_for(referee, fighter, declaration)
        if declaration.ignore_wounds or any(action.willpower for action in declaration.actions):
            spend_willpower(referee, fighter.id)
            bill[WILLPOWER] = 1
        return listed(f"{points} {name}" for name, points in bill.items())

    def forfeit(self, referee: Referee, fighter: Fighter) -> None:
        slots = ledger_of(fighter).slots
        if fighter.next_pass:
            # A defence that stood through its owner's turn was had, needed or not: no refund.
            for index, slot in enumerate(slots):
                if slot.live and slot.action.defends:
                    mark(referee, fighter.id, index, stage=Stage.DROPPED)
        drop(referee, fighter.id, list(range(len(slots))))
        note(referee, fighter.id, step=None)

    def later_pass(self, state: State, fighter: Fighter) -> int | None:
        numbers = turn.passes(state, fighter).values()
        return max(min(numbers), fighter.next_pass) if numbers else None

    def turn(self, state: State, fighter: Fighter, number: int) -> Sequence[supplied.Task]:
        return turn.tasks(state, fighter, number)

    def between_turns(self, state: State) -> supplied.Task | None:
        return grappling.lapsed_hold(state) or turn.held_action_due(state)

    def ways_to_start(self, state: State, fighter: Fighter) -> Sequence[Option]:
        return ()

    def withdraw(self, referee: Referee, fighter: Fighter) -> None:
        gm_calls.withdraw(referee, fighter)

    def hurt(
        self,
        referee: Referee,
        actor: Fighter,
        victim: Fighter,
        harm: Harm,
        levels: int,
        *,
        soak: bool,
    ) -> None:
        gm_calls.hurt(referee, actor, victim, harm, levels, soak=soak)

    def free_roll(
        self, referee: Referee, roller: Fighter | None, wanted: FreeRoll
    ) -> tuple[RollReport, str]:
        return gm_calls.free_roll(referee, roller, wanted)


def _classic(declaration: supplied.Declaration) -> Declaration:
    assert isinstance(declaration, Declaration)
    return declaration
