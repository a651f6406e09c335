"""What a Tactical fighter can declare: a list of steps."""

from enum import StrEnum

from rules import supplied
from rules.data import Data
from rules.geometry import Goal
from rules.tactical.equipment import Region
from rules.tactical.sheet import Limb


class Do(StrEnum):
    """Every action and manoeuvre. `deeds.DEEDS` has a row for each."""

    ATTACK = "attack"
    DODGE = "dodge"
    AIM = "aim"
    DISABLE_LIMB = "disable-limb"
    GRAPPLE = "grapple"
    OVERPOWER = "overpower"
    CONVERT = "convert"
    FEINT = "feint"
    SHOVE = "shove"
    ACQUIRE = "acquire"
    CLEAR_JAM = "clear-jam"
    IMPROVISE = "improvise"
    JURY_RIG = "jury-rig"
    ASSESS = "assess"
    TRIAGE = "triage"
    INVESTIGATE = "investigate"
    NEGOTIATE = "negotiate"
    OTHER = "other"
    MOVE = "move"
    FOLLOW = "follow"
    DRAW = "draw"
    SHEATHE = "sheathe"
    RELOAD = "reload"
    GRAB = "grab"
    STAND = "stand"
    JUMP = "jump"
    SURVEY = "survey"
    RAISE_DEFENSE = "raise-defense"
    LOWER_DEFENSE = "lower-defense"
    SPRINT = "sprint"
    DROP_PRONE = "drop-prone"
    CROUCH = "crouch"
    SPRING_UP = "spring-up"
    DROP = "drop"
    ORDERS = "orders"


class Band(StrEnum):
    POINT_BLANK = "point-blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


RANGE_PENALTY = {Band.POINT_BLANK: 0, Band.SHORT: 0, Band.MEDIUM: 2, Band.LONG: 4}


class Burst(Data, frozen=True):
    dice: int
    rounds: int
    targets: int


BURSTS = {
    "": Burst(0, 1, 1),
    "short": Burst(1, 3, 1),
    "medium": Burst(2, 10, 3),
    "long": Burst(3, 20, 10),
}

# What an attack can be aimed at: its penalty, and the region whose armour it meets.
AIMED_AT = {
    "torso": (1, Region.TORSO),
    Limb.RIGHT_ARM.value: (2, Region.ARMS),
    Limb.LEFT_ARM.value: (2, Region.ARMS),
    Limb.RIGHT_LEG.value: (2, Region.LEGS),
    Limb.LEFT_LEG.value: (2, Region.LEGS),
    "head": (3, Region.HEAD),
    "hand": (4, Region.HANDS),
    "eye": (5, Region.HEAD),
}
MOST_CONCEALMENT = 3


class Step(Data, frozen=True):
    """One action. `how` is its one variant: the weapon, the kind of jump, a follower's place."""

    do: Do
    target: str = ""
    how: str = ""
    times: int = 1  # the Movements given to a Move or a Follow
    goal: Goal = Goal()
    yards: int = 0  # with no battlefield: how far a Move goes if not all the way, or a Follow's gap
    text: str = ""
    traits: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    willpower: bool = False
    specialty: bool = False

    # An attack's own.
    part: str = ""
    band: Band = Band.SHORT
    concealment: int = 0
    burst: str = ""
    also: tuple[str, ...] = ()
    all_out: bool = False


class Declaration(Data, supplied.Declaration, frozen=True, tag="tactical"):
    steps: tuple[Step, ...] = ()

    def targets(self) -> frozenset[str]:
        return frozenset(t for step in self.steps for t in (step.target, *step.also) if t)
