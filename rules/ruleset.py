"""What the core asks of a rule set. The core knows no trait, die or action cost."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from rules.pools import FreeRoll, Pool
from rules.shapes import Option, Question, RollReport
from rules.state import Fighter, NpcHealth, State
from rules.supplied import Declaration, HouseRules, Ledger, Task
from rules.wounds import Harm

if TYPE_CHECKING:
    from rules.referee import Referee


class Ruleset(Protocol):
    key: str
    name: str
    npc_health: NpcHealth  # what a new campaign shows of it
    # What its rolls have besides dice, and so what an adjustment or a condition can change.
    knobs: tuple[Literal["difficulty", "soak"], ...]

    def house_rules(self) -> HouseRules:
        """The settings of a new campaign."""

    def shows_tracks(self, state: State) -> bool:
        """Whether everybody sees the players' health tracks."""

    def initiative(self, fighter: Fighter) -> Pool:
        """What is added to the initiative die."""

    def new_ledger(self, state: State, fighter: Fighter) -> Ledger:
        """The fighter's ledger for a round that is starting."""

    def upkeep(self, state: State, fighter: Fighter) -> Sequence[Task]:
        """What happens to the fighter by itself as a round starts."""

    def badges(self, state: State, fighter: Fighter, *, private: bool) -> tuple[str, ...]:
        """Posture and the like: what anybody can see or, if `private`, what the owner knows."""

    def any_time(self, state: State, fighter: Fighter) -> Sequence[Question]:
        """What can be done with the fighter out of turn. Option keys are unique slugs."""

    def do_now(
        self, referee: "Referee", fighter: Fighter, choice: str, values: Mapping[str, str]
    ) -> None:
        """Take an open option of `any_time`, with its blanks checked."""

    def no_action(self) -> Declaration:
        """What Skip declares."""

    def best_defence(self, state: State, fighter: Fighter) -> Declaration:
        """What an away player declares. It is always legal."""

    def check(self, state: State, fighter: Fighter, declaration: Declaration) -> None:
        """Raise `Refused` unless it is legal, on the strength only of what the fighter knows."""

    def describe(self, state: State, fighter: Fighter, declaration: Declaration) -> str:
        """Words to follow the fighter's name. Others may read them, so they hold no cost."""

    def commit(self, referee: "Referee", fighter: Fighter, declaration: Declaration) -> str:
        """Pay for a legal declaration and enter it in the ledger. Returns its cost in words."""

    def forfeit(self, referee: "Referee", fighter: Fighter) -> None:
        """Drop whatever is left of the fighter's declaration."""

    def withdraw(self, referee: "Referee", fighter: Fighter) -> None:
        """Take back a declaration whose turn has not come, and refund it."""

    def later_pass(self, state: State, fighter: Fighter) -> int | None:
        """The first pass, from `fighter.next_pass` on, in which the fighter still acts."""

    def ways_to_start(self, state: State, fighter: Fighter) -> Sequence[Option]:
        """Buttons beside Next. Each goes to `do_now`, and then presses Next."""

    def turn(self, state: State, fighter: Fighter, number: int) -> Sequence[Task]:
        """What the fighter does in that pass, in order."""

    def between_turns(self, state: State) -> Task | None:
        """What needs no press, such as an action that was waiting and whose moment has come."""

    def hurt(
        self,
        referee: "Referee",
        actor: Fighter,
        victim: Fighter,
        harm: Harm,
        levels: int,
        *,
        soak: bool,
    ) -> None:
        """Deal an other action's damage, and finish the actor's open card."""

    def free_roll(
        self, referee: "Referee", roller: Fighter | None, wanted: FreeRoll
    ) -> tuple[RollReport, str]:
        """Roll outside any action. Returns the report, parts and all, and its result in words."""
