"""The data that a rule set supplies, and what the core may ask of it."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from rules.data import Supplied
from rules.shapes import Health, Meter, Question
from rules.wounds import Harm, Wounds

if TYPE_CHECKING:
    from rules.referee import Referee
    from rules.state import State


class Sheet(Supplied):
    """A character: traits, equipment, wounds and points."""

    __slots__ = ()
    wounds: Wounds

    @property
    @abstractmethod
    def down(self) -> bool:
        """Out of the fight."""

    @abstractmethod
    def health(self) -> Health:
        """The whole track."""

    @abstractmethod
    def meters(self) -> tuple[Meter, ...]:
        """Every kind of point that can be spent. Their names differ."""

    @abstractmethod
    def with_wounds(self, wounds: Wounds) -> Self:
        """With exactly these marks, which fit the track, and alive."""

    @abstractmethod
    def hurt(self, harm: Harm, levels: int) -> Self:
        """With that much more damage, which nothing lessens."""

    @abstractmethod
    def healed(self, levels: int) -> Self:
        """With the lightest marks gone. It raises nobody from the dead."""

    @abstractmethod
    def means(self) -> set[str]:
        """The names of what a declaration can rely on, such as weapons."""

    @abstractmethod
    def trait_names(self) -> list[str]:
        """What a free roll can be made of, in lower case."""

    @abstractmethod
    def with_points(self, meter: str, points: int) -> Self:
        """With one of `meters()` set."""

    @abstractmethod
    def after_fight(self, fought: "Sheet") -> Self:
        """With what carries over from the copy that fought. This one may have been edited since."""


class HouseRules(Supplied):
    """A campaign's settings for its rule set."""

    __slots__ = ()
    keep_initiative: bool


class Declaration(Supplied):
    """What a fighter means to do this round."""

    __slots__ = ()

    @abstractmethod
    def targets(self) -> frozenset[str]:
        """The fighters whom it acts on."""


class Ledger(Supplied):
    """A rule set's account of one fighter's round: what is spent, and what is still to come."""

    __slots__ = ()


class Task(Supplied):
    """A piece of play that starts where play can pause.

    The loop calls `question` first, and `run` if there is nothing to ask. It asks again after
    every command, so a question that a ruling makes pointless closes by itself. `run` must
    therefore cope with fighters who have fallen, hidden or left since the task was made.
    """

    __slots__ = ()
    actor: str

    @property
    def aside(self) -> bool:
        """Whether it is no part of anybody's turn."""
        return False

    def question(self, state: "State") -> Question | None:
        return None

    def answer(self, referee: "Referee", choice: str, values: Mapping[str, str]) -> None:
        """Play on from one of the question's open options, with its blanks checked."""
        raise NotImplementedError(f"{type(self).__name__} asks nothing.")

    @abstractmethod
    def run(self, referee: "Referee") -> None:
        """Play on when nobody need be asked."""
