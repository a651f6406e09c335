"""Tactical's answers to the `Ruleset` protocol."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from rules.engine.referee import Referee
from rules.model import ruleset_types
from rules.model.base import replace
from rules.model.conditions import Stat, Status
from rules.model.display import CoverLevel, DroppedWeapon, KeyPool, Option, Question, RollReport
from rules.model.log import Verdict
from rules.model.pools import FreeRoll, FreeRollOdds, Pool, TraitRoll
from rules.model.rest import Recovery
from rules.model.state import Fighter, NpcHealth, State
from rules.model.wounds import Injury, Wounds
from rules.powers import triggers
from rules.tactical import any_time, badges, key_pools, pools, rest, turn, upkeep
from rules.tactical.actions import consciousness, damage, free_rolls, grappling, rolling
from rules.tactical.actions.defence import with_instant_freed
from rules.tactical.actions.table import ACTIONS
from rules.tactical.autopilot.pilot import TacticalPilot
from rules.tactical.character.equipment import Style
from rules.tactical.character.sheet import Sheet
from rules.tactical.declaration import course, drafts, legal
from rules.tactical.declaration.budget import Budget, Defense
from rules.tactical.declaration.types import EVASIONS, Action, Declaration, Do
from rules.tactical.house_rules import HouseRules, house_of
from rules.tactical.ledger import (
    COVER_LEVELS,
    Ledger,
    Posture,
    fighters_of,
    in_hand,
    ledger_of,
    let_go,
    sheet_of,
    stance_of,
    update_stance,
    weapons,
    willpower_closed,
    with_ledger,
    with_stance,
    without_actions,
)
from rules.tactical.library import LIBRARY


class Tactical:
    key = "tactical"
    name = "Tactical"
    npc_health = NpcHealth.NOTHING
    library = LIBRARY
    pilot = TacticalPilot()
    stats: tuple[Stat, ...] = (
        *(Stat.TRAIT, Stat.DICE, Stat.DAMAGE, Stat.HARM, Stat.SOAK, Stat.INITIATIVE, Stat.SPEED),
        *(Stat.DEFENSE, Stat.DEFENSE_WEAR, Stat.HEALTH, Stat.WOUND_PENALTY),
    )
    knobs: tuple[Literal["difficulty", "soak"], ...] = ()
    roll_knobs: tuple[Literal["again", "rote"], ...] = ("again", "rote")
    covers: tuple[CoverLevel, ...] = COVER_LEVELS
    burdens: tuple[str, ...] = rest.BURDENS

    def house_rules(self) -> HouseRules:
        return HouseRules()

    def shows_tracks(self, state: State) -> bool:
        return house_of(state).open_health

    def initiative(self, fighter: Fighter) -> Pool:
        return pools.initiative_rating(sheet_of(fighter))

    def new_ledger(self, state: State, fighter: Fighter) -> Ledger:
        return upkeep.new_ledger(state, fighter)

    def upkeep(self, state: State, fighter: Fighter) -> Sequence[ruleset_types.Task]:
        return upkeep.tasks(state, fighter)

    def badges(self, state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
        return tuple(badges.badges(state, fighter, private=private))

    def key_pools(self, state: State, fighter: Fighter) -> Sequence[KeyPool]:
        return key_pools.of(state, fighter)

    def cover_of(self, fighter: Fighter) -> CoverLevel:
        return COVER_LEVELS[stance_of(fighter).cover]

    def with_cover(self, fighter: Fighter, cover: CoverLevel) -> Fighter:
        return with_stance(fighter, cover=cover.depth)

    def dropped_weapons(self, fighter: Fighter) -> Sequence[DroppedWeapon]:
        lying_at = stance_of(fighter).lying_at
        owned = weapons(fighter) if lying_at else {}
        return [
            DroppedWeapon(owned[key].name, at, owned[key].style is Style.GUN)
            for key, at in lying_at.items()
            if key in owned
        ]

    def any_time(self, state: State, fighter: Fighter) -> Iterable[Question]:
        return any_time.questions(state, fighter)

    def do_now(
        self, referee: Referee, fighter: Fighter, choice: str, values: Mapping[str, str]
    ) -> None:
        any_time.do_now(referee, fighter, choice, values)

    def no_action(self) -> Declaration:
        return Declaration()

    def usual_declaration(self, state: State, fighter: Fighter) -> Declaration:
        return drafts.opening(state, fighter)

    def repeated(
        self, state: State, fighter: Fighter, previous: ruleset_types.Declaration
    ) -> Declaration:
        return drafts.repeated(state, fighter, _tactical(previous))

    def fitted(
        self, state: State, fighter: Fighter, draft: ruleset_types.Declaration
    ) -> Declaration:
        return drafts.fitted(state, fighter, _tactical(draft))

    def best_defence(self, state: State, fighter: Fighter) -> Declaration:
        dodge = Action(Do.DODGE)
        return Declaration(() if legal.closed(state, fighter, dodge) else (dodge,))

    def check(self, state: State, fighter: Fighter, declaration: ruleset_types.Declaration) -> None:
        legal.check(state, fighter, _tactical(declaration))

    def describe(
        self,
        state: State,
        fighter: Fighter,
        declaration: ruleset_types.Declaration,
        *,
        own: bool = False,
    ) -> str:
        actions = course.told(
            sorted(_tactical(declaration).actions, key=lambda a: a.do not in EVASIONS)
        )
        said = (ACTIONS[a.do].wording(state, fighter, a, own=own) for a in actions)
        return "; ".join(said) or "does nothing"

    def commit(
        self, referee: Referee, fighter: Fighter, declaration: ruleset_types.Declaration
    ) -> str:
        referee.put(legal.committed(referee.state, fighter, _tactical(declaration)))
        return course.cost_of(fighter, _tactical(declaration).actions) if referee.worded else ""

    def forfeit(self, referee: Referee, fighter: Fighter) -> None:
        fighter = with_instant_freed(without_actions(fighter, ledger_of(fighter).actions))
        if fighter.has(Status.LOSES_ACTION):  # so that the lost Instant cannot become a Dodge
            fighter = with_ledger(fighter, budget=replace(ledger_of(fighter).budget, instant=False))
        # A fighter who is still alert is being skipped, and must roll to stay conscious even so.
        referee.put(with_ledger(fighter, owes_stamina_roll=consciousness.must_roll(fighter)))
        if fighter.next_pass:
            course.restate(referee, fighter.id)

    def withdraw(self, referee: Referee, fighter: Fighter) -> None:
        """What has happened since is kept: a locked and worn Defense, a change of Speed."""
        fighter = without_actions(fighter, ledger_of(fighter).actions)
        old = ledger_of(fighter)
        follow = old.stance.follow and replace(old.stance.follow, paid=False)
        locked = old.budget.defense is Defense.LOCKED
        ledger = Ledger(
            replace(old.stance, follow=follow),
            Budget(defense=Defense.LOCKED if locked else Defense.RAISED),
            defenses_applied=old.defenses_applied,
            willpower_spent=old.willpower_spent,
            spent=old.spent,
            speed_change=old.speed_change,
            sprint_tried=old.sprint_tried,
            sprinted=old.sprinted,
        )
        referee.update(fighter.id, sheet=fighter.sheet, ledger=ledger)

    def later_pass(self, state: State, fighter: Fighter) -> int | None:
        return None

    def ways_to_start(self, state: State, fighter: Fighter) -> Sequence[Option]:
        return () if ledger_of(fighter).stepwise or fighter.temperament else (any_time.STEPWISE,)

    def turn(self, state: State, fighter: Fighter, number: int) -> Sequence[ruleset_types.Task]:
        ledger = ledger_of(fighter)
        if not (ledger.actions or ledger.stepwise or sheet_of(fighter).may_pass_out):
            return ()
        return (turn.StartTurn(fighter.id), turn.PlayOn(fighter.id))

    def between_turns(self, state: State) -> ruleset_types.Task | None:
        for fighter in fighters_of(state):
            if fighter.ledger.owes_stamina_roll:
                return consciousness.SkippedTurn(fighter.id)
        return grappling.lapsed(state) or turn.to_end(state)

    def hurt(self, referee: Referee, actor: Fighter, victim: Fighter, injury: Injury) -> None:
        damage.injure(referee, actor, victim, injury)

    def after_harm(self, referee: Referee, fighter_id: str, before: ruleset_types.Sheet) -> None:
        triggers.on_falling(referee, fighter_id, before)

    def second_track(self, sheet: ruleset_types.Sheet) -> str:
        return ""

    def with_second_track(self, sheet: ruleset_types.Sheet, wounds: Wounds) -> Sheet:
        raise NotImplementedError("No Tactical sheet has a second track.")

    def rested(self, sheet: ruleset_types.Sheet, minutes: int, *, helped: bool) -> Recovery:
        return rest.rested(_sheet(sheet), minutes, helped=helped)

    def reloaded(self, sheet: ruleset_types.Sheet) -> Sheet:
        return rest.reloaded(_sheet(sheet))

    def tell_of_fall(self, referee: Referee, fighter_id: str, before: ruleset_types.Sheet) -> None:
        damage.tell_of_fall(referee, fighter_id, before)

    def after_status(self, referee: Referee, fighter_id: str, status: Status) -> None:
        fighter = referee[fighter_id]
        if status is Status.PRONE:
            update_stance(referee, fighter_id, posture=Posture.PRONE)
        elif status is Status.DISARMED:
            referee.put(let_go(fighter, next(iter(in_hand(fighter)), "")))
        triggers.on_status(referee, fighter_id, status)

    def roll_traits(self, referee: Referee, roller: Fighter, wanted: TraitRoll) -> Verdict:
        return rolling.roll_traits(referee, roller, wanted)

    def action_under_way(self, fighter: Fighter) -> int:
        return 0  # a turn's rolls are told apart by their labels, so they need no number

    def free_roll_closed(self, roller: Fighter, wanted: FreeRoll) -> str:
        return willpower_closed(roller) if wanted.willpower else ""

    def free_roll_odds(self, state: State, roller: Fighter, wanted: FreeRoll) -> FreeRollOdds:
        return free_rolls.odds(roller, wanted)

    def free_roll(
        self, referee: Referee, roller: Fighter | None, wanted: FreeRoll
    ) -> tuple[RollReport, str]:
        return free_rolls.roll(referee, roller, wanted)


def _tactical(declaration: ruleset_types.Declaration) -> Declaration:
    assert isinstance(declaration, Declaration)
    return declaration


def _sheet(sheet: ruleset_types.Sheet) -> Sheet:
    assert isinstance(sheet, Sheet)
    return sheet
