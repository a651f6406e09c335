"""Tactical's answers to the `Ruleset` protocol."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from rules import conditions, supplied
from rules.pools import FreeRoll, Pool
from rules.referee import Referee
from rules.shapes import Option, Question, RollReport
from rules.state import Fighter, NpcHealth, State
from rules.tactical import acting, any_time, badges, damage, legal, pools, reeling, turn, upkeep
from rules.tactical.actions import Declaration, Do, Step
from rules.tactical.budget import Budget, Defense
from rules.tactical.deeds import DEEDS
from rules.tactical.defence import with_instant_freed
from rules.tactical.house import HouseRules, house_of
from rules.tactical.ledger import Ledger, ledger_of, noted, sheet_of, without_steps
from rules.wounds import Harm


class Tactical:
    key = "tactical"
    name = "Tactical"
    npc_health = NpcHealth.NOTHING
    knobs: tuple[Literal["difficulty", "soak"], ...] = ()

    def house_rules(self) -> HouseRules:
        return HouseRules()

    def shows_tracks(self, state: State) -> bool:
        return house_of(state).open_health

    def initiative(self, fighter: Fighter) -> Pool:
        return pools.initiative_rating(sheet_of(fighter))

    def new_ledger(self, state: State, fighter: Fighter) -> Ledger:
        return upkeep.new_ledger(state, fighter)

    def upkeep(self, state: State, fighter: Fighter) -> Sequence[supplied.Task]:
        return upkeep.tasks(state, fighter)

    def badges(self, state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
        return tuple(badges.badges(state, fighter, private=private))

    def any_time(self, state: State, fighter: Fighter) -> Sequence[Question]:
        return any_time.questions(state, fighter)

    def do_now(
        self, referee: Referee, fighter: Fighter, choice: str, values: Mapping[str, str]
    ) -> None:
        any_time.do_now(referee, fighter, choice, values)

    def no_action(self) -> Declaration:
        return Declaration()

    def best_defence(self, state: State, fighter: Fighter) -> Declaration:
        dodge = Step(Do.DODGE)
        return Declaration(() if legal.closed(state, fighter, dodge) else (dodge,))

    def check(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> None:
        legal.check(state, fighter, _tactical(declaration))

    def describe(self, state: State, fighter: Fighter, declaration: supplied.Declaration) -> str:
        """A lowered Defense is left out: others learn of it only at the reveal, as a cost."""
        steps = (step for step in _tactical(declaration).steps if step.do is not Do.LOWER_DEFENSE)
        return "; ".join(DEEDS[s.do].wording(state, fighter, s) for s in steps) or "does nothing"

    def commit(self, referee: Referee, fighter: Fighter, declaration: supplied.Declaration) -> str:
        steps = _tactical(declaration).steps
        referee.put(legal.committed(referee.state, fighter, _tactical(declaration)))
        costs = {
            "1 Willpower": any(step.willpower for step in steps),
            "Defense for a Movement": any(step.do is Do.LOWER_DEFENSE for step in steps),
        }
        return " and ".join(cost for cost, paid in costs.items() if paid)

    def forfeit(self, referee: Referee, fighter: Fighter) -> None:
        fighter = with_instant_freed(without_steps(fighter, ledger_of(fighter).steps))
        # Only a Skip takes a declaration from a fighter who could have played it.
        referee.put(noted(fighter, owes_stamina_roll=reeling.must_roll(fighter)))

    def withdraw(self, referee: Referee, fighter: Fighter) -> None:
        """What has happened since is kept: a locked and worn Defense, a change of Speed."""
        fighter = without_steps(fighter, ledger_of(fighter).steps)
        old = ledger_of(fighter)
        follow = old.stance.follow and replace(old.stance.follow, paid=False)
        locked = old.budget.defense is Defense.LOCKED
        ledger = Ledger(
            replace(old.stance, follow=follow),
            Budget(defense=Defense.LOCKED if locked else Defense.RAISED),
            defenses_applied=old.defenses_applied,
            willpower_spent=old.willpower_spent,
            speed_change=old.speed_change,
            sprint_tried=old.sprint_tried,
            sprinted=old.sprinted,
        )
        referee.update(fighter.id, sheet=fighter.sheet, ledger=ledger)

    def later_pass(self, state: State, fighter: Fighter) -> int | None:
        return None

    def ways_to_start(self, state: State, fighter: Fighter) -> Sequence[Option]:
        return () if ledger_of(fighter).stepwise else (any_time.STEPWISE,)

    def turn(self, state: State, fighter: Fighter, number: int) -> Sequence[supplied.Task]:
        ledger = ledger_of(fighter)
        if not (ledger.steps or ledger.stepwise or sheet_of(fighter).reeling):
            return ()
        return (turn.StartTurn(fighter.id), turn.PlayOn(fighter.id))

    def between_turns(self, state: State) -> supplied.Task | None:
        owing = (f for f in state.fighters if ledger_of(f).owes_stamina_roll)
        return next((reeling.SkippedTurn(fighter.id) for fighter in owing), None)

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
        damage.wound(referee, actor, victim.id, harm, levels, f"hurts {victim.name}")

    def free_roll(
        self, referee: Referee, roller: Fighter | None, wanted: FreeRoll
    ) -> tuple[RollReport, str]:
        pool = Pool()
        if roller and wanted.traits:
            pool = conditions.modified(
                pools.trait_pool(sheet_of(roller), wanted.traits), roller, "dice"
            )
        result, report = acting.throw(referee, roller, wanted.label, pool.plus("Dice", wanted.dice))
        return report, result.said


def _tactical(declaration: supplied.Declaration) -> Declaration:
    assert isinstance(declaration, Declaration)
    return declaration
