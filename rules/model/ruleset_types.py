"""The base classes of a rule set's own data, with the methods that the core calls on it."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.model.base import RulesetData
from rules.model.display import Question
from rules.model.sheet import Sheet as Sheet  # one of these types, and large enough for a file

if TYPE_CHECKING:
    from rules.engine.referee import Referee
    from rules.model.state import State


class HouseRules(RulesetData):
    """A campaign's settings for its rule set."""

    __slots__ = ()
    keep_initiative: bool


class Declaration(RulesetData):
    """What a fighter means to do this round."""

    __slots__ = ()

    @abstractmethod
    def targets(self) -> frozenset[str]:
        """The fighters whom it acts on."""

    @property
    @abstractmethod
    def willpower_points(self) -> int:
        """How many it asks to spend on its rolls."""


class Ledger(RulesetData):
    """A rule set's account of one fighter's round: what is spent, and what is still to come."""

    __slots__ = ()
    spent: dict[str, int]  # by pool, the points that count against its limit a round

    @abstractmethod
    def with_spent(self, spent: dict[str, int]) -> "Ledger":
        """A copy with that `spent`."""


class Task(RulesetData):
    """One piece of a turn, before which play can pause for a question.

    The referee calls `question` first, and `run` if there is nothing to ask. It asks again after
    every command, so a question that a ruling makes pointless closes by itself. `run` must
    therefore cope with fighters who have fallen, hidden or left since the task was made.
    A question must not depend on which tasks are paused.
    """

    __slots__ = ()
    actor: str

    @property
    def aside(self) -> bool:
        """Whether it happens outside anybody's turn, so that play need not wait for it."""
        return False

    @property
    def spares(self) -> str:
        """The fighter, if any, whose fall does not count until this task has played."""
        return ""

    def question(self, state: "State") -> Question | None:
        return None

    def answer(self, referee: "Referee", choice: str, values: Mapping[str, str]) -> None:
        """Play on from one of the question's open options, with its blanks checked."""
        raise NotImplementedError(f"{type(self).__name__} asks nothing.")

    @abstractmethod
    def run(self, referee: "Referee") -> None:
        """Play on when nobody need be asked."""
