"""What a Classic fighter can declare."""

from enum import StrEnum

from rules import supplied
from rules.classic.equipment import Band, Style, Weapon
from rules.data import Data


class Move(StrEnum):
    ATTACK = "attack"
    DODGE = "dodge"
    BLOCK = "block"
    PARRY = "parry"
    FULL_DEFENCE = "full"
    OTHER = "other"


DEFENCES = (Move.DODGE, Move.BLOCK, Move.PARRY)


class Action(Data, frozen=True):
    """One action. It is a normal one, and shares the pool, unless `reflexive` or from a `power`."""

    move: Move
    target: str = ""  # for a defence, the one attacker whom it answers
    dice: int = 0  # its share of a split
    weapon: str = ""
    band: Band = Band.IN_RANGE
    riposte: bool = False
    using: Move | None = None  # the one defence that a full defence keeps to
    text: str = ""
    traits: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    reflexive: bool = False
    power: str = ""
    specialty: bool = False
    willpower: bool = False

    @property
    def normal(self) -> bool:
        return not self.reflexive and not self.power

    @property
    def defends(self) -> bool:
        return self.move not in (Move.ATTACK, Move.OTHER)

    @property
    def rolls(self) -> bool:
        return self.move is not Move.OTHER or bool(self.traits)


class Declaration(Data, supplied.Declaration, frozen=True, tag="classic"):
    """With no actions, it is doing nothing."""

    actions: tuple[Action, ...] = ()
    ignore_wounds: bool = False

    @property
    def normal(self) -> list[Action]:
        return [action for action in self.actions if action.normal]

    @property
    def split(self) -> bool:
        return len(self.normal) > 1

    def targets(self) -> frozenset[str]:
        return frozenset(a.target for a in self.actions if a.target and not a.defends)


FULL_DEFENCE = Declaration((Action(Move.FULL_DEFENCE),))


def verb(weapon: Weapon) -> str:
    """What a fighter does with it, in the third person."""
    if weapon.style is Style.GUN:
        return "shoots"
    return {"Punch": "punches", "Kick": "kicks", "Bite": "bites"}.get(weapon.name, "strikes")
