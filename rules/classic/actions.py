"""What a Classic fighter can declare."""

from enum import StrEnum

from rules import supplied
from rules.classic.equipment import Band
from rules.classic.modifiers import Angle, Called, Cover, Fire
from rules.data import Data
from rules.geometry import Goal


class Move(StrEnum):
    ATTACK = "attack"
    DODGE = "dodge"
    BLOCK = "block"
    PARRY = "parry"
    FULL_DEFENCE = "full"
    BREAK_FREE = "break-free"
    OTHER = "other"
    KEEP_HOLD = "keep-hold"
    STAND = "stand"
    DROP = "drop"
    PICK_UP = "pick-up"
    RELOAD = "reload"
    AIM = "aim"
    WALK = "walk"
    JOG = "jog"
    RUN = "run"
    COVER = "cover"
    HEAL = "heal"


DEFENCES = (Move.DODGE, Move.BLOCK, Move.PARRY)
BREAKING_FREE = ("strength", "brawl")  # both sides roll it


class Action(Data, frozen=True):
    """One action. It is a normal one, and shares the pool, unless `reflexive` or from a `power`."""

    move: Move
    target: str = ""  # for a defence, the one attacker whom it answers
    dice: int = 0  # its share of a split
    weapon: str = ""
    band: Band = Band.IN_RANGE
    riposte: bool = False
    angle: Angle = Angle.FRONT
    called: Called = Called.NONE
    fire: Fire = Fire.SINGLE
    chimerical: bool = False
    goal: Goal | None = None  # of a walk, a jog or a run
    cover: Cover = Cover.WALL
    levels: int = 1  # to heal
    favourite: str = ""  # only in a draft: the favourite that has just been picked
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
        return self.move in (*DEFENCES, Move.FULL_DEFENCE)

    @property
    def rolls(self) -> bool:
        if self.move is Move.OTHER:
            return bool(self.traits)
        return self.defends or self.move in (Move.ATTACK, Move.BREAK_FREE)


class Declaration(Data, supplied.Declaration, frozen=True, tag="classic"):
    """With no actions, it is doing nothing. `step` is the half run that goes with them."""

    actions: tuple[Action, ...] = ()
    ignore_wounds: bool = False
    step: Goal | None = None

    @property
    def normal(self) -> list[Action]:
        return [action for action in self.actions if action.normal]

    @property
    def split(self) -> bool:
        return len(self.normal) > 1

    def targets(self) -> frozenset[str]:
        return frozenset(a.target for a in self.actions if a.target and not a.defends)


FULL_DEFENCE = Declaration((Action(Move.FULL_DEFENCE),))
