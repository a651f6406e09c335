"""Classic's answers to the `Ruleset` protocol."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules import supplied
from rules.classic import gm_calls, legal, pools, turn, wording
from rules.classic.actions import FULL_DEFENCE, Declaration
from rules.classic.house import HouseRules
from rules.classic.ledger import (
    Ledger,
    Slot,
    Stage,
    drop,
    ledger_of,
    mark,
    note,
    sheet_of,
    spend_willpower,
)
from rules.classic.sheet import WILLPOWER
from rules.pools import FreeRoll, Pool
from rules.referee import Referee
from rules.refused import Refused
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
        if fighter.ledger and state.mode is Mode.DECLARE_AND_RESOLVE:
            return Ledger(closed_with_before=ledger_of(fighter).closed_with)
        return Ledger()

    def upkeep(self, state: State, fighter: Fighter) -> Sequence[supplied.Task]:
        return ()

    def badges(self, state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
        return ()

    def any_time(self, state: State, fighter: Fighter) -> Sequence[Question]:
        return ()

    def do_now(
        self, referee: Referee, fighter: Fighter, choice: str, values: Mapping[str, str]
    ) -> None:
        raise Refused("That is not one of the choices.")

    def no_action(self) -> Declaration:
        return Declaration()

    def best_defence(self, state: State, fighter: Fighter) -> Declaration:
        try:
            legal.check(state, fighter, FULL_DEFENCE)
        except Refused:
            return self.no_action()
        return FULL_DEFENCE

    def check(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> None:
        legal.check(state, fighter, _classic(declaration))

    def describe(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> str:
        return wording.describe(state, fighter, _classic(declaration))

    def commit(self, referee: Referee, fighter: Fighter, declaration: supplied.Declaration) -> str:
        declaration, sheet = _classic(declaration), sheet_of(fighter)
        costs = legal.costs(sheet, declaration)
        for resource in sheet.resources:
            sheet = sheet.with_points(resource.name, resource.points - costs[resource.name])
        referee.update(fighter.id, sheet=sheet)
        if declaration.ignore_wounds or any(action.willpower for action in declaration.actions):
            spend_willpower(referee, fighter.id)
            costs[WILLPOWER] = 1
        slots = tuple(Slot(action) for action in declaration.actions)
        note(referee, fighter.id, slots=slots, ignoring_wounds=declaration.ignore_wounds)
        return listed(f"{points} {name}" for name, points in costs.items())

    def forfeit(self, referee: Referee, fighter: Fighter) -> None:
        slots = ledger_of(fighter).slots
        if fighter.next_pass:
            # A defence that stood through its owner's turn was had, needed or not: no refund.
            for index, slot in enumerate(slots):
                if slot.live and slot.action.defends:
                    mark(referee, fighter.id, index, stage=Stage.DROPPED)
        drop(referee, fighter.id, list(range(len(slots))))

    def later_pass(self, state: State, fighter: Fighter) -> int | None:
        numbers = turn.passes(state, fighter).values()
        return max(min(numbers), fighter.next_pass) if numbers else None

    def turn(self, state: State, fighter: Fighter, number: int) -> Sequence[supplied.Task]:
        passes = turn.passes(state, fighter)
        return [turn.Act(fighter.id, index) for index in passes if passes[index] <= number]

    def between_turns(self, state: State) -> supplied.Task | None:
        return turn.held_action_due(state)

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
